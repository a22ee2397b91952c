"""Do the probabilities mean what they say?"""

from dataclasses import dataclass

import numpy as np

from course_lib.metrics.arguments import count
from course_lib.metrics.columns import Array, Column, probability_column, same_length
from course_lib.metrics.display import Displayed, Table, abridged, number
from course_lib.metrics.labels import Label, is_positive


@dataclass(frozen=True, repr=False, eq=False)
class ReliabilityCurve(Displayed):
    """Bin i has `counts[i]` cases. They were given `predicted[i]`, and `observed[i]` came true."""

    predicted: Array
    observed: Array
    counts: Array

    def _tables(self) -> list[Table]:
        def row(i: int) -> list[str]:
            return [number(values[i]) for values in (self.predicted, self.observed, self.counts)]

        header = ["mean probability", "share positive", "cases"]
        return [Table(header, abridged(len(self.counts), row, most=20))]


def reliability_curve(
    y_true: Column, probabilities: Column, positive: Label | None = None, *, bins: int = 10
) -> ReliabilityCurve:
    """Group the cases by probability, and see what share of each group really is positive.

    The bins are of equal width. A probability on an edge goes in the lower bin, and empty bins
    are left out, both as in scikit-learn's `calibration_curve`.
    """
    actual, p = forecasts(y_true, probabilities, positive)
    edges = np.linspace(0, 1, count(bins, "bins", least=1) + 1)
    bin_of = np.searchsorted(edges[1:-1], p)
    cases = np.bincount(bin_of)
    used = cases > 0
    return ReliabilityCurve(
        predicted=np.bincount(bin_of, weights=p)[used] / cases[used],
        observed=np.bincount(bin_of, weights=actual)[used] / cases[used],
        counts=cases[used],
    )


def brier_score(y_true: Column, probabilities: Column, positive: Label | None = None) -> float:
    """The mean squared gap between the probability and what happened (1 or 0). Lower is better.

    >>> brier_score([1, 0], [0.5, 0.5])
    0.25
    """
    actual, p = forecasts(y_true, probabilities, positive)
    return float(np.mean((p - actual) ** 2))


def forecasts(y_true: Column, probabilities: Column, positive: Label | None) -> tuple[Array, Array]:
    """Whether each case is positive, and the probability that it was given."""
    actual, p = is_positive(y_true, positive), probability_column(probabilities)
    same_length(actual, p, "probabilities")
    return actual, p
