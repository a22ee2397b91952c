"""The upload cut down to who is who and our column, so that it can undo nothing else."""

import re
from collections.abc import Mapping

from course_lib.grading.editable_table import Record
from course_lib.grading.lms.roster import HEADINGS, Column, Person, Roster, headed, squash


def marks_only(book: Roster, column: Column, marks: Mapping[Person, str]) -> bytes:
    """A row for each mark, in the gradebook's own encoding, separator, quotes and line ends.

    Canvas's Points Possible row is left out: it is optional, and would set the maximum too.
    """
    text, separator = book.sheet.file.text, book.sheet.separator
    kept = sorted({*_needed(book), column.index})
    end = re.search(r"\r\n|\r|\n", text[book.header.spans[-1][1] :])

    def line(row: Record, value: str) -> str:
        cells = {i: text[slice(*row.spans[i])] if i < len(row.spans) else "" for i in kept}
        quoted = all(cell.startswith('"') for i, cell in cells.items() if i != column.index)
        if quoted or re.search(rf'["\r\n{re.escape(separator)}]', value):
            value = '"' + value.replace('"', '""') + '"'
        return separator.join((cells | {column.index: value}).values()) + (end[0] if end else "\n")

    rows = [line(person.row, marks[person]) for person in book.people if person in marks]
    return book.sheet.file.encode("".join([line(book.header, column.header), *rows]))


def _needed(book: Roster) -> list[int]:
    header = book.header

    def called(*titles: str) -> list[int]:
        return [i for i, cell in enumerate(header.cells) if squash(cell) in titles]

    if book.lms == "canvas":  # its importer counts these columns, and wants Section to be the last
        names = called("student", "lastname", "firstname") or [0]
        ids = called("id", "sisuserid", "sisloginid", "integrationid", "rootaccount")
        return names + ids + called("section")
    if book.lms == "moodle":  # it refuses a worksheet without "Last modified (grade)"
        dates = [i for i, cell in enumerate(header.cells) if re.search(r"[(（]\D+[)）]$", cell)]
        return (called("identifier") or [0]) + (called("lastmodifiedgrade") or dates)
    if book.lms == "blackboard":
        named = headed(header, "username")
        return named + headed(header, "first", "last") if named else [0, 1, 2]
    if book.lms == "brightspace":
        return headed(header, "id", "username") + called("endoflineindicator")
    return headed(header, *HEADINGS)
