"""Moodle's grading worksheet, recognised by its shape: its headings are in any language."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from course_lib.grading.editable_table import EditableTable, Record, number
from course_lib.grading.lms.roster import Column, Roster, headed, people_in, squash
from course_lib.support.errors import CourseError

# In English, German, French, Spanish, Portuguese, Italian and Dutch; the sets as `squash` spells.
_STATUS = {"status", "statut", "estado", "stato"}
_GROUP = {"group", "gruppe", "groupe", "grupo", "gruppo", "groep"}
_SCALE = {"scale", "skala", "bareme", "escala", "scala", "schaal"}
_NO = {"no", "nein", "non", "nao", "nee"}
_DRAFT = re.compile(r"(Draft|Entwurf|Brouillon|Borrador|Rascunho|Bozza|Concept)\b")
_LATE = re.compile(
    r" [-–] .*\b(late|spät|später|verspätet|retard|tarde|después|laat|ritardo|atras\w*)\b"
)
_SUBMITTED = re.compile(
    r"Submitted|(Zur Bewertung a|A)bgegeben|Remis|Devoirs? rendu|Enviad|Entregad|Submetid|"
    r"Consegnat|Inge(stuurd|leverd)"
)
_SECONDS = {
    r"years?|jahre?|ans?|années?|a[ñn]os?|ann[oi]|ja(?:ar|ren)": 365 * 86400,
    r"days?|tage?n?|jours?|d[ií]as?|giorn[oi]|dag(?:en)?": 86400,
    r"hours?|stunden?|heures?|horas?|or[ae]|uur|uren": 3600,
    r"min\w*": 60,
    r"s|se[ckg]\w*": 1,
}


def read_worksheet(sheet: EditableTable, header: Record, body: Sequence[Record]) -> Roster | None:
    titles = [squash(cell) for cell in header.cells]
    english = "identifier" in titles and "grade" in titles
    key = titles.index("identifier") if english else 0
    found = {row: m for row in body if (m := re.fullmatch(r"(\D{2,}?)\s*(\d+)", row[key]))}
    prefixes, rows = {match[1] for match in found.values()}, list(found)
    if len(prefixes) != 1 or 2 * len(rows) < len(body):
        return None
    participant = prefixes.pop()
    shaped = len(titles) >= 7 and any(re.search(r"[(（]\D+[)）]$", cell) for cell in header.cells)
    if english and (shaped or squash(participant) == "participant"):
        grade, top = titles.index("grade"), _place(titles, {"maximumgrade", "scale"})
    elif shaped and not any(map(_is_another_lms, header.cells)) and (top := _top(titles, rows)):
        grade = top - 1
    else:
        return None
    if top is not None and (titles[top] in _SCALE or "\n" in rows[0][top]):
        raise CourseError(
            f"This assignment is graded on a scale ({', '.join(rows[0][top].splitlines())}), so "
            "Moodle takes no points for it. In its settings, set the grade's type to Point, and "
            "download the worksheet again. Or leave --roster out, and go by grades.csv."
        )
    maximum = None if top is None else next(filter(None, (number(row[top]) for row in rows)), None)

    status, group = _place(titles, _STATUS), _place(titles, _GROUP)
    statuses = range(grade) if status is None else [status]
    # "Grade can be changed" follows the maximum, or the marking workflow's state after that.
    changeable = _place(titles, {"gradecanbechanged"})
    locks = [changeable] if changeable is not None else [] if english else [grade + 2, grade + 3]
    named = headed(header, "name") or ([] if english or status == 1 else [1])
    people = tuple(
        replace(
            person,
            key=found[person.row][2],
            group="" if group is None else person.row[group],
            late=any(_LATE.search(person.row[i]) for i in statuses),
            late_by=_late_by([person.row[i] for i in statuses]),
            draft=any(_DRAFT.match(person.row[i]) for i in statuses),
            locked=any(squash(person.row[i]) in _NO for i in locks),
        )
        for person in people_in(header, rows, key, named)
    )
    column = Column(grade, header[grade], header[grade], maximum)
    return Roster(sheet, "moodle", header, people, (column,), participant)


def _late_by(cells: Sequence[str]) -> timedelta | None:
    """From a status such as "Submitted for grading - 1 day 2 hours late"."""
    status = next((cell for cell in cells if _SUBMITTED.match(cell) or _DRAFT.match(cell)), None)
    if status is None:
        return None
    parts = re.findall(r"(?<![\d:])(\d{1,3})\s+([^\W\d]+)", status.casefold())
    seconds = sum(
        int(count) * size
        for count, word in parts
        for unit, size in _SECONDS.items()
        if re.fullmatch(unit, word)
    )
    if bool(seconds) != bool(_LATE.search(status)):
        return None
    # Moodle drops all but the two largest units, so "1 day late" is a little over a day.
    return timedelta(seconds=seconds and seconds + 1)


def _place(titles: list[str], wanted: set[str]) -> int | None:
    return next((i for i, title in enumerate(titles) if title in wanted), None)


def _top(titles: list[str], rows: Sequence[Record]) -> int | None:
    """The column after the grade: the same maximum on every row, or a scale, a step to a line."""
    same = [i for i in range(3, len(titles)) if len({number(r[i]) or r[i] for r in rows}) == 1]
    maxima = [i for i in reversed(same) if number(rows[0][i])]
    scales = [i for i in same if "\n" in rows[0][i]]
    return _place(titles, _SCALE) or next(iter(maxima + scales), None)


def _is_another_lms(heading: str) -> bool:
    return bool(re.search(r"\|\d+$|\(\d+\)$|<.*>$", heading))
