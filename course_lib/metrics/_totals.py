"""Metrics for many classes. All of them need only a matrix's diagonal and its margins."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from course_lib.metrics._counts import over_root
from course_lib.metrics._undefined import NO_CASES, ONE_CLASS, ratio
from course_lib.support.display import listed
from course_lib.support.labels import Label
from course_lib.support.undefined import Explained, undefined

AVERAGES = ("macro", "micro", "weighted")
WHY_UNDEFINED = {
    "precision": "never predicted",
    "recall": "no actual cases",
    "f1": "no cases, actual or predicted",
}
METRICS = tuple(WHY_UNDEFINED)


class Totals(NamedTuple):
    """For each class: the cases it got right (TP), really has (TP + FN) and was given (TP + FP)."""

    labels: Sequence[Label]
    hits: list[int]
    actual: list[int]
    predicted: list[int]

    def accuracy(self) -> float:
        return ratio(sum(self.hits), sum(self.actual), NO_CASES)

    def mcc(self) -> float:
        n = sum(self.actual)
        by_chance = sum(a * p for a, p in zip(self.actual, self.predicted, strict=True))
        actual_spread = n * n - sum(a * a for a in self.actual)
        predicted_spread = n * n - sum(p * p for p in self.predicted)
        if actual_spread == 0:
            return undefined(ONE_CLASS if n else NO_CASES)
        if predicted_spread == 0:
            return undefined("every case was given the same prediction")
        return over_root(n * sum(self.hits) - by_chance, actual_spread * predicted_spread)

    def per_class(self, metric: str, zero_division: float = math.nan) -> list[float]:
        """Each class's precision, recall or F1, with `zero_division` in place of 0/0."""
        values = []
        for tp, actual, predicted in zip(self.hits, self.actual, self.predicted, strict=True):
            if metric == "precision":
                value = ratio(tp, predicted, WHY_UNDEFINED[metric])
            elif metric == "recall":
                value = ratio(tp, actual, WHY_UNDEFINED[metric])
            else:
                value = ratio(2 * tp, actual + predicted, WHY_UNDEFINED[metric])
            values.append(or_else(value, zero_division))
        return values

    def lacking(self, values: list[float]) -> list[Label]:
        """The classes whose value is undefined."""
        return [c for c, value in zip(self.labels, values, strict=True) if math.isnan(value)]

    def explained(self, mean: float, metric: str, values: list[float], weights: list[int]) -> float:
        """The mean of `values`, with the classes that it leaves out and scikit-learn's figure."""
        if math.isnan(mean):
            why = "no class with actual cases was ever predicted"
            return undefined(why if any(self.actual) else NO_CASES)
        if not (left_out := self.lacking(values)):
            return mean
        # scikit-learn counts 0/0 as 0, for each class that occurs in either column.
        ours = sum(w for w, value in zip(weights, values, strict=True) if not math.isnan(value))
        theirs = sum(
            w for w, a, p in zip(weights, self.actual, self.predicted, strict=True) if a + p
        )
        sklearn = mean * (ours / theirs) if mean and theirs > ours else None
        why = f"{metric} undefined, {WHY_UNDEFINED[metric]}"
        return Explained(mean, f"leaves out {listed(left_out)}: {why}", sklearn)


def weighted_mean(values: list[float], weights: list[int]) -> float:
    """The sum of value times weight, over the sum of the weights. Undefined values are left out."""
    kept = [(v, weight) for v, weight in zip(values, weights, strict=True) if not math.isnan(v)]
    total = sum(weight for _, weight in kept)
    if total == 0:
        return math.nan
    unit = 1 << total.bit_length()  # dividing by it is exact, and keeps huge counts in range
    return math.fsum(value * (weight / unit) for value, weight in kept) / (total / unit)


def or_else(value: float, zero_division: float) -> float:
    """`zero_division` in place of an undefined value, unless that is NaN too."""
    return zero_division if math.isnan(value) and not math.isnan(zero_division) else value
