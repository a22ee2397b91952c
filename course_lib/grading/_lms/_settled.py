"""matches.csv: where the instructor says whose a submission is when its name does not."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from course_lib._errors import CourseError
from course_lib._files import write_atomically
from course_lib.grading._lms._sheet import read_sheet

_VERSION = "1"
_HEADER = ("submission", "who", "could be", "version")
_NOT_TEXT_TO_EXCEL = r"[=+\-@'\d]"


def read_settled(path: Path) -> dict[str, str]:
    """Each submission's `who` cell."""
    return {cells[0]: cells[1] for cells in _read(path)}


def add_questions(path: Path, hints: Mapping[str, str]) -> None:
    """Add a row for each submission that has none. The instructor's rows all stay."""
    rows = _read(path)
    asked = {cells[0] for cells in rows}
    if new := [
        [student, "", hint, _VERSION] for student, hint in hints.items() if student not in asked
    ]:
        text = io.StringIO()
        table = [[_as_text(a), _as_text(b), _as_text(c), *rest] for a, b, c, *rest in rows + new]
        csv.writer(text).writerows([_HEADER, *table])
        write_atomically(path, text.getvalue().encode("utf-8-sig"))


def _as_text(cell: str) -> str:
    return f"'{cell}" if re.match(_NOT_TEXT_TO_EXCEL, cell) else cell


def _read(path: Path) -> list[list[str]]:
    if not path.exists():
        return []
    rows = [row for row in read_sheet(path.read_bytes(), path.name).rows if any(row.cells)]
    if rows and (rows[0][0].lower(), rows[0][1].lower()) != _HEADER[:2]:
        raise CourseError(f'{path} must start with the columns "submission" and "who".')
    if any(row[3].isdecimal() and int(row[3]) > int(_VERSION) for row in rows):
        raise CourseError(f"{path} was written by a newer version of the course. Update it.")
    return [
        [*(row[i].removeprefix("'") for i in range(3)), row[3] or _VERSION, *row.cells[4:]]
        for row in rows[1:]
    ]
