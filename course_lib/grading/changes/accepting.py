"""Another answer that counts: a number, an option, or a named mistake."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from course_lib.grading.changes.sheet import BadRowError, Row
from course_lib.grading.changes.values import decimal, folded
from course_lib.judging.judge_value import label_of
from course_lib.judging.key import QuestionKey
from course_lib.judging.values import NAN, Plain, same, show
from course_lib.judging.verdict import Verdict

_BECAUSE = re.compile(r"[,;]?\s+because\s+(?:of\s+)?(?=(?:reason\s+)?\d+$)", re.IGNORECASE)
_BY_MISTAKE = "name a mistake by its title"


@dataclass(frozen=True)
class Accepted:
    row: Row
    mistake: str = ""  # its title
    numbers: Plain = None  # a list, even of one. With neither, the row's value is a choice

    def __str__(self) -> str:
        if self.numbers:
            return show(self.numbers if len(self.numbers) > 1 else self.numbers[0])
        return f"“{self.mistake or self.row.value}”"


def read_accepted(row: Row, question: QuestionKey, found: Collection[str]) -> Accepted:
    """`found` are the titles of the mistakes that the grader found in this question."""
    if question.kind == "written":
        raise BadRowError(f"{question.name} is marked by a person. Use “give” or “criterion”.")
    variants = question.variants or (question,)
    titles = sorted({m.diagnosis.title for one in variants for m in one.mistakes} | set(found))
    if title := next((one for one in titles if folded(one) == folded(row.value)), None):
        return Accepted(row, mistake=title)
    known = f"{_BY_MISTAKE}: {'; '.join(titles)}" if titles else "use “give”, or an override"
    if question.kind == "number":
        numbers = _typed_numbers(row.value, question.length or 1)
        if numbers and all(one.expected == question.expected for one in variants):
            return Accepted(row, numbers=numbers)
        if numbers:
            raise BadRowError(f"each student has their own numbers in {question.name}, so {known}.")
        form = f"{question.length} numbers, as in [1, 2.5]" if question.length else "a number"
        raise BadRowError(
            f"“{row.value[:60]}” is not an answer to {question.name}. Give {form}, as students "
            f"typed it and with no % or /, or {known}."
        )
    if question.kind == "function":
        raise BadRowError(f"“{row.value[:60]}” is not a mistake in {question.name}; {known}.")
    meant = {
        tuple((one.options | one.reasons)[label] for label in labels)
        for one in variants
        if (labels := _labels(row.value, one))
    }
    by_label = any(
        label_of(part, dict.fromkeys(question.options | question.reasons, ""))
        for part in _BECAUSE.split(row.value)
    )
    if len(meant) > 1 and by_label:
        raise BadRowError(
            f"“{row.value}” is not the same option of {question.name} for every student. Give the "
            f"option's own words, or {known}."
        )
    if not meant:
        raise BadRowError(
            f"“{row.value[:60]}” is not an option of {question.name}. Give its letter "
            f"({', '.join(question.options)}) or all of its words, or {known}."
        )
    return Accepted(row)


def accepted_for(
    verdict: Verdict, question: QuestionKey, accepted: Sequence[Accepted]
) -> tuple[float, tuple[Row, ...]]:
    """What a wrong answer now earns, and the rows that raised it, if any did."""
    if question.kind == "choice":
        return _choice(verdict, question, accepted)
    titles = {mistake.title for mistake in verdict.mistakes}
    rows = [one.row for one in accepted if one.mistake in titles]
    # A function's verdict lists a slip at 0/0 beside another mistake without saying `together`.
    separate = verdict.together or question.kind == "function"
    if separate and not titles <= {one.mistake for one in accepted}:
        rows = []  # a second fault remains
    if given := _stored_numbers(verdict.answer):
        rows += [one.row for one in accepted if same(given, one.numbers, question.tolerance)]
    return (question.points, tuple(rows)) if rows else (verdict.points, ())


def _choice(
    verdict: Verdict, question: QuestionKey, accepted: Sequence[Accepted]
) -> tuple[float, tuple[Row, ...]]:
    """As the judge marks: half for the option, and half for the reason once the option counts."""
    picked = verdict.answer.split(", because ")
    rows: dict[str, list[Row]] = {label: [] for label in picked}
    for one in accepted:
        if one.mistake:
            labels = [
                x for m in question.mistakes if m.diagnosis.title == one.mistake for x in m.gives
            ]
        elif len(labels := _labels(one.row.value, question)) > 1 and labels != picked:
            continue
        for label in rows.keys() & labels:
            rows[label].append(one.row)
    counts = [bool(rows[x]) or x == y for x, y in zip(picked, question.expected, strict=False)]
    points = question.points * (1 if all(counts) else 0.5 * counts[0])
    helped = tuple(dict.fromkeys(row for label in picked for row in rows[label]))
    return (points, helped) if helped and points > verdict.points else (verdict.points, ())


def _labels(text: str, question: QuestionKey) -> list[str]:
    """An option, a reason, or both. Empty if it is none of these."""
    if label := label_of(text, question.options) or label_of(text, question.reasons):
        return [label]
    if len(parts := _BECAUSE.split(text)) != 2:
        return []
    option, reason = label_of(parts[0], question.options), label_of(parts[1], question.reasons)
    return [option, reason] if option and reason else []


def _typed_numbers(text: str, length: int) -> list[Plain]:
    text = text.strip("[]() ")
    for separator in (";", r",\s+", r",|\s+"):
        parts = re.split(separator, text) if length > 1 else [text]
        numbers = [NAN if folded(part) in ("nan", "undefined") else decimal(part) for part in parts]
        if len(numbers) == length and None not in numbers:
            return numbers
    return []


def _stored_numbers(answer: str) -> list[Plain]:
    """A verdict keeps seven figures, which is finer than `same` can tell apart."""
    parts = [part.strip("[]' ") for part in answer.split(",")]
    with suppress(ValueError, ArithmeticError):
        return [
            NAN
            if part.lower() in ("nan", "undefined")
            else float(Fraction(part) if "/" in part else part)
            for part in parts
        ]
    return []
