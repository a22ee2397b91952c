"""Read numbers as people write them: 0.45, 0,45, 45%, 1 234,5, (2.5)."""

import re
import unicodedata
from itertools import chain
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from course_lib.data.reader._body import Body

_OTHER = {".": ",", ",": "."}
_NUMBER = {  # by decimal mark
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d{1,4})?"
    )
    for mark, other in _OTHER.items()
}
_GROUPING = {mark: str.maketrans(mark, ".", f"{other} '’") for mark, other in _OTHER.items()}


def readings(cell: Any) -> dict[str, float]:
    """The cell's value under each decimal mark that fits. "1,234" has two, and "n/a" none."""
    if not isinstance(cell, str):
        return dict.fromkeys(_OTHER, float(cell)) if isinstance(cell, int | float) else {}
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip(" \t\r\n\0\u200b\ufeff'")
    if text[:1] + text[-1:] == "()":  # two ways in which accountants write a negative number
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    percent = text.endswith("%")
    text = text.removesuffix("%").rstrip()
    return {
        mark: _value(text.translate(_GROUPING[mark]), percent)
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(text)
    }


def _value(text: str, percent: bool) -> float:
    digits, _, exponent = text.lower().partition("e")
    return float(f"{digits}e{int(exponent or 0) - 2 * percent}")  # 12.3 / 100 is not 0.123


def read_scores(body: Body, column: int, decimal: str | None) -> NDArray[np.float64]:
    cells, semicolons = body.cells[column], body.header.sheet.separator == ";"
    commas = decimal is None and semicolons and not any("." in cell for cell in cells)
    plain = (cell.replace(",", ".") for cell in cells) if commas else cells
    try:
        scores = np.fromiter(map(float, plain), float, len(cells))
    except (ValueError, TypeError):
        return _as_people_write_them(body, column, decimal)
    if decimal == "," or not np.isfinite(scores).all():
        return _as_people_write_them(body, column, decimal)
    if decimal is None and semicolons and np.abs(scores).max() >= 100:
        _check_points(body, column)
    return scores


def _check_points(body: Body, column: int) -> None:
    """In a file from Germany, 950 and 1.200 are both whole numbers."""
    dotted = (cell for cell in body.cells[column] if "." in cell)
    first = next(dotted, None)
    if first and all(len(set(readings(cell).values())) > 1 for cell in chain([first], dotted)):
        body.refuse(column, body.cells[column].index(first), _in_doubt(first))


def _in_doubt(cell: str) -> str:
    low, high = sorted(readings(cell).values())
    return (
        f"{cell!r} could be {low:g} or {high:g}. Say which mark starts the decimals, "
        'with decimal="." or decimal=",".'
    )


def _as_people_write_them(body: Body, column: int, decimal: str | None) -> NDArray[np.float64]:
    cells = body.cells[column]

    def refuse(cell: Any, problem: str) -> NoReturn:
        body.refuse(column, cells.index(cell), problem)

    values: dict[Any, float] = {}
    doubtful: dict[Any, dict[str, float]] = {}
    marks: set[str] = set()  # the decimal marks of the cells that leave no doubt
    for cell in dict.fromkeys(cells):
        found = readings(cell)
        if not found or not all(abs(value) < np.inf for value in found.values()):
            what = f"{str(cell)[:60]!r} is not a finite number" if str(cell).strip() else "no score"
            refuse(cell, f"{what}. Fill in the score, or delete the row if the case has none.")
        if len(set(found.values())) > 1:
            doubtful[cell] = found
        else:
            values[cell] = next(iter(found.values()))
            marks |= set(found) if len(found) == 1 else set()
    for cell, found in doubtful.items():
        mark = decimal or _settled_mark(cell, marks, body.header.sheet.separator)
        if mark is None:
            refuse(cell, _in_doubt(cell))
        values[cell] = found[mark]
    bare = [cell for cell in values if "%" not in str(cell)]
    if len(bare) < len(values):
        for cell in (cell for cell in bare if abs(values[cell]) > 1):
            refuse(cell, f"{cell!r} has no % sign, but other scores do. Write them all one way.")
    return np.fromiter(map(values.__getitem__, cells), float, len(cells))


def _settled_mark(cell: str, marks: set[str], separator: str | None) -> str | None:
    """The decimal mark for a cell such as "1,234", if the rest of the file settles it."""
    if marks:
        return next(iter(marks)) if len(marks) == 1 else None
    if "," not in cell:
        return "."
    return "," if separator == ";" else None
