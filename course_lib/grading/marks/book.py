"""Keep the history of marks and marks.csv in step, while several people may be marking."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from course_lib.grading.csv_files import Cell, as_typed, inert, keep_copy, locked
from course_lib.grading.marks.history import History
from course_lib.grading.marks.journal import HISTORY
from course_lib.grading.marks.mark import OVERRIDE, UNMARKED, WRITTEN, Mark, this_user
from course_lib.grading.marks.marks_file import (
    CUT_SHORT,
    SHEET,
    MarkRow,
    MarksFile,
    answer_code,
    read_points,
    read_sheet,
    sheet_bytes,
)
from course_lib.grading.marks.returned import Download
from course_lib.grading.marks.rubric import settled
from course_lib.grading.marks.totals import Line, handed
from course_lib.grading.result import Result
from course_lib.grading.store import GradingFolder
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.wording import counted

_OWN_SHEET = f"{SHEET}#"
_PATIENCE_SECONDS = 60
_PROBLEMS_SHOWN = 10


@contextmanager
def open_book(
    folder: GradingFolder, results: Callable[[], Iterable[Result]] | None = None
) -> Iterator["MarkBook"]:
    """The marks, with the latest edits to marks.csv taken in. Other windows wait their turn."""
    try:
        with FileLock(folder.path / ".marks.lock", timeout=_PATIENCE_SECONDS):
            yield MarkBook(folder, results or folder.results)
    except Timeout:
        raise CourseError(f"Another program is busy with {folder.path}. Try again.") from None


class MarkBook:
    def __init__(self, folder: GradingFolder, results: Callable[[], Iterable[Result]]) -> None:
        self._folder, self._results = folder, results
        self._path = folder.path / SHEET
        self.history = History(folder.path)
        self.notices: list[str] = []
        self.troubles: list[str] = []  # what someone has to put right
        self._content: bytes | None = None
        self._sheet = MarksFile()
        damaged = self.history.mend(self._completed)
        self._restored = self.history.journal.restored
        try:
            self._content = self._on_disk()
        except PermissionError:
            self._sheet.problems.append(locked(SHEET))
        else:
            self._sheet = self._take_in(self._content or b"", SHEET, _OWN_SHEET, this_user())
        self._report_damage(damaged)
        self._report(self._sheet.problems)

    def merge(self, copy: Path) -> None:
        """Take in a marker's download, or a copy of the sheet. The file is left as it is."""
        content, before = copy.read_bytes(), len(self.notices)
        if copy.suffix.lower() in (".json", ".html", ".htm") or content.startswith(b"{"):
            download = Download(self._folder.assignment, self._answers, self.history)
            marks, problems = download.read(content, copy.name)
            self._record(marks, copy.name)
        else:
            source = f"{copy.name}#{hashlib.sha256(content).hexdigest()[:8]}"
            problems = self._take_in(content, copy.name, source, copy.name).problems
        self._report(problems)
        if len(self.notices) == before and not problems:
            self.notices.append(f"{copy.name} has no new marks.")

    def write_sheet(self, rows: Iterable[list[Cell]]) -> None:
        """Replace marks.csv, unless it holds something that has not been taken in."""
        if self._sheet.problems:
            return
        content = sheet_bytes(self._folder.key, rows, self._sheet.separator)
        try:
            if content == self._content:
                return
            if self._sheet.has_extras and self._content:
                copy = keep_copy(self._path, self._content)
                self.notices.append(f"{SHEET} had extra rows or columns, kept in {copy.name}.")
            if self._on_disk() != self._content:
                self.troubles.append(f"{SHEET} was saved just now. Refresh again to take it in.")
                return
            write_atomically(self._path, content)
        except PermissionError:
            self.troubles.append(locked(SHEET))

    def _on_disk(self) -> bytes | None:
        return self._path.read_bytes() if self._path.exists() else None

    def _report(self, problems: list[str]) -> None:
        self.troubles += problems[:_PROBLEMS_SHOWN]
        if len(problems) > _PROBLEMS_SHOWN:
            self.troubles.append(f"{len(problems) - _PROBLEMS_SHOWN} more rows need mending.")

    def _report_damage(self, copy: Path | None) -> None:
        if not (copy or self._restored):
            return
        put_back = f"{self._restored} mark{'s' * (self._restored != 1)} put back"
        if not self.history.journal.existed:
            self.notices.append(f"{HISTORY} was missing. It is written again, with {put_back}.")
            return
        self.troubles.append(
            f"{HISTORY} was cut short or damaged. It is mended, with {put_back} from its spare "
            f"copy or {SHEET}. Check the last marks that you gave."
            + (f" The damaged file is kept as {copy.name}." if copy else "")
        )

    def _take_in(self, content: bytes, name: str, source: str, marker: str) -> MarksFile:
        sheet = read_sheet(content, name)
        edits: dict[str, Mark] = {}
        for row in sheet.rows:
            try:
                mark = self._edit_in(row, source)
                if mark and source == _OWN_SHEET and self._is_lost(row.revision):
                    mark = self._put_back(mark, row)
                if mark and edits.setdefault(row.whose, mark).says() != mark.says():
                    raise ValueError("an earlier row marks this answer differently. Delete one.")
            except ValueError as error:
                sheet.problems.append(f"{row.where}: {error}")
        marks = [replace(mark, marker=marker) for mark in edits.values()]
        if source != _OWN_SHEET:  # a second marker may empty the column so as not to be swayed
            marks = [m for m in marks if m.points is not None or not self._has_points(m)]
        self._record(marks, name)
        return sheet

    def _record(self, marks: list[Mark], name: str) -> None:
        had_points = {mark.revision for mark in marks if self._has_points(mark)}
        if new := self.history.record(*marks):
            changed = sum(mark.revision in had_points and not mark.rival for mark in new)
            self.notices.append(
                f"Took in {counted(len(new), 'mark')} from {name}"
                + (f"; {changed} changed or cleared an earlier one." if changed else ".")
            )

    def _has_points(self, mark: Mark) -> bool:
        current = self.history.current(mark.student, mark.question, mark.answer)
        return current is not None and current.points is not None

    def _is_lost(self, revision: str) -> bool:
        """A history that agrees with its spare lost nothing: the row is from another folder."""
        journal = self.history.journal
        whole = journal.in_step and journal.marks
        return not (whole or revision == UNMARKED or self.history.revision(revision))

    def _put_back(self, mark: Mark, row: MarkRow) -> Mark:
        """The row is newer than all that is left of the history, so it is nobody's rival."""
        self._restored += 1
        current = self.history.current(mark.student, mark.question, mark.answer)
        answer = f"{mark.kind}-lost/{mark.out_of}" if row.outdated else mark.answer
        return replace(mark, answer=answer, base=current.revision if current else mark.base)

    def _edit_in(self, row: MarkRow, source: str) -> Mark | None:
        """What the marker changed since the row was written, if anything."""
        base = self.history.revision(row.revision)
        points, comment = (base.points, base.comment) if base else (None, "")
        points = points if row.ticked is None else row.ticked
        same_comment = _survives_as(comment, row.comment)
        same_points = row.mark.replace(",", ".") == ("" if points is None else f"{points:g}")
        known = base is not None or row.revision == UNMARKED
        if known and same_points and same_comment and not row.confirmed:
            return None
        whole = {"mark": same_points and known, "comment": same_comment and known}
        if not all(whole.get(column, True) for column in row.cut):
            raise ValueError(CUT_SHORT)
        if (line := self._answers.get(row.whose)) is None:
            raise ValueError(
                "no answer in this grading folder has this id. If the sheet is not from "
                "another class or assignment, delete the row."
            )
        given = read_points(row.mark, line.question.points)
        if known and given == points and same_comment and not row.confirmed:
            return None  # only its format changed: 2.0 for 2
        comment = comment if same_comment else row.comment
        whose = line.result.student, line.question.name
        mark = self._completed(Mark(*whose, given, comment, row.seen, source, row.revision))
        if base and base.ticks and given == points:
            ticks = settled(line.question.rubric, base.ticks) if row.confirmed else base.ticks
            mark = replace(mark, ticks=ticks)
        if mark.lacks_a_reason:
            raise ValueError("this overrides an automatic mark, so give the reason as its comment.")
        return mark

    def _completed(self, mark: Mark) -> Mark:
        """Version 1 stored no kind or maximum. The answer that the folder holds tells them."""
        if mark.is_complete:
            return mark
        line = self._answers.get(answer_code(self._folder.key, mark.student, mark.question))
        if line is None:
            return mark
        work = mark.work if mark.kind else f"{self._kind_of(mark, line)}-{mark.work}"
        return replace(mark, answer=f"{work}/{mark.out_of or line.out_of}")

    def _kind_of(self, mark: Mark, line: Line) -> str:
        if line.work == f"{line.kind}-{mark.work}":
            return line.kind
        if (base := self.history.revision(mark.base)) and base.work.endswith(f"-{mark.work}"):
            return base.kind
        return WRITTEN if mark.lacks_a_reason or line.question.kind == "written" else OVERRIDE

    @cached_property
    def _answers(self) -> dict[str, Line]:
        """Every answer by its code, without its marks."""
        key = self._folder.key
        return {
            answer_code(key, result.student, question.name): Line(result, question)
            for result in self._results()
            for question in handed(result, key, dropped=True)
        }


def _survives_as(ours: str, theirs: str) -> bool:
    """Whether `theirs` is our comment after a spreadsheet, and perhaps a Windows code page."""
    if ours == theirs:
        return True
    ours, theirs = (re.sub(r"\s", "", text) for text in (as_typed(inert(ours)), theirs))
    if ours == theirs or not _in_code_page(theirs):
        return ours == theirs
    # A letter that the code page lacks comes back as ?, or as its nearest look-alike.
    pattern = "".join(re.escape(letter) if _in_code_page(letter) else "." for letter in ours)
    doubled = "".join("??" if ord(letter) > 0xFFFF else letter for letter in ours)  # emoji
    return re.fullmatch(pattern, theirs) is not None or (
        doubled != ours and _survives_as(doubled, theirs)
    )


def _in_code_page(text: str) -> bool:
    return len(text.encode("cp1252", "ignore")) == len(text)
