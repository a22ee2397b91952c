"""A student's final marks: the automatic ones, with people's marks and overrides laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from course_lib.grading.marks.history import History
from course_lib.grading.marks.mark import MANUAL, OVERRIDE, WRITTEN, Mark, code
from course_lib.grading.marks.rubric import Criterion, earned, judged
from course_lib.grading.result import Answer, Result, left_to_a_person
from course_lib.judging.key import AnswerKey, QuestionKey

Standing = Literal["right", "partly", "wrong", "blank", "awaiting"]

CHANGED = "has changed since it was marked."
_CALLED = {WRITTEN: "written mark", OVERRIDE: "override", MANUAL: "mark by hand"}


@dataclass(frozen=True)
class Line:
    """One student's answer to one question."""

    result: Result
    question: QuestionKey
    mark: Mark | None = None
    rivals: list[Mark] = field(default_factory=list)
    set_aside: list[Mark] = field(default_factory=list)  # given to what is no longer there

    @cached_property
    def answer(self) -> Answer | None:
        """None if the file could not be graded."""
        return self.result.answers.get(self.question.name)

    @cached_property
    def kind(self) -> str:
        """The kind of mark that a person can give. Where nothing was written, 0 is automatic."""
        if self.answer is None:
            return MANUAL
        return WRITTEN if self.answer.verdict.status == "answered" else OVERRIDE

    @property
    def for_a_marker(self) -> bool:
        return self.kind == WRITTEN

    @property
    def text(self) -> str:
        if self.answer is None:
            return ""
        said = self.answer.verdict.answer
        return said if self.for_a_marker else self.answer.source or said

    @property
    def automatic(self) -> float | None:
        return None if self.answer is None or self.for_a_marker else self.answer.verdict.points

    @cached_property
    def criteria(self) -> list[Criterion]:
        """Empty unless the answer was marked by the rubric."""
        return judged(self.question.rubric, self.mark.ticks) if self.mark else []

    @property
    def given(self) -> float | None:
        """The mark that a person gave."""
        if self.criteria:
            return earned(self.criteria)
        return self.mark.points if self.mark else None

    @property
    def comment(self) -> str:
        return self.mark.comment if self.mark else ""

    @cached_property
    def points(self) -> float | None:
        return self.automatic if self.given is None else min(self.given, self.question.points)

    @property
    def awaiting(self) -> bool:
        return self.for_a_marker and self.given is None

    @property
    def overridden(self) -> bool:
        return self.given is not None and not self.for_a_marker

    @cached_property
    def standing(self) -> Standing:
        if self.awaiting:
            return "awaiting"
        if self.points:
            return "right" if self.points >= self.question.points else "partly"
        attempted = self.answer is not None and self.answer.verdict.status != "not attempted"
        return "wrong" if attempted else "blank"

    @property
    def seen(self) -> str:
        """What a marker judges, and out of what. A mark given to another needs another look."""
        return f"{self.work}/{self.out_of}"

    @property
    def out_of(self) -> str:
        return f"{self.question.points:g}"

    @property
    def work(self) -> str:
        if self.answer is None:
            parts = [self.result.digest]
        elif self.for_a_marker:
            parts = self.text.split()
        else:
            parts = [self.text.strip(), self.answer.verdict.answer, f"{self.automatic:g}"]
        parts += [self.question.numbers] * bool(self.question.story)
        return f"{self.kind}-{code(*parts, length=6)}"

    @property
    def settled(self) -> bool:
        """Whether a person has given a mark to this very answer."""
        return self.mark is not None and self.given is not None and self.mark.work == self.work

    @property
    def flags(self) -> list[str]:
        """Why a person should look again. Unless it was set aside, a mark counts meanwhile."""
        flags = [self._why_set_aside(mark) for mark in self.set_aside]
        if self.mark and self.given is not None:
            if self.criteria:
                new = (one.text for one in self.criteria if one.met is None)
                flags += [f"The rubric {CHANGED} It was not judged on “{text}”." for text in new]
            elif self.mark.ticks:
                flags.append(f"The whole rubric {CHANGED}")
            elif self.mark.out_of != self.out_of:
                given = f"{self.given:g} of {self.mark.out_of}"
                flags.append(
                    f"Its maximum {CHANGED} It got {given}, and is now worth {self.out_of}."
                )
            elif self.given > self.question.points:
                flags.append(f"It was given {self.given:g} but is worth {self.out_of}.")
            if not self.settled:
                what = "The answer" if self.for_a_marker else "The answer or its automatic mark"
                flags.append(f"{what} {CHANGED}")
        return flags + [_disagreement(rival) for rival in self.rivals]

    def _why_set_aside(self, mark: Mark) -> str:
        if mark.kind == MANUAL:
            why = "it was for a file that could not be graded, which has changed"
        elif self.kind == MANUAL:
            why = "the latest file could not be graded"
        elif self.kind == WRITTEN:
            why = "there is a written answer to mark"
        elif self.question.kind == "written":
            why = "the latest file has no written answer"
        else:
            why = "the question is marked automatically"
        return f"Its {_CALLED[mark.kind]} of {mark.points:g} is kept but does not count: {why}."


@dataclass(frozen=True)
class Total:
    result: Result
    lines: list[Line]
    doubts: Sequence[str] = ()  # for the instructor alone, since they may name other students

    @property
    def auto(self) -> float:
        return _sum([line.points for line in self.lines if line.question.kind != "written"])

    @property
    def written(self) -> float:
        return _sum([line.points for line in self.lines if line.question.kind == "written"])

    @property
    def total(self) -> float | None:
        """The marks so far. None if the file could not be graded and nobody has marked it."""
        points = [line.points for line in self.lines]
        return None if all(one is None for one in points) else _sum(points)

    @property
    def maximum(self) -> float:
        return _sum([line.question.points for line in self.lines])

    def out_of(self, most: float) -> float | None:
        return self.total and self.total * (most / self.maximum)

    @property
    def unmarked(self) -> int:
        return sum(line.awaiting for line in self.lines)

    @property
    def held(self) -> list[Line]:
        """The numbers, choices and functions that the grader left to a person."""
        return [
            line for line in self.lines if line.for_a_marker and line.question.kind != "written"
        ]

    @property
    def notes(self) -> list[str]:
        """The result's notes, with no promise to mark what has been marked since."""
        promise = left_to_a_person([line.question.name for line in self.held])
        left = left_to_a_person([line.question.name for line in self.held if line.awaiting])
        return [*filter(None, (left if note == promise else note for note in self.result.notes))]


def total_of(result: Result, key: AnswerKey, history: History) -> Total:
    return Total(result, [line_of(result, question, history) for question in handed(result, key)])


def handed(result: Result, key: AnswerKey) -> tuple[QuestionKey, ...]:
    """The questions of this student's edition, with the numbers that they were marked on."""
    return key.edition(result.outcome.edition).in_slots(result.outcome.slots).questions


def line_of(result: Result, question: QuestionKey, history: History) -> Line:
    bare = Line(result, question)
    if not history.of(result.student, question.name):
        return bare
    which = result.student, question.name, bare.seen
    marks = history.current(*which), history.rivals(*which), history.set_aside(*which)
    return Line(result, question, *marks)


def maximum(key: AnswerKey) -> float:
    """Of the newest edition. Class figures scale the marks of any other to it."""
    return _sum([question.points for question in key.edition().questions])


def auto_maximum(key: AnswerKey) -> float:
    return _sum([q.points for q in key.edition().questions if q.kind != "written"])


def _sum(points: list[float | None]) -> float:
    return round(sum(one or 0 for one in points), 3)


def _disagreement(rival: Mark) -> str:
    points = "no mark" if rival.points is None else f"{rival.points:g}"
    comment = f": “{' '.join(rival.comment.split())}”" if rival.comment else "."
    who = rival.marker or "Another marker"
    return f"{who}, in {rival.source.rpartition('#')[0]}, gave {points}{comment}"
