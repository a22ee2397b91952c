"""marks-history.jsonl on disk. A spare copy mends it if it is ever cut short."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import BinaryIO

from course_lib.grading.marks.mark import Mark
from course_lib.support.files import once_free, write_atomically, write_numbered
from course_lib.support.versioned import load_versioned

HISTORY = "marks-history.jsonl"
SPARE = ".marks-history.spare"
VERSION = 2


class Journal:
    """The marks of both files, oldest first. Opening it writes nothing."""

    def __init__(self, folder: Path) -> None:
        self._path, self._spare = folder / HISTORY, folder / SPARE
        self._content, spare = _content_of(self._path), _content_of(self._spare)
        own, self.torn = _parse(self._content, self._path)
        copied = own if spare == self._content else _parse(spare, self._spare)[0]
        fuller, other = sorted([own, copied], key=len, reverse=True)
        self.marks = list((fuller | other | own).values())
        self.restored = len(self.marks) - len(own)
        self.existed = self._path.exists()
        ends_a_line = self._content[-1:] in (b"", b"\n")
        self.in_step = spare == self._content and ends_a_line and not self.torn

    def append(self, marks: Iterable[Mark]) -> None:
        lines = _lines(marks)
        with _opened_to_add(self._path) as file:
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError), _opened_to_add(self._spare) as file:  # the mark itself is saved
            file.write(lines)

    def rewrite(self, marks: Iterable[Mark]) -> Path | None:
        """Bring the two files in step. Returns where lines that could not be read are kept."""
        damaged = self._path.with_stem(f"{self._path.stem}-damaged")
        kept = write_numbered(damaged, self._content) if self.torn else None
        lines = _lines(marks)
        write_atomically(self._path, lines)
        write_atomically(self._spare, lines)
        return kept


def _opened_to_add(path: Path) -> BinaryIO:
    return once_free(lambda: path.open("ab"))


def _content_of(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _lines(marks: Iterable[Mark]) -> bytes:
    return "".join(json.dumps({"version": VERSION, **asdict(m)}) + "\n" for m in marks).encode()


def _parse(content: bytes, path: Path) -> tuple[dict[str, Mark], bool]:
    """The marks by revision, and whether any line is unfinished or unreadable."""
    marks, torn = {}, False
    for number, line in enumerate(filter(bytes.strip, content.splitlines()), 1):
        try:
            mark = Mark(**load_versioned(line, VERSION, f"{path}, line {number},"))
            points = None if mark.points is None else float(mark.points)
            ticks = tuple((name, met) for name, met in mark.ticks)
            marks[mark.revision] = replace(mark, points=points, ticks=ticks)
        except (ValueError, TypeError):
            torn = True
    return marks, torn
