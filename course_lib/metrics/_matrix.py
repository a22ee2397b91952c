"""The confusion matrix for any number of classes."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from course_lib.metrics._counts import BinaryCounts
from course_lib.metrics._report import ClassificationReport, Line, what_is_undefined
from course_lib.metrics._totals import AVERAGES, METRICS, Totals, or_else, weighted_mean
from course_lib.support import result_tables
from course_lib.support.arguments import one_of
from course_lib.support.columns import Array, Column
from course_lib.support.display import Displayed
from course_lib.support.labels import Label, numbered_cases
from course_lib.support.matrices import (
    UNSAID,
    check_zero_division,
    labelled_counts,
    position_of,
    warn_if_flattering,
)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class ConfusionMatrix(Displayed):
    """`counts[i, j]` cases are of class `labels[i]` and were predicted to be `labels[j]`.

    If your table has the predicted classes in its rows, say `rows="predicted"`. It is turned
    round for you: `counts` always has the actual classes in its rows.

    >>> ConfusionMatrix([[8, 2], [1, 9]], labels=["cat", "dog"]).one_vs_rest("cat").recall
    0.8
    """

    counts: Array
    labels: tuple[Label, ...]

    def __init__(self, counts: Any, labels: Column | None = None, rows: str = "actual") -> None:
        grid, classes = labelled_counts(counts, labels, rows)
        object.__setattr__(self, "counts", grid)
        object.__setattr__(self, "labels", classes)
        self.__post_init__()

    @cached_property
    def _totals(self) -> Totals:
        return Totals(
            self.labels,
            hits=self.counts.diagonal().tolist(),
            actual=self.counts.sum(axis=1).tolist(),
            predicted=self.counts.sum(axis=0).tolist(),
        )

    @property
    def total(self) -> int:
        """The number of cases."""
        return sum(self._totals.actual)

    @property
    def accuracy(self) -> float:
        """The share of all cases that lie on the diagonal."""
        return self._totals.accuracy()

    @property
    def mcc(self) -> float:
        """Matthews correlation of truth and prediction: 1 is perfect, 0 is no better than luck."""
        return self._totals.mcc()

    def one_vs_rest(self, label: Label) -> BinaryCounts:
        """Fold the matrix into two by two: `label` is positive, and all the rest are negative."""
        i = position_of(label, self.labels)
        tp = self.counts[i, i]
        fn = self.counts[i, :].sum() - tp  # the rest of its row
        fp = self.counts[:, i].sum() - tp  # the rest of its column
        return BinaryCounts(tp=tp, fp=fp, fn=fn, tn=self.total - tp - fp - fn)

    def average(self, metric: str, kind: str, zero_division: float = UNSAID) -> float:
        """Precision, recall or F1 ("f1") as one number for all the classes.

        "macro"     the plain mean of the classes' values: each class has an equal say
        "weighted"  their mean, weighted by each class's actual cases
        "micro"     the metric of the pooled counts, which comes out equal to accuracy

        A class whose value is 0/0 is left out, with a warning if that raises the average. With
        `zero_division=0` it counts as 0, as in scikit-learn; with `np.nan` it is left out quietly.
        """
        one_of(metric, "metric", METRICS)
        one_of(kind, "The kind of average", AVERAGES)
        stand_in = check_zero_division(zero_division)

        if kind == "micro":  # each error is one class's FP and another's FN
            return or_else(self.accuracy, stand_in)
        values = self._totals.per_class(metric, stand_in)
        weights = self._totals.actual if kind == "weighted" else [1] * len(values)
        mean = weighted_mean(values, weights)

        mean = self._totals.explained(mean, metric, values, weights)
        if zero_division is UNSAID:
            warn_if_flattering(mean, f"{kind} {metric}")
        return or_else(mean, stand_in)

    def report(self, *, zero_division: float = math.nan) -> ClassificationReport:
        """Precision, recall, F1 and support for each class, with their averages."""
        stand_in = check_zero_division(zero_division)
        precision, recall, f1 = (self._totals.per_class(m, stand_in) for m in METRICS)
        lines = map(Line, precision, recall, f1, self._totals.actual)

        def averaged(kind: str) -> Line:
            precision, recall, f1 = (self.average(m, kind, stand_in) for m in METRICS)
            return Line(precision, recall, f1, support=self.total)

        return ClassificationReport(
            dict(zip(self.labels, lines, strict=True)),
            self.accuracy,
            averaged("macro"),
            averaged("micro"),
            averaged("weighted"),
            what_is_undefined(self._totals, stand_in),
        )

    _tables = result_tables.of_matrix


def confusion_matrix(
    y_true: Column, y_pred: Column, labels: Column | None = None
) -> ConfusionMatrix:
    """Count each pairing of an actual class (the rows) with a predicted class (the columns).

    The classes are in sorted order, unless `labels` lists them in another.

    >>> confusion_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]).counts.tolist()
    [[1, 0], [1, 1]]
    """
    # The classes get the numbers 0, 1, 2... so each case has a row and a column.
    classes, row, column = numbered_cases(y_true, y_pred, labels)
    size = len(classes)

    # Number the cells too, in reading order, and count the cases that land in each.
    cell = row * size + column
    counts = np.bincount(cell, minlength=size * size)
    return ConfusionMatrix(counts.reshape(size, size), classes)
