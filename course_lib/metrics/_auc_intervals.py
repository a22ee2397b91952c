"""How far an AUC could move on another test set, and whether two models really differ."""

import math
from dataclasses import dataclass, replace

import numpy as np

from course_lib.metrics._intervals import (
    Interval,
    no_interval,
    percentile_interval,
    too_few,
    z_score,
)
from course_lib.metrics._ranking import wins_and_losses, wins_over
from course_lib.metrics._undefined import missing_class, ratio
from course_lib.support import result_tables
from course_lib.support.arguments import check_level, check_resampling, one_of
from course_lib.support.columns import Array, Column
from course_lib.support.display import Displayed
from course_lib.support.labels import Label, scored_cases
from course_lib.support.undefined import reason_of, undefined

_METHODS = {"delong": "DeLong", "bootstrap": "bootstrap"}
_ROUGH = "The AUC's interval may be too narrow: few cases of the smaller class were misranked."
_ALL_PAIRS_ALIKE = "every positive-negative pair turns out the same way, so the variance is zero"
_NO_DIFFERENCE_IN_CASES = (
    "the gap between the models is the same for every case, so the variance is zero"
)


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

    _tables = result_tables.of_auc_comparison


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
    resamples, seed = check_resampling(resamples, seed)
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])

    wins = wins_over(positives, negatives)  # the pairs that the model wins with each positive
    losses = wins_over(negatives, positives)  # and those that it loses with each negative
    auc = ratio(np.sum(wins), len(positives) * len(negatives), if_zero=missing_class(actual))
    error = _standard_error(wins, losses, if_zero=_ALL_PAIRS_ALIKE)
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
    actual, scores_a = scored_cases(y_true, scores_a, positive, "scores_a")
    actual, scores_b = scored_cases(actual, scores_b, None, "scores_b")

    # For each model: the pairs that it wins with each positive, and loses with each negative.
    wins_a, losses_a = wins_and_losses(actual, scores_a)
    wins_b, losses_b = wins_and_losses(actual, scores_b)
    pairs, no_pairs = len(wins_a) * len(losses_a), missing_class(actual)
    auc_a = ratio(np.sum(wins_a), pairs, if_zero=no_pairs)
    auc_b = ratio(np.sum(wins_b), pairs, if_zero=no_pairs)

    gap = ratio(np.sum(wins_a - wins_b), pairs, if_zero=no_pairs)
    error = _standard_error(wins_a - wins_b, losses_a - losses_b, if_zero=_NO_DIFFERENCE_IN_CASES)
    if reason := reason_of(gap) or reason_of(error):
        nan = undefined(reason)
        return AucComparison(auc_a, auc_b, gap, nan, nan, nan, level, reason)

    margin = z_score(level) * error
    low, high = max(gap - margin, -1.0), min(gap + margin, 1.0)
    p_value = math.erfc(abs(gap) / error / math.sqrt(2))  # both tails of the normal curve
    return AucComparison(auc_a, auc_b, gap, low, high, p_value, level, None)


def _standard_error(wins: Array, losses: Array, if_zero: str) -> float:
    """DeLong: the AUC is a mean over the positives and over the negatives. Each adds its noise."""
    m, n = len(wins), len(losses)
    if reason := too_few({"actual positives": m, "actual negatives": n}):
        return undefined(reason)
    variance = wins.var(ddof=1) / n**2 / m + losses.var(ddof=1) / m**2 / n
    return math.sqrt(variance) if variance else undefined(if_zero)


def _resampled_aucs(positives: Array, negatives: Array, resamples: int, seed: int) -> Array:
    """A resample changes how often each case counts, never their order. So nothing is re-sorted."""
    m, n = len(positives), len(negatives)
    below = np.searchsorted(negatives, positives, side="left")
    below_or_tied = np.searchsorted(negatives, positives, side="right")
    rng = np.random.default_rng(seed)
    aucs = np.empty(resamples)
    for i in range(resamples):
        times_drawn = np.bincount(rng.integers(n, size=n, dtype=np.intp), minlength=n)
        drawn_before = np.append(0, np.cumsum(times_drawn))  # the drawn negatives below each place
        wins = (drawn_before[below] + drawn_before[below_or_tied]) / 2  # so a tie counts a half
        aucs[i] = np.sum(wins[rng.integers(m, size=m)]) / (m * n)
    return aucs
