"""Divide an executed notebook into slides."""

import re
from dataclasses import dataclass, field, replace
from itertools import count

from bs4 import BeautifulSoup

from course_lib.publish._breaks import slide_starts
from course_lib.publish.markdown import Surroundings
from course_lib.publish.maths import size_of
from course_lib.publish.parts import Part, parts_of
from course_lib.support.notebook import Cell, Notebook, slide_type, source_of

_NARROW_PICTURE = 1.6  # width over height: narrower than this leaves room for words beside it
_HALF_WIDTH_COLUMNS = 46
_HALF_WIDTH_EX = 28
_MACRO = r"\\[A-Za-z]{3}"
_HEADING_OR_MACRO = rf"(?mi)#|<h[12]|^ *[-=]+\s*$|{_MACRO}"


@dataclass
class Slide:
    heading: Part | None = None
    running: Part | None = None  # the latest heading before this slide
    section: Part | None = None  # the latest `##` heading
    steps: list[tuple[int, Part]] = field(default_factory=list)  # step 0 shows at once
    notes: list[Part] = field(default_factory=list)
    is_title: bool = False

    @property
    def parts(self) -> list[Part]:
        return [part for _, part in self.steps]

    @property
    def name(self) -> str:
        heading = self.heading or self.running
        return heading.text if heading else ""

    def side_picture(self) -> Part | None:
        """The slide's one picture, if it is larger beside the words than under them."""
        pictures = [part for part in self.parts if part.kind == "picture"]
        others = [part for part in self.parts if part.kind != "picture"]
        if len(pictures) != 1 or not others or self.is_title or any(map(_needs_width, others)):
            return None
        size = pictures[0].picture_size()
        return pictures[0] if size and size[0] < _NARROW_PICTURE * size[1] else None


def slides_of(notebook: Notebook, around: Surroundings) -> list[Slide]:
    """By the cells' slide types or, if no cell starts a slide, by headings and by what fits."""
    cells = [(cell, _parts(cell, around)) for cell in notebook["cells"]]
    marked = any(slide_type(cell) in ("slide", "subslide") for cell, _ in cells)
    on_show = [
        (cell.get("cell_type") == "markdown", parts)
        for cell, parts in cells
        if slide_type(cell) not in ("skip", "notes")
    ]
    starts, places = set() if marked else slide_starts(on_show), count()
    slides, step = [Slide()], 0
    running = section = None
    for cell, parts in cells:
        kind = slide_type(cell)
        if kind == "notes":
            shown = (slide for slide in reversed(slides) if slide.heading or slide.steps)
            next(shown, slides[0]).notes += parts
            continue
        if kind in ("slide", "subslide"):
            slides, step = [*slides, Slide()], 0
        step += kind == "fragment" and bool(parts)
        for part in parts:
            if part.kind == "heading" and (kind != "skip" or part.level <= 2):
                running, section = part, part if part.level <= 2 else section
            if kind == "skip":
                continue
            if next(places) in starts:
                slides, step = [*slides, Slide()], 0
            _place(part, step, slides[-1], running, section)
    slides = [slide for slide in slides if slide.heading or slide.steps or slide.notes]
    for slide in slides:
        slide.is_title = bool(slide.heading and slide.heading.level == 1) and _is_brief(slide)
    return slides


def _parts(cell: Cell, around: Surroundings) -> list[Part]:
    """A skipped cell matters only for its headings and its macros."""
    if slide_type(cell) != "skip":
        return parts_of(cell, around, on_slide=True)
    signs = _HEADING_OR_MACRO if cell.get("cell_type") == "markdown" else _MACRO
    matters = re.search(signs, source_of(cell))
    return parts_of(cell, replace(around, warnings=[]), on_slide=True) if matters else []


def _place(part: Part, step: int, slide: Slide, running: Part | None, section: Part | None) -> None:
    is_first = slide.heading is None and not slide.steps
    if is_first:
        slide.running, slide.section = running, section
    if is_first and part.kind == "heading":
        slide.heading = part
    else:
        slide.steps.append((step, part))


def _is_brief(slide: Slide) -> bool:
    is_prose = all(part.kind in ("text", "heading") and not part.live for part in slide.parts)
    words = (BeautifulSoup(part.html, "html.parser").get_text() for part in slide.parts)
    return is_prose and sum(map(len, words)) < 600


def _needs_width(part: Part) -> bool:
    if part.kind in ("code", "output") and part.text:
        return max(map(len, part.text.splitlines())) > _HALF_WIDTH_COLUMNS
    if part.kind == "explorer" or part.live or "<table" in part.html:
        return True
    formulas = BeautifulSoup(part.html, "html.parser").select(".formula")
    return any(size_of(formula)[0] > _HALF_WIDTH_EX for formula in formulas)
