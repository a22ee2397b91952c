"""What to tell the instructor about the students whose cell did not simply get a mark."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from course_lib.grading.lms._matching import NOBODY, Matches
from course_lib.grading.lms.roster import Column, Person, Roster
from course_lib.support.terminal import printable

Lists = Mapping[str, Sequence[str]]  # a heading, and who comes under it

FALLEN = "Lower than in an earlier upload"
TEAMS = "Perhaps a group's work, and only one member has its mark"
POST_FIRST = (
    "Every student has N/A there. Canvas does that to anonymous work, and takes no import, until "
    "its grades are posted. Post them in Canvas first, before you mark written answers. Then "
    "download the submissions and the gradebook again, and grade them into a new folder. If the "
    "work is not anonymous, assign it to these students and export again."
)
FROM_A_WORKBOOK = (
    "It has the workbook's values without their formats, so a number shown as 0007 is 7. "
    'If your ids need such zeros, save the workbook as "CSV UTF-8" and give that file.'
)
CANVAS_PREVIEW = ("Student, Test",)
_SHOWN = 20


def options(people: Sequence[Person]) -> str:
    return " or ".join(person.label for person in people)


def about_matches(book: Roster, matches: Matches, settled: Mapping[str, str]) -> Lists:
    claimed = {p for people in (matches.found | matches.doubtful).values() for p in people}
    strangers, ambiguous = [], []
    for student, people in matches.doubtful.items():
        if people:
            why = ", but the names differ" if len(people) == 1 else ""
            why = ", who has another submission" if student in matches.contested else why
            ambiguous.append(f"{student} could be {options(people)}{why}")
        else:
            who = settled.get(student)
            strangers.append(f'{student} ("{who}" is not in the gradebook)' if who else student)
    absent = [str(p) for p in book.people if p not in claimed and p.names != CANVAS_PREVIEW]
    return {
        "No submission, cell left alone": absent,
        "Submission with no student in the gradebook": strangers,
        "Ambiguous, cells left alone": ambiguous,
        "Left out as you asked": matches.left_out,
        TEAMS: [f"{s}: {matches.found[s][0]}" for s in matches.teams if absent],
    }


def about_the_import(
    path: Path, book: Roster, column: Column, marks: int, top: float, unmarked: int
) -> Iterator[str]:
    """Whether `path` is ready, and what the LMS would otherwise get wrong without a word."""
    filled = f'"{column.title}" for {marks:,} of {len(book.people):,} students, out of {top:g}'
    if marks and not (unmarked or column.shown_as):
        yield f"Import {path}, which has {filled}."
        if book.lms == "moodle":
            yield (
                '  Tick "Allow updating records that have been modified more recently", or '
                "Moodle will skip any mark that you correct."
            )
        return
    yield f"{path} has {filled}."
    if unmarked:
        answers = "1 answer is" if unmarked == 1 else f"{unmarked:,} answers are"
        yield f"  Do not upload this yet: {answers} still unmarked, and counted as 0."
    if column.shown_as:
        yield (
            f'  Do not upload this yet: Blackboard shows "{column.title}" as {column.shown_as}, '
            "and these marks are points. Set the column's Primary Display to Score, download the "
            "gradebook again, and grade again with it."
        )


def in_full(lists: Lists) -> Iterator[str]:
    for heading, names in lists.items():
        if names:
            yield f"{heading} ({len(names):,}):"
            yield from (f"  {printable(name)}" for name in names)


def in_brief(lists: Lists, full: Path) -> Iterator[str]:
    for heading, names in lists.items():
        shown = len(names) if heading == FALLEN else _SHOWN  # a fall is told only once
        yield from list(in_full({heading: names}))[: 1 + shown]
        if len(names) > shown:
            yield f"  and {len(names) - shown:,} more, listed in {full}"


def how_to_settle(matches: Matches, lists: Lists, path: Path) -> Iterator[str]:
    if matches.doubtful and not matches.found:
        yield "No submission matched. Is this the gradebook of the same class and assignment?"
    if matches.doubtful:
        yield (
            f'To say whose a submission is, type an id, a username or "{NOBODY}" in the "who" '
            f"column of {path}, and grade again."
        )
    if lists[TEAMS]:
        yield (
            'To give a group its mark, type all its members in the "who" column of '
            f"{path}, with semicolons between them, and grade again."
        )
