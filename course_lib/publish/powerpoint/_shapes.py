"""Bring the shapes that pandoc wrote together on one slide, each in its place and type."""

import copy
import io
from typing import Any

from lxml import etree
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.oxml import parse_xml

from course_lib.publish.powerpoint._blocks import DRAWING, EQUATION, NOT_IN_XML, Block
from course_lib.publish.powerpoint._reference import fill, move

_FILLS = {"code": "F4F6FA", "quote": "FDF3EA"}
_ADDRESS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# LibreOffice claims to know a14 and then drops the equations, so the choice asks for p14 as well.
_ALTERNATIVES = (
    '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
    f'<mc:Choice Requires="a14 p14" xmlns:a14="{EQUATION[1:-2]}" '
    'xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main"/>'
    "<mc:Fallback/></mc:AlternateContent>"
)


def place(block: Block, page: Any) -> None:
    if block.kind == "picture":
        block.shape = _picture(block, page, block.picture) if block.picture else _words(block, page)
        return
    page.shapes._spTree.append(block.shape)  # a screen reader follows this order
    shape = page.shapes[-1]
    if block.kind != "heading":
        _adopt(block, page)
    move(shape, block.box)
    _set_type(block.shape, block.size)
    if shape.has_text_frame:
        _dress(shape, block)


def stand_in(block: Block, page: Any, photograph: bytes | None, *, keep: bool) -> None:
    """A kept shape is for PowerPoint. Programs that have no equations show its likeness."""
    likeness = _picture(block, page, photograph) if photograph else _words(block, page)
    if keep:
        block.shape.addprevious(alternatives := parse_xml(_ALTERNATIVES))
        alternatives[0].append(block.shape)
        alternatives[1].append(likeness)
    else:
        block.shape.getparent().replace(block.shape, likeness)


def _adopt(block: Block, page: Any) -> None:
    """Its links come along. A slide has one body, so later text carries a copy of that style."""
    block.shape.xpath("*/p:cNvPr")[0].set("id", str(page.shapes._next_shape_id))
    for link in block.shape.iter(f"{DRAWING}hlinkClick"):
        old = block.slide.part.rels[link.get(_ADDRESS)]
        link.set(_ADDRESS, page.part.relate_to(old.target_ref, old.reltype, is_external=True))
    if block.kind != "text" or len(page._element.xpath(".//p:ph[@idx=1]")) > 1:
        block.shape.ph.getparent().remove(block.shape.ph)
        (body,) = page.slide_layout.slide_master._element.xpath("p:txStyles/p:bodyStyle")
        for style in block.shape.xpath("p:txBody/a:lstStyle"):
            style.extend(copy.deepcopy(body))
            etree.SubElement(block.shape.spPr, f"{DRAWING}prstGeom", prst="rect")


def _dress(shape: Any, block: Block) -> None:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    if block.kind != "heading":
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    if block.kind in _FILLS and not block.on_dark:
        fill(shape, _FILLS[block.kind])
    for paragraph in frame.paragraphs:
        if paragraph._p.xpath("a:pPr[a:buNone][not(@marL)]"):  # code, whose lines must line up
            paragraph._p.pPr.set("marL", "0")
        for run in paragraph.runs if block.on_dark else ():
            run.font.color.rgb = RGBColor(255, 255, 255)


def _set_type(element: Any, size: float) -> None:
    """Every run, line break and empty line, and every character of an equation."""
    hundredths = str(round(size * 2) * 50)
    for holder in element.iter("{*}r", f"{DRAWING}br"):
        if (style := holder.find(f"{DRAWING}rPr")) is None:
            holder.insert(len(holder.findall("{*}rPr")), style := etree.Element(f"{DRAWING}rPr"))
            if not holder.tag.startswith(DRAWING):
                etree.SubElement(style, f"{DRAWING}latin", typeface="Cambria Math")
        style.set("sz", hundredths)
    for paragraph in element.iter(f"{DRAWING}p"):
        paragraph.get_or_add_endParaRPr().set("sz", hundredths)


def _picture(block: Block, page: Any, content: bytes) -> Any:
    (left, top, width, height), image = block.box, Image.open(io.BytesIO(content))
    scale = min(width / image.width, height / image.height)
    size = (image.width * scale, image.height * scale)
    shape = page.shapes.add_picture(io.BytesIO(content), 0, 0)
    move(shape, (left + (width - size[0]) / 2, top + (height - size[1]) / 2, *size))
    shape._element.nvPicPr.cNvPr.set("descr", " ".join(NOT_IN_XML.sub("", block.words).split()))
    return shape._element


def _words(block: Block, page: Any) -> Any:
    shape = page.shapes.add_textbox(0, 0, 0, 0)
    shape.text_frame.text = NOT_IN_XML.sub("", block.words)
    move(shape, block.box)
    _set_type(shape._element, min(block.size or 16, 16))
    _dress(shape, block)
    return shape._element
