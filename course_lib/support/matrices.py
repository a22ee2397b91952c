"""Check what a confusion matrix is made from, and what is asked of it."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.support.arguments import count, fraction, one_of, plain
from course_lib.support.columns import Array, Column
from course_lib.support.display import listed, number
from course_lib.support.labels import Label, class_list
from course_lib.support.undefined import reason_of, sklearn_of

UNSAID = float("nan")  # no zero_division was given; told apart from a caller's own NaN with `is`


def labelled_counts(
    counts: Any, labels: Column | None, rows: str
) -> tuple[Array, tuple[Label, ...]]:
    """The counts with the actual classes in their rows, and a label for each row."""
    grid = _square_of_counts(counts)
    if one_of(rows, "rows", ("actual", "predicted")) == "predicted":
        grid = grid.T.copy()
    classes = class_list(range(len(grid)) if labels is None else labels)
    if len(classes) != len(grid):
        raise ValueError(
            f"counts has {len(grid)} rows but labels has {len(classes)}. Give one label a row."
        )
    return grid, classes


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


def position_of(label: Label, labels: Sequence[Label]) -> int:
    if np.ndim(label) or label not in labels:
        raise ValueError(f"There is no class {plain(label)!r}. The labels are {listed(labels)}.")
    return labels.index(label)


def check_zero_division(zero_division: float) -> float:
    is_nan = zero_division != zero_division
    return math.nan if is_nan else float(fraction(zero_division, "zero_division"))


def warn_if_flattering(mean: float, name: str) -> None:
    """Tell whoever asked for an average that leaving classes out has raised it."""
    if (theirs := sklearn_of(mean)) is not None:
        warnings.warn(
            f"The {name}, {number(mean)}, {reason_of(mean)}. scikit-learn counts that "
            f"as 0, and gives {number(theirs)}. Choose with zero_division=0 or np.nan.",
            stacklevel=3,
        )
