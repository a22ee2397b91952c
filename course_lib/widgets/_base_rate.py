"""How the rarity of a condition decides what a positive test means."""

import math
from typing import TYPE_CHECKING

import numpy as np

from course_lib.metrics import BinaryCounts
from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PEOPLE = 1000


class BaseRateExplorer(Explorer):
    """A test given to 1,000 people. The three arguments are fractions, and are its traits."""

    _name = "base_rate"
    prevalence = number(0, 1)
    sensitivity = number(0, 1)
    specificity = number(0, 1)

    def __init__(
        self, *, prevalence: float = 0.01, sensitivity: float = 0.9, specificity: float = 0.95
    ) -> None:
        super().__init__(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)

    @property
    def counts(self) -> BinaryCounts:
        """The 1,000 people on show, rounded to whole people."""
        ill = _whole(_PEOPLE * self.prevalence)
        tp = _whole(ill * self.sensitivity)
        fp = _whole((_PEOPLE - ill) * (1 - self.specificity))
        return BinaryCounts(tp=tp, fn=ill - tp, fp=fp, tn=_PEOPLE - ill - fp)

    @property
    def precision(self) -> float:
        """The chance that someone who tests positive is ill, with no rounding."""
        return self._precision_at(self.prevalence)

    def _precision_at(self, prevalence: float) -> float:
        caught = prevalence * self.sensitivity
        flagged = caught + (1 - prevalence) * (1 - self.specificity)
        return float(caught / flagged) if flagged else math.nan

    def _describe(self) -> str:
        c = self.counts
        precision = "undefined" if math.isnan(self.precision) else f"{self.precision:.1%}"
        return (
            f"Base rate explorer: 1,000 people, with prevalence {100 * self.prevalence:g}%, "
            f"sensitivity {100 * self.sensitivity:g}% and specificity {100 * self.specificity:g}%. "
            f"In whole people: TP {c.tp:,}, FN {c.fn:,}, FP {c.fp:,}, TN {c.tn:,}. "
            f"Precision is {precision}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, INK, marks, unit_axes

        people, curve = figure.subplots(1, 2, width_ratios=[2, 1])
        words = {"tp": "ill, caught", "fp": "false alarms", "fn": "ill, missed", "tn": "cleared"}
        start = 0
        for outcome, text in words.items():
            size = getattr(self.counts, outcome)
            column, row = np.divmod(np.arange(start, start + size), 20)
            marks(people, outcome, column, -row, label=f"{size} {text}", size=4)
            start += size
        people.set(title="1,000 people, positive tests first", aspect="equal")
        people.set_axis_off()
        figure.legend(loc="outside lower left", ncols=4, frameon=False, markerscale=2.4)

        prevalences = np.linspace(0, 1, 201).tolist()
        curve.plot(prevalences, [self._precision_at(p) for p in prevalences], color=INK)
        curve.plot(self.prevalence, self.precision, "o", color=ACCENT, ms=10, clip_on=False)
        unit_axes(curve, "Prevalence", "Precision")


def _whole(people: float) -> int:
    """Halves round up, even when floating point leaves them a hair short."""
    return math.floor(people + 0.5 + 1e-9)
