"""The course's real solutions, exercises and lessons, handed in as a student's work."""

import builtins

import pytest

from course_lib.authoring.solution import run_cells
from course_lib.grading.run._misplaced import words_beside
from course_lib.grading.run.grade_one import cells_of, grade_one
from course_lib.support.notebook import dump_notebook, read_notebook
from tests.fixture_course.basic import code
from tests.questions.course import NAMES, ROOT, key

pytestmark = pytest.mark.parametrize("name", NAMES)


def path_of(folder, name):
    return ROOT / folder / f"{name}.ipynb"


def statuses(outcome):
    return {answer.verdict.status for answer in outcome.answers.values()}


def test_the_solution_gets_full_marks_and_its_exercise_none(name, sandboxes):
    for folder, wanted in (("solutions", {"right", "answered"}), ("exercises", {"not attempted"})):
        outcome = grade_one(key(name), path_of(folder, name).read_bytes(), sandboxes)
        assert (outcome.problem, outcome.cells) == (None, ())
        assert statuses(outcome) <= wanted


def test_the_solution_loses_no_mark_when_every_other_name_is_spoilt(name, sandboxes):
    path = path_of("solutions", name)
    document = read_notebook(path)
    kept = {*key(name).function_names, *key(name).value_names, "None", "True", "False"}
    others = {*run_cells(document, path), *dir(builtins)} - kept
    document["cells"] += [code(f"{n} = 0") for n in sorted(others) if not n.startswith("_")]
    outcome = grade_one(key(name), dump_notebook(document).encode(), sandboxes)
    assert statuses(outcome) <= {"right", "answered"}
    assert outcome.notes == ()


def test_the_handout_is_not_taken_for_an_answer(name):
    prose = cells_of(read_notebook(path_of("exercises", name)), "markdown")
    written = [question for question in key(name).questions if question.kind == "written"]
    assert not [q.name for q in written if words_beside(q, key(name), prose, "")]


def test_the_lesson_is_not_taken_for_its_assignment(name, sandboxes):
    lesson = path_of("notebooks", name)
    if not lesson.is_file() or b'"slideshow"' not in lesson.read_bytes():
        pytest.skip(f"{name} has no lesson with slides.")
    outcome = grade_one(key(name), lesson.read_bytes(), sandboxes)
    assert f"not the assignment. The file to hand in is {lesson.name}" in outcome.problem
