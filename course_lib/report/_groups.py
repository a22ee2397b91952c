"""Each group's rates with their intervals, and which groups are clearly worse served."""

from typing import NamedTuple

import numpy as np

from course_lib.metrics import (
    BinaryCounts,
    Interval,
    auc_interval,
    binary_counts,
    brier_score,
    log_loss,
    rate_interval,
    wilson_interval,
)
from course_lib.report._ranking_intervals import LEVEL
from course_lib.report._worse_served import FALSE_ALARMS, chance_of_auc, chance_of_errors
from course_lib.report.cases import Cases, Grouping
from course_lib.support.columns import Array
from course_lib.support.groups import OVERALL
from course_lib.support.labels import Label
from course_lib.support.result_tables import RATES


class GroupLine(NamedTuple):
    group: Label
    n: int
    counts: BinaryCounts | None
    rates: dict[str, Interval]
    values: dict[str, float]  # the measures that have no interval
    smallest: int  # of the sets of cases that the compared rates rest on
    worse: tuple[str, ...] = ()  # the rates on which it is clearly worse served than the rest


class Groups(NamedTuple):
    columns: tuple[str, ...]
    lines: list[GroupLine]
    overall: GroupLine
    compared: tuple[str, ...]  # the rates on which a group could be found worse served


def measure_groups(cases: Cases, grouping: Grouping) -> Groups:
    sizes = np.bincount(grouping.codes)
    members = np.split(np.argsort(grouping.codes, kind="stable"), np.cumsum(sizes)[:-1])
    measure = _lines_of_classes if cases.positive is None else _binary_lines
    *lines, overall = measure(cases, [*grouping.names, OVERALL], [*members, slice(None)])

    chances = _chances(cases, grouping.codes, lines)
    limit = FALSE_ALARMS / (len(chances) * len(lines))  # shared among all the comparisons
    lines = [
        line._replace(worse=tuple(rate for rate, chance in chances.items() if chance[i] <= limit))
        for i, line in enumerate(lines)
    ]
    return Groups(grouping.columns, lines, overall, tuple(chances))


def _binary_lines(cases: Cases, names: list[Label], rows: list[Array | slice]) -> list[GroupLine]:
    scores, lines = cases.scores, []
    are_probabilities = scores is not None and 0 <= scores.min() <= scores.max() <= 1
    for name, own in zip(names, rows, strict=True):
        actual, counts, values = cases.actual[own], None, {}
        n, positives = len(actual), int(actual.sum())
        if cases.predicted is None:
            rates = {"base_rate": wilson_interval(positives, n)}
        else:
            counts = binary_counts(actual, cases.predicted[own])
            rates = {rate: rate_interval(counts, rate, LEVEL) for rate in RATES}
        if scores is not None:
            rates["roc_auc"] = auc_interval(actual, scores[own])
            if are_probabilities:
                values["brier_score"] = brier_score(actual, scores[own])
                values["log_loss"] = log_loss(actual, scores[own])
        lines.append(GroupLine(name, n, counts, rates, values, min(positives, n - positives)))
    return lines


def _lines_of_classes(
    cases: Cases, names: list[Label], rows: list[Array | slice]
) -> list[GroupLine]:
    right = cases.actual == cases.predicted
    class_of = np.unique(cases.actual, return_inverse=True)[1]
    recall = np.bincount(class_of, weights=right) / np.bincount(class_of)
    lines = []
    for name, own in zip(names, rows, strict=True):
        n = len(right[own])
        rates = {"accuracy": wilson_interval(int(right[own].sum()), n)}
        values = {"expected_accuracy": float(recall[class_of[own]].mean())}
        lines.append(GroupLine(name, n, None, rates, values, n))
    return lines


def _chances(cases: Cases, group: Array, lines: list[GroupLine]) -> dict[str, Array]:
    """Precision is not compared: it follows the base rate, even where errors are equally likely."""
    actual = cases.actual
    if cases.predicted is None:
        aucs = np.array([line.rates["roc_auc"].estimate for line in lines])
        return {"roc_auc": chance_of_auc(aucs, np.array([line.smallest for line in lines]))}
    wrong = actual != cases.predicted
    if cases.positive is None:
        return {"accuracy": chance_of_errors(group, actual, wrong, len(lines))}
    return {
        rate: chance_of_errors(group[side], actual[side], wrong[side], len(lines))
        for rate, side in (("recall", actual), ("fpr", ~actual))
    }
