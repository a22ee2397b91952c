"""A slide's parts, cut into the things that PowerPoint has: text boxes, tables and pictures."""

import contextlib
import html
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from bs4 import BeautifulSoup, Tag
from PIL import ExifTags, Image, ImageOps

from course_lib.publish.markdown import HEADINGS
from course_lib.publish.parts import Part

_PLAYERS = "iframe, video, audio, embed, object, canvas, div:has(> .anim-controls)"
_WRAPPERS = "div, details, figure, section, center, a[href^='#']"
_ON_ITS_OWN_LINE = ("p", "ul", "ol", "dl", "pre", "table", "blockquote")


@dataclass(frozen=True)
class Box:
    """In points."""

    left: float
    top: float
    width: float
    height: float


ROOM = Box(28, 62, 664, 316)  # of a slide that is 720 by 405


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "text", "quote", "code", "printed", "result", "table", "picture"]
    html: str = ""
    picture: bytes = b""  # a picture without any is a drawing, in `html`
    box: Box = ROOM
    size: float = 0  # of its type
    on_dark: bool = False

    @property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self.html, "html.parser")

    @property
    def words(self) -> str:
        """As plain text, with each formula as it was written."""
        soup = self.soup
        if self.kind == "picture":
            return _description(soup(True)[0]) or "A picture"
        for formula in soup.select(".maths"):
            formula.replace_with(f"${' '.join(str(formula['data-tex']).split())}$")
        for link in soup.select("a[href]"):
            link.append("" if link.get_text() == link["href"] else f" ({link['href']})")
        for cell in soup.select(":is(td, th) + :is(td, th)"):
            cell.insert(0, "\t")
        for tag in soup(["p", "li", "tr", "br"]):
            tag.insert_after("\n")
        return re.sub(r"\n\s*\n", "\n", re.sub(r"\s*\t", "\t", soup.get_text())).strip()


def blocks_of(part: Part, warnings: list[str]) -> Iterator[Block]:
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


def hidden_words(part: Part) -> Iterator[str]:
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
            address = str(picture.get("src")) if ";base64," in str(picture.get("src"))[:60] else ""
            image = Part("picture", "", str(picture.get("alt", "")), picture=address)
            yield _picture(image, warnings) if picture.name == "img" else _drawing(picture)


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


def _drawing(svg: Tag) -> Block:
    if not svg.has_attr("viewbox"):  # without one it could not grow to fill its box
        sides = (str(svg.get(side, "300")).removesuffix("px") for side in ("width", "height"))
        svg["viewbox"] = f"0 0 {' '.join(sides)}"
    return Block("picture", str(svg))


def _description(picture: Tag) -> str:
    return str(picture.get("alt") or picture.get("aria-label") or picture.get_text(" ", strip=True))


def _table_blocks(table: Tag, colours: str) -> Iterator[Block]:
    for caption in table("caption"):
        yield Block("text", f"<p><b>{caption.extract().decode_contents()}</b></p>")
    notes = [cell.extract().decode_contents() for cell in table.select("tfoot td:only-child")]
    if table.find(["td", "th"]):
        yield Block("table", colours + str(table))
    yield from (Block("text", f"<p>{note}</p>") for note in notes)


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
