"""Find each student's notebook in a folder, a zip or an LMS's bulk download.

Nothing is unpacked to disk or changed. Whatever cannot be graded still becomes a Submission,
with a `problem`.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from course_lib.grading.intake._entries import (
    Entry,
    file_entry,
    folder_entries,
    inner_entries,
    zip_entries,
)
from course_lib.grading.intake._file_names import (
    Origin,
    blackboard_usernames,
    is_receipt,
    lms_origin,
    plain_origin,
)
from course_lib.grading.intake._picking import Handed, choose, is_notebook
from course_lib.sandbox.limits import MEGABYTE
from course_lib.support.errors import CourseError
from course_lib.support.files import DEVICE_NAME
from course_lib.support.spreadsheet import decode

MAX_NOTEBOOK_BYTES = 50 * MEGABYTE
MAX_DOWNLOAD_BYTES = 20_000 * MEGABYTE
MAX_STUDENT_ZIPS = 20
LATE_NOTE = "The LMS marked this late."
TOSS_UP = "Different notebooks were handed in, and their dates do not show which is the latest."

_UNSAFE = re.compile(rf'[<>:"/\\|?*]|^[. ]|[. ]$|^(?={DEVICE_NAME} *(\.|$))')
_UNSIGNED = re.compile(  # a notebook's name that cannot be a student's
    r"(assignment|attempt|exercise|homework|hw|lab|notebook|submission|untitled|v|work)[\W\d_]*ipynb",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Submission:
    student: str
    file_stem: str
    source: str  # the notebook's path within what was handed in
    notes: tuple[str, ...] = ()
    problem: str | None = None
    late: bool = False
    identity: dict[str, str] = field(default_factory=dict)
    known_ids: tuple[str, ...] = ()  # that may be theirs, where each student has their own numbers
    _entry: Entry | None = field(default=None, repr=False, compare=False)
    _limit: int = field(default=MAX_NOTEBOOK_BYTES, repr=False, compare=False)

    def read(self) -> bytes:
        if self.problem or self._entry is None:
            raise CourseError(self.problem)
        return self._entry.read(self._limit)


def find_submissions(
    path: Path,
    *,
    assignment: str = "",
    answers: Collection[str] = (),
    stems: Mapping[str, str] | None = None,
    ignore: Collection[Path | None] = (),
    max_bytes: int = MAX_NOTEBOOK_BYTES,
) -> list[Submission]:
    """One Submission for each student, in order of name.

    `assignment` and the names of its `answers` pick one notebook from several. `stems` are
    the file stems that students were given in an earlier run, which they keep.
    """
    entries = _list(path, assignment, {other.resolve() for other in ignore if other})
    students = _by_student(entries, stems or {})
    if not students:
        raise CourseError(f"There are no submissions in {path}. Check the path.")
    stem_of = _file_stems(students, stems or {})
    submissions = []
    for student in sorted(students, key=lambda name: (name.casefold(), name)):
        files = list(_with_zips_opened(students[student]))
        choice = choose(files, assignment, answers, max_bytes)
        entry = choice.entry or students[student][0][0]
        origin = next(o for e, o in students[student] if e.parts[0] == entry.parts[0])
        notes = (LATE_NOTE, *choice.notes) if origin.late else choice.notes
        notes += (TOSS_UP,) * choice.toss_up
        submissions.append(
            Submission(
                student=student,
                file_stem=stem_of[student],
                source=entry.path,
                notes=notes,
                problem=choice.problem,
                late=origin.late,
                identity=origin.identity,
                _entry=choice.entry,
                _limit=max_bytes,
            )
        )
    return submissions


def own_submission(folder: Path, *, assignment: str, answers: Collection[str]) -> Submission:
    """The notebook in a folder that holds one student's files and nobody else's."""
    entries = folder_entries(folder, ())
    files = list(_with_zips_opened([(entry, Origin("")) for entry in entries]))
    choice = choose(files, assignment, answers, MAX_NOTEBOOK_BYTES)
    source = choice.entry.path if choice.entry else ""
    return Submission("", "", source, choice.notes, choice.problem, _entry=choice.entry)


def time_in_name(source: str) -> datetime | None:
    """When a submission's `source` was handed in, if the LMS put that in its name."""
    origin = lms_origin(source.partition("/")[0])
    return origin.time if origin else None


def _list(path: Path, assignment: str, ignore: Collection[Path]) -> list[Entry]:
    path = path.absolute()
    if path.is_dir():  # a student's folder from a download keeps its name, which says whose it is
        above = (path.name,) if lms_origin(path.name, is_folder=True) else ()
        entries = list(folder_entries(path.resolve(), ignore, above))
    elif not path.is_file():
        raise CourseError(f"There is no {path}. Give a folder, a zip or a notebook.")
    elif path.suffix.lower() == ".zip":
        entries = zip_entries(path)
        _refuse_a_flood(entries, path.name)
        if lms_origin(path.name) and _is_one_students(entries):
            return [file_entry(path, (path.name,))]
    else:
        above = (path.parent.name,) if lms_origin(path.parent.name, is_folder=True) else ()
        return [file_entry(path, (*above, path.name))]
    while _is_wrapped(entries, path, assignment):
        entries = [
            replace(entry, parts=entry.parts[1:] or entry.parts)
            for entry in entries
            if not (entry.is_folder and len(entry.parts) == 1)
        ]
    return entries


def _is_one_students(entries: Sequence[Entry]) -> bool:
    is_the_course = any(entry.parts[:2].count("exercises") for entry in entries)
    return is_the_course or sum(map(is_notebook, entries)) == 1


def _refuse_a_flood(entries: Sequence[Entry], name: str) -> None:
    """Files that are too large by themselves are never opened, so they do not count."""
    unpacked = sum(entry.size for entry in entries if entry.size <= 5 * MAX_NOTEBOOK_BYTES)
    if unpacked > MAX_DOWNLOAD_BYTES:
        raise CourseError(
            f"{name} would unpack to {unpacked / MEGABYTE:,.0f} MB, over the limit of "
            f"{MAX_DOWNLOAD_BYTES // MEGABYTE:,} MB. Unzip it and grade the folder."
        )


def _is_wrapped(entries: Sequence[Entry], path: Path, assignment: str) -> bool:
    """Whether all is in one folder that holds the class, not the work of a class of one."""
    sound = [entry for entry in entries if not entry.problem]
    tops = {entry.parts[0] for entry in sound}
    inside = {entry.parts[1] for entry in sound if len(entry.parts) > 1}
    if len(tops) != 1 or not inside or lms_origin(top := tops.pop(), is_folder=True):
        return False
    if top.lower() in (path.stem.lower(), "submissions") or any(map(lms_origin, inside)):
        return True
    holders = {e.parts[1] for e in sound if len(e.parts) > 1 and is_notebook(e)}
    unsigned = all(_UNSIGNED.match(n) or (assignment and n.startswith(assignment)) for n in holders)
    if "exercises" in holders or unsigned:
        return False
    return path.is_file() or len(holders) > 4


def _by_student(
    entries: Sequence[Entry], known: Collection[str]
) -> dict[str, list[tuple[Entry, Origin]]]:
    receipts = {}
    for entry in entries:
        if len(entry.parts) == 1 and is_receipt(entry.path):
            with suppress(CourseError):
                receipts[entry.path] = decode(entry.read(MEGABYTE)).text[:300]
    tops = {entry.parts[0] for entry in entries}
    usernames = blackboard_usernames(tops, receipts)
    folders = {entry.parts[0] for entry in entries if entry.is_folder or len(entry.parts) > 1}
    origins = {top: lms_origin(top, usernames, is_folder=top in folders) for top in tops}
    from_an_lms = any(origins.values())
    students = defaultdict(list)
    for entry in entries:
        if from_an_lms and entry.path == "index.html":  # Brightspace's table of contents
            continue
        top = entry.parts[0]
        plain = plain_origin(top, entry.is_folder or len(entry.parts) > 1)
        origin = origins[top] or plain
        if plain.student in known:  # marks are kept under the name that an earlier run gave
            origin = replace(origin, student=plain.student)
        students[origin.student].append((entry, origin))
    return students


def _with_zips_opened(files: Sequence[tuple[Entry, Origin]]) -> Iterator[Handed]:
    waiting, opened = deque(Handed(entry, origin.attempt) for entry, origin in files), 0
    while waiting:
        file = waiting.popleft()
        entry = file.entry
        if entry.opener is None or not entry.path.lower().endswith(".zip"):
            yield file
        elif (opened := opened + 1) > MAX_STUDENT_ZIPS or entry.path.lower().count(".zip/") > 1:
            problem = "was not opened: there are too many zips, or zips within zips."
            yield replace(file, entry=replace(entry, problem=problem))
        else:
            try:
                waiting += [Handed(member, file.attempt) for member in inner_entries(entry)]
            except CourseError as error:
                problem = str(error).removeprefix(f"{entry.path} ")
                yield replace(file, entry=replace(entry, problem=problem))


def _file_stems(students: Collection[str], earlier: Mapping[str, str]) -> dict[str, str]:
    """Names that differ even where the file system ignores case."""
    stems = dict(earlier)
    taken = {_as_a_file_system_sees(stem) for stem in stems.values()}
    for student in sorted(set(students) - set(stems)):
        stem = _UNSAFE.sub("_", student).encode()[:120].decode(errors="ignore")
        if stem != student or _as_a_file_system_sees(stem) in taken:
            stem += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
        stems[student] = stem
        taken.add(_as_a_file_system_sees(stem))
    return stems


def _as_a_file_system_sees(name: str) -> str:
    return unicodedata.normalize("NFD", name).upper().casefold()
