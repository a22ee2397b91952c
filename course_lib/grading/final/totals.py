"""Totals with every row of changes.csv applied."""

from collections import defaultdict
from dataclasses import replace

from course_lib.grading.changes.sheet import BadRowError, Row
from course_lib.grading.changes.values import Amount, read_amount
from course_lib.grading.final._lateness import ABOUT_LATENESS, Lateness
from course_lib.grading.final._students import Students
from course_lib.grading.marks.book import open_book
from course_lib.grading.marks.history import History
from course_lib.grading.marks.totals import Remark, Total, maximum, total_of
from course_lib.grading.result import Result
from course_lib.grading.store import GradingFolder
from course_lib.support.errors import CourseError
from course_lib.support.wording import counted


def final_totals(folder: GradingFolder) -> list[Total]:
    """Every student's, as grades.csv has them. A folder with a bad change is refused."""
    finals = Finals(folder)
    if problems := folder.changes.problems:
        raise CourseError(f"In {folder.path}: {problems[0]}")
    with open_book(folder) as book:
        return [finals.total(result, book.history) for result in folder.results()]


class Finals:
    """Once this is made, `folder.changes` knows all of its bad rows."""

    def __init__(self, folder: GradingFolder) -> None:
        self.key, sheet = folder.key, folder.changes
        self.adjustments: dict[str, list[tuple[Row, Amount]]] = defaultdict(list)
        self.lateness: Lateness | None = None
        if rows := sheet.of("adjust", *ABOUT_LATENESS):
            students = Students(folder.path, folder.results())
            self.lateness = Lateness(sheet, students, folder.due)
            for row in (row for row in rows if row.change == "adjust"):
                with sheet.reading(row):
                    self._read_adjustment(row, students)

    def total(self, result: Result, history: History) -> Total:
        total = total_of(result, self.key, history)
        if self.lateness is None:
            return total
        earned, most = total.earned, total.maximum
        penalty, remarks = self.lateness.of(result.student, earned, most)
        adjustment = None
        if earned is not None and (own := self.adjustments.get(result.student)):
            before, wanted = earned - (penalty or 0), 0.0
            for row, amount in own:
                wanted += (marks := round(amount.marks(most), 2))
                way = "up" if marks > 0 else "down"
                remarks.append(
                    Remark(f"Adjusted {way} by {counted(abs(marks), 'mark')}.", row.reason)
                )
            adjustment = round(min(max(before + wanted, 0), most) - before, 3)
            if adjustment != round(wanted, 3):
                limit = f"above {most:g}" if wanted > 0 else "below 0"
                remarks.append(Remark(f"The total cannot go {limit}."))
        return replace(total, penalty=penalty, adjustment=adjustment, remarks=remarks)

    def _read_adjustment(self, row: Row, students: Students) -> None:
        if (name := students.meant_by(row.student)) is None:
            raise BadRowError(
                f"{row.student} has handed in nothing, so there is no mark to adjust. Delete the "
                "row, and give the mark in the LMS."
            )
        amount, most = read_amount(row.value, bare=True), maximum(self.key)
        if not 0 < abs(amount.marks(most)) <= most:
            raise BadRowError(
                f"give the marks to add, like 2, or to take off, like -2: at most {most:g}, "
                f"and not “{row.value}”."
            )
        for other, size in self.adjustments[name]:
            if (size, other.reason) == (amount, row.reason):
                raise BadRowError(f"it repeats line {other.line}. Delete one.")
        self.adjustments[name].append((row, amount))
