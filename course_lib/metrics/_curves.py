"""ROC and precision-recall curves, and the number that sums up each."""

from dataclasses import dataclass

import numpy as np

from course_lib.metrics._ranking import at_or_above, sweep
from course_lib.metrics._undefined import NO_POSITIVES, missing_class, ratio
from course_lib.support import result_tables
from course_lib.support.columns import Array, Column
from course_lib.support.display import Displayed
from course_lib.support.labels import Label, scored_cases


@dataclass(frozen=True, repr=False, eq=False)
class RocCurve(Displayed):
    """Point i is (`fpr[i]`, `tpr[i]`): the rates when scores >= `thresholds[i]` are flagged."""

    fpr: Array
    tpr: Array
    thresholds: Array
    auc: float

    _tables = result_tables.of_roc_curve


@dataclass(frozen=True, repr=False, eq=False)
class PrCurve(Displayed):
    """`precision[i]` and `recall[i]` are what you get by flagging scores >= `thresholds[i]`."""

    precision: Array
    recall: Array
    thresholds: Array
    average_precision: float

    @property
    def prevalence(self) -> float:
        """The share of positives. It is the precision of flagging everything, or of guessing."""
        return float(self.precision[-1])

    _tables = result_tables.of_pr_curve


def roc_curve(y_true: Column, scores: Column, positive: Label | None = None) -> RocCurve:
    """The false and true positive rates at every threshold, from (0, 0) to (1, 1).

    >>> roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).tpr.tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    positives, negatives = int(np.sum(actual)), int(np.sum(~actual))

    # Each different score is a threshold. Count the cases that have it, and the positive ones.
    thresholds, cases = np.unique(scores, return_counts=True)
    places = np.searchsorted(thresholds, np.sort(scores[actual]))  # each positive's threshold
    hits = np.bincount(places, minlength=len(thresholds))
    false_alarms = cases - hits

    # Begin at infinity, which flags nothing. Then lower the threshold, and keep running totals.
    thresholds = np.append(np.inf, thresholds[::-1].astype(float))
    tp = np.append(0, np.cumsum(hits[::-1]))  # each hit is a step up
    fp = np.append(0, np.cumsum(false_alarms[::-1]))  # and each false alarm a step right

    with np.errstate(invalid="ignore"):  # if a class has no cases, let its 0/0 be NaN
        tpr = tp / positives
        fpr = fp / negatives

    # Add up the trapezoids. Counted in steps, the plot is `negatives` wide and `positives` high.
    widths = np.diff(fp)
    heights = (tp[:-1] + tp[1:]) / 2
    area = np.sum(widths * heights)
    auc = ratio(area, negatives * positives, if_zero=missing_class(actual))  # its share of the plot
    return RocCurve(fpr, tpr, thresholds, auc)


def roc_auc(y_true: Column, scores: Column, positive: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive outscores a negative.

    Every positive meets every negative. A win counts 1, a tie a half, and a loss nothing.

    >>> roc_auc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])

    # For each positive, searchsorted counts the negatives that score less. With side="right",
    # it counts those that score less or the same.
    wins = np.searchsorted(negatives, positives, side="left")
    ties = np.searchsorted(negatives, positives, side="right") - wins

    pairs = len(positives) * len(negatives)
    won = float(np.sum(wins + ties / 2))
    return ratio(won, pairs, if_zero=missing_class(actual))  # won / pairs, or why that is 0/0


def pr_curve(y_true: Column, scores: Column, positive: Label | None = None) -> PrCurve:
    """Precision and recall with each different score as the threshold, from the highest down.

    There is no point for flagging nothing, because precision is 0/0 there.

    >>> pr_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).recall.tolist()
    [0.5, 0.5, 1.0, 1.0]
    """
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    thresholds, tp, fp = sweep(actual, scores)  # the counts at each threshold, as in roc_curve
    thresholds, tp, fp = thresholds[1:], tp[1:], fp[1:]  # leave out infinity

    precision = tp / (tp + fp)
    with np.errstate(invalid="ignore"):  # if there are no positives, let 0/0 be NaN
        recall = tp / np.sum(actual)
    return PrCurve(precision, recall, thresholds, average_precision(actual, scores))


def average_precision(y_true: Column, scores: Column, positive: Label | None = None) -> float:
    """Lower the threshold, note the precision each time a positive is found, and take the mean.

    That is the area under the precision-recall curve drawn as steps, not as trapezoids.

    >>> average_precision([1, 0, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])

    # A positive is found when the threshold comes down to its own score.
    tp = at_or_above(positives, thresholds=positives)
    fp = at_or_above(negatives, thresholds=positives)
    precision = tp / (tp + fp)
    return ratio(np.sum(precision), len(positives), if_zero=NO_POSITIVES)
