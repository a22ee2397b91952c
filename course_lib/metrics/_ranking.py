"""Put the scores in order once, and every threshold's counts follow."""

import numpy as np

from course_lib.support.columns import Array


def sweep(actual: Array, scores: Array) -> tuple[Array, Array, Array]:
    """The thresholds, from infinity down to the lowest score, with the TP and the FP at each.

    `roc_curve` explains these steps. The counts have 64 bits, so that they can be multiplied.
    """
    thresholds, cases = np.unique(scores, return_counts=True)
    places = np.searchsorted(thresholds, np.sort(scores[actual]))
    hits = np.bincount(places, minlength=len(thresholds))
    tp, fp = (np.cumsum(counts[::-1], dtype=np.int64) for counts in (hits, cases - hits))
    return np.append(np.inf, thresholds[::-1].astype(float)), np.append(0, tp), np.append(0, fp)


def at_or_above(sorted_scores: Array, thresholds: Array) -> Array:
    """How many of the scores reach each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores, thresholds)


def wins_over(scores: Array, sorted_rivals: Array) -> Array:
    """For each score: 1 for every rival below it, and a half for every rival that it ties with."""
    wins = np.searchsorted(sorted_rivals, scores, side="left")
    ties = np.searchsorted(sorted_rivals, scores, side="right") - wins
    return wins + ties / 2


def wins_and_losses(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The pairs that the model wins with each positive, and those it loses with each negative.

    Both keep the order that the cases came in, so that two models can be compared case by case.
    """
    order = np.argsort(scores)
    positives, negatives = order[actual[order]], order[~actual[order]]
    outscored = np.empty(len(scores))
    outscored[positives] = wins_over(scores[positives], scores[negatives])
    outscored[negatives] = wins_over(scores[negatives], scores[positives])
    return outscored[actual], outscored[~actual]
