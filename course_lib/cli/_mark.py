"""`course mark`: take in marks, refresh the reports, and open the marking view."""

import argparse
from pathlib import Path

from course_lib.cli._jupyter import open_jupyterlab
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.store import GradingFolder
from course_lib.grading.view.notebook import NOTEBOOK, write_notebook
from course_lib.support.errors import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?", help="what `course grade` wrote"
    )
    parser.add_argument(
        "--no-launch",
        action="store_true",
        help="take in your edits and refresh grades, feedback and upload, without JupyterLab",
    )
    parser.add_argument(
        "--merge",
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="first take in markers' files of marks, or their copies of marks.csv",
    )


def run(args: argparse.Namespace) -> int:
    if args.folder is None:  # in `--merge FILE DIR`, the flag has taken it
        args.folder = next((path for path in args.merge if path.is_dir()), None)
        if args.folder is None:
            raise CourseError("Name the folder that `course grade` wrote: course mark graded")
        args.merge.remove(args.folder)
    folder = GradingFolder(args.folder)
    for copy in args.merge:
        if not copy.is_file():
            raise CourseError(f"There is no file {copy}. Give --merge the file that a marker sent.")
    summary = write_reports(folder, merge=args.merge)
    write_notebook(folder.path)
    print(summary.text())
    if args.no_launch:
        return 0 if summary.complete else 1
    print(f"\nWhen {NOTEBOOK} opens, press Shift+Enter.")
    status = open_jupyterlab(folder.path, NOTEBOOK)
    summary = write_reports(GradingFolder(folder.path))
    print(f"\n{summary.text()}")
    return status or int(not summary.complete)
