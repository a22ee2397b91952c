"""Read a file of your own model's predictions."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.data._dataset import Array, facts_html, facts_text, read_only
from course_lib.data._reader._body import Body, read_body
from course_lib.data._reader._class_scores import (
    class_of_column,
    has_every_class,
    read_class_scores,
)
from course_lib.data._reader._header import Header, class_in_name, find_header, listing
from course_lib.data._reader._labels import Classes, Label, read_classes
from course_lib.data._reader._numbers import read_scores, readings
from course_lib.data._reader._sheets import open_sheets


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """What `read_predictions` found.

    y_true    the true label of each case: all integers (TRUE is 1), or all strings
    y_pred    the predicted labels, or None
    scores    a score for each case; or a row for each, with a column for each of `labels`; or None
    labels    the classes, sorted
    positive  the class that you or the score column's name made positive, else None
    notes     what was merged, left out or assumed along the way
    """

    y_true: Array
    y_pred: Array | None
    scores: Array | None
    labels: tuple[Any, ...]
    positive: Any
    notes: tuple[str, ...]
    _source: str

    def __len__(self) -> int:
        return len(self.y_true)

    def _facts(self) -> dict[str, str]:
        scores = "none"
        if self.scores is not None:
            each = ", a column for each class" if self.scores.ndim == 2 else ""
            scores = f"from {self.scores.min():g} to {self.scores.max():g}{each}"
        facts = {"Cases": f"{len(self):,}", "Classes": listing(self.labels), "Scores": scores}
        return facts | ({"Notes": " ".join(self.notes)} if self.notes else {})

    def __repr__(self) -> str:
        return facts_text(self._source, self._facts())

    def _repr_html_(self) -> str:
        return facts_html(self._source, self._facts())


class RowsLeftOut(UserWarning):
    """A row that had something in it was not taken as a case."""


def read_predictions(
    path: str | PathLike[str],
    *,
    y_true: str | None = None,
    y_pred: str | None = None,
    scores: str | Sequence[str] | None = None,
    positive: Any = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    exact_labels: bool = False,
) -> Predictions:
    """Read true labels, with predicted labels, scores or both, from a CSV, TSV or xlsx file.

    Usual column names are recognised: y_true, actual or label; y_pred or predicted; y_score, score
    or probability; or prob_cat, prob_dog, ... for a score per class. The options are for the rest.

    y_true, y_pred, scores  names of columns; `scores` may list one for each class
    positive                the positive class, in any spelling
    sheet                   the workbook's sheet, if several hold predictions
    decimal                 "." or ",", if the file leaves 1,234 in doubt
    encoding                for text that is neither Unicode nor Windows-1252, such as "cp1251"
    exact_labels            take words as written: "A" is not "a", and "NA" is a class

    Anything missing or ambiguous raises a ValueError that gives the line and the cure.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'Use decimal="." or decimal=",", not {decimal!r}.')
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"path must name a file, but it is a {type(path).__name__}. "
            "Columns that are already in Python can go straight to cl.evaluate."
        )
    file = Path(path).expanduser()
    several = [] if scores is None else [scores] if isinstance(scores, str) else list(scores)
    chosen = {"y_true": y_true, "y_pred": y_pred, "scores": several[0] if several else None}
    named = {role: str(name) for role, name in chosen.items() if name is not None}
    try:
        with open_sheets(file, sheet=sheet, encoding=encoding) as sheets:
            header = find_header(sheets, named)
            if len(several) > 1:
                del header.columns["scores"]
            found, left_out = _read(file, header, several, positive, decimal, exact_labels)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None
    if left_out:
        warnings.warn(f"{file.name}: {' '.join(left_out)}", RowsLeftOut, stacklevel=2)
    return found


def _read(
    file: Path, header: Header, names: list[str], positive: Any, decimal: str | None, exact: bool
) -> tuple[Predictions, list[str]]:
    roles = header.columns
    notes = header.sheet.check()
    body = read_body(header, {column: role != "scores" for role, column in roles.items()})
    classes = read_classes(
        body, [roles[r] for r in ("y_true", "y_pred") if r in roles], exact=exact
    )
    positive = None if positive is None else _positive(positive, classes)

    _check_above(header, classes)
    if not names and has_every_class(header, classes):
        roles.pop("scores", None)  # beside those, "probability" is often just the highest

    by_class: dict[Any, Array]  # under None: scores whose column does not name a class
    if "scores" in roles:
        label = class_of_column(header.names[roles["scores"]], classes)
        if names and positive is not None:  # the user has said both, whatever the column's name
            label = None
        by_class = {label: read_scores(body, roles["scores"], decimal)}
    else:
        by_class = read_class_scores(header, classes, names, decimal)
    if not by_class and "y_pred" not in roles:
        raise ValueError(
            f"{header.sheet.place(header.index)}: no column of predictions or scores among "
            f"{header.listed()}. Call one y_pred or score, or name it with y_pred=NAME or "
            "scores=NAME."
        )
    labels = sorted({*classes.labels, *by_class} - {None})
    asked = positive
    scores, positive = _arrange(by_class, labels, asked)
    if positive != asked and labels != [0, positive]:
        notes.append(f"The name of the column of scores makes {positive!r} the positive class.")

    notes += [*body.left_out, *classes.notes, *_remarks(body, classes, bool(by_class))]
    used = [
        f"{role} from {header.names[roles[role]]!r}"
        for role in sorted(roles, key=roles.__getitem__)
    ]
    found = Predictions(
        y_true=read_only(classes.columns[roles["y_true"]]),
        y_pred=read_only(classes.columns[roles["y_pred"]]) if "y_pred" in roles else None,
        scores=None if scores is None else read_only(scores),
        labels=tuple(labels),
        positive=positive,
        notes=tuple(notes),
        _source=f"{file.name}: {', '.join(used)}",
    )
    return found, body.left_out


def _check_above(header: Header, classes: Classes) -> None:
    """Sorting a sheet can carry its header down among the cases, which are not a title."""

    def fits(role: str, cell: Any) -> bool:
        return bool(readings(cell)) if role == "scores" else classes.find(cell) is not None

    for index, row in enumerate(islice(header.sheet.rows(), header.index)):
        if all(i < len(row) and fits(role, row[i]) for role, i in header.columns.items()):
            raise ValueError(
                f"{header.sheet.place(index)} looks like a case, but the header is below it, on "
                f"{header.sheet.place(header.index)}. Move the header to the top."
            )


def _positive(written: Any, classes: Classes) -> Label:
    label = classes.find(written)
    if label is None and classes.labels == [0] and str(written).casefold() in ("1", "true"):
        return 1  # a sample with no positives in it
    if label is None:
        raise ValueError(
            f"there is no class {written!r}. Choose with positive=LABEL: {listing(classes.labels)}."
        )
    return label


def _arrange(
    by_class: dict[Any, Array], labels: list[Label], positive: Label | None
) -> tuple[Array | None, Label | None]:
    """The scores as one array, and the class that is positive if that is now known."""
    if not by_class:
        return None, positive
    if len(by_class) == 1:
        [(label, scores)] = by_class.items()
        if None not in (label, positive) and label != positive:
            raise ValueError(
                f"the scores are for the class {label!r}, but {positive!r} is to be positive. "
                f"Use positive={label!r}, or choose another column with scores=NAME."
            )
        return scores, positive if label is None else label
    if len(labels) == 2 and (positive is not None or labels == [0, 1]):
        return by_class[1 if positive is None else positive], positive
    return np.column_stack([by_class[label] for label in labels]), positive


def _remarks(body: Body, classes: Classes, has_scores: bool) -> list[str]:
    header, notes = body.header, []
    last_case = header.index + len(body.cells[header.columns["y_true"]]) + len(body.skipped)
    empty = list(body.empty)
    while header.sheet.name is None and empty and empty[-1] == last_case:  # blank lines at the end
        empty.pop()
        last_case -= 1
    if empty:
        rows = "1 empty row:" if len(empty) == 1 else f"{len(empty):,} empty rows, starting at"
        notes.append(f"Skipped {rows} {header.sheet.place(empty[0])}.")
        if header.sheet.name is not None:
            notes[-1] += " A cell with an error, such as #N/A, counts as empty."
    if header.sheet.guessed_encoding and not all(str(c).isascii() for c in classes.labels):
        notes.append(
            "The file is not Unicode, so it was read as Western European text. If the classes' "
            "names look wrong, save it as CSV UTF-8 or use encoding=NAME."
        )
    free = [name for i, name in enumerate(header.names) if i not in header.columns.values()]
    unused = [name for name in free if class_in_name(name) or name.casefold() == "confidence"]
    if unused and not has_scores:
        notes.append(f"Did not use {listing(unused)}. To use one as scores, say scores=NAME.")
    return notes
