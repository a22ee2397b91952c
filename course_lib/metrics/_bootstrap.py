"""A bootstrap interval for any metric that is made from counts."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from course_lib.metrics._counts import BinaryCounts
from course_lib.metrics._intervals import Interval, no_interval, percentile_interval, too_few
from course_lib.metrics._matrix import ConfusionMatrix
from course_lib.metrics._totals import AVERAGES, METRICS, Totals, weighted_mean
from course_lib.support.arguments import check_level, check_redrawable, check_resampling, one_of
from course_lib.support.columns import Array
from course_lib.support.display import metric_name
from course_lib.support.undefined import reason_of

_MATRIX_METRICS = ["accuracy", "mcc", *(f"{a} {m}" for a in AVERAGES for m in METRICS)]


class _Metric(NamedTuple):
    estimate: float
    groups: dict[str, int]  # the groups of cases that it rests on, and their sizes
    cells: list[int]  # the counts that it is made from
    of: Callable[[Array], float]  # its value when those cells hold other counts


def bootstrap_interval(
    counts_or_matrix: BinaryCounts | ConfusionMatrix,
    metric: str,
    *,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Interval:
    """Redraw the test set with replacement many times, and keep the middle `level` of the results.

    For `BinaryCounts`, `metric` is the name of an attribute, such as "f1" or "mcc". For a
    `ConfusionMatrix` it is "accuracy", "mcc", or an average such as "macro f1".
    """
    level = check_level(level)
    resamples, seed = check_resampling(resamples, seed)
    estimate, groups, cells, metric_of = _look_up(counts_or_matrix, metric)
    if reason := reason_of(estimate) if math.isnan(estimate) else too_few(groups):
        return no_interval(estimate, level, reason, metric_name(metric), "bootstrap")

    # Drawing n cases with replacement just deals n cases into the cells, in their proportions.
    n = check_redrawable(sum(cells))
    shares = np.array(cells) / n
    rng = np.random.default_rng(seed)
    values = np.array([metric_of(rng.multinomial(n, shares)) for _ in range(resamples)])
    return percentile_interval(estimate, values, level, metric_name(metric))


def _look_up(source: BinaryCounts | ConfusionMatrix, metric: str) -> _Metric:
    if isinstance(source, BinaryCounts):
        return _of_counts(source, one_of(metric, "metric", _groups_behind(source)))
    if isinstance(source, ConfusionMatrix):
        return _of_matrix(source, one_of(metric, "metric", _MATRIX_METRICS))
    raise ValueError(
        "bootstrap_interval needs the result of binary_counts(y_true, y_pred) or "
        f"confusion_matrix(y_true, y_pred), but was given a {type(source).__name__}."
    )


def _of_counts(c: BinaryCounts, metric: str) -> _Metric:
    def value(cells: Array) -> float:
        tp, fp, fn, tn = cells
        return float(getattr(BinaryCounts(tp=tp, fp=fp, fn=fn, tn=tn), metric))

    return _Metric(getattr(c, metric), _groups_behind(c)[metric], [c.tp, c.fp, c.fn, c.tn], value)


def _of_matrix(matrix: ConfusionMatrix, metric: str) -> _Metric:
    rows, columns = np.nonzero(matrix.counts)  # an empty cell stays empty
    kind, _, averaged = metric.partition(" ")

    def by_class(classes: Array, cells: Array) -> list[int]:
        return list(map(int, np.bincount(classes, cells, len(matrix.labels)).tolist()))

    def value(cells: Array) -> float:
        """From the totals alone: a whole matrix for each resample is slow with many classes."""
        hits = by_class(rows, cells * (rows == columns))
        totals = Totals(matrix.labels, hits, by_class(rows, cells), by_class(columns, cells))
        if kind == "mcc":
            return totals.mcc()
        if kind in ("accuracy", "micro"):
            return totals.accuracy()
        weights = totals.actual if kind == "weighted" else [1] * len(hits)
        return weighted_mean(totals.per_class(averaged), weights)

    estimate = matrix.average(averaged, kind, math.nan) if averaged else getattr(matrix, metric)
    groups = _classes_behind(matrix._totals, metric)
    return _Metric(estimate, groups, matrix.counts[rows, columns].tolist(), value)


def _groups_behind(c: BinaryCounts) -> dict[str, dict[str, int]]:
    """The groups of cases that each metric rests on. A million TN do not steady a recall."""
    positives, negatives = {"actual positives": c.tp + c.fn}, {"actual negatives": c.tn + c.fp}
    flagged, passed = {"predicted positives": c.tp + c.fp}, {"predicted negatives": c.tn + c.fn}
    return {
        "accuracy": {"cases": c.total},
        "precision": flagged,
        "recall": positives,
        "specificity": negatives,
        "fpr": negatives,
        "npv": passed,
        "f1": positives,
        "balanced_accuracy": positives | negatives,
        "mcc": positives | negatives | flagged | passed,
    }


def _classes_behind(totals: Totals, metric: str) -> dict[str, int]:
    n = sum(totals.actual)
    if metric == "mcc":
        return {
            "cases outside the largest class": n - max(totals.actual),
            "predictions other than the commonest": n - max(totals.predicted),
        }
    if not metric.startswith("macro"):
        return {"cases": n}
    by_prediction = metric == "macro precision"
    what, sizes = ("predictions", totals.predicted) if by_prediction else ("cases", totals.actual)
    return {f"{what} of {c!r}": size for c, size in zip(totals.labels, sizes, strict=True) if size}
