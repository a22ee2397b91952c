"""Collect columns from the rows under the header, accounting for every row."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import Any, NoReturn

from course_lib.data.reader._header import Header, class_in_name, text_of
from course_lib.data.reader._sheets import Row

MAX_CLASSES = 1_000
_RULE = re.compile(r"```\w*|:?-{3,}:?|={3,}")  # what frames a table pasted from a README
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?|summe|gesamt", re.IGNORECASE)
_MEAN = re.compile(r"(mean|average|avg|count):?", re.IGNORECASE)
_UNIT = re.compile(r"\(.*\)|\[.*\]|%|-|")


@dataclass
class Body:
    header: Header
    cells: dict[int, list[Any]]  # by column
    skipped: list[int] = field(default_factory=list)  # indices of rows that are not cases
    empty: list[int] = field(default_factory=list)  # those of them with nothing in them
    left_out: list[str] = field(default_factory=list)  # a sentence for each of the others

    def place(self, case: int) -> str:
        index = self.header.index + 1 + case
        for skipped in sorted(self.skipped):
            index += skipped <= index
        return self.header.sheet.place(index)

    def refuse(self, column: int, case: int, problem: str) -> NoReturn:
        raise ValueError(f"{self.place(case)}, column {self.header.names[column]!r}: {problem}")

    def leave_out(self, index: int, why: str) -> None:
        self.skipped.append(index)
        self.left_out.append(f"Left out {self.header.sheet.place(index)}: {why}.")


def read_body(header: Header, columns: Mapping[int, bool]) -> Body:
    """`columns` maps each wanted column to whether it holds labels."""
    body = Body(header, {column: [] for column in columns})
    labels: dict[int, set[Any]] = {c: set() for c, has_labels in columns.items() if has_labels}
    last: deque[Row] = deque(maxlen=2)
    for row in _cases(body):
        last.append(row)
        for column, cells in body.cells.items():
            cells.append(row[column])
        for column, seen in labels.items():
            seen.add(row[column])
            if len(seen) > 5 * MAX_CLASSES:  # no merging of spellings will save it: stop early
                raise too_many_classes(header.names[column])
    if not last:
        raise ValueError(
            f"{header.sheet.place(header.index)}: there are no rows under the header. "
            "Export the predictions again."
        )
    if len(last) == 2 and _is_summary(last[0], last[1], body):
        cases = len(body.cells[header.columns["y_true"]])
        body.left_out.append(f"Left out {body.place(cases - 1)}: it sums up the rows above.")
        for cells in body.cells.values():
            cells.pop()
    return body


def too_many_classes(column: str) -> ValueError:
    return ValueError(
        f"column {column!r} has over {MAX_CLASSES:,} different labels, which is the limit. "
        "If it holds scores, say so with scores=NAME; name the columns of classes with "
        "y_true=NAME and y_pred=NAME."
    )


def _cases(body: Body) -> Iterator[Row]:
    header = body.header
    start, truth, width = header.index + 1, header.columns["y_true"], len(header.names)

    @cache
    def is_label(cell: Any) -> bool:
        text = text_of(cell)
        return text not in ("", header.names[truth]) and not _RULE.fullmatch(text)

    rows = _without_row_names(islice(header.sheet.rows(), start, None), header)
    for index, row in enumerate(rows, start):
        labelled = index > start and len(row) > truth and is_label(row[truth])
        if labelled or _is_case(row, index, body):
            yield row if len(row) == width else _padded(row, index, header)


def _without_row_names(rows: Iterator[Row], header: Header) -> Iterator[Row]:
    """R's write.table starts each row with a name, and gives that column no heading."""
    first = list(islice(rows, 50))
    filled = [row for row in first if row]
    named = (
        header.sheet.separator not in (None, ",")  # there, an extra cell may be a decimal comma
        and all(len(row) == len(header.names) + 1 and row[-1].strip() for row in filled)
        and len({row[0] for row in filled}) == len(filled) > 2
    )
    return (row[1:] for row in chain(first, rows)) if named else chain(first, rows)


def _is_case(row: Row, index: int, body: Body) -> bool:
    header = body.header
    texts = [text_of(cell) for cell in row]
    if all(not text or _RULE.fullmatch(text) for text in texts):
        body.skipped.append(index)
        body.empty.append(index)
    elif texts == header.names:
        body.leave_out(index, "it repeats the header")
    elif index == header.index + 1 and _is_units(texts, header):
        body.leave_out(index, "it gives the columns' units")
    else:
        return True
    return False


def _is_units(texts: list[str], header: Header) -> bool:
    """But "[cat]" and "(0, 5]" are labels, and so may "-" be, unless it stands for a score too."""
    truth = header.columns["y_true"]
    if len(texts) > truth and re.search(r"\w", texts[truth]):
        return False
    has_scores = "scores" in header.columns or any(map(class_in_name, header.names))
    may_be_a_case = set(texts) <= {"", "-"} and texts[truth : truth + 1] == ["-"] and not has_scores
    return all(map(_UNIT.fullmatch, texts)) and not may_be_a_case


def _padded(row: Row, index: int, header: Header) -> Row:
    width = len(header.names)
    if any(map(text_of, row[width:])):
        raise ValueError(
            f"{header.sheet.place(index)}: {len(row)} cells, but the header has {width}. "
            f"Put quotation marks round any cell that has a {header.sheet.separator!r} in it."
        )
    return row + [""] * (width - len(row))


def _is_summary(above: Row, row: Row, body: Body) -> bool:
    """Whether the last row starts with a word such as "Total" that is not part of a case."""
    column, word = next((i, text_of(cell)) for i, cell in enumerate(row) if text_of(cell))
    roles = body.header.columns
    is_label = column in (roles["y_true"], roles.get("y_pred"))
    if not (_TOTAL.fullmatch(word) or (_MEAN.fullmatch(word) and not is_label)):
        return False
    if not is_label and text_of(above[column]).isdigit():
        return True
    label_cells = (body.cells[roles[role]][:-1] for role in ("y_true", "y_pred") if role in roles)
    labels = {text_of(cell).casefold() for cell in set(chain(*label_cells))}
    return text_of(row[roles["y_true"]]).casefold() not in labels
