"""A lecture's cells: for its deck and its page, and as a notebook that students can run."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from course_lib.authoring.plan import PlannedAssignment, PlannedSlide
from course_lib.authoring.solution import title_of
from course_lib.publish.executing.outputs import Output
from course_lib.publish.planned._catching_up import catching_up, is_quietened
from course_lib.publish.planned._out_of_place import (
    LESSON_ONLY,
    OWN_ASSIGNMENT,
    relinked,
    without_marked,
)
from course_lib.publish.planned.running_order import RunningOrder
from course_lib.publish.planned.sections import LessonSection
from course_lib.support.notebook import (
    Cell,
    Notebook,
    python_metadata,
    read_notebook,
    slide_type,
    source_of,
    tags_of,
)
from course_lib.support.wording import as_markdown
from course_lib.widgets.embed import EXPLORER_MIME, practice_spec

_MACROS = re.compile(r"(\$\$?)[^$]*\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b[^$]*\1")
_NOT_HANDED_IN = (
    "This is the **lecture**, which you do not hand in. "
    '<span class="jupyter-only">Run each cell as you reach it, with **Shift+Enter**. Run the '
    "folded ones too: they prepare what follows.</span>"
)
_PRACTICE = "practice"  # the tag of a lesson's own cell, for which a lecture has one at its end
_PRACTISE = (
    "## Five minutes of practice\n\nA few questions on what the lectures have covered so far. "
    "Nothing is marked, so a mistake here costs you nothing."
)


def shown_cells(order: RunningOrder, executed: Mapping[Path, Notebook]) -> list[list[Cell]]:
    """A list for each section or slide. The outputs are those of the whole `executed` lessons."""
    groups = [
        [cell for _, cell in _picked(order, item, executed[item.lesson])]
        if isinstance(item, LessonSection)
        else _own(item)
        for item in order.items
    ]
    shown = {"output_type": "display_data", "metadata": {}}
    shown |= {"data": {EXPLORER_MIME: practice_spec(order.lecture.name)}}
    return [_opening(order), *groups, _closing(order, executed, shown)]


def runnable_notebook(order: RunningOrder) -> Notebook:
    """With the lessons' saved outputs. Run from the top, it gives the same again."""
    lessons = {path: read_notebook(path) for path in order.lessons}
    cells = _opening(order)
    current: Path | None = None  # the lesson whose variables are in place
    reached = 0  # how many of its cells have run
    foreign: list[Cell] = []
    for item in order.items:
        if isinstance(item, PlannedSlide):
            cells += _own(item)
            continue
        whole = lessons[item.lesson]["cells"]
        picked = [*_picked(order, item, lessons[item.lesson])]
        for index, (place, cell) in enumerate(picked):
            if _code([later for _, later in picked[index:]]):  # so before a code cell's words
                if item.lesson != current or place < reached:
                    foreign = _code(lessons[current]["cells"][:reached]) if current else []
                    current, reached = item.lesson, 0
                cells += _unseen(catching_up(_code(whole[reached:place]), foreign))
                reached, foreign = place + len(_code([cell])), []
            cells.append(cell)
    cells += _closing(order, lessons)
    about = {"place": [*order.plan.lectures].index(order.lecture.name) + 1}
    metadata = {**python_metadata(), "lecture": about}
    return {
        "cells": [*_renumbered(cells)],
        "metadata": metadata,
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _picked(
    order: RunningOrder, section: LessonSection, lesson: Notebook
) -> Iterator[tuple[int, Cell]]:
    """Each cell with its place in the lesson."""
    anchors = {one.heading.replace(" ", "-") for one in order.sections}

    def address_for(address: str) -> str:
        is_elsewhere = address.startswith("#") and unquote(address[1:]) not in anchors
        return quote(section.lesson.name) * is_elsewhere + address

    passages = order.passages(section)
    if passages and (macros := _macros(lesson["cells"][: passages[0].place])):
        yield passages[0].place, _markdown(macros, "skip")
    is_marked = any(slide_type(cell) in ("slide", "subslide") for cell in lesson["cells"])
    for passage in passages:
        is_code = passage.cell.get("cell_type") == "code"
        cell = lesson["cells"][passage.place] if is_code else passage.cell
        if is_marked and passage is passages[0] and slide_type(cell) in ("", "fragment"):
            cell = {**cell, "metadata": cell["metadata"] | {"slideshow": {"slide_type": "slide"}}}
        for kept in without_marked([cell], (LESSON_ONLY, OWN_ASSIGNMENT)):
            yield passage.place, relinked(kept, address_for)


def _macros(cells: list[Cell]) -> str:
    texts = (source_of(cell) for cell in cells if cell.get("cell_type") == "markdown")
    return " ".join(found[0] for text in texts for found in _MACROS.finditer(text))


def _opening(order: RunningOrder) -> list[Cell]:
    title = [f"# {as_markdown(order.lecture.title)}", as_markdown(order.plan.byline)]
    timing = f"By its notes, this lecture takes {order.minutes:g} minutes."
    notes = [_markdown(f"**Speaker notes.** {timing}", "notes")] if order.minutes else []
    return [_markdown("\n\n".join(title).strip(), "slide"), *notes, _markdown(_NOT_HANDED_IN)]


def _own(slide: PlannedSlide) -> list[Cell]:
    time = f" ({slide.minutes:g} min)" * bool(slide.minutes)
    notes = _markdown(f"**Speaker notes{time}.** {slide.notes}", "notes")
    return [_markdown(slide.text, "slide"), *[notes] * bool(slide.notes or time)]


def _closing(
    order: RunningOrder, lessons: Mapping[Path, Notebook], live: Output | None = None
) -> list[Cell]:
    """Its practice shows `live`, or else the picture that a lesson has saved."""
    cells = []
    if homework := order.homework:
        notes = "**Speaker notes.** Say where the work is handed in."
        lines = "\n".join(map(_set, homework))
        cells += [_markdown(f"## Homework\n\n{lines}", "slide"), _markdown(notes, "notes")]
    taught = (cell for path in order.lessons for cell in _code(lessons[path]["cells"]))
    if practice := next((cell for cell in taught if _PRACTICE in tags_of(cell)), None):
        outputs = [live] if live else practice.get("outputs", [])
        code = f"import course_lib as cl\n\ncl.Practice({json.dumps(order.lecture.name)})"
        cells += [_markdown(_PRACTISE), *(cell | {"outputs": outputs} for cell in _unseen(code))]
    names = [*order.plan.lectures]
    onward = [
        f"**Next lecture:** [{as_markdown(order.plan.lectures[name].title)}]({name}.ipynb)."
        for name in names[names.index(order.lecture.name) + 1 :][:1]
    ]
    if links := ", ".join(_lesson_link(path, lessons[path]) for path in order.lessons):
        onward.append(f"**Further reading.** This lecture draws on {links}.")
    return cells + [_markdown("\n\n".join(onward))] * bool(onward)


def _set(homework: PlannedAssignment) -> str:
    file = f"{homework.name}.ipynb"
    due = f"  \n  Due **{homework.due_in_words}**" * bool(homework.due)
    link = f"[{as_markdown(homework.title)}](../exercises/{file})"
    return f"- **{link}**{due}  \n  Hand in `{file}`, from the folder `exercises`"


def _lesson_link(path: Path, lesson: Notebook) -> str:
    return f"[{title_of(lesson) or as_markdown(path.stem)}]({quote(path.name)})"


def _unseen(code: str) -> Iterator[Cell]:
    """Imports alone are left in view."""
    metadata: dict[str, object] = {"slideshow": {"slide_type": "skip"}}
    if is_quietened(code):
        metadata["jupyter"] = {"source_hidden": True}
    if code:
        lines = code.splitlines(keepends=True)
        yield {"cell_type": "code", "metadata": metadata, "source": lines, "outputs": []}


def _markdown(text: str, kind: str = "skip") -> Cell:
    metadata = {"slideshow": {"slide_type": kind}}
    return {"cell_type": "markdown", "metadata": metadata, "source": text.splitlines(keepends=True)}


def _code(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.get("cell_type") == "code"]


def _renumbered(cells: list[Cell]) -> Iterator[Cell]:
    """Two lessons may use one id, and each counts its runs from 1."""
    runs = count(1)
    for place, original in enumerate(cells, 1):
        cell = {**original, "id": f"cell-{place}"}
        if cell.get("cell_type") == "code":
            run = {"execution_count": next(runs)}
            outputs = [o | run if "execution_count" in o else o for o in cell.get("outputs", [])]
            cell |= run | {"outputs": outputs}
        yield cell
