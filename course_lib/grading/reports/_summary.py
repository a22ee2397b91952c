"""What a command prints once the reports are written."""

import statistics
import textwrap
from dataclasses import dataclass
from pathlib import Path

from course_lib.grading.changes.sheet import CHANGES
from course_lib.grading.marks.totals import maximum
from course_lib.grading.reports._tally import Tally
from course_lib.support.terminal import as_typed, printable
from course_lib.support.wording import counted

_CONCERNS_SHOWN = 10


@dataclass(frozen=True)
class Summary:
    folder: Path
    tally: Tally
    notices: list[str]
    troubles: list[str]
    returning: list[str]  # about the marks and feedback that go back to the LMS

    @property
    def complete(self) -> bool:
        """False if a file could not be written, or a mark could not be read."""
        return not self.troubles

    def text(self) -> str:
        troubles = ["To put right:", *(f"  {line}" for line in self.troubles)]
        paragraphs = [
            self._marks(),
            self._concerns(),
            self.notices,
            self.returning,
            self._next_steps(),
            troubles if self.troubles else [],
        ]
        return "\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs if lines)

    def _marks(self) -> list[str]:
        tally = self.tally
        line = f"{tally.key.assignment}: {counted(tally.students, 'student')}"
        if tally.late:
            line += f", {tally.late} late"
        if ungraded := tally.students - len(tally.totals):
            line += f", {ungraded} could not be graded"
        lines = [f"{line}."]
        if tally.totals:
            lines.append(
                f"Median {statistics.median(tally.totals):g} of {maximum(tally.key):g}"
                f"{' so far' if tally.unmarked else ''} "
                f"(lowest {min(tally.totals):g}, highest {max(tally.totals):g})."
            )
        if tally.earlier:
            lines.append(
                f"{counted(tally.earlier, 'student')} had an earlier edition of the questions. "
                f"The class's figures and the upload scale those marks to {maximum(tally.key):g}."
            )
        for mistake in tally.mistakes()[:1]:
            students = counted(mistake.students, "student")
            lines.append(f"Commonest mistake: {mistake.title} ({students}).")
        return lines

    def _concerns(self) -> list[str]:
        found = self.tally.concerns
        if not found:
            return []
        lines = [f"A human look is needed for {counted(len(found), 'student')}:"]
        for student, _, why in found[:_CONCERNS_SHOWN]:
            brief = textwrap.shorten(why, 300, placeholder=" ... (the rest is in class.html)")
            lines.append(f"  {student}: {brief}")
        if len(found) > _CONCERNS_SHOWN:
            lines.append(f"  and {len(found) - _CONCERNS_SHOWN} more: see class.html.")
        return lines

    def _next_steps(self) -> list[str]:
        lines = [f"In {self.folder}: grades.csv, feedback/, class.html (what to reteach)."]
        lines.append(f"To accept another answer or penalise late work, edit {CHANGES} there.")
        if self.tally.unmarked:
            command = as_typed("course", "mark", self.folder)
            answers = counted(self.tally.unmarked, "answer")
            lines.append(f"{answers} awaiting marks. To mark: {command}")
        return lines
