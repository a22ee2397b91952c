"""A person's decision about one answer."""

import getpass
import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

UNMARKED = "none"  # the revision of an answer that nobody has marked

# A mark's kind is fixed by what the marker was looking at.
WRITTEN = "written"  # for a written answer, which has no automatic mark
OVERRIDE = "override"  # in place of an automatic mark
MANUAL = "manual"  # for a file that could not be graded
KINDS = (WRITTEN, OVERRIDE, MANUAL)

Ticks = tuple[tuple[str, bool], ...]  # each criterion that the marker saw, and whether it was met

_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstx")


def code(*parts: str, length: int = 10) -> str:
    """A digest in consonants, which no spreadsheet takes for a number or a date."""
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    return digest[:length].translate(_LETTERS)


def this_user() -> str:
    """Whose marks those are that are given on this machine."""
    with suppress(ImportError, KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return "instructor"


@dataclass(frozen=True, slots=True)
class Mark:
    """`points` is None if it withdraws a mark or only comments."""

    student: str
    question: str
    points: float | None
    comment: str
    answer: str  # what the marker saw, as in `written-pmbgxc/4`: its kind, code and maximum
    source: str  # the sheet or window it came from, then # and what tells it from its namesakes
    base: str = UNMARKED  # the revision that the marker saw
    rival: bool = False  # given without seeing a different mark, which stands
    revision: str = field(default_factory=lambda: code(secrets.token_hex(), length=12))
    time: str = field(
        default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds")
    )
    marker: str = ""  # who gave it; version 1 did not say
    ticks: Ticks = ()  # empty if the mark was typed as a number

    @property
    def kind(self) -> str:
        return self.work.rpartition("-")[0]

    @property
    def work(self) -> str:
        """The answer that was marked, whatever it was worth."""
        return self.answer.partition("/")[0]

    @property
    def out_of(self) -> str:
        return self.answer.partition("/")[2]

    @property
    def is_complete(self) -> bool:
        """Version 1 stored the answer's code alone, with no kind or maximum."""
        return bool(self.kind and self.out_of)

    @property
    def lacks_a_reason(self) -> bool:
        return self.kind != WRITTEN and self.points is not None and not self.comment

    def is_for(self, seen: str) -> bool:
        """A mark outlives a change of answer, but not of kind, nor of a file marked by hand."""
        return seen.startswith(f"{self.work}/" if self.kind == MANUAL else f"{self.kind}-")

    def says(self) -> tuple[object, ...]:
        if self.ticks:  # what they are worth, and out of what, is the rubric's to say
            return self.ticks, self.comment, self.work
        return self.points, self.comment, self.answer
