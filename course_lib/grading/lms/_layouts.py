"""Tell from an exported gradebook's headings which LMS wrote it, and read it as that."""

import re
from collections.abc import Sequence
from functools import lru_cache

from course_lib.grading.editable_table import EditableTable, Record, number, read_sheet
from course_lib.grading.lms._moodle import read_worksheet
from course_lib.grading.lms.roster import HEADINGS, Column, Roster, headed, people_in, squash, words
from course_lib.support.errors import CourseError

_NOT_POINTS = re.compile(r"(?i)\b(?:pou?rc|perc|proz|proc|letter|complete)[\w/]*$")


@lru_cache(maxsize=1)  # every refresh asks several times
def read_roster(content: bytes, name: str) -> Roster:
    sheet = read_sheet(content, name)
    rows = [row for row in sheet.rows if any(row.cells)]
    for place, header in enumerate(rows[:20]):  # a title may stand above the header
        body = [row for row in rows[place + 1 :] if row.cells != header.cells]
        for layout in (read_worksheet, _blackboard, _brightspace, _canvas, _class_list):
            if roster := layout(sheet, header, body):
                _check_rows(roster, body, name)
                return roster
    raise CourseError(
        f"{name} has no header that says who is who. Give the gradebook as the LMS exported it, "
        "or a class list with a column headed Name, Username, ID or Email."
    )


def _check_rows(roster: Roster, body: Sequence[Record], name: str) -> None:
    if not roster.people:
        raise CourseError(f"{name} lists no students. Export the gradebook again.")
    for row in body:
        if any(row.cells[len(roster.header.cells) :]):
            raise CourseError(
                f"Line {row.line} of {name} has more cells than the header, so a mark could land "
                "in the wrong column. Mend that line, or export the gradebook again."
            )


def _canvas(sheet: EditableTable, header: Record, body: Sequence[Record]) -> Roster | None:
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
    names = () if headed(header, "name", "last") else (0,)
    return Roster(sheet, "canvas", header, people_in(header, body, key, names), columns)


def _blackboard(sheet: EditableTable, header: Record, body: Sequence[Record]) -> Roster | None:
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
            shown = _NOT_POINTS.search(about)
            columns.append(
                Column(i, header[i], match[1], _maximum(points), shown[0] if shown else "")
            )
    usernames = headed(header, "username")
    people = (
        people_in(header, body, usernames[0]) if usernames else people_in(header, body, 2, (1, 0))
    )
    return Roster(sheet, "blackboard", header, people, tuple(columns))


def _brightspace(sheet: EditableTable, header: Record, body: Sequence[Record]) -> Roster | None:
    columns = tuple(
        Column(
            i, cell, match[1], _maximum(re.search(r"Max ?Points: *(\d(?:[\d.,]*\d)?)", cell, re.I))
        )
        for i, cell in enumerate(header.cells)
        if (match := re.fullmatch(r"(.*?) Points Grade *(<.*>)?", cell, re.IGNORECASE))
    )
    if not columns and "endoflineindicator" not in map(squash, header.cells):
        return None
    return Roster(sheet, "brightspace", header, people_in(header, body), columns)


def _maximum(match: re.Match[str] | None) -> float | None:
    if match is None:
        return None
    return number(re.sub(r",(?=\d{3}$)", "", match[1])) or None


def _class_list(sheet: EditableTable, header: Record, body: Sequence[Record]) -> Roster | None:
    about_people = headed(header, *HEADINGS)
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
    return Roster(sheet, "", header, people_in(header, body), tuple(columns))
