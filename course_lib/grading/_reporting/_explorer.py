"""Choose the explorer that goes with a mistake, and set it to the mistake's example."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from traitlets import TraitError

import course_lib as cl
from course_lib.questions._key import Section

Arguments = Mapping[str, Any]

_CELLS = ("tp", "fp", "fn", "tn")
_METRICS = ("balanced_accuracy", "accuracy", "precision", "recall", "specificity", "fpr", "f1")
_SYNONYMS = {
    "false_positive_rate": "fpr",
    "false positive rate": "fpr",
    "sensitivity": "recall",
    "tpr": "recall",
}


def explorer_on(arguments: Arguments, topic: str) -> Any | None:
    """The explorer that can show this input, if one can. `topic` says what was asked."""
    for build in (_on_scores, _on_labels, _on_counts, _on_matrix, _on_rates, _on_f_score):
        with suppress(LookupError, TypeError, ValueError, TraitError):  # not its kind of input
            return build(arguments, topic.lower())
    return None


def explorer_of(section: Section | None, topic: str) -> Any | None:
    """The explorer of the lesson that teaches this section, on the lesson's kind of data."""
    if section is None:
        return None
    widgets, data = cl.widgets, cl.data.mammography()
    scored = data.y_true, data.scores["logistic"]
    choices: list[tuple[str, str, Callable[[], Any]]] = [  # lesson, part of a heading, explorer
        ("01_", "", lambda: widgets.CountsExplorer(metric=_metric(topic.lower()))),
        ("02_", "F-beta", lambda: widgets.FBetaExplorer()),
        ("02_", "trap", lambda: widgets.CountsExplorer(cl.BinaryCounts(tp=0, fp=0, fn=5, tn=95))),
        ("02_", "false alarms", lambda: widgets.SearchExplorer()),
        ("02_", "", lambda: widgets.BaseRateExplorer()),
        ("03_", "AUC as", lambda: widgets.PairsExplorer(data.y_true[:16], scored[1][:16])),
        ("03_", "", lambda: widgets.ThresholdExplorer(*scored)),
        ("04_", "", lambda: widgets.MulticlassExplorer(_page_blocks())),
        ("05_", "", lambda: widgets.CostExplorer(*scored, fn_cost=5)),
        ("06_", "Calibration", lambda: widgets.CalibrationExplorer(*scored)),
        ("06_", "Brier", lambda: widgets.CalibrationExplorer(*scored)),
        ("06_", "", lambda: widgets.SampleSizeExplorer(*scored)),
        ("07_", "threshold", lambda: widgets.ThresholdExplorer(*scored)),
    ]
    for lesson, words, build in choices:
        if section.lesson.startswith(lesson) and words in section.heading:
            return build()
    return None


def _page_blocks() -> Any:
    data = cl.data.page_blocks()
    return cl.confusion_matrix(data.y_true, data.y_pred["logistic"], labels=data.labels)


def _metric(topic: str) -> str:
    """The metric that `topic` names first."""
    named = {**{name: name for name in _METRICS}, **_SYNONYMS}
    found = [(topic.index(word), metric) for word, metric in named.items() if word in topic]
    return min(found)[1] if found else "accuracy"


def _some(arguments: Arguments, *names: str) -> dict[str, Any]:
    return {name: arguments[name] for name in names if name in arguments}


def _on_scores(arguments: Arguments, topic: str) -> Any:
    y_true = arguments["y_true"]
    if "probabilities" in arguments:
        return cl.widgets.CalibrationExplorer(y_true, arguments["probabilities"])
    scores = arguments["scores"]
    if costs := _some(arguments, "fp_cost", "fn_cost"):
        return cl.widgets.CostExplorer(y_true, scores, **costs)
    if "auc" in topic and "threshold" not in arguments:
        return cl.widgets.PairsExplorer(y_true, scores)
    return cl.widgets.ThresholdExplorer(y_true, scores, **_some(arguments, "threshold"))


def _on_labels(arguments: Arguments, topic: str) -> Any:
    y_true, y_pred = arguments["y_true"], arguments["y_pred"]
    if "rows" in arguments:  # a bootstrap resample
        y_true, y_pred = ([column[row] for row in arguments["rows"]] for column in (y_true, y_pred))
    labels = list(range(arguments["k"])) if "k" in arguments else arguments.get("labels")
    if "positive" in arguments or (labels is None and {*y_true, *y_pred} <= {0, 1}):
        counts = cl.binary_counts(y_true, y_pred, arguments.get("positive"))
        return cl.widgets.CountsExplorer(counts, metric=_metric(topic))
    return cl.widgets.MulticlassExplorer(cl.confusion_matrix(y_true, y_pred, labels=labels))


def _on_counts(arguments: Arguments, topic: str) -> Any:
    counts = {"tn": 0, **_some(arguments, *_CELLS)}  # F1 is asked for without TN
    table = cl.BinaryCounts(**counts)
    if "beta" in arguments:
        rates = {"precision": table.precision, "recall": table.recall}
        return _on_f_score({**arguments, **rates}, topic)
    return cl.widgets.CountsExplorer(table, metric=_metric(topic))


def _on_matrix(arguments: Arguments, topic: str) -> Any:
    rows, *others = arguments.values()
    labels = list(range(len(rows)))
    selected = next((value for value in others if value in labels), None)
    return cl.widgets.MulticlassExplorer(cl.ConfusionMatrix(rows, labels=labels), selected=selected)


def _on_rates(arguments: Arguments, topic: str) -> Any:
    rates = {name: arguments[name] for name in ("prevalence", "sensitivity", "specificity")}
    return cl.widgets.BaseRateExplorer(**rates)


def _on_f_score(arguments: Arguments, topic: str) -> Any:
    rates = {name: arguments[name] for name in ("precision", "recall")}
    return cl.widgets.FBetaExplorer(**rates, **_some(arguments, "beta"))
