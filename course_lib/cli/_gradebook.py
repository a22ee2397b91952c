"""`course gradebook`: one table from several grading folders."""

import argparse
from pathlib import Path

from course_lib.grading.reports.gradebook import write_gradebook
from course_lib.support.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", metavar="DIR", type=Path, nargs="+", help="what `course grade` wrote"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="a .csv file")


def run(args: argparse.Namespace) -> int:
    outcome = write_gradebook(args.folders, args.out)
    troubles = ["", "To put right:", *(f"  {line}" for line in outcome.troubles)]
    print("\n".join(map(printable, outcome.lines + troubles * bool(outcome.troubles))))
    return int(bool(outcome.troubles))
