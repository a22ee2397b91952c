"""Whether one marker gives less than the others, for the class page."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass

from course_lib.grading.marks.line import Line
from course_lib.grading.marks.split import Split

_MOSTLY = 0.9  # a few marks move between markers as flags are settled
_CHANCE = 0.05  # that any of a class's markers stands out by luck


@dataclass(frozen=True)
class Comparison:
    """`gap` is how many marks more this marker gives than the others, over the same questions."""

    marker: str
    answers: int
    out_of: float = 0  # those questions' points; 0 if too few of their answers can be compared
    gap: float = 0
    luck: float = 0  # the gap that the luck of the deal may bring

    @property
    def size(self) -> float:
        return abs(self.gap)

    @property
    def stands_out(self) -> bool:
        return self.size > self.luck


class Markers:
    """Identical answers count once, since they were judged once."""

    FEWEST = 10  # different answers to a question, for a marker to be compared on it

    def __init__(self) -> None:
        self._marks: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)  # question, marker
        self._students: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._points: dict[str, float] = {}

    def add(self, line: Line) -> None:
        if line.for_a_marker and line.mark and line.mark.marker and line.given is not None:
            name, marker = line.question.name, line.mark.marker
            self._marks[name].setdefault(marker, {})[line.work] = line.given
            self._students[name, marker].append(line.result.student)
            self._points[name] = line.question.points

    def at_random(self, split: Split) -> bool:
        """Whether those who are compared marked what `course split` had dealt them."""
        return all(
            statistics.fmean(
                split.get(name, {}).get(s) == marker for s in self._students[name, marker]
            )
            >= _MOSTLY
            for name in self._marks
            for marker in self._compared_on(name)
        )

    def comparisons(self) -> list[Comparison]:
        """Harshest first. Empty if there is only one marker."""
        names = sorted({marker for marks in self._marks.values() for marker in marks})
        compared = {marker for name in self._marks for marker in self._compared_on(name)}
        tests = len(compared) if len(compared) > 2 else 1  # two markers make one comparison
        z = statistics.NormalDist().inv_cdf(1 - _CHANCE / 2 / tests)
        found = [self._compare(marker, z) for marker in names] if len(names) > 1 else []
        return sorted(found, key=lambda one: (not one.out_of, one.gap))

    def _compared_on(self, name: str) -> dict[str, list[float]]:
        enough = {m: [*x.values()] for m, x in self._marks[name].items() if len(x) >= self.FEWEST}
        return enough if len(enough) > 1 else {}

    def _compare(self, marker: str, z: float) -> Comparison:
        out_of = gap = variance = 0.0
        for name in self._marks:
            marks = self._compared_on(name)
            if own := marks.pop(marker, None):
                others = [mark for some in marks.values() for mark in some]
                out_of += self._points[name]
                gap += statistics.fmean(own) - statistics.fmean(others)
                # Of all the marks together, which is how they would spread if markers were alike.
                variance += statistics.variance(own + others) * (1 / len(own) + 1 / len(others))
        answers = sum(len(marks.get(marker, ())) for marks in self._marks.values())
        return Comparison(marker, answers, out_of, gap, z * math.sqrt(variance))
