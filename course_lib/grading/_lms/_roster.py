"""Who is in an exported gradebook, and which of its columns can take a mark."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from course_lib._errors import CourseError
from course_lib.grading._lms._sheet import Row, Sheet, read_sheet

_HEADINGS = {  # as `squash` spells them
    "first": "firstname|first|givenname|forename|vorname|prenom|nombre|voornaam",
    "last": "lastname|last|surname|familyname|nachname|nomdefamille|apellidos?|achternaam",
    "name": "student|students|name|fullname|studentname|nom|nomcomplet|nombrecompleto|naam",
    "username": "username|user|login|loginid|sisloginid|netid|benutzername|anmeldename",
    "id": "id|identifier|userid|sisuserid|integrationid|orgdefinedid|sid|idnumber|idnummer|"
    "student(id|number|no)|matrikelnummer|matriculationnumber|numeroetudiant",
    "email": "(e?mail|courriel)(address|adresse)?|adressedecourriel",
}
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")
_NOT_A_PERSON = {"", "average", "mean", "total"}
_LATE = re.compile(r" [-–] .*\b(late|spät|verspätet|retard|tarde|después|laat|ritardo|atras\w*)\b")


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    title: str  # the header without what the LMS added to it
    maximum: float | None = None


@dataclass(frozen=True)
class Person:
    row: Row
    names: tuple[str, ...]  # the parts of the name, in the file's order
    key: str  # what this LMS's file names call them, if anything
    ids: tuple[str, ...]  # every id, username and email address
    late: bool = False

    def __str__(self) -> str:
        name, ids = " ".join(self.names), self.ids[:1]
        return f"{name} ({ids[0]})" if name and ids else name or ids[0]


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    lms: str  # "" for a plain class list
    header: Row
    people: tuple[Person, ...]
    columns: tuple[Column, ...]


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in plain if not "\u0300" <= c <= "\u036f" and c not in "'’")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def squash(text: str) -> str:
    return "".join(words(text))


def number(text: str) -> float | None:
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+|[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(re.findall("[.,]", text)[0], "")  # thousands
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_roster(content: bytes, name: str) -> Roster:
    sheet = read_sheet(content, name)
    rows = [row for row in sheet.rows if any(row.cells)]
    for place, header in enumerate(rows[:20]):  # a title may stand above the header
        body = [row for row in rows[place + 1 :] if row.cells != header.cells]
        for layout in (_moodle, _blackboard, _brightspace, _canvas, _class_list):
            if roster := layout(sheet, header, body):
                _check_rows(roster, body, name)
                return roster
    raise CourseError(
        f"{name} has no header that says who is who. Give the gradebook as the LMS exported it, "
        "or a class list with a column headed Name, Username, ID or Email."
    )


def _check_rows(roster: Roster, body: Sequence[Row], name: str) -> None:
    if not roster.people:
        raise CourseError(f"{name} lists no students. Export the gradebook again.")
    for row in body:
        if any(row.cells[len(roster.header.cells) :]):
            raise CourseError(
                f"Line {row.line} of {name} has more cells than the header, so a mark could land "
                "in the wrong column. Mend that line, or export the gradebook again."
            )


def _headed(header: Row, *kinds: str) -> list[int]:
    return [
        index
        for kind in kinds
        for index, cell in enumerate(header.cells)
        if re.fullmatch(_HEADINGS[kind], squash(cell))
    ]


def _people(
    header: Row, body: Sequence[Row], key: int | None = None, names: Sequence[int] = ()
) -> tuple[Person, ...]:
    parts = _headed(header, "first", "last")
    whole = _headed(header, "name")[:1]
    if not names:  # beside "Vorname" or "Prénom", "Name" and "Nom" are the family name
        names = parts if len(parts) > 1 else parts + whole
    id_columns = ([] if key is None else [key]) + _headed(header, "username", "id", "email")
    people = []
    for row in body:
        ids = tuple(dict.fromkeys(text for i in id_columns if (text := row[i].lstrip("#'"))))
        name = tuple(row[i] for i in names if row[i])
        if squash("".join(name + ids)) not in _NOT_A_PERSON and (key is None or row[key]):
            people.append(Person(row, name, "" if key is None else row[key], ids))
    return tuple(people)


def _canvas(sheet: Sheet, header: Row, body: Sequence[Row]) -> Roster | None:
    squashed = [squash(cell) for cell in header.cells]
    titles = {i: m[1] for i, c in enumerate(header.cells) if (m := re.match(r"(.*) \(\d+\)$", c))}
    points = next((row for row in body[:3] if "pointspossible" in map(squash, row.cells)), None)
    if "id" not in squashed or not (points or any("sis" in words(cell) for cell in header.cells)):
        return None
    key = squashed.index("id")
    points = points or next((row for row in body[:3] if row[0] and not row[key]), None)
    columns = tuple(
        Column(i, header[i], title, (number(points[i]) if points else None) or None)
        for i, title in titles.items()
        if not (points and points[i].startswith("("))  # "(read only)"
    )
    names = () if _headed(header, "name", "last") else (0,)
    return Roster(sheet, "canvas", header, _people(header, body, key, names), columns)


def _moodle(sheet: Sheet, header: Row, body: Sequence[Row]) -> Roster | None:
    """Recognised by its shape, since every heading is in the instructor's language."""
    squashed = [squash(cell) for cell in header.cells]
    english = "identifier" in squashed and "grade" in squashed
    key = squashed.index("identifier") if english else 0
    rows = [(row, m) for row in body if (m := re.fullmatch(r"(\D{2,}?)\s*(\d+)", row[key]))]
    shaped = len(squashed) >= 7 and any(re.search(r"[(（]\D+[)）]$", cell) for cell in header.cells)
    if len({match[1] for _, match in rows}) != 1 or 2 * len(rows) < len(body):
        return None
    numbers = {row: match[2] for row, match in rows}
    participants = list(numbers)
    constant = [
        i
        for i in range(3, len(squashed))
        if len(values := {number(row[i]) for row in participants}) == 1 and all(values)
    ]
    if english and (shaped or squash(rows[0][1][1]) == "participant"):
        grade = squashed.index("grade")
        top = squashed.index("maximumgrade") if "maximumgrade" in squashed else None
    elif shaped and constant and not any(map(_is_another_lms, header.cells)):
        grade, top = constant[-1] - 1, constant[-1]
    else:
        return None
    stated = () if top is None else (number(row[top]) for row in participants)
    maximum = next(filter(None, stated), None)
    status = [squashed.index("status")] if "status" in squashed else range(grade)
    named = _headed(header, "name") or ([] if english else [1])
    people = tuple(
        replace(p, key=numbers[p.row], late=any(_LATE.search(p.row[i]) for i in status))
        for p in _people(header, participants, key, named)
    )
    columns = () if "scale" in squashed else (Column(grade, header[grade], header[grade], maximum),)
    return Roster(sheet, "moodle", header, people, columns)


def _is_another_lms(heading: str) -> bool:
    return bool(re.search(r"\|\d+$|\(\d+\)$|<.*>$", heading))


def _blackboard(sheet: Sheet, header: Row, body: Sequence[Row]) -> Roster | None:
    found = [
        (i, match)
        for i, cell in enumerate(header.cells)
        if (match := re.fullmatch(r"(.*?) *(?:\[([^\[\]]*)\])? *\| ?\d+", cell))
    ]
    if not found:
        return None
    columns = []
    for i, match in found:
        about = match[2] or ""
        points = re.search(r": *(\d(?:[\d.,]*\d)?)", about)  # a calculated column says "up to 100"
        if (points or not about) and not about.endswith("Text"):
            columns.append(Column(i, header[i], match[1], _maximum(points)))
    usernames = _headed(header, "username")
    people = _people(header, body, usernames[0]) if usernames else _people(header, body, 2, (1, 0))
    return Roster(sheet, "blackboard", header, people, tuple(columns))


def _brightspace(sheet: Sheet, header: Row, body: Sequence[Row]) -> Roster | None:
    columns = tuple(
        Column(
            i, cell, match[1], _maximum(re.search(r"Max ?Points: *(\d(?:[\d.,]*\d)?)", cell, re.I))
        )
        for i, cell in enumerate(header.cells)
        if (match := re.fullmatch(r"(.*?) Points Grade *(<.*>)?", cell, re.IGNORECASE))
    )
    if not columns and "endoflineindicator" not in map(squash, header.cells):
        return None
    return Roster(sheet, "brightspace", header, _people(header, body), columns)


def _maximum(match: re.Match[str] | None) -> float | None:
    if match is None:
        return None
    return number(re.sub(r",(?=\d{3}$)", "", match[1])) or None


def _class_list(sheet: Sheet, header: Row, body: Sequence[Row]) -> Roster | None:
    about_people = _headed(header, *_HEADINGS)
    if not about_people:
        return None
    columns = []
    for i, cell in enumerate(header.cells):
        stated = re.fullmatch(
            r"(.*?) *[(\[]? *(?:out of|max\w*:?|/) *(\d[\d.,]*)[)\]]?", cell, re.I
        )
        if cell and i not in about_people:
            maximum = number(stated[2]) if stated else None
            columns.append(Column(i, cell, stated[1] if stated else cell, maximum or None))
    return Roster(sheet, "", header, _people(header, body), tuple(columns))
