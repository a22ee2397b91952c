"""upload.csv: the instructor's own gradebook file, with this assignment's column filled in."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from course_lib._errors import CourseError
from course_lib._files import checksum, write_atomically
from course_lib.grading._csv_files import keep_copy
from course_lib.grading._intake._submissions import LATE_NOTE, Submission
from course_lib.grading._lms._column import as_written, choose_column, decimal_mark
from course_lib.grading._lms._kept import KeptRoster, kept_roster
from course_lib.grading._lms._matching import Matches, match
from course_lib.grading._lms._notes import about_matches, how_to_settle, in_brief, in_full, options
from course_lib.grading._lms._roster import Column, Roster, number, read_roster, squash
from course_lib.grading._lms._settled import add_questions, read_settled
from course_lib.grading._lms._sheet import MAX_ROSTER_BYTES, Row

UPLOAD, NOTES, MATCHES = "upload.csv", "upload-notes.txt", "matches.csv"
_WRITTEN_BY_GRADING = (UPLOAD, NOTES, MATCHES, "grades.csv", "marks.csv")
_EXCUSED = {"ex", "excused", "exempt", "exempted", "na"}


@dataclass(frozen=True)
class Final:
    student: str
    identity: Mapping[str, str]
    total: float | None  # None if the file could not be graded
    unmarked: int = 0


@dataclass
class _Filling:
    cells: dict[Row, str] = field(default_factory=dict)
    ungraded: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)


def check_roster(
    folder: Path,
    submissions: Sequence[Submission],
    *,
    assignment: str,
    roster: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
) -> list[Submission]:
    """Refuse an unusable gradebook before any grading, and keep a usable one in `folder`.

    Returns the submissions, now also late where the gradebook says so, as Moodle's does.
    """
    if out_of is not None and not 0 < out_of < 1e9:
        raise CourseError(f"--out-of must be the column's maximum, above 0, not {out_of:g}.")
    earlier = kept_roster(folder)
    if roster is not None:
        name, content = roster.name, _read(roster, folder)
    elif earlier is not None:
        name, content = earlier.name, earlier.content
    elif column is None and out_of is None:
        return list(submissions)
    else:
        raise CourseError("--column and --out-of describe a gradebook. Give it with --roster FILE.")

    book = read_roster(content, name)
    if column is None and earlier and (not book.lms or earlier.column in book.header.cells):
        column = earlier.column
    chosen = choose_column(book, assignment, column)
    if out_of is None and earlier and earlier.column == chosen.header and not chosen.maximum:
        out_of = earlier.out_of
    if out_of and chosen.maximum and not math.isclose(out_of, chosen.maximum):
        raise CourseError(
            f'{name} says that "{chosen.title}" is out of {chosen.maximum:g}. Leave --out-of out, '
            "or change the maximum in the LMS and export the gradebook again."
        )
    identities = {submission.student: submission.identity for submission in submissions}
    matches = match(book, identities, assignment, read_settled(folder / MATCHES, identities))
    _require_names(book, identities, matches, name)

    digest = earlier.upload_digest if earlier else ""
    KeptRoster(assignment, name, content, chosen.header, out_of, digest).save(folder)
    late = {student for student, people in matches.found.items() if people[0].late}
    return [
        replace(s, late=True, notes=(LATE_NOTE, *s.notes))
        if s.student in late and not s.late
        else s
        for s in submissions
    ]


def _read(roster: Path, folder: Path) -> bytes:
    if not roster.is_file():
        raise CourseError(f"There is no file {roster}. Give --roster the exported gradebook.")
    if any(
        (folder / own).exists() and roster.samefile(folder / own) for own in _WRITTEN_BY_GRADING
    ):
        raise CourseError(f"Grading would write over {roster}. Move it out of {folder} first.")
    if roster.stat().st_size > MAX_ROSTER_BYTES:
        raise CourseError(
            f"{roster.name} is over the limit of {MAX_ROSTER_BYTES // 1_000_000} MB for a "
            "gradebook. Export only this assignment's column."
        )
    return roster.read_bytes()


def _require_names(
    book: Roster, identities: Mapping[str, Mapping[str, str]], matches: Matches, name: str
) -> None:
    by_name = any(identity.get("lms") == "brightspace" for identity in identities.values())
    if by_name and not matches.found and not any(person.names for person in book.people):
        raise CourseError(
            f"Brightspace's download goes by name, and {name} has no names. "
            "Export it again with Last Name and First Name ticked."
        )


def write_upload(folder: Path, finals: Iterable[Final], maximum: float) -> list[str]:
    """Write upload.csv if `folder` has a gradebook, and return what to tell the instructor."""
    kept = kept_roster(folder)
    if kept is None:
        return []
    book = read_roster(kept.content, kept.name)
    column = choose_column(book, kept.assignment, kept.column)
    by_student = {final.student: final for final in finals}
    identities = {student: final.identity for student, final in by_student.items()}
    settled = read_settled(folder / MATCHES, identities)
    matches = match(book, identities, kept.assignment, settled)

    top = column.maximum or kept.out_of or maximum
    filling = _fill(book, column, matches, by_student, top / maximum if maximum else 0)
    copy = _save(
        folder, kept, book.sheet.filled(column.index, _widened(book, column) | filling.cells)
    )
    add_questions(folder / MATCHES, {s: options(people) for s, people in matches.doubtful.items()})
    lists = {
        **about_matches(book, matches, settled),
        "File could not be graded, cell left alone": filling.ungraded,
        "Excused, cell left alone": filling.excused,
        "Earlier grade replaced": filling.replaced,
    }
    write_atomically(folder / NOTES, "".join(f"{line}\n" for line in in_full(lists)))

    filled = f"{len(filling.cells):,} of {len(book.people):,} students"
    lines = [f'{folder / UPLOAD}: "{column.title}" filled in for {filled}, out of {top:g}.']
    if not (column.maximum or kept.out_of):
        lines.append(f"{kept.name} gives no maximum, so marks are not scaled. To scale: --out-of N")
    if unmarked := sum(by_student[student].unmarked for student in matches.found):
        answers = "1 written answer is" if unmarked == 1 else f"{unmarked:,} written answers are"
        lines.append(f"For those students, {answers} still unmarked and counted as 0 so far.")
    if copy:
        lines.append(f"{UPLOAD} had been edited, so that version was kept as {copy.name}.")
    return [*lines, *in_brief(lists, folder / NOTES), *how_to_settle(matches, folder / MATCHES)]


def _fill(
    book: Roster, column: Column, matches: Matches, finals: Mapping[str, Final], scale: float
) -> _Filling:
    filling, decimal = _Filling(), decimal_mark(book)
    for student, people in matches.found.items():
        total = finals[student].total
        for person in people:
            before = person.row[column.index]
            if total is None:
                filling.ungraded.append(str(person))
            elif squash(before) in _EXCUSED:
                filling.excused.append(str(person))
            else:
                mark = filling.cells[person.row] = as_written(total * scale, decimal)
                if number(before) not in (None, number(mark)):
                    filling.replaced.append(f"{person} from {before} to {mark}")
    return filling


def _widened(book: Roster, column: Column) -> dict[Row, str]:
    """The cells of a column that a class list does not have yet."""
    if column in book.columns:
        return {}
    return {book.header: column.header} | {person.row: "" for person in book.people}


def _save(folder: Path, kept: KeptRoster, content: bytes) -> Path | None:
    """Write the upload. An edited one is first copied, to the path that is returned."""
    path, copy = folder / UPLOAD, None
    if path.exists() and checksum(path.read_bytes()) not in (kept.upload_digest, checksum(content)):
        copy = keep_copy(path, path.read_bytes())
    write_atomically(path, content)
    if kept.upload_digest != checksum(content):
        replace(kept, upload_digest=checksum(content)).save(folder)
    return copy
