"""An image search that shows its hits and its misses as the cut-off moves."""

from typing import TYPE_CHECKING

import numpy as np

from course_lib import data
from course_lib.metrics import BinaryCounts, binary_counts
from course_lib.support.columns import Array
from course_lib.support.display import number
from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import table, whole_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_IMAGES = 1797
_ACROSS, _DOWN = 24, 7  # of the best matches that are drawn


class SearchExplorer(Explorer):
    """Search the handwritten digits for one `digit`, with a model that makes mistakes.

    The traits are `digit` and `cutoff`, the number of results that the search returns.
    """

    _name = "search"
    digit = whole_number(0, 9)
    cutoff = whole_number(0, _IMAGES)
    _searches = table()
    _images = table()

    def __init__(self, *, digit: int = 8) -> None:
        self._digits = digits = data.digits()
        self._rankings = np.argsort(-digits.scores["weak"].T, axis=1, kind="stable")
        searches = [
            {
                "best": ranking[: _ACROSS * _DOWN].tolist(),
                "ranks": np.flatnonzero(digits.y_true[ranking] == wanted).tolist(),
            }
            for wanted, ranking in enumerate(self._rankings)
        ]
        self._shades = np.minimum(np.asarray(digits.images), 15).astype(np.uint8)
        images = [image.tobytes().hex()[1::2] for image in self._shades]  # a hex digit a pixel
        super().__init__(digit=digit, cutoff=60, _searches=searches, _images=images)

    @property
    def counts(self) -> BinaryCounts:
        """The confusion matrix on show: an image is predicted positive if it is returned."""
        return binary_counts(self._is_wanted(), np.arange(_IMAGES) < self.cutoff)

    def _is_wanted(self) -> Array:
        return np.asarray(self._digits.y_true[self._rankings[self.digit]] == self.digit)

    def _describe(self) -> str:
        c = self.counts
        return (
            f"Search explorer: {_IMAGES:,} handwritten digits, searched for {self.digit}. "
            f"The top {self.cutoff:,} hold {c.tp} hits and {c.fp:,} wrong results, and miss "
            f"{c.fn}. Precision is {number(c.precision)} and recall is {number(c.recall)}."
        )

    def _draw(self, figure: "Figure") -> None:
        from matplotlib.colors import to_rgb

        from course_lib.plots.colours import COLOURS
        from course_lib.widgets._picture import marks

        wall = np.ones((_DOWN * 11, _ACROSS * 11, 3))
        shades, wanted = self._shades[self._rankings[self.digit]] / 15, self._is_wanted()
        for rank in range(_ACROSS * _DOWN):
            returned = rank < self.cutoff
            outcome = [["tn", "fp"], ["fn", "tp"]][int(wanted[rank])][returned]
            colour = np.array(to_rgb("#dddddd" if outcome == "tn" else COLOURS[outcome]))
            ink = shades[rank][..., None]
            top, left = 11 * (rank // _ACROSS), 11 * (rank % _ACROSS)
            tile = wall[top : top + 10, left : left + 10]
            tile[:] = colour
            tile[1:-1, 1:-1] = colour + (1 - colour) * ink if outcome == "tp" else 1 - 0.8 * ink
        ax = figure.subplots()
        ax.imshow(wall, interpolation="nearest")
        ax.set_title(
            f"A search for {self.digit}, best match first: the top {self.cutoff} are returned"
        )
        ax.set_axis_off()
        for outcome, text in {"tp": "hits", "fp": "wrong results", "fn": "missed"}.items():
            marks(ax, outcome, [], [], label=f"{getattr(self.counts, outcome):,} {text}", size=11)
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
