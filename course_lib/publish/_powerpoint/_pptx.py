"""Slides as a PowerPoint file: editable text, tables and equations, and real speaker notes."""

import copy
import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.oxml import parse_xml
from pptx.util import Pt

from course_lib.publish._powerpoint._layout import (
    ROOM,
    Block,
    Box,
    column_widths,
    laid_out,
    row_heights,
)
from course_lib.publish._powerpoint._pandoc import DRAWING, EQUATION, on_one_line, take, translate
from course_lib.publish._slides import Slide

_HEADING = Box(28, 14, 664, 44)
_TITLE, _SUBTITLE = Box(60, 70, 600, 150), Box(60, 224, 600, 130)
_NIGHT, _WARM, _WASH = "14213D", "D55E00", "F4F6FA"
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
# LibreOffice claims to know a14 and then drops the equations, so the choice asks for p14 as well.
_ALTERNATIVES = (
    f'<mc:AlternateContent xmlns:mc="{_COMPATIBILITY[1:-1]}"><mc:Choice Requires="a14 p14" '
    'xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" '
    f'xmlns:a14="{EQUATION[1:-2]}"/><mc:Fallback/></mc:AlternateContent>'
)


def deck_pptx(slides: list[Slide]) -> bytes:
    layouts = [laid_out(slide, _SUBTITLE if slide.is_title else ROOM) for slide in slides]
    fragments = [
        fragment
        for slide, blocks in zip(slides, layouts, strict=True)
        for fragment in (_heading(slide), *(block.html for block in blocks), _notes(slide))
    ]
    presentation, translated = translate(fragments)
    drafts, sources = list(presentation.slides._sldIdLst), iter(translated)
    _restyle(presentation)
    for slide, blocks in zip(slides, layouts, strict=True):
        _add_slide(presentation, slide, blocks, sources)
    for draft in drafts:
        presentation.slides._sldIdLst.remove(draft)
        presentation.part.drop_rel(draft.rId)
    presentation.part.rename_slide_parts([kept.rId for kept in presentation.slides._sldIdLst])
    presentation.core_properties.title = slides[0].name[:255]
    presentation.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _heading(slide: Slide) -> str:
    heading = slide.heading or slide.running
    return f"<p>{heading.html}</p>" if heading else ""


def _notes(slide: Slide) -> str:
    notes = Slide(steps=[(0, part) for part in slide.notes])
    return "".join(block.html for block in laid_out(notes))


def _answers(slide: Slide) -> list[str]:
    """A quiz cannot answer for itself in PowerPoint, so the speaker gets its reasons."""
    quizzes = [
        p.explorer["state"] for p in slide.parts if p.explorer and p.explorer["name"] == "quiz"
    ]
    return [
        f"{'Right' if option == quiz['_answer'] else 'Wrong'}: “{option}” {why}".replace("`", "")
        for quiz in quizzes
        for option, why in quiz["_options"]
    ]


def _restyle(presentation: Any) -> None:
    """Changes go into the master slide, so that slides which a lecturer adds look the same."""
    master = presentation.slide_master
    theme = next(r.target_part for r in master.part.rels.values() if r.reltype.endswith("/theme"))
    for name, colour in {"dk2": _NIGHT, "accent1": _NIGHT, "accent2": _WARM}.items():
        entry = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
        theme._blob = re.sub(f"(?s)<a:{name}>.*?</a:{name}>".encode(), entry.encode(), theme.blob)
    theme._blob = re.sub(rb'<a:latin typeface="[^>]*>', b'<a:latin typeface="Arial"/>', theme.blob)
    heading = master._element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    heading.set("algn", "l")
    heading.find(f"{DRAWING}defRPr").attrib.update({"sz": "2700", "b": "1"})
    heading.find(f".//{DRAWING}schemeClr").set("val", "tx2")
    for shape, box in zip(master.placeholders, (_HEADING, ROOM), strict=False):
        _move(shape, box)
    cover = presentation.slide_layouts[0].background.fill
    cover.solid()
    cover.fore_color.rgb = RGBColor.from_string(_NIGHT)


def _add_slide(
    presentation: Any, slide: Slide, blocks: list[Block], sources: Iterator[Any]
) -> None:
    page = presentation.slides.add_slide(presentation.slide_layouts[0 if slide.is_title else 1])
    title, body = page.placeholders
    box, largest = (_TITLE, 46) if slide.is_title else (_HEADING, 27 if slide.heading else 17)
    size = min(
        largest, max(box.width * (3.2 if slide.is_title else 1.85) / len(slide.name or " "), 13)
    )
    _write(title, take(next(sources), "p", page), Block("text", box=box, size=size), slide)
    title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM if slide.is_title else MSO_ANCHOR.MIDDLE
    for block, source in zip(blocks, sources, strict=False):
        if block.picture:
            _add_picture(page, block)
        elif block.kind == "table" and any(s._element.xpath(".//a:tbl") for s in source):
            _add_table(page, block, take(source, "tbl", page)[0])
        elif block.kind == "text" and body is not None:
            _write(body, take(source, "p", page), block, slide)
            body = None
        else:
            _write(page.shapes.add_textbox(0, 0, 0, 0), take(source, "p", page), block, slide)
    for unused in (body, None if slide.name else title):
        if unused is not None:
            unused._element.getparent().remove(unused._element)
    notes = [on_one_line(paragraph) for paragraph in take(next(sources), "p", page)]
    if notes := notes + _answers(slide):
        page.notes_slide.notes_text_frame.text = "\n".join(notes)
    if not slide.is_title:
        _add_number(page)
    for shape in list(page.shapes):
        _offer_equations_as_text(shape._element)


def _move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(
        Pt, (box.left, box.top, box.width, box.height)
    )


def _write(shape: Any, paragraphs: list[Any], block: Block, slide: Slide) -> None:
    _move(shape, block.box)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    if paragraphs:
        frame._txBody.remove(frame.paragraphs[0]._p)
        frame._txBody.extend(paragraphs)
    _set_type(frame._txBody, block.size)
    for paragraph in frame.paragraphs:
        style = paragraph._p.get_or_add_pPr()
        is_formula = paragraph._p.find(".//{*}oMathPara") is not None
        style.set("algn", "ctr" if is_formula else "l")
        if not shape.is_placeholder and style.find(f"{DRAWING}buNone") is None:
            style.attrib.update(
                {"marL": str(Pt(22 * (paragraph.level + 1))), "indent": str(Pt(-22))}
            )
            if not len(style):
                etree.SubElement(style, f"{DRAWING}buChar", char="•")
        paragraph.space_before = Pt(0.4 * block.size if block.kind == "text" else 0)
        for run in paragraph.runs if slide.is_title else ():
            run.font.color.rgb = RGBColor(255, 255, 255)
    if block.kind == "code":
        shape.fill.solid()
        shape.fill.fore_color.rgb = RGBColor.from_string(_WASH)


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


def _add_picture(page: Any, block: Block) -> None:
    from PIL import Image

    assert block.picture is not None
    content, room = io.BytesIO(block.picture.picture_bytes), block.box
    image = Image.open(content)
    if image.format not in ("PNG", "JPEG", "GIF"):
        image.convert("RGBA").save(content := io.BytesIO(), "PNG")
    scale = min(room.width / image.width, room.height / image.height)
    width, height = image.width * scale, image.height * scale
    shape = page.shapes.add_picture(content, 0, 0)
    left, top = room.left + (room.width - width) / 2, room.top + (room.height - height) / 2
    _move(shape, Box(left, top, width, height))
    shape._element.nvPicPr.cNvPr.set("descr", " ".join(block.picture.text.split()))


def _add_table(page: Any, block: Block, made: Any) -> None:
    shape = page.shapes.add_table(1, 1, 0, 0, 1, 1)
    shape.table._tbl.getparent().replace(shape.table._tbl, made)
    natural = column_widths(block.html, block.size)
    for column, width in zip(shape.table.columns, natural, strict=False):
        column.width = Pt(width * block.box.width / sum(natural))
    heights = row_heights(block.html, block.size, block.box.width)
    for row, height in zip(shape.table.rows, heights, strict=False):
        row.height = Pt(height)
        for cell in row.cells:
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.margin_top = cell.margin_bottom = Pt(0.2 * block.size)
    for number, row in enumerate(shape.table.rows):
        for cell in row.cells if number or not shape.table.first_row else ():
            cell.fill.solid()
            cell.fill.fore_color.rgb = RGBColor.from_string("FFFFFF" if number % 2 else _WASH)
    _set_type(made, block.size)
    _move(shape, block.box)


def _add_number(page: Any) -> None:
    shape = page.shapes.add_textbox(Pt(640), Pt(380), Pt(52), Pt(20))
    shape.text_frame.word_wrap = True
    field = (
        f'<a:p xmlns:a="{DRAWING[1:-1]}"><a:pPr algn="r"/><a:fld type="slidenum" '
        'id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"><a:rPr sz="1000"/><a:t/></a:fld></a:p>'
    )
    shape.text_frame._txBody.replace(shape.text_frame.paragraphs[0]._p, parse_xml(field))


def _offer_equations_as_text(shape: Any) -> None:
    """Keynote, Google Slides and LibreOffice would drop a shape that holds an equation."""
    if shape.find(f".//{EQUATION}") is None:
        return
    plain = copy.deepcopy(shape)
    for equation in list(plain.iter(EQUATION)):
        style = next(equation.iter(f"{DRAWING}rPr"), None)
        for number, line in enumerate(on_one_line(equation).split("\n")):
            if number:
                equation.addprevious(equation.makeelement(f"{DRAWING}br"))
            equation.addprevious(run := equation.makeelement(f"{DRAWING}r"))
            etree.SubElement(run, f"{DRAWING}rPr", {} if style is None else dict(style.attrib))
            etree.SubElement(run, f"{DRAWING}t").text = " ".join(line.split())
        equation.getparent().remove(equation)
    shape.addprevious(alternatives := parse_xml(_ALTERNATIVES))
    alternatives[0].append(shape)
    alternatives[1].append(plain)
