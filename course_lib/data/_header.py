"""Find the header row, and which of its columns hold the truth, predictions and scores."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from course_lib.data._sheets import Row, Sheet

_SEARCHED_ROWS = 100
_HOLDS = {"y_true": "true labels", "y_pred": "predicted labels", "scores": "scores"}
_USUAL = {  # as `_plain` spells them. A role's vague names count only when no clear one is there
    "y_true": (
        "ytrue ytest actual actualclass actuallabel actualvalue label true truth trueclass "
        "truelabel truey groundtruth gold goldlabel observed",
        "y class target outcome obs reference expected",
    ),
    "y_pred": (
        "ypred ypredicted yhat pred predicted prediction predictedclass predictedlabel "
        "predictedvalue predclass predlabel predictionlabel predy",
        "",
    ),
    "scores": (
        "yscore score probability probabilitie prob proba yprob yproba ypredprob ypredproba "
        "predprob predproba predictproba predictedprob predictedprobability predictionscore",
        "logit decisionfunction",
    ),
}
_SCORE_WORD = r"(?:y[ _]?)?(?:probability|proba|prob|score|logit|pred|p)"
_CLASS_SCORE = re.compile(
    rf"\.?{_SCORE_WORD}(?:[ _.:(\[]+(?:class[ _]?|y ?= ?)?|(?=\d))(?P<after>.+?)[)\]]?"
    rf"|(?P<before>.+?)[ _.]{_SCORE_WORD}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    index: int  # of the header among the sheet's rows
    names: list[str]
    columns: dict[str, int]  # by role; a role that the file lacks is left out

    def listed(self) -> str:
        return listing([name for name in self.names if name])

    def column_named(self, name: str) -> int:
        found = _named(self.names, name)
        if len(found) != 1:
            cause = "several columns are" if found else "no column is"
            raise ValueError(
                f"{self.sheet.place(self.index)}: {cause} called {name!r}. "
                f"The columns are {self.listed()}."
            )
        return found[0]


def listing(values: Sequence[Any], most: int = 12) -> str:
    shown = [repr(v[:40] + "..." if isinstance(v, str) and len(v) > 60 else v) for v in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" * (len(shown) > most))


def text_of(cell: Any) -> str:
    """A cell as a spreadsheet shows it."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def class_in_name(name: str) -> str | None:
    """The class that a column such as `prob_cat`, `P(cat)` or `cat_score` speaks for."""
    match = _CLASS_SCORE.fullmatch(name)
    return (match["after"] or match["before"]) if match else None


def find_header(sheets: list[Sheet], named: Mapping[str, str]) -> Header:
    """The header, whatever titles and notes stand above it. `named` has the user's choices."""
    tops = [_likeliest_row(sheet, named) for sheet in sheets]
    best = max(fit for fit, _, _ in tops)
    winners = [(sheet, *top[1:]) for sheet, top in zip(sheets, tops, strict=True) if top[0] == best]
    sheet, index, names = winners[0]
    if not any(names):
        raise ValueError("the file has no table in it. Export the predictions again.")
    if len(winners) > 1 and sheet.name is not None and best:
        listed = listing([winner[0].name for winner in winners])
        raise ValueError(f"several sheets hold predictions: {listed}. Choose with sheet=NAME.")
    header = Header(sheet, index, names, {})
    header.columns.update({role: header.column_named(name) for role, name in named.items()})
    if len(set(header.columns.values())) < len(header.columns):
        raise ValueError("one column is named for two jobs. Name a different column for each.")
    for role in _HOLDS:
        found = [i for i in _usual(names, role) if i not in header.columns.values()]
        if role not in named and found:
            header.columns[role] = _only(found, header, role)
    if "y_true" not in header.columns:
        raise ValueError(
            f"{sheet.place(index)}: no column of true labels among {header.listed()}. The table "
            "needs a header with y_true, actual or label; name any other with y_true=NAME."
        )
    return header


def _only(found: list[int], header: Header, role: str) -> int:
    if len(found) == 1:
        return found[0]
    names = [header.names[i] for i in found]
    cure = f"Choose with {role}=NAME." if len(set(names)) > 1 else "Rename one of them."
    raise ValueError(
        f"{header.sheet.place(header.index)}: several columns could hold the {_HOLDS[role]}: "
        f"{listing(names)}. {cure}"
    )


def _likeliest_row(sheet: Sheet, named: Mapping[str, str]) -> tuple[int, int, list[str]]:
    """How well the best row fits (0 to 3), its index, and its cells."""
    rows = [_names(row) for row in islice(sheet.rows(), _SEARCHED_ROWS)]
    if not rows:
        return 0, 0, []
    fits = [_fit(names, named) for names in rows]
    widths = [sum(map(bool, names)) for names in rows]
    index = fits.index(max(fits)) if any(fits) else widths.index(max(widths))
    return fits[index], index, rows[index]


def _names(row: Row) -> list[str]:
    return [text_of(cell).strip("\ufeff") for cell in row]


def _fit(names: list[str], named: Mapping[str, str]) -> int:
    found = {r: set(_named(names, named[r]) if r in named else _usual(names, r)) for r in _HOLDS}
    outputs = found["y_pred"] | found["scores"]
    outputs |= {i for i, name in enumerate(names) if len(name) < 100 and class_in_name(name)}
    if sum(map(bool, names)) < 2:
        return 0
    return 2 * bool(found["y_true"]) + bool(outputs - found["y_true"])


def _named(names: list[str], wanted: str) -> list[int]:
    exact = [i for i, name in enumerate(names) if name == wanted.strip()]
    return exact or [i for i, name in enumerate(names) if name and _plain(name) == _plain(wanted)]


def _usual(names: list[str], role: str) -> list[int]:
    plain = [_plain(re.sub(r"[(\[]\s*(%|0\s*[-/]\s*1)\s*[)\]]", "", name)) for name in names]
    clear, vague = (
        [i for i, name in enumerate(plain) if {name, name.removesuffix("s")} & set(usual.split())]
        for usual in _USUAL[role]
    )
    return clear or vague


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
