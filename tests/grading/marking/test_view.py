"""`course mark`, in real JupyterLab."""

import json
import time
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.cli import _mark, main
from course_lib.grading._marking._desk import Desk
from course_lib.grading._marking._sheet import guide
from course_lib.grading._store import GradingFolder
from tests.grading.marking.fixtures import (
    CRITERION,
    MODEL,
    RECALL,
    Window,
    graded,
    grades,
    key,
    result,
    table,
)

PATIENT = {"timeout": 60_000}


def test_a_sitting_by_keyboard(lab):
    texts = {f"Fixture Élève {n}": f"<b>Reason</b> number {n}" for n in range(4)}
    students = (result(name, RECALL, why=text) for name, text in texts.items())
    folder = graded(lab.root / "sitting", *students)
    assert main(["mark", str(folder.path), "--no-launch"]) == 0
    page = lab.open("sitting/marking.ipynb")
    page.keyboard.press("Shift+Enter")
    view, keys = page.locator(".cl-marking"), page.keyboard

    def shows(part, text):
        expect(view.locator(part)).to_contain_text(text, **PATIENT)

    def whose():
        return next(name for name in texts if texts[name] == view.locator(".answer").inner_text())

    shows(".count", "0 of 4 marked")
    shows(".guide", CRITERION)
    shows(".guide", MODEL)
    shows(".asked p", "Why is 99% not enough?")
    assert "Fixture" not in view.inner_html()
    first = whose()
    keys.type("cName a cure.\n1")
    second = whose()
    keys.type("7")
    shows(".status", "from 0 to 2")
    keys.type("qm1,5\n")
    third = whose()
    (fourth,) = set(texts) - {first, second, third}
    Window(folder).give(fourth, 0, "From another window.")
    keys.type("2")
    shows(".count", "4 of 4 marked. All done.")
    assert sorted(row["mark"] for row in table(folder.path / "marks.csv")) == ["0", "1", "1.5", "2"]

    keys.press("ArrowDown")
    shows(".verdict", "Automatic mark: 0 of 3")
    shows(".answer", "sum(y_true)")
    keys.type(f"/eleve {second[-1]}\n2")
    shows(".who", second)
    shows(".status", "type a reason")
    keys.type("One name slipped.\n")
    shows(".status", "Saved: 2 of 3")
    for theme in ("Dark", "Light"):
        lab.set_theme(page, theme)
        found = Axe().run(page, context=".cl-marking").response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []

    deadline = time.monotonic() + 60  # the reports follow by themselves
    while grades(folder)[second]["total"] != "4.5" and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    totals = [grades(folder)[name]["total"] for name in (first, second, third, fourth)]
    assert totals == ["2", "4.5", "3", "1"]
    assert "Name a cure." in (folder.path / f"feedback/{second}.html").read_text("utf-8")
    lab.close(page)


def test_each_question_has_its_own_order_of_students(tmp_path):
    names = [f"Fixture {n:02}" for n in range(12)]
    folder = graded(tmp_path, *map(result, names))
    why, share = (list(Window(folder, question).answers) for question in ("why", "share"))
    assert sorted(why) == names
    assert names != why != share


def test_the_reports_are_refreshed_when_jupyterlab_stops(folder, monkeypatch):
    def sitting(path, notebook):
        assert (path / notebook).is_file()
        Window(folder).give("Fixture A", 2)
        return 0

    monkeypatch.setattr(_mark, "open_jupyterlab", sitting)
    assert main(["mark", str(folder.path)]) == 0
    assert grades(folder)["Fixture A"]["total"] == "6"


def test_the_notebook_is_one_call_and_an_instructors_cells_are_kept(folder):
    path, command = folder.path / "marking.ipynb", ["mark", str(folder.path), "--no-launch"]
    main(command)
    notebook = json.loads(path.read_bytes())
    (cell,) = notebook["cells"]
    assert cell["source"].startswith("from course_lib.grading import mark; mark()")
    notebook["cells"].append({**cell, "id": "mine", "source": "my_notes = 1"})
    path.write_text(json.dumps(notebook), encoding="utf-8")
    main(command)
    assert json.loads(path.read_bytes()) == notebook


@pytest.mark.parametrize("command", ["mark", "review"])
def test_a_wrong_folder_is_explained(tmp_path, capsys, command):
    assert main([command, str(tmp_path)]) == 2
    assert "is not a grading folder" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_question_is_rendered_with_its_tables(tmp_path):
    table = "| model | AUC |\n|---|---|\n| Heron | 0.88 |"
    questions = tuple(replace(question, prompt=table) for question in key().questions)
    GradingFolder.create(tmp_path, replace(key(), questions=questions), seed=7)
    assert "<td>Heron</td>" in Desk(tmp_path).open("why")["page"]["asked"]


def test_a_model_answer_is_unwrapped_but_keeps_its_lists():
    question = replace(key().question("why"), model_answer="One\nline.\n\nThen:\n- a\n2. b")
    assert guide(question)[-1] == ("Model answer", "One line.\n\nThen:\n- a\n2. b")


def test_marking_after_an_interrupted_run_warns_that_students_are_missing(folder, capsys):
    with pytest.raises(KeyboardInterrupt), folder.grading():
        raise KeyboardInterrupt
    assert main(["mark", str(folder.path), "--no-launch"]) == 1
    assert "has not finished" in capsys.readouterr().out
    with folder.grading():
        pass
    assert main(["mark", str(folder.path), "--no-launch"]) == 0
