"""Open a text file or a workbook as rows of cells, and say where in the file a row is."""

import csv
import io
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from course_lib.support.spreadsheet import decode, find_separator

Row = list[Any]  # text, and from a workbook also numbers, booleans and dates

MAX_BYTES = 250_000_000
MAX_LINES = 5_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 30_000_000
_SMALLER = "Keep only the columns of labels and scores, or take a random sample of the rows."
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Sheet:
    """One way to see a file as rows: a workbook's sheet, or text cut at one separator."""

    rows: Callable[[], Iterator[Row]]  # from the top of the file, empty rows included
    place: Callable[[int], str]  # a row's index, as the user's editor shows it: "line 12"
    check: Callable[[], list[str]] = list  # raises if rows could be lost, else returns notes
    name: str | None = None
    separator: str | None = None
    guessed_encoding: str | None = None


@contextmanager
def open_sheets(path: Path, *, sheet: str | None, encoding: str | None) -> Iterator[list[Sheet]]:
    """The places where the table may be, likeliest first."""
    if path.is_dir():
        raise ValueError("this is a folder. Name the CSV, TSV or xlsx file in it.")
    with path.open("rb") as file:
        content = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
    if max(path.stat().st_size, len(content)) > MAX_BYTES:
        raise ValueError(f"the file is over the limit of {MAX_BYTES // 10**6} MB. {_SMALLER}")
    usual_limit = csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole document
    try:
        if content.startswith(_WORKBOOK_STARTS):
            yield _workbook_sheets(content, sheet)
        else:
            yield _text_sheets(content, encoding)
    finally:
        csv.field_size_limit(usual_limit)


def _text_sheets(content: bytes, encoding: str | None) -> list[Sheet]:
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise ValueError(f"the file is over the limit of {MAX_LINES:,} lines. {_SMALLER}")
    guess = None
    if encoding is None:
        decoded = decode(content)
        text, guess = decoded.text, None if "utf" in decoded.encoding else decoded.encoding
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
    if len(_BINARY.findall(text[:2000])) > len(text[:2000]) / 50:
        raise ValueError("this is not a table of text. Save it as CSV, TSV or xlsx.")
    separators = dict.fromkeys([find_separator(text)[0], *",;\t|"])
    utf8 = text.encode("utf-8", "replace")
    return [_Text(utf8, separator).sheet(guess) for separator in separators]


@dataclass(frozen=True)
class _Text:
    utf8: bytes
    separator: str

    def sheet(self, guessed_encoding: str | None) -> Sheet:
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


def _workbook_sheets(content: bytes, wanted: str | None) -> list[Sheet]:
    import python_calamine as calamine

    try:
        if content.startswith(b"PK"):
            _check_workbook_size(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            about.name
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
            and (wanted is not None or about.visible == calamine.SheetVisibleEnum.Visible)
            and (wanted is None or about.name.strip().casefold() == wanted.strip().casefold())
        ]
        if not names:
            listed = ", ".join(map(repr, book.sheet_names))
            raise ValueError(f"there is no sheet {wanted!r}. Choose with sheet=NAME: {listed}.")
        sheets = [book.get_sheet_by_name(name) for name in names]
    except (calamine.CalamineError, *_DAMAGED_ZIP):
        raise ValueError(
            "this is not a workbook that can be opened: it is damaged, has a password, or is "
            "another kind of zip file. Save the table again as xlsx or CSV."
        ) from None
    return [
        Sheet(partial(_sheet_rows, s), partial(_sheet_place, s.name), name=s.name) for s in sheets
    ]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    return iter(()) if sheet.start is None else iter(sheet.iter_rows())


def _sheet_place(name: str, index: int) -> str:
    return f"sheet {name!r}, row {index + 1}"


def _check_workbook_size(content: bytes) -> None:
    """A sheet is loaded whole, as a rectangle out to its farthest cell."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
            raise ValueError(f"the workbook unpacks to over the limit of {limit}. {_SMALLER}")
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4000))
            if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                raise ValueError(
                    f"a sheet reaches to cell {corner[1].decode()}{int(corner[2])}, over the limit "
                    f"of {MAX_CELLS:,} cells. Copy the table to a new workbook, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**power for power, code in enumerate(letters[::-1]))
