"""The rows of changes.csv. The file is the instructor's: nothing in it is ever altered."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.grading.csv_files import as_typed, inert
from course_lib.grading.editable_table import EditableTable, Record, read_sheet
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.versioned import refuse_newer
from course_lib.support.wording import did_you_mean
from course_lib.support.workbook import is_workbook

CHANGES = "changes.csv"
VERSION = 1
COLUMNS = ("change", "question", "student", "value", "reason")
_MAX_BYTES = 2_000_000

# The cells that each change needs, and those that it may have. Any may have a reason.
_CELLS = {
    "accept": ("question value", ""),
    "give": ("question", ""),
    "drop": ("question", ""),
    "worth nothing": ("question", ""),
    "criterion": ("question value", ""),
    "rubric": ("value", "question"),
    "due": ("value", ""),
    "late penalty": ("value", ""),
    "late cap": ("value", ""),
    "grace": ("value", ""),
    "clock": ("value", ""),
    "handed in": ("student", "value"),
    "extension": ("student value reason", ""),
    "adjust": ("student value reason", ""),
}


class BadRowError(ValueError):
    """Its text says what is wrong with a row, and the cure."""


@dataclass(frozen=True)
class Row:
    line: int
    change: str
    question: str = ""
    student: str = ""
    value: str = ""
    reason: str = ""


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)  # by line, or 0 for the whole file
    _spoilt: set[str] = field(default_factory=set)  # the changes of bad rows; "" if unknown

    def of(self, *changes: str) -> list[Row]:
        return [row for row in self.rows if row.change in changes]

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """A bad row is noted, and the next is read."""
        try:
            yield
        except BadRowError as error:
            self.faults[row.line] = " ".join(str(error).split())
            self._spoilt.add(row.change if row.change in _CELLS else "")

    def may_lack(self, *changes: str) -> bool:
        """Whether a bad row is, or could be, one of these."""
        return not self._spoilt.isdisjoint(("", *changes))

    @property
    def problems(self) -> list[str]:
        return [
            f"{CHANGES}, line {line}: {fault}" if line else fault
            for line, fault in sorted(self.faults.items())
        ]


def read_changes(folder: Path) -> Sheet:
    sheet, path = Sheet(), folder / CHANGES
    if not path.exists():
        return sheet
    records: Sequence[Record] = ()
    with sheet.reading(Row(0, "")):
        table = _table(path)
        if not any(any(record.cells) for record in table.rows):
            raise BadRowError(
                f"{CHANGES} is empty, as a failed copy or sync leaves a file. Restore it or, if "
                "you want no changes, delete it."
            )
        header = _header(table)
        records = [record for record in table.rows if record is not header]
    for record in records:
        cells = {name: as_typed(record[at]) for name, at in _places(header).items()}
        change = " ".join(re.split(r"[\s_-]+", cells.pop("change").casefold()))
        row = Row(record.line, change, **cells)
        if (change or record[0]).startswith("#") or not any(record.cells):
            continue
        if change == "version":
            refuse_newer(int(re.findall(r"\d{1,9}|$", row.value)[0] or 0), VERSION, path)
        elif record.line > header.line or change in _CELLS:  # or else it is a title
            with sheet.reading(row):
                _check(row, record, header)
                sheet.rows.append(row)
    return sheet


def add_rows(folder: Path, rows: Sequence[Row]) -> bool:
    """Add them at the end, in the file's own style. False if that cannot be done."""
    path, text = folder / CHANGES, io.StringIO()
    try:
        table, before = _table(path), path.read_bytes()
        header = _header(table)
        names = {at: name for name, at in _places(header).items()}
        text.write("" if table.file.text.endswith(("\n", "\r")) else "\r\n")
        csv.writer(text, delimiter=table.separator).writerows(
            [inert(getattr(row, names[at])) if at in names else "" for at in range(max(names) + 1)]
            for row in rows
        )
        text.getvalue().encode(table.file.encoding)
        if is_workbook(before) or table.file.encode(table.file.text) != before:
            return False
        write_atomically(path, table.file.encode(table.file.text + text.getvalue()))
    except (BadRowError, PermissionError, UnicodeEncodeError):
        return False
    return True


def _table(path: Path) -> EditableTable:
    if path.stat().st_size > _MAX_BYTES:
        raise BadRowError(f"{CHANGES} is over the limit of 2 MB. Keep only the changes in it.")
    try:
        return read_sheet(path.read_bytes(), CHANGES)
    except PermissionError:
        raise BadRowError(f"{CHANGES} cannot be read. Close it, and refresh.") from None
    except CourseError as error:
        cure = "Mend it in a text editor, or save it again as CSV."
        raise BadRowError(re.sub(r"Export (the gradebook|it) again\.", cure, str(error))) from None


def _header(table: EditableTable) -> Record:
    for record in table.rows:
        if sorted(c.casefold() for c in record.cells if c.casefold() in COLUMNS) == sorted(COLUMNS):
            return record
    raise BadRowError(
        f"{CHANGES} needs the headings {', '.join(COLUMNS)}, each once and in a column of its own. "
        "If your spreadsheet shows them all in one cell, open the file with Data > From Text/CSV."
    )


def _places(header: Record) -> dict[str, int]:
    return {c.casefold(): at for at, c in enumerate(header.cells) if c.casefold() in COLUMNS}


def _check(row: Row, record: Record, header: Record) -> None:
    if row.change not in _CELLS:
        raise BadRowError(
            f"“{row.change[:40]}” is not a change."
            + (did_you_mean(row.change, _CELLS) or f" The changes are: {', '.join(_CELLS)}.")
            + " To keep a row as a note, start it with #."
        )
    if any(cell and not header[at] for at, cell in enumerate(record.cells)):
        raise BadRowError(
            "it has a cell under no heading. In a text editor, put quotation marks round a value "
            "or a reason that has a comma in it."
        )
    needed, allowed = (names.split() for names in _CELLS[row.change])
    for name in COLUMNS[1:]:
        if name in needed and not getattr(row, name):
            why = ", which the student will read" * (name == "reason")
            raise BadRowError(f"“{row.change}” needs a {name}{why}. Fill it in.")
        if name not in (*needed, *allowed, "reason") and getattr(row, name):
            cure = " To change one student's marks, use “adjust”." * (name == "student")
            raise BadRowError(f"“{row.change}” takes no {name}. Empty that cell.{cure}")
