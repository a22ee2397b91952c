"""The column of a gradebook that takes this assignment's marks, and how they are written."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from course_lib.grading.editable_table import number
from course_lib.grading.lms.roster import Column, Roster, squash, words
from course_lib.support.errors import CourseError

_FILLER = {"assignment", "exercise", "exercises", "homework", "hw", "lab", "the"}
_MARK = {"grade", "mark", "marks", "points", "score", "total", "note", "punkte", "nota"}


def choose_column(roster: Roster, assignment: str, wanted: str | None) -> Column:
    """A class list with no such column gains one; an LMS's gradebook never does."""
    if wanted is not None:
        candidates = _called(roster.columns, wanted)
    elif roster.lms:
        candidates = list(roster.columns)
    else:
        candidates = [c for c in roster.columns if _could_hold_marks(c, assignment)]
    if wanted is None and (named := [c for c in candidates if _mentions(c, assignment)]):
        candidates = named if len(named) == 1 and _is_just(named[0], assignment) else candidates
    if wanted is None and len(candidates) == 1:
        _refuse_other_marks(roster, candidates[0], assignment)
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise CourseError(f"Several columns could take these marks. {_offer(candidates)}")
    if not roster.lms:
        return _new_column(roster, wanted or assignment)
    if roster.columns:
        raise CourseError(f'No column of marks is called "{wanted}". {_offer(roster.columns)}')
    raise CourseError(
        "The gradebook has no column for a mark in points. Create the assignment in the LMS, "
        "graded in points, and export the gradebook again with that column."
    )


def _called(columns: Sequence[Column], wanted: str) -> list[Column]:
    """The closest reading wins, so "Homework 1" is not also "Homework 10"."""
    loose = squash(wanted)
    readings = (
        [c for c in columns if wanted.strip() == c.header],
        [c for c in columns if words(wanted) in (words(c.title), words(c.header))],
        [c for c in columns if loose in re.findall(r"[(|] ?(\d+)\)?$", c.header)],
        [c for c in columns if loose and f" {' '.join(words(wanted))} " in _spaced(c.title)],
    )
    return next(filter(None, readings), [])


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _topic(text: str) -> list[str]:
    return [w for w in words(text) if re.sub(r"\d", "", w) not in {"", *_FILLER}]


def _mentions(column: Column, assignment: str) -> bool:
    return bool(topic := set(_topic(assignment))) and topic <= set(words(column.title))


def _is_just(column: Column, assignment: str) -> bool:
    """Whether the title says no more: "Confusion matrix quiz" is something else."""
    return _topic(column.title) == _topic(assignment)


def _could_hold_marks(column: Column, assignment: str) -> bool:
    about_marks = {re.sub(r"\d", "", w) for w in words(column.title)} & (_MARK | _FILLER - {"the"})
    return bool(column.maximum or about_marks or _mentions(column, assignment))


def _has_the_number(column: Column, assignment: str) -> bool:
    """Whether the title is just a number, as "Homework 1" is, and that is the assignment's."""
    ours, theirs = ([int(n) for n in re.findall(r"\d{1,9}", t)] for t in (assignment, column.title))
    return bool(theirs) and theirs == ours[:1] and not _topic(column.title)


def _refuse_other_marks(roster: Roster, column: Column, assignment: str) -> None:
    """Being the only column does not make it this assignment's, except in Moodle's worksheet."""
    if roster.lms == "moodle" or _mentions(column, assignment):
        return
    cells = [person.row[column.index] for person in roster.people]
    if not roster.lms and any(cells):
        raise CourseError(
            f"The class list's column of marks is in use already. To replace those marks, give "
            f"--column {_typed(column)}; to add a column, give --column and a new name."
        )
    marked = any(number(cell) is not None for cell in cells)  # "Needs Grading" is no mark
    if marked and not _has_the_number(column, assignment):
        raise CourseError(
            "The gradebook's only column of marks is in use already, and is not named after this "
            f"assignment. To replace those marks, give --column {_typed(column)}. Otherwise, "
            "create the assignment in the LMS and export the gradebook again."
        )


def _new_column(roster: Roster, title: str) -> Column:
    if squash(title) in map(squash, roster.header.cells):
        raise CourseError(f'"{title}" says who is who. Give --column another name.')
    try:
        roster.sheet.file.encode(title)
    except UnicodeEncodeError:
        raise CourseError(
            f'The class list\'s encoding cannot hold "{title}". Give --column a plainer name.'
        ) from None
    return Column(len(roster.header.cells), title, title)


def _offer(columns: Sequence[Column]) -> str:
    return "Name one with --column:\n" + "\n".join(f"  --column {_typed(c)}" for c in columns)


def _typed(column: Column) -> str:
    """The header in a form that is safe to paste into any shell, and still finds the column."""
    unsafe = re.search(r'["$`!%\\“”„]', column.header) or not column.header.isprintable()
    return f'"{" ".join(words(column.header)) if unsafe else column.header}"'


def decimal_mark(roster: Roster) -> str:
    """A comma if the file's own numbers have one, or if it has none to go by and semicolons."""
    first = min((column.index for column in roster.columns), default=len(roster.header.cells))
    cells = [cell for row in roster.sheet.rows for cell in row.cells[first:]]
    marks = [m[1] for c in cells if number(c) is not None and (m := re.search(r"([.,])\d+$", c))]
    if marks:
        return max(".,", key=marks.count)
    return "," if roster.sheet.separator == ";" else "."


def as_written(mark: float, decimal: str) -> str:
    rounded = Decimal(f"{mark:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded.normalize():f}".replace(".", decimal)
