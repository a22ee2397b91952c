"""Sort the scores once. After that, a count at any threshold is a binary search."""

from typing import NamedTuple

import numpy as np

from course_lib.metrics.columns import Array, Column
from course_lib.metrics.labels import Label, scored_cases


class Sweep(NamedTuple):
    """The TP and FP at each threshold, from infinity (flag nothing) down to the lowest score."""

    thresholds: Array
    tp: Array
    fp: Array


def sorted_classes(y_true: Column, scores: Column, positive: Label | None) -> tuple[Array, Array]:
    """The scores of the actual positives and of the actual negatives, each from low to high."""
    actual, scores = scored_cases(y_true, scores, positive)
    positives, negatives = scores.compress(actual), scores.compress(~actual)
    positives.sort()
    negatives.sort()
    return positives, negatives


def at_or_above(sorted_scores: Array, thresholds: Array) -> Array:
    """How many of the scores reach each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores, thresholds)


def half_wins(scores: Array, sorted_rivals: Array) -> Array:
    """For each score: 2 for every rival below it, and 1 for every rival that it ties with."""
    below = np.searchsorted(sorted_rivals, scores, side="left")
    below_or_tied = np.searchsorted(sorted_rivals, scores, side="right")
    return below + below_or_tied


def run_starts(sorted_scores: Array) -> Array:
    """Where each different score first appears."""
    return np.flatnonzero(np.r_[True, sorted_scores[1:] != sorted_scores[:-1]])


def sweep(positives: Array, negatives: Array) -> Sweep:
    """Lower the threshold through every different score, counting what it flags."""
    scores = np.concatenate([positives, negatives])
    scores.sort(kind="stable")  # this kind notices that both halves are sorted, and merges them
    total, starts = len(scores), run_starts(scores)
    scores = scores[starts]  # each different score once
    # A positive is first flagged at its own score. TP is the running total of those arrivals.
    tp = np.bincount(at_or_above(scores, positives), minlength=len(scores) + 1)
    np.cumsum(tp, out=tp)
    # Everything from a score's first appearance upwards is flagged, and what is not TP is FP.
    fp = total - tp
    fp[1:] -= starts[::-1]
    fp[0] = 0
    del starts  # at ten million rows, fresh memory costs more than the arithmetic
    return Sweep(np.concatenate([[np.inf], scores[::-1]], dtype=float), tp, fp)
