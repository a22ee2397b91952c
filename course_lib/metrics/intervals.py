"""A number with its uncertainty, and the interval for a rate."""

import math
from dataclasses import dataclass

import numpy as np

from course_lib.metrics._counts import NO_CASES
from course_lib.metrics.arguments import count, fraction
from course_lib.metrics.columns import Array
from course_lib.metrics.display import Displayed, Table, beside_sklearn, number, sklearn_notes
from course_lib.metrics.undefined import undefined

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

    def _tables(self) -> list[Table]:
        header = ["", "estimate", f"{100 * self.level:g}% interval ({self._method})"]
        row = [self._name, beside_sklearn(self.estimate), span(self.low, self.high)]
        notes = [self._caution] if self._caution else why_not(self.reason)
        return [Table(header, [row], notes=[*notes, *sklearn_notes([self.estimate])])]


def span(low: float, high: float) -> str:
    return "undefined" if math.isnan(low) else f"{number(low)} to {number(high)}"


def why_not(reason: str | None) -> list[str]:
    return [f"No interval: {reason}."] if reason else []


def no_interval(estimate: float, level: float, reason: str, name: str, method: str) -> Interval:
    return Interval(estimate, undefined(reason), undefined(reason), level, reason, name, method)


def too_few(groups: dict[str, int]) -> str | None:
    """Why groups of these sizes are too small for an interval, if they are."""
    name, size = min(groups.items(), key=lambda group: group[1])
    if size < FEWEST_CASES:
        return f"too few {name} ({size}; at least {FEWEST_CASES} are needed)"
    return None


def check_level(level: float) -> float:
    if fraction(level, "level") in (0, 1):
        raise ValueError(f"level must be above 0 and below 1, such as 0.95, but it is {level}.")
    return float(level)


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
    k, n, level = count(successes, "successes"), count(trials, "trials"), check_level(level)
    if k > n:
        raise ValueError(f"There cannot be {k:,} successes in {n:,} trials. Give successes first.")
    if n == 0:
        return no_interval(undefined(NO_CASES), level, NO_CASES, "rate", "Wilson")
    z = z_score(level)
    centre = (k + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    low, high = (centre - margin if k > 0 else 0.0), (centre + margin if k < n else 1.0)
    return Interval(k / n, low, high, level, None, f"{k:,} of {n:,}", "Wilson")
