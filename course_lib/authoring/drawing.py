"""From a question of the bank and a seed to a variant: draw givens, solve, and shuffle options."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from string import ascii_uppercase
from typing import Any

from course_lib.authoring._further import FurtherFunctions, FurtherNumbers
from course_lib.authoring._hints import hint_problems
from course_lib.authoring.asks import RIGHT, Ask, Code, Formula, KnownMistake, Menu, Words
from course_lib.authoring.bank import MENTION, BankQuestion, Story, require_hashable
from course_lib.authoring.data_files import beside_data
from course_lib.authoring.fairness import is_fair
from course_lib.authoring.solution import BEGIN, END, run_cell
from course_lib.authoring.variant import Variant, from_variables
from course_lib.judging.values import plain, same, show
from course_lib.questions.scheme import Choice, Function, Mistake, Number, Question, Written
from course_lib.support.errors import CourseError
from course_lib.support.files import checksum

SET_UP = "import numpy as np\n\nimport course_lib as cl"
_DRAWS = 5000
_WIDTH = 100


@dataclass(frozen=True)
class Drawn:
    """A variant, with the paragraphs and `Code` that put it to a student."""

    variant: Variant
    givens: Hashable
    scene: Sequence[str]
    ask: Ask  # a choice's options are among its `parts`
    solution: str  # the cell, with its markers

    @property
    def numbers(self) -> str:
        """A digest of the numbers that the student is shown. Rewording leaves it alone."""
        shown = MENTION.sub("", " ".join([*self.scene, *self.ask.parts]))
        return checksum(" ".join(re.findall(r"\d+", shown)).encode())[:8]


def draw(question: BankQuestion, seed: str | None) -> Drawn:
    """The same for a seed in any assignment. With none: the original givens, unshuffled."""
    with beside_data(question.solutions):
        drawn = _solved(question, _givens(question.story, seed))
    if drawn.ask.kind != "choice":
        return drawn
    rng, menus = Random(f"{question.name}/options/{seed}"), drawn.ask.menus
    if seed is not None:
        menus = tuple(dict(rng.sample([*menu.items()], len(menu))) for menu in menus)
    return _with_menus(drawn, menus)


@lru_cache(maxsize=65536)
def _givens(story: Story, seed: str | None) -> Hashable:
    """The first that are fair to every question of the story, so that all of them get the same."""
    if seed is None or story.draw is None:
        return story.original
    rng = Random(f"{story.name}/{seed}")
    for _ in range(_DRAWS):
        require_hashable(givens := story.draw(rng), story.name)
        if givens is not None and all(_is_fair(question, givens) for question in story.questions):
            return givens
    raise CourseError(
        f"{story.name} found no givens in {_DRAWS} draws that keep every mistake apart from the "
        "answer and from the other mistakes, and the answer out of the hints. Draw from a wider "
        "range, or reword a hint that gives the answer away."
    )


@lru_cache(maxsize=4096)
def _is_fair(question: BankQuestion, givens: Hashable) -> bool:
    if _solved(question, question.story.original).ask.kind != "number":
        return True
    drawn = _solved(question, givens)
    key, marked = replace(drawn.variant, further=None).key(), drawn.variant.question
    assert isinstance(marked, Number)
    return is_fair(key, len(marked.mistakes)) and not any(hint_problems(drawn.variant, key))


@lru_cache(maxsize=1024)
def _solved(question: BankQuestion, givens: Hashable) -> Drawn:
    story = question.story
    ask = question.ask() if story.original is None else question.ask(givens)
    if not isinstance(ask, Ask):
        raise CourseError(f"{question.name} must return Ask.number(...), or another Ask.")
    _refuse_unfilled(question, ask)
    _refuse_unknown_steps(question, ask)
    scene = story.scene(givens) if story.scene else ()
    answers: dict[str, Any] = {"__name__": "__main__", "display": print}
    code = [SET_UP]
    for need in question.needs:
        if need.story is story or need.story.original is None:  # any other is only mentioned
            earlier = _solved(need, givens if need.story is story else None).variant
            answers |= earlier.answers
            code += earlier.code
    solution = _solution_cell(question.name, ask)
    own = [part for part in (*scene, *ask.parts) if isinstance(part, Code)] + [solution]
    try:
        for source in (SET_UP, *own):
            run_cell(source, answers, f"the cell {source.replace(BEGIN, '').strip()[:40]!r}")
        formula = _formula(ask)
        marked = _marking(question, ask, answers)
        further = _further(question.name, ask, answers)
    except CourseError as error:
        raise CourseError(f"question {question.name}, given {givens}: {error}") from None
    variant = Variant(marked, question.objective.lesson, answers, code + own, formula=formula)
    return Drawn(replace(variant, further=further), givens, scene, ask, solution)


def _refuse_unfilled(question: BankQuestion, ask: Ask) -> None:
    """A string that lacks its `f` would show students `{c.tp}`."""
    options = [(text, meaning) for menu in ask.menus for text, meaning in menu.items()]
    mistakes = [*ask.mistakes, *ask.rarer, *(meaning for _, meaning in options if meaning != RIGHT)]
    texts = [*ask.parts, *ask.hints, *dict(options), *(known.message for known in mistakes)]
    code = question.ask.__code__
    for text in (text for text in texts if not isinstance(text, Code)):
        for found in re.finditer(r"(?s)```.*?```|`.*?`|\$.*?\$|\{(\w+)[^{}]*\}", text):
            if found[1] in (*code.co_varnames, *code.co_cellvars):
                raise CourseError(
                    f'question {question.name} shows {found[0]} as it is. Begin its string with f".'
                )


def _refuse_unknown_steps(question: BankQuestion, ask: Ask) -> None:
    steps = inspect.signature(ask.varied or (lambda: None))
    for known in (*ask.mistakes, *ask.rarer):
        try:
            steps.bind_partial(**dict(known.changes))
        except TypeError:
            changed = " and ".join(f"`{step}`" for step, _ in known.changes)
            raise CourseError(
                f"question {question.name}: the mistake {known.title!r} changes {changed}, so the "
                "question needs a `varied` function that takes that."
            ) from None


def _solution_cell(name: str, ask: Ask) -> str:
    if ask.kind == "function":
        definition = ast.parse(ask.solution).body[0]
        if not isinstance(definition, ast.FunctionDef) or definition.name != name:
            raise CourseError(f"question {name}: its solution must begin `def {name}(`.")
        lines, first = ask.solution.split("\n"), definition.body[0]
        given = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
        return "\n".join([*lines[:given], f"    {BEGIN}", *lines[given:], f"    {END}"])
    if ask.kind == "written":
        paragraphs = textwrap.dedent(ask.solution).strip().split("\n\n")
        text = "\n\n".join(textwrap.fill(paragraph, _WIDTH - 4) for paragraph in paragraphs)
        return _marked(f'{name} = """\n{text}\n"""')
    return _marked(*ask.working, f"{name} = {ask.solution}") if ask.kind == "number" else ""


def _marked(*lines: str) -> str:
    return "\n".join([BEGIN, *lines, END])


def _marking(question: BankQuestion, ask: Ask, answers: dict[str, Any]) -> Question:
    name, title, points = question.name, question.title, question.points
    common: dict[str, Any] = {"hints": ask.hints, "reread": question.reread}
    if ask.kind == "written":
        return Written(name, title, rubric=ask.rubric, **common)
    if ask.kind == "choice":
        return Choice(name, title, points=points, **common)
    if ask.kind == "function":
        solution = answers[name]
        mistakes = [*_each_way(ask.mistakes, lambda m: _wrong_functions(m, ask, solution))]
        return Function(name, title, points=points, inputs=ask.inputs, mistakes=mistakes, **common)
    formula, case = _formula_and_case(name, ask, answers)
    if not same(got := plain(formula(case)), solved := plain(answers[name])) and ask.formula:
        raise CourseError(f"its formula gives {show(got)}, but its solution {show(solved)}.")
    mistakes = [*_each_way(ask.mistakes, lambda known: known.ways or [_does(known)(formula, case)])]
    return Number(name, title, points=points, tolerance=ask.tolerance, mistakes=mistakes, **common)


def _formula_and_case(name: str, ask: Ask, answers: dict[str, Any]) -> tuple[Formula, Any]:
    if not ask.formula:
        return lambda answer: answer, answers[name]
    return ask.formula, from_variables(ask.case, answers) if callable(ask.case) else ask.case


def _further(
    name: str, ask: Ask, answers: dict[str, Any]
) -> FurtherNumbers | FurtherFunctions | None:
    if ask.kind == "function" and (varied := ask.varied):
        return FurtherFunctions(ask.mistakes, lambda changes: _on_arguments(varied(**changes), ask))
    if ask.kind != "number":
        return None
    formula, case = _formula_and_case(name, ask, answers)

    def ways(known: KnownMistake) -> Sequence[Any]:
        return known.ways or [partial(_does(known), formula, case)]

    changing = [known for known in (*ask.mistakes, *ask.rarer) if not known.ways]
    return FurtherNumbers([*_each_way(ask.rarer, ways)], changing, formula, case)


def _each_way(
    mistakes: Sequence[KnownMistake], ways: Callable[[KnownMistake], Sequence[Any]]
) -> Iterator[Mistake]:
    for known in mistakes:
        for wrong in ways(known):
            yield Mistake(known.title, known.message, wrong=wrong, reread=known.reread)


def _does(known: KnownMistake) -> Callable[..., Any]:
    if known.does is None:
        raise CourseError(f"say what the mistake {known.title!r} gives here, with .giving(...).")
    return known.does


def _wrong_functions(known: KnownMistake, ask: Ask, solution: Callable[..., Any]) -> list[Any]:
    if known.ways:
        return [_on_arguments(way, ask) for way in known.ways]
    if known.changes and ask.varied:
        return [_on_arguments(ask.varied(**dict(known.changes)), ask)]
    does = _does(known)
    if ask.case:
        return [_on_arguments(lambda case: does(ask.formula, case), ask)]
    return [lambda *arguments: does(lambda these: solution(*these), arguments)]


def _on_arguments(function: Callable[..., Any], ask: Ask) -> Callable[..., Any]:
    return (lambda *arguments: function(ask.case(*arguments))) if ask.case else function


def _formula(ask: Ask) -> Callable[..., Any] | None:
    if ask.kind != "function":
        return None
    formula = ask.varied() if ask.varied else ask.formula
    return _on_arguments(formula, ask) if formula else None


def _commented(line: str, why: str) -> list[str]:
    """The comment goes beside the line, or above it if it is long."""
    if len(beside := line + f"  # {why}" * bool(why)) <= _WIDTH:
        return [beside]
    return [*(f"# {part}" for part in textwrap.wrap(why, _WIDTH - 2)), line]


def _with_menus(drawn: Drawn, menus: Sequence[Menu]) -> Drawn:
    """Options get their letters, and reasons their numbers, in the order that they now have."""
    ask, question = drawn.ask, drawn.variant.question
    assert isinstance(question, Choice)
    texts: tuple[dict[str, str], dict[str, str]] = ({}, {})
    right: list[str] = []
    wrong: dict[KnownMistake, list[str]] = {}
    for menu, listed, labels in zip(menus, texts, (ascii_uppercase, "123456789"), strict=False):
        meanings = [*menu.values()]
        if meanings.count(RIGHT) != 1 or len(meanings) < 2:
            raise CourseError(
                f"question {question.name}, given {drawn.givens}: options and reasons each need "
                f"two or more, of which just one is RIGHT. Here {meanings.count(RIGHT)} are."
            )
        for label, (text, meaning) in zip(labels, menu.items(), strict=False):
            listed[label] = text
            (right if meaning == RIGHT else wrong.setdefault(meaning, [])).append(label)
    lists = ["\n".join(f"- **{x}.** {text}" for x, text in listed.items()) for listed in texts]
    solution = _marked(
        *_commented(f'{question.name} = "{right[0]}"', ask.solution),
        *(f"{question.name}_reason = {label}" for label in right[1:]),
    )
    answers = dict(drawn.variant.answers)
    run_cell(solution, answers, f"The solution of {question.name}")
    mistakes = [Mistake(m.title, m.message, wrong=x, reread=m.reread) for m, x in wrong.items()]
    variant = replace(
        drawn.variant, question=replace(question, mistakes=mistakes), answers=answers, menus=texts
    )
    words = [part for part in ask.parts if not isinstance(part, Code)]
    menu_words = [lists[0], *(["Because:", lists[1]] if lists[1] else [])]
    words += [Words(text, paper="") for text in menu_words]  # a paper sets them out from the key
    parts = (*words, *(part for part in ask.parts if isinstance(part, Code)))
    return replace(drawn, variant=variant, ask=replace(ask, parts=parts), solution=solution)
