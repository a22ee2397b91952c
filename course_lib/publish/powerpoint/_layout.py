"""Fit blocks on a slide, in points. pandoc has one size of type, and lets the rest run off."""

import math
from typing import Any
from unicodedata import east_asian_width

from pptx.util import Pt

from course_lib.publish.maths import size_of
from course_lib.publish.powerpoint._blocks import DRAWING, EQUATION, Block, Box
from course_lib.publish.slides import Slide

HEADING, ROOM = Box(28, 14, 664, 44), Box(28, 62, 664, 316)  # of a slide that is 720 by 405
TITLE, _SUBTITLE = Box(60, 60, 600, 150), Box(60, 210, 600, 144)
_SIZES = {"heading": 46, "text": 22, "quote": 22, "code": 17, "printed": 18, "table": 19}
_GAP, _MARGINS, _SMALLEST_PICTURE = 8, 16, 130
# In sizes of type: a line's height, a formula's x-height, and widths.
_LINE, _EX, _LETTER = 1.2, 0.5, {"text": 0.5, "quote": 0.5, "heading": 0.56, "table": 0.56}
_CODE_LETTER, _WIDEST_COLUMN = 0.61, 28


def lay_out(slide: Slide, blocks: list[Block]) -> None:
    heading, *body = blocks
    room = TITLE if slide.is_title else HEADING
    _stack([heading], room, largest=100 if slide.is_title else 59)
    heading.box = room
    if slide.side_picture():
        _stack(body[:-1], ROOM._replace(width=280), above=0.5)
        _stack(body[-1:], ROOM._replace(left=ROOM.left + 300, width=ROOM.width - 300))
    else:
        _stack(body, _SUBTITLE if slide.is_title else ROOM)


def _stack(blocks: list[Block], room: Box, above: float = 0.15, largest: int = 100) -> None:
    """Put them one under another, in the largest type that fits. Pictures share what is left."""
    pictures = sum(block.kind == "picture" for block in blocks)
    gap = min(_GAP, room.height / (3 * len(blocks) or 1))
    free = room.height - gap * (len(blocks) - 1)
    for percent in range(largest, 10, -4):
        heights = [_measure(block, room, percent / 100) for block in blocks]
        spare = free - sum(heights)
        if spare >= min(pictures * _SMALLEST_PICTURE, 0.6 * free):
            break
    top = room.top + (0 if pictures else max(spare, 0) * above)
    for block, wanted in zip(blocks, heights, strict=True):
        height = wanted * free / max(sum(heights), free) if wanted else max(spare, 1) / pictures
        block.box = block.box._replace(top=top, height=height)
        top += height + gap


def _measure(block: Block, room: Box, scale: float) -> float:
    """Choose its type and its width, and estimate its height on the generous side."""
    block.box = room
    if block.kind == "picture":
        return 0
    block.size, soup = scale * _SIZES[block.kind], block.soup
    sizes = map(size_of, soup.select(".maths"))
    formulas = dict(zip(block.shape.iter(EQUATION), sizes, strict=False))
    if (table := block.shape.find(f".//{DRAWING}tbl")) is not None:
        rows = [[_lines(block, cell, formulas) for cell in row.tc_lst] for row in table.tr_lst]
        return _measure_table(block, table, rows)
    inside = room.width - _MARGINS - 27 * bool(soup.find("li"))
    lines = _lines(block, block.shape, formulas)
    block.size = min([block.size, *(inside / (_EX * width) for width, _ in formulas.values())])
    if block.kind in ("code", "printed"):
        block.size = min(block.size, max(inside / max(lines)[0], 10))
    spaces = 0.4 * (len(block.shape.findall(f".//{DRAWING}p")) - 1 + (block.kind == "quote"))
    return block.size * (_height(lines, inside / block.size) + spaces) + 10


def _measure_table(block: Block, table: Any, rows: list[list[list[list[float]]]]) -> float:
    """Also sizes its columns by what they hold. pandoc makes them all alike."""
    longest = [min(max(map(max, cells))[0], _WIDEST_COLUMN) for cells in zip(*rows, strict=True)]
    unwrapped = (block.box.width - 24 * len(longest)) / sum(longest)
    block.size = min(block.size, max(unwrapped, min(1.5 * unwrapped, 15), 8))
    wanted = [block.size * width + 24 for width in longest]
    widths = [width * min(1, block.box.width / sum(wanted)) for width in wanted]
    for column, width in zip(table.tblGrid.gridCol_lst, widths, strict=True):
        column.w = Pt(width)
    insides = [(width - _MARGINS) / block.size for width in widths]
    left = block.box.left + (block.box.width - sum(widths)) / 2
    block.box = block.box._replace(left=left, width=sum(widths))
    return sum(block.size * max(map(_height, cells, insides)) + 7.2 for cells in rows)


def _lines(block: Block, shape: Any, formulas: dict[Any, Any]) -> list[list[float]]:
    """The width and the height of each before it is wrapped, in sizes of type."""
    lines: list[list[float]] = []
    for node in shape.iter(f"{DRAWING}p", f"{DRAWING}br", f"{DRAWING}t", EQUATION):
        if node in formulas:
            width, height = formulas[node]
            lines[-1] = [lines[-1][0] + _EX * width, max(lines[-1][1], _EX * height)]
        elif node.tag == f"{DRAWING}t":
            letters = sum(1 + (east_asian_width(letter) in "WF") for letter in node.text or "")
            lines[-1][0] += letters * _LETTER.get(block.kind, _CODE_LETTER)
        else:
            lines.append([0.1, _LINE])
    return lines or [[0.1, _LINE]]


def _height(lines: list[list[float]], width: float) -> float:
    return sum(tall + _LINE * math.floor(wide / (max(width, 1) + 0.2)) for wide, tall in lines)
