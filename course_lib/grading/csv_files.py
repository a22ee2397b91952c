"""CSV files that people open in a spreadsheet, and may type into."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from course_lib.support.files import write_numbered

Cell = str | float | None

_LONGEST_CELL = 30_000  # Excel's limit is 32,767
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_FORMULA = r"[=+\-@＝＋－＠]"
_STARTS_A_FORMULA = re.compile(rf'[\s"]*{_FORMULA}')
# A spreadsheet that expects another separator starts new cells in the middle of ours.
_FORMULA_IF_SPLIT = re.compile(rf'(?<=[,;\t\n])(?="*{_FORMULA})')


def table_bytes(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """UTF-8 with the mark that tells Excel so. Semicolons go with decimal commas."""
    point = "," if separator == ";" else "."
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [_written(cell, point) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def inert(text: str) -> str:
    """The text in a form that no spreadsheet runs."""
    text = _FORMULA_IF_SPLIT.sub(" ", _CONTROLS.sub("", text[:_LONGEST_CELL]))
    return f"'{text}" if _STARTS_A_FORMULA.match(text) else text


def as_typed(cell: str) -> str:
    """A cell's text without what `inert` and spreadsheets add."""
    text = "\n".join(line.strip() for line in cell.strip().splitlines())
    return text[1:] if text.startswith("'") and _STARTS_A_FORMULA.match(text, 1) else text


def keep_copy(path: Path, content: bytes) -> Path:
    """Save someone's version of `path` beside it, under a name that is free or already has it."""
    return write_numbered(path.with_stem(f"{path.stem}-edited"), content)


def locked(name: str) -> str:
    return (
        f"{name} could not be updated: it is open in another program, such as Excel, or "
        "read-only. No mark is lost. Close it and run `course mark` on this folder with "
        "--no-launch."
    )


def _written(cell: Cell, point: str) -> str:
    if isinstance(cell, str):
        return inert(cell)
    return "" if cell is None else f"{cell:g}".replace(".", point)
