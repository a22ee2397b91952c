"""What to tell the instructor about the students whose cell did not simply get a mark."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from course_lib.grading._lms._matching import NOBODY, Matches
from course_lib.grading._lms._roster import Person, Roster
from course_lib.grading._terminal import printable

Lists = Mapping[str, Sequence[str]]  # a heading, and who comes under it

_CANVAS_PREVIEW = ("Student, Test",)
_SHOWN = 20


def options(people: Sequence[Person]) -> str:
    return " or ".join(str(p) if p.ids else f"{p} (line {p.row.line})" for p in people)


def about_matches(book: Roster, matches: Matches, settled: Mapping[str, str]) -> Lists:
    claimed = {p for people in (matches.found | matches.doubtful).values() for p in people}
    strangers, ambiguous = [], []
    for student, people in matches.doubtful.items():
        if people:
            rival = ", who has another submission" if len(people) == 1 else ""
            ambiguous.append(f"{student} could be {options(people)}{rival}")
        else:
            who = settled.get(student)
            strangers.append(f'{student} ("{who}" is not in the gradebook)' if who else student)
    absent = [str(p) for p in book.people if p not in claimed and p.names != _CANVAS_PREVIEW]
    return {
        "No submission, cell left alone": absent,
        "Submission with no student in the gradebook": strangers,
        "Ambiguous, cells left alone": ambiguous,
        "Left out as you asked": matches.left_out,
    }


def in_full(lists: Lists) -> Iterator[str]:
    for heading, names in lists.items():
        if names:
            yield f"{heading} ({len(names):,}):"
            yield from (f"  {printable(name)}" for name in names)


def in_brief(lists: Lists, full: Path) -> Iterator[str]:
    for heading, names in lists.items():
        yield from list(in_full({heading: names}))[: 1 + _SHOWN]
        if len(names) > _SHOWN:
            yield f"  and {len(names) - _SHOWN:,} more, listed in {full}"


def how_to_settle(matches: Matches, path: Path) -> Iterator[str]:
    if matches.doubtful and not matches.found:
        yield "No submission matched. Is this the gradebook of the same class and assignment?"
    if matches.doubtful:
        yield (
            f'To say whose a submission is, type an id, a username or "{NOBODY}" in the "who" '
            f"column of {path}, and grade again."
        )
