"""grades.csv: a row for each student."""

import hashlib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from course_lib.grading.csv_files import Cell, keep_copy, table_bytes
from course_lib.grading.intake.submissions import TOSS_UP
from course_lib.grading.marks.totals import Line, Total, auto_maximum
from course_lib.grading.result import NO_ID
from course_lib.judging.key import AnswerKey
from course_lib.support.files import write_atomically
from course_lib.support.wording import counted

GRADES = "grades.csv"
AWAITING = "awaiting marks"
# After the others, and only if some student has a value there. No question has a space in its name.
_OPTIONAL = ("late penalty", "adjusted by")
_RECEIPT = ".grades.sha256"  # of the file as we wrote it; without it, we assume that it was edited


def grades_row(key: AnswerKey, total: Total) -> list[Cell]:
    """A file that could not be graded gets empty cells, which an average leaves out.

    So does a question that was not in the student's edition, or that was dropped.
    """
    marks: dict[str, Cell] = {
        line.question.name: AWAITING if line.awaiting else line.points for line in total.lines
    }
    graded = total.total is not None
    kinds = {line.question.kind for line in total.counted if line.awaiting}
    auto: Cell = AWAITING if kinds - {"written"} else total.auto
    written: Cell = AWAITING if "written" in kinds else total.written
    return [
        total.result.student,
        *(marks.get(question.name) if graded else None for question in key.questions),
        auto if graded else None,
        auto_maximum(key.edition(total.result.outcome.edition)),
        written if graded else None,
        total.total,
        total.maximum,
        " ".join(_notes(total)),
        total.penalty,
        total.adjustment,
    ]


def concerns(total: Total) -> list[str]:
    """Why this student needs a human look."""
    result = total.result
    found = []
    left = sum(not _needs_nobody(line) for line in total.lines)
    if result.problem and (left or total.total is None):
        found.append(result.problem)
        if total.total is not None:
            found.append(f"Questions still to mark by hand, which count as 0: {left}.")
    found += [
        _to_instructor(note, total)
        for note in total.notes
        if result.vanished or note == TOSS_UP or not _is_routine(note, total)
    ]
    for line in total.lines:
        found += [f"Look again at {line.question.name}. {flag}" for flag in line.flags]
    return [*found, *total.doubts]


def _is_routine(note: str, total: Total) -> bool:
    return note in total.result.submission_notes or _is_settled(note, total)


def _needs_nobody(line: Line) -> bool:
    return line.settled or bool(line.ruling.given) or not line.ruling.counts


def _is_settled(note: str, total: Total) -> bool:
    """Whether a person has marked the answers that it names, or else all that failed to run."""
    named = [line for line in total.lines if any(f"`{n}`" in note for n in line.question.names)]
    failed = [line for line in total.lines if line.answer and line.answer.note]
    about = total.held if note == NO_ID else named or failed
    return all(map(_needs_nobody, about or total.lines))


def _to_instructor(note: str, total: Total) -> str:
    """The grader's notes speak to the student."""
    if note == TOSS_UP:
        chosen = f"{PurePosixPath(total.result.source).name} was graded"
        return f"{note} {chosen}. If that is wrong, take it out of the download and grade again."
    if note != NO_ID:
        return note
    cure = " Ask the student for it, type it into `Checker`, and grade again."
    return "The notebook has no student id." + cure * (not all(map(_needs_nobody, total.held)))


def write_grades(folder: Path, key: AnswerKey, rows: Sequence[Sequence[Cell]]) -> list[str]:
    """Returns what the instructor should be told."""
    names = [question.name for question in key.questions]
    header = ["student", *names, "auto", "auto_max", "written", "total", "max", "notes"]
    extra = range(len(header), len(header) + len(_OPTIONAL))
    kept = [*range(len(header)), *(i for i in extra if any(row[i] is not None for row in rows))]
    content = table_bytes([row[i] for i in kept] for row in [[*header, *_OPTIONAL], *rows])
    path, receipt = folder / GRADES, folder / _RECEIPT
    before = path.read_bytes() if path.exists() else None
    ours = receipt.read_bytes() if receipt.exists() else b""
    notices = []
    if before != content:
        if before and _digest(before) != ours:
            copy = keep_copy(path, before)
            notices.append(
                f"{GRADES} had been edited, so your version is kept as {copy.name}. Marks typed "
                "there do not count: give them with `course mark`, or in marks.csv."
            )
        write_atomically(path, content)
    if _digest(content) != ours:
        write_atomically(receipt, _digest(content))
    return notices


def _notes(total: Total) -> list[str]:
    notes = [*filter(None, [total.result.problem]), *concerns(total)]
    notes += [_to_instructor(note, total) for note in total.notes]
    notes += [
        f"{line.question.name} overridden ({' '.join(line.comment.split())})."
        for line in total.lines
        if line.overridden
    ]
    for line in total.lines:
        if line.raised_by and not (line.ruling.given or line.overridden):
            notes.append(f"{line.question.name} accepted.")
        if line.ruling.worth_nothing:
            notes.append(f"{line.question.name} does not count.")
    for remark in total.remarks:
        reason = " ".join(remark.reason.split())
        notes.append(f"{remark.what.removesuffix('.')} ({reason})." if reason else remark.what)
    if count := total.unmarked:
        notes.append(f"The total leaves out {counted(count, 'unmarked answer')}.")
    return list(dict.fromkeys(notes))


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
