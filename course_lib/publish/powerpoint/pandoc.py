"""Have pandoc translate HTML into PowerPoint's own paragraphs, tables and equations."""

import io
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pptx import Presentation

from course_lib.support.errors import CourseError

_HOW_TO_GET_IT = (
    "Install pandoc 2.15 or newer from https://pandoc.org/installing.html (on Debian: "
    "sudo apt-get install pandoc; with conda: conda install -c conda-forge pandoc)."
)
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
EQUATION = "{http://schemas.microsoft.com/office/drawing/2010/main}m"
_ADDRESS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MARKER = "course-fragment"


def require_pandoc() -> str:
    if found := shutil.which("pandoc"):
        return found
    raise CourseError(f"A PowerPoint file needs pandoc, which is not on PATH. {_HOW_TO_GET_IT}")


def translate(fragments: Sequence[str]) -> tuple[Any, list[list[Any]]]:
    """A presentation, and for each fragment the slides of it that pandoc made of that fragment."""
    page = "".join(f"<h2>{_MARKER}</h2>{fragment}" for fragment in fragments)
    with tempfile.TemporaryDirectory(prefix="course-") as name:
        made = Path(name, "fragments.pptx")
        done = subprocess.run(
            [require_pandoc(), "--from=html-native_divs", "--slide-level=2", f"--output={made}"],
            input=NOT_IN_XML.sub("", page).encode("utf-8", "replace"),
            capture_output=True,
        )
        if done.returncode or not made.is_file():
            said = done.stderr.decode("utf-8", "replace").strip()[-300:]
            raise CourseError(f"pandoc failed: {said} {_HOW_TO_GET_IT}")
        presentation = Presentation(_repaired(made))
    groups: list[list[Any]] = []
    for slide in presentation.slides:
        title = slide.shapes.title
        if title is not None and title.text == _MARKER:
            title._element.getparent().remove(title._element)
            groups.append([])
        groups[-1].append(slide)
    return presentation, groups


def _repaired(path: Path) -> io.BytesIO:
    """Some versions of pandoc leave the namespace of an equation in a table undeclared."""
    declared = f'<a14:m xmlns:a14="{EQUATION[1:-2]}">'.encode()
    with zipfile.ZipFile(path) as made, zipfile.ZipFile(buffer := io.BytesIO(), "w") as repaired:
        for name in made.namelist():
            repaired.writestr(name, made.read(name).replace(b"<a14:m>", declared))
    return buffer


def take(sources: Sequence[Any], tag: str, target: Any) -> list[Any]:
    """The `p` or `tbl` elements of pandoc's slides, with their links made to work on `target`."""
    found = []
    for source in sources:
        for link in source._element.iter(f"{DRAWING}hlinkClick"):
            relation = source.part.rels[link.get(_ADDRESS)]
            address = target.part.relate_to(relation.target_ref, relation.reltype, is_external=True)
            link.set(_ADDRESS, address)
        found += [element for element in source._element.iter(DRAWING + tag) if len(element)]
    return found
