"""Where slides begin in a notebook that has no slide types.

Every heading starts one. A section that is too long is cut between cells where it can be, and
never between a figure and the words that go with it, unless the two cannot share a slide.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from bs4 import BeautifulSoup

from course_lib.publish._heights import fit_on_a_slide
from course_lib.publish.parts import Part

_POINTS_ON = re.compile(r"(?i):$|\b(below|following|next (figure|plot|cell|chart|table))\b")
_POINTS_BACK = re.compile(r"(?i)^(figure|fig\.|table|source)\s*[\d:]|\babove\b(?! +[-−]?\d)")
_ALL_ITALIC = re.compile(r"<p><em>(?:(?!</em>).)*</em>\.?</p>", re.DOTALL)


@dataclass(frozen=True)
class _Piece:
    place: int  # among all the parts that are shown
    cell: int
    is_prose: bool  # written in a Markdown cell, and no picture
    part: Part


_Group = list[_Piece]


def slide_starts(cells: Sequence[tuple[bool, list[Part]]]) -> set[int]:
    """The places of the parts that start a slide. A cell is (is it Markdown?, its parts)."""
    flat = [(n, written, part) for n, (written, parts) in enumerate(cells) for part in parts]
    sections: list[_Group] = []
    for place, (cell, written, part) in enumerate(flat):
        if part.kind == "heading" or not sections:
            sections.append([])
        is_prose = written and part.kind == "text" and not part.live
        sections[-1].append(_Piece(place, cell, is_prose, part))
    return {slide[0].place for section in sections for slide in _slides(section)}


def _slides(section: _Group) -> list[_Group]:
    heading = section[:1] if section[0].part.kind == "heading" else []
    body = section[len(heading) :]
    slides = [heading]
    if heading and heading[0].part.level == 1 and not all(piece.is_prose for piece in body):
        while body[0].is_prose and body[0].cell <= section[1].cell and not _points_on(body[0]):
            heading.append(body.pop(0))  # the line under a title
        slides.append([])
    for group in _groups(body):
        for chunk in (whole := list(_small_enough(group))):
            held = [piece for piece in slides[-1] if piece.part.kind != "heading"]
            if held and not _fits(held + (group if chunk is whole[0] else chunk)):
                slides.append([])
            slides[-1] += chunk
    return [slide for slide in slides if slide]


def _groups(body: _Group) -> list[_Group]:
    """Each code cell or figure with its words, and the other prose a cell at a time."""
    runs = [list(run) for _, run in groupby(body, lambda piece: piece.is_prose or -piece.cell - 1)]
    groups: list[_Group] = []
    lead: _Group = []
    was_led = False
    for number, run in enumerate(runs):
        if not run[0].is_prose:
            if not lead and groups and groups[-1][-1].part.kind == "code":
                groups[-1] += run  # the cell before showed nothing: it prepared this one
                continue
            groups.append(lead + run)
            was_led, lead = bool(lead), []
            continue
        if number + 1 < len(runs):
            run, lead = _divided(run, follows=number > 0, was_led=was_led)
        cells = _by_cell(run)
        if groups and cells:
            groups[-1] += cells.pop(0)
        groups += cells
    return groups


def _divided(prose: _Group, *, follows: bool, was_led: bool) -> tuple[_Group, _Group]:
    """The prose before a figure, as the part that is not about it and the part that is."""
    last = _by_cell(prose)[-1]
    if follows and _points_back(prose[-1]):
        return prose, []
    if follows and len(last) == len(prose):  # one cell between two figures
        if not was_led and not any(map(_points_on, prose)):
            return prose, []  # this author writes under figures
        last = _by_thought(prose)[-1]
    return prose[: -len(last)], last


def _small_enough(group: _Group) -> Iterator[_Group]:
    """The group whole or, if it cannot fit, cut at the weakest of its joints."""
    if len(group) == 1 or _fits(group):
        yield group
        return
    joints = sorted(range(1, len(group)), key=lambda n: abs(n - len(group) / 2))
    cut = min(joints, key=lambda n: _hold(group[n - 1], group[n]))
    yield from _small_enough(group[:cut])
    yield from _small_enough(group[cut:])


def _hold(before: _Piece, after: _Piece) -> int:
    """How much it would hurt to end a slide between these two."""
    if before.part.kind == "code" and before.cell == after.cell:
        return 4
    if before.is_prose and _points_on(before):
        return 3
    if before.is_prose and not after.is_prose:
        return 2
    return int(after.is_prose and not before.is_prose)


def _by_cell(pieces: _Group) -> list[_Group]:
    return [list(cell) for _, cell in groupby(pieces, lambda piece: piece.cell)]


def _by_thought(prose: _Group) -> list[_Group]:
    """Paragraphs, each with the list or formula that it announces."""
    thoughts = [prose[:1]]
    for before, piece in pairwise(prose):
        if not _points_on(before):
            thoughts.append([])
        thoughts[-1].append(piece)
    return thoughts


def _fits(pieces: _Group) -> bool:
    return fit_on_a_slide([piece.part for piece in pieces])


def _words(piece: _Piece) -> str:
    return BeautifulSoup(piece.part.html, "html.parser").get_text().strip()


def _points_on(piece: _Piece) -> bool:
    return bool(_POINTS_ON.search(_words(piece)))


def _points_back(piece: _Piece) -> bool:
    is_caption = _POINTS_BACK.search(_words(piece)) or _ALL_ITALIC.fullmatch(piece.part.html)
    return bool(is_caption) and not _points_on(piece)
