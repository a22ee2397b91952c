"""Slides as a PowerPoint file: editable text, tables and equations, and real speaker notes."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree
from pptx.oxml import parse_xml

from course_lib.publish.browser import HOW_TO_GET_ONE, find_browser
from course_lib.publish.powerpoint._blocks import ROOM, Block, blocks_of, hidden_words
from course_lib.publish.powerpoint._faithful import is_faithful
from course_lib.publish.powerpoint._grid import Grid
from course_lib.publish.powerpoint._layout import HEADING, laid_out
from course_lib.publish.powerpoint._photographs import photographs
from course_lib.publish.powerpoint._shapes import (
    NIGHT,
    add_number,
    add_picture,
    add_table,
    fill,
    move,
    write,
)
from course_lib.publish.powerpoint.pandoc import DRAWING, EQUATION, NOT_IN_XML, take, translate
from course_lib.publish.slides import Slide

_WARM = "D55E00"
_SMALLEST_TYPE = 10
_CURE = HOW_TO_GET_ONE.removesuffix(".")
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
# LibreOffice claims to know a14 and then drops the equations, so the choice asks for p14 as well.
_ALTERNATIVES = (
    f'<mc:AlternateContent xmlns:mc="{_COMPATIBILITY[1:-1]}"><mc:Choice Requires="a14 p14" '
    'xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" '
    f'xmlns:a14="{EQUATION[1:-2]}"/><mc:Fallback/></mc:AlternateContent>'
)


def deck_pptx(slides: list[Slide], warnings: list[str]) -> bytes:
    """Whatever the file has to leave out is added to `warnings`."""
    lost: list[list[str]] = [[] for _ in slides]
    layouts = [laid_out(slide, found) for slide, found in zip(slides, lost, strict=True)]
    presentation, translated = translate([_fragment(b) for blocks in layouts for b in blocks])
    drafts, sources = list(presentation.slides._sldIdLst), iter(translated)
    _restyle(presentation)
    unsure, has_browser = [], find_browser() is not None
    for slide, blocks, found in zip(slides, layouts, lost, strict=True):
        page = presentation.slides.add_slide(presentation.slide_layouts[0 if slide.is_title else 1])
        for block, shape in _add_blocks(page, blocks, sources):
            is_good = block.kind != "picture" and is_faithful(shape, block)
            if not is_good or shape.find(f".//{EQUATION}") is not None:
                unsure.append((page, block, shape, is_good))
            if not is_good and block.soup.select_one("a[href]"):
                found.append("a link cannot be clicked, as its paragraph is a picture")
            if not is_good and not has_browser:
                words = " ".join(block.words.split())[:60]
                found.append(f'"{words}" is plain text, as nothing could draw it. {_CURE}')
        if any(0 < block.size < _SMALLEST_TYPE for block in blocks):
            found.append("it holds so much that its type is tiny: split it")
        if notes := _notes(slide, found):
            page.notes_slide.notes_text_frame.text = notes
        if not slide.is_title:
            add_number(page)
    pictures = photographs([block for _, block, _, _ in unsure]) if has_browser else iter(())
    for page, block, shape, is_good in unsure:
        _stand_in(shape, _likeness(page, block, next(pictures, None)), keep=is_good)
    for number, (slide, found) in enumerate(zip(slides, lost, strict=True), 1):
        warnings += [f'on slide {number} ("{slide.name}"), {what}' for what in dict.fromkeys(found)]
    for draft in drafts:
        presentation.slides._sldIdLst.remove(draft)
        presentation.part.drop_rel(draft.rId)
    presentation.part.rename_slide_parts([kept.rId for kept in presentation.slides._sldIdLst])
    presentation.core_properties.title = slides[0].name[:255]
    presentation.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _fragment(block: Block) -> str:
    """What pandoc is given: a formula's MathML, without its drawing."""
    soup = block.soup
    for formula in soup.select(".maths"):
        formula.replace_with(formula("math")[0])
    if block.kind == "table":
        return Grid(str(soup)).html()
    return "" if block.kind == "picture" else str(soup)


def _notes(slide: Slide, lost: list[str]) -> str:
    blocks = [block for part in slide.notes for block in blocks_of(part, lost)]
    if any(block.kind == "picture" for block in blocks):
        lost.append("the notes have only the description of a picture")
    hidden = (words for part in (*slide.notes, *slide.parts) for words in hidden_words(part))
    return NOT_IN_XML.sub("", "\n".join([*(block.words for block in blocks), *hidden]))


def _restyle(presentation: Any) -> None:
    """Changes go into the master slide, so that slides which a lecturer adds look the same."""
    master = presentation.slide_master
    theme = next(r.target_part for r in master.part.rels.values() if r.reltype.endswith("/theme"))
    for name, colour in {"dk2": NIGHT, "accent1": NIGHT, "accent2": _WARM}.items():
        entry = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
        theme._blob = re.sub(f"(?s)<a:{name}>.*?</a:{name}>".encode(), entry.encode(), theme.blob)
    theme._blob = re.sub(rb'<a:latin typeface="[^>]*>', b'<a:latin typeface="Arial"/>', theme.blob)
    heading = master._element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    heading.set("algn", "l")
    heading.find(f"{DRAWING}defRPr").attrib.update({"sz": "2700", "b": "1"})
    heading.find(f".//{DRAWING}schemeClr").set("val", "tx2")
    for shape, box in zip(master.placeholders, (HEADING, ROOM), strict=False):
        move(shape, box)
    fill(presentation.slide_layouts[0].background, NIGHT)


def _add_blocks(
    page: Any, blocks: list[Block], sources: Iterator[Any]
) -> Iterator[tuple[Block, Any]]:
    """Yields each block with the XML of its shape, unless it is a picture that is ready."""
    spare = dict(zip(("heading", "text"), page.placeholders, strict=True))
    for block, source in zip(blocks, sources, strict=False):
        if block.picture:
            add_picture(page, block.picture, block.box, block.words)
        elif block.kind == "table" and any(s._element.xpath(".//a:tbl") for s in source):
            yield block, add_table(page, block, take(source, "tbl", page)[0])._element
        elif block.html:
            shape = spare.pop(block.kind, None) or page.shapes.add_textbox(0, 0, 0, 0)
            page.shapes._spTree.append(shape._element)  # a screen reader follows this order
            write(shape, take(source, "p", page), block)
            yield block, shape._element
    for unused in spare.values():
        unused._element.getparent().remove(unused._element)


def _likeness(page: Any, block: Block, picture: bytes | None) -> Any:
    """The XML of a picture of the block or, with no browser to take one, of its plain words."""
    if picture:
        return add_picture(page, picture, block.box, block.words)._element
    shape = page.shapes.add_textbox(0, 0, 0, 0)
    shape.text_frame.text = NOT_IN_XML.sub("", block.words)
    for paragraph in shape.text_frame.paragraphs:
        etree.SubElement(paragraph._p.get_or_add_pPr(), f"{DRAWING}buNone")
    write(shape, [], replace(block, size=min(block.size or 16, 16)))
    return shape._element


def _stand_in(shape: Any, likeness: Any, *, keep: bool) -> None:
    """A kept shape is for PowerPoint. Programs that have no equations show its likeness."""
    if keep:
        shape.addprevious(alternatives := parse_xml(_ALTERNATIVES))
        alternatives[0].append(shape)
        alternatives[1].append(likeness)
    else:
        shape.getparent().replace(shape, likeness)
