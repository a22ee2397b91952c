"""Have a browser draw what PowerPoint cannot hold."""

import io
import math
from collections.abc import Iterator, Sequence

from PIL import Image

from course_lib.publish.assets import render
from course_lib.publish.powerpoint._blocks import Block
from course_lib.publish.printing import screenshot

_PIXELS_TO_A_POINT = 3
_SHEET = (720, 2400)  # points; a browser cannot photograph a page of any length
_MARGIN = 4


def photographs(blocks: Sequence[Block]) -> Iterator[bytes]:
    """A PNG of each block, in the shape of its box, on a clear ground."""
    for sheet in _sheets(blocks):
        size = (_SHEET[0], math.ceil(sheet[-1][0] + sheet[-1][1].box.height))
        page = screenshot(render("blocks.html", blocks=sheet), size, _PIXELS_TO_A_POINT)
        image = Image.open(io.BytesIO(page))
        for top, block in sheet:
            edges = (0, top, block.box.width, top + block.box.height)
            left, upper, right, lower = (math.ceil(edge * _PIXELS_TO_A_POINT) for edge in edges)
            image.crop((left, upper, right, lower)).save(buffer := io.BytesIO(), "PNG")
            yield buffer.getvalue()


def _sheets(blocks: Sequence[Block]) -> list[list[tuple[int, Block]]]:
    """Pages of blocks, one under another, each with its top."""
    sheets: list[list[tuple[int, Block]]] = []
    top = _SHEET[1]
    for block in blocks:
        if top + block.box.height > _SHEET[1]:
            sheets, top = [*sheets, []], 0
        sheets[-1].append((top, block))
        top += math.ceil(block.box.height) + _MARGIN
    return sheets
