"""Results show themselves as labelled tables, in a notebook and in a terminal."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from html import escape
from typing import Any

import numpy as np

from course_lib.support.undefined import reason_of, sklearn_of
from course_lib.support.wording import series

Cells = Sequence[str]


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its name. `words` numbers the other columns that hold prose."""

    header: Cells
    rows: Sequence[Cells]
    title: str = ""
    notes: Sequence[str] = ()
    words: Sequence[int] = ()

    def _is_left(self, column: int) -> bool:
        return column == 0 or column in self.words

    def text(self) -> str:
        grid = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(widths[i]) if self._is_left(i) else cell.rjust(widths[i])
                for i, cell in enumerate(row)
            ).rstrip()
            for row in grid
        ]
        return "\n".join([*filter(None, [self.title]), *lines, *self.notes])

    def _html_row(self, row: Cells, *, heading: bool = False) -> str:
        cells = []
        for i, cell in enumerate(row):
            tag = "th" if cell and (heading or i == 0) else "td"
            scope = f' scope="{"col" if heading else "row"}"' if tag == "th" else ""
            side = "left" if self._is_left(i) else "right"
            cells.append(f'<{tag}{scope} style="text-align:{side}">{escape(cell)}</{tag}>')
        return f"<tr>{''.join(cells)}</tr>"

    def html(self) -> str:
        style = "caption-side:top;text-align:left;font-weight:600;color:inherit"
        caption = f'<caption style="{style}">{escape(self.title)}</caption>' if self.title else ""
        notes = "".join(
            f'<tr><td colspan="{len(self.header)}" style="text-align:left;white-space:normal">'
            f"{escape(note)}</td></tr>"
            for note in self.notes
        )
        return (
            f'<table class="cl-table" style="font-variant-numeric:tabular-nums">{caption}'
            f"<thead>{self._html_row(self.header, heading=True)}</thead>"
            f"<tbody>{''.join(map(self._html_row, self.rows))}</tbody>"
            f"{f'<tfoot>{notes}</tfoot>' if notes else ''}</table>"
        )


@dataclass(frozen=True, repr=False, eq=False)
class Displayed:
    """An immutable value. Subclasses are frozen dataclasses that describe their `_tables`."""

    def __post_init__(self) -> None:
        for value in self._values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Displayed.__post_init__(self)  # copying or unpickling an array makes it writeable again

    def _values(self) -> list[Any]:
        return [getattr(self, field.name) for field in fields(self)]

    def _tables(self) -> list[Table]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(_same, self._values(), other._values()))

    def __hash__(self) -> int:
        return hash(tuple(value for value in self._values() if isinstance(value, int | str)))

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in self._tables())

    def _repr_html_(self) -> str:
        tables = "".join(table.html() for table in self._tables())
        style = "display:flex;flex-wrap:wrap;gap:0 2.5em;align-items:flex-start;width:fit-content"
        classes = "cl-tables tex2jax_ignore mathjax_ignore"  # a label's $ is not mathematics
        return f'<div class="{classes}" style="{style}">{tables}</div>'


def _same(a: Any, b: Any) -> bool:
    """Equality in which an undefined value equals an undefined value."""
    if isinstance(a, np.ndarray | float):
        return np.array_equal(a, b, equal_nan=np.asarray(a).dtype.kind == "f")
    if isinstance(a, dict):
        return _same(list(a.items()), list(b.items()))
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(_same, a, b))
    return bool(a == b)


def number(value: float) -> str:
    """A count in full, a metric to three places, NaN as "undefined"."""
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if math.isnan(value):
        return "undefined"
    return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:,.3f}"


def beside_sklearn(value: float) -> str:
    """An average, such as "0.667* (0.444)" if it is not scikit-learn's. See `sklearn_notes`."""
    theirs = sklearn_of(value)
    return number(value) + ("" if theirs is None else f"* ({number(theirs)})")


def sklearn_notes(values: Iterable[float], parts: str = "classes") -> list[str]:
    note = f"* Leaves out the {parts} that are 0/0. In brackets: scikit-learn's, with them as 0."
    return [note] * any(sklearn_of(value) is not None for value in values)


def stated(name: str, value: float) -> str:
    """Such as "AUC 0.722" or "AUC undefined: there are no actual positives"."""
    reason = reason_of(value)
    return f"{name} {number(value)}" + (f": {reason}" if reason else "")


def abridged(count: int, row: Callable[[int], Cells], most: int = 12) -> list[Cells]:
    """All the rows if they are few, else the first and last five."""
    if count <= most:
        return [row(i) for i in range(count)]
    gap = ["…"] * len(row(0))
    return [*map(row, range(5)), gap, *map(row, range(count - 5, count))]


def listed(items: Sequence[Any], most: int = 6) -> str:
    """Such as "'cat', 'dog' and 'fox'"."""
    names = [repr(item) for item in items[:most]]
    if len(items) > most:
        names.append(f"{len(items) - most:,} more")
    return series(names, "and")


def span(low: float, high: float) -> str:
    return "undefined" if math.isnan(low) else f"{number(low)} to {number(high)}"


def metric_name(attribute: str) -> str:
    """Such as "balanced accuracy", "macro F1" or "MCC"."""
    name = attribute.replace("_", " ").replace("f1", "F1")
    return name.upper() if name in ("mcc", "fpr", "npv") else name
