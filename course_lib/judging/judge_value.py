"""Mark numbers, choices and written answers. A verdict here never holds the right answer."""

import re
from fractions import Fraction
from typing import Any

from course_lib.judging import slips
from course_lib.judging._diagnose_number import cause_of, cause_of_crash, cause_of_form
from course_lib.judging._near_misses import Cause, Miss
from course_lib.judging._seen import Seen
from course_lib.judging.key import QuestionKey
from course_lib.judging.values import (
    BLANK,
    NAN,
    Plain,
    is_number,
    leaves,
    plain,
    roughly,
    same,
    show,
)
from course_lib.judging.verdict import Verdict, verdict_on
from course_lib.support.wording import series

PLACEHOLDER = "Write your answer here."
_WITHHELD = "Your answer has the right form. Whether it is correct is decided when it is graded."


def judge_number(question: QuestionKey, seen: Seen, cell: str) -> Verdict:
    if seen.lost:
        cause = cause_of_crash(question, seen, cell) if seen.error else Cause(())
        return verdict_on(question, "wrong", seen.lost, **cause._asdict(), behaviour="lost")
    name, typed = question.name, seen.value(question.name)
    if typed in ("", []) or all(leaf == BLANK for leaf in leaves(typed)):
        return _not_attempted(question, seen)
    value, answer = _as_number(typed), show(typed, 80)
    said = {"answer": answer, "behaviour": roughly(value, 3)}
    if typed is None:
        return verdict_on(question, "wrong", "", mistakes=(slips.PRINT_STORED,), **said)
    if not _has_form(value, question.length):
        cause = cause_of_form(question, value, cell)
        message = _number_form(question, typed)
        if not cause.mistakes and question.length is None and len(leaves(typed)) == 2:
            message += (
                " A comma makes a pair: write decimals with a point, and thousands with no comma."
            )
        return verdict_on(question, "wrong", message, **cause._asdict(), **said)
    if question.form_only:
        return verdict_on(question, "answered", _WITHHELD, answer=answer)
    if same(value, question.expected, question.tolerance):
        return verdict_on(question, "right", f"`{name}` is {answer}.", answer=answer)
    cause = cause_of(question, leaves(value), cell, seen.operands)
    message = f"You answered {answer}.{Miss(question, leaves(value)).places()}"
    if cause.mistakes in ((), (slips.ROUNDED_TOO_FAR,)):
        message += _what_counts(question, value)
    return verdict_on(question, "wrong", message, **cause._asdict(), **said)


def slots_that_fit(question: QuestionKey, slot: int, observation: Any) -> list[int]:
    """Those of the variants for which a number or a choice, given in this slot, is right."""
    seen, own = Seen(observation), question.variants[slot]
    given = _picked(own, seen) if own.kind == "choice" else _as_number(seen.value(own.name))
    return [one.slot for one in question.variants if same(given, one.expected, one.tolerance)]


def _what_counts(question: QuestionKey, value: Plain) -> str:
    if _within_0_and_1(question.expected) and not _within_0_and_1(value):
        return (
            " The answer lies between 0 and 1. If you typed a calculation, check its brackets: "
            "`a / b + c` is not `a / (b + c)`."
        )
    if question.tolerance:
        return f" An answer counts if it is within {question.tolerance:g} of the exact value."
    return ""


def _within_0_and_1(value: Plain) -> bool:
    return all(isinstance(x, int | float) and 0 <= x <= 1 for x in leaves(value))


def _as_number(value: Plain) -> Plain:
    """Forgive quotes round a number, and an array that holds just the one."""
    if isinstance(value, list):
        items = [_as_number(item) for item in value]
        return items[0] if len(items) == 1 else items
    if not isinstance(value, str):
        return value
    if value.strip().lower() in ("nan", "undefined"):
        return NAN
    if re.fullmatch(r"\s*-?(\d{0,20}\.?\d{1,20}|\d{1,20}/[1-9]\d{0,20})\s*", value):
        return plain(Fraction(value))
    return value


def _has_form(value: Plain, length: int | None) -> bool:
    if length is None:
        return is_number(value)
    return isinstance(value, list) and len(value) == length and all(map(is_number, value))


def _number_form(question: QuestionKey, typed: Plain) -> str:
    wanted = "one number" if question.length is None else f"{question.length} numbers"
    return f"`{question.name}` should be {wanted}, but it is `{show(typed, 80)}`."


def judge_choice(question: QuestionKey, seen: Seen) -> Verdict:
    """The choice earns half, and its reason the other half once the choice is right."""
    typed = [seen.value(name) for name in question.names]
    if all(value in (BLANK, "", None) for value in typed):
        return _not_attempted(question, seen)
    menus = (question.options, question.reasons)
    picked = _picked(question, seen)
    answer = ", because ".join(label or "?" for label in picked)
    said = {"answer": answer, "behaviour": picked}
    problems = " ".join(
        _choice_form(name, value, menu)
        for name, value, menu, label in zip(question.names, typed, menus, picked, strict=False)
        if label is None
    )
    if question.form_only:
        return verdict_on(
            question, "wrong" if problems else "answered", problems or _WITHHELD, **said
        )
    if picked == question.expected:
        message = f"It is {', because of '.join(_quoted(question, str(x)) for x in picked)}."
        return verdict_on(question, "right", message, answer=answer)
    chose_well = picked[0] == question.expected[0]
    fault = picked[1] if chose_well else picked[0]
    if chose_well:
        message = f"{_quoted(question, question.expected[0])} is the right choice"
        message += f", but not for {_quoted(question, fault)}." if fault else "."
    else:
        message = f"It is not {_quoted(question, fault)}." if fault else ""
    return verdict_on(
        question,
        "wrong",
        f"{message} {problems}".strip(),
        points=question.points / 2 if chose_well else 0,
        mistakes=tuple(m.diagnosis for m in question.mistakes if fault in m.gives),
        **said,
    )


def _picked(question: QuestionKey, seen: Seen) -> list[str | None]:
    pairs = zip(question.names, (question.options, question.reasons), strict=False)
    return [label_of(seen.value(name), menu) for name, menu in pairs]


def _quoted(question: QuestionKey, label: str) -> str:
    """Feedback is read far from the question, where a letter alone says nothing."""
    text = (question.options | question.reasons)[label].replace("**", "").removesuffix(".")
    return f"{'reason ' * (label in question.reasons)}{label} (“{text}”)"


def label_of(value: Plain, menu: dict[str, str]) -> str | None:
    """Which option is meant by `"b"`, `" (B) "`, `"option b"`, `2`, or the option's own words."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    words = _words(f"{value:g}" if isinstance(value, float) else str(value))
    by_label = {_words(f"{lead} {x}"): x for x in menu for lead in ("", "option", "reason")}
    by_text = {_words(f"{lead} {text}"): x for x, text in menu.items() for lead in ("", x)}
    by_noun = {re.sub(r"^(an?|the) ", "", _words(text)): x for x, text in menu.items()}
    return by_label.get(words) or by_text.get(words) or by_noun.get(words)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def listed(menu: dict[str, str]) -> str:
    """The labels as a student types them: `"A", "B" or "C"`."""
    return series((label if label.isdigit() else f'"{label}"' for label in menu), "or")


def _choice_form(name: str, value: Plain, menu: dict[str, str]) -> str:
    now = "" if value == BLANK else f" At the moment it is `{show(value, 60)}`."
    return f"Set `{name}` to {listed(menu)}.{now}"


def judge_written(question: QuestionKey, seen: Seen) -> Verdict:
    value = seen.value(question.name)
    if value in (BLANK, None):
        return _not_attempted(question, seen)
    parts = leaves(value)
    text = "\n".join(part if isinstance(part, str) else show(part) for part in parts)
    text = text.replace(PLACEHOLDER, "").strip()
    if not text.strip(". …\n"):
        message = (
            f"Write your answer between the triple quotes of `{question.name}`, and run its cell."
        )
        return verdict_on(question, "not attempted", message)
    count = len(text.split())
    message = f"You wrote {count} word{'s' * (count != 1)}. A person will mark this answer."
    return verdict_on(question, "answered", message, answer=text)


def _not_attempted(question: QuestionKey, seen: Seen) -> Verdict:
    name = question.name
    if not seen.has(name):
        message = f"There is nothing called `{name}` yet. Give it your answer, and run its cell."
    else:
        message = f"Replace the `...` after `{name} =` with your answer, and run its cell."
    if question.kind == "choice":
        message += " The letter goes in quotes."
    return verdict_on(question, "not attempted", message)
