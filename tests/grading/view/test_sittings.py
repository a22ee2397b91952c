"""Whole sittings at the marking view, in real JupyterLab."""

import re
import string
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.grading.view._requests import Requests
from tests.grading.graded import CRITERION, MODEL, RECALL, Window, graded, grades, result

PATIENT = {"timeout": 60_000}
NAMES = ["Fixture Alice Lin", "Fixture Élève", "Fixture Li", "Fixture Lina"]
CELLS = """jupyterapp.shell.currentWidget.content.widgets.map(
    ({model}) => [model.id, model.type, model.toJSON().source])"""
NONE = (None, "")


def student(name, text="Reason"):
    return result(name, RECALL, why=f"<b>{text}</b> number {NAMES.index(name)}")


class Sitting:
    """A marker at a class of four. `order` is how the written question lists them."""

    def __init__(self, lab, name):
        self.lab, self.folder = lab, graded(lab.root / name, *map(student, NAMES))
        self.order = list(Window(self.folder).answers)
        assert main(["mark", str(self.folder.path), "--no-launch"]) == 0

    def start(self):
        self.page = self.lab.open(f"{self.folder.path.name}/marking.ipynb")
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.keys, self.view = self.page.keyboard, self.page.locator(".cl-marking")
        self.keys.press("Shift+Enter")
        self.shows(".who", "Answer")

    def shows(self, part, text):
        expect(self.view.locator(part)).to_contain_text(text, **PATIENT)

    def holds(self, box, text):
        expect(self.view.locator(box)).to_have_value(text, **PATIENT)

    def at(self, place):
        self.shows(".who", f"Answer {place} of")

    def click(self, name, **options):
        self.view.get_by_role("button", name=name, exact=True).click(**options)

    def press(self, *keys):
        for key in keys:
            self.keys.press(key)

    def saved(self, question="why"):
        """The marks and comments on disk, in the view's order, once no save is on its way."""
        self.lab.evaluate(self.page, "1")  # the kernel answers in turn
        expect(self.view.locator(".status")).not_to_have_text("Saving…", **PATIENT)
        answers = Requests(self.folder.path).open(question)["page"]["answers"]
        return [(answer["points"], answer["comment"]) for answer in answers]


@pytest.fixture
def sitting(lab, tmp_path):
    sitting = Sitting(lab, tmp_path.name)
    yield sitting
    lab.close(sitting.page)
    assert [error for error in sitting.errors if "MarkingView" in error] == []


def test_a_sitting_by_keyboard(sitting):
    s, (first, second, third, fourth) = sitting, sitting.order
    s.start()
    s.shows(".count", "0 of 4 marked")
    s.shows(".rubric", CRITERION)
    s.shows(".guide", MODEL)
    s.shows(".asked p", "Why is 99% not enough?")
    s.shows(".answer", "<b>Reason</b>")
    assert "Fixture" not in s.view.inner_html()
    s.keys.type("cName a cure.")
    s.press("Shift+Enter")
    s.keys.type("Say why.\n1\n")
    s.at(2)
    for typed in ("12", "-1", "1.2.3"):
        s.keys.type(f"m{typed}\n")
        s.shows(".status", "Not saved: give a mark from 0 to 2")
        s.press("Escape")
    s.keys.type("q1.5")
    s.at(2)
    s.keys.type("\n,5\n")
    s.at(4)
    assert s.saved() == [(1, "Name a cure.\nSay why."), (1.5, "Name a cure."), (0.5, ""), NONE]
    Window(s.folder).give(fourth, 0, "From another window.")
    s.press("ArrowLeft", "2", "Enter")
    s.shows(".count", "4 of 4 marked. All done.")

    s.press("ArrowDown")
    s.shows(".verdict", "Automatic mark: 0 of 3")
    s.shows(".answer", "sum(y_true)")
    s.keys.type("/li")
    for nth, name in enumerate(["Fixture Li", "Fixture Alice Lin", "Fixture Lina"], 1):
        expect(s.view.locator(".who")).to_have_text(re.compile(f": {name}$"))
        s.shows(".status", f"{nth} of 3")
        s.press("ArrowDown")
    s.keys.type("x\n2\n")
    s.shows(".status", "Nobody has that name")
    s.press("Escape")
    s.keys.type(f"/{second.replace('Élève', 'eleve')}\n2\n")
    s.shows(".who", second)
    s.shows(".status", "type a reason")
    s.keys.type("One name slipped.\n")
    s.shows(".status", "Saved: 2 of 3")
    for theme in ("Dark", "Light"):
        s.lab.set_theme(s.page, theme)
        found = Axe().run(s.page, context=".cl-marking").response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []

    deadline = time.monotonic() + 60  # the reports follow by themselves
    while grades(s.folder)[second]["total"] != "4.5" and time.monotonic() < deadline:
        s.page.wait_for_timeout(200)
    totals = [grades(s.folder)[name]["total"] for name in (first, second, third, fourth)]
    assert totals == ["2", "4.5", "3", "1"]
    assert "Name a cure." in (s.folder.path / f"feedback/{second}.html").read_text("utf-8")


def test_mouse_and_keys_mixed_and_every_step_undone(sitting):
    s, sentence = sitting, "2 of 3 reasons are right, on the whole."
    s.start()
    s.view.locator(".other").click()
    s.keys.type("1.5")
    s.view.locator(".comment").click()
    s.keys.type(sentence)
    s.at(1)
    s.press("Enter")
    s.click("2", click_count=2)
    s.at(2)
    s.view.locator(".bank button").click()
    s.press("Enter")
    s.keys.type("1cGood.")
    s.click("Next answer")
    s.keys.type("0cNever mind.")
    s.press("Escape")
    s.holds(".other", "")
    marked = [(1.5, sentence), (2, sentence), (1, "Good."), NONE]
    assert s.saved() == marked
    s.press("Control+z")
    s.holds(".comment", "Never mind.")
    s.click("Undo")

    s.press("ArrowLeft", "Backspace")
    assert s.saved() == marked
    s.press("Delete")
    assert s.saved()[2] == NONE
    s.press("Control+z")
    assert s.saved() == marked

    s.view.locator(".question").select_option("precision")
    s.shows(".verdict", "Automatic mark")
    s.click("3")
    s.click("Next answer")
    s.at(1)  # it stays until there is a reason
    s.keys.type("Agreed in class.")
    s.page.locator(".jp-Cell").last.click()
    assert s.saved("precision")[0] == (3, "Agreed in class.")
    s.click("Undo")
    assert s.saved("precision") == [NONE] * 4
    s.click("Undo")
    s.shows(".count", "2 of 4 marked")
    s.at(3)
    s.press(*["Control+z"] * 4)
    s.shows(".status", "nothing to undo")
    assert s.saved() == [NONE] * 4

    s.press("1", "Control+s")
    assert s.saved()[0] == (1, "")
    Window(s.folder).give(s.order[0], 2)
    s.press("ArrowDown")
    s.shows(".verdict", "Automatic mark")
    s.press("Control+z")
    s.shows(".status", "Not undone")
    assert s.saved()[0] == (2, "")


def test_no_letter_reaches_jupyterlab_or_marks_a_student(sitting):
    s = sitting
    Window(s.folder).give(s.order[0], 1, "\n".join(f"Comment {n}." for n in range(9)))
    s.start()
    cells, marks = s.page.evaluate(CELLS), s.saved()
    letters = string.ascii_lowercase.replace("c", "") + "XMdd00c on"
    parts = [".answer", ".guide", ".keys", ".who", "progress", ".other", ".comment"]
    for part in [*parts, ".next", ".previous", ".todo", ".undo", ".names", ".finder", ".names"]:
        s.view.locator(part).click()
        s.keys.type(letters)
        s.press("Escape", "Escape", "Shift+Enter")
        assert s.page.evaluate("document.activeElement.matches('.cl-marking')"), part
        assert s.page.evaluate(CELLS) == cells, part
    assert s.saved() == marks
    for part in (".points button", ".bank button", ".clear", ".question"):
        s.view.locator(part).first.click()
        s.press("Escape", "Escape")
        s.keys.type("abxddvzmyr")
        s.press("Escape")
        assert s.page.evaluate(CELLS) == cells, part


def test_a_flag_is_settled_by_the_same_mark_and_marks_outlast_the_window(sitting):
    s = sitting
    for name in s.order[:2]:
        Window(s.folder).give(name, 1.5, "Nearly.")
        s.folder.save(student(name, "Another reason"))
    s.start()
    flags = s.view.locator(".flags")
    s.shows(".flags", "has changed")
    s.press("Enter", "Enter", "ArrowLeft")  # passing by settles nothing
    s.keys.type("c Read again.\n")
    s.press("ArrowLeft")
    s.saved()
    s.shows(".count", "0 of 4 marked")
    s.keys.type("1.5\n")
    s.press("ArrowLeft")
    assert s.saved()[1][0] == 1.5
    expect(flags).to_be_hidden()
    s.press("Control+z")
    s.shows(".flags", "has changed")
    s.keys.type("m1.5\n2")
    s.at(3)

    s.page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    s.page.locator(".lm-DockPanel-tabBar .lm-mod-current .lm-TabBar-tabCloseIcon").click()
    expect(s.view).to_have_count(0, **PATIENT)
    path = f"{s.folder.path.name}/marking.ipynb"
    s.page.evaluate("(path) => { jupyterapp.commands.execute('docmanager:open', {path}) }", path)
    s.shows(".count", "2 of 4 marked")  # the 2 was saved as the tab closed
    s.keys.type("c Twice.")
    s.page.reload()
    s.shows(".bank", "Twice.")
    s.lab.close(s.page)

    assert main(["mark", str(s.folder.path), "--no-launch"]) == 0
    s.start()
    s.holds(".comment", "Nearly. Twice.")
    s.keys.type("1.5\n0\n")
    s.shows(".count", "All done")
    assert [points for points, _ in s.saved()] == [1.5, 1.5, 2, 0]


def test_a_refused_mark_is_named_until_it_is_given_again(sitting):
    s = sitting
    s.start()
    s.folder.result_path(s.order[0]).unlink()
    s.keys.type("1\ncStill typing")
    s.shows(".trouble", "Answer 1 to why was NOT saved")
    s.keys.type(" here.\n2\n")
    assert s.saved() == [(2, "Still typing here."), NONE, NONE]
    s.shows(".trouble", "Answer 1 to why was NOT saved")
    s.folder.save(student(s.order[0]))
    s.press("ArrowLeft", "ArrowLeft", "1", "Enter")
    expect(s.view.locator(".trouble")).to_be_hidden(**PATIENT)


def test_accepting_that_a_mark_is_set_aside_does_not_lose_it(sitting):
    s, first = sitting, sitting.order[0]
    for name in s.order:
        Window(s.folder).give(name, 2)
    s.folder.save(result(first, problem="It is cut off."))
    s.start()
    s.shows(".flags", "written mark of 2 is kept but does not count")
    s.shows(".flags", "To accept that, press Delete.")
    s.shows(".count", "Press n for a flagged answer.")
    s.shows(".what", "Mark")
    s.press("Delete")
    s.shows(".count", "All done.")
    expect(s.view.locator(".flags")).to_be_hidden(**PATIENT)
    assert s.saved()[-1] == NONE
    s.folder.save(student(first))
    assert s.saved() == [(2, "")] * 4


def test_a_rubric_is_ticked_and_identical_answers_are_marked_once(sitting):
    s = sitting
    for name in s.order[1:]:
        s.folder.save(result(name, why="The very same words."))
    s.start()
    s.shows(".who", "Answer 1 of 2")
    s.keys.type("asa")
    s.holds(".other", "1")
    ticked = s.view.get_by_role("checkbox", checked=True)
    expect(ticked).to_have_text(re.compile("Gives a cure"))
    s.keys.type("\nx")
    s.shows(".who", "Answer 2 of 2, from 3 students")
    expect(ticked).to_have_text(re.compile("None of these"))
    s.view.get_by_role("checkbox", name=CRITERION).click()
    s.keys.type("scBoth.\n")
    s.shows(".count", "4 of 4 marked")
    assert s.saved() == [(1, ""), *[(2, "Both.")] * 3]

    s.keys.type(f"/{s.order[2]}\n1.5")  # with names in view, a mark is for one student
    expect(ticked).to_have_count(0)
    s.press("Enter")
    s.shows(".twins", "The same answer from 2 others got 2.")
    assert sorted(points for points, _ in s.saved()) == [1, 1.5, 2, 2]
    s.press("Control+z", "Control+z")
    assert s.saved() == [(1, "")] * 4
    ticks = [[met for _, met in one["ticks"]] for one in Window(s.folder).page["answers"]]
    assert ticks == [[False, True], *[[True, False]] * 3]
