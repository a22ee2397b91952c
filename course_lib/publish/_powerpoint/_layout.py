"""Where things go on a PowerPoint slide, which has no browser to lay it out. Units are points."""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal

from bs4 import BeautifulSoup, Tag

from course_lib.publish._markdown import HEADINGS
from course_lib.publish._parts import Part
from course_lib.publish._slides import Slide

_GAP = 8
_SMALLEST_PICTURE = 130
_SIZES = {"text": 22, "code": 17, "printed": 18, "table": 19}


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float


ROOM = Box(28, 62, 664, 316)  # of a slide that is 720 by 405


@dataclass(frozen=True)
class Block:
    kind: Literal["text", "code", "printed", "table", "picture"]
    html: str = ""
    picture: Part | None = None
    box: Box = ROOM
    size: float = 0  # of its type


def laid_out(slide: Slide, room: Box = ROOM) -> list[Block]:
    """The slide's blocks, each in a box inside `room`, in the largest type that fits."""
    beside = slide.side_picture()
    blocks: list[Block] = []
    for block in (b for part in slide.parts if part is not beside for b in _blocks(part)):
        if blocks and blocks[-1].kind == block.kind == "text":
            block = Block("text", blocks.pop().html + block.html)
        blocks.append(block)
    if beside is None:
        return _stacked(blocks, room)
    right = replace(room, left=room.left + 300, width=room.width - 300)
    return [*_stacked(blocks, replace(room, width=280)), Block("picture", "", beside, right)]


def column_widths(table: str, size: float) -> list[float]:
    """Wide enough for each column's longest cell on one line."""
    rows = _rows(table)
    return [
        max(len(row[i].get_text()) for row in rows if i < len(row)) * 0.56 * size + 24
        for i in range(max(map(len, rows)))
    ]


def row_heights(table: str, size: float, width: float) -> list[float]:
    natural = column_widths(table, size)
    widths = [column * width / sum(natural) - 15 for column in natural]
    return [
        max(_lines(cell, size, room) for cell, room in zip(row, widths, strict=False)) * 1.2 * size
        + 0.5 * size
        for row in _rows(table)
    ]


def _stacked(blocks: list[Block], room: Box) -> list[Block]:
    pictures = sum(block.kind == "picture" for block in blocks)
    free = room.height - _GAP * (len(blocks) - 1)
    for percent in range(100, 10, -4):
        sized = [_sized(block, room, percent / 100) for block in blocks]
        spare = free - sum(block.box.height for block in sized)
        if spare >= min(pictures * _SMALLEST_PICTURE, 0.6 * free):
            break
    squeeze = min(1, free / (free - spare)) if spare < free else 1
    top, placed = room.top + (0 if pictures else min(max(spare, 0) * 0.28, 50)), []
    for block in sized:
        height = max(spare, 1) / pictures if block.picture else block.box.height * squeeze
        placed.append(replace(block, box=replace(block.box, top=top, height=height)))
        top += height + _GAP
    return placed


def _sized(block: Block, room: Box, scale: float) -> Block:
    if block.kind == "picture":
        return replace(block, box=replace(room, height=0))
    size, left, width = _SIZES[block.kind] * scale, room.left, room.width
    soup = BeautifulSoup(block.html, "html.parser")
    if block.kind == "table":
        width = min(width, sum(column_widths(block.html, size)))
        left += (room.width - width) / 2
        height = sum(row_heights(block.html, size, width))
    elif block.kind == "text":
        paragraphs = [tag for tag in soup.find_all(["p", "li"]) if not tag.find("p")] or [soup]
        height = sum(_lines(p, size, width - 30) * 1.2 * size + 0.4 * size for p in paragraphs) + 6
    else:
        lines, inside = soup.get_text().split("\n"), width - 16
        size = min(size, max(inside / (0.61 * max(*map(len, lines), 1)), 10))
        wrapped = sum(math.ceil(max(len(line), 1) * 0.605 * size / inside) for line in lines)
        height = wrapped * 1.2 * size + 10
    return replace(block, size=size, box=Box(left, room.top, width, height))


def _lines(paragraph: Tag, size: float, width: float) -> float:
    """An estimate on the generous side. A fraction or a row of an array adds a line."""
    rows = paragraph.find_all("mtr") or [paragraph]
    extra = len(rows) - 1 + sum(1.1 for row in rows if row.find("mfrac"))
    characters = max(len(row.get_text()) for row in rows) or 1
    return math.ceil(characters * 0.5 * size / max(width, size)) + extra + len(paragraph("br"))


def _rows(table: str) -> list[list[Tag]]:
    rows = [list(row.find_all(["td", "th"])) for row in BeautifulSoup(table, "html.parser")("tr")]
    return [row for row in rows if row]


def _blocks(part: Part) -> Iterator[Block]:
    if part.explorer and part.explorer["name"] == "quiz":
        state = part.explorer["state"]
        options = zip(ascii_uppercase, state["_options"], strict=False)
        lines = [f"<b>{_with_code(state['_question'])}</b>"]
        lines += [f"<b>{letter}.</b> {_with_code(option)}" for letter, (option, _) in options]
        yield Block("text", "".join(f"<p>{line}</p>" for line in lines))
    elif part.picture and part.picture_size():
        yield Block("picture", picture=part)
    elif part.kind in ("picture", "explorer"):  # a drawing, which PowerPoint cannot always show
        words = part.text or (part.explorer or {}).get("description", "")
        yield Block("text", f"<p>[Picture: {html.escape(words)}]</p>")
    elif part.kind == "heading":
        yield Block("text", f"<p><b>{part.html}</b></p>")
    else:
        yield from _html_blocks(part)


def _html_blocks(part: Part) -> Iterator[Block]:
    soup = BeautifulSoup(part.html, "html.parser")
    for tag in soup(["style", "script", "svg", "hr", "iframe", "video", "audio"]):
        tag.extract()
    for tag in soup(["summary", *HEADINGS]):
        tag.name = "p"
    for tag in soup(["div", "blockquote", "details", "figure"]) + soup.select('a[href^="#"]'):
        tag.unwrap()
    images = [image.extract() for image in soup("img")]
    for node in list(soup.children):
        if not node.get_text().strip():
            continue
        if not isinstance(node, Tag):
            yield Block("text", f"<p>{html.escape(str(node))}</p>")
        elif node.name == "table":
            yield from _table_blocks(node)
        elif node.name == "pre":
            language = ' class="python"' if part.kind == "code" else ""
            markup = f"<pre{language}><code>{html.escape(node.get_text())}</code></pre>"
            yield Block("code" if "code" in node.get_attribute_list("class") else "printed", markup)
        else:
            yield Block("text", str(node))
    for image in images:
        address = str(image["src"]) if ";base64," in str(image.get("src"))[:60] else ""
        yield from _blocks(Part("picture", "", str(image.get("alt", "")), picture=address))


def _table_blocks(table: Tag) -> Iterator[Block]:
    for caption in table("caption"):
        yield Block("text", f"<p><b>{caption.extract().decode_contents()}</b></p>")
    notes = [cell.decode_contents() for foot in table("tfoot") for cell in foot.extract()("td")]
    for row in table.select("thead tr")[1:]:  # PowerPoint has one row of headings
        (table.find("tbody") or table).insert(0, row)
    if table.find(["td", "th"]):
        yield Block("table", str(table))
    yield from (Block("text", f"<p>{note}</p>") for note in notes)


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
