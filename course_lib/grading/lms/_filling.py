"""Which cells of the gradebook's column get a mark, and how that differs from earlier uploads."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from course_lib.grading.editable_table import number
from course_lib.grading.lms._column import as_written, decimal_mark
from course_lib.grading.lms._matching import Matches
from course_lib.grading.lms.roster import Column, Person, Roster, squash

_EXCUSED = {"ex", "excused", "exempt", "exempted"}
_NOT_APPLICABLE = "na"


@dataclass
class Filling:
    marks: dict[Person, str] = field(default_factory=dict)
    carried: set[Person] = field(default_factory=set)  # whose mark is only the last upload's
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def is_hidden(book: Roster, column: Column) -> bool:
    cells = {squash(person.row[column.index]) for person in book.people}
    return book.lms == "canvas" and cells == {_NOT_APPLICABLE}


def is_excused(person: Person, column: Column) -> bool:
    return squash(person.row[column.index]) in {*_EXCUSED, _NOT_APPLICABLE}


def fill(
    book: Roster,
    column: Column,
    matches: Matches,
    marks: Mapping[str, float | None],
    earlier: Mapping[str, list[str]],
) -> Filling:
    """`earlier` is `KeptRoster.filled`. A mark of None is for a file that could not be graded."""
    filling, decimal = Filling(), decimal_mark(book)
    lists = filling.lists
    for student, people in matches.found.items():
        total = marks[student]
        for person in people:
            before = person.row[column.index]
            if total is None:
                # Putting the export's cell back would undo the last upload.
                exported, kept = earlier.get(person.label, (None, ""))
                if exported == before:
                    filling.marks[person] = kept
                    filling.carried.add(person)
                still = f", still {kept}" if exported == before else ""
                lists["File could not be graded, cell left alone"].append(f"{person}{still}")
            elif squash(before) == _NOT_APPLICABLE and book.lms == "canvas":
                lists["Not assigned in Canvas (N/A), cell left alone"].append(str(person))
            elif is_excused(person, column):
                lists["Excused, cell left alone"].append(str(person))
            else:
                mark = filling.marks[person] = as_written(total, decimal)
                if number(before) not in (None, number(mark)):
                    lists["Earlier grade replaced"].append(f"{person} from {before} to {mark}")
                if person.draft:
                    lists["Marked, but a draft that was never submitted"].append(str(person))
                if person.locked:
                    lists["Locked in Moodle, which skips it until unlocked"].append(str(person))
    return filling


def fallen(book: Roster, column: Column, filling: Filling, highest: Mapping[str, str]) -> list[str]:
    """Whose cell is lower than `highest`, or has lost its mark."""
    cells = {p: filling.marks.get(p, p.row[column.index]) for p in book.people}
    return [
        f"{person} from {highest[person.label]} to {cell or 'no mark'}"
        for person, cell in cells.items()
        if rank(cell) < rank(highest.get(person.label, ""))
    ]


def rank(cell: str) -> float:
    """Any mark is above no mark."""
    mark = number(cell)
    return float("-inf") if mark is None else mark
