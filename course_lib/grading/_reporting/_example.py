"""A tiny example of a mistake that gives nobody away: it comes from the key, not a notebook."""

import re
from dataclasses import dataclass
from typing import Any

from course_lib.questions._judge import example_of
from course_lib.questions._key import Case, QuestionKey
from course_lib.questions._values import plain, restored, show
from course_lib.questions._verdict import Failure, Verdict

_TRUTH = re.compile(r"\b(?:True|False)\b")
_ONLY_NUMBERS = re.compile(r"(?:[-+\d.e,\[\] ]|nan|inf|None)+")


@dataclass(frozen=True)
class Example:
    arguments: dict[str, Any]  # empty unless the question is a function
    wrong: str
    right: str

    @property
    def typed(self) -> dict[str, str]:
        return {name: show(plain(value)) for name, value in self.arguments.items()}


def example_for(question: QuestionKey, title: str, verdict: Verdict) -> Example | None:
    """`verdict` stands in for a slip with no fixed result, such as `print` for `return`."""
    failure = example_of(question, title)
    if failure is None and verdict.failure and (got := _impersonal(verdict.failure.got)):
        failure = Failure(verdict.failure.call, got, verdict.failure.expected)
    if failure is None:
        return None
    cases = (case for case in question.cases if not case.hidden)
    case = next((case for case in cases if _is_call(failure.call, question, case)), None)
    values = map(restored, case.arguments) if case else ()
    arguments = dict(zip(question.parameters, values, strict=False))
    results = failure.got, failure.expected
    if not _TRUTH.search(failure.expected):  # True for 1 is no mistake, so it must not look one
        results = _TRUTH.sub(lambda word: str(int(word[0] == "True")), failure.got), results[1]
    short = [rounded(text) for text in results]
    return Example(arguments, *(short if short[0] != short[1] else results))


def rounded(text: str) -> str:
    return re.sub(r"\d+\.\d{4,}(?![\de])", _to_three_places, text)


def _to_three_places(number: re.Match[str]) -> str:
    value = float(number[0])
    return f"{value:.2g}" if value < 0.01 else f"{value:.3f}"


def _impersonal(got: str) -> str | None:
    """A student's result without any words of theirs."""
    if found := re.match(r"None\b|ZeroDivisionError\b", got):
        return found[0]
    return got if _ONLY_NUMBERS.fullmatch(got) else None


def _is_call(call: str, question: QuestionKey, case: Case) -> bool:
    pairs = zip(question.parameters, case.arguments, strict=False)
    typed = question.name + ", ".join(f"{name}={show(value)}" for name, value in pairs)
    return re.sub(r"np\.array|[()]", "", call) == re.sub(r"[()]", "", typed)
