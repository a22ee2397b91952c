"""Derive the exercises and the worked notebooks, without ever losing what somebody typed there."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.authoring import cache
from course_lib.authoring._blanks import EXERCISE_VERSION, digest, exercise_from
from course_lib.authoring.assignment import Assignment, load_assignment
from course_lib.authoring.audit import problems_with, verdicts_on
from course_lib.authoring.data_files import content_of, is_our_copy, unwanted_copies
from course_lib.authoring.plan import read_plan
from course_lib.authoring.pool import digest_of, engine_digest
from course_lib.authoring.solution import BEGIN, END, run_cells
from course_lib.authoring.sources import written_in
from course_lib.judging.key import AnswerKey
from course_lib.support.errors import CourseError
from course_lib.support.files import remove_file, write_atomically, write_numbered
from course_lib.support.notebook import Notebook, dump_notebook, read_notebook
from course_lib.support.versioned import refuse_newer

KEPT_FOLDER = "kept-answers"


@dataclass(frozen=True)
class Change:
    """A derived file that is out of date. With no `content`, it should not be there."""

    path: Path
    content: str | bytes | None


def solutions_in(root: Path) -> list[Path]:
    """Every assignment's solution notebook, which may be yet to be derived. The plan's are last."""
    plan = read_plan(root)
    planned = [root / "solutions" / f"{name}.ipynb" for name in (plan.assignments if plan else ())]
    return [*written_in(root / "solutions"), *planned]


def handed_out(root: Path) -> list[Path]:
    """The solutions of what students get: with a plan, its assignments and no others."""
    plan = read_plan(root)
    return [path for path in solutions_in(root) if not plan or path.stem in plan.assignments]


def changes_for(root: Path, solutions: Sequence[Path]) -> list[Change]:
    """What has to be written for these assignments. Raises with every problem found in them."""
    return derive(root, solutions)[1]


def derive(root: Path, solutions: Sequence[Path]) -> tuple[list[Assignment], list[Change]]:
    """The assignments as well, since loading them is the slow part."""
    assignments: list[Assignment] = []
    wanted = [Change(path, None) for path in unwanted_copies(root)]
    problems: list[str] = []
    for solution in solutions:
        try:
            assignments.append(load_assignment(solution))
            wanted += _derived(root, solution, assignments[-1])
        except CourseError as error:
            problems.append(str(error))
    if problems:
        raise CourseError("\n".join(["Nothing was built. Mend this first:", *problems]))
    return assignments, [change for change in dict.fromkeys(wanted) if not _is_made(change)]


def leftovers(root: Path) -> list[Change]:
    """Files that were built from an assignment that has since been renamed or removed."""
    names = {path.stem for path in solutions_in(root)}
    folder = root / "exercises"
    notebooks = (*folder.glob("*.ipynb"), *root.glob("solutions/*.ipynb"))
    others = [path for path in notebooks if path.stem not in names]
    built = [path for path in others if _stamp(_read(path)).get("assignment") == path.stem]
    checks = [path for path in folder.glob("checks/[!.]*.json") if path.stem not in names]
    return [Change(path, None) for path in sorted([*built, *checks])]


def refuse_unbuilt_edits(assignment: Assignment) -> None:
    """Somebody who has typed into a derived notebook would expect that to count."""
    path = assignment.path
    if assignment.source and path.exists() and _was_edited(path):
        raise CourseError(
            f"{path.name} has been edited, but it is made from {assignment.source} and the "
            "questions in solutions/bank/. Make the change there, and run `course build`, which "
            "keeps a copy of what was typed."
        )


def apply(root: Path, change: Change) -> Path | None:
    """Make the change. If somebody had typed into the file, return where their copy now is."""
    kept = None
    if change.path.exists() and _holds_work(root, change):
        kept = write_numbered(root / KEPT_FOLDER / change.path.name, change.path.read_bytes())
    if change.content is None:
        remove_file(change.path)
    else:
        write_atomically(change.path, change.content)
    return kept


def _derived(root: Path, solution: Path, assignment: Assignment) -> list[Change]:
    key = assignment.key()
    exercise = exercise_from(assignment.notebook, key)
    _audit(assignment, key, root / "notebooks")
    path = root / "exercises" / solution.name
    if isinstance(version := _stamp(_read(path)).get("version"), int):
        refuse_newer(version, EXERCISE_VERSION, path)
    return [
        *([Change(solution, dump_notebook(assignment.notebook))] if assignment.source else []),
        *(Change(root / "exercises" / f.name, content_of(f)) for f in assignment.files),
        Change(path, dump_notebook(exercise)),
        Change(root / "exercises" / "checks" / f"{assignment.name}.json", key.dumps()),
    ]


def _audit(assignment: Assignment, key: AnswerKey, lessons: Path) -> None:
    """It is most of a build's time, so a pass is remembered until anything that it read changes."""
    solutions = assignment.path.parent
    sources = [path for path in solutions.rglob("*") if path.suffix != ".ipynb"]
    passed = "audited-" + cache.digest(
        assignment.notebook,
        key.dumps(),
        digest_of(sorted([*sources, *lessons.glob("*.ipynb"), *assignment.files])),
        engine_digest(),
        sys.version,
        np.__version__,
    )
    if cache.recall(passed):
        return
    one = replace(assignment, pool=None) if assignment.pool else assignment  # one student's
    problems = [*problems_with(one, lessons), *_exercise_problems(one, one.key())]
    if problems := problems or _pool_problems(assignment, lessons):
        raise CourseError("\n".join(problems))
    cache.remember(passed, True)


def _pool_problems(assignment: Assignment, lessons: Path) -> list[str]:
    """The same audit for every variant."""
    for slot, variants in assignment.pool.distinct() if assignment.pool else ():
        if problems := problems_with(replace(assignment, pool=None, variants=variants), lessons):
            return [*problems, f"That is in variant {slot + 1} of those that students would get."]
    return []


def _exercise_problems(assignment: Assignment, key: AnswerKey) -> Iterator[str]:
    """The untouched exercise must run from top to bottom, and answer nothing."""
    try:
        namespace = run_cells(exercise_from(assignment.notebook, key), assignment.path)
    except CourseError as error:
        yield f"With the answers cut out, the exercise does not run. {error}"
        return
    for verdict in verdicts_on(key, namespace):
        if verdict.status != "not attempted":
            yield (
                f"{key.assignment}, question {verdict.name}: the untouched exercise already has "
                f"an answer. Put all of it between {BEGIN} and {END}."
            )


def _is_made(change: Change) -> bool:
    if not change.path.is_file():
        return False
    if isinstance(change.content, bytes):
        return change.path.read_bytes() == change.content
    return change.path.read_text(encoding="utf-8", errors="replace") == change.content


def _holds_work(root: Path, change: Change) -> bool:
    if change.path.suffix == ".ipynb":
        return _was_edited(change.path)
    return isinstance(change.content, bytes) and not is_our_copy(root, change.path)


def _read(path: Path) -> Notebook | None:
    try:
        return read_notebook(path)
    except CourseError:
        return None


def _stamp(notebook: Notebook | None) -> dict[str, Any]:
    stamp = notebook and notebook["metadata"].get("course")
    return stamp if isinstance(stamp, dict) else {}


def _was_edited(path: Path) -> bool:
    notebook = _read(path)
    return notebook is None or _stamp(notebook).get("built") != digest(notebook["cells"])
