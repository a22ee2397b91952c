"""Choose a threshold by trying all of them."""

from dataclasses import dataclass

import numpy as np

from course_lib.metrics._counts import NO_NEGATIVES, NO_POSITIVES, BinaryCounts
from course_lib.metrics.arguments import fraction, non_negative, one_of
from course_lib.metrics.columns import Array, Column
from course_lib.metrics.display import Displayed, Table, number
from course_lib.metrics.labels import Label
from course_lib.metrics.ranking import sorted_classes, sweep

_GOALS = {
    "cost": "total cost",
    "fbeta": "F-beta",
    "youden": "Youden's J",
    "precision": "precision",
    "recall": "recall",
}


@dataclass(frozen=True, repr=False, eq=False)
class BestThreshold(Displayed):
    """The `threshold`, the `counts` that it gives, and the `value` of the goal there."""

    threshold: float
    counts: BinaryCounts
    value: float
    _goal: str

    def _tables(self) -> list[Table]:
        value = f"{self.value:,.12g}" if self._goal == "total cost" else number(self.value)
        shown = {
            self._goal: value,
            "precision": number(self.counts.precision),
            "recall": number(self.counts.recall),
        }
        notes = ["It is best to flag nothing."] if self.threshold == np.inf else []
        header = ["best threshold", f"{self.threshold:.6g}"]
        return [Table(header, list(shown.items()), notes=notes), self.counts._matrix_table()]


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
    _check_goal(by, fp_cost, fn_cost, beta, min_recall, min_precision)
    positives, negatives = sorted_classes(y_true, scores, positive)
    if not len(positives) and (by != "cost" or min_recall is not None):
        raise ValueError(f"No threshold is best: {NO_POSITIVES} in y_true, so recall is undefined.")
    if not len(negatives) and by == "youden":
        raise ValueError(f"No threshold is best: {NO_NEGATIVES} in y_true, so FPR is undefined.")

    thresholds, tp, fp = sweep(positives, negatives)
    fn, tn = len(positives) - tp, len(negatives) - fp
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
    merit = np.where(allowed, -values if by == "cost" else values, np.nan)
    best = np.flatnonzero(np.isclose(merit, np.nanmax(merit), rtol=1e-13, atol=0))
    i = best[tp[best].argmax()] if by == "precision" else best[0]
    counts = BinaryCounts(tp=tp[i], fp=fp[i], fn=fn[i], tn=tn[i])
    return BestThreshold(float(thresholds[i]), counts, float(values[i]), _GOALS[by])


def _meets_floors(
    precision: Array, recall: Array, min_precision: float | None, min_recall: float | None
) -> Array:
    allowed = np.full(len(recall), True) if min_recall is None else recall >= min_recall
    if min_precision is not None:
        reachable = np.nanmax(precision[allowed])
        if reachable < min_precision:
            also = "" if min_recall is None else f" with a recall of {min_recall:g}"
            raise ValueError(
                f"No threshold reaches a precision of {min_precision:g}{also}. "
                f"The most that these scores allow is {reachable:.6g}: lower min_precision."
            )
        allowed &= precision >= min_precision
    return allowed


def _check_goal(
    by: str,
    fp_cost: float,
    fn_cost: float,
    beta: float,
    min_recall: float | None,
    min_precision: float | None,
) -> None:
    one_of(by, "by", _GOALS)
    settings = [("fp_cost", fp_cost, "cost"), ("fn_cost", fn_cost, "cost"), ("beta", beta, "fbeta")]
    for name, value, goal in settings:
        if non_negative(value, name) != 1 and by != goal:
            raise ValueError(f'{name} has no effect with by="{by}". Did you mean by="{goal}"?')
    floors = [("min_recall", min_recall, "precision"), ("min_precision", min_precision, "recall")]
    for name, floor, goal in floors:
        if floor is not None:
            fraction(floor, name)
        elif by == goal:
            raise ValueError(
                f'by="{by}" needs a floor, such as {name}=0.9. '
                f"Without one, the best {by} comes from flagging almost nothing or everything."
            )
