"""Have pandoc write a presentation with a slide for each block."""

import io
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from pptx import Presentation

from course_lib.publish.powerpoint._blocks import EQUATION, NOT_IN_XML, Block
from course_lib.publish.powerpoint._reference import restyled
from course_lib.support.errors import CourseError

_HOW_TO_GET_IT = (
    "Install pandoc 2.15 or newer from https://pandoc.org/installing.html (on Debian: "
    "sudo apt-get install pandoc; with conda: conda install -c conda-forge pandoc)."
)
_OPTIONS = ("--from=html-native_divs", "--slide-level=2", "--metadata=monofont:Consolas")
# Other tags, such as <hr> and <main>, can make pandoc start a slide or leave some out.
_INLINE = (
    "a:not([href^='#']), b, strong, i, em, u, s, del, sub, sup, code, kbd, br, q, math, math *"
)
_BLOCKS = "p, ul, ol, li, dl, dt, dd, pre, blockquote"
_TABLE = ":is(table, thead, tbody, tfoot, tr, td, th):not(td *, th *)"
_TITLE = ".//p:sp[.//p:ph/@type='title']"


def require_pandoc() -> str:
    if found := shutil.which("pandoc"):
        return found
    raise CourseError(f"A PowerPoint file needs pandoc, which is not on PATH. {_HOW_TO_GET_IT}")


def write(blocks: Sequence[Block]) -> Any:
    """The presentation. Each block is told its slide and its shape; with no shape it is a picture.

    Given a whole slide, pandoc would start another after each table or picture.
    """
    with tempfile.TemporaryDirectory(prefix="course-") as name:
        reference = Path(name, "reference.pptx")
        restyled(_run("--print-default-data-file=reference.pptx")).save(reference)
        options = (*_OPTIONS, f"--reference-doc={reference}", "--to=pptx", "--output=-")
        presentation = Presentation(_declared(_run(*options, given="".join(map(_html, blocks)))))
    titled = [s for s in presentation.slides if s._element.xpath(f"{_TITLE}//a:p/*[*]")]
    if len(titled) != len(blocks):
        raise CourseError("pandoc lost count of the slides: simplify the notebook's raw HTML.")
    for block, slide in zip(blocks, titled, strict=True):
        wanted = _TITLE if block.kind == "heading" else ".//*[*/p:nvPr/p:ph/@idx=1][.//a:p/*]"
        block.slide, block.shape = slide, next(iter(slide._element.xpath(wanted)), None)
        if block.shape is None:
            block.kind = "picture"
    return presentation


def _html(block: Block) -> str:
    soup = BeautifulSoup("" if block.kind == "picture" else block.html, "lxml")
    for formula in soup.select(".maths"):
        formula.replace_with(formula("math")[0])
    for picture in soup(["img", "svg"]):
        picture.extract()
    kept = {"heading": _INLINE, "table": f"{_INLINE}, {_BLOCKS}, {_TABLE}"}
    for tag in soup.select(f"body :not({kept.get(block.kind, f'{_INLINE}, {_BLOCKS}')})"):
        tag.name = "p" if tag.name == "tr" else "span"
    for code in soup.select("pre:not(.python)"):
        code["class"] = "default"  # with no language, its lines would be one run of text
    for cell in soup.select(".dataframe :is(td, thead th):not([style])"):
        cell["align"] = "right"
    for cell in soup("th"):  # pandoc would move a row of these to the top
        cell.wrap(soup.new_tag("td")).attrs, cell.name = cell.attrs, "b"
    content = soup.body.decode_contents() if soup.body else ""
    if block.kind != "heading":
        return f"<h2>-</h2>{content}"
    level = 1 if block.on_dark else 2
    return f"<h{level}>{content if soup.get_text().strip() else '&ZeroWidthSpace;'}</h{level}>"


def _run(*options: str, given: str = "") -> bytes:
    text = NOT_IN_XML.sub("", given).encode("utf-8", "replace")
    done = subprocess.run([require_pandoc(), *options], input=text, capture_output=True)
    if done.returncode or not done.stdout:
        said = done.stderr.decode("utf-8", "replace").strip()[-300:]
        raise CourseError(f"pandoc failed: {said} {_HOW_TO_GET_IT}")
    return done.stdout


def _declared(content: bytes) -> io.BytesIO:
    """Some versions of pandoc leave the namespace of an equation in a table undeclared."""
    declared, buffer = f'<a14:m xmlns:a14="{EQUATION[1:-2]}">'.encode(), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as made, zipfile.ZipFile(buffer, "w") as whole:
        for name in made.namelist():
            whole.writestr(name, made.read(name).replace(b"<a14:m>", declared))
    return buffer
