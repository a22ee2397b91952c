"""upload.csv: the instructor's own gradebook file, with this assignment's column filled in."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.grading.changes.sheet import CHANGES
from course_lib.grading.csv_files import keep_copy
from course_lib.grading.editable_table import MAX_ROSTER_BYTES, Record
from course_lib.grading.intake.submissions import LATE_NOTE, Submission
from course_lib.grading.lms import _notes
from course_lib.grading.lms._column import choose_column
from course_lib.grading.lms._filling import fallen, fill, is_hidden, rank
from course_lib.grading.lms._layouts import read_roster
from course_lib.grading.lms._marks_only import marks_only
from course_lib.grading.lms._matches_file import MATCHES, add_questions, read_settled
from course_lib.grading.lms._matching import Matches, match
from course_lib.grading.lms._roster_copy import KeptRoster, kept_roster
from course_lib.grading.lms.roster import Column, Roster
from course_lib.support.errors import CourseError
from course_lib.support.files import checksum, remove_file, write_atomically
from course_lib.support.workbook import is_workbook

UPLOAD, MARKS_ONLY, NOTES = "upload.csv", "upload-marks-only.csv", "upload-notes.txt"
_SUFFIXES = (".csv", ".xls", ".tsv", ".txt")
_UPLOADS = [Path(UPLOAD).stem + suffix for suffix in _SUFFIXES]
_WRITTEN_BY_GRADING = (
    *_UPLOADS,
    *(Path(MARKS_ONLY).stem + suffix for suffix in _SUFFIXES),
    *(NOTES, MATCHES, "grades.csv", "marks.csv", CHANGES),
)


@dataclass(frozen=True)
class Final:
    student: str
    identity: Mapping[str, str]
    total: float | None  # None if the file could not be graded
    unmarked: int = 0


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
    kept = KeptRoster(assignment, name, content, chosen.header, out_of, digest)
    if earlier:
        same_column = (earlier.column, earlier.out_of) == (kept.column, kept.out_of)
        kept = replace(kept, filled=earlier.filled if same_column else {}, highest=earlier.highest)
        kept = replace(kept, marks_only_digest=earlier.marks_only_digest)
    kept.save(folder)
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


def write_upload(
    folder: Path, finals: Iterable[Final], maximum: float, *, unread: bool = False
) -> list[str]:
    """Write the upload if `folder` has a gradebook, and return what to tell the instructor.

    If that will go `unread`, the marks that have fallen are named again next time.
    """
    kept = kept_roster(folder)
    if kept is None:
        return []
    book = read_roster(kept.content, kept.name)
    column = choose_column(book, kept.assignment, kept.column)
    if is_hidden(book, column):
        return [f'No upload was written for "{column.title}". {_notes.POST_FIRST}']
    by_student = {final.student: final for final in finals}
    identities = {student: final.identity for student, final in by_student.items()}
    settled = read_settled(folder / MATCHES, identities)
    matches = match(book, identities, kept.assignment, settled)

    top = column.maximum or kept.out_of or maximum
    scale = top / maximum if maximum else 0
    scaled = {student: final.total and final.total * scale for student, final in by_student.items()}
    filling = fill(book, column, matches, scaled, kept.filled)
    path = folder / _name_for(book, kept)
    highest = _last_upload(folder, kept) if kept.highest is None else kept.highest
    lists = {
        _notes.FALLEN: fallen(book, column, filling, highest),
        **_notes.about_matches(book, matches, settled),
        **filling.lists,
    }
    cells = {person.row: mark for person, mark in filling.marks.items()}
    content = book.sheet.filled(column.index, _widened(book, column) | cells)
    copies = {path: _save(path, content, kept.upload_digest)}

    marks = {person.label: mark for person, mark in filling.marks.items()}
    kept = replace(
        kept,
        upload_digest=checksum(content),
        filled={p.label: [p.row[column.index], mark] for p, mark in filling.marks.items()},
        highest=highest | {who: max(m, highest.get(who, ""), key=rank) for who, m in marks.items()},
    )
    kept.save(folder)
    short = (folder / MARKS_ONLY).with_suffix(path.suffix)
    own = {p: mark for p, mark in filling.marks.items() if p not in filling.carried}
    content = marks_only(book, column, own)
    copies[short] = _save(short, content, kept.marks_only_digest)
    if kept.marks_only_digest != checksum(content):
        kept = replace(kept, marks_only_digest=checksum(content))
        kept.save(folder)
    asked = matches.doubtful | {s: matches.found[s] for s in matches.teams if lists[_notes.TEAMS]}
    add_questions(folder / MATCHES, {s: _notes.options(people) for s, people in asked.items()})
    write_atomically(folder / NOTES, "".join(f"{line}\n" for line in _notes.in_full(lists)))
    if not unread and kept.highest != marks:
        replace(kept, highest=marks).save(folder)

    unmarked = sum(by_student[student].unmarked for student in matches.found)
    lines = [*_notes.about_the_import(short, book, column, len(own), top, unmarked)]
    if is_workbook(kept.content):
        lines.append(_notes.FROM_A_WORKBOOK)
    if not (column.maximum or kept.out_of):
        lines.append(f"{kept.name} gives no maximum, so marks are not scaled. To scale: --out-of N")
    for edited, copy in copies.items():
        if copy:
            lines.append(f"{edited.name} had been edited, so that version was kept as {copy.name}.")
    lines += _notes.in_brief(lists, folder / NOTES)
    return [*lines, *_notes.how_to_settle(matches, lists, folder / MATCHES)]


def _name_for(book: Roster, kept: KeptRoster) -> str:
    """Blackboard expects tabs in an .xls and commas in a .csv."""
    name = f"upload{Path(kept.name).suffix.lower()}"
    return name if book.sheet.separator == "\t" and name in _UPLOADS else UPLOAD


def _last_upload(folder: Path, kept: KeptRoster) -> dict[str, str]:
    """Its cells by student, for when roster.json has no record of them."""
    for name in _UPLOADS:
        with suppress(FileNotFoundError, CourseError):
            book = read_roster((folder / name).read_bytes(), name)
            column = choose_column(book, kept.assignment, kept.column)
            return {person.label: person.row[column.index] for person in book.people}
    return {}


def _widened(book: Roster, column: Column) -> dict[Record, str]:
    """The cells of a column that a class list does not have yet."""
    if column in book.columns:
        return {}
    return {book.header: column.header} | {person.row: "" for person in book.people}


def _save(path: Path, content: bytes, last_digest: str) -> Path | None:
    """Write the upload. An edited one is first copied, to the path that is returned."""
    copy = None
    if path.exists() and checksum(path.read_bytes()) not in (last_digest, checksum(content)):
        copy = keep_copy(path, path.read_bytes())
    write_atomically(path, content)
    for other in (path.with_suffix(suffix) for suffix in _SUFFIXES if suffix != path.suffix):
        if other.exists() and checksum(other.read_bytes()) == last_digest:
            remove_file(other)  # ours, for another kind of gradebook, and it would go stale
    return copy
