"""The sheets of an xlsx, xls or ods workbook, as rows of values."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 30_000_000
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # xlsx and ods; xls


def read_workbook(
    content: bytes, wanted: str | None = None
) -> dict[str, Callable[[], Iterator[list[Any]]]]:
    """By name, a way to go through each visible sheet, or the wanted one. Raises ValueError."""
    import python_calamine as calamine

    try:
        if content.startswith(b"PK"):
            _check_size(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            about.name
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
            and (wanted is not None or about.visible == calamine.SheetVisibleEnum.Visible)
            and (wanted is None or about.name.strip().casefold() == wanted.strip().casefold())
        ]
        if wanted is not None and not names:
            listed = ", ".join(map(repr, book.sheet_names))
            raise ValueError(f"there is no sheet {wanted!r}. Choose with sheet=NAME: {listed}.")
        if not names:
            raise ValueError("the workbook has no visible sheet of cells. Save the table as CSV.")
        return {name: partial(_rows, book.get_sheet_by_name(name)) for name in names}
    except (calamine.CalamineError, *_DAMAGED_ZIP):
        raise ValueError(
            "this is not a workbook that can be opened: it is damaged, has a password, or is "
            "another kind of zip file. Save the table again as xlsx or CSV."
        ) from None


def _rows(sheet: Any) -> Iterator[list[Any]]:
    return iter(()) if sheet.start is None else iter(sheet.iter_rows())


def _check_size(content: bytes) -> None:
    """A sheet is loaded whole, as a rectangle out to its farthest cell."""
    cure = "Copy the columns that are needed to a new workbook, or save them as CSV."
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
            raise ValueError(f"the workbook unpacks to over the limit of {limit}. {cure}")
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4000))
            if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                raise ValueError(
                    f"a sheet reaches to cell {corner[1].decode()}{int(corner[2])}, over the limit "
                    f"of {MAX_CELLS:,} cells. {cure}"
                )


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**power for power, code in enumerate(letters[::-1]))
