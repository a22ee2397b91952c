"""The classification report: a line for each class, then the averages."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from course_lib.metrics._totals import WHY_UNDEFINED, Totals
from course_lib.metrics._undefined import NO_CASES
from course_lib.support import result_tables
from course_lib.support.display import Displayed, listed
from course_lib.support.labels import Label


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

    @property
    def classes(self) -> Mapping[Label, Line]:
        return MappingProxyType(self._classes)

    _tables = result_tables.of_report


def what_is_undefined(totals: Totals, zero_division: float) -> list[str]:
    if not any(totals.actual):
        return [f"All is undefined: {NO_CASES}."]
    fate = "The averages leave that out" if math.isnan(zero_division) else "It counts as shown"
    return [
        f"{metric.title()} is undefined for {listed(lacking)}: {why}. {fate}."
        for metric, why in WHY_UNDEFINED.items()
        if (lacking := totals.lacking(totals.per_class(metric)))
    ]
