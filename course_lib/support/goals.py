"""Check what `best_threshold` is asked to aim for."""

import numpy as np

from course_lib.support.arguments import fraction, non_negative, one_of
from course_lib.support.columns import Array

GOALS = {
    "cost": "total cost",
    "fbeta": "F-beta",
    "youden": "Youden's J",
    "precision": "precision",
    "recall": "recall",
}


def check_goal(
    by: str,
    fp_cost: float,
    fn_cost: float,
    beta: float,
    min_recall: float | None,
    min_precision: float | None,
) -> None:
    one_of(by, "by", GOALS)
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


def check_classes(actual: Array, by: str, min_recall: float | None) -> None:
    if not actual.any() and (by != "cost" or min_recall is not None):
        raise ValueError(
            "No threshold is best: there are no actual positives in y_true, so recall is undefined."
        )
    if actual.all() and by == "youden":
        raise ValueError(
            "No threshold is best: there are no actual negatives in y_true, so FPR is undefined."
        )


def check_reachable(precisions: Array, min_precision: float, min_recall: float | None) -> None:
    if (reachable := np.nanmax(precisions)) < min_precision:
        also = "" if min_recall is None else f" with a recall of {min_recall:g}"
        raise ValueError(
            f"No threshold reaches a precision of {min_precision:g}{also}. "
            f"The most that these scores allow is {reachable:.6g}: lower min_precision."
        )
