"""A question of the bank, on paper."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from course_lib.authoring.asks import Code, Words
from course_lib.authoring.bank import SCENE_QUESTION, BankQuestion
from course_lib.authoring.drawing import Drawn, draw
from course_lib.authoring.paper._givens import (
    data_in,
    needs_computer,
    refuse_real_data,
    written_out,
)
from course_lib.authoring.paper._working import steps_of
from course_lib.authoring.paper.posed import (
    CannotCarryError,
    Page,
    Passage,
    Posed,
    Step,
    builds_on,
    key_on_paper,
)
from course_lib.authoring.solution import BEGIN, parse, run_cell, stretches
from course_lib.judging.key import QuestionKey
from course_lib.judging.values import plain, same, show
from course_lib.support.errors import CourseError


def pose_drawn(question: BankQuestion, seed: str | None, points: float | None, page: Page) -> Posed:
    drawn, story = draw(question, seed), question.story
    ask = drawn.ask
    key = _key(question, seed if story.draw or ask.menus else None, points)
    if ask.needs_computer:
        raise CannotCarryError("needs a computer")
    words, working = [*on_paper(ask.parts)], tuple(_working(drawn, key))
    number = page.last + bool(question.heading or not page.last or _absent(question, page))
    scene: list[str] = []
    if absent := _absent(question, page):
        if not ask.recap:
            raise builds_on(absent[0])
        words.insert(0, ask.recap)
    elif story not in page.told:
        scene = [*on_paper(drawn.scene)]
    elif ask.again:
        words[0] = f"{ask.again} {words[0]}".replace(SCENE_QUESTION, str(page.told[story]))
    if not story.heading:
        scene, words = [], scene + words
    posed = Posed(
        key,
        number,
        question.heading or question.title,
        words=_passages(words, page.numbers),
        minutes=question.minutes,
        story=_passages([f"## {story.heading}", *scene] if scene else [], page.numbers),
        blanks=tuple(ask.blanks),
        opening=drawn.solution.partition(BEGIN)[0].rstrip(),
        working=working,
    )
    if not absent:
        page.told.setdefault(story, number)
    return posed


@lru_cache(maxsize=256)
def _key(question: BankQuestion, seed: str | None, points: float | None) -> QuestionKey:
    return key_on_paper(draw(question, seed).variant.worth(points))


def _absent(question: BankQuestion, page: Page) -> list[str]:
    return [need.name for need in question.needs if need.name not in page.numbers]


def on_paper(parts: Iterable[str]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Words) and part.paper is not None:
            yield from filter(None, [part.paper])
        elif isinstance(part, Code):
            yield from filter(None, [written_out(parse(part).body)])
        else:
            yield part


def _passages(paragraphs: Iterable[str], numbers: Mapping[str, int]) -> tuple[Passage, ...]:
    def number(mention: re.Match[str]) -> str:
        if mention[1] not in numbers:
            raise builds_on(mention[1] or "an earlier question")
        return str(numbers[mention[1]])

    return tuple(Passage(re.sub(r"⟦(\w*)⟧", number, text)) for text in paragraphs)


def _working(drawn: Drawn, key: QuestionKey) -> Iterator[Step]:
    if key.kind == "function":
        yield Step(drawn.ask.solution, is_code=True)
    elif key.kind == "choice" and drawn.ask.solution:
        yield Step("", drawn.ask.solution)
    elif key.kind == "number":
        if drawn.ask.blanks and len(drawn.ask.blanks) != key.length:
            raise CourseError(f"question {key.name} needs one of `blanks` for each of its numbers.")
        source, values = _arithmetic(drawn, key)
        for statement in parse(source).body:
            yield from steps_of(source, statement, values, key.name, drawn.ask.blanks)


def _arithmetic(drawn: Drawn, key: QuestionKey) -> tuple[str, Mapping[str, object]]:
    """The lines that lead to the answer from what a paper shows, and the variables they set."""
    if not drawn.ask.by_hand:
        given = (cell for cell in drawn.variant.code if isinstance(cell, Code))
        for statement in (statement for cell in given for statement in parse(cell).body):
            if data_in(statement) is None:
                raise needs_computer(statement)
        source = "\n".join(stretches(drawn.solution, key.name)[1].lines)
        refuse_real_data(parse(source).body)
        return source, drawn.variant.answers
    *lines, last = drawn.ask.by_hand
    source = "\n".join([*lines, f"{key.name} = {last}"])
    values: dict[str, object] = {}
    run_cell(source, values, f"`by_hand` of question {key.name}")
    if not same(got := plain(values[key.name]), key.expected):
        raise CourseError(
            f"question {key.name}, given {drawn.givens}: `by_hand` gives {show(got)}, but its "
            f"solution {show(key.expected)}."
        )
    return source, values
