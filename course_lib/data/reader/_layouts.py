"""What some tools mean by their columns, where the names alone would mislead.

PyCaret 2 calls its predictions `Label`. PyCaret, Weka and others give the probability of the class
that was predicted, which for a case called negative is not the probability of the positive class.
"""

from functools import cache
from itertools import islice

import numpy as np

from course_lib.data.dataset import Array
from course_lib.data.reader._header import Header, listing, vague_names
from course_lib.data.reader._labels import Classes, Label

_ROWS_COMPARED = 1_000
_FOR_THE_PREDICTED_CLASS = {  # the names of the predictions and the scores
    ("label", "score"),  # PyCaret 2, and Hugging Face's pipelines
    ("prediction_label", "prediction_score"),  # PyCaret 3
    ("predicted", "prediction"),  # Weka
}


def check_truth(header: Header, classes: Classes, scores: Array | None) -> None:
    """Refuse to take a column called `label` for the truth if another has as good a claim."""
    truth, names = header.columns["y_true"], header.names
    if names[truth].casefold() != "label":
        return
    labels, find = classes.columns[truth], cache(classes.find)
    after = {name.partition("_")[0] for name in names[truth + 1 :] if name}
    pycaret = names[truth] == "Label" and after == {"Score"} and "y_pred" not in header.columns
    surely = pycaret and scores is not None and _never_low(scores, classes)
    if pycaret and scores is not None and not surely:
        pycaret = _cut_apart(labels, scores, classes) or _cut_when_turned(labels, scores, classes)
    rows = islice(header.sheet.rows(), header.index + 1, header.index + 1 + _ROWS_COMPARED)
    sample = [row for row in rows if len(row) > truth and find(row[truth]) is not None]

    def is_rival(column: int) -> bool:
        pairs = {(row[column], row[truth]) for row in sample if len(row) > column}
        theirs = {cell for cell, _ in pairs}
        if any(find(cell) is None for cell in theirs):  # PyCaret may have numbered the classes
            return surely and len(theirs) == len(classes.labels)
        return len(theirs) > 1 and (pycaret or any(find(a) != find(b) for a, b in pairs))

    others = range(truth) if pycaret else vague_names(names, "y_true")
    if rivals := [names[i] for i in others if i not in header.columns.values() and is_rival(i)]:
        other = repr(rivals[0]) if len(rivals) == 1 else "NAME"
        also = "" if "y_pred" in header.columns else f" y_pred={names[truth]!r}"
        raise ValueError(
            f"{header.sheet.place(header.index)}: several columns could hold the true labels: "
            f"{listing([names[truth], *rivals])}. If {names[truth]!r} is what a model said, as in "
            f"PyCaret's tables, use y_true={other}{also}. If it is the truth, use "
            f"y_true={names[truth]!r}."
        )


def scores_by_class(
    header: Header, classes: Classes, scores: Array, scores_for: str | None
) -> tuple[dict[Label | None, Array], list[str]]:
    """What a lone column of scores says, and notes on that. None stands for the positive class."""
    name, labels = header.names[header.columns["scores"]], classes.labels
    predicted = classes.columns.get(header.columns.get("y_pred", -1))
    never_low = _never_low(scores, classes)
    if scores_for == "positive":
        return {None: scores}, []
    if scores_for == "predicted":
        if predicted is None or not _are_probabilities(scores):
            raise ValueError(
                "scores_for='predicted' needs a column of predicted labels, and scores from 0 to 1 "
                "or with a % sign. Name the columns with y_pred=NAME and scores=NAME."
            )
    elif predicted is None:
        if never_low:
            _check_no_predictions(header)
        return {None: scores}, []
    elif not _are_for_predicted(header, classes, predicted, scores):
        doubt = "No score is low. If each is for the class predicted, use scores_for='predicted'."
        return {None: scores}, [doubt] * never_low

    taken = f"Took {name!r} for the probability of whichever class was predicted"
    undo = "" if scores_for else " If it is the positive class's, use scores_for='positive'."
    if len(labels) != 2:
        why = "which ranks no one class. For an AUC, give a column of scores for each class."
        return {}, [f"{taken}, {why}{undo}"]
    rest = (1 - scores).round(15)  # so that 1 - 0.9 meets a threshold of 0.1
    by_class: dict[Label | None, Array] = {
        label: np.where(predicted == label, scores, rest) for label in labels
    }
    return by_class, [f"{taken}, and 1 minus it for the other's.{undo}"]


def _are_for_predicted(header: Header, classes: Classes, predicted: Array, scores: Array) -> bool:
    names = tuple(header.names[header.columns[role]].casefold() for role in ("y_pred", "scores"))
    known, as_they_stand = names in _FOR_THE_PREDICTED_CLASS, _cut_apart(predicted, scores, classes)
    if _never_low(scores, classes):
        return known or not as_they_stand
    return known and not as_they_stand and _cut_when_turned(predicted, scores, classes)


def _are_probabilities(scores: Array) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _never_low(scores: Array, classes: Classes) -> bool:
    """The likeliest of k classes has a probability of at least 1/k, but for rounding."""
    k = len(classes.labels)
    return k > 1 and _are_probabilities(scores) and bool(scores.min() >= 0.99 / k)


def _cut_apart(labels: Array, scores: Array, classes: Classes) -> bool:
    """Does some threshold on the scores give these labels, of two classes?"""
    one, other = (scores[(labels == classes.labels[0]) == side] for side in (True, False))
    if len(classes.labels) != 2 or not len(one) or not len(other):
        return len(classes.labels) == 2
    return bool(one.max() <= other.min() or other.max() <= one.min())


def _cut_when_turned(labels: Array, scores: Array, classes: Classes) -> bool:
    """Does one, if each score is for its own label? The threshold need not have been 0.5."""
    first = labels == classes.labels[0]
    lowest = scores[first].min(initial=1) + scores[~first].min(initial=1)
    return len(classes.labels) == 2 and _are_probabilities(scores) and bool(lowest > 0.999)


def _check_no_predictions(header: Header) -> None:
    for name in header.unused():
        if name.casefold() == "label":
            raise ValueError(
                f"{header.sheet.place(header.index)}: no score is low, so each may be the "
                f"probability of the class in {name!r}. If that column holds the predictions, use "
                f"y_pred={name!r}. If not, use scores_for='positive'."
            )
