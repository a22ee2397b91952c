"""A student's marks for all their questions, and what those come to."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_lib.grading.changes.rulings import not_dropped, ruling_of
from course_lib.grading.marks.history import History
from course_lib.grading.marks.line import CHANGED as CHANGED
from course_lib.grading.marks.line import Line as Line
from course_lib.grading.marks.line import Standing as Standing
from course_lib.grading.result import Result, left_to_a_person
from course_lib.judging.key import AnswerKey, QuestionKey


@dataclass(frozen=True)
class Remark:
    """A change to one student's total, as they read it."""

    what: str
    reason: str = ""


@dataclass(frozen=True)
class Total:
    result: Result
    lines: list[Line]
    doubts: Sequence[str] = ()  # for the instructor alone, since they may name other students
    penalty: float | None = None  # the marks that lateness costs
    adjustment: float | None = None
    remarks: Sequence[Remark] = ()  # on those two

    @property
    def counted(self) -> list[Line]:
        return [line for line in self.lines if line.ruling.counts]

    @property
    def auto(self) -> float:
        return _sum([line.points for line in self.counted if line.question.kind != "written"])

    @property
    def written(self) -> float:
        return _sum([line.points for line in self.counted if line.question.kind == "written"])

    @property
    def earned(self) -> float | None:
        """The marks so far. None if the file could not be graded and nobody has marked it."""
        if all(line.automatic is None and line.given is None for line in self.lines):
            return None
        return _sum([line.points for line in self.counted])

    @property
    def total(self) -> float | None:
        """What was earned, less the penalty and with the adjustment."""
        earned = self.earned
        return None if earned is None else _sum([earned, -(self.penalty or 0), self.adjustment])

    @property
    def maximum(self) -> float:
        return _sum([line.question.points for line in self.counted])

    def out_of(self, most: float) -> float | None:
        return self.total and self.total * (most / self.maximum)

    @property
    def unmarked(self) -> int:
        return sum(line.awaiting for line in self.counted)

    @property
    def held(self) -> list[Line]:
        """The numbers, choices and functions that the grader left to a person."""
        return [
            line for line in self.lines if line.for_a_marker and line.question.kind != "written"
        ]

    @property
    def notes(self) -> list[str]:
        """The result's notes, with no promise to mark what has been marked since."""
        verdicts = (answer.verdict for answer in self.result.answers.values())
        promised = [v.name for v in verdicts if v.status == "answered" and v.kind != "written"]
        promise = left_to_a_person(promised)
        left = left_to_a_person([line.question.name for line in self.held if line.awaiting])
        return [*filter(None, (left if note == promise else note for note in self.result.notes))]


def total_of(result: Result, key: AnswerKey, history: History) -> Total:
    """Before any late penalty or adjustment: `grading.final` adds those."""
    return Total(result, [line_of(result, question, history) for question in handed(result, key)])


def handed(result: Result, key: AnswerKey, *, dropped: bool = False) -> tuple[QuestionKey, ...]:
    """The questions of this student's edition, with the numbers that they were marked on.

    Those that were `dropped` are left out, unless they are asked for.
    """
    own = key.edition(result.outcome.edition).in_slots(result.outcome.slots)
    return own.questions if dropped else not_dropped(own)


def line_of(result: Result, question: QuestionKey, history: History) -> Line:
    bare = Line(result, question)
    if not history.of(result.student, question.name):
        return bare
    which = result.student, question.name, bare.seen
    marks = history.current(*which), history.rivals(*which), history.set_aside(*which)
    return Line(result, question, *marks)


def maximum(key: AnswerKey) -> float:
    """Of the newest edition. Class figures scale the marks of any other to it."""
    return _sum([q.points for q in key.edition().questions if ruling_of(q).counts])


def auto_maximum(key: AnswerKey) -> float:
    questions = (q for q in key.edition().questions if ruling_of(q).counts)
    return _sum([q.points for q in questions if q.kind != "written"])


def _sum(points: list[float | None]) -> float:
    return round(sum(one or 0 for one in points), 3)
