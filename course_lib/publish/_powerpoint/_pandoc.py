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

from course_lib._errors import CourseError

_HOW_TO_GET_IT = (
    "Install pandoc 2.15 or newer from https://pandoc.org/installing.html (on Debian: "
    "sudo apt-get install pandoc; with conda: conda install -c conda-forge pandoc)."
)
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
EQUATION = "{http://schemas.microsoft.com/office/drawing/2010/main}m"
_MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ADDRESS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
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
            input=_NOT_IN_XML.sub("", page).encode("utf-8", "replace"),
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


def on_one_line(element: Any) -> str:
    """A paragraph or an equation as plain text, such as "TP / (TP + FN)"."""
    kind = element.tag.rpartition("}")[2]
    if kind == "t":
        return str(element.text or "")
    if kind == "br":
        return "\n"
    inner = [on_one_line(child) for child in element if not child.tag.endswith("Pr")]
    grouped = [f"({text})" if any(sign in text for sign in "+−×·⋅/") else text for text in inner]
    if not element.tag.startswith(_MATHS):
        return "".join(inner)
    if kind == "r":
        return "".join(f" {c} " if c in "=+−×·⋅≈≥≤<>" else c for c in "".join(inner))
    if kind == "d":
        ends = [element.find(f"{_MATHS}dPr/{_MATHS}{end}Chr") for end in ("beg", "end")]
        first, last = (
            c if e is None else e.get(f"{_MATHS}val") for e, c in zip(ends, "()", strict=True)
        )
        return f"{first}{' '.join(inner)}{last}"
    if kind in ("acc", "nary"):
        found = element.find(f"{_MATHS}{kind}Pr/{_MATHS}chr")
        sign = "" if found is None else found.get(f"{_MATHS}val")
        limits = f"[{' to '.join(filter(None, inner[:2]))}] " if any(inner[:2]) else " "
        return inner[0] + sign if kind == "acc" else sign + limits + inner[-1]
    if kind == "sSubSup":
        return f"{inner[0]}_{grouped[1]}^{grouped[2]}"
    if kind == "sSub" and inner[1].isdecimal():
        return inner[0] + inner[1].translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    if kind in ("sSub", "sSup"):
        return inner[0] + {"sSub": "_", "sSup": "^"}[kind] + grouped[1]
    if kind == "rad":
        return f"√({inner[-1]})"
    joint = {"m": "\n", "eqArr": "\n", "mr": " ", "limLow": " ", "limUpp": " "}.get(kind, "")
    if kind != "f":
        return joint.join(inner)
    following = "" if element.getnext() is None else on_one_line(element.getnext())
    is_factor = following[:1].isalnum() or following.startswith(("(", "√"))
    return f"({' / '.join(grouped)})" if is_factor else " / ".join(grouped)
