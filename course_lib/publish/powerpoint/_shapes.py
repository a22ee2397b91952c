"""Text boxes, tables and pictures on a PowerPoint slide."""

import contextlib
import io
from typing import Any

from lxml import etree
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Pt

from course_lib.publish.powerpoint._blocks import Block, Box
from course_lib.publish.powerpoint._grid import Cell, Grid
from course_lib.publish.powerpoint._layout import column_widths, row_heights
from course_lib.publish.powerpoint.pandoc import DRAWING, NOT_IN_XML

NIGHT, _WASH = "14213D", "F4F6FA"
_FILLS = {"code": _WASH, "result": _WASH, "quote": "FDF3EA"}


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(
        Pt, (box.left, box.top, box.width, box.height)
    )


def write(shape: Any, paragraphs: list[Any], block: Block) -> None:
    move(shape, block.box)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    if block.kind in ("heading", "quote") or block.soup.select_one(".maths"):
        is_title = block.kind == "heading" and block.on_dark
        frame.vertical_anchor = MSO_ANCHOR.BOTTOM if is_title else MSO_ANCHOR.MIDDLE
    if paragraphs:
        frame._txBody.remove(frame.paragraphs[0]._p)
        frame._txBody.extend(paragraphs)
    _set_type(frame._txBody, block.size)
    for number, paragraph in enumerate(frame.paragraphs):
        style = paragraph._p.get_or_add_pPr()
        is_formula = paragraph._p.find(".//{*}oMathPara") is not None
        style.set("algn", "ctr" if is_formula else "l")
        if not shape.is_placeholder and style.find(f"{DRAWING}buNone") is None:
            style.attrib.update(
                {"marL": str(Pt(22 * (paragraph.level + 1))), "indent": str(Pt(-22))}
            )
            if not len(style):
                etree.SubElement(style, f"{DRAWING}buChar", char="•")
        paragraph.space_before = Pt(
            0.4 * block.size if number and block.kind in ("text", "quote") else 0
        )
        for run in paragraph.runs if block.on_dark else ():
            run.font.color.rgb = RGBColor(255, 255, 255)
    if block.kind in _FILLS and not block.on_dark:
        fill(shape, _FILLS[block.kind])


def fill(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(colour)


def _set_type(element: Any, size: float) -> None:
    """Every run, line break and empty line, and every character of an equation."""
    for holder in element.iter("{*}r", f"{DRAWING}br"):
        style = holder.find(f"{DRAWING}rPr")
        if style is None:
            style = holder.makeelement(f"{DRAWING}rPr")
            holder.insert(len(holder.findall("{*}rPr")), style)
            if not holder.tag.startswith(DRAWING):
                etree.SubElement(style, f"{DRAWING}latin", typeface="Cambria Math")
        style.set("sz", str(round(size * 2) * 50))
    for paragraph in element.iter(f"{DRAWING}p"):
        if paragraph.find(f"{DRAWING}endParaRPr") is None:
            etree.SubElement(paragraph, f"{DRAWING}endParaRPr", sz=str(round(size * 2) * 50))
    for face in element.iter(f"{DRAWING}latin"):
        if face.get("typeface") == "Courier":
            face.set("typeface", "Consolas")


def add_picture(page: Any, content: bytes, room: Box, description: str) -> Any:
    image = Image.open(io.BytesIO(content))
    scale = min(room.width / image.width, room.height / image.height)
    width, height = image.width * scale, image.height * scale
    shape = page.shapes.add_picture(io.BytesIO(content), 0, 0)
    left, top = room.left + (room.width - width) / 2, room.top + (room.height - height) / 2
    move(shape, Box(left, top, width, height))
    shape._element.nvPicPr.cNvPr.set("descr", " ".join(NOT_IN_XML.sub("", description).split()))
    return shape


def add_table(page: Any, block: Block, made: Any) -> Any:
    shape, grid = page.shapes.add_table(1, 1, 0, 0, 1, 1), Grid(block.html)
    shape.table._tbl.getparent().replace(shape.table._tbl, made)
    table, natural = shape.table, column_widths(grid, block.size)
    table.first_row = grid.heading_rows > 0
    for column, width in zip(table.columns, natural, strict=False):
        column.width = Pt(width * block.box.width / sum(natural))
    _set_type(made, block.size)
    heights = row_heights(grid, block.size, block.box.width)
    for number, (row, height) in enumerate(zip(table.rows, heights, strict=False)):
        row.height, below = Pt(height), number - grid.heading_rows
        for cell in row.cells:
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.margin_top = cell.margin_bottom = Pt(0.2 * block.size)
            fill(cell, NIGHT if below < 0 else _WASH if below % 2 else "FFFFFF")
            for run in (r for p in cell.text_frame.paragraphs for r in p.runs if below < 0):
                run.font.color.rgb = RGBColor(255, 255, 255)
    if (len(table.rows), len(table.columns)) == (grid.rows, grid.columns):
        for place in grid.cells:
            _arrange(table, place)
    move(shape, block.box)
    return shape


def _arrange(table: Any, place: Cell) -> None:
    cell = table.cell(place.row, place.column)
    if place.rows * place.columns > 1:
        with contextlib.suppress(ValueError):  # HTML lets two spans overlap
            cell.merge(table.cell(place.row + place.rows - 1, place.column + place.columns - 1))
    is_centred = place.tag.css.match("[style*=center], [align=center], thead [colspan]")
    is_right = place.tag.css.match("[style*=right], [align=right], .dataframe :is(td, thead th)")
    for paragraph in cell.text_frame.paragraphs if is_centred or is_right else ():
        paragraph.alignment = PP_ALIGN.CENTER if is_centred else PP_ALIGN.RIGHT


def add_number(page: Any) -> None:
    shape = page.shapes.add_textbox(Pt(640), Pt(380), Pt(52), Pt(20))
    shape.text_frame.word_wrap = True
    field = (
        f'<a:p xmlns:a="{DRAWING[1:-1]}"><a:pPr algn="r"/><a:fld type="slidenum" '
        'id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"><a:rPr sz="1000"/><a:t/></a:fld></a:p>'
    )
    shape.text_frame._txBody.replace(shape.text_frame.paragraphs[0]._p, parse_xml(field))
