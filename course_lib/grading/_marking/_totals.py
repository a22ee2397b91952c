"""A student's final marks: the automatic ones, with people's marks and overrides laid over them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from course_lib.grading._marking._history import History, Mark, code
from course_lib.grading._result import Answer, Result
from course_lib.questions._key import AnswerKey, QuestionKey

Standing = Literal["right", "partly", "wrong", "blank", "awaiting"]


@dataclass(frozen=True)
class Line:
    """One student's answer to one question."""

    result: Result
    question: QuestionKey
    mark: Mark | None
    rivals: list[Mark]

    @cached_property
    def answer(self) -> Answer | None:
        """None if the file could not be graded."""
        return self.result.answers.get(self.question.name)

    @cached_property
    def for_a_marker(self) -> bool:
        """Whether this is a written answer. Where nothing was written, the 0 is automatic."""
        return self.answer is not None and self.answer.verdict.status == "answered"

    @property
    def text(self) -> str:
        if self.answer is None:
            return ""
        said = self.answer.verdict.answer
        return said if self.for_a_marker else self.answer.source or said

    @property
    def automatic(self) -> float | None:
        return None if self.answer is None or self.for_a_marker else self.answer.verdict.points

    @property
    def given(self) -> float | None:
        """The mark that a person gave."""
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
        """A code for what a marker judges. A mark given to another code needs another look."""
        if self.answer is None:
            return code(self.result.digest, length=6)
        if self.for_a_marker:
            return code(*self.text.split(), length=6)
        return code(self.text.strip(), self.answer.verdict.answer, f"{self.automatic:g}", length=6)

    @property
    def flags(self) -> list[str]:
        """Why a person's mark needs another look. It counts in the meantime."""
        flags = []
        if self.mark and self.given is not None:
            if self.mark.answer != self.seen:
                what = "The answer" if self.for_a_marker else "The answer or its automatic mark"
                flags.append(f"{what} has changed since it was marked.")
            if self.given > self.question.points:
                flags.append(f"It was given {self.given:g} but is worth {self.question.points:g}.")
        return flags + [_disagreement(rival) for rival in self.rivals]


@dataclass(frozen=True)
class Total:
    result: Result
    lines: list[Line]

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
    def unmarked(self) -> int:
        return sum(line.awaiting for line in self.lines)


def total_of(result: Result, key: AnswerKey, history: History) -> Total:
    return Total(result, [line_of(result, question, history) for question in key.questions])


def line_of(result: Result, question: QuestionKey, history: History) -> Line:
    whose = result.student, question.name
    return Line(result, question, history.current(*whose), history.rivals(*whose))


def maximum(key: AnswerKey) -> float:
    return _sum([question.points for question in key.questions])


def auto_maximum(key: AnswerKey) -> float:
    return _sum([question.points for question in key.questions if question.kind != "written"])


def _sum(points: list[float | None]) -> float:
    return round(sum(one or 0 for one in points), 3)


def _disagreement(rival: Mark) -> str:
    points = "no mark" if rival.points is None else f"{rival.points:g}"
    comment = f": “{' '.join(rival.comment.split())}”" if rival.comment else "."
    return f"Another marker, in {rival.source.rpartition('#')[0]}, gave {points}{comment}"
