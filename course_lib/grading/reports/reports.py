"""Write everything that people read from a grading folder, reading one result at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from course_lib.grading.changes.sheet import CHANGES
from course_lib.grading.changes.template import write_template
from course_lib.grading.csv_files import locked
from course_lib.grading.final.account import Account
from course_lib.grading.final.totals import Finals
from course_lib.grading.lms.addresses import Sender
from course_lib.grading.lms.upload import Final, write_upload
from course_lib.grading.marks.book import MarkBook, open_book
from course_lib.grading.marks.history import History
from course_lib.grading.marks.journal import HISTORY
from course_lib.grading.marks.marks_file import sheet_row
from course_lib.grading.marks.totals import maximum
from course_lib.grading.reports._class_page import class_page
from course_lib.grading.reports._doubts import doubts_in
from course_lib.grading.reports._feedback import feedback_page
from course_lib.grading.reports._feedback_zip import FEEDBACK_ZIP, write_feedback_zip
from course_lib.grading.reports._grades import GRADES, grades_row, write_grades
from course_lib.grading.reports._summary import Summary
from course_lib.grading.reports._tally import Tally
from course_lib.grading.reports.copies.groups import about_copies, copies_in
from course_lib.grading.store import GradingFolder
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.wording import counted

_UNFINISHED = (
    "`course grade` has not finished here, so some students' marks are missing or old. "
    "Let it finish, or run it again, before you upload."
)


def write_reports(
    folder: GradingFolder, *, merge: Sequence[Path] = (), unread: bool = False
) -> Summary:
    """Bring marks.csv, grades.csv, feedback/, feedback.zip, class.html and the uploads up to date.

    `merge` are copies of marks.csv to take in first. A file that cannot be written is named in
    the summary, and the others are still written. If the summary will go `unread`, the next one
    names the uploaded marks that have fallen.
    """
    folder = GradingFolder(folder.path)  # with changes.csv as it is now
    key, tally, changed = folder.key, Tally(folder.key), Finals(folder)
    account = Account(folder, changed)
    grades, sheet, finals, pages, outdated = [], [], [], [], 0
    returning: list[str] = []
    alike = about_copies(copies_in(folder))  # slow at first, so before the marks are locked
    with open_book(folder) as book:
        if folder.unfinished:
            book.troubles.append(_UNFINISHED)
        for copy in merge:
            book.merge(copy)
        doubts, notices = doubts_in(folder)
        book.notices += [*notices, *alike]
        for result in folder.results():
            total = changed.total(result, book.history)
            total = replace(total, doubts=doubts.get(result.student, ()))
            outdated += result.scheme != folder.scheme
            tally.add(total)
            account.add(total)
            grades.append(grades_row(key, total))
            sheet += [row for line in total.lines if (row := sheet_row(key, line))]
            scaled = total.out_of(maximum(key))
            finals.append(Final(result.student, result.identity, scaled, total.unmarked))
            page, html = f"feedback/{result.file_stem}.html", feedback_page(key, total)
            sender = Sender(result.student, result.file_stem, result.source, result.identity)
            pages.append((sender, html))
            with _writing(page, book):
                _write_page(folder.path / page, html)
        book.write_sheet(sheet)
        if outdated and not folder.unfinished:
            book.notices.append(
                "Graded before the assignment or the course was updated: "
                f"{counted(outdated, 'student')}. Their marks stand. To mark everyone alike, "
                "grade the whole download again."
            )
        book.notices += _strays(book.history, {final.student for final in finals}, tally)
        book.notices += [
            f"“{text}” has been reworded since {counted(count, 'answer')} to {name} were ticked. "
            "Those ticks stand."
            for (name, text), count in tally.reworded.items()
        ]
        with _writing(GRADES, book):
            book.notices += write_grades(folder.path, key, grades)
        with _writing("class.html", book):
            _write_page(folder.path / "class.html", class_page(folder, tally))
        with _writing(CHANGES, book):
            write_template(folder.path, key)
        book.notices += account.notices()
        book.troubles += account.troubles()
        if not folder.changes.problems:  # or else these marks are not the ones that are meant
            with _writing("upload.csv", book):
                returning += write_upload(folder.path, finals, maximum(key), unread=unread)
            with _writing(FEEDBACK_ZIP, book):
                returning += write_feedback_zip(folder.path, pages, marked=not tally.unmarked)
    return Summary(folder.path, tally, book.notices, book.troubles, returning)


@contextmanager
def _writing(name: str, book: MarkBook) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        book.troubles.append(locked(Path(error.filename or name).name))
    except CourseError as error:
        book.troubles += {str(error)} - set(book.troubles)


def _write_page(path: Path, html: str) -> None:
    """Every run derives the pages again, so they do not wait for the disk as the marks do."""
    content = html.encode("utf-8", "replace")
    with suppress(FileNotFoundError):
        if path.read_bytes() == content:
            return
    write_atomically(path, content, durable=False)


def _strays(history: History, students: set[str], tally: Tally) -> list[str]:
    """A warning about marks whose student or question has gone, or has been renamed."""
    names = {question.name for question in tally.key.questions}
    strays = [
        question if student in students else student
        for student, question in history.answers()
        if student not in students or question not in names
    ]
    listed = ", ".join(list(dict.fromkeys(strays))[:5])
    warning = (
        f"Not counted: {counted(len(strays), 'mark')} for a student or question that is no "
        f"longer here ({listed}). They are kept in {HISTORY}."
    )
    return [warning] if strays else []
