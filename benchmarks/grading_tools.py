"""One assignment as three graders want it, for benchmarks/grading.py.

The peers get the same answer cells and the same public and hidden cases as ours, as one test for
each question. Their notebooks lose our check cells, and gain no checks beyond those tests.
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from course_lib.authoring.assignment import load_assignment
from course_lib.authoring.solution import names_bound, parse
from course_lib.judging.key import QuestionKey
from course_lib.judging.values import restored
from course_lib.support.notebook import dump_notebook, read_notebook, source_of

ROOT = Path(__file__).resolve().parents[1]
ASSIGNMENT = load_assignment(ROOT / "solutions" / "01_confusion_matrix.ipynb")
KEY = ASSIGNMENT.key(seed=0)

Work = dict[str, str]  # code by question; under "first", one more cell before the answers


def question_in(cell: dict) -> QuestionKey | None:
    bound = set(names_bound(parse(source_of(cell)))) if cell["cell_type"] == "code" else set()
    return next((question for question in KEY.questions if question.name in bound), None)


def answers_in(notebook: dict) -> Work:
    return {q.name: source_of(cell) for cell in notebook["cells"] if (q := question_in(cell))}


def new_cell(source: str, name: str, **nbgrader: object) -> dict:
    flags = {"grade": False, "solution": False, "locked": False, "task": False}
    metadata = {"nbgrader": {**flags, "schema_version": 3, "grade_id": name, **nbgrader}}
    cell = {"cell_type": "code", "id": name, "source": source, "outputs": []}
    return {**cell, "execution_count": None, "metadata": metadata if nbgrader else {}}


def fill_in(handout: dict, work: Work, path: Path) -> None:
    cells, first = [], [new_cell(work["first"], "first")] if "first" in work else []
    for cell in handout["cells"]:
        if question := question_in(cell):
            cells += [*first, {**cell, "source": work[question.name]}]
            first = []
        else:
            cells.append(cell)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dump_notebook({**handout, "cells": cells}), encoding="utf-8")


def assertions(question: QuestionKey, *, hidden: bool) -> str:
    """A test as an instructor would write it for a peer."""
    name, lines = question.name, ["import numpy as np", "from numpy import nan"]
    if question.kind == "function":
        cases = [(restored(c.arguments), restored(c.expected)) for c in question.cases]
        wanted = [case for case, c in zip(cases, question.cases, strict=True) if c.hidden == hidden]
        lines += [f"for arguments, expected in {wanted}:"]
        lines += [f"    assert np.allclose({name}(*arguments), expected, equal_nan=True)"]
    elif question.kind == "number" and not hidden:
        close = f"{restored(question.expected)}, atol={question.tolerance}, equal_nan=True"
        lines += [f"assert np.allclose({name}, {close})"]
    elif not hidden:
        pairs = zip(question.names, question.expected, strict=True)
        lines += [f"assert str({part}) == {label!r}" for part, label in pairs]
    return "\n".join(lines)


def without_our_checks(notebook: dict) -> dict:
    cells = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell = {**cell, "source": re.sub(r"(?m)^(# )?check\b.*", "", source_of(cell)).strip()}
        cells += [cell] if cell["source"] else []
    return {**notebook, "cells": cells}


def exercise() -> dict:
    return read_notebook(ROOT / "exercises" / ASSIGNMENT.path.name)


class Ours:
    name = "course grade"

    def __init__(self, folder: Path) -> None:
        self.folder, self.environment = folder, dict(os.environ)

    def hand_in(self, student: str, work: Work) -> None:
        fill_in(exercise(), work, self.folder / "in" / f"{student}.ipynb")

    def commands(self, students: list[str]) -> list[list]:
        source = f"in/{students[0]}.ipynb" if len(students) == 1 else "in"
        grade = [sys.executable, "-m", "course_lib", "grade"]
        return [[*grade, ASSIGNMENT.path, source, "--out", "out"]]

    def points(self, student: str) -> float | None:
        """Without partial credit, which the peers' tests do not give."""
        with (self.folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
            row = next(row for row in csv.DictReader(file) if row["student"] == student)
        return sum(q.points for q in KEY.questions if row[q.name] == f"{q.points:g}")


class Peer:
    def __init__(self, folder: Path, peers: Path) -> None:
        self.folder, self.bin = folder, peers / ("Scripts" if os.name == "nt" else "bin")
        path = f"{self.bin}{os.pathsep}{os.environ['PATH']}"
        self.environment = {**os.environ, "PATH": path, "PYTHONPATH": str(ROOT)}
        self.environment.pop("MPLBACKEND", None)
        folder.mkdir(parents=True)

    def prepare(self, program: str, *words: str) -> None:
        command = [self.bin / program, *words]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True)
        if done.returncode:
            raise SystemExit(done.stderr.decode(errors="replace"))


class Nbgrader(Peer):
    name = "nbgrader"

    def __init__(self, folder: Path, peers: Path) -> None:
        super().__init__(folder, peers)
        source, cells = without_our_checks(exercise()), []
        for cell in source["cells"]:
            question = question_in(cell)
            if question is None:
                cells.append(cell)
                continue
            name, graded = question.name, {"grade": True, "points": question.points}
            stub = f"{source_of(cell)}\n### BEGIN SOLUTION\n### END SOLUTION"
            if question.kind == "written":
                cells.append(new_cell(stub, name, solution=True, **graded))
                continue
            tests = (
                f"{assertions(question, hidden=False)}\n### BEGIN HIDDEN TESTS\n"
                f"{assertions(question, hidden=True)}\n### END HIDDEN TESTS"
            )
            cells.append(new_cell(stub, name, solution=True))
            cells.append(new_cell(tests, f"test_{name}", locked=True, **graded))
        (folder / "source" / "a").mkdir(parents=True)
        text = dump_notebook({**source, "cells": cells})
        (folder / "source" / "a" / "a.ipynb").write_text(text, encoding="utf-8")
        self.prepare("nbgrader", "generate_assignment", "a")

    def hand_in(self, student: str, work: Work) -> None:
        handout = read_notebook(self.folder / "release" / "a" / "a.ipynb")
        fill_in(handout, work, self.folder / "submitted" / student / "a" / "a.ipynb")

    def commands(self, students: list[str]) -> list[list]:
        nbgrader = self.bin / "nbgrader"
        who = ["--student", students[0]] if len(students) == 1 else []
        steps = [[nbgrader, step, "a", *who] for step in ("autograde", "generate_feedback")]
        return [*steps, [nbgrader, "export"]]

    def points(self, student: str) -> float | None:
        with (self.folder / "grades.csv").open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["student_id"] == student]
        graded = (self.folder / "autograded" / student / "a" / "a.ipynb").exists()
        return float(rows[0]["score"]) if rows and graded else None


class Otter(Peer):
    """`otter run`, a notebook at a time. `otter grade` needs Docker, and runs the same in it."""

    name = "Otter"

    def __init__(self, folder: Path, peers: Path) -> None:
        super().__init__(folder, peers)
        (folder / "tests").mkdir()
        for question in KEY.questions:
            if question.kind == "written":
                continue
            lines = ["from otter.test_files import test_case", "OK_FORMAT = False"]
            lines += [f"name = {question.name!r}", f"points = {question.points}"]
            body = f"{assertions(question, hidden=False)}\n{assertions(question, hidden=True)}"
            lines += ["@test_case(hidden=True)", f"def test({', '.join(question.names)}):"]
            lines += [f"    {line}" for line in body.split("\n")]
            test = folder / "tests" / f"{question.name}.py"
            test.write_text("\n".join(lines), encoding="utf-8")
        self.prepare("otter", "generate", "-o", "autograder.zip")

    def hand_in(self, student: str, work: Work) -> None:
        fill_in(without_our_checks(exercise()), work, self.folder / student / "a.ipynb")

    def commands(self, students: list[str]) -> list[list]:
        run = [self.bin / "otter", "run", "-a", "autograder.zip"]
        return [[*run, "-o", student, f"{student}/a.ipynb"] for student in students]

    def points(self, student: str) -> float | None:
        file = self.folder / student / "results.json"
        if not file.exists():
            return None
        tests = json.loads(file.read_bytes()).get("tests", [])
        return sum(test.get("score") or 0 for test in tests)
