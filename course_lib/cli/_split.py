"""`course split`: share the written answers out between markers."""

import argparse
import re
import unicodedata
from pathlib import Path

from course_lib.grading.view.pages import split_marking
from course_lib.support.errors import CourseError
from course_lib.support.terminal import as_typed, printable

_LONGEST_NAME = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="what `course grade` wrote")
    add("markers", metavar="MARKER", type=_name, nargs="+", help="a name for each marker")
    add(
        "--question",
        metavar="NAME",
        action="append",
        default=[],
        help="split only this question; may be repeated (default: every written answer)",
    )


def run(args: argparse.Namespace) -> int:
    if len({name.casefold() for name in args.markers}) < len(args.markers):
        raise CourseError("Two markers have the same name. Add an initial to one of them.")
    for line in split_marking(args.folder, args.markers, args.question):
        print(printable(line))
    print("\nSend each marker their page, which opens in any browser. When their files come back:")
    print(f"  {as_typed('course', 'mark', args.folder, '--no-launch', '--merge')} FILE FILE ...")
    return 0


def _name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip(" ,")
    if not 0 < len(name) <= _LONGEST_NAME or re.search(r'[<>:"/\\|?*,\x00-\x1f]', name):
        raise argparse.ArgumentTypeError(
            f"{text!r} cannot name a marker's file. Give each marker a name of up to "
            f"{_LONGEST_NAME} letters, with spaces between them and quotes round one of two words"
        )
    return name
