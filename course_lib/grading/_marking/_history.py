"""Every mark ever given, one JSON line each. Lines are only added, so no mark is ever lost.

marks.csv shows the latest of them. Each of its rows names the revision it was written from, which
is how an edit is told from an old copy of the sheet saved over a newer one.
"""

import hashlib
import json
import os
import secrets
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path

from course_lib._errors import CourseError

HISTORY = "marks-history.jsonl"
VERSION = 1
UNMARKED = "none"  # the revision of an answer that nobody has marked
_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstx")


def code(*parts: str, length: int = 10) -> str:
    """A digest in consonants, which no spreadsheet takes for a number or a date."""
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    return digest[:length].translate(_LETTERS)


@dataclass(frozen=True, slots=True)
class Mark:
    """One decision about one answer. `points` is None if it withdraws a mark or only comments."""

    student: str
    question: str
    points: float | None
    comment: str
    answer: str  # the code of the answer that the marker saw
    source: str  # the sheet or window it came from, then # and what tells it from its namesakes
    base: str = UNMARKED  # the revision that the marker saw
    rival: bool = False  # given without seeing a different mark, which stands
    revision: str = field(default_factory=lambda: code(secrets.token_hex(), length=12))
    time: str = field(
        default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds")
    )

    def says(self) -> tuple[float | None, str, str]:
        return self.points, self.comment, self.answer


class History:
    """Hold the folder's lock from reading a history until the last `record`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / HISTORY
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)
        self._revisions: dict[str, Mark] = {}
        for mark in self._read():
            self._add(mark)

    def revision(self, revision: str) -> Mark | None:
        return self._revisions.get(revision)

    def answers(self) -> list[tuple[str, str]]:
        """The (student, question) pairs that anyone has marked."""
        return list(self._marks)

    def of(self, student: str, question: str) -> list[Mark]:
        return self._marks.get((student, question), [])

    def current(self, student: str, question: str) -> Mark | None:
        return next((m for m in reversed(self.of(student, question)) if not m.rival), None)

    def rivals(self, student: str, question: str) -> list[Mark]:
        """Each other marker's latest differing mark, until someone marks the answer again."""
        latest: dict[str, Mark] = {}
        for mark in self.of(student, question):
            latest = {**latest, mark.source: mark} if mark.rival else {}
        current = self.current(student, question) if latest else None
        return [m for m in latest.values() if current and m.says() != current.says()]

    def record(self, *marks: Mark) -> list[Mark]:
        """Save marks, and return those that were new. One that missed another's is its rival."""
        new = [placed for mark in marks if (placed := self._place(mark))]
        if new:
            lines = (json.dumps({"version": VERSION, **asdict(mark)}) + "\n" for mark in new)
            self._append("".join(lines).encode())
        for mark in new:
            self._add(mark)
        return new

    def _add(self, mark: Mark) -> None:
        self._marks[mark.student, mark.question].append(mark)
        self._revisions[mark.revision] = mark

    def _place(self, mark: Mark) -> Mark | None:
        earlier = self.of(mark.student, mark.question)
        current = self.current(mark.student, mark.question)
        if current is None:
            return mark
        same_start = [m for m in earlier if m.base == mark.base]
        own = [m for m in same_start if m.source == mark.source]
        if any(m.says() == mark.says() for m in own[-1:] or same_start):
            return None  # the same edit, read again
        if current.revision == mark.base:
            return mark
        if current.says() == mark.says():
            return None
        corrects_itself = own[-1:] == [current]
        withdrawn = current.points is None and not current.comment
        return replace(mark, rival=not (corrects_itself or withdrawn))

    def _append(self, lines: bytes) -> None:
        with self._path.open("a+b") as file:
            if file.tell():
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    lines = b"\n" + lines
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())

    def _read(self) -> Iterator[Mark]:
        if not self._path.exists():
            return
        with self._path.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(file, 1):
                if mark := _parse(line, f"{self._path}, line {number},"):
                    yield mark


def _parse(line: str, where: str) -> Mark | None:
    """None for a line that a power cut left unfinished. That save was never confirmed."""
    try:
        fields = json.loads(line)
        if fields.pop("version") > VERSION:
            raise CourseError(f"{where} is from a newer version of the course. Update course_lib.")
        mark = Mark(**fields)
        return mark if mark.points is None else replace(mark, points=float(mark.points))
    except (ValueError, TypeError, KeyError, AttributeError):
        if not ('"time": "' in line and line.rstrip().endswith("}")):
            return None
        raise CourseError(f"{where} is damaged. Mend or delete that line.") from None
