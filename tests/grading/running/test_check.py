"""`course check`, and the course's real assignments through the grader."""

import subprocess
import sys
from pathlib import Path

import pytest

from course_lib.authoring.assignment import load_assignment
from course_lib.cli import main
from course_lib.grading.run.grade_one import grade_one
from tests.grading.running.course import NAME, RIGHT, markdown, notebook, work

ROOT = Path(__file__).resolve().parents[3]
SOLUTIONS = sorted((ROOT / "solutions").glob("[0-9]*.ipynb"))


@pytest.fixture
def check(solution, capsys):
    def run(content):
        path = solution.parent.parent / "exercises" / "my copy (2).ipynb"
        path.write_bytes(content)
        code = main(["check", str(path)])
        assert path.read_bytes() == content
        return code, "".join(capsys.readouterr())

    return run


def test_a_renamed_notebook_without_its_check_cell_is_recognised(check):
    setup = "import numpy as np\ntruth, guess = [1, 1, 1], [1, 1, 0]"
    code, said = check(notebook(setup, *RIGHT.values()))
    assert code == 0
    assert f"as {NAME}" in said
    assert "Ready to hand in" in said


def test_it_tells_what_only_worked_in_the_students_session(check):
    code, said = check(work(share="share = hits / 3", errors=markdown(RIGHT["errors"])))
    assert code == 1
    assert "Cell 10, which sets `share`, failed with NameError" in said
    assert "since been deleted" in said
    assert "`errors` is in cell 8, which is Markdown" in said


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (work()[:99], "cut off"), (notebook("1"), "any of the assignments")],
    ids=["empty", "truncated", "unrelated"],
)
def test_a_file_that_cannot_be_checked(check, content, message):
    code, said = check(content)
    assert code == 2
    assert message in said


def test_it_needs_none_of_the_instructors_tools(solution, tmp_path):
    """The student's processes see the same libraries as the command, so hide them by shadowing."""
    shadows = tmp_path / "site-packages"
    shadows.mkdir()
    for module in ("landlockpy", "tqdm", "filelock"):
        (shadows / f"{module}.py").write_text("raise ModuleNotFoundError", encoding="utf-8")
    path = solution.parent.parent / "exercises" / "plain.ipynb"
    path.write_bytes(work())
    script = f"import sys\nsys.path.insert(0, {str(shadows)!r})\nfrom course_lib.cli import main\n"
    script += f"sys.exit(main(['check', {str(path)!r}]))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_a_real_solution_gets_full_marks_and_its_exercise_none(path, sandboxes):
    key = load_assignment(path).key(seed=1)
    for file, statuses in (
        (path, {"right", "answered"}),
        (ROOT / "exercises" / path.name, {"not attempted"}),
    ):
        outcome = grade_one(key, file.read_bytes(), sandboxes)
        assert (outcome.problem, outcome.cells) == (None, ())
        assert {answer.verdict.status for answer in outcome.answers.values()} <= statuses
