"""`course build`: bring what is derived up to date, or with `--check` say what is not."""

import argparse
import sys
from pathlib import Path

from course_lib.authoring import exercises
from course_lib.authoring.audit import absent_lessons
from course_lib.authoring.plan import read_plan
from course_lib.grading.run.rehearsal import rehearse
from course_lib.publish.drills import drill_changes
from course_lib.publish.house_style import assignment_warnings, lesson_warnings
from course_lib.publish.lessons import lesson_paths, refresh_lessons
from course_lib.publish.planned.account import account_of
from course_lib.publish.planned.running_order import running_orders
from course_lib.publish.teaching_tables import teaching_changes
from course_lib.support.errors import CourseError
from course_lib.support.locate import checkout
from course_lib.support.names import meant_by
from course_lib.support.terminal import as_typed
from course_lib.support.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "only",
        nargs="*",
        metavar="NUMBER",
        help="build only these, by number or name (lesson and assignment) or by path (that file)",
    )
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and fail if anything is out of date"
    )


def run(args: argparse.Namespace) -> int:
    root = checkout()
    solutions, lessons = _chosen(root, args.only)
    plan = read_plan(root)
    orders = running_orders(root, plan)
    if plan and plan.assignments and not (args.only or args.check):
        print("Building our lessons and assignments too, which takes minutes the first time.")
        print(f"For yours alone: {as_typed('course', 'build', *plan.assignments)}", flush=True)
    for order in [] if args.only else orders:
        print(order.account(), flush=True)
    assignments, changes = exercises.derive(root, solutions)
    for assignment in filter(lambda one: one.planned, assignments):
        print(account_of(assignment, orders), flush=True)
    worked = {one.path: (one.notebook, one.key()) for one in assignments}
    keys = [key for _, key in worked.values()]
    absent = [line for key in keys for line in absent_lessons(key, root / "notebooks")]
    data = {file for one in assignments for file in one.files}
    named = {path.stem for path in (*solutions, *lessons)} if args.only else set()
    drills, undrilled = drill_changes(root, named)
    changes += drills
    for warning in (*rehearse(worked, data), *absent, *undrilled):
        print(f"Warning: {warning}", file=sys.stderr)
    if not args.only:
        changes += exercises.leftovers(root)

    def report(what: str, path: Path) -> None:
        print(f"{what}: {path.relative_to(root).as_posix()}", flush=True)

    for change in changes:
        if args.check:
            report("Left over" if change.content is None else "Out of date", change.path)
            continue
        if kept := exercises.apply(root, change):
            report(f"Somebody had typed into {change.path.name}. Their copy is kept", kept)
            if change.path in solutions:
                print("That notebook is made from solutions/bank/, so make the change there.")
        report("Removed" if change.content is None else "Wrote", change.path)
    only = [str(path) for path in lessons]
    stale = refresh_lessons(root, check=args.check, only=only) if lessons else []
    # Your own homework changes none of our files, which `git pull` would then refuse to update.
    only_planned = args.only and not lessons and all(one.planned for one in assignments)
    for change in [] if only_planned else teaching_changes(root):
        stale.append(change.path)
        if not args.check:
            exercises.apply(root, change)
    for path in stale:
        report("Out of date" if args.check else "Wrote", path)
    ours = [worked[one.path][1].edition() for one in assignments if not one.planned]
    style = [line for key in ours for line in assignment_warnings(key, root / "notebooks")]
    for warning in (*style, *(line for path in lessons for line in lesson_warnings(path))):
        print(f"Warning: {warning}", file=sys.stderr)
    if args.check and (changes or stale):
        print("Run `course build` to bring these up to date.")
        return 1
    built = counted(len(solutions), "assignment"), counted(len(lessons), "lesson")
    print(f"Up to date: {' and '.join(built)}.")
    return 0


def _chosen(root: Path, words: list[str]) -> tuple[list[Path], list[Path]]:
    solutions, lessons = exercises.solutions_in(root), lesson_paths(root)
    if not words:
        return solutions, lessons
    everything = [*solutions, *lessons]
    wanted: set[Path] = set()
    for word in words:
        found = [*meant_by(word, everything), *(p for p in everything if _is_at(word, p))]
        wanted.update(found)
        if not found:
            known = ", ".join(sorted({path.stem for path in everything})) or "none"
            raise CourseError(
                f"There is no assignment or lesson {word}. There are: {known}. "
                "A new one's name starts with a number, as in solutions/20_quiz.py."
            )
    return [p for p in solutions if p in wanted], [p for p in lessons if p in wanted]


def _is_at(word: str, path: Path) -> bool:
    files = (path, path.with_suffix(".py"), path.parent)
    return Path(word).resolve() in [file.resolve() for file in files]
