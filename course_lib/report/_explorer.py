"""Choose the explorer that suits the predictions, and a line on how to use it."""

from typing import Any

import numpy as np

from course_lib import widgets
from course_lib.metrics import ConfusionMatrix
from course_lib.report._evaluation import Evaluation
from course_lib.report.cases import Cases, threshold_behind

_MOST_CLASSES = 20  # past this, a matrix's cells are too small to read
_UNCHANGED = "The tables above stay as they are."


def explorer_for(cases: Cases, result: Evaluation) -> tuple[Any, str]:
    """The widget is None when there is nothing to explore."""
    if cases.positive is not None:
        yes, no = map(str, cases.sides)
        if cases.scores is not None and cases.actual.any() and not cases.actual.all():
            return _threshold_explorer(cases, cases.scores, (no, yes))
        if result.counts is not None:
            advice = f"Pick a metric to see what it is made of, or change a count. {_UNCHANGED}"
            return widgets.CountsExplorer(result.counts, names=(no, yes)), advice
    elif result.matrix is not None and len(result.labels) > 1:
        return _multiclass_explorer(result.matrix)
    return None, "There is nothing to explore until there are cases of two classes."


def _threshold_explorer(cases: Cases, scores: Any, names: tuple[str, str]) -> tuple[Any, str]:
    start, advice = cases.threshold, f"Drag the threshold. {_UNCHANGED}"
    if start is None and cases.predicted is not None:
        start = threshold_behind(scores, cases.predicted)
    if start is None:
        advice = "Drag the threshold. Where it starts is neither your model's nor a recommendation."
    return widgets.ThresholdExplorer(cases.actual, scores, threshold=start, names=names), advice


def _multiclass_explorer(matrix: ConfusionMatrix) -> tuple[Any, str]:
    advice = f"Pick a class to set it against the rest, or change a count. {_UNCHANGED}"
    if len(matrix.labels) > _MOST_CLASSES:
        matrix = _most_confused(matrix, keep=11)
        advice = (
            "The 11 classes with the most errors, and all the others as one class. "
            "The averages here are therefore not those of the tables above."
        )
    return widgets.MulticlassExplorer(matrix), advice


def _most_confused(matrix: ConfusionMatrix, keep: int) -> ConfusionMatrix:
    counts = matrix.counts
    errors = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    kept = np.sort(np.argsort(-errors, kind="stable")[:keep])
    group = np.full(len(counts), keep)
    group[kept] = np.arange(keep)
    merge = np.eye(keep + 1, dtype=int)[group]
    names = [str(matrix.labels[i]) for i in kept]
    return ConfusionMatrix(merge.T @ counts @ merge, [*names, f"{len(counts) - keep:,} others"])
