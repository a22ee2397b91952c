"""A slide's parts, cut into the things that PowerPoint has: text boxes, tables and pictures."""

import contextlib
import html
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from bs4 import BeautifulSoup, Tag
from PIL import ExifTags, Image, ImageOps

from course_lib.publish.markdown import HEADINGS
from course_lib.publish.parts import Part
from course_lib.publish.slides import Slide

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
EQUATION = "{http://schemas.microsoft.com/office/drawing/2010/main}m"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PLAYERS = "iframe, video, audio, embed, object, canvas, div:has(> .anim-controls)"
_WRAPPERS = "div, details, figure, section, center, a[href^='#']"
_ON_ITS_OWN_LINE = ("p", "ul", "ol", "dl", "pre", "table", "blockquote")


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


_NOWHERE = Box(0, 0, 0, 0)


@dataclass
class Block:
    kind: Literal["heading", "text", "quote", "code", "printed", "table", "picture"]
    html: str = ""
    picture: bytes = b""  # a picture without any is a drawing, in `html`
    on_dark: bool = False
    slide: Any = None  # where pandoc wrote it
    shape: Any = None  # the XML that pandoc wrote
    box: Box = _NOWHERE
    size: float = 0  # of its type

    @property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self.html, "html.parser")

    @property
    def words(self) -> str:
        """As plain text, with each formula as it was written."""
        soup = self.soup
        if self.kind == "picture":
            tag = soup(True)[0]
            said = tag.get("alt") or tag.get("aria-label") or tag.get_text(" ", strip=True)
            return str(said or "A picture")
        for formula in soup.select(".maths"):
            formula.replace_with(f"${' '.join(str(formula['data-tex']).split())}$")
        for link in soup.select("a[href]"):
            link.append("" if link.get_text() == link["href"] else f" ({link['href']})")
        for cell in soup.select(":is(td, th) + :is(td, th)"):
            cell.insert(0, "\t")
        for tag in soup(["p", "li", "tr", "br"]):
            tag.insert_after("\n")
        return re.sub(r"\n\s*\n", "\n", re.sub(r"\s*\t", "\t", soup.get_text())).strip()


def slide_blocks(slide: Slide, warnings: list[str]) -> list[Block]:
    """Its heading first, and a picture that goes beside the rest last."""
    heading, beside = slide.heading or slide.running, slide.side_picture()
    blocks = [Block("heading", f"<span>{heading.html if heading else ''}</span>")]
    for part in sorted(slide.parts, key=lambda part: part is beside):
        for block in _blocks_of(part, warnings):
            if _is_plain_prose(blocks[-1]) and _is_plain_prose(block):
                blocks[-1].html += block.html
            else:
                blocks.append(block)
    return [replace(block, on_dark=slide.is_title) for block in blocks]


def notes_of(slide: Slide, warnings: list[str]) -> str:
    blocks = [block for part in slide.notes for block in _blocks_of(part, warnings)]
    if any(block.kind == "picture" for block in blocks):
        warnings.append("the notes have only the description of a picture")
    hidden = (words for part in (*slide.notes, *slide.parts) for words in _hidden_words(part))
    return NOT_IN_XML.sub("", "\n".join([*(block.words for block in blocks), *hidden]))


def _is_plain_prose(block: Block) -> bool:
    """Other text may have to be a picture, which should take no neighbours with it."""
    return block.kind == "text" and not block.soup.select_one(".maths, [style], pre, table")


def _blocks_of(part: Part, warnings: list[str]) -> Iterator[Block]:
    if part.explorer and part.explorer["name"] == "quiz":
        state = part.explorer["state"]
        options = zip(ascii_uppercase, state["_options"], strict=False)
        lines = [f"<b>{_with_code(state['_question'])}</b>"]
        lines += [f"<b>{letter}.</b> {_with_code(option)}" for letter, (option, _) in options]
        yield Block("text", "".join(f"<p>{line}</p>" for line in lines))
    elif part.picture or part.kind in ("picture", "explorer"):
        yield _picture(part, warnings)
    elif part.kind == "heading":
        yield Block("text", f"<p><b>{part.html}</b></p>")
    else:
        yield from _html_blocks(part, warnings)


def _hidden_words(part: Part) -> Iterator[str]:
    """What a click would reveal in the deck. In PowerPoint the speaker has it, in the notes."""
    if part.explorer and part.explorer["name"] == "quiz":
        for option, why in (quiz := part.explorer["state"])["_options"]:
            verdict = "Right" if option == quiz["_answer"] else "Wrong"
            yield f"{verdict}: “{option}” {why}".replace("`", "")
    elif not part.explorer:
        for details in BeautifulSoup(part.html, "html.parser").select("details:not([open])"):
            yield Block("text", str(details).replace("</summary>", "</summary><br>")).words


def _picture(part: Part, warnings: list[str]) -> Block:
    words = html.escape(part.text or (part.explorer or {}).get("description", ""))
    with contextlib.suppress(OSError, ValueError):
        return Block("picture", f'<img alt="{words}">', _upright(part.picture_bytes))
    if part.picture.startswith("data:image/svg"):
        return Block("picture", f'<img src="{html.escape(part.picture)}" alt="{words}">')
    warnings.append(f'PowerPoint has only the description of the picture "{html.unescape(words)}"')
    return Block("text", f"<p>[Picture: {words}]</p>")


def _upright(content: bytes) -> bytes:
    """In a format that PowerPoint reads, and turned as a browser would turn it."""
    image = Image.open(io.BytesIO(content))
    is_turned = "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation, 1) != 1
    if image.format in ("PNG", "JPEG", "GIF") and not is_turned:
        return content
    turned, buffer = ImageOps.exif_transpose(image), io.BytesIO()
    if image.format in ("JPEG", "MPO"):
        turned.save(buffer, "JPEG", quality=92, icc_profile=image.info.get("icc_profile"))
    else:
        turned.convert("RGBA").save(buffer, "PNG")
    return buffer.getvalue()


def _html_blocks(part: Part, warnings: list[str]) -> Iterator[Block]:
    soup = BeautifulSoup(part.html, "html.parser")
    if live := part.live or (soup.find("script") and "a script"):
        warnings.append(f"{live} cannot play in PowerPoint: show the HTML deck for it")
        for tag in soup("script"):
            tag.extract()
        for tag in soup.select(_PLAYERS):
            tag.replace_with("[Plays in the HTML deck]")
    styles = [str(tag.extract()) for tag in soup.select("style:not(svg *)")]
    colours = "".join(style for style in styles if "color" in style)  # as of a pandas Styler
    for details in soup.select("details:not([open])"):
        details.replace_with(details.find("summary") or "")
    for tag in soup(["summary", "figcaption", *HEADINGS]):
        tag.name = "p"
    for tag in soup.select("div.alert"):
        tag.name = "blockquote"
    for tag in soup.select(_WRAPPERS):
        if tag.name != "a":
            tag.insert_before(soup.new_tag("hr"))
            tag.insert_after(soup.new_tag("hr"))
        tag.unwrap()
    for node in _paragraphs(soup):
        pictures = [tag.extract() for tag in node.select("img, svg:not(.maths *, svg *)")]
        if node.name == "table":
            yield from _table_blocks(node, colours)
        elif node.name == "pre":
            language = ' class="python"' if part.kind == "code" else ""
            markup = f"<pre{language}><code>{html.escape(node.get_text())}</code></pre>"
            yield Block("code" if "code" in node.get_attribute_list("class") else "printed", markup)
        elif node.name == "blockquote":
            yield Block("quote", "".join(map(str, _paragraphs(node))))
        elif node.get_text().strip():
            yield Block("text", str(node))
        for picture in pictures:
            if not picture.has_attr("viewbox"):  # without one, a drawing could not fill its box
                sides = (str(picture.get(side, "300")) for side in ("width", "height"))
                picture["viewbox"] = f"0 0 {' '.join(sides)}".replace("px", "")
            address = str(picture.get("src")) if ";base64," in str(picture.get("src"))[:60] else ""
            image = Part("picture", "", str(picture.get("alt", "")), picture=address)
            yield (
                _picture(image, warnings)
                if picture.name == "img"
                else Block("picture", str(picture))
            )


def _paragraphs(holder: Tag) -> list[Tag]:
    """Its children, with loose words in paragraphs, and each displayed formula in its own."""
    found = [Tag(name="p")]
    for node in list(holder.children):
        name = node.name if isinstance(node, Tag) else ""
        if isinstance(node, Tag) and name == "p" and node.select_one(":scope > .formula"):
            found += [*_paragraphs(node), Tag(name="p")]
        elif isinstance(node, Tag) and name in _ON_ITS_OWN_LINE:
            found += [node, Tag(name="p")]
        elif isinstance(node, Tag) and node.css.match(".formula"):
            found += [node.wrap(Tag(name="p")), Tag(name="p")]
        elif name == "hr":
            found.append(Tag(name="p"))
        else:
            found[-1].append(node)
    return [node for node in found if node.get_text().strip() or node.find(["img", "svg"])]


def _table_blocks(table: Tag, colours: str) -> Iterator[Block]:
    for caption in table("caption"):
        yield Block("text", f"<p><b>{caption.extract().decode_contents()}</b></p>")
    notes = [cell.extract().decode_contents() for cell in table.select("tfoot td:only-child")]
    if table.find(["td", "th"]):
        yield Block("table", colours + str(table))
    yield from (Block("text", f"<p>{note}</p>") for note in notes)


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
