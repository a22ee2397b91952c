"""Prices and prevalence move the cheapest threshold along the ROC and precision-recall curves."""

from typing import TYPE_CHECKING

import numpy as np

from course_lib.metrics import sweep
from course_lib.support.columns import Array, Column
from course_lib.support.display import number as shown
from course_lib.support.labels import Label
from course_lib.widgets._base import Explorer
from course_lib.widgets._score_tables import as_cases, axis_for, both_classes
from course_lib.widgets._traits import number, table, to_json

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POINTS = 400  # a longer curve is drawn through this many points, and those that can be cheapest


class CostExplorer(Explorer):
    """Find the cheapest threshold for the traits `fp_cost`, `fn_cost` and `prevalence`.

    `prevalence` starts at the share of positives in `y_true`. Changing it reweights the two
    classes, as if the same model were moved to a place where positives are rarer or commoner.
    """

    _name = "cost"
    fp_cost = number(0, 1e12)
    fn_cost = number(0, 1e12)
    prevalence = number(0, 1)
    _curve = table()

    def __init__(
        self,
        y_true: Column,
        scores: Column,
        positive: Label | None = None,
        *,
        fp_cost: float = 1,
        fn_cost: float = 1,
        prevalence: float | None = None,
    ) -> None:
        positives, negatives = both_classes(y_true, scores, positive)
        thresholds, tp, fp = sweep(*as_cases(positives, negatives))
        spread = np.linspace(0, len(tp) - 1, _POINTS).round().astype(int)
        kept = np.union1d(spread, _upper_hull(fp, tp))
        self._thresholds = thresholds[kept]
        self._tpr, self._fpr = tp[kept] / tp[-1], fp[kept] / fp[-1]
        own_prevalence = len(positives) / (len(positives) + len(negatives))
        super().__init__(
            fp_cost=fp_cost,
            fn_cost=fn_cost,
            prevalence=own_prevalence if prevalence is None else prevalence,
            _curve={
                "thresholds": [to_json(threshold) for threshold in self._thresholds.tolist()],
                "tp": tp[kept].tolist(),
                "fp": fp[kept].tolist(),
                "ticks": axis_for(np.sort(np.concatenate([positives, negatives]))).every(1),
                "prevalence": own_prevalence,
            },
        )

    @property
    def threshold(self) -> float:
        """The cheapest threshold. Infinity means that it is best to flag nothing."""
        return float(self._thresholds[self._best()])

    @property
    def cost(self) -> float:
        """The mean cost of a case at that threshold."""
        return float(self._costs()[self._best()])

    def _costs(self) -> Array:
        misses, alarms = self.prevalence * (1 - self._tpr), (1 - self.prevalence) * self._fpr
        return np.asarray(self.fn_cost * misses + self.fp_cost * alarms)

    def _best(self) -> int:
        costs = self._costs()
        return int(np.argmax(costs <= costs.min() * (1 + 1e-12)))  # of equals, the highest

    def _describe(self) -> str:
        best = self._best()
        return (
            "Cost explorer: cost against threshold, ROC curve and precision-recall curve. "
            f"A false alarm costs {self.fp_cost:g}, a miss costs {self.fn_cost:g}, and "
            f"{self.prevalence:.1%} of cases are positive. The cheapest threshold is "
            f"{self.threshold:g}, with recall {shown(self._tpr[best])} and a cost of "
            f"{shown(self.cost)} a case."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, INK, unit_axes

        left, middle, right = figure.subplots(1, 3)
        found, alarms = self.prevalence * self._tpr, (1 - self.prevalence) * self._fpr
        with np.errstate(invalid="ignore"):
            precision = found / (found + alarms)
        low, *_, high = self._curve["ticks"]
        best = self._best()
        for ax, x, y, steps in (
            (left, np.clip(self._thresholds, low, high), self._costs(), "steps-post"),
            (middle, self._fpr, self._tpr, "default"),
            (right, self._tpr, precision, "steps-pre"),
        ):
            ax.plot(x, y, color=INK, drawstyle=steps)
            ax.plot(x[best], y[best], "o", color=ACCENT, markersize=10, clip_on=False)
        left.set(xlabel="Threshold", ylabel="Cost per case", ylim=(0, None), box_aspect=1)
        left.spines[["top", "right"]].set_visible(False)
        unit_axes(middle, "False positive rate", "Recall")
        unit_axes(right, "Recall", "Precision")
        figure.suptitle(
            f"False alarm {self.fp_cost:g}, miss {self.fn_cost:g}, prevalence "
            f"{self.prevalence:.1%}: the cheapest threshold is {self.threshold:g}"
        )


def _upper_hull(fp: Array, tp: Array) -> list[int]:
    """The points of an ROC curve that a ruler laid on top can touch. Only they can be cheapest."""
    corners = np.flatnonzero((np.diff(tp)[:-1] > 0) & (np.diff(fp)[1:] > 0)) + 1
    candidates = np.r_[0, corners, len(tp) - 1]
    hull: list[tuple[int, int, int]] = []
    for i, x, y in np.c_[candidates, fp[candidates], tp[candidates]].tolist():
        while len(hull) > 1:
            (_, x0, y0), (_, x1, y1) = hull[-2:]
            if (y1 - y0) * (x - x0) > (y - y0) * (x1 - x0):
                break
            hull.pop()
        hull.append((i, x, y))
    return [i for i, _, _ in hull]
