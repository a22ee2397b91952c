"""Intervals for average precision and the macro AUC, at the cost of a sort.

Both use the infinitesimal jackknife: find how far each case pulls the estimate, and add up the
squares of the pulls to get its variance. For a single AUC, that is DeLong's method.
"""

import math

import numpy as np

from course_lib.metrics import (
    Interval,
    average_precision,
    no_interval,
    too_few,
    wins_and_losses,
    z_score,
)
from course_lib.support.columns import Array
from course_lib.support.undefined import reason_of, undefined

LEVEL = 0.95
_METHOD = "jackknife"


def average_precision_interval(actual: Array, scores: Array) -> Interval:
    name, estimate = "average precision", average_precision(actual, scores)
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])
    sizes = {"actual positives": len(positives), "actual negatives": len(negatives)}
    if reason := reason_of(estimate) or too_few(sizes):
        return no_interval(estimate, LEVEL, reason, name, _METHOD)
    tp = len(positives) - np.searchsorted(positives, positives)
    flagged = tp + len(negatives) - np.searchsorted(negatives, positives)
    precision = tp / flagged

    def passed(cases: Array, change: Array) -> Array:
        """A case changes the precision noted at each positive that scores no higher than it."""
        below = np.searchsorted(positives, cases, side="right")
        return np.asarray(np.r_[0, np.cumsum(change)][below])

    up = precision - estimate + passed(positives, (1 - precision) / flagged)
    down = passed(negatives, precision / flagged)
    return _interval(estimate, float(up @ up + down @ down) / len(positives) ** 2, name)


def macro_auc_interval(members: dict[str, Array], scores: Array) -> Interval:
    """`members` marks the cases of each class, in the order of the columns of `scores`."""
    aucs, sizes, pulls = [], {}, np.zeros(len(scores))
    for (name, actual), column in zip(members.items(), scores.T, strict=True):
        if actual.any() and not actual.all():
            wins, losses = wins_and_losses(actual, column)
            pairs = len(wins) * len(losses)
            aucs.append(float(wins.sum()) / pairs)
            sizes[f"cases of {name}"] = len(wins)
            pulls[actual] += (wins - wins.mean()) / pairs
            pulls[~actual] -= (losses - losses.mean()) / pairs
    if not aucs:
        why = "every case is of the same class"
        return no_interval(undefined(why), LEVEL, why, "macro AUC", _METHOD)
    estimate = math.fsum(aucs) / len(aucs)
    if reason := too_few(sizes):
        return no_interval(estimate, LEVEL, reason, "macro AUC", _METHOD)
    return _interval(estimate, float(pulls @ pulls) / len(aucs) ** 2, "macro AUC")


def _interval(estimate: float, variance: float, name: str) -> Interval:
    """Symmetric in the log odds, so that it stays between 0 and 1."""
    if variance == 0 or not 0 < estimate < 1:
        reason = "every case turns out the same way, so the variance is zero"
        return no_interval(estimate, LEVEL, reason, name, _METHOD)
    margin = z_score(LEVEL) * math.sqrt(variance) / (estimate * (1 - estimate))
    log_odds = math.log(estimate / (1 - estimate))
    low, high = ((1 + math.tanh((log_odds + side) / 2)) / 2 for side in (-margin, margin))
    return Interval(estimate, low, high, LEVEL, None, name, _METHOD)
