"""The confusion matrix for any number of classes."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from course_lib.metrics._counts import BinaryCounts
from course_lib.metrics._report import ClassificationReport
from course_lib.metrics._totals import AVERAGES, WHY_UNDEFINED, Totals
from course_lib.metrics.arguments import count, fraction, one_of, plain
from course_lib.metrics.columns import Array, Column
from course_lib.metrics.display import Displayed, Table, listed, number
from course_lib.metrics.labels import (
    Label,
    check_class_count,
    check_listed,
    class_list,
    label_pair,
    tally,
)
from course_lib.metrics.undefined import reason_of, sklearn_of

_MOST_SHOWN = 30
_UNSAID = float("nan")  # told apart from a caller's own NaN with `is`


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
        grid = _square_of_counts(counts)
        if one_of(rows, "rows", ("actual", "predicted")) == "predicted":
            grid = grid.T.copy()
        classes = class_list(range(len(grid)) if labels is None else labels)
        if len(classes) != len(grid):
            raise ValueError(
                f"counts has {len(grid)} rows but labels has {len(classes)}. Give one label a row."
            )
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
        if np.ndim(label) or label not in self.labels:
            raise ValueError(
                f"There is no class {plain(label)!r}. The labels are {listed(self.labels)}."
            )
        i = self.labels.index(label)
        tp = self.counts[i, i]
        fn = self.counts[i, :].sum() - tp  # the rest of its row
        fp = self.counts[:, i].sum() - tp  # the rest of its column
        return BinaryCounts(tp=tp, fp=fp, fn=fn, tn=self.total - tp - fp - fn)

    def average(self, metric: str, kind: str, zero_division: float = _UNSAID) -> float:
        """Precision, recall or F1 ("f1") as one number for all the classes.

        "macro"     the plain mean of the classes' values: each class has an equal say
        "weighted"  their mean, weighted by each class's actual cases
        "micro"     the metric of the pooled counts, which comes out equal to accuracy

        A class whose value is 0/0 is left out, with a warning if that raises the average. With
        `zero_division=0` it counts as 0, as in scikit-learn; with `np.nan` it is left out quietly.
        """
        metric = one_of(metric, "metric", WHY_UNDEFINED)
        kind = one_of(kind, "The kind of average", AVERAGES)
        mean = self._totals.average(metric, kind, _stand_in(zero_division))
        if zero_division is _UNSAID and (theirs := sklearn_of(mean)) is not None:
            warnings.warn(
                f"The {kind} {metric}, {number(mean)}, {reason_of(mean)}. scikit-learn counts that "
                f"as 0, and gives {number(theirs)}. Choose with zero_division=0 or np.nan.",
                stacklevel=2,
            )
        return mean

    def report(self, *, zero_division: float = math.nan) -> ClassificationReport:
        """Precision, recall, F1 and support for each class, with their averages."""
        return ClassificationReport._of(self._totals, _stand_in(zero_division))

    def _tables(self) -> list[Table]:
        shown = self.labels[:_MOST_SHOWN]
        rows = [
            [str(label), *map(number, row[:_MOST_SHOWN])]
            for label, row in zip(shown, self.counts, strict=False)
        ]
        cut = f"The first {len(shown)} of {len(self.labels):,} classes. `.counts` has them all."
        notes = [cut] if len(shown) < len(self.labels) else []
        return [Table(["actual ↓  predicted →", *map(str, shown)], rows, notes=notes)]


def _stand_in(zero_division: float) -> float:
    is_nan = zero_division != zero_division
    return math.nan if is_nan else float(fraction(zero_division, "zero_division"))


def _square_of_counts(counts: Any) -> Array:
    """A private copy: int64, or Python's unlimited ints if even the total would not fit."""
    grid = np.array(counts, dtype=None if isinstance(counts, np.ndarray) else object)
    if grid.ndim != 2 or grid.shape[0] != grid.shape[1] or grid.size == 0:
        raise ValueError(
            "counts must be a square table with a row and a column for each class, such as "
            f"[[8, 2], [1, 9]], but its shape is {grid.shape}. "
            "To count labels, use confusion_matrix(y_true, y_pred)."
        )
    if grid.dtype.kind not in "iu" or grid.min() < 0:
        cells = [count(x, f"counts[{i}][{j}]") for (i, j), x in np.ndenumerate(grid)]
        grid = np.array(cells, dtype=object).reshape(grid.shape)
    return grid.astype(np.int64 if int(grid.max()) * grid.size < 2**63 else object, copy=False)


def confusion_matrix(
    y_true: Column, y_pred: Column, labels: Column | None = None
) -> ConfusionMatrix:
    """Count each pairing of an actual class (the rows) with a predicted class (the columns).

    The classes are in sorted order, unless `labels` lists them in another.

    >>> confusion_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]).counts.tolist()
    [[1, 0], [1, 1]]
    """
    actual, predicted = label_pair(y_true, y_pred)
    pairs = tally(actual, predicted)
    classes = pairs.classes if labels is None else class_list(labels)
    check_class_count(len(classes), "y_true and y_pred")
    check_listed(actual, pairs.actual, classes, "y_true")
    check_listed(predicted, pairs.predicted, classes, "y_pred")

    position = {label: i for i, label in enumerate(classes)}
    rows = [position[label] for label in pairs.actual]
    columns = [position[label] for label in pairs.predicted]
    counts = np.zeros((len(classes), len(classes)), dtype=np.int64)
    counts[np.ix_(rows, columns)] = pairs.table
    return ConfusionMatrix(counts, classes)
