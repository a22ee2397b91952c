"""Find what is wrong with an assignment before a student does."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

from course_lib.authoring._cases import error_of
from course_lib.authoring.assignment import Assignment
from course_lib.judging.diagnose import CRASH, alike, all_alike
from course_lib.judging.judge import judge_all
from course_lib.judging.key import AnswerKey, MistakeKey, QuestionKey, Section
from course_lib.judging.observe import observe
from course_lib.judging.render import verdict_text
from course_lib.judging.values import Plain, is_number, leaves, same, show
from course_lib.judging.verdict import Verdict
from course_lib.questions.scheme import Function, Question, Written
from course_lib.support.notebook import read_notebook, source_of

_TRIAL_SEEDS = ("trial 1", "trial 2")


def problems_with(assignment: Assignment, lessons: Path) -> list[str]:
    """Each problem as a sentence. `lessons` is the folder that sections to reread are in."""
    public = assignment.key()
    found: list[tuple[str, str]] = []
    for seed in _TRIAL_SEEDS:
        key = assignment.key(seed)
        for verdict in verdicts_on(key, assignment.answers):
            if verdict.status not in ("right", "answered"):
                problem = f"the solution fails its own question.\n{verdict_text(verdict)}"
                found.append((verdict.name, problem))
        for one, other in zip(public.questions, key.questions, strict=True):
            if one.cases != other.cases[: len(one.cases)]:
                found.append((one.name, "its cases change from run to run. Draw with `rng` only."))
    for question, keyed in zip(assignment.scheme.questions, public.questions, strict=True):
        own = [] if isinstance(question, Written) else keyed.mistakes[: len(question.mistakes)]
        problems = list(_crashing(question, keyed)) or list(_mistake_problems(keyed, list(own)))
        problems += _case_problems(keyed)
        for section in dict.fromkeys([keyed.reread, *(m.diagnosis.reread for m in own)]):
            problems += _section_problems(section, assignment.name, lessons) if section else []
        found += [(question.name, problem) for problem in problems]
    first = {(name, problem.partition("\n")[0]): problem for name, problem in found}
    return [f"{assignment.name}, question {name}: {text}" for (name, _), text in first.items()]


def verdicts_on(key: AnswerKey, namespace: dict[str, Any]) -> list[Verdict]:
    """Judge trusted answers in this process, on all the key's cases."""
    public, hidden = (
        {q.name: observe(q.probe(hidden=hidden), namespace) for q in key.questions}
        for hidden in (False, True)
    )
    return judge_all(key, public, hidden)


def section_exists(section: Section, lessons: Path) -> bool:
    path = lessons / f"{section.lesson}.ipynb"
    if not path.is_file():
        return False
    heading = re.compile(rf"^#+ +{re.escape(section.heading)} *$", re.MULTILINE)
    cells = read_notebook(path)["cells"]
    return any(c.get("cell_type") == "markdown" and heading.search(source_of(c)) for c in cells)


def absent_lessons(key: AnswerKey, lessons: Path) -> Iterator[str]:
    """Warnings, not problems: a lesson may be left out of a class, or not be written yet."""
    sections = [question.reread for question in key.questions]
    sections += [mistake.diagnosis.reread for q in key.questions for mistake in q.mistakes]
    for lesson in dict.fromkeys(section.lesson for section in sections if section):
        if not (lessons / f"{lesson}.ipynb").is_file():
            yield (
                f"{key.assignment} sends students to reread {lesson}.ipynb, which is not among "
                'the lessons. Add it, or name another with reread="LESSON#Heading".'
            )


def _section_problems(section: Section, assignment: str, lessons: Path) -> Iterator[str]:
    if section_exists(section, lessons):
        return
    lesson, heading = f"{section.lesson}.ipynb", section.heading
    names = sorted(path.stem for path in lessons.glob("[!.]*.ipynb"))
    holders = [name for name in names if section_exists(Section(name, heading), lessons)]
    cure = " or ".join(f'reread="{name}#{heading}"' for name in holders)
    if section.lesson in names:
        yield f"{lesson} has no heading {heading!r}." + f" Write {cure}." * bool(cure)
    elif cure and section.lesson == assignment:
        yield f"there is no lesson {lesson} in which to reread {heading!r}. Write {cure}."


def _case_problems(question: QuestionKey) -> Iterator[str]:
    if not question.cases:
        return
    first = question.cases[0]
    if all(same(c.expected, first.expected) for c in question.cases if c.group == first.group):
        yield (
            f"the answer is {show(first.expected)} for every input in {first.group!r}, so a "
            "constant would earn marks. Put a group of varied inputs first."
        )


def _crashing(question: Question, keyed: QuestionKey) -> Iterator[str]:
    known = question.mistakes if isinstance(question, Function) else []
    for mistake, key in zip(known, keyed.mistakes, strict=False):
        if all("error" in one and not alike(one, CRASH) for one in key.gives):
            yield (
                f"the mistake {mistake.title!r} fails on every input, with "
                f"{error_of(mistake.wrong, keyed.cases[0].arguments)} It must take the solution's "
                "arguments, and use only what the scheme defines."
            )


def _mistake_problems(question: QuestionKey, mistakes: list[MistakeKey]) -> Iterator[str]:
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
