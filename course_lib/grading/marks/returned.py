"""The file of marks that a marker's page downloads. `view/alone.js` writes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from course_lib.grading.marks.history import History
from course_lib.grading.marks.line import Line
from course_lib.grading.marks.mark import WRITTEN, Mark
from course_lib.grading.marks.rubric import added_up
from course_lib.support.versioned import load_versioned

VERSION = 1
_DAMAGED = "it is damaged. Ask the marker to download the file again."


@dataclass(frozen=True)
class Download:
    """Each holds all of a marker's marks so far, and they may be merged in any order."""

    assignment: str
    answers: Mapping[str, Line]  # by their codes
    history: History

    def read(self, content: bytes, name: str) -> tuple[list[Mark], list[str]]:
        """The marks that are new, and the problems."""
        try:
            data = load_versioned(content, VERSION, name)
            marker, of, entries = data["marker"].strip(), data["assignment"], list(data["marks"])
        except (AttributeError, KeyError, TypeError, ValueError):
            return [], [
                f"{name} is cut short, or is not a file of marks. Ask the marker to press "
                "“Download my marks” on their page, and to send you that file."
            ]
        if of != self.assignment:
            return [], [f"{name} has marks for {of}, and this folder is for {self.assignment}."]
        marks, problems = [], []
        for place, entry in enumerate(entries, 1):
            try:
                marks.append(self._if_new(self._mark(entry, marker)))
            except ValueError as error:
                problems.append(f"{name}, mark {place}: {error}")
        return [*filter(None, marks)], problems

    def _mark(self, entry: Any, marker: str) -> Mark:
        try:
            texts = [entry[name] for name in ("id", "seen", "base", "comment")]
            code, seen, base, comment = map(str.strip, texts)
            points = None if entry["points"] is None else float(entry["points"])
            ticks = tuple((str(name), bool(met)) for name, met in entry["ticks"])
            time = datetime.fromisoformat(entry["time"]).astimezone()
            most = float(seen.partition("/")[2])
        except (KeyError, TypeError, ValueError):
            raise ValueError(_DAMAGED) from None
        if (line := self.answers.get(code)) is None:
            raise ValueError("no answer in this grading folder has this id. Is it another class's?")
        whose, source = (line.result.student, line.question.name), f"their own page#{marker}"
        when = time.isoformat(timespec="milliseconds")
        mark = Mark(*whose, points, comment, seen, source, base, time=when, marker=marker)
        if mark.kind != WRITTEN:
            raise ValueError("it is not for a written answer.")
        return added_up(replace(mark, ticks=ticks), line.question.rubric, most)

    def _if_new(self, mark: Mark) -> Mark | None:
        whose, time = (mark.student, mark.question), datetime.fromisoformat(mark.time)
        theirs = (one for one in self.history.of(*whose) if one.source == mark.source)
        if any(datetime.fromisoformat(one.time) >= time for one in theirs):
            return None
        current = self.history.current(*whose, mark.answer)
        if current and current.source == mark.source:
            return replace(mark, base=current.revision)
        is_empty = mark.points is None and not mark.comment  # they took back one that never came
        return None if is_empty and not (current and current.revision == mark.base) else mark
