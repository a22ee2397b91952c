"""The `course` command. Its subcommands and flags are public; these modules are not.

Each subcommand is a module `_NAME.py` with `add_arguments(parser)` and `run(args) -> int`.
Only the one that was asked for is imported.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence

from course_lib import __version__
from course_lib.cli._output import steady_output
from course_lib.support.errors import CourseError, explained
from course_lib.support.names import say_taken
from course_lib.support.sides import NOT_IN_THE_COPY, STUDENT_COMMANDS, in_students_copy

_COMMANDS = {
    "start": "copy the lessons and exercises to a folder of your own and open JupyterLab",
    "check": "run an exercise notebook from a clean start, as the grader will",
    "report": "evaluate a file of predictions",
    "list": "show the sections and questions that course.toml can pick",
    "build": "derive exercises/ from solutions/ and re-execute the lessons",
    "slides": "turn lessons into slide decks",
    "site": "write the lessons as static web pages",
    "release": "write the students' copy of the course",
    "grade": "grade a class's submissions",
    "mark": "mark written answers and override marks in JupyterLab",
    "split": "share the written answers out between markers",
    "review": "turn a class's commonest mistakes into a deck",
    "gradebook": "join several grading folders into one table, with a row for each student",
    "gradescope": "build the autograder zip for Gradescope",
    "exam": "print an assignment's questions as an exam in several versions, with keys",
    "quiz": "write an assignment's questions as a quiz for Moodle or Canvas",
}


def main(argv: Sequence[str] | None = None) -> int:
    say_taken.cache_clear()
    with steady_output():
        return _run(list(sys.argv[1:] if argv is None else argv))


def _run(words: list[str]) -> int:
    wanted = words[0] if words else ""
    try:
        args = _parser(wanted).parse_args(words or ["--help"])
        status = int(args.run(args))
        print(end="", flush=True)  # so that output which cannot be saved is an error here
        return status
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except CourseError as error:
        message = str(error)
    except ModuleNotFoundError as error:
        if wanted in STUDENT_COMMANDS or str(error.name).startswith("course_lib"):
            raise
        message = (
            f"This command needs the instructor's tools ({error.name} is missing). "
            'In the course folder, run: pip install -e ".[instructor]"'
        )
    except UnicodeEncodeError as error:
        encoding = sys.getfilesystemencoding()
        if encoding == "utf-8":
            raise
        message = (
            f"This system's locale ({encoding}) cannot spell {error.object[:200]!a}. "
            "Set the environment variable PYTHONUTF8 to 1, and run this again."
        )
    except OSError as error:
        message = explained(error)
    print(f"course: {message}", file=sys.stderr)
    return 2


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="course", description="Classification metrics course.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    offered = STUDENT_COMMANDS if in_students_copy() else _COMMANDS
    if wanted in _COMMANDS and wanted not in offered:
        raise CourseError(f"`course {wanted}` {NOT_IN_THE_COPY}")
    for name in offered:
        summary = _COMMANDS[name]
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        if name == wanted:
            module = importlib.import_module(f"{__name__}._{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
