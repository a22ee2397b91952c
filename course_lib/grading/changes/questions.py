"""From the rows about questions to the key that everyone is marked by."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from course_lib.grading.changes.accepting import read_accepted
from course_lib.grading.changes.rulings import Reweighed, Ruling, ruled
from course_lib.grading.changes.sheet import BadRowError, Row, Sheet
from course_lib.grading.changes.values import decimal, folded
from course_lib.judging.key import AnswerKey, QuestionKey

_ABOUT_QUESTIONS = ("accept", "give", "drop", "worth nothing", "criterion", "rubric")
_MOST_POINTS = 1000


def changed_key(
    key: AnswerKey, sheet: Sheet, mistakes: Mapping[str, Collection[str]], *, rubric_shown: bool
) -> AnswerKey:
    """`mistakes` are the titles that the grader found, by question. Bad rows go into `sheet`."""
    rulings = {question.name: Ruling() for question in key.questions}
    shown: dict[str, bool] = {}  # by question, or "" for all
    for row in sheet.of(*_ABOUT_QUESTIONS):
        with sheet.reading(row):
            if row.change == "rubric":
                _read_rubric(row, key, shown)
                continue
            question = _question(row, key)
            ruling = _with(rulings[question.name], row, question, mistakes.get(question.name, ()))
            _require_marks(key, rulings | {question.name: ruling})
            rulings[question.name] = ruling
    for name, ruling in rulings.items():
        is_shown = shown.get(name, shown.get("", rubric_shown)) and not sheet.may_lack("rubric")
        rulings[name] = replace(ruling, rubric_shown=is_shown)
    questions = (one.each(partial(ruled, ruling=rulings[one.name])) for one in key.questions)
    return replace(key, questions=tuple(questions))


def _question(row: Row, key: AnswerKey) -> QuestionKey:
    """By its name, or else by its title."""
    text = folded(row.question)
    found = [one for one in key.questions if one.name == row.question] or [
        one for one in key.questions if text in (folded(one.name), folded(one.title))
    ]
    if len(found) != 1:
        names = ", ".join(one.name for one in found or key.questions)
        raise BadRowError(f"“{row.question[:60]}” names no one question. Give one of: {names}.")
    return found[0]


def _with(ruling: Ruling, row: Row, question: QuestionKey, found: Collection[str]) -> Ruling:
    if row.change == "accept":
        return replace(ruling, accepted=(*ruling.accepted, read_accepted(row, question, found)))
    if row.change == "criterion":
        new = _reweighed(row, question)
        if earlier := next((one for one in ruling.reweighed if one.place == new.place), None):
            raise BadRowError(f"line {earlier.row.line} changes this criterion too. Delete one.")
        return replace(ruling, reweighed=(*ruling.reweighed, new))
    if other := ruling.given or ruling.dropped or ruling.worth_nothing:
        raise BadRowError(
            f"line {other.line} has “{other.change}” for {question.name} already. Delete one."
        )
    if row.change == "give":
        return replace(ruling, given=row)
    if row.change == "drop":
        return replace(ruling, dropped=row)
    return replace(ruling, worth_nothing=row)


def _require_marks(key: AnswerKey, rulings: Mapping[str, Ruling]) -> None:
    for names in key.editions or [tuple(rulings)]:
        counted = (one for one in key.questions if one.name in names and rulings[one.name].counts)
        if rulings.keys() >= set(names) and not any(
            ruled(one, rulings[one.name]).points for one in counted
        ):
            raise BadRowError("that would leave no marks to earn. Delete the row, or use “give”.")


def _reweighed(row: Row, question: QuestionKey) -> Reweighed:
    _require_rubric(question)
    which, equals, typed = row.value.rpartition("=")
    points = decimal(typed)
    if not equals or points is None or not 0 <= points <= _MOST_POINTS:
        raise BadRowError(
            f"“{row.value[:60]}” is not a criterion and its points. Write its number or its first "
            "words, then = and the new points, like 2 = 1.5."
        )
    texts, start = [text for text, _ in question.rubric], folded(which)
    if start.isdecimal():
        places = [place for place in range(len(texts)) if str(place + 1) == start]
    else:
        places = [at for at, text in enumerate(texts) if f"{folded(text)} ".startswith(f"{start} ")]
    if len(places) != 1 or not start:
        listed = "; ".join(f"{place}: {text[:50]}" for place, text in enumerate(texts, 1))
        raise BadRowError(
            f"“{which.strip()[:60]}” names no one criterion of {question.name}. "
            f"Give its number ({listed})."
        )
    if any(len(one.rubric) != len(texts) for one in question.variants):
        raise BadRowError(f"students have different criteria in {question.name}. Delete the row.")
    return Reweighed(row, places[0], question.rubric[places[0]][1], round(points, 3))


def _read_rubric(row: Row, key: AnswerKey, shown: dict[str, bool]) -> None:
    name = _require_rubric(_question(row, key)).name if row.question else ""
    if (value := folded(row.value)) not in ("shown", "private"):
        raise BadRowError(f"a rubric is either shown or private, not “{row.value[:40]}”.")
    if shown.setdefault(name, value == "shown") != (value == "shown"):
        raise BadRowError("an earlier row says the opposite. Delete one.")


def _require_rubric(question: QuestionKey) -> QuestionKey:
    if not question.rubric:
        raise BadRowError(f"{question.name} has no rubric. Name a written question.")
    return question
