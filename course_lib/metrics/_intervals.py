"""A number with its uncertainty, and the interval for a rate."""

import math
from dataclasses import dataclass

import numpy as np

from course_lib.metrics._undefined import NO_CASES
from course_lib.support import result_tables
from course_lib.support.arguments import check_rate
from course_lib.support.columns import Array
from course_lib.support.display import Displayed
from course_lib.support.undefined import undefined

FEWEST_CASES = 10  # DeLong and the bootstrap judge the noise from the sample, so it must show some


@dataclass(frozen=True, repr=False, eq=False)
class Interval(Displayed):
    """An `estimate`, and the range from `low` to `high` that the test set leaves plausible.

    When there can be no honest interval, `low` and `high` are NaN and `reason` says why.
    """

    estimate: float
    low: float
    high: float
    level: float
    reason: str | None
    _name: str
    _method: str
    _caution: str | None = None

    _tables = result_tables.of_interval


def no_interval(estimate: float, level: float, reason: str, name: str, method: str) -> Interval:
    return Interval(estimate, undefined(reason), undefined(reason), level, reason, name, method)


def too_few(groups: dict[str, int]) -> str | None:
    """Why groups of these sizes are too small for an interval, if they are."""
    name, size = min(groups.items(), key=lambda group: group[1])
    if size < FEWEST_CASES:
        return f"too few {name} ({size}; at least {FEWEST_CASES} are needed)"
    return None


def z_score(level: float) -> float:
    """How many standard errors each way hold `level` of a normal curve: 1.96 for 0.95."""
    from statistics import NormalDist  # slow to import, and seldom needed

    return -NormalDist().inv_cdf((1 - level) / 2)


def percentile_interval(estimate: float, resampled: Array, level: float, name: str) -> Interval:
    """The middle `level` of the values that the resamples gave."""
    low, high = np.nanquantile(resampled, [(1 - level) / 2, (1 + level) / 2]).tolist()
    if low == high:
        reason = "the resamples all give the same value, so they cannot show the noise"
        return no_interval(estimate, level, reason, name, "bootstrap")
    return Interval(estimate, low, high, level, None, name, "bootstrap")


def wilson_interval(successes: int, trials: int, *, level: float = 0.95) -> Interval:
    """The interval for a rate. For recall, that is `wilson_interval(tp, tp + fn)`.

    It holds every true rate that is within z of its own standard errors of the rate you saw.
    So it stays between 0 and 1, and 3 out of 3 gives a wide interval, as it should.

    >>> round(wilson_interval(3, 3).low, 2)
    0.44
    """
    k, n, level = check_rate(successes, trials, level)
    if n == 0:
        return no_interval(undefined(NO_CASES), level, NO_CASES, "rate", "Wilson")

    z = z_score(level)  # 1.96 for 95%
    centre = (k + z**2 / 2) / (n + z**2)  # k / n, pulled a little towards a half
    margin = z * math.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    low = centre - margin if k > 0 else 0.0
    high = centre + margin if k < n else 1.0
    return Interval(k / n, low, high, level, None, f"{k:,} of {n:,}", "Wilson")
