"""Check class labels, number them, and settle which class is positive."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.support.arguments import plain
from course_lib.support.columns import (
    Array,
    Column,
    column,
    probability_column,
    refuse,
    refuse_first,
    same_length,
    score_column,
)
from course_lib.support.display import listed

Label = Any  # a whole number, a boolean or a string
MOST_CLASSES = 2_000
_SMALL = 256  # labels from 0 up to here serve as their own codes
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


class _Coded:
    """A column in which row i has the label `names[codes[i]]`. `found` is the names that occur."""

    def __init__(self, labels: Array, name: str) -> None:
        self.names, codes = _encode(labels, name)
        self.codes = codes.astype(np.intp, copy=False)
        self.found = sorted(self.names[i] for i in np.flatnonzero(np.bincount(self.codes)))

    def equals(self, label: Label) -> Array:
        return np.array([name == label for name in self.names]).take(self.codes)

    def positions_in(self, classes: Sequence[Label]) -> Array:
        position = {label: i for i, label in enumerate(classes)}
        moved = [position.get(name, code) for code, name in enumerate(self.names)]
        return self.codes if moved == list(range(len(moved))) else np.take(moved, self.codes)


def _encode(labels: Array, name: str) -> tuple[list[Label], Array]:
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
    return _Coded(labels, name).found


def merged(some: list[Label], others: list[Label]) -> list[Label]:
    """The classes of two columns together, in sorted order."""
    classes = some + others
    if len(set(map(type, classes))) > 1:  # booleans beside numbers
        classes = list(map(int, classes))
    return sorted(set(classes))


def check_listed(labels: Array, found: Sequence[Label], known: Sequence[Label], name: str) -> None:
    if missing := set(found) - set(known):
        cause = f"it is missing from labels=, which has {listed(known)}. List every class."
        refuse_first(np.isin(labels, list(missing)), labels, name, cause)


def label_pair(y_true: Column, y_pred: Column) -> tuple[Array, Array]:
    actual, predicted = label_column(y_true, "y_true"), label_column(y_pred, "y_pred")
    same_length(actual, predicted, "y_pred")
    if isinstance(actual[0], str) != isinstance(predicted[0], str):
        mixed = f"y_true has {plain(actual[0])!r:.60} there, so numbers and text are mixed."
        refuse("y_pred", 0, predicted[0], f"{mixed} Use the same type of label in both.")
    return actual, predicted


def numbered_cases(
    y_true: Column, y_pred: Column, labels: Column | None
) -> tuple[Sequence[Label], Array, Array]:
    """The classes, and the position among them of each case's actual and predicted class."""
    actual, predicted = label_pair(y_true, y_pred)
    rows, columns = _Coded(actual, "y_true"), _Coded(predicted, "y_pred")
    classes = merged(rows.found, columns.found) if labels is None else class_list(labels)
    check_class_count(len(classes), "y_true and y_pred")
    check_listed(actual, rows.found, classes, "y_true")
    check_listed(predicted, columns.found, classes, "y_pred")
    return classes, rows.positions_in(classes), columns.positions_in(classes)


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


def _check_spelling(labels: Array, classes: Sequence[Label], positive: Label, name: str) -> None:
    """Refuse a column that has "Spam" and never "spam": it would count as all negative."""
    if isinstance(positive, str) and positive not in classes:
        alike = [c for c in classes if c.strip().casefold() == positive.strip().casefold()]
        cause = f"the positive class is spelt {positive!r}. Spell it the same way in both columns."
        if alike:
            refuse_first(np.isin(labels, alike), labels, name, cause)


def predicted_cases(y_true: Column, y_pred: Column, positive: Label | None) -> tuple[Array, Array]:
    """Whether each case is positive, and whether it was predicted to be."""
    actual, predicted = label_pair(y_true, y_pred)
    truth, guess = _Coded(actual, "y_true"), _Coded(predicted, "y_pred")
    positive = positive_class(merged(truth.found, guess.found), positive)
    _check_spelling(actual, truth.found, positive, "y_true")
    _check_spelling(predicted, guess.found, positive, "y_pred")
    return truth.equals(positive), guess.equals(positive)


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


def forecasts(y_true: Column, probabilities: Column, positive: Label | None) -> tuple[Array, Array]:
    """Whether each case is positive, and the probability that it was given."""
    actual, p = is_positive(y_true, positive), probability_column(probabilities)
    same_length(actual, p, "probabilities")
    return actual, p


def scores_for_each_class(
    y_true: Column, scores: Any, labels: Column | None
) -> tuple[Array, dict[Label, Array]]:
    """Each case's class, and each class's column of scores."""
    actual = label_column(y_true, "y_true")
    found = classes_in(actual, "y_true")
    if labels is None:
        names = list(getattr(scores, "columns", []))
        labels = names if set(found) <= set(names) else found
    classes = class_list(labels)
    check_listed(actual, found, classes, "y_true")
    table = np.asanyarray(scores, dtype=None if hasattr(scores, "__array__") else object)
    if table.ndim != 2 or table.shape[1] != len(classes):
        raise ValueError(
            f"scores needs a row per case and a column for each of {listed(classes)}, but has "
            f"shape {table.shape}. If a class is absent from y_true, name the columns with labels=."
        )
    same_length(actual, table, "scores")
    columns = (score_column(table[:, j], f"Column {j} of scores") for j in range(len(classes)))
    return actual, dict(zip(classes, columns, strict=True))
