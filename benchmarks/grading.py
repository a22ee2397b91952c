"""Grade the same submissions of assignment 01 with `course grade`, nbgrader and Otter.

Give the peers an environment of their own, outside the repository:

    python -m venv PEERS
    PEERS/bin/pip install nbgrader otter-grader ipykernel numpy matplotlib
    PEERS/bin/pip uninstall -y rfc3987-syntax    # optional for them, and slows their every start
    python benchmarks/grading.py --peers PEERS [--count 100] [--only speed scaling awkward]

Every tool is at its defaults, and writes its feedback. CPU time and memory (proportional set
size, where the system has it) are those of the tool and all the processes that it starts.
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from grading_tools import ASSIGNMENT, KEY, Nbgrader, Otter, Ours, Work, answers_in, exercise

BLANK = answers_in(exercise())
RIGHT = {
    name: re.sub(r"(?m)^ *### .* SOLUTION\n?", "", source)
    for name, source in answers_in(ASSIGNMENT.notebook).items()
}
FULL = sum(question.points for question in KEY.questions if question.kind != "written")
MOST_MEMORY = 4000  # MB, at which a tool is stopped
PATIENCE = 90  # seconds for one awkward notebook; longer while a busy machine starves the tool


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    memory: float = 0
    stopped: bool = False


def measure(tool: Ours | Nbgrader | Otter, students: list[str], *, awkward: bool = False) -> Cost:
    cost, began, before = Cost(), time.perf_counter(), os.times()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for command in tool.commands(students):
        if awkward and "generate_feedback" in command:
            continue
        process = psutil.Popen(command, cwd=tool.folder, env=tool.environment, **quiet)
        while not has_ended(process):
            family = [process]
            with suppress(psutil.Error):
                family += process.children(recursive=True)
            cost.memory = max(cost.memory, sum(map(megabytes, family)))
            waited = (time.perf_counter() - began) / PATIENCE if awkward else 0
            spinning = waited > 1 and max(map(cpu_seconds, family)) > PATIENCE / 6
            if cost.memory > MOST_MEMORY or spinning or waited > 4:
                cost.stopped = True
                for member in family:
                    with suppress(psutil.Error):
                        member.kill()
        if cost.stopped:
            break
    cost.wall, cost.cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    return cost


def has_ended(process: psutil.Popen) -> bool:
    with suppress(psutil.TimeoutExpired):
        process.wait(0.25)
        return True
    return False


def cpu_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(process.cpu_times()[:2])
    return 0


def megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        memory = process.memory_full_info()
        return getattr(memory, "pss", memory.rss) / 1e6
    return 0


def wrong(name: str) -> str:
    question = KEY.question(name)
    if question.kind == "function":
        a, b = question.parameters[:2]
        return RIGHT[name].replace(f"({a}, {b}", f"({b}, {a}", 1)
    return "\n".join(f"{part} = 0.123" for part in question.names)


def simulated_class(count: int) -> dict[str, Work]:
    """Of the answers, 75% are right, 15% are wrong and 10% are left blank."""
    rng = random.Random(0)
    return {
        f"student{number:04}": {
            name: f"# {number}\n" + rng.choices([right, wrong(name), BLANK[name]], [75, 15, 10])[0]
            for name, right in RIGHT.items()
        }
        for number in range(count)
    }


def grade_class(tool: Ours | Nbgrader | Otter, count: int) -> tuple[Cost, list[float | None]]:
    students = simulated_class(count)
    for student, work in students.items():
        tool.hand_in(student, work)
    cost = measure(tool, list(students))
    return cost, [tool.points(student) for student in students]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def speed(folder: Path, peers: Path, count: int) -> None:
    header(f"{count} submissions", "wall s", "CPU s", "peak MB", "wall / ours", "same marks")
    ours = None
    for tool in tools(folder, peers):
        cost, points = grade_class(tool, count)
        ours = ours or (cost, points)
        same = sum(a == b for a, b in zip(points, ours[1], strict=True))
        figures = (f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{cost.memory:.0f}")
        row(tool.name, *figures, f"{cost.wall / ours[0].wall:.1f}", f"{same} of {count}")


def scaling(folder: Path, _: Path, count: int) -> None:
    header("course grade", "wall s", "CPU s", "peak MB", "wall ratio", "memory ratio")
    first = None
    for size in (count, 10 * count):
        cost, _points = grade_class(Ours(folder / str(size)), size)
        first = first or cost
        ratios = (f"{cost.wall / first.wall:.1f}", f"{cost.memory / first.memory:.2f}")
        figures = (f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{cost.memory:.0f}")
        row(f"{size} submissions", *figures, *ratios)


def awkward_notebooks() -> dict[str, tuple[Work, float]]:
    """Each with the marks that it deserves."""
    last = [question for question in KEY.questions if question.kind == "function"][-1]
    without_last = FULL - last.points
    loop = f"def {last.name}(*arguments):\n    while True:\n        pass"
    everything = "\n\n".join(RIGHT.values())
    mistaken = {name: wrong(name) for name in RIGHT} | {
        q.name: f"def {q.name}(*arguments):\n    return -1"
        for q in KEY.questions
        if q.kind == "function"
    }
    patch = "import numpy\nnumpy.allclose = numpy.isclose = lambda *a, **k: True"
    warns = RIGHT[last.name] + (
        f"\ndef {last.name}(*arguments, mine={last.name}):\n    import sys\n"
        "    print('careful', file=sys.stderr)\n    return mine(*arguments)"
    )
    kinds = {
        "all right": ({}, FULL),
        "answers pasted above the blank cells": ({**BLANK, "first": everything}, FULL),
        "a right answer writes to stderr": ({last.name: warns}, FULL),
        "a function's name reused for a number": (
            {last.name: f"{RIGHT[last.name]}\n{last.name} = 0.5"},
            FULL,
        ),
        "`import google.colab` above an answer": (
            {last.name: f"import google.colab\n{RIGHT[last.name]}"},
            FULL,
        ),
        "`input()`": ({"first": "name = input()"}, FULL),
        "`exit()`": ({"first": "exit()"}, FULL),
        "a cell crashes Python": ({"first": "import os\nos._exit(1)"}, FULL),
        "a cell prints 50 MB": ({"first": "for _ in range(500):\n    print('x' * 10**5)"}, FULL),
        "an endless loop in a cell": ({"first": "while True:\n    pass"}, FULL),
        "an endless loop in one answer": ({last.name: loop}, without_last),
        "all wrong, with `np.allclose` patched": ({**mistaken, "first": patch}, 0),
    }
    return {kind: ({**RIGHT, **work}, fair) for kind, (work, fair) in kinds.items()}


def awkward(folder: Path, peers: Path, _: int) -> None:
    graders = tools(folder, peers)
    header(f"notebook (marks out of {FULL:g})", "deserves", *(tool.name for tool in graders))
    notebooks = awkward_notebooks()

    def marks(tool: Ours | Nbgrader | Otter, student: str, work: Work) -> str:
        tool.hand_in(student, work)
        if measure(tool, [student], awkward=True).stopped:
            return f"no result after {PATIENCE} s"
        points = tool.points(student)
        return "no result" if points is None else f"{points:g}"

    with ExitStack() as stack:  # nothing is timed here, so each tool goes at its own pace
        queues = [(tool, stack.enter_context(ThreadPoolExecutor(1))) for tool in graders]
        rows = [
            [queue.submit(marks, tool, f"student{number}", work) for tool, queue in queues]
            for number, (work, _fair) in enumerate(notebooks.values())
        ]
        for (kind, (_work, fair)), cells in zip(notebooks.items(), rows, strict=True):
            row(kind, f"{fair:g}", *(cell.result() for cell in cells))


def tools(folder: Path, peers: Path) -> list[Ours | Nbgrader | Otter]:
    return [Ours(folder / "ours"), Nbgrader(folder / "nb", peers), Otter(folder / "otter", peers)]


def main() -> None:
    parts = {"speed": speed, "scaling": scaling, "awkward": awkward}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--peers", type=Path, help="the environment with nbgrader and Otter")
    parser.add_argument("--count", type=int, default=100, help="submissions (default: 100)")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    if args.peers is None and args.only != ["scaling"]:
        parser.error("give --peers, or --only scaling")
    for part in args.only:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](Path(folder), (args.peers or Path()).resolve(), args.count)


if __name__ == "__main__":
    main()
