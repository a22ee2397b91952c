"""Bend the probabilities without changing their order: the AUC stays, and the rest moves."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.metrics import brier_score, reliability_curve, roc_auc
from course_lib.support.columns import Array, Column
from course_lib.support.display import number as shown
from course_lib.support.labels import Label, forecasts
from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import choice, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CONFIDENCES = [0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5]
_SHIFTS = [-3, -2.5, -2, -1.5, -1, -0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2, 2.5, 3]


class CalibrationExplorer(Explorer):
    """A reliability diagram of probabilities that you can bend.

    Their log-odds are multiplied by the trait `confidence`, and then the trait `shift` is added.
    Both take the values that their sliders stop at.
    """

    _name = "calibration"
    confidence = choice(_CONFIDENCES)
    shift = choice(_SHIFTS)
    _bends = table()

    def __init__(
        self, y_true: Column, probabilities: Column, positive: Label | None = None
    ) -> None:
        actual, given = forecasts(y_true, probabilities, positive)
        self._given = given.copy()
        auc = roc_auc(actual, given)
        order = np.argsort(given)  # sorted values are much quicker to put into bins
        actual, given = actual[order], given[order]
        super().__init__(
            confidence=1,
            shift=0,
            _bends={
                "confidences": _CONFIDENCES,
                "shifts": _SHIFTS,
                "auc": None if np.isnan(auc) else auc,
                "results": [
                    [_measure(actual, bent) for bent in _shifted(given, confidence, _SHIFTS)]
                    for confidence in _CONFIDENCES
                ],
            },
        )

    @property
    def probabilities(self) -> Array:
        """The bent probabilities on show, in the order that they were given."""
        return _bent(self._given, self.confidence, self.shift)

    def _result(self) -> Any:
        row = self._bends["results"][_CONFIDENCES.index(self.confidence)]
        return row[_SHIFTS.index(self.shift)]

    def _scores(self) -> str:
        auc = np.nan if self._bends["auc"] is None else self._bends["auc"]
        return f"AUC {shown(auc)}, Brier score {shown(self._result()['brier'])}"

    def _describe(self) -> str:
        return (
            "Calibration explorer: a reliability diagram of probabilities that can be bent. "
            f"With confidence {self.confidence:g} and shift {self.shift:g}: {self._scores()}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, MUTED, unit_axes

        left, right = figure.subplots(1, 2)
        grid = np.linspace(0, 1, 101)
        predicted, observed, _ = np.array(self._result()["bins"]).T
        for ax in (left, right):
            ax.plot([0, 1], [0, 1], "--", color=MUTED)
        left.plot(grid, _bent(grid, self.confidence, self.shift), color=ACCENT, linewidth=2)
        left.set_title("The bend")
        unit_axes(left, "The model's probability", "Bent probability")
        right.plot(predicted, observed, "o-", color=ACCENT, clip_on=False)
        right.set_title(self._scores())
        unit_axes(right, "Bent probability", "Share really positive")


def _bent(p: Array, confidence: float, shift: float) -> Array:
    return next(_shifted(p, confidence, [shift]))


def _shifted(p: Array, confidence: float, shifts: Sequence[float]) -> Iterator[Array]:
    """`p` bent by each shift in turn. The powers are the slow part, so they are taken once."""
    unshifted, no = p**confidence, (1 - p) ** confidence
    for shift in shifts:
        if (confidence, shift) == (1, 0):
            yield p.copy()  # rounding must not nudge 0.3 into the next bin
        else:
            yes = np.exp(shift) * unshifted
            yield yes / (yes + no)


def _measure(actual: Array, p: Array) -> dict[str, Any]:
    curve = reliability_curve(actual, p)
    bins = np.c_[curve.predicted, curve.observed, curve.counts].round(3)
    return {"bins": bins.tolist(), "brier": brier_score(actual, p)}
