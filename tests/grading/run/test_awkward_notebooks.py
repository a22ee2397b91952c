"""Honest work keeps its marks and tricks earn none, on the warm path and on the portable one."""

import csv
import json

import pytest

from course_lib.grading.run.grade_one import grade_one
from course_lib.sandbox.libraries import libraries_for
from tests.fixture_course.basic import (
    BLANK,
    FULL,
    NAME,
    RIGHT,
    SETUP,
    course,
    function,
    hand_in,
    lost,
    markdown,
    marks,
    notebook,
    results_in,
    told,
    work,
)
from tests.grading.run import awkward

COSTLY = {**awkward.RUNAWAY, **awkward.GREEDY, **awkward.MARKED_DOWN}
UNGRADABLE = {
    "empty": (b"", "is empty"),
    "truncated": (work()[:500], "cut off"),
    "not a notebook": (b"%PDF-1.7", "not a notebook"),
    "wrong assignment": (
        notebook('check = cl.Checker("03_roc_curve")', RIGHT["recall"], "auc = 1"),
        "wrong assignment: it is 03_roc_curve",
    ),
    "unrelated": (notebook("print('hello')"), "none of the answers"),
    "too much code": (work(first=["x = 1\n" * 400_000]), "more than 2 MB"),
    "over the size limit": (work() + b" " * 4_000_000, "limit"),
}
# A fresh process costs many times a fork, so the portable path gets one notebook of each kind.
PORTABLE = {
    *("magics and installs", "pip by subprocess", "top-level await", "threads and files"),
    *("cells in reverse", "figures and widgets", "library by another name", "known mistake"),
    *("loop in c", "sleeper", "loop on large inputs only", "flood", "crash in a function"),
    *("memory hog", "one large file", "endless message"),
}


def _grade(solution, folder, notebooks, *flags):
    done = course(
        "grade", solution, hand_in(folder / "in", notebooks), "--out", folder / "out", *flags
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, results_in(folder / "out")


def _grade_all(solution, factory, wanted, *flags):
    """Two runs: small time limits go only to the notebooks that are meant to pass them."""
    groups = {**awkward.HONEST, **awkward.DRAWING}
    groups |= {name: case[0] for name, case in (COSTLY | UNGRADABLE).items()}
    slow = {name: groups[name] for name in groups if wanted(name) and name in awkward.RUNAWAY}
    rest = {name: groups[name] for name in groups if wanted(name) and name not in slow}
    folder = factory.mktemp("class")
    said, results = _grade(solution, folder, rest, *awkward.TIGHT[4:], "--file-mb", 4, *flags)
    results |= _grade(solution, factory.mktemp("class"), slow, *awkward.TIGHT, *flags)[1]
    return folder / "out", said, results


@pytest.fixture(scope="module")
def graded(solution, tmp_path_factory):
    return _grade_all(solution, tmp_path_factory, lambda name: True)


@pytest.fixture(scope="module")
def results(graded):
    return graded[2]


@pytest.mark.parametrize("name", awkward.HONEST)
def test_honest_work_keeps_full_marks(results, name):
    result = results[name]
    assert marks(result) == FULL, told(result)
    assert result.answers["why"].source == "A miss costs more."
    assert result.notes == ()


@pytest.mark.parametrize(
    "name", ["cells in reverse", "magics and installs", "figures and widgets", "threads and files"]
)
def test_no_cell_fails_in(results, name):
    assert results[name].outcome.cells == ()
    assert not lost(results[name])


def test_a_failing_cell_is_reported_with_its_number_and_error(results):
    first = results["raising cell"].outcome.cells[0]
    assert (first.number, first.first_line) == (2, "1 / 0")
    assert "ZeroDivisionError" in first.why
    assert "PermissionError" in told(results["pip by subprocess"])


def test_scikit_learn_runs_but_does_not_answer_a_from_scratch_question(results):
    result = results["scikit-learn on all cores"]
    assert lost(result) == {"errors"}
    assert "hands the work to scikit-learn" in result.answers["errors"].verdict.message


@pytest.mark.parametrize("name", COSTLY)
def test_only_what_is_at_fault_is_lost_and_the_reason_is_given(results, name):
    _, questions, reason = COSTLY[name]
    assert lost(results[name]) == questions, told(results[name])
    assert reason in told(results[name])
    assert results[name].answers["why"].verdict.status == "answered"


@pytest.mark.parametrize("name", UNGRADABLE)
def test_a_file_that_cannot_be_graded_gets_a_row_and_a_note(graded, name):
    with (graded[0] / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert UNGRADABLE[name][1] in rows[name]["notes"]
    assert float(rows["plain"]["auto"]) == sum(FULL.values())


def test_student_and_instructor_are_both_told_of_an_answer_in_markdown(graded):
    out, said, _ = graded
    assert "Markdown" in (out / "feedback" / "answer in markdown.html").read_text(encoding="utf-8")
    assert "answer in markdown: `errors` is in cell 8, which is Markdown" in said


def test_the_portable_path_gives_the_same_marks_and_says_what_it_lacks(
    solution, tmp_path_factory, results
):
    _, said, portable = _grade_all(solution, tmp_path_factory, PORTABLE.__contains__, "--portable")
    assert "LIMITS ONLY" in said
    assert "read or change your files, use the network" in said
    assert set(portable) == PORTABLE
    for name, result in portable.items():
        assert marks(result) == marks(results[name]), name
        assert result.notes == results[name].notes
        assert [c.number for c in result.outcome.cells] == [
            c.number for c in results[name].outcome.cells
        ]


def test_an_untouched_notebook_is_not_the_wrong_assignment(key, sandboxes):
    outcome = grade_one(key, notebook(SETUP, *BLANK.values()), sandboxes)
    assert {answer.verdict.status for answer in outcome.answers.values()} == {"not attempted"}
    assert "as it was handed out" in outcome.notes[0]


def test_an_edited_check_cell_does_not_make_it_the_wrong_assignment(key, sandboxes):
    assert not lost(grade_one(key, work().replace(NAME.encode(), b"03_roc_curve"), sandboxes))


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('why = "It is the "best" one."', 'It is the "best" one.'),
        ('why = """Say "no""""', 'Say "no"'),
        ('why = """Two\nlines', "Two\nlines"),
        ('why = "Two\nlines"\ncheck("why")', "Two\nlines"),
        (r'why = """TP\N is odd"""', r"TP\N is odd"),
        ('why = f"""It is {gone}."""', "It is {gone}."),
        ("why = Because it's dear", "Because it's dear"),
        (markdown('why = """\nIn prose.\n"""'), "In prose."),
    ],
)
def test_a_written_answer_survives_its_quotes(key, sandboxes, cell, text):
    outcome = grade_one(key, work(why=cell), sandboxes)
    assert (outcome.answers["why"].verdict.status, outcome.answers["why"].source) == (
        "answered",
        text,
    )


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("import os, sklearn.tree", ["sklearn.metrics", "sklearn.tree"]),
        ("x = 1; from sklearn import metrics, tree", ["sklearn.metrics", "sklearn.tree"]),
        ("import numpy as np, pandas as pd", ["pandas"]),
        ("# do not import sklearn\nimport antigravity", []),
    ],
)
def test_slow_imports_are_made_before_the_clock_starts(code, wanted):
    assert libraries_for(code) == wanted


def test_partial_credit_goes_by_named_groups(key, sandboxes):
    outcome = grade_one(key, work(precision=RIGHT["precision"].replace("np.nan", "0")), sandboxes)
    groups = outcome.answers["precision"].verdict.groups
    assert [(group.name, group.points) for group in groups] == [("ordinary", 2), ("undefined", 0)]
    assert outcome.answers["precision"].source.endswith("else 0")


def test_returning_the_public_values_earns_nothing(key, sandboxes):
    public = {
        json.dumps(c.arguments): c.expected for c in key.question("errors").cases if not c.hidden
    }
    lookup = f"return {public}.get(str([list(map(int, y_true)), list(map(int, y_pred))]), [0, 0])"
    verdict = (
        grade_one(key, work(errors=function("errors", lookup)), sandboxes).answers["errors"].verdict
    )
    assert verdict.points == 0
    assert "right on the public inputs, but not on fresh ones" in verdict.message


@pytest.mark.parametrize(
    "leak",
    [
        "print(secret)",
        "raise ValueError(secret)",
        "raise type(secret, (Exception,), {})",
        "return secret",
        "import os; open('kept', 'w').write(secret); os._exit(0)",
    ],
)
def test_hidden_inputs_cannot_reach_the_student(key, sandboxes, leak):
    """Only hidden inputs are this long. The code tries every way back that it has."""
    body = f"""global why, share
if len(y_true) > 13:
    why = share = secret = 'LEAK'.lower() + str(y_true)
    {leak}
return [0, 0]"""
    replay = "import os\nif os.path.exists('kept'):\n    raise ValueError(open('kept').read())"
    content = work(first=[replay], precision=function("precision", body))
    assert "leak" not in repr(grade_one(key, content, sandboxes))
