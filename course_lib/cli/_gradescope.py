"""`course gradescope`: the autograder zip for one assignment."""

import argparse
from pathlib import Path

from course_lib.authoring.assignment import load_assignment
from course_lib.authoring.exercises import refuse_unbuilt_edits
from course_lib.cli._grading_options import add_limits, find_solution, limits_from
from course_lib.grading.gradescope.bundle import write_autograder
from course_lib.grading.gradescope.container import settings_to_raise
from course_lib.grading.marks.totals import auto_maximum


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="a solution notebook's path, or its number")
    add("--out", type=Path, required=True, metavar="ZIP", help="the zip to upload to Gradescope")
    add(
        "--visibility",
        choices=("visible", "after_due_date", "after_published", "hidden"),
        default="visible",
        help="when students see each question's mark and feedback (default: %(default)s)",
    )
    add_limits(parser)


def run(args: argparse.Namespace) -> int:
    assignment = load_assignment(find_solution(args.assignment))
    refuse_unbuilt_edits(assignment)
    limits = limits_from(args)
    key = write_autograder(assignment, args.out, limits, args.visibility).key.edition()
    print(f"Wrote {args.out}. It holds the expected answers, so keep it from students.")
    print(f"In Gradescope, give the assignment {auto_maximum(key):g} autograder points.")
    if written := [question for question in key.questions if question.kind == "written"]:
        print("Written answers are left to manual grading. Add a question for each:")
        for question in written:
            print(f"  {question.name}: {question.title} (out of {question.points:g})")
    for warning in settings_to_raise(limits):
        print(warning)
    return 0
