"""F-beta beside the plain mean of precision and recall."""

from typing import TYPE_CHECKING

import numpy as np

from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class FBetaExplorer(Explorer):
    """A map of F-beta over every precision and recall. The three arguments are its traits."""

    _name = "f_beta"
    precision = number(0, 1)
    recall = number(0, 1)
    beta = number(0.1, 10)

    def __init__(self, *, precision: float = 0.9, recall: float = 0.1, beta: float = 1) -> None:
        super().__init__(precision=precision, recall=recall, beta=beta)

    @property
    def fbeta(self) -> float:
        """The F-beta on show."""
        return _fbeta(self.precision, self.recall, self.beta)

    def _describe(self) -> str:
        return (
            f"F-beta explorer: precision {self.precision:g} and recall {self.recall:g} have a "
            f"plain mean of {(self.precision + self.recall) / 2:.3f}. "
            f"With beta {self.beta:g}, F-beta is {self.fbeta:.3f}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib.widgets._picture import ACCENT, MUTED, bars, unit_axes

        left, right = figure.subplots(1, 2)
        steps, levels = np.linspace(0, 1, 101).tolist(), [0.2, 0.4, 0.6, 0.8]
        heights = [[_fbeta(p, r, self.beta) for r in steps] for p in steps]
        contours = left.contour(steps, steps, heights, levels, colors=MUTED, linewidths=1)
        left.clabel(contours, manual=[(level, level) for level in levels], fmt="F = %.1f")
        left.plot(self.recall, self.precision, "o", color=ACCENT, markersize=10, clip_on=False)
        unit_axes(left, "Recall", "Precision")
        values = {
            "Precision": self.precision,
            "Recall": self.recall,
            "Plain mean": (self.precision + self.recall) / 2,
            f"F-beta, beta = {self.beta:g}": self.fbeta,
        }
        bars(right, values)


def _fbeta(precision: float, recall: float, beta: float) -> float:
    """When both are 0 there are errors and no true positives, so from the counts it is 0."""
    bottom = beta * beta * precision + recall
    return (1 + beta * beta) * precision * recall / bottom if bottom else 0.0
