"""Put the scores in order once, and every threshold's counts follow."""

import numpy as np

from course_lib.support.columns import Array


def sweep(actual: Array, scores: Array) -> tuple[Array, Array, Array]:
    """The thresholds, from infinity down to the lowest score, with the TP and the FP at each.

    `roc_curve` explains these steps. The counts have 64 bits, so that they can be multiplied.
    """
    order = np.argsort(scores)[::-1]
    actual, scores = actual[order], scores[order]
    tp = np.cumsum(actual, dtype=np.int64)
    fp = np.cumsum(~actual, dtype=np.int64)
    stops = np.append(scores[1:] < scores[:-1], True)
    thresholds = np.append(np.inf, scores[stops]).astype(float)
    return thresholds, np.append(0, tp[stops]), np.append(0, fp[stops])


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
