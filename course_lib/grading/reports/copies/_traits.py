"""The parts of a student's work that could be theirs alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from course_lib.grading.reports.copies._runs import Run, Tokens, code_in, prose_in
from course_lib.grading.result import Answer, Result

Kind = Literal["prose", "comments", "code", "wrong"]

LONGEST = 6000  # characters of an answer that are compared, and shown
_SHORT_CODE = 30  # runs; there are few ways of writing so little
_ROUND_NUMBER = 2  # digits


@dataclass(frozen=True, slots=True)
class Part:
    question: str
    kind: Kind
    traits: frozenset[int]

    @property
    def telling(self) -> bool:
        return self.kind != "code" or len(self.traits) >= _SHORT_CODE


def tokens_of(answer: Answer) -> dict[Kind, Tokens]:
    text = answer.source[:LONGEST]
    if answer.verdict.kind == "written":
        return {"prose": prose_in(text)}
    code, comments = code_in(text)
    return {"code": code, "comments": comments}


class Traits:
    """Numbers each trait, so that a class of thousands holds each once."""

    def __init__(self, handed_out: frozenset[Run]) -> None:
        self._handed_out = handed_out
        self._numbers: dict[tuple[str, Kind], dict[Run, int]] = {}
        self.runs: list[Run] = []

    def parts_of(self, result: Result) -> Iterator[Part]:
        """Short code is among them, though it is `telling` only in a notebook copied whole."""
        for name, answer in result.answers.items():
            if answer.verdict.status == "not attempted":
                continue
            for kind, tokens in tokens_of(answer).items():
                if runs := [run for run in tokens.runs() if run not in self._handed_out]:
                    yield self._part(name, kind, runs)
            # One that fits other numbers is for `_doubts` to speak of.
            if _is_odd(answer) and not result.outcome.fits.get(name):
                yield self._part(name, "wrong", [(answer.verdict.signature,)])

    def _part(self, question: str, kind: Kind, runs: list[Run]) -> Part:
        numbers = self._numbers.setdefault((question, kind), {})
        for run in runs:
            if run not in numbers:
                numbers[run] = len(self.runs)
                self.runs.append(run)
        return Part(question, kind, frozenset(map(numbers.__getitem__, runs)))


def _is_odd(answer: Answer) -> bool:
    """A wrong number that no known mistake gives, and that is not a round guess.

    A function's results are left out: a slip in one helper spoils every function that calls it.
    """
    verdict = answer.verdict
    digits = "".join(filter(str.isdigit, verdict.answer)).strip("0")
    is_unexplained = verdict.status == "wrong" and not verdict.mistakes
    return is_unexplained and verdict.kind == "number" and len(digits) >= _ROUND_NUMBER
