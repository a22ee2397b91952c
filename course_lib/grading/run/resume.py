"""Take over a grading folder, and work out how little of it needs grading again."""

import math
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.machinery import PathFinder
from pathlib import Path

from filelock import FileLock, Timeout

from course_lib import __version__
from course_lib.grading.intake.submissions import Submission
from course_lib.grading.result import Findings, Result
from course_lib.grading.run.grade_one import cells_of
from course_lib.grading.run.handout import draw_of
from course_lib.grading.store import GradingFolder
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.judging.own_numbers import Draw
from course_lib.sandbox.limits import Limits
from course_lib.sandbox.paths import import_path
from course_lib.support.errors import CourseError
from course_lib.support.files import checksum, remove_file
from course_lib.support.notebook import parse_notebook
from course_lib.support.wording import counted

_LOCK = ".grading.lock"
_SAMPLE = 25  # notebooks
_LITTER = {_LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", ".keep", ".gitkeep"}
_OLD_SCHEME = "The marking scheme has changed since, and this submission was not graded again."

_Marks = dict[tuple[str, str], dict[str, float | None]]


def earlier_run(path: Path, assignment: str) -> GradingFolder | None:
    """What `path` already holds. Anything but this assignment's grading is refused."""
    if not path.exists():
        return None
    if not path.is_dir():
        raise CourseError(f"{path} is a file. Give --out a new or empty folder.")
    if not (path / "grading.json").exists():
        names = (file for file in path.iterdir() if not file.match(".*.tmp"))
        if foreign := sorted(file.name for file in names if file.name not in _LITTER):
            raise CourseError(
                f"{path} holds files that `course grade` did not write, such as {foreign[0]}. "
                "Give --out a new or empty folder."
            )
        return None
    folder = GradingFolder(path)
    if folder.assignment != assignment:
        raise CourseError(
            f"{path} holds the grades of {folder.assignment}, not {assignment}. "
            "Give each assignment a folder of its own."
        )
    return folder


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other runs out. The system lifts the lock when this process ends, however it ends."""
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / _LOCK).acquire(timeout=0)
    except Timeout:
        raise CourseError(
            f"Another `course grade` is writing to {path}. Wait for it to finish, or stop it."
        ) from None
    with lock:
        for draft in (path / "results").glob(".*.tmp"):  # of a run that was killed
            remove_file(draft)
        yield


def seed_of(folder: GradingFolder | None) -> int:
    return folder.seed if folder else secrets.randbits(128)


def scheme_of(key: AnswerKey) -> str:
    """A digest of all that a result depends on. Prompts, hints and rubrics' words are left out."""

    def bare(question: QuestionKey) -> QuestionKey:
        pieces = tuple(p if p.is_code else replace(p, source="") for p in question.pieces)
        question = replace(question, hints=(), safe_hints=False, pieces=pieces)
        return replace(question, prompt="", recap="", rubric=(), model_answer="")

    text = __version__ + replace(key.each(bare), title="", byline="", due="").dumps()
    return checksum(text.encode("utf-8", "replace"))


def draws_of(
    submissions: Sequence[Submission], folder: GradingFolder | None, assignment: str
) -> list[Draw]:
    """What a sample of the class was handed. Those who were graded here before count too."""
    draws = []
    for submission in submissions[:: math.ceil(len(submissions) / _SAMPLE)]:
        with suppress(CourseError):
            notebook = parse_notebook(submission.read(), submission.source)
            draws.append(draw_of(notebook, cells_of(notebook, "code"), assignment))
    if folder:
        absent = set(folder.stems()) - {submission.file_stem for submission in submissions}
        draws += [folder.whole_key.draw] * math.ceil(len(absent) * len(draws) / len(submissions))
    return [draw for draw in draws if draw]


def stems_in(folder: GradingFolder | None) -> dict[str, str]:
    return (
        {result.student: result.file_stem for result in folder.readable_results()} if folder else {}
    )


def result_for(submission: Submission, outcome: Findings, *, digest: str, scheme: str) -> Result:
    return Result(
        student=submission.student,
        file_stem=submission.file_stem,
        outcome=outcome,
        source=submission.source,
        submission_notes=submission.notes,
        late=submission.late,
        identity=submission.identity,
        digest=digest,
        scheme=scheme,
        known_ids=submission.known_ids,
    )


def keep_if_current(folder: GradingFolder, submission: Submission, limits: Limits) -> bool:
    """Whether the stored marks still stand. If so, bring what the LMS says of them up to date."""
    stored = folder.readable_result(submission.file_stem)
    if stored is None or stored.scheme != folder.scheme:
        return False
    if stored.known_ids != submission.known_ids:
        return False
    if stored.outcome.limits_hit != limits.values_of(stored.outcome.limits_hit):
        return False
    if any(PathFinder.find_spec(name, import_path()) for name in stored.outcome.lacks):
        return False
    try:
        if checksum(submission.read()) != stored.digest:
            return False
    except CourseError:
        return False
    fresh = result_for(submission, stored.outcome, digest=stored.digest, scheme=stored.scheme)
    if fresh != stored:
        folder.save(fresh)
    return True


def keep_absent(folder: GradingFolder, present: Collection[str], *, expected: bool) -> int:
    """Keep and count the results whose stems are not `present`.

    If that is `expected`, only those that had other questions or points are flagged. An update of
    the course outdates them all, which the summary says once.
    """
    absent = [stem for stem in folder.stems() if stem not in present]
    for stem in absent:
        stored = folder.readable_result(stem)
        if stored is None:
            raise CourseError(
                f"{folder.result_path(stem)} is damaged, and that student's notebook is not among "
                "these submissions. Add the notebook, or delete that file."
            )
        outdated = stored.scheme != folder.scheme
        if expected and not stored.vanished and _has_the_points_of(folder.whole_key, stored):
            outdated = False
        notes = [note for note in stored.outcome.notes if note != _OLD_SCHEME]
        flagged = replace(
            stored,
            vanished=stored.vanished or outdated or not expected,
            outcome=replace(stored.outcome, notes=(*[_OLD_SCHEME] * outdated, *notes)),
        )
        if flagged != stored:
            folder.save(flagged)
    return len(absent)


def _has_the_points_of(key: AnswerKey, result: Result) -> bool:
    asked = {q.name: q.points for q in key.edition(result.outcome.edition).questions}
    had = {name: answer.verdict.max_points for name, answer in result.answers.items()}
    return not had or had == asked


def automatic_marks(folder: GradingFolder, submissions: Sequence[Submission]) -> _Marks:
    """By student and notebook. One that could not be graded has none."""
    results = filter(None, (folder.readable_result(one.file_stem) for one in submissions))
    return {
        (result.student, result.digest): {
            name: answer.verdict.points
            for name, answer in result.answers.items()
            if answer.verdict.kind != "written"
        }
        for result in results
    }


def moved_marks(before: _Marks, after: _Marks) -> list[str]:
    """What to say of notebooks that are the same, and now get other automatic marks."""
    lines = []
    for (student, digest), old in before.items():
        new = after.get((student, digest), old)
        moves = [
            f"{name} from {_said(old.get(name))} to {_said(new.get(name))}"
            for name in old | new
            if old.get(name) != new.get(name)
        ]
        lines += [f"  {student}: {', '.join(moves)}"] if moves else []
    heading = (
        f"The same notebook now gets other automatic marks for {counted(len(lines), 'student')}:"
    )
    return [heading, *lines] if lines else []


def _said(points: float | None) -> str:
    return "no mark" if points is None else f"{points:g}"
