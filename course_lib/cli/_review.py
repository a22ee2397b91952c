"""`course review`: a deck of the class's commonest mistakes."""

import argparse
from pathlib import Path

from course_lib.grading.reports.review import write_review
from course_lib.grading.store import GradingFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="what `course grade` wrote")
    parser.add_argument(
        "--out", type=Path, help="an .html file, or a folder for it (default: DIR/review.html)"
    )
    parser.add_argument(
        "--top", metavar="N", type=int, default=4, help="how many mistakes to show (default: 4)"
    )


def run(args: argparse.Namespace) -> int:
    print(write_review(GradingFolder(args.folder), args.out, args.top))
    return 0
