"""A notebook earns what it earns in Jupyter, and is not blamed for the grader's troubles."""

import json
import os

import pytest

from course_lib.grading.run.grade_one import grade_one
from course_lib.sandbox.process import StudentProcess
from tests.fixture_course import alarms
from tests.fixture_course.basic import (
    FULL,
    RIGHT,
    SETUP,
    code,
    course,
    function,
    hand_in,
    lost,
    marks,
    results_in,
    told,
    work,
)


def _counted(*cells):
    return [{**code(source), "execution_count": count} for count, source in cells]


AS_IN_JUPYTER = {
    "Out": work(first=_counted((41, "2 / 3"), (7, "5")), share="share = Out[41] * _7 / 5"),
    "Out, in a cleared notebook": work(first=["", "2 / 3"], share="share = Out[2]"),
    "their own underscore": work(first=["_ = 2 / 3", "5"], share="share = _"),
    "pylab": work(
        first=["%pylab inline"],
        precision=RIGHT["precision"].replace("np.nan", "nan"),
        share="share = 2 / 3",
    ),
    "pylab, below": work(share="share = divide(2, 3)", last=["%pylab"]),
    "time": work(share="share = %time 2 / 3"),
    "run": work(first=["%%writefile mine.py\nTWO = 2", "%run mine.py"], share="share = TWO / 3"),
    "a missing package": work(share="import absent as a, math as m\nshare = m.sqrt(4) / 3"),
    "a missing function": work(share="from math import absent, sqrt\nshare = sqrt(4) / 3"),
}


@pytest.mark.parametrize("name", AS_IN_JUPYTER)
def test_it_earns_what_it_earns_in_jupyter(key, sandboxes, name):
    outcome = grade_one(key, AS_IN_JUPYTER[name], sandboxes)
    assert not lost(outcome), outcome


@pytest.mark.parametrize(
    "answer",
    [
        function("errors", "import absent"),
        "import absent as a\n" + function("errors", "a.draw()"),
    ],
)
def test_an_answer_that_needs_a_missing_package_is_flagged(key, sandboxes, answer):
    outcome = grade_one(key, work(errors=answer), sandboxes)
    assert outcome.notes == ("`errors` needs `absent`, which the grader's Python does not have.",)


def test_installing_the_package_and_grading_again_restores_the_marks(solution, tmp_path):
    notebooks = {"needs it": work(share="import thirds\nshare = thirds.TWO"), "plain": work()}
    grade = "grade", solution, hand_in(tmp_path / "in", notebooks), "--out", tmp_path / "out"
    (tmp_path / "site-packages").mkdir()
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site-packages")}
    assert "No module named 'thirds'" in course(*grade, env=environment).stdout
    (tmp_path / "site-packages" / "thirds.py").write_text("TWO = 2 / 3")
    assert "Graded 1; 1 unchanged" in course(*grade, env=environment).stdout
    assert not lost(results_in(tmp_path / "out")["needs it"])


def test_a_notebook_of_format_3_is_graded(solution, tmp_path):
    cells = [{"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Old"]}] + [
        {"cell_type": "code", "input": source.splitlines(True), "outputs": [], "metadata": {}}
        for source in (SETUP, *RIGHT.values())
    ]
    old = {"metadata": {"name": ""}, "nbformat": 3, "nbformat_minor": 0}
    notebooks = {
        "whole": json.dumps({**old, "worksheets": [{"cells": cells}]}).encode(),
        "damaged": json.dumps({**old, "worksheets": 7}).encode(),
    }
    done = course("grade", solution, hand_in(tmp_path / "in", notebooks), "--out", tmp_path / "out")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    results = results_in(tmp_path / "out")
    assert marks(results["whole"]) == FULL, told(results["whole"])
    assert "not a notebook" in results["damaged"].problem


@pytest.mark.parametrize("step", ["read", "run", "drafts", "observe"])
def test_a_process_killed_from_outside_is_tried_again(key, sandboxes, monkeypatch, step):
    ask, killed = StudentProcess.ask, []

    def kill_first(process, request, **options):
        if request["do"] == step and not killed:
            killed.append(process._process.kill())
        return ask(process, request, **options)

    monkeypatch.setattr(StudentProcess, "ask", kill_first)
    outcome = grade_one(key, work(), sandboxes)
    assert killed
    assert (lost(outcome), outcome.notes, outcome.cells) == (set(), (), ())


def test_a_lesson_is_not_taken_for_its_assignment(sandboxes, fixture_course):
    lesson = fixture_course / "notebooks" / f"{alarms.NAME}.ipynb"
    outcome = grade_one(alarms.key(), lesson.read_bytes(), sandboxes)
    assert f"not the assignment. The file to hand in is {lesson.name}" in outcome.problem
    done = course("check", lesson)
    assert done.returncode == 2
    assert f"to hand in is {lesson.name} from the exercises folder" in done.stderr


def test_answers_typed_into_a_lesson_are_still_marked(key, sandboxes):
    slide = {**code(RIGHT["errors"]), "metadata": {"slideshow": {"slide_type": "slide"}}}
    outcome = grade_one(key, json.dumps({"cells": [slide]}).encode(), sandboxes)
    assert lost(outcome) == set(FULL) - {"errors"}
    assert "is a lesson, not the assignment" in outcome.notes[0]
