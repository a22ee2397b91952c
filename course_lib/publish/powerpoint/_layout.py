"""Where things go on a PowerPoint slide, which has no browser to lay it out. Units are points."""

import copy
import math
from dataclasses import replace

from bs4 import Tag

from course_lib.publish.maths import size_of
from course_lib.publish.powerpoint._blocks import ROOM, Block, Box, blocks_of
from course_lib.publish.powerpoint._grid import Grid
from course_lib.publish.slides import Slide

HEADING = Box(28, 14, 664, 44)
_TITLE, _SUBTITLE = Box(60, 70, 600, 150), Box(60, 224, 600, 130)
_GAP = 8
_SMALLEST_PICTURE = 130
_SIZES = {"text": 22, "quote": 22, "code": 17, "printed": 18, "result": 20, "table": 19}
_LETTER = 0.5  # of the type's size: the width of a letter, and a formula's x-height


def laid_out(slide: Slide, warnings: list[str]) -> list[Block]:
    """The slide's heading and then its other blocks, each in the largest type that fits."""
    beside, room = slide.side_picture(), _SUBTITLE if slide.is_title else ROOM
    blocks: list[Block] = []
    for block in (
        b for part in slide.parts if part is not beside for b in blocks_of(part, warnings)
    ):
        if blocks and _is_plain_prose(blocks[-1]) and _is_plain_prose(block):
            block = Block("text", blocks.pop().html + block.html)
        elif block.kind == "printed" and not (blocks and blocks[-1].kind in ("code", "printed")):
            block = replace(block, kind="result")  # with its code hidden, it is the slide's figure
        blocks.append(block)
    if beside is None:
        placed = _stacked(blocks, room)
    else:
        right = replace(room, left=room.left + 300, width=room.width - 300)
        picture = replace(next(blocks_of(beside, warnings)), box=right)
        placed = [*_stacked(blocks, replace(room, width=280), is_centred=True), picture]
    return [replace(block, on_dark=slide.is_title) for block in (_heading(slide), *placed)]


def column_widths(grid: Grid, size: float) -> list[float]:
    """Wide enough for each cell on one line."""
    widths = [24.0] * grid.columns
    for cell in sorted(grid.cells, key=lambda cell: cell.columns):
        under = range(cell.column, cell.column + cell.columns)
        lacking = _letters(cell.tag) * 0.56 * size + 24 - sum(widths[i] for i in under)
        for i in under:
            widths[i] += max(lacking, 0) / cell.columns
    return widths


def row_heights(grid: Grid, size: float, width: float) -> list[float]:
    natural, heights = column_widths(grid, size), [0.0] * grid.rows
    for cell in grid.cells:
        room = sum(natural[cell.column : cell.column + cell.columns]) * width / sum(natural) - 15
        height = _lines(cell.tag, size, room) / cell.rows * 1.2 * size + 0.5 * size
        heights[cell.row] = max(heights[cell.row], height, 1.7 * size)
    return heights


def _heading(slide: Slide) -> Block:
    heading = slide.heading or slide.running
    box, largest = (_TITLE, 46) if slide.is_title else (HEADING, 27 if slide.heading else 17)
    fitting = box.width * (3.2 if slide.is_title else 1.85) / len(slide.name or " ")
    markup = f"<p>{heading.html}</p>" if heading else ""
    return Block("heading", markup, box=box, size=min(largest, max(fitting, 13)))


def _is_plain_prose(block: Block) -> bool:
    """Other text may have to be a picture, which should take no neighbours with it."""
    return block.kind == "text" and not block.soup.select_one(".maths, [style], pre, table")


def _stacked(blocks: list[Block], room: Box, *, is_centred: bool = False) -> list[Block]:
    pictures = sum(block.kind == "picture" for block in blocks)
    gap = min(_GAP, room.height / (3 * len(blocks) or 1))
    free = room.height - gap * (len(blocks) - 1)
    for percent in range(100, 10, -4):
        sized = [_sized(block, room, percent / 100) for block in blocks]
        spare = free - sum(block.box.height for block in sized)
        if spare >= min(pictures * _SMALLEST_PICTURE, 0.6 * free):
            break
    squeeze = min(1, free / (free - spare)) if spare < free else 1
    above = spare / 2 if is_centred else min(spare * 0.28, 50)
    top, placed = room.top + (0 if pictures else max(above, 0)), []
    for block in sized:
        height = max(spare, 1) / pictures if block.kind == "picture" else block.box.height * squeeze
        placed.append(replace(block, box=replace(block.box, top=top, height=height)))
        top += height + gap
    return placed


def _sized(block: Block, room: Box, scale: float) -> Block:
    if block.kind == "picture":
        return replace(block, box=replace(room, height=0))
    size, left, width, soup = _SIZES[block.kind] * scale, room.left, room.width, block.soup
    if block.kind == "table":
        grid = Grid(block.html)
        size = min(size, max(size * 1.4 * width / sum(column_widths(grid, size)), 8))
        width = min(width, sum(column_widths(grid, size)))
        left += (room.width - width) / 2
        height = sum(row_heights(grid, size, width))
    elif block.kind in ("text", "quote"):
        widest = max((size_of(formula)[0] for formula in soup.select(".maths")), default=1)
        size = min(size, (width - 20) / (widest * _LETTER))
        paragraphs = [tag for tag in soup(["p", "li", "pre"]) if not tag.find("p")] or [soup]
        lines = (_lines(p, size, width - 20 if p.name == "p" else width - 45) for p in paragraphs)
        height = sum(count * 1.2 * size + 0.4 * size for count in lines)
        height += 12 if block.kind == "quote" else 0
    else:
        rows, inside = soup.get_text().split("\n"), width - 16
        size = min(size, max(inside / (0.61 * max(*map(len, rows), 1)), 10))
        wrapped = sum(math.ceil(max(len(row), 1) * 0.605 * size / inside) for row in rows)
        height = wrapped * 1.2 * size + 10
        if block.kind == "result":
            width = min(width, 0.61 * size * max(map(len, rows)) + 20)
            left += (room.width - width) / 2
    return replace(block, size=size, box=Box(left, room.top, width, height))


def _letters(paragraph: Tag) -> float:
    """How many letters wide it is."""
    words = copy.copy(paragraph)
    formulas = [formula.extract() for formula in words.select(".maths")]
    return len(words.get_text().strip()) + sum(size_of(formula)[0] for formula in formulas)


def _lines(paragraph: Tag, size: float, width: float) -> float:
    """An estimate on the generous side. A tall formula adds to it."""
    wrapped = math.ceil(max(_letters(paragraph), 1) * _LETTER * size / max(width, size) - 1e-6)
    heights = (size_of(formula)[1] * _LETTER / 1.2 for formula in paragraph.select(".maths"))
    breaks = paragraph.get_text().count("\n") if paragraph.name == "pre" else len(paragraph("br"))
    return wrapped + max([1, *heights]) - 1 + breaks
