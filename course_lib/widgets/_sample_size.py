"""The same model on many test sets: the smaller they are, the more its curve and AUC wander."""

from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.metrics import roc_auc, sweep, wins_over
from course_lib.support.arguments import count
from course_lib.support.columns import Column
from course_lib.support.display import number as shown
from course_lib.support.labels import Label
from course_lib.widgets._base import Explorer
from course_lib.widgets._score_tables import Floats, as_cases, both_classes
from course_lib.widgets._traits import choice, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SIZES = (20, 30, 50, 100, 200, 400, 800, 1600, 3200, 6400)
_LARGEST = 100_000
_TEST_SETS = 500  # simulated for each size
_CURVES = 20  # of those, the ones that are drawn


class SampleSizeExplorer(Explorer):
    """Simulate test sets of `size` cases, drawn with replacement from the ones given.

    Each keeps the share of positives in `y_true`, and has at least one case of each class. The
    trait `size` can be the size that you start with, or 20, 30, 50, 100, 200, 400 ... 6,400.
    """

    _name = "sample_size"
    size = choice(lambda explorer: list(explorer._by_size))
    _samples = table()
    _whole = table()

    def __init__(
        self, y_true: Column, scores: Column, positive: Label | None = None, *, size: int = 100
    ) -> None:
        size = count(size, "size", least=2)
        if size > _LARGEST:
            raise ValueError(f"size can be at most {_LARGEST:,}, not {size:,}.")
        positives, negatives = both_classes(y_true, scores, positive)
        self._by_size = {n: _simulate(positives, negatives, n) for n in sorted({*_SIZES, size})}
        super().__init__(
            size=size,
            _samples=list(self._by_size.values()),
            _whole={
                "auc": roc_auc(*as_cases(positives, negatives)),
                "cases": len(positives) + len(negatives),
                "curve": _outline(positives, negatives, points=300),
            },
        )

    @property
    def spread(self) -> tuple[float, float]:
        """The range that holds the middle 95% of the simulated AUCs."""
        sample = self._by_size[self.size]
        return sample["low"], sample["high"]

    def _describe(self) -> str:
        low, high = self.spread
        return (
            "Sample size explorer: ROC curves of simulated test sets, and the spread of their "
            f"AUCs at each size. With {self.size:,} cases, 95% of the AUCs lie between "
            f"{shown(low)} and {shown(high)}. On all the cases it is {shown(self._whole['auc'])}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, INK, MUTED, unit_axes

        left, right = figure.subplots(1, 2)
        right.use_sticky_edges = False
        for curve in self._by_size[self.size]["curves"]:
            left.plot(*np.array(curve) / 1000, color=ACCENT, alpha=0.3, linewidth=1)
        left.plot(*np.array(self._whole["curve"]) / 1000, color=INK, linewidth=2.5)
        left.set_title(f"{_CURVES} test sets of {self.size:,} cases")
        unit_axes(left, "False positive rate", "Recall")
        for size, sample in self._by_size.items():
            colour = ACCENT if size == self.size else MUTED
            right.barh(
                f"{size:,}", sample["high"] - sample["low"], 0.4, sample["low"], color=colour
            )
        right.axvline(self._whole["auc"], color=INK, linestyle="--")
        right.set(title="Where 95% of the AUCs fall", xlabel="AUC", ylabel="Test cases")
        right.invert_yaxis()
        right.spines[["top", "right"]].set_visible(False)


def _simulate(positives: Floats, negatives: Floats, size: int) -> dict[str, Any]:
    share = len(positives) / (len(positives) + len(negatives))
    m = min(max(round(size * share), 1), size - 1)
    rng = np.random.default_rng(size)
    aucs, curves = [], []
    for i in range(_TEST_SETS):
        drawn = np.sort(rng.choice(positives, m)), np.sort(rng.choice(negatives, size - m))
        aucs.append(wins_over(*drawn).sum() / (m * (size - m)))
        if i < _CURVES:
            curves.append(_outline(*drawn, points=60))
    low, high = np.quantile(aucs, [0.025, 0.975]).tolist()
    return {"size": size, "positives": m, "low": low, "high": high, "curves": curves}


def _outline(positives: Floats, negatives: Floats, *, points: int) -> list[list[int]]:
    """An ROC curve as [FPRs, TPRs] in thousandths, through at most `points` of its bends."""
    _, tp, fp = sweep(*as_cases(positives, negatives))
    across, up = np.diff(fp), np.diff(tp)
    bends = np.flatnonzero(np.r_[True, across[:-1] * up[1:] != across[1:] * up[:-1], True])
    kept = bends[np.unique(np.linspace(0, len(bends) - 1, points).round().astype(int))]
    return [(1000 * n[kept] / n[-1]).round().astype(int).tolist() for n in (fp, tp)]
