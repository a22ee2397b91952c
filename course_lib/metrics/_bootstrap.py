"""A bootstrap interval for any metric that is made from counts."""

from collections.abc import Iterator

import numpy as np

from course_lib.metrics._counts import BinaryCounts
from course_lib.metrics._matrix import ConfusionMatrix
from course_lib.metrics._totals import AVERAGES, WHY_UNDEFINED, Totals
from course_lib.metrics.arguments import count, one_of
from course_lib.metrics.columns import Array
from course_lib.metrics.intervals import (
    Interval,
    check_level,
    no_interval,
    percentile_interval,
    too_few,
)
from course_lib.metrics.undefined import reason_of

_MATRIX_METRICS = ["accuracy", "mcc", *(f"{a} {m}" for a in AVERAGES for m in WHY_UNDEFINED)]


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
    source, level = counts_or_matrix, check_level(level)
    resamples, seed = count(resamples, "resamples", least=100), count(seed, "seed")
    if isinstance(source, BinaryCounts):
        metric = one_of(metric, "metric", _groups_behind(source))
        estimate, groups = getattr(source, metric), _groups_behind(source)[metric]
        values = (getattr(c, metric) for c in _redrawn_counts(source, resamples, seed))
    elif isinstance(source, ConfusionMatrix):
        metric = one_of(metric, "metric", _MATRIX_METRICS)
        estimate, groups = _value(source._totals, metric), _classes_behind(source._totals, metric)
        values = (_value(totals, metric) for totals in _redrawn_totals(source, resamples, seed))
    else:
        raise ValueError(
            "bootstrap_interval needs the result of binary_counts(y_true, y_pred) or "
            f"confusion_matrix(y_true, y_pred), but was given a {type(source).__name__}."
        )
    name = metric.replace("_", " ").replace("f1", "F1")
    name = name.upper() if name in ("mcc", "fpr", "npv") else name
    if reason := reason_of(estimate) if np.isnan(estimate) else too_few(groups):
        return no_interval(estimate, level, reason, name, "bootstrap")
    return percentile_interval(estimate, np.fromiter(values, float), level, name)


def _redraw(cells: list[int], resamples: int, seed: int) -> Iterator[Array]:
    """Drawing n cases with replacement just deals n cases into the cells, in their proportions."""
    rng, n = np.random.default_rng(seed), sum(cells)
    if n >= 2**53:
        raise ValueError(f"{n:,} cases are too many to redraw. Use wilson_interval for a rate.")
    shares = np.array(cells) / n
    for _ in range(resamples):
        yield rng.multinomial(n, shares)


def _redrawn_counts(c: BinaryCounts, resamples: int, seed: int) -> Iterator[BinaryCounts]:
    for tp, fp, fn, tn in _redraw([c.tp, c.fp, c.fn, c.tn], resamples, seed):
        yield BinaryCounts(tp=tp, fp=fp, fn=fn, tn=tn)


def _redrawn_totals(matrix: ConfusionMatrix, resamples: int, seed: int) -> Iterator[Totals]:
    rows, columns = np.nonzero(matrix.counts)  # an empty cell stays empty

    def by_class(classes: Array, cells: Array) -> list[int]:
        return list(map(int, np.bincount(classes, cells, len(matrix.labels)).tolist()))

    for cells in _redraw(matrix.counts[rows, columns].tolist(), resamples, seed):
        hits = by_class(rows, cells * (rows == columns))
        yield Totals(matrix.labels, hits, by_class(rows, cells), by_class(columns, cells))


def _value(totals: Totals, metric: str) -> float:
    if metric in ("accuracy", "mcc"):
        return totals.accuracy() if metric == "accuracy" else totals.mcc()
    kind, name = metric.split()
    return totals.average(name, kind)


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
