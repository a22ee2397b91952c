"""The tables that each result of `metrics` shows itself as."""

import math
from typing import TYPE_CHECKING

import numpy as np

from course_lib.support.columns import Array
from course_lib.support.display import (
    Table,
    abridged,
    beside_sklearn,
    number,
    sklearn_notes,
    span,
    stated,
)
from course_lib.support.undefined import reason_of

if TYPE_CHECKING:
    from course_lib.metrics import (
        AucComparison,
        BestThreshold,
        BinaryCounts,
        ClassificationReport,
        ConfusionMatrix,
        Interval,
        OneVsRestRoc,
        PrCurve,
        ReliabilityCurve,
        RocCurve,
    )

_MOST_SHOWN = 30  # classes of a matrix
_SHOWN = {
    "accuracy": ("accuracy", "(TP + TN) / all"),
    "precision": ("precision", "TP / (TP + FP)"),
    "recall": ("recall", "TP / (TP + FN)"),
    "specificity": ("specificity", "TN / (TN + FP)"),
    "f1": ("F1", "2TP / (2TP + FP + FN)"),
}


def of_counts(counts: "BinaryCounts") -> list[Table]:
    rows = []
    for attribute, (name, formula) in _SHOWN.items():
        value = getattr(counts, attribute)
        rows.append([name, number(value), reason_of(value) or formula])
    return [_two_by_two(counts), Table(["metric", "value", ""], rows, words=[2])]


def _two_by_two(counts: "BinaryCounts") -> Table:
    return Table(
        ["", "predicted positive", "predicted negative"],
        [
            ["actual positive", f"TP {counts.tp:,}", f"FN {counts.fn:,}"],
            ["actual negative", f"FP {counts.fp:,}", f"TN {counts.tn:,}"],
        ],
    )


def of_matrix(matrix: "ConfusionMatrix") -> list[Table]:
    shown = matrix.labels[:_MOST_SHOWN]
    rows = [
        [str(label), *map(number, row[:_MOST_SHOWN])]
        for label, row in zip(shown, matrix.counts, strict=False)
    ]
    cut = f"The first {len(shown)} of {len(matrix.labels):,} classes. `.counts` has them all."
    notes = [cut] if len(shown) < len(matrix.labels) else []
    return [Table(["actual ↓  predicted →", *map(str, shown)], rows, notes=notes)]


def of_report(report: "ClassificationReport") -> list[Table]:
    rows = [[str(label), *map(number, line)] for label, line in report._classes.items()]
    rows += [
        ["accuracy", "", "", number(report.accuracy), number(report.micro.support)],
        ["macro average", *map(beside_sklearn, report.macro)],
        ["micro average", *map(number, report.micro)],
        ["weighted average", *map(beside_sklearn, report.weighted)],
    ]
    notes = [*report._notes, *sklearn_notes([*report.macro, *report.weighted])]
    return [Table(["class", "precision", "recall", "F1", "support"], rows, notes=notes)]


def of_roc_curve(curve: "RocCurve") -> list[Table]:
    return [_points(stated("AUC", curve.auc), curve.thresholds, FPR=curve.fpr, TPR=curve.tpr)]


def of_pr_curve(curve: "PrCurve") -> list[Table]:
    title = stated("Average precision", curve.average_precision)
    return [_points(title, curve.thresholds, recall=curve.recall, precision=curve.precision)]


def _points(title: str, thresholds: Array, **rates: Array) -> Table:
    def row(i: int) -> list[str]:
        return [f"{thresholds[i]:.6g}", *(number(values[i]) for values in rates.values())]

    rows = abridged(len(thresholds), row)
    notes = [f"{len(thresholds):,} points"] if len(rows) < len(thresholds) else []
    return Table(["threshold", *rates], rows, title, notes)


def of_one_vs_rest_roc(roc: "OneVsRestRoc") -> list[Table]:
    total = number(sum(roc._support))
    rows = [
        [str(label), number(curve.auc), number(support)]
        for (label, curve), support in zip(roc._curves.items(), roc._support, strict=True)
    ]
    rows.append(["macro average", number(roc.macro_auc), total])
    rows.append(["weighted average", number(roc.weighted_auc), total])
    reason = reason_of(roc.macro_auc)
    lead = "Undefined:" if math.isnan(roc.macro_auc) else "Each average"
    notes = [f"{lead} {reason}."] if reason else []
    return [Table(["class against the rest", "AUC", "support"], rows, notes=notes)]


def of_reliability_curve(curve: "ReliabilityCurve") -> list[Table]:
    def row(i: int) -> list[str]:
        return [number(values[i]) for values in (curve.predicted, curve.observed, curve.counts)]

    header = ["mean probability", "share positive", "cases"]
    return [Table(header, abridged(len(curve.counts), row, most=20))]


def of_best_threshold(best: "BestThreshold") -> list[Table]:
    value = f"{best.value:,.12g}" if best._goal == "total cost" else number(best.value)
    shown = {
        best._goal: value,
        "precision": number(best.counts.precision),
        "recall": number(best.counts.recall),
    }
    notes = ["It is best to flag nothing."] if best.threshold == np.inf else []
    header = ["best threshold", f"{best.threshold:.6g}"]
    return [Table(header, list(shown.items()), notes=notes), _two_by_two(best.counts)]


def of_interval(interval: "Interval") -> list[Table]:
    header = ["", "estimate", f"{100 * interval.level:g}% interval ({interval._method})"]
    row = [interval._name, beside_sklearn(interval.estimate), span(interval.low, interval.high)]
    notes = [interval._caution] if interval._caution else _why_not(interval.reason)
    return [Table(header, [row], notes=[*notes, *sklearn_notes([interval.estimate])])]


def of_auc_comparison(test: "AucComparison") -> list[Table]:
    rows = [
        ["AUC of a", number(test.auc_a)],
        ["AUC of b", number(test.auc_b)],
        ["difference, a − b", number(test.difference)],
        [f"{100 * test.level:g}% interval", span(test.low, test.high)],
        ["p-value", "< 0.001" if test.p_value < 0.001 else number(test.p_value)],
    ]
    return [Table(["paired DeLong test", "value"], rows, notes=_why_not(test.reason))]


def _why_not(reason: str | None) -> list[str]:
    return [f"No interval: {reason}."] if reason else []
