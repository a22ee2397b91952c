"""Open a text file or a workbook as rows of cells, and say where in the file a row is."""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from course_lib.support.spreadsheet import NOT_TEXT, SEPARATORS, decode, is_text, separator_line
from course_lib.support.workbook import is_workbook, read_workbook

Row = list[Any]  # text, and from a workbook also numbers, booleans and dates

MAX_BYTES = 250_000_000
MAX_LINES = 5_000_000
_SMALLER = "Keep only the columns of labels and scores, or take a random sample of the rows."


@dataclass(frozen=True)
class Sheet:
    """One way to see a file as rows: a workbook's sheet, or text cut at one separator."""

    rows: Callable[[], Iterator[Row]]  # from the top of the file, empty rows included
    place: Callable[[int], str]  # a row's index, as the user's editor shows it: "line 12"
    check: Callable[[], list[str]] = list  # raises if rows could be lost, else returns notes
    name: str | None = None
    separator: str | None = None
    guessed_encoding: bool = False


@contextmanager
def open_sheets(path: Path, *, sheet: str | None, encoding: str | None) -> Iterator[list[Sheet]]:
    """The places where the table may be, in the order to look for its header."""
    if path.is_dir():
        raise ValueError("this is a folder. Name the CSV, TSV or xlsx file in it.")
    with path.open("rb") as file:
        content = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
    if max(path.stat().st_size, len(content)) > MAX_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_BYTES // 10**6} MB. {_SMALLER}")
    usual_limit = csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole document
    try:
        if is_workbook(content):
            found = read_workbook(content, sheet)
            yield [Sheet(rows, partial(_sheet_place, n), name=n) for n, rows in found.items()]
        else:
            yield _text_sheets(content, encoding)
    finally:
        csv.field_size_limit(usual_limit)


def _text_sheets(content: bytes, encoding: str | None) -> list[Sheet]:
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise ValueError(f"the file is over the limit of {MAX_LINES:,} lines. {_SMALLER}")
    guess = False
    if encoding is None:
        decoded = decode(content)
        text, guess = decoded.text, not decoded.is_unicode
    else:
        try:
            text = content.decode(encoding)
        except (LookupError, UnicodeError):
            raise ValueError(
                f"the file cannot be read as {encoding!r}. Try another encoding=NAME, such as "
                "cp1250, cp1251 or cp932, or save it as CSV UTF-8."
            ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip(" \t\r\n,;"):
        raise ValueError("the file is empty. Export the predictions again.")
    if not is_text(text):
        raise ValueError(f"this {NOT_TEXT}")
    declared = separator_line(text)
    separators = dict.fromkeys((declared[1] if declared else "") + SEPARATORS)
    utf8 = text.encode("utf-8", "replace")
    return [_Text(utf8, separator).sheet(guess) for separator in separators]


@dataclass(frozen=True)
class _Text:
    utf8: bytes
    separator: str

    def sheet(self, guessed_encoding: bool) -> Sheet:
        return Sheet(self.rows, self.place, self.check, None, self.separator, guessed_encoding)

    def rows(self, *, strict: bool = False) -> Any:
        lines = io.TextIOWrapper(io.BytesIO(self.utf8), encoding="utf-8", newline="")
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def place(self, index: int) -> str:
        rows = self.rows()
        deque(islice(rows, index), maxlen=0)  # count lines, since a quoted cell can span several
        return f"line {rows.line_num + 1}"

    def check(self) -> list[str]:
        """A stray quotation mark makes one cell of all the rows up to the next mark."""
        if b'"' not in self.utf8:
            return []
        rows = self.rows()
        first = next((i for i, _ in enumerate(rows) if rows.line_num > i + 1), None)
        if first is None:
            return []
        rows = self.rows(strict=True)
        line = 0
        try:
            for _ in rows:
                line = rows.line_num
        except csv.Error:
            raise ValueError(
                f"line {line + 1}: a quotation mark does not enclose a whole cell, so rows would "
                "be lost. Remove the mark, or export the file again."
            ) from None
        return [f"Quoted cells run over several lines, first on line {first + 1}: one row each."]


def _sheet_place(name: str, index: int) -> str:
    return f"sheet {name!r}, row {index + 1}"
