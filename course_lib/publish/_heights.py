"""Whether parts fit on one slide, judged from deck.css without a browser.

It assumes 32 px type. A slide can go down to 28 px, which is the margin for error.
"""

import math
from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag

from course_lib.publish.maths import size_of
from course_lib.publish.parts import Part

_WIDTH, _HEIGHT, _TYPE = 1180, 580, 32
_LINE, _GAP, _LETTER, _EX = 1.32 * _TYPE, 0.72 * _TYPE, 0.44 * _TYPE, 0.55 * _TYPE
_FIGURE = 300  # the least at which its labels can be read from the back of a room
_PLAYER = 60


def fit_on_a_slide(parts: Sequence[Part]) -> bool:
    if sum(part.kind == "picture" for part in parts) > 1:
        return False
    return sum(map(_height, parts)) + _GAP * (len(parts) - 1) <= _HEIGHT


def _height(part: Part) -> float:
    if part.kind in ("explorer", "picture"):
        return _HEIGHT if part.explorer else _FIGURE
    return _block(BeautifulSoup(part.html, "html.parser"))


def _block(markup: Tag) -> float:
    """Takes `markup` apart: first what has a height of its own, then the running text."""
    height = 0.0
    while tag := markup.select_one("pre, table, img, video, audio, iframe, .formula, svg"):
        height += _own_height(tag.extract())
    height += 1.4 * _TYPE * len(markup("blockquote")) + _LINE * len(markup("br"))
    paragraphs = [tag.extract() for tag in reversed(markup(["p", "li"]))]
    lines = [_lines(tag, _WIDTH - 60) for tag in (*paragraphs, markup)]
    return height + _LINE * sum(lines) + 0.5 * _TYPE * max(len(paragraphs) - 1, 0)


def _own_height(tag: Tag) -> float:
    if tag.name == "pre":
        lines = tag.get_text().split("\n")
        size = min(max(_WIDTH / (0.605 * max(map(len, lines)) + 2.2), 19), 0.86 * _TYPE)
        wrapped = sum(math.ceil(len(line) / 100) or 1 for line in lines)
        return size * (1.42 * wrapped + (1.4 if tag.css.match(".code") else 0.5))
    if tag.name == "table":
        rows = [[_lines(cell, _WIDTH / len(row)) for cell in row] for row in _rows(tag)]
        return 0.88 * _TYPE * sum(1.25 * max(row) + 0.72 for row in rows)
    if tag.css.match(".formula"):
        return _EX * size_of(tag)[1] + 0.5 * _TYPE
    given = str(tag.get("height", ""))
    if given.endswith("ex"):  # a formula in a line of text
        return max(_EX * float(given[:-2]) - _LINE, 0)
    return int(given) if given.isdecimal() else _PLAYER if tag.name == "audio" else 420


def _rows(table: Tag) -> list[list[Tag]]:
    return [cells for row in table("tr") if (cells := list(row(["td", "th"])))]


def _lines(tag: Tag, width: float) -> int:
    return math.ceil(len(" ".join(tag.get_text().split())) * _LETTER / width)
