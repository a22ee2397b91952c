"""One answer's mark: the automatic one, with a person's mark or override laid over it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from course_lib.grading.changes.rulings import Ruling, as_ruled, ruling_of
from course_lib.grading.changes.sheet import Row
from course_lib.grading.marks.mark import MANUAL, OVERRIDE, WRITTEN, Mark, code
from course_lib.grading.marks.rubric import Criterion, earned, judged
from course_lib.grading.result import Answer, Result
from course_lib.judging.key import QuestionKey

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

    @property
    def ruling(self) -> Ruling:
        return ruling_of(self.question)

    @property
    def as_graded(self) -> Answer | None:
        """None if the file could not be graded."""
        return self.result.answers.get(self.question.name)

    @cached_property
    def answer(self) -> Answer | None:
        """With the automatic mark that changes.csv gives it."""
        return self.as_graded and as_ruled(self.as_graded, self.question)[0]

    @property
    def raised_by(self) -> tuple[Row, ...]:
        """The rows of changes.csv that raised its automatic mark."""
        return as_ruled(self.as_graded, self.question)[1] if self.as_graded else ()

    @property
    def held_down(self) -> bool:
        """Whether an override keeps it below what a change would give it."""
        return (
            self.overridden and bool(self.raised_by) and (self.given or 0) < (self.automatic or 0)
        )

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
        if self.answer is None and self.ruling.given:
            return self.question.points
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

    @cached_property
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

    @cached_property
    def flags(self) -> list[str]:
        """Why a person should look again. Unless it was set aside, a mark counts meanwhile."""
        moot = self.ruling.given  # nobody loses by a mark that is set aside for full marks
        flags = [] if moot else [self._why_set_aside(mark) for mark in self.set_aside]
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
            if not self.settled and self.held_down:
                flags.append(
                    f"Its automatic mark {CHANGED} Line {self.raised_by[0].line} of changes.csv "
                    f"would give it {self.automatic:g}, but the override of {self.given:g} stands."
                )
            elif not self.settled and not self.raised_by:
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


def _disagreement(rival: Mark) -> str:
    points = "no mark" if rival.points is None else f"{rival.points:g}"
    comment = f": “{' '.join(rival.comment.split())}”" if rival.comment else "."
    where = rival.source.rpartition("#")[0]
    who = "Another marker" if rival.marker in ("", where) else rival.marker
    return f"{who}, in {where}, gave {points}{comment}"
