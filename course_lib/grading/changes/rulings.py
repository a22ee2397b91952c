"""A question as the instructor has changed it, and what its answers then earn."""

from dataclasses import dataclass, fields, replace
from typing import Any

from course_lib.grading.changes.accepting import Accepted, accepted_for
from course_lib.grading.changes.sheet import Row
from course_lib.grading.result import Answer
from course_lib.judging.key import AnswerKey, QuestionKey


@dataclass(frozen=True)
class Reweighed:
    row: Row
    place: int  # of the criterion, from 0
    before: float
    after: float


@dataclass(frozen=True)
class Ruling:
    """Each row is the one that asked for it."""

    accepted: tuple[Accepted, ...] = ()
    given: Row | None = None
    dropped: Row | None = None
    worth_nothing: Row | None = None
    reweighed: tuple[Reweighed, ...] = ()
    rubric_shown: bool = False

    @property
    def counts(self) -> bool:
        return not (self.dropped or self.worth_nothing)


_UNCHANGED = Ruling()


@dataclass(frozen=True)
class _Ruled(QuestionKey):
    """The ruling goes wherever the question does, so no reader of marks can leave it out."""

    ruling: Ruling = _UNCHANGED

    def to_json(self) -> dict[str, Any]:
        return QuestionKey(**_own_fields(self)).to_json()


def _own_fields(question: QuestionKey) -> dict[str, Any]:
    return {one.name: getattr(question, one.name) for one in fields(QuestionKey)}


def ruled(question: QuestionKey, ruling: Ruling) -> QuestionKey:
    """For one variant. Its rubric and points are the new ones."""
    rubric, points = list(question.rubric), question.points
    for change in ruling.reweighed:
        text, before = rubric[change.place]
        rubric[change.place], points = (text, change.after), points + change.after - before
    if ruling.reweighed:
        question = replace(question, rubric=tuple(rubric), points=round(points, 3))
    return _Ruled(**_own_fields(question), ruling=ruling)


def ruling_of(question: QuestionKey) -> Ruling:
    return question.ruling if isinstance(question, _Ruled) else _UNCHANGED


def not_dropped(key: AnswerKey) -> tuple[QuestionKey, ...]:
    return tuple(question for question in key.questions if not ruling_of(question).dropped)


def as_ruled(answer: Answer, question: QuestionKey) -> tuple[Answer, tuple[Row, ...]]:
    """The answer with its new automatic mark, and the rows that raised it."""
    ruling, verdict = ruling_of(question), answer.verdict
    rows: tuple[Row, ...] = ()
    if ruling.given:
        status = "right" if verdict.status == "answered" else verdict.status
        rows = (ruling.given,) if verdict.points < question.points else ()
        verdict = replace(verdict, status=status, points=question.points)
    elif ruling.accepted and verdict.status == "wrong":
        points, rows = accepted_for(verdict, question, ruling.accepted)
        verdict = replace(verdict, points=points) if rows else verdict
    elif not ruling.reweighed:
        return answer, ()
    return replace(answer, verdict=replace(verdict, max_points=question.points)), rows
