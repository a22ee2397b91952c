"""Of everything that one student handed in, the notebook to grade."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from course_lib.grading.intake._entries import Entry
from course_lib.judging.judge_value import PLACEHOLDER
from course_lib.sandbox.limits import MEGABYTE
from course_lib.support.errors import CourseError
from course_lib.support.notebook import parse_notebook, source_of

MAX_NOTEBOOKS = 200
MAX_UNPACKED_BYTES = 500 * MEGABYTE

_NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)
_MAYBE_A_NOTEBOOK = re.compile(r"(\.json|\.txt|\.ipynb[^/]*|(^|/)[^./]+)$", re.IGNORECASE)
_CHECKER = re.compile(r"""Checker\(\s*["']([^"']+)["']""")
_DEFINITION = re.compile(r"^(?:def +|(?=\w+ *[=:]))(\w+)", re.MULTILINE)
_SAME_TIME = 2  # seconds: a zip's clock is no finer, and copied files differ by less


@dataclass(frozen=True)
class Handed:
    entry: Entry
    attempt: int


@dataclass(frozen=True)
class Picked:
    entry: Entry | None
    notes: tuple[str, ...] = ()
    problem: str | None = None
    toss_up: bool = False  # only its name set it above another notebook


@dataclass(frozen=True)
class _Candidate:
    file: Handed
    problem: str | None = None
    answers: int = 0  # how many of the assignment's answers it defines
    filled: int = 0  # how many of those the student has written something for
    checks: frozenset[str] = frozenset()  # the assignments that it says it belongs to
    code: int = 0  # a hash, to tell a copy from other work


def is_notebook(entry: Entry) -> bool:
    return not entry.is_folder and bool(_NOTEBOOK.search(entry.parts[-1]))


def choose(
    files: Sequence[Handed], assignment: str, answers: Collection[str], limit: int
) -> Picked:
    notebooks = [file for file in files if is_notebook(file.entry)]
    others = [file for file in files if not is_notebook(file.entry)]
    unsure = [file for file in others if _MAYBE_A_NOTEBOOK.search(file.entry.path)][:MAX_NOTEBOOKS]
    notebooks = notebooks or [file for file in unsure if _is_disguised(file.entry, limit)]
    refused = [file.entry.refusal(limit) or "" for file in others if file.entry.problem]
    if not notebooks:
        return Picked(None, problem=" ".join(refused[:3]) or _no_notebook(files))
    if excess := _excess(notebooks, limit):
        return Picked(None, problem=excess)
    notes: list[str]
    if len(notebooks) == 1:
        chosen, notes, toss_up = notebooks[0], [], False
    else:
        candidates = [_examine(file, answers, limit) for file in notebooks]
        chosen, notes, toss_up = _best(candidates, assignment)
    if later := [f.entry for f in files if f.attempt > chosen.attempt > 0 and _is_a_try(f.entry)]:
        notes.append(f"{_listed(later)} came later, but is no usable notebook of this assignment.")
    return Picked(chosen.entry, (*notes, *refused[:3]), chosen.entry.refusal(limit), toss_up)


def _is_a_try(entry: Entry) -> bool:
    return not entry.is_folder and not entry.parts[-1].lower().endswith((".txt", ".html"))


def _is_disguised(entry: Entry, limit: int) -> bool:
    """A notebook whose name lost its ending on the way."""
    try:
        return bool(parse_notebook(entry.read(min(limit, 5 * MEGABYTE)), entry.path))
    except CourseError:
        return False


def _no_notebook(files: Sequence[Handed]) -> str:
    others = [file.entry for file in files if not file.entry.is_folder]
    found = f"only {_listed(others)}" if others else "the folder or zip is empty"
    return f"No notebook was handed in: {found}. Ask for the .ipynb file."


def _excess(notebooks: Sequence[Handed], limit: int) -> str | None:
    unpacked = sum(file.entry.size for file in notebooks if file.entry.size <= limit)
    if len(notebooks) <= MAX_NOTEBOOKS and unpacked <= max(limit, MAX_UNPACKED_BYTES):
        return None
    return (
        f"{len(notebooks):,} notebooks of {unpacked / MEGABYTE:,.0f} MB in all are over the limit "
        f"of {MAX_NOTEBOOKS} notebooks or {MAX_UNPACKED_BYTES // MEGABYTE} MB. Ask for just one."
    )


def _examine(file: Handed, answers: Collection[str], limit: int) -> _Candidate:
    try:
        cells = parse_notebook(file.entry.read(limit), file.entry.path)["cells"]
    except CourseError as error:
        return _Candidate(file, problem=str(error))
    sources = [source_of(cell) for cell in cells if cell.get("cell_type") == "code"]
    definitions = [
        (name, code)
        for parts in map(_DEFINITION.split, sources)
        for name, code in zip(parts[1::2], parts[2::2], strict=True)
        if name in answers
    ]
    return _Candidate(
        file,
        answers=len({name for name, _ in definitions}),
        filled=len({name for name, code in definitions if not _is_blank(code)}),
        checks=frozenset(_CHECKER.findall("\n".join(sources))),
        code=hash(tuple(sources)),
    )


def _is_blank(code: str) -> bool:
    """Whether a definition still ends as it did in the handout."""
    lines = (line.partition("#")[0].strip(" \t\"'=") for line in code.splitlines())
    return [line for line in lines if line][-1:] in ([], ["..."], [PLACEHOLDER])


def _best(candidates: Sequence[_Candidate], assignment: str) -> tuple[Handed, list[str], bool]:
    usable = [c for c in candidates if not c.problem] or list(candidates)
    usable = [c for c in usable if not c.checks or assignment in c.checks] or usable
    most = max(c.answers for c in usable)
    attempts = [c for c in usable if 2 * c.answers >= most]
    covered = {c.file.attempt for c in attempts}  # a lesson beside the work may have checks too
    attempts += [c for c in usable if assignment in c.checks and c.file.attempt not in covered]

    numbered = all(c.file.attempt for c in attempts)
    last = max(c.file.attempt for c in attempts)
    latest = [c for c in attempts if c.file.attempt == last or not numbered]
    latest = [c for c in latest if c.filled] or latest  # not the untouched handout
    newest = max(c.file.entry.modified for c in latest)
    latest = [c for c in latest if newest - c.file.entry.modified <= _SAME_TIME]
    chosen = max(latest, key=lambda c: (c.filled, _natural_order(c.file.entry.path)))

    toss_up = any(c.filled == chosen.filled and c.code != chosen.code for c in latest)

    path = chosen.file.entry.path
    if len(attempts) == 1:
        notes = [f"Of {len(candidates)} notebooks, {path} was taken to be this assignment."]
    elif not numbered and any(c.filled < chosen.filled for c in attempts if _after(c, chosen)):
        notes = [f"{len(attempts)} attempts: {path} counts, as later ones have fewer answers."]
    elif toss_up:
        notes = [f"{len(attempts)} attempts: {path} counts."]
    else:
        notes = [f"{len(attempts)} attempts: the latest counts, {path}."]
    fullest = max(attempts, key=lambda c: c.filled)
    if fullest.filled > chosen.filled:
        notes.append(f"{fullest.file.entry.path} has more answers filled in.")
    notes += [c.problem for c in candidates if c.problem and c is not chosen][:3]
    return chosen.file, notes, toss_up


def _after(one: _Candidate, other: _Candidate) -> bool:
    return one.file.entry.modified > other.file.entry.modified


def _natural_order(path: str) -> list[str]:
    """`work` before `work-2` before `work-10`."""
    return [part.zfill(20) for part in re.split(r"(\d+)", _NOTEBOOK.sub("", path))]


def _listed(entries: Sequence[Entry]) -> str:
    more = f" and {len(entries) - 3:,} more" if len(entries) > 3 else ""
    return ", ".join(entry.parts[-1] for entry in entries[:3]) + more
