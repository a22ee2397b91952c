"""Metrics for many classes. All of them need only a matrix's diagonal and its margins."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from course_lib.metrics._counts import NO_CASES, over_root
from course_lib.metrics.display import listed
from course_lib.metrics.labels import Label
from course_lib.metrics.undefined import Explained, ratio, undefined

AVERAGES = ("macro", "micro", "weighted")
WHY_UNDEFINED = {
    "precision": "never predicted",
    "recall": "no actual cases",
    "f1": "no cases, actual or predicted",
}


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
            return undefined("every case is of the same class" if n else NO_CASES)
        if predicted_spread == 0:
            return undefined("every case was given the same prediction")
        return over_root(n * sum(self.hits) - by_chance, actual_spread * predicted_spread)

    def denominators(self, metric: str) -> list[int]:
        if metric == "f1":
            return [a + p for a, p in zip(self.actual, self.predicted, strict=True)]
        return self.predicted if metric == "precision" else self.actual

    def per_class(self, metric: str) -> list[float]:
        times = 2 if metric == "f1" else 1
        return [
            ratio(times * tp, bottom, WHY_UNDEFINED[metric])
            for tp, bottom in zip(self.hits, self.denominators(metric), strict=True)
        ]

    def average(self, metric: str, kind: str, zero_division: float = math.nan) -> float:
        if kind == "micro":
            # Pool the counts: each error is one class's FP and another's FN, so this is accuracy.
            return self.accuracy() if any(self.actual) else _fallback(zero_division, NO_CASES)
        weights = self.actual if kind == "weighted" else [1] * len(self.labels)
        kept, left_out = [], []
        for label, value, weight in zip(self.labels, self.per_class(metric), weights, strict=True):
            if math.isnan(value) and math.isnan(zero_division):
                left_out.append(label)
            else:
                kept.append((zero_division if math.isnan(value) else value, weight))
        total = sum(weight for _, weight in kept)
        if total == 0:
            why = "no class with actual cases was ever predicted" if any(self.actual) else NO_CASES
            return _fallback(zero_division, why)
        unit = 1 << total.bit_length()  # dividing by it is exact, and keeps huge counts in range
        mean = math.fsum(value * (weight / unit) for value, weight in kept) / (total / unit)
        if left_out:
            why = f"{metric} undefined, {WHY_UNDEFINED[metric]}"
            # scikit-learn counts 0/0 as 0, for each class that occurs in either column.
            occur = zip(weights, self.denominators("f1"), strict=True)
            all_weight = sum(weight for weight, cases in occur if cases)
            sklearn = mean * (total / all_weight) if mean and all_weight > total else None
            return Explained(mean, f"leaves out {listed(left_out)}: {why}", sklearn)
        return mean


def _fallback(zero_division: float, reason: str) -> float:
    return undefined(reason) if math.isnan(zero_division) else float(zero_division)
