"""A table in which some cells can be filled in while every other byte stays as it is."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from course_lib.support.errors import CourseError
from course_lib.support.spreadsheet import (
    NOT_TEXT,
    SEPARATORS,
    Decoded,
    decode,
    is_text,
    separator_line,
)
from course_lib.support.workbook import is_workbook, read_workbook

MAX_ROSTER_BYTES = 20_000_000
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")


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
    file = decode(_workbook_as_csv(content, name) if is_workbook(content) else content)
    if not is_text(file.text):
        raise CourseError(f"{name} {NOT_TEXT}")
    declared = separator_line(file.text)
    separator, start = (declared[1], declared.end()) if declared else (_separator(file.text), 0)
    return EditableTable(file, separator, tuple(_rows(file.text, separator, start, name)))


def _separator(text: str) -> str:
    """The one that cuts the rows most alike. Quoted text, such as an answer, has no say."""
    from clevercsv.detect_pattern import pattern_score
    from clevercsv.dialect import SimpleDialect

    sample = text[:200_000]
    present = [separator for separator in SEPARATORS if separator in sample]
    return max(present, key=lambda s: pattern_score(sample, SimpleDialect(s, '"', "")), default=",")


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
    try:
        sheets = [[list(map(_as_text, r)) for r in s()] for s in read_workbook(content).values()]
    except ValueError as error:
        raise CourseError(f"{name}: {error}") from None
    text = io.StringIO()
    csv.writer(text).writerows(max(sheets, key=lambda rows: sum(map(any, rows))))
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value)


def number(text: str) -> float | None:
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+|[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(re.findall("[.,]", text)[0], "")  # thousands
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
