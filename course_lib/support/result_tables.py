"""The tables that each result of `metrics` shows itself as."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib.support.columns import Array
from course_lib.support.display import (
    Cells,
    Table,
    abridged,
    beside_sklearn,
    listed,
    number,
    sklearn_notes,
    span,
    stated,
)
from course_lib.support.groups import OVERALL, group_name, row_name
from course_lib.support.undefined import reason_of

if TYPE_CHECKING:
    from course_lib.metrics import (
        AucComparison,
        BestThreshold,
        BinaryCounts,
        ClassificationReport,
        ConfusionMatrix,
        GroupCounts,
        GroupIntervals,
        Interval,
        MultilabelCounts,
        OneVsRestRoc,
        PrCurve,
        ReliabilityCurve,
        RocCurve,
    )

_MOST_SHOWN = 30  # classes of a matrix, groups or labels
RATES = {
    "base_rate": "base rate",
    "selection_rate": "selection rate",
    "recall": "recall",
    "fpr": "FPR",
    "precision": "precision",
    "accuracy": "accuracy",
}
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


def of_groups(groups: "GroupCounts", overall: "GroupCounts") -> list[Table]:
    shown = [rate for rate in RATES if rate != "accuracy"]

    def rows_of(part: "GroupCounts") -> list[list[str]]:
        rates = [part.rates(rate) for rate in shown]
        return [
            [row_name(group), number(counts.total), *(number(rate[group]) for rate in rates)]
            for group, counts in part.items()
        ]

    rows, notes = _shortened(rows_of(groups), "groups")
    for rate in shown:
        notes += _where_undefined(RATES[rate], groups.rates(rate))
    header = ["group", "cases", *(RATES[rate] for rate in shown)]
    return [Table(header, [*rows, [OVERALL, *rows_of(overall)[0][1:]]], notes=notes)]


def of_group_intervals(intervals: "GroupIntervals") -> list[Table]:
    rows, notes = _shortened(
        [
            [group_name(group), one._name, number(one.estimate), span(one.low, one.high)]
            for group, one in intervals.items()
        ],
        "groups",
    )
    name, level = RATES[intervals._rate], next(iter(intervals.values())).level
    notes += _where_undefined(name, {group: one.estimate for group, one in intervals.items()})
    header = ["group", "count", name, f"{100 * level:g}% interval (Wilson)"]
    return [Table(header, rows, notes=notes)]


def of_multilabel(result: "MultilabelCounts") -> list[Table]:
    metrics = ("precision", "recall", "f1")

    def row(name: str, c: "BinaryCounts") -> list[str]:
        values = (c.tp, c.fp, c.fn, c.tn, *(getattr(c, metric) for metric in metrics))
        return [name, *map(number, values)]

    rows, notes = _shortened([row(str(label), c) for label, c in result.items()], "labels")
    rows.append(row("micro average", result.pooled))
    averages = []
    for kind in ("macro", "weighted", "samples"):
        averages += (three := [result.average(metric, kind, math.nan) for metric in metrics])
        rows.append([f"{kind} average", "", "", "", "", *map(beside_sklearn, three)])
    for metric in metrics:
        values = {label: getattr(c, metric) for label, c in result.items()}
        notes += _where_undefined(_SHOWN[metric][0], values)
    notes += sklearn_notes(averages, "labels or cases")
    whole = [
        ["Hamming loss", number(result.hamming_loss), "wrong decisions / (cases × labels)"],
        ["exact match", number(result.exact_match), "cases with every label right / cases"],
    ]
    return [
        Table(["label", "TP", "FP", "FN", "TN", "precision", "recall", "F1"], rows, notes=notes),
        Table([f"{result.total:,} cases", "value", ""], whole, words=[2]),
    ]


def _shortened(rows: list[list[str]], things: str) -> tuple[list[Cells], list[str]]:
    """The rows to show, and a note if that is not all of them."""
    cut = [f"{len(rows):,} {things}. `.items()` has them all."] * (len(rows) > _MOST_SHOWN)
    return abridged(len(rows), rows.__getitem__, _MOST_SHOWN), cut


def _where_undefined(name: str, values: dict[Any, float]) -> list[str]:
    lacking = [key for key, value in values.items() if math.isnan(value)]
    if not lacking:
        return []
    why = reason_of(values[lacking[0]])
    return [f"{name[0].upper()}{name[1:]} is undefined for {listed(lacking)}: {why}."]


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
