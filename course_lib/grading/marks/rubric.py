"""What a marker's ticks come to, under the rubric as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from course_lib.grading.marks.mark import Mark, Ticks, code

Rubric = Sequence[tuple[str, float]]


@dataclass(frozen=True)
class Criterion:
    text: str
    points: float
    met: bool | None  # None if it came into the rubric after the answer was marked
    reworded: bool = False  # since then


def judged(rubric: Rubric, ticks: Ticks) -> list[Criterion]:
    """A tick follows its criterion's words, or its place if they alone have changed.

    Empty if nothing is left of the rubric that the marker saw.
    """
    by_name, names = dict(ticks), [name_of(text) for text, _ in rubric]
    if by_name.keys().isdisjoint(names):
        return []
    criteria = []
    for place, (text, points) in enumerate(rubric):
        if names[place] in by_name:
            criteria.append(Criterion(text, points, by_name[names[place]]))
        elif len(ticks) == len(rubric) and ticks[place][0] not in names:
            criteria.append(Criterion(text, points, ticks[place][1], reworded=True))
        else:
            criteria.append(Criterion(text, points, None))
    return criteria


def earned(criteria: Sequence[Criterion]) -> float:
    return round(float(sum(one.points for one in criteria if one.met)), 3)


def added_up(mark: Mark, rubric: Rubric, most: float) -> Mark:
    """With what its ticks come to, or else with its own number. Raises ValueError."""
    if criteria := judged(rubric, mark.ticks):
        return replace(mark, points=earned(criteria))
    if mark.points is None:
        return mark
    if not 0 <= mark.points <= most:
        raise ValueError(f"{mark.points:g} is not a mark from 0 to {most:g}.")
    return replace(mark, points=round(float(mark.points), 3))


def settled(rubric: Rubric, ticks: Ticks) -> Ticks:
    """With any criterion that has come into the rubric since counted as missed."""
    return tuple((name_of(one.text), bool(one.met)) for one in judged(rubric, ticks))


def name_of(text: str) -> str:
    """What a stored tick calls a criterion."""
    return code(*text.split(), length=8)
