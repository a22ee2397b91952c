"""Which submission the instructor means by a name, an id, a username or an email address."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from course_lib.grading.changes.sheet import BadRowError
from course_lib.grading.intake.submissions import time_in_name
from course_lib.grading.lms.class_list import class_list
from course_lib.grading.lms.naming import people_finder
from course_lib.grading.lms.roster import Person, words
from course_lib.grading.result import Result
from course_lib.support.wording import did_you_mean


@dataclass(frozen=True)
class Student:
    name: str  # as grades.csv has it
    lms: str
    marked_late: bool
    handed_in: datetime | None  # by the download's clock
    people: tuple[Person, ...]  # their rows in the gradebook


class Students:
    def __init__(self, folder: Path, results: Iterable[Result]) -> None:
        found = {one.student: (one.identity, one.late, one.source) for one in results}
        self._listed = class_list(folder, {name: one[0] for name, one in found.items()})
        rows = self._listed.matches.found if self._listed else {}
        self._find = people_finder(self._listed.book) if self._listed else lambda _: []
        self.all: dict[str, Student] = {}
        self._called: dict[str, set[str]] = defaultdict(set)
        for name, (identity, late, source) in found.items():
            people = tuple(rows.get(name, ()))
            lms = identity.get("lms", "")
            self.all[name] = Student(name, lms, late, time_in_name(source), people)
            for text in filter(None, (name, identity.get("name"), identity.get("id"))):
                self._called[_loosely(text)].add(name)

    def meant_by(self, who: str) -> str | None:
        """None for someone in the gradebook who has handed in nothing."""
        if who in self.all:
            return who
        names = set(self._called.get(_loosely(who), ()))
        people = self._find(who)
        absent, groups = {person.label: str(person) for person in people}, set()
        for student in self.all.values():
            if any(person in people for person in student.people):
                members = {person.label for person in student.people}
                if len(members) > 1 and student.name not in names:
                    groups.add(student.name)
                names.add(student.name)
                absent = {label: text for label, text in absent.items() if label not in members}
        if self._listed and not names:
            unsettled = self._listed.matches.doubtful.items()
            names = {name for name, theirs in unsettled if any(p in people for p in theirs)}
        if len(could_be := [*sorted(names), *absent.values()]) > 1:
            raise BadRowError(
                f"“{who[:60]}” could be {' or '.join(could_be[:5])}. Copy the name from grades.csv."
            )
        if groups:
            raise BadRowError(
                f"{who} handed in with {groups.pop()}, whose members share one mark. Give that "
                "name to change it for them all, or change this student's mark in the LMS."
            )
        if not could_be:
            ids = ", or give an id, username or email address from the gradebook"
            raise BadRowError(
                f"no student is called “{who[:60]}”.{did_you_mean(who, self.all)} "
                f"Copy the name from grades.csv{ids if self._listed else ''}."
            )
        return names.pop() if names else None


def _loosely(text: str) -> str:
    """A name's words in any order, and an id without the zeros that a spreadsheet drops."""
    return " ".join(sorted(word.lstrip("0") or "0" for word in words(text)))
