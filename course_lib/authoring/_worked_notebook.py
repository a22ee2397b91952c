"""Lay the bank's questions out as a worked notebook. `_blanks` makes the exercise from that."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby

from course_lib.authoring._blanks import notebook_of
from course_lib.authoring._own_cells import ASK_FOR_THE_ID, id_argument
from course_lib.authoring.asks import Code
from course_lib.authoring.bank import MENTION, SCENE_QUESTION, BankQuestion, Story
from course_lib.authoring.drawing import SET_UP, Drawn, draw
from course_lib.authoring.excerpts import Excerpt
from course_lib.authoring.outline import Outline
from course_lib.authoring.picks import Pick, minutes_of, names_in, with_needs
from course_lib.authoring.solution import names_set, parse
from course_lib.authoring.variant import Variant
from course_lib.judging.own_numbers import TERM_COMMENT, Draw
from course_lib.support.errors import CourseError
from course_lib.support.notebook import Cell, Notebook, source_of

_COUNTS = "No One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen"
_DERIVED = (
    "*`course build` writes this notebook. To change it, edit `{source}` or the questions in "
    "`bank/`.*"
)
_INSTRUCTIONS = """\
- Replace each `...` with your answer, run the cell, and then run the `check` under it. Keep the \
names as they are.
- For a number you can type the calculation itself. Give rates as fractions from 0 to 1.
- Write functions with plain Python or numpy, not `course_lib` or scikit-learn. They are given \
lists; `np.asarray` turns a list into an array. Do not round what they return.
- Stuck? `check.hint("{name}")` gives one hint at a time. Checks and hints cost no marks.

Numbers and stories are made up, except where a question loads real data."""
_HAND_IN = """\
## Hand in

Choose **Kernel ▸ Restart Kernel and Run All Cells**, so that you see what the grader will see, \
and read the summary below. Then save this notebook and hand in the `.ipynb` file."""


@dataclass(frozen=True)
class Numbers:
    """Which variants to lay out. With no seed, those with the original givens."""

    seed: str | None = None
    draw: Draw = field(default_factory=Draw)
    student: str = ""
    own_seeds: Mapping[str, str] = field(default_factory=dict)  # by question


def lay_out(
    name: str, source: str, outline: Outline, edition: int, listed: Sequence[Pick], which: Numbers
) -> tuple[Notebook, list[Variant]]:
    """The notebook, and its variants with their prompts as the notebook puts them."""
    questions = with_needs(listed)
    places = dict(zip(questions, accumulate(int(_is_numbered(q)) for q in questions), strict=True))
    numbers: dict[BankQuestion, int] = {}
    scenes: dict[Story, int] = {}  # the number of the question that set each
    opening = [f"# {outline.title}", _intro(outline, questions)]
    opening += [_INSTRUCTIONS.format(name=names_in(questions)[0])] * outline.instructions
    opening += [ASK_FOR_THE_ID] * bool(which.student)
    (note,) = _cells("derived", [_DERIVED.format(source=source)])
    cells = [note | {"metadata": {"slideshow": {"slide_type": "notes"}}}]  # students get no notes
    cells += [*_cells("start", [*opening, _first_cell(name, edition, which)])]
    variants = []
    setters: dict[str, tuple[Pick, str]] = {}  # who last set each variable, and how
    for question in questions:
        number = places[question]
        if isinstance(question, Excerpt):
            cells += question.cells_as(places)
            variants += question.variants_as(places)
            setters |= {name: (question, how) for name, how in _set_in(question.code).items()}
            continue
        drawn = draw(question, which.own_seeds.get(question.name, which.seed))
        story, start = question.story, len(cells)
        numbers[question] = number
        is_first = story not in scenes
        mentions = {SCENE_QUESTION: scenes.setdefault(story, number)}
        mentions |= {f"{other}": n for other, n in numbers.items()}
        if is_first and story.heading:
            cells += _cells(f"story-{len(scenes)}", [f"## {story.heading}", *drawn.scene])
        parts = _parts(drawn, sets_scene=is_first and not story.heading)
        parts[:0] = [f"## {number}. {question.heading}"] if question.heading else []
        parts = [_numbered(part, mentions, question) for part in parts]
        answer = [Code(drawn.solution), Code(f'check("{question.name}")'), *drawn.ask.after]
        cells += _cells(question.name, [*parts, *answer])
        shown = (*(drawn.scene if is_first else ()), *parts, answer[0])
        code = (part for part in shown if isinstance(part, Code))
        setters |= {name: (question, how) for name, how in _set_in(code).items()}
        _refuse_clashes(question, drawn, setters)
        borrowed = "" if is_first or story.heading else _words(drawn.scene)
        variants.append(
            replace(
                drawn.variant,
                prompt=_words(parts),
                recap=drawn.ask.recap or borrowed,
                numbers=drawn.numbers,
                cells=[cell for cell in cells[start:] if source_of(cell) not in answer[:2]],
                safe_hints=True,
            )
        )
    cells += _cells("end", [_HAND_IN, Code("check.summary()")])
    asked = {variant.question.name: variant.numbers for variant in variants}
    return notebook_of(cells, name, edition, asked, which.draw), variants


def _first_cell(name: str, edition: int, which: Numbers) -> Code:
    """It repeats what the stamp says, since some editors drop a notebook's metadata."""
    arguments = [f'"{name}"', *[f"edition={edition}"] * (edition > 1)]
    arguments += [id_argument(which.student)] * bool(which.student)
    term = [TERM_COMMENT + which.draw.term] * bool(which.draw.term)
    return Code(SET_UP, "", *term, f"check = cl.Checker({', '.join(arguments)})")


def _is_numbered(pick: Pick) -> bool:
    return bool(pick.variants if isinstance(pick, Excerpt) else pick.heading)


def _set_in(parts: Iterable[str]) -> dict[str, str]:
    return names_set(*(statement for part in parts for statement in parse(part).body))


def _refuse_clashes(
    question: BankQuestion, drawn: Drawn, setters: dict[str, tuple[Pick, str]]
) -> None:
    """Questions share one notebook, so one may overwrite what a later one still needs."""
    cells = drawn.variant.code
    needed = {*_set_in(cell for cell in cells if isinstance(cell, Code))}
    needed |= {node.id for node in ast.walk(parse(drawn.solution)) if isinstance(node, ast.Name)}
    for name, how in _set_in(cells).items():
        other, now = setters.get(name, (question, how))
        if name in needed and now != how and other is not question:
            raise CourseError(
                f"{other.name} overwrites `{name}`, which {question.name} still needs. Put "
                f"{other.name} after {question.name}."
            )


def _intro(outline: Outline, questions: Sequence[Pick]) -> str:
    count = sum(map(_is_numbered, questions))
    words = dict(enumerate(_COUNTS.split())).get(count, str(count))
    minutes = 5 * max(1, round(minutes_of(questions) / 5))
    intro = outline.intro.replace("{count} questions", "{count} question" + "s" * (count != 1))
    return intro.replace("{count}", words).replace("{minutes}", str(minutes))


def _parts(drawn: Drawn, *, sets_scene: bool) -> list[str]:
    """A scene's paragraphs come before the question's, and its code before the question's code."""
    own = list(drawn.ask.parts)
    if not sets_scene:
        return [f"{drawn.ask.again} {own[0]}", *own[1:]] if drawn.ask.again else own
    at = next((n for n, part in enumerate(own) if isinstance(part, Code)), len(own))
    own[at:at] = [part for part in drawn.scene if isinstance(part, Code)]
    return [part for part in drawn.scene if not isinstance(part, Code)] + own


def _numbered(part: str, mentions: dict[str, int], question: BankQuestion) -> str:
    def number(mention: re.Match[str]) -> str:
        if mention[0] not in mentions:
            raise CourseError(f"{question.name} mentions {mention[1]}. Add that to its needs.")
        return str(mentions[mention[0]])

    return type(part)(MENTION.sub(number, part))


def _words(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if not isinstance(part, Code))


def _cells(name: str, parts: Iterable[str]) -> Iterator[Cell]:
    """Paragraphs in a row share a cell."""
    sources: list[str] = []
    for is_code, run in groupby(parts, lambda part: isinstance(part, Code)):
        row = list(run)
        sources += row if is_code else [_words(row)]
    for place, source in enumerate(sources, 1):
        cell = {
            "id": f"{re.sub('[^A-Za-z0-9]', '-', name)[:60]}-{place}",
            "metadata": {},
            "source": source.splitlines(keepends=True),
        }
        if isinstance(source, Code):
            yield {**cell, "cell_type": "code", "execution_count": None, "outputs": []}
        else:
            yield {**cell, "cell_type": "markdown"}
