"""Can each known mistake be told from the answer, and from the other mistakes?"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from course_lib.judging.diagnose import all_alike
from course_lib.judging.key import MistakeKey, QuestionKey
from course_lib.judging.values import Plain, is_number, leaves, same, show, with_floats


def is_fair(number: QuestionKey, known: int) -> bool:
    """For drawn givens, which can be drawn again. The first `known` mistakes are its own.

    Beyond `mistake_problems`: no answer could get two messages, and neither the answer nor its
    rounding to two decimals could pass for a slip or a mistake.
    """
    own, slips = number.mistakes[:known], number.mistakes[known:]
    rounded = with_floats(number.expected, lambda x: round(x, 2))
    return not (
        any(mistake_problems(number, own))
        or any(_looks_right(number, slip) for slip in slips)
        or any(same(rounded, mistake.gives[0], number.tolerance) for mistake in own)
        or any(
            one.diagnosis != other.diagnosis and _coincide(number, one.gives, other.gives)
            for one, other in combinations(own, 2)
        )
    )


def mistake_problems(question: QuestionKey, mistakes: Sequence[MistakeKey]) -> Iterator[str]:
    for mistake in mistakes:
        title = mistake.diagnosis.title
        if problem := _malformed(question, mistake):
            yield f"the mistake {title!r} {problem}"
        elif question.kind == "number" and _looks_right(question, mistake):
            yield f"no input exposes the mistake {title!r}: " + _too_near(
                question, mistake.gives[0], question.expected
            )
        elif _looks_right(question, mistake):
            yield (
                f"no input exposes the mistake {title!r}: it gives the right answer every time. "
                + (
                    "Add inputs on which it goes wrong."
                    if question.cases
                    else "List wrong options."
                )
            )
    for one, other in combinations(mistakes, 2):
        titles = one.diagnosis.title, other.diagnosis.title
        if titles[0] != titles[1] and _coincide(question, one.gives, other.gives):
            cure = "Add an input that does, or make them one mistake whose message says both."
            if question.kind == "number":
                cure = _too_near(question, one.gives[0], other.gives[0])
            yield "nothing parts the mistakes {!r} and {!r}. ".format(*titles) + cure


def _too_near(question: QuestionKey, one: Plain, other: Plain) -> str:
    return (
        f"{show(one)} is within twice the tolerance ({question.tolerance:g}) of {show(other)}, so "
        "one answer could count as both. Lower the tolerance, or change the data."
    )


def _malformed(question: QuestionKey, mistake: MistakeKey) -> str | None:
    if question.kind == "number":
        values = leaves(mistake.gives[0])
        if len(values) != (question.length or 1) or not all(map(is_number, values)):
            return f"gives {show(mistake.gives[0])}, which does not have the answer's form."
    return None


def _looks_right(question: QuestionKey, mistake: MistakeKey) -> bool:
    right = {
        "function": [{"value": case.expected} for case in question.cases],
        "number": [question.expected],
        "choice": question.expected,
    }
    return _coincide(question, mistake.gives, right[question.kind])


def _coincide(question: QuestionKey, one: Any, other: Any) -> bool:
    if question.kind == "function":
        return all_alike(one, other)
    if question.kind == "number":
        return same(one[0], other[0], 2 * question.tolerance)
    return bool(set(one) & set(other))
