"""Choose a threshold by trying all of them."""

from dataclasses import dataclass

import numpy as np

from course_lib.metrics._counts import BinaryCounts
from course_lib.metrics._ranking import sweep
from course_lib.support import result_tables
from course_lib.support.columns import Array, Column
from course_lib.support.display import Displayed
from course_lib.support.goals import GOALS, check_classes, check_goal, check_reachable
from course_lib.support.labels import Label, scored_cases


@dataclass(frozen=True, repr=False, eq=False)
class BestThreshold(Displayed):
    """The `threshold`, the `counts` that it gives, and the `value` of the goal there."""

    threshold: float
    counts: BinaryCounts
    value: float
    _goal: str

    _tables = result_tables.of_best_threshold


def best_threshold(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    *,
    by: str = "cost",
    fp_cost: float = 1,
    fn_cost: float = 1,
    beta: float = 1,
    min_recall: float | None = None,
    min_precision: float | None = None,
) -> BestThreshold:
    """Try every score as the threshold, and infinity too, which flags nothing. Keep the best.

    by="cost"       the lowest  fp_cost * FP + fn_cost * FN
    by="fbeta"      the highest F-beta
    by="youden"     the highest TPR - FPR
    by="precision"  the highest precision with a recall of at least `min_recall`
    by="recall"     the highest recall with a precision of at least `min_precision`

    Either floor can be added to any goal. Of equally good thresholds the highest wins, except
    that for equal precision the one with more recall does.
    """
    check_goal(by, fp_cost, fn_cost, beta, min_recall, min_precision)
    actual, scores = scored_cases(y_true, scores, positive)  # actual is True for each positive
    check_classes(actual, by, min_recall)

    thresholds, tp, fp = sweep(actual, scores)  # the counts at each threshold, as in roc_curve
    fn, tn = np.sum(actual) - tp, np.sum(~actual) - fp
    with np.errstate(invalid="ignore"):  # 0/0 is NaN, and a NaN is never the best
        precision, recall = tp / (tp + fp), tp / (tp + fn)
        if by == "cost":
            values = float(fp_cost) * fp + float(fn_cost) * fn
        elif by == "fbeta":
            weight = float(beta) ** 2
            values = (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)
        elif by == "youden":
            values = (tp * tn - fp * fn) / ((tp + fn) * (fp + tn))  # TPR - FPR, with exact ties
        else:
            values = precision if by == "precision" else recall

    allowed = _meets_floors(precision, recall, min_precision, min_recall)
    merit = np.where(allowed, -values if by == "cost" else values, np.nan)  # higher is better
    best = np.flatnonzero(np.isclose(merit, np.nanmax(merit), rtol=1e-13, atol=0))  # ties too
    i = best[tp[best].argmax()] if by == "precision" else best[0]
    counts = BinaryCounts(tp=tp[i], fp=fp[i], fn=fn[i], tn=tn[i])
    return BestThreshold(float(thresholds[i]), counts, float(values[i]), GOALS[by])


def _meets_floors(
    precision: Array, recall: Array, min_precision: float | None, min_recall: float | None
) -> Array:
    allowed = np.full(len(recall), True) if min_recall is None else recall >= min_recall
    if min_precision is not None:
        check_reachable(precision[allowed], min_precision, min_recall)
        allowed &= precision >= min_precision
    return allowed
