"""The `course` command. Its subcommands and flags are public; these modules are not.

Each subcommand is a module `_NAME.py` with `add_arguments(parser)` and `run(args) -> int`.
Only the one that was asked for is imported.
"""

import argparse
import importlib
import sys
from collections.abc import Collection, Sequence

from course_lib import __version__
from course_lib.cli._output import steady_output
from course_lib.support.errors import CourseError, explained
from course_lib.support.names import say_taken
from course_lib.support.sides import NOT_IN_THE_COPY, STUDENT_COMMANDS, in_students_copy

_GROUPS = {
    "For students": {
        "start": "make your own copy of the course, and open JupyterLab",
        "check": "run your exercise from a clean start, as the grader will",
        "report": "evaluate a file of predictions",
    },
    "For instructors, before teaching": {
        "list": "show the sections and questions that course.toml can pick",
        "build": "make the exercises again, after any change to the course",
        "slides": "turn lessons into slide decks",
        "release": "write the students' copy, with no solutions",
        "site": "write the course as web pages",
        "gradescope": "build the autograder zip, if you use Gradescope",
    },
    "After each deadline": {
        "grade": "grade a class's submissions",
        "split": "share the written answers out between markers",
        "mark": "mark the written answers, and bring the reports up to date",
        "review": "turn the class's commonest mistakes into a deck",
    },
    "Exams, and the end of term": {
        "exam": "print an assignment as an exam in several versions, with keys",
        "quiz": "write an assignment as a quiz for Moodle or Canvas",
        "gradebook": "join grading folders into one table of students",
    },
}
_COMMANDS = {name: summary for group in _GROUPS.values() for name, summary in group.items()}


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


def _overview(offered: Collection[str]) -> str:
    return "\n\n".join(
        "\n".join([f"{title}:", *(f"    {name:12}{summary}" for name, summary in group.items())])
        for title, group in _GROUPS.items()
        if all(name in offered for name in group)
    )


def _parser(wanted: str) -> argparse.ArgumentParser:
    offered = STUDENT_COMMANDS if in_students_copy() else _COMMANDS
    parser = argparse.ArgumentParser(
        prog="course",
        usage="course COMMAND ...",
        description=_overview(offered),
        epilog="For a command's own flags: course COMMAND --help",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(
        prog="course", required=True, metavar="COMMAND", help=argparse.SUPPRESS
    )
    if wanted in _COMMANDS and wanted not in offered:
        raise CourseError(f"`course {wanted}` {NOT_IN_THE_COPY}")
    for name in offered:
        summary = _COMMANDS[name]
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, description=description, allow_abbrev=False)
        if name == wanted:
            module = importlib.import_module(f"{__name__}._{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
