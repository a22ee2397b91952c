"""`course grade`: from a class's submissions to grades and feedback."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from course_lib.authoring.assignment import Assignment, load_assignment
from course_lib.authoring.exercises import refuse_unbuilt_edits
from course_lib.cli._grading_options import add_limits, amount, find_solution, limits_from
from course_lib.grading.intake.named_ids import ids_in_name
from course_lib.grading.intake.submissions import MAX_NOTEBOOK_BYTES, Submission, find_submissions
from course_lib.grading.lms.ids import listed_ids
from course_lib.grading.lms.upload import check_roster
from course_lib.grading.marks.upgrade import upgrade_marks
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.run import resume
from course_lib.grading.run.pool import all_cores, grade_all
from course_lib.grading.store import GradingFolder
from course_lib.sandbox.host import Sandboxes
from course_lib.sandbox.isolation import describe_isolation
from course_lib.sandbox.limits import MEGABYTE
from course_lib.support.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="a solution notebook's path, or its number")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or one notebook")
    add("--out", type=Path, required=True, metavar="DIR", help="the grading folder, new or not")
    add("--jobs", type=_count, metavar="N", help="notebooks at a time (default: one per core)")
    add("--roster", type=Path, metavar="FILE", help="the LMS's gradebook, to fill in for upload")
    add("--column", metavar="NAME", help="the gradebook's column for this assignment")
    add("--out-of", type=amount, metavar="N", help="that column's maximum, if the file omits it")
    add("--portable", action="store_true", help="grade as macOS and Windows do: limits only")
    add_limits(parser).add_argument(
        "--file-mb",
        type=amount,
        default=MAX_NOTEBOOK_BYTES / MEGABYTE,
        metavar="N",
        help="size of a submitted notebook (default: %(default)g)",
    )


def run(args: argparse.Namespace) -> int:
    solution = find_solution(args.assignment)
    private = [solution.parent, solution.parent.parent / ".git", args.submissions, args.out]
    private += [args.roster] if args.roster else []
    # The warm parent starts first, and warms up while the solution runs here.
    with Sandboxes(limits_from(args), private=private, portable=args.portable) as sandboxes:
        assignment = load_assignment(solution)
        refuse_unbuilt_edits(assignment)
        sandboxes.stock(assignment.files)
        submissions = _find(args, assignment)
        assignment = _as_handed_out(assignment, submissions, args.out)
        with resume.claimed(args.out):
            folder = _prepare(args.out, assignment, describe_isolation(sandboxes))
            submissions = check_roster(
                args.out,
                submissions,
                assignment=assignment.name,
                roster=args.roster,
                column=args.column,
                out_of=args.out_of,
            )
            if assignment.pool:
                submissions = _with_known_ids(submissions, folder)
            print(folder.isolation, flush=True)
            with folder.grading():
                _grade(args, folder, submissions, sandboxes)
            summary = write_reports(folder)
    print(f"\n{summary.text()}")
    return 0 if summary.complete else 1


def _find(args: argparse.Namespace, assignment: Assignment) -> list[Submission]:
    return find_submissions(
        args.submissions,
        assignment=assignment.name,
        answers=[variant.question.name for variant in assignment.variants],
        stems=resume.stems_in(resume.earlier_run(args.out, assignment.name)),
        ignore=[args.out, args.roster],
        max_bytes=int(args.file_mb * MEGABYTE),
    )


def _as_handed_out(
    assignment: Assignment, submissions: Sequence[Submission], out: Path
) -> Assignment:
    """With the numbers that most of the class was handed, whatever the plan says by now."""
    if not assignment.planned:
        return assignment
    draws = resume.draws_of(submissions, resume.earlier_run(out, assignment.name), assignment.name)
    votes = Counter(draw.folded for draw in draws)
    handed = max([assignment.draw, *draws], key=lambda draw: votes[draw.folded])
    if handed.folded == assignment.draw.folded:
        return assignment
    print(
        f"The plan has {assignment.draw}, but these notebooks were handed out under {handed}. "
        "They are marked on the numbers that they had."
    )
    return load_assignment(assignment.path, handed=handed)


def _with_known_ids(submissions: Sequence[Submission], folder: GradingFolder) -> list[Submission]:
    listed = listed_ids(folder.path, {one.student: one.identity for one in submissions}).of

    def ids(one: Submission) -> tuple[str, ...]:
        in_name = ids_in_name(one.identity, one.source, folder.assignment)
        return tuple(dict.fromkeys([*listed.get(one.student, ()), *in_name]))

    return [replace(one, known_ids=ids(one)) for one in submissions]


def _prepare(out: Path, assignment: Assignment, isolation: str) -> GradingFolder:
    earlier = resume.earlier_run(out, assignment.name)
    for line in upgrade_marks(earlier):
        print(printable(line))
    seed = resume.seed_of(earlier)
    key = assignment.key(seed)
    if assignment.planned:
        from course_lib.publish.planned.handouts import pointing_at_lectures  # slow to load

        key = pointing_at_lectures(assignment.path.parent.parent, key)
    scheme = resume.scheme_of(key)
    return GradingFolder.create(
        out,
        key,
        seed=seed,
        scheme=scheme,
        isolation=isolation,
        rubric_shown=earlier is None or earlier.rubric_shown,
        due=assignment.planned.due if assignment.planned else None,
    )


def _grade(
    args: argparse.Namespace,
    folder: GradingFolder,
    submissions: Sequence[Submission],
    sandboxes: Sandboxes,
) -> None:
    waiting = [s for s in submissions if not resume.keep_if_current(folder, s, sandboxes.limits)]
    absent = resume.keep_absent(
        folder,
        {submission.file_stem for submission in submissions},
        expected=args.submissions.suffix.lower() == ".ipynb",  # one more for the class
    )
    before = resume.automatic_marks(folder, waiting)
    if waiting:
        slow = {} if sys.stderr.isatty() else {"mininterval": 10}  # a log needs few lines
        with tqdm(desc="Grading", total=len(waiting), unit=" notebooks", **slow) as bar:
            try:
                jobs = args.jobs or all_cores()
                grade_all(folder, waiting, sandboxes, jobs=jobs, on_saved=bar.update)
            except KeyboardInterrupt:
                bar.close()
                print("What was graded is saved. Run the same command to go on.", file=sys.stderr)
                raise
    counts = {
        "unchanged since the last run": len(submissions) - len(waiting),
        "kept from earlier runs": absent,
    }
    others = "".join(f"; {count} {what}" for what, count in counts.items() if count)
    print(f"Graded {len(waiting)}{others}.")
    if before:
        for line in resume.moved_marks(before, resume.automatic_marks(folder, waiting)):
            print(printable(line))


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 1024):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 1024, not {text!r}")
    return int(text)
