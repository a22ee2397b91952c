"""ROC and precision-recall curves, and the number that sums up each."""

from dataclasses import dataclass

import numpy as np

from course_lib.metrics._counts import NO_NEGATIVES, NO_POSITIVES
from course_lib.metrics.columns import Array, Column
from course_lib.metrics.display import Displayed, Table, abridged, number, stated
from course_lib.metrics.labels import Label
from course_lib.metrics.ranking import at_or_above, half_wins, sorted_classes, sweep
from course_lib.metrics.undefined import undefined


@dataclass(frozen=True, repr=False, eq=False)
class RocCurve(Displayed):
    """Point i is (`fpr[i]`, `tpr[i]`): the rates when scores >= `thresholds[i]` are flagged."""

    fpr: Array
    tpr: Array
    thresholds: Array
    auc: float

    def _tables(self) -> list[Table]:
        return [_points(stated("AUC", self.auc), self.thresholds, FPR=self.fpr, TPR=self.tpr)]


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

    def _tables(self) -> list[Table]:
        title = stated("Average precision", self.average_precision)
        return [_points(title, self.thresholds, recall=self.recall, precision=self.precision)]


def roc_curve(y_true: Column, scores: Column, positive: Label | None = None) -> RocCurve:
    """The false and true positive rates at every threshold.

    The first threshold is infinity, which flags nothing: the point (0, 0). Then comes each
    different score, from the highest down. The lowest flags everything: the point (1, 1).

    >>> roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).tpr.tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    positives, negatives = sorted_classes(y_true, scores, positive)  # the scores of each class
    thresholds, tp, fp = sweep(positives, negatives)  # how many of each reach each threshold
    auc = share_of_pairs(_twice_the_area(fp, tp), positives, negatives)
    with np.errstate(invalid="ignore"):  # if a class is absent, its rate is 0/0 = NaN
        fpr = fp / len(negatives)
        tpr = tp / len(positives)
    return RocCurve(fpr, tpr, thresholds, auc)


def _twice_the_area(x: Array, y: Array) -> int:
    """A row of trapezoids: each one's width times its left height, plus the same for its right."""
    widths = np.diff(x)
    return int(widths @ y[:-1] + widths @ y[1:])


def roc_auc(y_true: Column, scores: Column, positive: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive outscores a negative.

    Every positive meets every negative. A win counts 1, a tie a half, and a loss nothing.

    >>> roc_auc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    positives, negatives = sorted_classes(y_true, scores, positive)
    return share_of_pairs(half_wins(positives, negatives).sum(), positives, negatives)


def share_of_pairs(halves: int, positives: Array, negatives: Array) -> float:
    """Half-wins as a share of all the positive-negative pairs."""
    pairs = len(positives) * len(negatives)
    if pairs == 0:
        return undefined(NO_NEGATIVES if len(positives) else NO_POSITIVES)
    return int(halves) / (2 * pairs)


def pr_curve(y_true: Column, scores: Column, positive: Label | None = None) -> PrCurve:
    """Precision and recall with each different score as the threshold, from the highest down.

    There is no point for flagging nothing, because precision is 0/0 there.

    >>> pr_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).recall.tolist()
    [0.5, 0.5, 1.0, 1.0]
    """
    positives, negatives = sorted_classes(y_true, scores, positive)
    thresholds, tp, fp = (values[1:] for values in sweep(positives, negatives))
    with np.errstate(invalid="ignore"):  # with no positives, recall is 0/0 = NaN
        precision = tp / (tp + fp)
        recall = tp / len(positives)
    return PrCurve(precision, recall, thresholds, _mean_precision(positives, negatives))


def average_precision(y_true: Column, scores: Column, positive: Label | None = None) -> float:
    """Lower the threshold, note the precision each time a positive is found, and take the mean.

    That is the area under the precision-recall curve drawn as steps, not as trapezoids.

    >>> average_precision([1, 0, 0, 1], [0.1, 0.4, 0.6, 0.9])
    0.75
    """
    return _mean_precision(*sorted_classes(y_true, scores, positive))


def _mean_precision(positives: Array, negatives: Array) -> float:
    if len(positives) == 0:
        return undefined(NO_POSITIVES)
    tp = at_or_above(positives, thresholds=positives)
    fp = at_or_above(negatives, thresholds=positives)
    return float(np.mean(tp / (tp + fp)))


def _points(title: str, thresholds: Array, **rates: Array) -> Table:
    def row(i: int) -> list[str]:
        return [f"{thresholds[i]:.6g}", *(number(values[i]) for values in rates.values())]

    rows = abridged(len(thresholds), row)
    notes = [f"{len(thresholds):,} points"] if len(rows) < len(thresholds) else []
    return Table(["threshold", *rates], rows, title, notes)
