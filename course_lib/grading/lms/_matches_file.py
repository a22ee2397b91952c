"""matches.csv: where the instructor says whose a submission is when its name does not."""

from collections.abc import Collection, Mapping
from pathlib import Path

from course_lib.grading.csv_files import as_typed, inert, table_bytes
from course_lib.grading.editable_table import read_sheet
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.versioned import refuse_newer

MATCHES = "matches.csv"
_VERSION = "1"
_HEADER = ("submission", "who", "could be", "version")


def read_settled(path: Path, students: Collection[str]) -> dict[str, str]:
    """The `who` cell of each of these submissions that has a row."""
    spellings = {student.lstrip("0"): student for student in students}  # as Excel saves 007
    spellings |= {as_typed(inert(student)): student for student in students}
    settled: dict[str, str] = {}
    for name, who, *_ in _read(path):
        if name in spellings:
            settled[spellings[name]] = who or settled.get(spellings[name], "")
    return settled


def add_questions(path: Path, hints: Mapping[str, str]) -> None:
    """Add a row for each submission that has none. The instructor's rows all stay."""
    asked = read_settled(path, hints)
    if new := [[name, "", hint, _VERSION] for name, hint in hints.items() if name not in asked]:
        write_atomically(path, table_bytes([_HEADER, *_read(path), *new]))


def _read(path: Path) -> list[list[str]]:
    if not path.exists():
        return []
    rows = [row for row in read_sheet(path.read_bytes(), path.name).rows if any(row.cells)]
    if rows and (rows[0][0].lower(), rows[0][1].lower()) != _HEADER[:2]:
        raise CourseError(f'{path} must start with the columns "submission" and "who".')
    versions = [int(row[3]) for row in rows if row[3].isdecimal()]
    refuse_newer(max(versions, default=0), int(_VERSION), path)
    return [
        [*(as_typed(row[i]) for i in range(3)), row[3] or _VERSION, *row.cells[4:]]
        for row in rows[1:]
    ]
