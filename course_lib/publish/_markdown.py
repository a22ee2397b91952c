"""A notebook's Markdown and HTML, made to stand alone: maths typeset, pictures inlined."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune
from bs4 import BeautifulSoup, Comment, Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from course_lib.publish._executing._outputs import text_of
from course_lib.publish._formulas import HiddenFormulas, typeset_html
from course_lib.publish._maths import Typesetter

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_REMOTE = re.compile(r"(?:[A-Za-z][\w+.-]+:|//)")


@dataclass
class Surroundings:
    """Where a notebook lives, where its links should lead, and what went amiss on the way."""

    folder: Path | None = None
    links: Mapping[Path, str] = field(default_factory=dict)  # a linked file -> its address
    warnings: list[str] = field(default_factory=list)
    typesetter: Typesetter = field(default_factory=Typesetter)


def highlighted(code: str, language: str) -> str:
    try:
        body = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        body = html.escape(code)
    return preformatted(body.rstrip("\n"), code, "code")


def preformatted(markup: str, text: str, kind: str) -> str:
    """`--characters` lets a slide choose the largest type at which no line wraps."""
    columns = max(map(len, text.splitlines()), default=1)
    return f'<pre class="{kind}" style="--characters:{max(columns, 1)}"><code>{markup}</code></pre>'


def markdown_blocks(
    source: str, around: Surroundings, attachments: Mapping[str, Any] | None = None
) -> list[Tag]:
    """The paragraphs, headings, lists and tables of a Markdown cell."""
    formulas = HiddenFormulas(source)
    plugins = ["table", "strikethrough", "url"]
    markup = str(
        mistune.create_markdown(renderer=_Renderer(formulas), plugins=plugins)(formulas.text)
    )
    soup = _parsed(
        re.sub(r"<[^<>]*>", lambda tag: formulas.as_written(tag[0], html.escape), markup)
    )
    formulas.typeset(soup, around.typesetter, around.warnings)
    _cut_loose(soup, around, attachments or {})
    for unsafe in soup.find_all(["script", "style"]):  # JupyterLab drops these too
        unsafe.decompose()
    for paragraph in soup.find_all("p"):
        if not paragraph.find() and not paragraph.get_text().strip(" \n"):
            paragraph.decompose()  # it held only macros
    return [
        node if isinstance(node, Tag) else node.wrap(soup.new_tag("p"))
        for node in list(soup.children)
        if isinstance(node, Tag) or str(node).strip()
    ]


def standalone(markup: str, around: Surroundings) -> BeautifulSoup:
    """Balanced HTML that needs no other file."""
    soup = _parsed(markup)
    typeset_html(soup, around.typesetter, around.warnings)
    _cut_loose(soup, around, {})
    return soup


def _parsed(markup: str) -> BeautifulSoup:
    """Comments go, as they may be private."""
    soup = BeautifulSoup(f"{markup}<!---->", "html.parser")
    for comment in soup.find_all(string=lambda node: isinstance(node, Comment)):
        comment.extract()
    return soup


def _cut_loose(soup: BeautifulSoup, around: Surroundings, attachments: Mapping[str, Any]) -> None:
    for image in soup.find_all("img"):
        _inline(image, around, attachments)
    for link in soup.find_all("a", href=True):
        _redirect(link, around)
    for corner in soup.find_all("th"):
        if not corner.get_text(strip=True) and not corner.find():
            corner.name = "td"  # a screen reader would announce an empty heading


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, formulas: HiddenFormulas) -> None:
        super().__init__(escape=False, allow_harmful_protocols=True)
        self._formulas = formulas

    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(self._formulas.as_written(code), (info or "text").split()[0])


def _inline(image: Tag, around: Surroundings, attachments: Mapping[str, Any]) -> None:
    address = str(image.get("src", ""))
    name = unquote(address.removeprefix("attachment:").removeprefix("file://").split("?")[0])
    if not image.has_attr("alt"):
        image["alt"] = "Picture" if address.startswith("data:") else Path(name).stem
    if address.startswith("data:"):
        return
    kind = mimetypes.guess_type(name)[0] or ""
    if address.startswith("attachment:") and attachments.get(name):
        kind, value = next(iter(attachments[name].items()))
        image["src"] = picture_address(kind, text_of(value))
    elif address.lower().startswith(("http:", "https:", "//")):
        around.warnings.append(f"the picture {address} needs the network: link to a saved copy")
    elif kind.startswith("image/") and around.folder and (around.folder / name).is_file():
        content = base64.b64encode((around.folder / name).read_bytes()).decode("ascii")
        image["src"] = f"data:{kind};base64,{content}"
    else:
        around.warnings.append(f"the picture {name} was not found beside the notebook")
        image.replace_with(f"[{image['alt'] or name}]")


def picture_address(kind: str, value: str) -> str:
    """A notebook's picture as a data: address. Notebooks hold SVG as text, the rest as base64."""
    if value.lstrip().startswith("<"):
        value = base64.b64encode(value.encode("utf-8", "replace")).decode("ascii")
    return f"data:{kind};base64,{''.join(value.split())}"


def _redirect(link: Tag, around: Surroundings) -> None:
    """A link to a file that is not being published keeps its words and stops being a link."""
    address = str(link["href"]).strip()
    if address.lower().startswith("javascript:"):
        link.unwrap()
    elif not _REMOTE.match(address) and not address.startswith("#"):
        name, mark, anchor = address.partition("#")
        name = unquote(name).replace("\0", "")
        target = around.folder and around.links.get((around.folder / name).resolve())
        if target:
            link["href"] = target + mark + anchor
        else:
            link.unwrap()
