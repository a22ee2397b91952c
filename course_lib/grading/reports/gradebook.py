"""`course gradebook`: a row for each student across several grading folders."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.grading.csv_files import Cell, table_bytes
from course_lib.grading.final.totals import Finals, final_totals
from course_lib.grading.lms.appearances import EXCUSED, Appearance, appearances_in
from course_lib.grading.lms.joining import Student, join
from course_lib.grading.marks.book import open_book
from course_lib.grading.marks.totals import Total, maximum
from course_lib.grading.store import GradingFolder
from course_lib.support.errors import CourseError
from course_lib.support.files import checksum, write_atomically
from course_lib.support.versioned import load_versioned
from course_lib.support.wording import counted

NOT_FOUND, UNGRADED = "not found", "could not be graded"
_RECEIPT_VERSION = 1
_ID_COLUMNS = {"id": ("id", "canvas"), "username": ("username",), "email": ("email",)}
_SHOWN = 10


@dataclass(frozen=True)
class _Work:
    points: float | None
    awaits: str  # what could still change the mark
    mistakes: list[tuple[str, str]]  # title, question
    notes: list[str]


@dataclass
class _Assignment:
    """Each section of a class may have its own folder."""

    name: str
    maximum: float
    work: dict[Path, dict[str, _Work]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Entry:
    cell: Cell
    points: float = 0
    gap: str = ""  # why the total is incomplete
    work: _Work | None = None


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def write_gradebook(paths: Sequence[Path], out: Path) -> Outcome:
    receipt = _claim(out)
    outcome = Outcome()
    assignments: dict[str, _Assignment] = {}
    appearances = []
    for path in {path.resolve(): path for path in paths}.values():
        appearances += _read(GradingFolder(path), assignments, outcome)
    students = sorted(join(appearances), key=lambda student: str(student).casefold())
    entries = {s: [_entry(s, one) for one in assignments.values()] for s in students}
    content = table_bytes(_rows(list(assignments.values()), entries))
    try:
        write_atomically(out, content)
    except PermissionError:
        raise CourseError(
            f"{out} is open in another program, such as Excel, or read-only. Close it."
        ) from None
    write_atomically(receipt, json.dumps({"version": _RECEIPT_VERSION, "file": checksum(content)}))
    size = f"{counted(len(students), 'row')}, {counted(len(assignments), 'assignment')}"
    outcome.lines[:0] = [f"{out}: {size}.", *_summary(list(assignments), entries)]
    return outcome


def _claim(out: Path) -> Path:
    """Refuse a file that is not ours to replace. Returns where its checksum is kept."""
    if out.is_dir() or out.suffix.lower() != ".csv":
        raise CourseError("The gradebook is a CSV file. Give --out a name such as term.csv.")
    receipt = out.with_name(f".{out.name}.json")
    if not out.exists():
        return receipt
    written = None
    with suppress(FileNotFoundError, ValueError):
        written = load_versioned(receipt.read_bytes(), _RECEIPT_VERSION, receipt).get("file")
    if written != checksum(out.read_bytes()):
        why = "has been edited" if written else "was not written by `course gradebook`"
        raise CourseError(f"{out} {why}, so it is left alone. Give --out another name.")
    return receipt


def _read(
    folder: GradingFolder, assignments: dict[str, _Assignment], outcome: Outcome
) -> list[Appearance]:
    if folder.unfinished:
        raise CourseError(f"`course grade` has not finished in {folder.path}. Run it again.")
    with open_book(folder) as book:
        if book.notices:
            outcome.lines += [f"{folder.path}: {notice}" for notice in book.notices]
            outcome.lines.append("Its own reports follow when you run `course mark` on it.")
    totals, most = final_totals(folder), maximum(folder.key)
    lateness = Finals(folder).lateness
    unsaid = {student.name for student in lateness.unknown()} if lateness else set()
    work = {t.result.student: _work_in(t, most, t.result.student in unsaid) for t in totals}
    identities = {total.result.student: total.result.identity for total in totals}
    outcome.troubles += [f"{folder.path}: {trouble}" for trouble in book.troubles]
    assignment = assignments.setdefault(folder.assignment, _Assignment(folder.assignment, most))
    if assignment.maximum != most:
        raise CourseError(
            f"{assignment.name} is out of {most:g} in {folder.path}, but out of "
            f"{assignment.maximum:g} in {next(iter(assignment.work))}. Make a gradebook for each."
        )
    assignment.work[folder.path] = work
    found, left_out = appearances_in(folder.path, identities, folder.assignment)
    if left_out:
        outcome.lines.append(f"Left out of {folder.path} as you asked: {', '.join(left_out)}.")
    return found


def _work_in(total: Total, most: float, perhaps_late: bool) -> _Work:
    scaled = total.out_of(most)
    unmarked = any(line.points is None for line in total.counted)
    awaits = "awaiting marks" if unmarked else "lateness unknown" if perhaps_late else ""
    mistakes = [
        (mistake.title, line.question.name)
        for line in total.lines
        if line.answer and line.answer.verdict.status == "wrong" and line.standing != "right"
        for mistake in line.answer.verdict.mistakes
    ]
    notes = ["a mark needs another look"] * any(line.flags for line in total.lines)
    notes += [f"late penalty of {total.penalty:g}"] if total.penalty else []
    notes += [f"adjusted by {total.adjustment:+g}"] if total.adjustment else []
    notes += ["not among the latest submissions"] * total.result.vanished
    points = None if scaled is None else round(scaled, 3)
    return _Work(points, awaits, list(dict.fromkeys(mistakes)), notes)


def _entry(student: Student, assignment: _Assignment) -> _Entry:
    there = [one for one in student.appearances if one.folder in assignment.work]
    handed = [assignment.work[one.folder][one.submission] for one in there if not one.absence]
    if not handed:
        absences = [one.absence for one in there] or [NOT_FOUND]
        word = EXCUSED if EXCUSED in absences else absences[0]
        return _Entry(word, gap="" if word == EXCUSED else word)
    if len(handed) > 1:
        marks = (UNGRADED if work.points is None else f"{work.points:g}" for work in handed)
        return _Entry(" or ".join(marks), gap="in several folders")
    (work,) = handed
    if work.points is None:
        return _Entry(UNGRADED, gap=UNGRADED, work=work)
    if work.awaits:
        return _Entry(f"{work.points:g} so far", work.points, work.awaits, work)
    return _Entry(work.points, work.points, work=work)


def _rows(
    assignments: Sequence[_Assignment], entries: dict[Student, list[_Entry]]
) -> Iterator[Sequence[Cell]]:
    ids = {name: kinds for name, kinds in _ID_COLUMNS.items() if any(s.id(*kinds) for s in entries)}
    titles = [f"{one.name} (out of {one.maximum:g})" for one in assignments]
    yield ["student", *ids, *titles, "total", "max", "incomplete", "recurring mistakes", "notes"]
    for student, own in entries.items():
        pairs = list(zip(assignments, own, strict=True))
        marked = any(entry.work and entry.work.points is not None for entry in own)
        notes = [f"{a.name}: {note}." for a, e in pairs if e.work for note in e.work.notes]
        yield [
            str(student),
            *(student.id(*kinds) for kinds in ids.values()),
            *(entry.cell for entry in own),
            round(sum(entry.points for entry in own), 3) if marked else None,
            round(sum(a.maximum for a, entry in pairs if entry.cell != EXCUSED), 3),
            "; ".join(f"{a.name} ({entry.gap})" for a, entry in pairs if entry.gap),
            _recurring(pairs),
            " ".join([*_doubts(student), *["Joined by name alone."] * student.by_name, *notes]),
        ]


def _recurring(pairs: Sequence[tuple[_Assignment, _Entry]]) -> str:
    """The named mistakes that are in more than one answer, the commonest first."""
    places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    times: Counter[str] = Counter()
    for assignment, entry in pairs:
        for title, question in entry.work.mistakes if entry.work else ():
            places[title][assignment.name].append(question)
            times[title] += 1

    def where(title: str) -> str:
        return "; ".join(f"{name}: {', '.join(found)}" for name, found in places[title].items())

    return " ".join(f"“{one}” ×{n} ({where(one)})." for one, n in times.most_common() if n > 1)


def _doubts(student: Student) -> list[str]:
    """Why this row may not be exactly one person's."""
    doubts = [text for one in student.appearances for text in (one.doubt, one.note) if text]
    if others := student.names[1:]:
        doubts.append(f"Also under the name {' and '.join(others)}.")
    if student.perhaps:
        doubts.append(f"May be the same person as {' or '.join(map(_row, student.perhaps))}.")
    return doubts


def _row(student: Student) -> str:
    first = student.appearances[0]
    own = student.id("username", "email", "id", "canvas")
    return f"{student} ({own})" if own else f"{first.submission or student} in {first.folder}"


def _summary(names: Sequence[str], entries: dict[Student, list[_Entry]]) -> Iterator[str]:
    for place, name in enumerate(names):
        if gaps := Counter(own[place].gap for own in entries.values() if own[place].gap):
            listed = ", ".join(f"{count} {gap}" for gap, count in gaps.most_common())
            yield f"{name}: {listed}. Those totals are incomplete."
    if any(entry.gap == NOT_FOUND for own in entries.values() for entry in own):
        yield (
            f'"{NOT_FOUND}" means that the folder has nobody with that id or name: they handed '
            "nothing in, or are on another row under another name or a group's."
        )
    if by_name := sum(student.by_name for student in entries):
        yield (
            f"{counted(by_name, 'row')} joined by name alone, which can mix up namesakes. To join "
            "by id, grade each folder with a --roster that has usernames or email addresses."
        )
    if doubtful := [student for student in entries if _doubts(student)]:
        yield f"Check who is who on {counted(len(doubtful), 'row')}:"
        yield from (f"  {_row(s)}: {' '.join(_doubts(s))}" for s in doubtful[:_SHOWN])
        if len(doubtful) > _SHOWN:
            yield f"  and {len(doubtful) - _SHOWN} more: see the notes column."
