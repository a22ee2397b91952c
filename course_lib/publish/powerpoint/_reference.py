"""The course's look, as the reference document that pandoc takes its styles from."""

import io
import re
from collections.abc import Iterable
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.oxml.ns import qn
from pptx.util import Pt

from course_lib.publish.powerpoint._layout import HEADING, ROOM, TITLE

_COLOURS = {"dk2": "14213D", "accent1": "14213D", "accent2": "D55E00", "hlink": "2B7FD0"}
_RULED_TABLE = "{69012ECD-51FC-41F1-AA8D-1B2483CD663E}"  # PowerPoint's "Light Style 2 - Accent 1"


def restyled(default: bytes) -> Any:
    """pandoc's own reference document, changed so that slides which a lecturer adds match ours."""
    reference: Any = Presentation(io.BytesIO(default))
    master, opening = reference.slide_master, reference.slide_layouts.get_by_name("Section Header")
    for name, colour in _COLOURS.items():
        _set(master, "theme", f'(<a:{name}>\\s*<a:srgbClr val=")\\w+', colour)
    _set(master, "theme", '(<a:latin typeface=")[^"]*', "Arial")
    _set(reference, "tableStyles", '( def=")[^"]*', _RULED_TABLE)
    for holder, box, style, colour in [
        (master, HEADING, "p:txStyles/p:titleStyle", "tx2"),
        (opening, TITLE, ".//p:sp[1]//a:lstStyle", "bg1"),
    ]:
        move(holder.placeholders[0], box)
        (level,) = holder._element.xpath(f"{style}/a:lvl1pPr")
        level.set("algn", "l")
        level[-1].attrib.update({"b": "1", "cap": "none"})
        level[-1].get_or_change_to_solidFill().get_or_change_to_schemeClr().set("val", colour)
    master._element.xpath("p:txStyles/p:titleStyle//a:defRPr")[0].set("sz", "2700")
    for space in master._element.xpath("p:txStyles/p:bodyStyle//a:spcBef/a:spcPct"):
        space.set("val", "30000")
    move(master.placeholders[1], ROOM)
    move(master.placeholders[-1], (640, 380, 52, 20))  # the slide's number
    opening.placeholders[0].text_frame._bodyPr.set("anchor", "b")
    fill(opening.background, _COLOURS["dk2"])
    footers = master._element.makeelement(qn("p:hf"), dt="0", ftr="0", sldNum="1")
    master._element.find(qn("p:txStyles")).addprevious(footers)
    return reference


def move(shape: Any, box: Iterable[float]) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)


def fill(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(colour)


def _set(owner: Any, name: str, pattern: str, value: str) -> None:
    """In a part that python-pptx keeps only as bytes, what follows the pattern's group."""
    (part,) = (r.target_part for r in owner.part.rels.values() if r.reltype.endswith(f"/{name}"))
    part._blob = re.sub(pattern, rf"\g<1>{value}", part.blob.decode()).encode()
