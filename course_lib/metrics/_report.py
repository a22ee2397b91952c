"""The classification report: a line for each class, then the averages."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple, Self

from course_lib.metrics._counts import NO_CASES
from course_lib.metrics._totals import WHY_UNDEFINED, Totals
from course_lib.metrics.display import (
    Displayed,
    Table,
    beside_sklearn,
    listed,
    number,
    sklearn_notes,
)
from course_lib.metrics.labels import Label


class Line(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True, repr=False, eq=False)
class ClassificationReport(Displayed):
    """What `ConfusionMatrix.report()` returns.

    `classes[label]`, `macro`, `micro` and `weighted` each have `.precision`, `.recall`, `.f1`
    and `.support`, the number of actual cases.
    """

    _classes: dict[Label, Line]
    accuracy: float
    macro: Line
    micro: Line
    weighted: Line
    _notes: list[str]

    @classmethod
    def _of(cls, totals: Totals, zero_division: float) -> Self:
        columns, notes = [], []
        fate = "The averages leave that out" if math.isnan(zero_division) else "It counts as shown"
        for metric, why in WHY_UNDEFINED.items():
            values = totals.per_class(metric)
            if lacking := [c for c, v in zip(totals.labels, values, strict=True) if math.isnan(v)]:
                notes.append(f"{metric.title()} is undefined for {listed(lacking)}: {why}. {fate}.")
            if not math.isnan(zero_division):
                values = [zero_division if math.isnan(value) else value for value in values]
            columns.append(values)

        def averaged(kind: str) -> Line:
            p, r, f1 = (totals.average(metric, kind, zero_division) for metric in WHY_UNDEFINED)
            return Line(p, r, f1, sum(totals.actual))

        return cls(
            dict(zip(totals.labels, map(Line, *columns, totals.actual), strict=True)),
            totals.accuracy(),
            averaged("macro"),
            averaged("micro"),
            averaged("weighted"),
            notes if any(totals.actual) else [f"All is undefined: {NO_CASES}."],
        )

    @property
    def classes(self) -> Mapping[Label, Line]:
        return MappingProxyType(self._classes)

    def _tables(self) -> list[Table]:
        rows = [[str(label), *map(number, line)] for label, line in self._classes.items()]
        rows += [
            ["accuracy", "", "", number(self.accuracy), number(self.micro.support)],
            ["macro average", *map(beside_sklearn, self.macro)],
            ["micro average", *map(number, self.micro)],
            ["weighted average", *map(beside_sklearn, self.weighted)],
        ]
        notes = [*self._notes, *sklearn_notes([*self.macro, *self.weighted])]
        return [Table(["class", "precision", "recall", "F1", "support"], rows, notes=notes)]
