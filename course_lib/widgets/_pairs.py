"""The grid of positive-negative pairs that adds up to the AUC."""

from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.metrics import roc_auc, roc_curve
from course_lib.support.columns import Column, score_column
from course_lib.support.display import number
from course_lib.support.labels import Label
from course_lib.widgets._base import Explorer
from course_lib.widgets._score_tables import Floats, as_cases, axis_for, both_classes
from course_lib.widgets._traits import checked, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST = 20  # cases of each class


def _few_scores(_: Any, name: str, value: Any) -> list[float]:
    scores = score_column(value, name)
    if len(scores) > _MOST:
        raise ValueError(f"{name} has {len(scores):,} scores, and the grid has room for {_MOST}.")
    return [float(score) for score in scores]


class PairsExplorer(Explorer):
    """Every positive against every negative: the share of wins is the AUC.

    The traits `positives` and `negatives` are the scores on show. A class of more than 20 cases
    is shown by 20 that are evenly spaced in rank.
    """

    _name = "pairs"
    positives = checked(_few_scores)
    negatives = checked(_few_scores)
    _start = table()
    _whole = table()
    _ticks = table()
    _grid = table()

    def __init__(self, y_true: Column, scores: Column, positive: Label | None = None) -> None:
        positives, negatives = both_classes(y_true, scores, positive)
        start = {"positives": _spread(positives), "negatives": _spread(negatives)}
        axis = axis_for(np.sort(start["positives"] + start["negatives"]))
        whole = {
            "cases": len(positives) + len(negatives),
            "auc": float(roc_auc(*as_cases(positives, negatives))),
        }
        super().__init__(
            **start,
            _start=start,
            _whole=whole if max(len(positives), len(negatives)) > _MOST else None,
            _ticks=axis.every(1),
            _grid=axis.every(20),
        )

    @property
    def auc(self) -> float:
        """The AUC of the scores on show."""
        return roc_auc(*as_cases(self.positives, self.negatives))

    def _results(self) -> Floats:
        """1, 0.5 or 0 for each pair, with the highest scores in the first row and column."""
        positives, negatives = np.sort(self.positives)[::-1, None], np.sort(self.negatives)[::-1]
        return np.asarray((positives > negatives) + (positives == negatives) / 2)

    def _describe(self) -> str:
        results = self._results()
        wins, ties, losses = (np.count_nonzero(results == value) for value in (1, 0.5, 0))
        return (
            f"Pairs explorer: a grid of {results.size} positive-negative pairs. The positive wins "
            f"{wins}, ties {ties} and loses {losses}, so the AUC is {number(self.auc)}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, INK, marks, unit_axes

        lanes, grid = figure.subplots(1, 2)
        for height, outcome, scores in ((1, "tp", self.positives), (0, "tn", self.negatives)):
            shown = np.clip(scores, self._ticks[0], self._ticks[-1])
            marks(lanes, outcome, shown, [height] * len(scores), label=outcome, size=12)
        lanes.set(ylim=(-0.7, 1.7), xlabel="Score", yticks=[0, 1])
        lanes.set_yticklabels(["negatives", "positives"])
        lanes.spines[["top", "right", "left"]].set_visible(False)

        results, curve = self._results(), roc_curve(*as_cases(self.positives, self.negatives))
        down, across = results.shape
        grid.fill_between(curve.fpr, curve.tpr, color=ACCENT, alpha=0.2)
        grid.plot(curve.fpr, curve.tpr, color=ACCENT, linewidth=2.5, clip_on=False)
        grid.hlines(np.linspace(0, 1, down + 1), 0, 1, color=INK, linewidth=0.3)
        grid.vlines(np.linspace(0, 1, across + 1), 0, 1, color=INK, linewidth=0.3)
        if max(down, across) <= 10:
            for (row, column), result in np.ndenumerate(results):
                aside = 0.2 * (result == 0.5)  # the curve cuts through a tie
                place = (column + 0.5 + aside) / across, (row + 0.5 - aside) / down
                grid.text(*place, ["0", "½", "1"][int(2 * result)], ha="center", va="center")
        unit_axes(grid, "Negatives, highest score first", "Positives, highest score first")
        grid.set(xticks=[], yticks=[])
        grid.set_title(f"{results.sum():g} of {results.size} pairs: AUC {number(self.auc)}")


def _spread(ascending: Floats) -> list[float]:
    """All the scores if they are few, else the middle one of each of 20 equal groups."""
    size = min(len(ascending), _MOST)
    return [float(ascending[(2 * i + 1) * len(ascending) // (2 * size)]) for i in range(size)]
