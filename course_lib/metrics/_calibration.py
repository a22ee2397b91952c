"""Do the probabilities mean what they say?"""

from dataclasses import dataclass

import numpy as np

from course_lib.support import result_tables
from course_lib.support.arguments import count
from course_lib.support.columns import Array, Column
from course_lib.support.display import Displayed
from course_lib.support.labels import Label, forecasts


@dataclass(frozen=True, repr=False, eq=False)
class ReliabilityCurve(Displayed):
    """Bin i has `counts[i]` cases. They were given `predicted[i]`, and `observed[i]` came true."""

    predicted: Array
    observed: Array
    counts: Array

    _tables = result_tables.of_reliability_curve


def reliability_curve(
    y_true: Column, probabilities: Column, positive: Label | None = None, *, bins: int = 10
) -> ReliabilityCurve:
    """Group the cases by probability, and see what share of each group really is positive.

    The bins are of equal width. A probability on an edge goes in the lower bin, and empty bins
    are left out, both as in scikit-learn's `calibration_curve`.
    """
    actual, p = forecasts(y_true, probabilities, positive)  # actual is True for each positive
    bins = count(bins, "bins", least=1)

    edges = np.linspace(0, 1, bins + 1)
    bin_of = np.searchsorted(edges[1:-1], p)  # the number of each case's bin
    cases = np.bincount(bin_of)  # how many cases each bin has,
    expected = np.bincount(bin_of, weights=p)  # the sum of their probabilities,
    positives = np.bincount(bin_of, weights=actual)  # and how many of them are positive

    used = cases > 0
    return ReliabilityCurve(
        predicted=expected[used] / cases[used],
        observed=positives[used] / cases[used],
        counts=cases[used],
    )


def brier_score(y_true: Column, probabilities: Column, positive: Label | None = None) -> float:
    """The mean squared gap between the probability and what happened (1 or 0). Lower is better.

    >>> brier_score([1, 0], [0.5, 0.5])
    0.25
    """
    actual, p = forecasts(y_true, probabilities, positive)  # actual is True (1) for each positive
    return float(np.mean((p - actual) ** 2))
