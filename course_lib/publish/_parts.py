"""What a cell shows, as parts that a slide, a web page or PowerPoint can lay out."""

import base64
import html
import io
import re
from dataclasses import dataclass
from typing import Any, Literal

from bs4 import Tag

from course_lib._notebook import Cell, source_of, tags_of
from course_lib.publish._executing._outputs import WIDGET_VIEW, Output, text_of
from course_lib.publish._markdown import (
    HEADINGS,
    Surroundings,
    highlighted,
    markdown_blocks,
    picture_address,
    preformatted,
    standalone,
)
from course_lib.widgets._embed import EXPLORER_MIME, explorer_html

Kind = Literal["heading", "text", "code", "output", "picture", "explorer"]
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# What Python echoes after a plot or `interact`, such as <Axes: > or Text(0.5, 1, 'ROC').
_ECHO = re.compile(
    r"(?s)[\[(]?(?:array\(\[+)?(?:<(?:Axes|Figure|matplotlib|function|sklearn)|Text\().*"
)


@dataclass(frozen=True)
class Part:
    kind: Kind
    html: str  # for a heading, without the h1 to h6 around it
    text: str = ""  # a heading's words, a cell's source, a picture's description
    level: int = 0  # of a heading
    picture: str = ""  # a data: address; an explorer has one too
    explorer: dict[str, Any] | None = None

    @property
    def anchor(self) -> str:
        """What follows the # in a link to this heading, as in Jupyter."""
        return self.text.replace(" ", "-") if self.kind == "heading" else ""

    @property
    def picture_bytes(self) -> bytes:
        return base64.b64decode(self.picture.partition(",")[2])

    def picture_size(self) -> tuple[int, int] | None:
        """In pixels; None for a drawing, or a file that is no picture."""
        from PIL import ExifTags, Image

        try:
            image = Image.open(io.BytesIO(self.picture_bytes))
            is_sideways = (
                "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation, 1) > 4
            )
            return (image.height, image.width) if is_sideways else image.size
        except (OSError, ValueError):
            return None


def parts_of(cell: Cell, around: Surroundings, *, on_slide: bool) -> list[Part]:
    source = source_of(cell)
    if cell.get("cell_type") == "markdown":
        return [_prose(b) for b in markdown_blocks(source, around, cell.get("attachments"))]
    if cell.get("cell_type") != "code":
        wanted = cell["metadata"].get("raw_mimetype") or cell["metadata"].get("format")
        return [Part("text", str(standalone(source, around)))] if wanted == "text/html" else []
    outputs = [] if "hide-output" in tags_of(cell) and on_slide else _outputs(cell, around)
    if source.strip() and _shows_source(cell, outputs, on_slide=on_slide):
        return [Part("code", highlighted(source.strip("\n"), "python"), source), *outputs]
    return outputs


def _shows_source(cell: Cell, outputs: list[Part], *, on_slide: bool) -> bool:
    if "show-input" in tags_of(cell):
        return True
    is_quiz = any(part.explorer and part.explorer["name"] == "quiz" for part in outputs)
    if is_quiz or (cell["metadata"].get("jupyter") or {}).get("source_hidden"):
        return False
    is_visual = any(part.kind in ("picture", "explorer") for part in outputs)
    return not (on_slide and (is_visual or "hide-input" in tags_of(cell)))


def _prose(block: Tag) -> Part:
    if block.name in HEADINGS:
        words = " ".join(block.get_text().split())
        return Part("heading", block.decode_contents(), words, level=int(block.name[1]))
    images = [block] if block.name == "img" else block.find_all("img")
    if len(images) == 1 and not block.get_text(strip=True):
        address, alt = str(images[0].get("src")), str(images[0].get("alt", ""))
        if address.startswith("data:") and ";base64," in address[:60]:
            return Part("picture", str(images[0]), alt, picture=address)
    return Part("text", str(block))


def _outputs(cell: Cell, around: Surroundings) -> list[Part]:
    parts = [part for output in cell.get("outputs", []) if (part := _output(output, around))]
    if any(part.kind == "picture" for part in parts) or "interact" in source_of(cell):
        parts = [p for p in parts if not (p.kind == "output" and _ECHO.fullmatch(p.text))]
    return parts


def _output(output: Output, around: Surroundings) -> Part | None:
    if output["output_type"] == "stream":
        return _printed(text_of(output["text"])) if output.get("name") != "stderr" else None
    if output["output_type"] == "error":
        return _printed(f"{output['ename']}: {output['evalue']}", "printed error")
    data, metadata = output.get("data", {}), output.get("metadata", {})
    plain = text_of(data.get("text/plain", ""))
    kind = next((kind for kind in _PICTURES if kind in data), "")
    picture = picture_address(kind, text_of(data[kind])) if kind else ""
    about = metadata.get(kind) or {}
    alt = str(about.get("alt") or plain)
    if spec := data.get(EXPLORER_MIME):
        return Part("explorer", explorer_html(spec), alt, picture=picture, explorer=spec)
    if picture:
        width = f' width="{html.escape(str(about["width"]))}"' if about.get("width") else ""
        image = f'<img src="{html.escape(picture)}" alt="{html.escape(alt)}"{width}>'
        return Part("picture", image, alt, picture=picture)
    if WIDGET_VIEW in data:
        controls = html.escape(metadata.get("controls", ""))
        caption = f'<p class="settings">Shown for {controls}. The controls move in Jupyter.</p>'
        return Part("output", caption) if controls else None
    markup = text_of(data.get("text/html", ""))
    if markup and "sk-top-container" not in markup:  # scikit-learn's diagram restyles the page
        return Part("output", str(standalone(markup, around)))
    if (latex := text_of(data.get("text/latex", ""))) and "text/markdown" not in data:
        return Part("text", str(standalone(f"<p>{html.escape(latex)}</p>", around)))
    if prose := data.get("text/markdown"):
        return Part("text", "".join(map(str, markdown_blocks(text_of(prose), around))))
    return _printed(plain)


def _printed(text: str, kind: str = "printed") -> Part | None:
    lines = _COLOUR_CODES.sub("", text).replace("\r\n", "\n").split("\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines).strip("\n")
    return Part("output", preformatted(html.escape(text), text, kind), text) if text else None
