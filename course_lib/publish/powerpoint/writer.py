"""Slides as a PowerPoint file: editable text, tables and equations, and real speaker notes."""

import io
from collections.abc import Iterator

from course_lib.publish.browser import HOW_TO_GET_ONE, find_browser
from course_lib.publish.powerpoint import pandoc
from course_lib.publish.powerpoint._blocks import Block, notes_of, slide_blocks
from course_lib.publish.powerpoint._faithful import is_faithful
from course_lib.publish.powerpoint._layout import lay_out
from course_lib.publish.powerpoint._photographs import photographs
from course_lib.publish.powerpoint._shapes import place, stand_in
from course_lib.publish.slides import Slide

_SMALLEST_TYPE = 10
_CURE = HOW_TO_GET_ONE.removesuffix(".")


def deck_pptx(slides: list[Slide], warnings: list[str]) -> bytes:
    """Whatever the file has to leave out is added to `warnings`."""
    lost: list[list[str]] = [[] for _ in slides]
    contents = list(map(slide_blocks, slides, lost))
    presentation = pandoc.write([block for blocks in contents for block in blocks])
    unsure, has_browser = [], find_browser() is not None
    for number, (slide, blocks, found) in enumerate(zip(slides, contents, lost, strict=True), 1):
        page = blocks[0].slide  # the one that pandoc made for the heading
        lay_out(slide, blocks)
        for block in blocks:
            place(block, page)
            is_good = is_faithful(block)
            if not is_good or block.soup.select_one(".maths"):
                unsure.append((block, page, is_good))
            if not is_good:
                found += _losses(block, has_browser=has_browser)
        page.shapes._spTree.extend(page._element.xpath(".//p:sp[.//@type='sldNum']"))  # read last
        if any(0 < block.size < _SMALLEST_TYPE for block in blocks):
            found.append("it holds so much that its type is tiny: split it")
        if notes := notes_of(slide, found):
            page.notes_slide.notes_text_frame.text = notes
        warnings += [f'on slide {number} ("{slide.name}"), {what}' for what in dict.fromkeys(found)]
    pictures = photographs([block for block, _, _ in unsure]) if has_browser else iter(())
    for block, page, is_good in unsure:
        stand_in(block, page, next(pictures, None), keep=is_good)
    pages, listed = {blocks[0].slide.part for blocks in contents}, presentation.slides._sldIdLst
    for draft in [s for s in listed if presentation.part.related_part(s.rId) not in pages]:
        listed.remove(draft)
        presentation.part.drop_rel(draft.rId)
    presentation.part.rename_slide_parts([kept.rId for kept in listed])
    presentation.core_properties.title = slides[0].name[:255]
    presentation.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _losses(block: Block, *, has_browser: bool) -> Iterator[str]:
    """Of a block that PowerPoint's own shapes cannot show."""
    if block.soup.select_one("a[href]"):
        yield "a link cannot be clicked, as its paragraph is a picture"
    if not has_browser:
        words = " ".join(block.words.split())[:60]
        yield f'"{words}" is plain text, as nothing could draw it. {_CURE}'
