"""Check a column of groups, and number them."""

from typing import Any

import numpy as np

from course_lib.support.arguments import plain
from course_lib.support.columns import Array, Column, as_array, column, refuse_first, same_length
from course_lib.support.labels import Label

MOST_GROUPS = 2_000
OVERALL = "overall"  # a table's row for all the groups together
_MISSING = 'the group is missing (NaN or None). Give such cases a group, such as "unknown".'
_BANDS = "Put a measurement into a few bands first, for example with `age >= 40` or `pandas.cut`."


def numbered_groups(groups: Column, y_true: Array) -> tuple[list[Label], Array]:
    """The groups that occur, and the position among them of each case's.

    With several columns, each combination that occurs is a group, and its name is a tuple.
    """
    table = as_array(groups, "groups")
    if table.ndim == 2 and table.shape[1] > 1:
        cells = getattr(groups, "iloc", table)  # a data frame's columns keep their own types
        parts = [_numbered(cells[:, j], f"Column {j} of groups") for j in range(table.shape[1])]
        rows, codes = np.unique([codes for _, codes in parts], axis=1, return_inverse=True)
        names = [tuple(part[0][i] for part, i in zip(parts, row, strict=True)) for row in rows.T]
    else:
        names, codes = _numbered(groups if hasattr(groups, "dtype") else table, "groups")
    codes = codes.ravel()
    same_length(y_true, codes, "groups")
    if len(names) > MOST_GROUPS:
        raise ValueError(
            f"There are {len(names):,} different groups, and the limit is {MOST_GROUPS:,}. "
            f"Are they ids? {_BANDS}"
        )
    return names, codes


def _numbered(values: Column, name: str) -> tuple[list[Label], Array]:
    """Sorted, or in the order of a pandas column's categories."""
    categories: Any = getattr(getattr(values, "dtype", None), "categories", None)
    if hasattr(categories, "closed"):  # the bands that `pandas.cut` makes
        values, categories = values.map(str, na_action="ignore"), categories.map(str)
    checked = column(values, name, if_missing=_MISSING)
    if checked.dtype.kind == "f":
        not_whole = (checked != np.floor(checked)) | (np.abs(checked) >= np.float64(2**63))
        refuse_first(not_whole, checked, name, f"that is not the name of a group. {_BANDS}")
        checked = checked.astype(np.int64)
    items = checked.tolist()
    order = None if categories is None else {c: i for i, c in enumerate(categories)}.__getitem__
    position = {group: i for i, group in enumerate(sorted(set(items), key=order))}
    return list(map(plain, position)), np.fromiter(map(position.get, items), np.intp)


def group_name(group: Label) -> str:
    """As a table shows it: in quotes only if spaces at its ends would not be seen."""
    if isinstance(group, tuple):
        return ", ".join(map(group_name, group))
    text = str(group)
    return text if text and text == text.strip() else repr(text)


def row_name(group: Label) -> str:
    """In a table that ends with all the groups together, no group may pass for that row."""
    name = group_name(group)
    return f"group {name!r}" if name.casefold() in (OVERALL, "all", "total") else name
