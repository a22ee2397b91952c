"""A matrix of many classes: fold one into its two-by-two, or grow it and watch the averages."""

from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.metrics import ConfusionMatrix
from course_lib.support.display import beside_sklearn, sklearn_notes
from course_lib.support.labels import Label
from course_lib.widgets._base import Explorer
from course_lib.widgets._traits import MAX_COUNT, checked, choice, one_of, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METRICS = {"precision": "precision", "recall": "recall", "f1": "F1"}
_KINDS = ("macro", "weighted", "micro")


def _square(explorer: "MulticlassExplorer", name: str, value: Any) -> Any:
    counts = ConfusionMatrix(value, explorer._labels).counts
    if counts.max() > MAX_COUNT:
        raise ValueError(f"{name} has {counts.max():,}, and the most it can hold is {MAX_COUNT:,}.")
    return counts.tolist()


class MulticlassExplorer(Explorer):
    """An editable `cl.ConfusionMatrix`, with its macro, weighted and micro averages.

    The traits are `counts` (a list of rows, one for each actual class), `selected` (a label, or
    None) and `metric` ("precision", "recall" or "f1").
    """

    _name = "multiclass"
    counts = checked(_square)
    selected = checked(  # the browser knows a class by its position, whatever its label's type
        lambda explorer, name, label: one_of([None, *explorer._labels], name, label),
        to_json=lambda label, explorer: None if label is None else explorer._labels.index(label),
        from_json=lambda i, explorer: None if i is None else explorer._labels[i],
    )
    metric = choice(list(_METRICS))
    _names = table()
    _start = table()

    def __init__(self, matrix: ConfusionMatrix, *, selected: Label | None = None) -> None:
        if not isinstance(matrix, ConfusionMatrix):
            raise ValueError(
                f"matrix is a {type(matrix).__name__}. Give cl.confusion_matrix(y_true, y_pred) "
                "or cl.ConfusionMatrix(counts, labels=[...])."
            )
        if len(matrix.labels) < 2:
            raise ValueError(
                f"The matrix has only one class, {matrix.labels[0]!r}, so there is nothing to "
                "confuse it with. Give cases of at least two classes."
            )
        self._labels = matrix.labels
        super().__init__(
            counts=matrix.counts,
            selected=selected,
            metric="f1",
            _names=[str(label) for label in matrix.labels],
            _start=matrix.counts.tolist(),
        )

    @property
    def matrix(self) -> ConfusionMatrix:
        """The confusion matrix on show."""
        return ConfusionMatrix(np.array(self.counts), self._labels)

    def _averages(self) -> dict[str, float]:
        matrix = self.matrix
        return {kind: matrix.average(self.metric, kind, np.nan) for kind in _KINDS}

    def _describe(self) -> str:
        means = self._averages()
        averages = ", ".join(f"{kind} {beside_sklearn(value)}" for kind, value in means.items())
        return (
            f"Multiclass explorer: a confusion matrix of {len(self._labels):,} classes and "
            f"{self.matrix.total:,} cases. Average {_METRICS[self.metric]}: {averages}."
        ) + "".join(f" {note}" for note in sklearn_notes(means.values()))

    def _draw(self, figure: "Figure") -> None:
        from course_lib import plots
        from course_lib.widgets._picture import bars

        left, right = figure.subplots(1, 2, width_ratios=[1.5, 1])
        plots.matrix(self.matrix, ax=left)
        means = self._averages()
        bars(right, means, title=f"Average {_METRICS[self.metric]}")
        for note in sklearn_notes(means.values()):
            right.set_xlabel(note.replace(". ", ".\n"), loc="left", fontsize="small")
