import shutil

import pytest

import course_lib as cl
from course_lib.cli import main
from tests.fixture_course.alarms import NAME

RIGHT = "def precision(t, p): return t[p == 1].mean()"


@pytest.fixture
def student(own_course, capsys):
    """Runs a cell, and returns what it printed."""
    namespace = {"cl": cl}

    def run(source):
        exec(source, namespace)
        return capsys.readouterr().out

    run(f"check = cl.Checker({NAME!r})")
    return run


def test_the_three_states_and_the_summary(student):
    assert "Not attempted" in student('check("crack_recall")')
    wrong = student('crack_recall = 0.6; check("crack_recall")')
    assert "Not right yet" in wrong
    assert "Reread “Recall” in lesson 10" in wrong
    assert "Right" in student('crack_recall = 0.75; check("crack_recall")')
    assert "1 of 10 questions done, 1 of 20 points" in student("check.summary()")


def test_hints_come_one_at_a_time(student):
    shown = [student('check.hint("precision")') for _ in range(4)]
    assert [text.split(" for ")[0] for text in shown] == [f"Hint {n} of 3" for n in (1, 2, 3, 3)]
    assert "sum(y_pred)" not in shown[1]
    assert "sum(y_pred)" in shown[2]


@pytest.mark.parametrize("call", ['check("precison")', "check(0.8)", "check()", "check.hint([])"])
def test_a_slip_in_the_call_is_explained(student, call):
    assert "name in quotes" in student(call)


def test_the_function_itself_will_do_for_its_name(student):
    assert "Right" in student(f"{RIGHT}\ncheck(precision)")


def test_a_name_reused_for_a_number_keeps_its_function(student):
    assert "not a function" in student('precision = 0.75; check("precision")')
    student(f"{RIGHT}\ncheck(precision)")
    assert "Right" in student('precision = 0.75; check("precision")')
    assert student("print(precision)") == "0.75\n"


def test_a_later_import_of_the_same_name_keeps_the_function_as_the_grader_does(student):
    student(RIGHT)
    assert "✓ Right" in student('check("precision")')
    assert "✓ Right" in student('from sklearn.metrics import auc as precision; check("precision")')
    assert student("print(precision([0, 1], [0, 1]))") == "0.5\n"


def test_a_check_inside_the_answer_does_not_recurse(student):
    source = 'def precision(t, p):\n    check("precision")\n    return t[p == 1].mean()'
    assert student(f"{source}\ncheck(precision)").count("Right") == 1


def test_an_unknown_assignment_lists_the_known_ones(own_course):
    with pytest.raises(ValueError, match=NAME):
        cl.Checker("10_alarm")


@pytest.mark.parametrize(
    ("text", "said"), [('{"version": 99}', "newer version"), ("{", "damaged"), ("[]", "damaged")]
)
def test_the_nearest_key_is_used_and_a_bad_one_refused(tmp_path, monkeypatch, text, said):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks" / f"{NAME}.json").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=said):
        cl.Checker(NAME)


def test_the_stock_checks_are_never_used_without_a_word(
    fixture_course, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(
        "course_lib.questions.find_checks.shipped_materials", lambda: fixture_course
    )
    monkeypatch.chdir(tmp_path)
    cl.Checker(NAME)
    assert "may not be your class's checks" in capsys.readouterr().out
    shutil.copy(fixture_course / f"exercises/{NAME}.ipynb", tmp_path)
    main(["check", f"{NAME}.ipynb"])
    assert "those that came with `course_lib` are used" in capsys.readouterr().out
    shutil.copytree(fixture_course / "exercises/checks", tmp_path / "checks")
    cl.Checker(NAME)
    main(["check", f"{NAME}.ipynb"])
    assert "course_lib" not in capsys.readouterr().out


CELLS = [
    f'import course_lib as cl\ncheck = cl.Checker("{NAME}")\ncheck("precision")',
    "def precision(y_true, y_pred):\n"
    "    return sum(t * p for t, p in zip(y_true, y_pred)) / sum(y_true)\n"
    'check("precision")',
    'check.hint("precision")',
    "def precision(y_true, y_pred):\n    return y_true[y_pred == 1].mean()",
    'precision = 0.5\ncheck("precision")',
    'def f1(y_true, y_pred):\n    return input("?")\ncheck("f1")',
    'vendor_claim, vendor_claim_reason = "b", 1\nto_the_manager = "No."\ncheck.summary()',
]


def test_the_check_in_jupyterlab(lab, fixture_course):
    shutil.copytree(fixture_course, lab.root / "checked")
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
