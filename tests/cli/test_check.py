"""`course check`."""

import subprocess
import sys

import pytest

from course_lib.cli import main
from tests.fixture_course.basic import NAME, RIGHT, markdown, notebook, work


@pytest.fixture
def check(own_course, capsys):
    def run(content):
        path = own_course / "exercises" / "my copy (2).ipynb"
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


def test_it_needs_none_of_the_instructors_tools(own_course, tmp_path):
    """The student's processes see the same libraries as the command, so hide them by shadowing."""
    shadows = tmp_path / "site-packages"
    shadows.mkdir()
    for module in ("landlockpy", "tqdm", "filelock"):
        (shadows / f"{module}.py").write_text("raise ModuleNotFoundError", encoding="utf-8")
    path = own_course / "exercises" / "plain.ipynb"
    path.write_bytes(work())
    script = f"import sys\nsys.path.insert(0, {str(shadows)!r})\nfrom course_lib.cli import main\n"
    script += f"sys.exit(main(['check', {str(path)!r}]))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 0, done.stderr
