"""A table in which some cells can be filled in while every other byte stays as it is."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from course_lib.support.errors import CourseError
from course_lib.support.spreadsheet import Decoded, decode, find_separator

MAX_ROSTER_BYTES = 20_000_000
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Record:
    line: int
    cells: tuple[str, ...]  # without quotes or the spaces around them
    spans: tuple[tuple[int, int], ...]  # where each is in the text, quotes included

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class EditableTable:
    file: Decoded
    separator: str
    rows: tuple[Record, ...]

    def filled(self, column: int, values: Mapping[Record, str]) -> bytes:
        """The file with these cells replaced. A row that is too short grows."""
        text, pieces, done = self.file.text, [], 0
        for row in sorted(values, key=lambda row: row.line):
            missing = max(0, column + 1 - len(row.spans))
            start, end = (row.spans[-1][1],) * 2 if missing else row.spans[column]
            model = start if start < end else None
            written = [first for first, last in row.spans if first < last]
            quoted = text[model] == '"' if model else all(text[i] == '"' for i in written)
            value = values[row]
            if quoted or self.separator in value or re.search(r'["\r\n]', value):
                value = '"' + value.replace('"', '""') + '"'
            pieces += [text[done:start], self.separator * missing, value]
            done = end
        return self.file.encode("".join(pieces) + text[done:])


def read_sheet(content: bytes, name: str) -> EditableTable:
    if content.startswith(_OLD_EXCEL):
        raise CourseError(
            f"{name} is an old or password-protected Excel workbook. "
            'In Excel, save it as "CSV UTF-8", and give that file.'
        )
    file = decode(_workbook_as_csv(content, name) if content.startswith(b"PK\3\4") else content)
    separator, start = find_separator(file.text)
    return EditableTable(file, separator, tuple(_rows(file.text, separator, start, name)))


def _rows(text: str, separator: str, position: int, name: str) -> list[Record]:
    """The csv module does not say where in the text a cell is, so this splits it by itself."""
    sep = re.escape(separator)
    cell = re.compile(rf'( *"([^"]*(?:""[^"]*)*)" *|(?! *")[^{sep}\r\n]*)({sep}|\r\n|\r|\n|\Z)')
    rows, line = [], 1 + bool(position)
    while position < len(text):
        cells, spans, first = [], [], position
        while True:
            match = cell.match(text, position)
            if match is None:
                raise CourseError(
                    f"Line {line} of {name} has a quotation mark that is out of place or never "
                    "closed. Export the gradebook again."
                )
            cells.append((match[1] if match[2] is None else match[2].replace('""', '"')).strip())
            spans.append(match.span(1))
            position = match.end()
            if match[3] != separator:
                break
        rows.append(Record(line, tuple(cells), tuple(spans)))
        line += len(re.findall(r"\r\n|\r|\n", text[first:position]))
    return rows


def _workbook_as_csv(content: bytes, name: str) -> bytes:
    """An LMS takes no workbook back, so its fullest sheet becomes the CSV that is filled in."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(info.file_size for info in archive.infolist())
        if unpacked > 5 * MAX_ROSTER_BYTES:
            raise CourseError(f"{name} is far too large for a gradebook. Export it as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                sheets.append([[_as_shown(cell) for cell in row] for row in sheet.iter_rows()])
    except CourseError:
        raise
    except Exception:  # openpyxl passes on whatever its XML and zip readers raise
        raise CourseError(
            f"{name} is not a CSV file or an Excel workbook. Export it again."
        ) from None
    rows = max(sheets, key=lambda rows: sum(map(any, rows)), default=[])
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if value == int(value):  # Excel keeps an id's leading zeros as a format such as 000000
        return str(int(value)).zfill(len(cell.number_format) * (set(cell.number_format) == {"0"}))
    return f"{value:.15g}"


def number(text: str) -> float | None:
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+|[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(re.findall("[.,]", text)[0], "")  # thousands
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
