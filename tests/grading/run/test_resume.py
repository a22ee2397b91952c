"""Nothing is lost, and nothing is done twice."""

import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from course_lib.cli import main
from course_lib.grading.run.resume import claimed
from course_lib.grading.store import GradingFolder
from tests.fixture_course.basic import (
    BLANK,
    SCHEME,
    command,
    hand_in,
    is_gone,
    lost,
    make_course,
    results_in,
    wait_for,
    work,
)

CHATTY = work(share="share = print('x' * 2000) or 2 / 3")


@pytest.fixture(scope="module")
def first_run(solution, tmp_path_factory):
    root = tmp_path_factory.mktemp("first")
    hand_in(root / "in", {"a": work(), "b": work(errors=BLANK["errors"]), "c": CHATTY})
    words = [solution, root / "in", "--out", root / "out", "--output-mb", 0.001]
    assert main(["grade", *map(str, words)]) == 0
    return root


@pytest.fixture
def grade(first_run, solution, tmp_path, capsys):
    """Runs the command again on a copy of the first run, and returns what it printed."""
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)

    def run(*flags, assignment=solution, source=tmp_path / "in", out=tmp_path / "out", code=0):
        words = [assignment, source, "--out", out, "--output-mb", 0.001, *flags]
        assert main(["grade", *map(str, words)]) == code
        return "".join(capsys.readouterr())

    return run


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_second_run_grades_nothing_and_changes_nothing(grade, tmp_path):
    before = contents(tmp_path)
    assert "Graded 0; 3 unchanged" in grade()
    assert contents(tmp_path) == before


def test_only_the_new_the_changed_and_the_damaged_are_graded(grade, tmp_path):
    hand_in(tmp_path / "in", {"b": work(), "d": work()})
    (tmp_path / "out/results/a.json").write_text("{", encoding="utf-8")
    said = grade()
    assert "Graded 3; 1 unchanged" in said
    assert "3/3" in said  # the progress bar
    assert not any(lost(results_in(tmp_path / "out")[student]) for student in "abd")


def test_a_changed_limit_regrades_those_who_met_it(grade, tmp_path):
    assert lost(results_in(tmp_path / "out")["c"]) == {"share"}
    assert "Graded 1; 2 unchanged" in grade("--output-mb", 1, "--memory-mb", 500)
    assert not lost(results_in(tmp_path / "out")["c"])


def test_a_changed_scheme_regrades_with_the_same_seed(grade, tmp_path):
    before = GradingFolder(tmp_path / "out")
    reworded = SCHEME.replace('"A share"', '"A share", hints=["Count."]') + "# a comment"
    assert "Graded 0" in grade(assignment=make_course(tmp_path / "course", reworded))
    changed = make_course(tmp_path / "course", SCHEME.replace('"F1", points=2', '"F1", points=5'))
    (tmp_path / "in/b.ipynb").unlink()
    assert "Graded 2; 1 kept from earlier runs" in grade(assignment=changed)
    after, results = GradingFolder(tmp_path / "out"), results_in(tmp_path / "out")
    assert after.key.question("recall").cases == before.key.question("recall").cases
    assert results["a"].answers["f1"].verdict.points == 5
    assert "scheme has changed since" in results["b"].notes[-1]


def test_a_regrade_names_the_marks_that_moved_and_not_those_of_new_work(grade, tmp_path):
    changed = make_course(tmp_path / "course", SCHEME.replace('"F1", points=2', '"F1", points=5'))
    hand_in(tmp_path / "in", {"b": work()})
    said = grade(assignment=changed)
    assert "for 2 students:\n  a: f1 from 2 to 5\n  c: f1 from 2 to 5\n" in said


def test_one_late_notebook_after_an_update_flags_nobody_else(grade, tmp_path, monkeypatch):
    monkeypatch.setattr("course_lib.grading.run.resume.__version__", "99.0")
    said = grade(source=tmp_path / "in/a.ipynb")
    assert "the course was updated: 2 students" in said and "other automatic marks" not in said
    assert results_in(tmp_path / "out")["b"].notes == ()
    assert "was updated" not in grade()


def test_one_late_notebook_flags_those_who_were_marked_out_of_other_points(grade, tmp_path):
    changed = make_course(tmp_path / "course", SCHEME.replace('"F1", points=2', '"F1", points=5'))
    grade(assignment=changed, source=tmp_path / "in/a.ipynb")
    assert "scheme has changed since" in results_in(tmp_path / "out")["b"].notes[-1]


def test_a_submission_that_vanishes_keeps_its_marks_and_is_flagged(grade, tmp_path):
    (tmp_path / "in/a.ipynb").rename(tmp_path / "a.ipynb")
    assert "a: Not among the latest run's submissions" in grade()
    assert not lost(results_in(tmp_path / "out")["a"])
    assert "Graded 0; 1 unchanged" in grade(source=tmp_path / "a.ipynb")
    assert not any(result.vanished for result in results_in(tmp_path / "out").values())


def test_out_may_be_inside_the_submissions_and_has_its_own_seed(grade, tmp_path):
    before = contents(tmp_path / "in")
    grade(out=tmp_path / "in/marks")
    assert "Graded 0; 3 unchanged" in grade(out=tmp_path / "in/marks")
    assert before.items() <= contents(tmp_path / "in").items()
    assert GradingFolder(tmp_path / "in/marks").seed != GradingFolder(tmp_path / "out").seed


def test_a_folder_of_other_things_is_refused_untouched(grade, tmp_path):
    before = contents(tmp_path / "in")
    assert "did not write, such as a.ipynb" in grade(out=tmp_path / "in", code=2)
    assert "is a file" in grade(out=tmp_path / "in/a.ipynb", code=2)
    assert contents(tmp_path / "in") == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"assignment": "03_roc_curve"}, "holds the grades of 03_roc_curve"),
        ({"version": 99}, "newer version"),
        ({"seed": None}, "is damaged"),
    ],
)
def test_another_assignment_or_version_is_refused(grade, tmp_path, change, message):
    file = tmp_path / "out/grading.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change), encoding="utf-8")
    before = contents(tmp_path)
    assert message in grade(code=2)
    assert contents(tmp_path) == before


def test_two_runs_cannot_share_a_folder(grade, tmp_path):
    with claimed(tmp_path / "out"):
        assert "Another `course grade` is writing" in grade(code=2)


def test_an_assignment_is_found_by_its_number(grade, solution, monkeypatch):
    monkeypatch.chdir(solution.parent.parent)
    assert "3 unchanged" in grade(assignment=9)
    assert "no assignment 8. Give one of: 09_fixture" in grade(assignment=8, code=2)


@pytest.mark.parametrize("flag", ["--jobs", "--cell-seconds", "--memory-mb"])
@pytest.mark.parametrize("value", ["0", "nan", "many"])
def test_a_senseless_limit_is_refused(grade, capsys, flag, value):
    with pytest.raises(SystemExit):
        grade(flag, value)
    assert f"not {value!r}" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("name", "flags"), [("SIGINT", []), ("SIGKILL", []), ("SIGKILL", ["--portable"])]
)
def test_a_run_that_is_stopped_leaves_nothing_behind_and_resumes(
    grade, solution, tmp_path, name, flags
):
    stuck = "open('stuck', 'w').close()\nsum(range(10**11))"
    hand_in(tmp_path / "in", {"d": work(), "e": work(first=[stuck])})
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    words = [solution, tmp_path / "in", "--out", tmp_path / "out", "--output-mb", 0.001, *flags]
    with subprocess.Popen(
        command("grade", *words, "--jobs", 1, "--cell-seconds", 30),
        env={**os.environ, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        wait_for(lambda: any("stuck" in files for _, _, files in os.walk(temporary)))
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(getattr(signal, name))
        said = grader.communicate()[1].decode()
    wait_for(lambda: all(is_gone(process.pid) for process in family))
    assert list(temporary.iterdir()) == []
    assert "Traceback" not in said
    assert ("Run the same command" in said) == (name == "SIGINT")
    assert set(results_in(tmp_path / "out")) == set("abcd")
    assert "Graded 1; 4 unchanged" in grade("--cell-seconds", 0.2)
