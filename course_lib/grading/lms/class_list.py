"""The grading folder's gradebook, with each submission matched to its people."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from course_lib.grading.lms._column import choose_column
from course_lib.grading.lms._layouts import read_roster
from course_lib.grading.lms._matches_file import MATCHES, read_settled
from course_lib.grading.lms._matching import Identity, Matches, match
from course_lib.grading.lms._roster_copy import kept_roster
from course_lib.grading.lms.roster import Column, Roster


@dataclass(frozen=True)
class ClassList:
    book: Roster
    column: Column
    matches: Matches


def class_list(folder: Path, identities: Mapping[str, Identity]) -> ClassList | None:
    """None if the grading folder has no gradebook."""
    if (kept := kept_roster(folder)) is None:
        return None
    book = read_roster(kept.content, kept.name)
    matches = match(book, identities, kept.assignment, read_settled(folder / MATCHES, identities))
    return ClassList(book, choose_column(book, kept.assignment, kept.column), matches)
