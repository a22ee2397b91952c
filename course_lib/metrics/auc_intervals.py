"""How far an AUC could move on another test set, and whether two models really differ."""

import math
from dataclasses import dataclass, replace

import numpy as np

from course_lib.metrics.arguments import count, one_of
from course_lib.metrics.columns import Array, Column
from course_lib.metrics.curves import share_of_pairs
from course_lib.metrics.display import Displayed, Table, number
from course_lib.metrics.intervals import (
    Interval,
    check_level,
    no_interval,
    percentile_interval,
    span,
    too_few,
    why_not,
    z_score,
)
from course_lib.metrics.labels import Label, scored_cases
from course_lib.metrics.ranking import half_wins, sorted_classes
from course_lib.metrics.undefined import reason_of, undefined

_METHODS = {"delong": "DeLong", "bootstrap": "bootstrap"}
_ROUGH = "The AUC's interval may be too narrow: few cases of the smaller class were misranked."


@dataclass(frozen=True, repr=False, eq=False)
class AucComparison(Displayed):
    """`difference` is `auc_a - auc_b`, and its interval runs from `low` to `high`.

    `p_value` is the chance of a gap this large, either way, between two equally good models.
    When the test cannot be made, those three are NaN and `reason` says why.
    """

    auc_a: float
    auc_b: float
    difference: float
    low: float
    high: float
    p_value: float
    level: float
    reason: str | None

    def _tables(self) -> list[Table]:
        rows = [
            ["AUC of a", number(self.auc_a)],
            ["AUC of b", number(self.auc_b)],
            ["difference, a − b", number(self.difference)],
            [f"{100 * self.level:g}% interval", span(self.low, self.high)],
            ["p-value", "< 0.001" if self.p_value < 0.001 else number(self.p_value)],
        ]
        return [Table(["paired DeLong test", "value"], rows, notes=why_not(self.reason))]


def auc_interval(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    method: str = "delong",
    *,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Interval:
    """The AUC, with the range that this test set leaves plausible.

    "delong"     the AUC, give or take z standard errors, cut off at 0 and 1
    "bootstrap"  redraw the positives and the negatives, with replacement, `resamples` times,
                 and keep the middle `level` of the AUCs
    """
    label, level = _METHODS[one_of(method, "method", _METHODS)], check_level(level)
    resamples, seed = count(resamples, "resamples", least=100), count(seed, "seed")
    positives, negatives = sorted_classes(y_true, scores, positive)
    wins, losses = half_wins(positives, negatives), half_wins(negatives, positives)
    auc, error = share_of_pairs(wins.sum(), wins, losses), _standard_error(wins, losses)
    if reason := reason_of(auc) or reason_of(error):
        return no_interval(auc, level, reason, "AUC", label)
    if method == "bootstrap":
        aucs = _resampled_aucs(positives, negatives, resamples, seed)
        interval = percentile_interval(auc, aucs, level, "AUC")
    else:
        margin = z_score(level) * error
        low, high = max(auc - margin, 0.0), min(auc + margin, 1.0)
        interval = Interval(auc, low, high, level, None, "AUC", label)
    # Both methods judge the noise from the cases that were ranked wrongly, so they need some.
    misranked = min(len(positives), len(negatives)) * min(auc, 1 - auc)
    return replace(interval, _caution=_ROUGH) if misranked < 3 and not interval.reason else interval


def compare_auc(
    y_true: Column,
    scores_a: Column,
    scores_b: Column,
    positive: Label | None = None,
    *,
    level: float = 0.95,
) -> AucComparison:
    """Is model a's AUC really different from model b's? This is DeLong's paired test.

    Both models scored the same cases, and a case that is hard for one tends to be hard for the
    other. Comparing them case by case cancels that shared luck.
    """
    level = check_level(level)
    wins_a, losses_a = results_by_case(*scored_cases(y_true, scores_a, positive, "scores_a"))
    wins_b, losses_b = results_by_case(*scored_cases(y_true, scores_b, positive, "scores_b"))
    auc_a = share_of_pairs(wins_a.sum(), wins_a, losses_a)
    auc_b = share_of_pairs(wins_b.sum(), wins_b, losses_b)
    gap = share_of_pairs(wins_a.sum() - wins_b.sum(), wins_a, losses_a)
    error = _standard_error(wins_a - wins_b, losses_a - losses_b, _NO_DIFFERENCE_IN_CASES)
    if reason := reason_of(gap) or reason_of(error):
        nan = undefined(reason)
        return AucComparison(auc_a, auc_b, gap, nan, nan, nan, level, reason)
    margin = z_score(level) * error
    low, high = max(gap - margin, -1.0), min(gap + margin, 1.0)
    p_value = math.erfc(abs(gap) / error / math.sqrt(2))  # both tails of the normal curve
    return AucComparison(auc_a, auc_b, gap, low, high, p_value, level, None)


_ALL_PAIRS_ALIKE = "every positive-negative pair turns out the same way, so the variance is zero"
_NO_DIFFERENCE_IN_CASES = (
    "the gap between the models is the same for every case, so the variance is zero"
)


def _standard_error(wins: Array, losses: Array, if_zero: str = _ALL_PAIRS_ALIKE) -> float:
    """DeLong: the AUC is a mean over the positives and over the negatives. Each adds its noise.

    `wins` has each positive's half-wins over the negatives, and `losses` each negative's over the
    positives.
    """
    m, n = len(wins), len(losses)
    if reason := too_few({"actual positives": m, "actual negatives": n}):
        return undefined(reason)
    variance = wins.var(ddof=1) / (2 * n) ** 2 / m + losses.var(ddof=1) / (2 * m) ** 2 / n
    return math.sqrt(variance) if variance else undefined(if_zero)


def results_by_case(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The half-wins of each positive and each negative, in the order that the cases came in."""
    order = np.argsort(scores)
    positives, negatives = order[actual[order]], order[~actual[order]]
    halves = np.empty(len(scores), dtype=np.int64)
    halves[positives] = half_wins(scores[positives], scores[negatives])
    halves[negatives] = half_wins(scores[negatives], scores[positives])
    return halves[actual], halves[~actual]


def _resampled_aucs(positives: Array, negatives: Array, resamples: int, seed: int) -> Array:
    """A resample changes how often each case counts, never their order. So nothing is re-sorted."""
    m, n = len(positives), len(negatives)
    below = np.searchsorted(negatives, positives, side="left")
    below_or_tied = np.searchsorted(negatives, positives, side="right")
    rng = np.random.default_rng(seed)
    drawn_before = np.zeros(n + 1, dtype=np.int64)
    halves = np.empty(resamples)
    for i in range(resamples):
        np.cumsum(np.bincount(rng.integers(n, size=n), minlength=n), out=drawn_before[1:])
        wins = drawn_before.take(below) + drawn_before.take(below_or_tied)
        halves[i] = wins.take(rng.integers(m, size=m)).sum()
    return halves / (2 * m * n)
