"""Set an explorer to a mistake's own example, if it shows both the answer and the mistake.

Nothing is read from a question's wording. An explorer shows the answer if one of its readings
equals the solution on every case in the key. It shows the mistake if another reading equals that
on every case, or if it has something to point at for the mistake's title.
"""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from traitlets import TraitError

import course_lib as cl
from course_lib.grading.reports._demonstrations import ONE_CLASS, TIES, Live
from course_lib.grading.reports._example import Example, arguments_of
from course_lib.judging.diagnose import alike, is_undefined
from course_lib.judging.key import Outcome, QuestionKey
from course_lib.judging.values import plain

Arguments = Mapping[str, Any]

_NOT_ITS_INPUT = (ArithmeticError, LookupError, TypeError, ValueError, TraitError)
_METRICS = ("Accuracy", "Precision", "Recall", "Specificity", "FPR", "NPV", "F1")


@dataclass(frozen=True)
class _Setting:
    """One kind of explorer on one input."""

    readings: dict[str, Any]  # what it shows, by the name that it shows it under
    build: Callable[[str], Any]  # with that reading in view
    pointers: dict[str, str]  # by the title of a mistake


_Kind = Callable[[Arguments], _Setting]


def explorer_on(question: QuestionKey, example: Example) -> Live | None:
    if not (example.arguments and example.known):
        return None
    inputs = [arguments_of(question, case) for case in question.cases]
    at = list(map(plain, inputs)).index(plain(example.arguments))  # as plain values, NaN is NaN
    right = [{"value": case.expected} for case in question.cases]
    for kind in _KINDS:
        settings = [_setting(kind, arguments) for arguments in inputs]
        setting, answer = settings[at], next(_readings_of(right, settings, at), None)
        if not (setting and answer):
            continue
        pointer = setting.pointers.get(example.known.diagnosis.title)
        if not pointer and (other := next(_readings_of(example.known.gives, settings, at), None)):
            pointer = f"The question asks for “{answer}”, and the mistake gives “{other}”."
        if pointer:
            with suppress(*_NOT_ITS_INPUT):
                return Live(setting.build(answer), pointer)
    return None


def _setting(kind: _Kind, arguments: Arguments) -> _Setting | None:
    with suppress(*_NOT_ITS_INPUT), warnings.catch_warnings(action="ignore"):
        return kind(arguments)
    return None


def _readings_of(
    outcomes: Sequence[Outcome], settings: list[_Setting | None], at: int
) -> Iterator[str]:
    """The readings that give these outcomes: on the example, and wherever both are defined."""
    for name in setting.readings if (setting := settings[at]) else ():
        read = {n: {"value": plain(one.readings[name])} for n, one in enumerate(settings) if one}
        defined = (n for n in read if not (is_undefined(read[n]) or is_undefined(outcomes[n])))
        if all(alike(read[n], outcomes[n]) for n in (at, *defined)):
            yield name


def _counts_in(arguments: Arguments) -> cl.BinaryCounts:
    if "tp" in arguments:  # F-beta is asked for without TN
        return cl.BinaryCounts(**{n: arguments.get(n, 0) for n in ("tp", "fp", "fn", "tn")})
    columns = [arguments["y_true"], arguments["y_pred"]]
    if "rows" in arguments:  # a bootstrap resample
        columns = [[column[row] for row in arguments["rows"]] for column in columns]
    return cl.binary_counts(columns[0], columns[1], arguments.get("positive"))


def _matrix_in(arguments: Arguments) -> cl.ConfusionMatrix:
    if "matrix" in arguments:
        return cl.ConfusionMatrix(arguments["matrix"], labels=list(range(len(arguments["matrix"]))))
    labels = list(range(arguments["k"])) if "k" in arguments else arguments.get("labels")
    return cl.confusion_matrix(arguments["y_true"], arguments["y_pred"], labels=labels)


def _metric(arguments: Arguments) -> _Setting:
    counts = _counts_in(arguments)
    at_zero = "The bottom of the fraction is 0, so there is nothing to measure."
    return _Setting(
        {name: getattr(counts, name.lower()) for name in _METRICS},
        lambda name: cl.widgets.CountsExplorer(counts, metric=name.lower()),
        {
            "Dividing by the total": "Add cases to a cell that is not used. The result stays.",
            "Error rate for accuracy": "The numerator is the two cells where the model is right.",
            "True negatives left out": "TN is in the numerator too. Add a true negative.",
            "F1 without its 2": "TP counts twice, both above and below the line.",
            "Undefined for 0": "The top of the fraction is 0, but the bottom is not: that is 0.",
            **dict.fromkeys(["0/0 crashes", "0/0 becomes 0", "0/0 becomes 1"], at_zero),
        },
    )


def _four_counts(arguments: Arguments) -> _Setting:
    counts = _counts_in(arguments)
    return _Setting(
        {"counts": [counts.tp, counts.fp, counts.fn, counts.tn]},
        lambda _: cl.widgets.CountsExplorer(counts),
        {"FP and FN swapped": "Find FP, then FN. Read out the row and the column of each."},
    )


def _f_beta(arguments: Arguments) -> _Setting:
    counts, beta = _counts_in(arguments), arguments.get("beta", 1)
    rates = {"precision": counts.precision, "recall": counts.recall}
    return _Setting(
        {"F1": counts.f1, "F-beta": counts.fbeta(beta), "Plain mean": sum(rates.values()) / 2},
        lambda _: cl.widgets.FBetaExplorer(**rates, beta=beta),
        {"Beta inverted": "Raise beta. F-beta moves towards recall, and away from precision."},
    )


def _base_rate(arguments: Arguments) -> _Setting:
    rates = {name: arguments[name] for name in ("prevalence", "sensitivity", "specificity")}
    explorer = cl.widgets.BaseRateExplorer(**rates)
    return _Setting(
        {"Precision": explorer.precision, "Sensitivity": explorer.sensitivity},
        lambda _: explorer,
        {
            "Base rate ignored": "Move the prevalence. The test is the same, and precision is not.",
            "Dividing by the total": "Precision looks only at the positive tests, in the box.",
        },
    )


_ALONG_THE_CURVE = {
    "ROC axes swapped": "The false positive rate runs across, and recall runs up.",
    "Scores read the wrong way": "The flagged cases are those to the right of the threshold.",
}


def _roc_point(arguments: Arguments) -> _Setting:
    y_true, scores, threshold = (arguments[name] for name in ("y_true", "scores", "threshold"))
    counts = cl.counts_at(y_true, scores, threshold)
    return _Setting(
        {"point": [counts.fpr, counts.recall]},
        lambda _: cl.widgets.ThresholdExplorer(y_true, scores, threshold=threshold),
        {
            **_ALONG_THE_CURVE,
            "> for >=": "A score on the threshold is flagged. One step up, you get what `>` gives.",
        },
    )


def _roc_curve(arguments: Arguments) -> _Setting:
    y_true, scores = arguments["y_true"], arguments["scores"]
    curve = cl.roc_curve(y_true, scores)
    return _Setting(
        {"curve": [curve.fpr, curve.tpr]},
        lambda _: cl.widgets.ThresholdExplorer(y_true, scores),
        {
            **_ALONG_THE_CURVE,
            "An end of the curve missing": "Drag the ROC point to each end of the curve.",
            "Curve in reverse order": "Lower the threshold from the top, and follow the point.",
            "Tied scores split into steps": "Drag past the tie. Its cases change sides together.",
        },
    )


def _pairs(arguments: Arguments) -> _Setting:
    y_true, scores = arguments["y_true"], arguments["scores"]
    return _Setting(
        {"AUC": cl.roc_auc(y_true, scores)},
        lambda _: cl.widgets.PairsExplorer(y_true, scores),
        {
            **TIES,
            "1 − AUC": "A pair earns 1 when the positive has the higher score.",
            "Dividing by the total": "The grid has a cell for each pair. Divide by the cells.",
        },
    )


def _cheapest(arguments: Arguments) -> _Setting:
    y_true, scores = arguments["y_true"], arguments["scores"]
    costs = {name: arguments[name] for name in ("fp_cost", "fn_cost")}
    return _Setting(
        {"threshold": cl.best_threshold(y_true, scores, **costs).threshold},
        lambda _: cl.widgets.CostExplorer(y_true, scores, **costs),
        {"Flagging nothing left out": "Here no alarm is worth its price. Make a miss dearer."},
    )


def _matrix(arguments: Arguments) -> _Setting:
    matrix = _matrix_in(arguments)
    return _Setting(
        {"matrix": matrix.counts},
        lambda _: cl.widgets.MulticlassExplorer(matrix),
        {"FP and FN swapped": "The actual class picks the row, and the prediction the column."},
    )


def _one_class(arguments: Arguments) -> _Setting:
    matrix, label = _matrix_in(arguments), arguments["i"]
    counts = matrix.one_vs_rest(label)
    return _Setting(
        {"counts": [counts.tp, counts.fp, counts.fn, counts.tn]},
        lambda _: cl.widgets.MulticlassExplorer(matrix, selected=label),
        {"FP and FN swapped": "The rest of the class's row is FN. The rest of its column is FP."}
        | ONE_CLASS,
    )


def _average(metric: str, arguments: Arguments) -> _Setting:
    matrix = _matrix_in(arguments)
    if len(matrix.labels) < 3:
        raise ValueError("a question on two classes is not about averages, even if it equals one")

    def build(_name: str) -> Any:
        explorer = cl.widgets.MulticlassExplorer(matrix)
        explorer.metric = metric
        return explorer

    return _Setting(
        {kind.title(): matrix.average(metric, kind) for kind in ("macro", "weighted", "micro")},
        build,
        {"The worst class left out": "One class scores 0. It has the same say as any other."},
    )


_KINDS: list[_Kind] = [
    *(_metric, _four_counts, _f_beta, _base_rate, _roc_point, _roc_curve, _pairs, _cheapest),
    *(_matrix, _one_class),
    *(partial(_average, metric) for metric in ("precision", "recall", "f1")),
]
