import json
import shutil

import pytest

import course_lib as cl
from course_lib.cli import main
from tests.questions.course import ROOT


@pytest.fixture
def student(capsys):
    """Runs a cell, and returns what it printed."""
    namespace = {"cl": cl}

    def run(source):
        exec(source, namespace)
        return capsys.readouterr().out

    run('check = cl.Checker("00_start_here")')
    return run


def test_the_three_states_and_the_summary(student):
    assert "Not attempted" in student('check("share_right")')
    wrong = student('share_right = 80; check("share_right")')
    assert "Not right yet" in wrong
    assert "Reread “Four common slips” in lesson 00" in wrong
    assert "Right" in student('share_right = 0.8; check("share_right")')
    assert "1 of 3 questions done, 1 of 5 points" in student("check.summary()")


def test_hints_come_one_at_a_time(student):
    shown = [student('check.hint("accuracy")') for _ in range(4)]
    assert [text.split(" for ")[0] for text in shown] == [f"Hint {n} of 3" for n in (1, 2, 3, 3)]
    assert "len(y_true)" not in shown[1]
    assert "len(y_true)" in shown[2]


@pytest.mark.parametrize("call", ['check("acuracy")', "check(0.8)", "check()", "check.hint([])"])
def test_a_slip_in_the_call_is_explained(student, call):
    assert "name in quotes" in student(call)


def test_the_function_itself_will_do_for_its_name(student):
    assert "Right" in student("def accuracy(t, p): return (t == p).mean()\ncheck(accuracy)")


def test_a_name_reused_for_a_number_keeps_its_function(student):
    assert "not a function" in student('accuracy = 0.75; check("accuracy")')
    student("def accuracy(t, p): return (t == p).mean()\ncheck(accuracy)")
    assert "Right" in student('accuracy = 0.75; check("accuracy")')
    assert student("print(accuracy)") == "0.75\n"


def test_a_later_import_of_the_same_name_keeps_the_function_as_the_grader_does(student):
    student('check = cl.Checker("03_roc_curve"); import numpy as np')
    student("def auc(y, s): return np.mean(np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2")
    assert "✓ Right" in student('check("auc")')
    assert "✓ Right" in student('from sklearn.metrics import auc; check("auc")')
    assert student("print(auc([0, 1], [0, 1]))") == "0.5\n"


def test_a_check_inside_the_answer_does_not_recurse(student):
    source = (
        'def accuracy(t, p):\n    check("accuracy")\n    return (t == p).mean()\ncheck(accuracy)'
    )
    assert student(source).count("Right") == 1


def test_an_unknown_assignment_lists_the_known_ones():
    with pytest.raises(ValueError, match="01_confusion_matrix"):
        cl.Checker("01_confusion")


@pytest.mark.parametrize(
    ("text", "said"), [('{"version": 2}', "newer version"), ("{", "damaged"), ("[]", "damaged")]
)
def test_the_nearest_key_is_used_and_a_bad_one_refused(tmp_path, monkeypatch, text, said):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks" / "00_start_here.json").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=said):
        cl.Checker("00_start_here")


def test_the_stock_checks_are_never_used_without_a_word(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cl.Checker("00_start_here")
    assert "may not be your class's checks" in capsys.readouterr().out
    shutil.copy(ROOT / "exercises/00_start_here.ipynb", tmp_path)
    main(["check", "00_start_here.ipynb"])
    assert "those that came with `course_lib` are used" in capsys.readouterr().out
    shutil.copytree(ROOT / "exercises/checks", tmp_path / "checks")
    cl.Checker("00_start_here")
    main(["check", "00_start_here.ipynb"])
    assert "course_lib" not in capsys.readouterr().out


CELLS = [
    'import course_lib as cl\ncheck = cl.Checker("01_confusion_matrix")\ncheck("precision")',
    "def precision(y_true, y_pred):\n"
    "    return sum(t * p for t, p in zip(y_true, y_pred)) / sum(y_true)\n"
    'check("precision")',
    'check.hint("precision")',
    "def precision(y_true, y_pred):\n    return y_true[y_pred == 1].mean()",
    'precision = 0.5\ncheck("precision")',
    'def f1(y_true, y_pred):\n    return input("?")\ncheck("f1")',
    'vendor_claim, vendor_claim_reason = "b", 1\nto_the_manager = "No."\ncheck.summary()',
]


def test_the_check_in_jupyterlab(lab):
    lesson = json.loads((ROOT / "notebooks/01_confusion_matrix.ipynb").read_text(encoding="utf-8"))
    lesson["cells"] = [cell for cell in lesson["cells"] if cell["cell_type"] == "markdown"]
    for folder in ("checked/exercises", "checked/notebooks"):
        (lab.root / folder).mkdir(parents=True)
    shutil.copytree(ROOT / "exercises/checks", lab.root / "checked/exercises/checks")
    path = lab.root / "checked/notebooks/01_confusion_matrix.ipynb"
    path.write_text(json.dumps(lesson), encoding="utf-8")
    page = lab.run(CELLS, folder="checked/exercises")
    try:
        boxes = page.locator(".cl-check")
        boxes.nth(5).wait_for()
        blank, wrong, hint, right, asked, summary = boxes.all_inner_texts()
        assert "Not attempted" in blank
        assert "This is recall: you divided by the actual positives" in wrong
        assert "Hint 1 of 3" in hint
        assert "Right: precision (4 of 4 points)" in right
        assert "not input()" in asked
        assert "2 of 10 questions done" in summary
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        checking = page.evaluate("jupyterapp.shell.currentWidget.id")
        link = boxes.nth(1).get_by_role("link", name="Precision")
        link.click()
        page.get_by_role("heading", name="Summary").wait_for()
        # JupyterLab 4.6 scrolls to a heading only in a notebook that was already open.
        page.evaluate("id => jupyterapp.shell.activateById(id)", checking)
        link.click()
        page.wait_for_function(
            """() => {
                const box = [...document.querySelectorAll('h2')]
                    .find(h => h.textContent.startsWith('Precision'))?.getBoundingClientRect();
                return box && box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
            }"""
        )
        page.evaluate("id => jupyterapp.shell.activateById(id)", checking)
    finally:
        lab.close(page)
