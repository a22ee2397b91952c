"""Check class labels, count them in pairs, and settle which class is positive."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from course_lib.metrics.arguments import plain
from course_lib.metrics.columns import (
    Array,
    Column,
    column,
    refuse,
    refuse_first,
    same_length,
    score_column,
)
from course_lib.metrics.display import listed

Label = Any  # a whole number, a boolean or a string
MOST_CLASSES = 2_000
_SMALL = 256  # labels from 0 up to here serve as their own codes
_BLOCK = 65_536  # rows counted at a time: few enough to stay in the processor's cache
_USE_A_THRESHOLD = "Turn scores into labels first, for example with `scores >= 0.5`."


def label_column(values: Column, name: str) -> Array:
    labels = column(values, name)
    if labels.dtype.kind != "f":
        return labels
    not_whole = (labels != np.floor(labels)) | (np.abs(labels) >= np.float64(2**63))
    cure = "Are the arguments in the right order?" if name == "y_true" else _USE_A_THRESHOLD
    refuse_first(not_whole, labels, name, f"that looks like a score, not a class label. {cure}")
    return labels.astype(np.int64)


def class_list(labels: Column) -> tuple[Label, ...]:
    """The `labels=` argument as plain Python values."""
    classes = tuple(map(plain, label_column(labels, "labels").tolist()))
    seen = set()
    for row, label in enumerate(classes):
        if label in seen:
            refuse("labels", row, label, "it is there twice. List each class once.")
        seen.add(label)
    check_class_count(len(classes), "labels")
    return classes


def check_class_count(classes: int, name: str) -> None:
    if classes > MOST_CLASSES:
        raise ValueError(
            f"There are {classes:,} different labels in {name}, and the limit is "
            f"{MOST_CLASSES:,}. Are they scores or ids? {_USE_A_THRESHOLD}"
        )


def encode(labels: Array, name: str) -> tuple[list[Label], Array]:
    """Classes, some perhaps unused, and each row's position among them."""
    if labels.dtype == bool:
        return [False, True], labels
    if labels.dtype.kind in "iu":
        # OR-ing all the labels bounds them in one pass, and is negative if any of them is.
        bound = int(np.bitwise_or.reduce(labels))
        if 0 <= bound < _SMALL:
            return list(range(bound + 1)), labels
    if labels.dtype == object:
        items = labels.tolist()
        position = {label: i for i, label in enumerate(set(items))}
        check_class_count(len(position), name)
        return list(map(plain, position)), np.fromiter(map(position.get, items), np.intp)
    classes = np.unique(labels)
    check_class_count(len(classes), name)
    return classes.tolist(), np.searchsorted(classes, labels)


def classes_in(labels: Array, name: str) -> list[Label]:
    classes, codes = encode(labels, name)
    return sorted(classes[i] for i in np.flatnonzero(np.bincount(codes.astype(np.intp))))


def check_listed(labels: Array, found: Sequence[Label], known: Sequence[Label], name: str) -> None:
    if missing := set(found) - set(known):
        cause = f"it is missing from labels=, which has {listed(known)}. List every class."
        refuse_first(np.isin(labels, list(missing)), labels, name, cause)


class Tally(NamedTuple):
    """`table[i, j]` cases are of class `actual[i]` and were called `predicted[j]`."""

    actual: list[Label]
    predicted: list[Label]
    table: Array

    @property
    def classes(self) -> list[Label]:
        classes = self.actual + self.predicted
        if len(set(map(type, classes))) > 1:  # booleans beside numbers
            classes = list(map(int, classes))
        return sorted(set(classes))


def label_pair(y_true: Column, y_pred: Column) -> tuple[Array, Array]:
    actual, predicted = label_column(y_true, "y_true"), label_column(y_pred, "y_pred")
    same_length(actual, predicted, "y_pred")
    if isinstance(actual[0], str) != isinstance(predicted[0], str):
        mixed = f"y_true has {plain(actual[0])!r:.60} there, so numbers and text are mixed."
        refuse("y_pred", 0, predicted[0], f"{mixed} Use the same type of label in both.")
    return actual, predicted


def tally(actual: Array, predicted: Array) -> Tally:
    """Give each (actual, predicted) pair a cell number, and count the cell numbers."""
    row_classes, rows = encode(actual, "y_true")
    column_classes, columns = encode(predicted, "y_pred")
    height, width = len(row_classes), len(column_classes)
    table = np.zeros(height * width, dtype=np.int64)
    step = max(_BLOCK, table.size)
    for start in range(0, len(rows), step):
        cells = np.multiply(rows[start : start + step], width, dtype=np.intp, casting="unsafe")
        cells += columns[start : start + step].astype(np.intp, copy=False)
        table += np.bincount(cells, minlength=table.size)
    grid = table.reshape(height, width)
    used_rows, used_columns = np.flatnonzero(grid.any(axis=1)), np.flatnonzero(grid.any(axis=0))
    return Tally(
        [row_classes[i] for i in used_rows],
        [column_classes[j] for j in used_columns],
        grid[np.ix_(used_rows, used_columns)],
    )


def positive_class(classes: Sequence[Label], positive: Label | None) -> Label:
    """The class to call positive. All the others are negative."""
    positive = plain(positive)
    if positive is None:
        if set(classes) <= {0, 1}:
            return 1
        raise ValueError(
            f"Which class is positive? The labels are {listed(classes)}, and only 0/1 and "
            f"True/False have a default. Name it, for example positive={classes[-1]!r}."
        )
    is_label = isinstance(positive, str | int) or (
        isinstance(positive, float) and positive % 1 == 0
    )
    if is_label and positive in classes:
        return positive
    if is_label and len(classes) == 1 and isinstance(positive, str) == isinstance(classes[0], str):
        return positive  # a test set that happens to hold only negatives
    raise ValueError(
        f"positive={positive!r:.60} is not among the labels, which are {listed(classes)}. "
        "Check its spelling and its type."
    )


def check_spelling(labels: Array, classes: Sequence[Label], positive: Label, name: str) -> None:
    """Refuse a column that has "Spam" and never "spam": it would count as all negative."""
    if isinstance(positive, str) and positive not in classes:
        alike = [c for c in classes if c.strip().casefold() == positive.strip().casefold()]
        cause = f"the positive class is spelt {positive!r}. Spell it the same way in both columns."
        if alike:
            refuse_first(np.isin(labels, alike), labels, name, cause)


def is_positive(y_true: Column, positive: Label | None) -> Array:
    """True for each case that really is positive."""
    labels = label_column(y_true, "y_true")
    if positive is None and labels.dtype.kind in "biu" and np.bitwise_or.reduce(labels) in (0, 1):
        return labels.astype(bool, copy=False)
    return np.asarray(labels == positive_class(classes_in(labels, "y_true"), positive))


def scored_cases(
    y_true: Column, scores: Column, positive: Label | None, name: str = "scores"
) -> tuple[Array, Array]:
    """Whether each case is positive, and its score."""
    actual, checked = is_positive(y_true, positive), score_column(scores, name)
    same_length(actual, checked, name)
    return actual, checked
