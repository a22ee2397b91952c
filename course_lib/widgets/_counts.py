"""Four editable counts, and the ones that each metric is made from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from course_lib.metrics import BinaryCounts
from course_lib.support.display import number
from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import choice, class_names, table, whole_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "fpr": "FPR",
    "npv": "NPV",
    "f1": "F1",
}


class CountsExplorer(Explorer):
    """A two-by-two matrix in which a metric's numerator and denominator light up.

    The traits are `tp`, `fn`, `fp`, `tn`, `metric`, and `rows` ("actual" or "predicted").
    `names` is what to call the (negative, positive) classes.
    """

    _name = "counts"
    tp = whole_number()
    fn = whole_number()
    fp = whole_number()
    tn = whole_number()
    metric = choice(list(_METRICS))
    rows = choice(["actual", "predicted"])
    _names = table()

    def __init__(
        self,
        counts: BinaryCounts | None = None,
        *,
        metric: str = "accuracy",
        rows: str = "actual",
        names: Sequence[str] | None = None,
    ) -> None:
        c = BinaryCounts(tp=12, fn=8, fp=4, tn=36) if counts is None else counts
        if not isinstance(c, BinaryCounts):
            raise ValueError(
                f"counts is a {type(c).__name__}. Give cl.binary_counts(y_true, y_pred) or "
                "cl.BinaryCounts(tp=..., fp=..., fn=..., tn=...)."
            )
        super().__init__(
            tp=c.tp, fn=c.fn, fp=c.fp, tn=c.tn, metric=metric, rows=rows, _names=class_names(names)
        )

    @property
    def counts(self) -> BinaryCounts:
        """The confusion matrix on show."""
        return BinaryCounts(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    def _describe(self) -> str:
        return (
            f"Counts explorer: a confusion matrix with TP {self.tp:,}, FN {self.fn:,}, "
            f"FP {self.fp:,}, TN {self.tn:,}. "
            f"{_METRICS[self.metric]} is {number(getattr(self.counts, self.metric))}."
        )

    def _draw(self, figure: "Figure") -> None:
        from course_lib import plots
        from course_lib.widgets._picture import bars

        left, right = figure.subplots(1, 2)
        plots.matrix(self.counts, names=self._names, rows=self.rows, ax=left)
        bars(right, {name: getattr(self.counts, key) for key, name in _METRICS.items()})
