"""grades.csv, the summary, the feedback pages and the class page."""

import csv
import io
import re
import sys
from dataclasses import replace
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe

from course_lib.grading.intake.submissions import TOSS_UP
from course_lib.grading.reports import _grades
from course_lib.grading.reports._class_page import histogram
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.result import NO_ID, CellProblem
from course_lib.judging.values import show
from tests.grading.graded import (
    CRITERION,
    HALVED,
    MODEL,
    PRECISION,
    RECALL,
    Window,
    graded,
    grades,
    key,
    result,
)


def words(path):
    body = path.read_text("utf-8").partition("<main>")[2]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", body)).split())


def test_grades(folder):
    waiting = "The total leaves out 1 unmarked answer."
    assert (folder.path / "grades.csv").read_bytes().decode().splitlines() == [
        "\ufeffstudent,precision,share,why,auto,auto_max,written,total,max,notes",
        "Fixture A,3,1,awaiting marks,4,4,awaiting marks,4,6," + waiting,
        "Fixture B,0,0,awaiting marks,0,4,awaiting marks,0,6," + waiting,
        "Fixture C,3,1,0,4,4,0,4,6,",
        "Fixture D,,,,,4,,,6,d.ipynb is empty.",
    ]


def test_the_summary_says_who_needs_a_look_and_what_to_do(folder):
    folder.save(result("Fixture \x1b[2J", stem="e", notes=("Cell 3 ran too long.",)))
    text = write_reports(folder).text()
    assert "5 students, 1 could not be graded" in text
    assert "Fixture D: d.ipynb is empty." in text
    assert "Fixture  [2J: Cell 3 ran too long." in text
    assert "3 answers awaiting marks. To mark: course mark" in text


def test_a_notebook_that_was_chosen_by_its_name_needs_a_look(tmp_path):
    two = replace(result("Two"), source="Two/w (1).ipynb", submission_notes=(TOSS_UP,))
    text = write_reports(graded(tmp_path, two)).text()
    assert f"Two: {TOSS_UP} w (1).ipynb was graded. If that is wrong" in text


def test_nobody_is_sent_to_ask_for_an_id_that_would_change_no_mark(tmp_path):
    text = write_reports(graded(tmp_path, result("Blank", why="", notes=(NO_ID,)))).text()
    assert "Blank: The notebook has no student id.\n" in text


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", 'a\n"=1', "a,=1"]
)
def test_no_text_becomes_a_formula_whichever_separator_is_assumed(tmp_path, text):
    folder = graded(tmp_path, result(text, why=text, stem="a", notes=(text,)))
    Window(folder).give(text, 1, text)
    assert write_reports(folder).complete
    for name in ("grades.csv", "marks.csv"):
        content = (tmp_path / name).read_bytes().decode("utf-8-sig")
        for separator in ",;\t":
            rows = csv.reader(io.StringIO(content, newline=""), delimiter=separator)
            assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert Window(folder).answers[text]["comment"] == text.strip()


def test_what_was_typed_into_grades_is_kept(folder):
    path = folder.path / "grades.csv"
    typed = path.read_bytes().replace(b"awaiting marks", b"2")
    path.write_bytes(typed)
    assert "kept as grades-edited-1.csv" in write_reports(folder).text()
    assert (folder.path / "grades-edited-1.csv").read_bytes() == typed
    Window(folder).give("Fixture A", 1)
    assert "edited" not in write_reports(folder).text().replace(str(folder.path), "")


def test_locked_grades_are_reported_and_the_rest_is_written(folder, monkeypatch):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    Window(folder).give("Fixture A", 2)
    with monkeypatch.context() as excel:
        excel.setattr(_grades, "write_atomically", refuse)
        summary = write_reports(folder)
    assert not summary.complete
    assert "grades.csv could not be updated: it is open in another program" in summary.text()
    assert "highest 6" in words(folder.path / "class.html")
    assert write_reports(folder).notices == []
    assert grades(folder)["Fixture A"]["total"] == "6"


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files as POSIX does")
def test_a_page_that_the_disk_cannot_hold_stays_as_it_was(folder):
    import resource

    Window(folder).give("Fixture A", 2)
    pages = {page: page.read_bytes() for page in (folder.path / "feedback").iterdir()}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            write_reports(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {page: page.read_bytes() for page in (folder.path / "feedback").iterdir()} == pages


def test_a_student_leaves_the_list_once_a_person_has_marked_what_needed_a_look(folder):
    def listed():
        return {student: why for student, _, why in write_reports(folder).tally.concerns}

    stopped, named = "Cell 3 ran too long.", "`share` has no answer, but cell 4 sets `shares`."
    troubled = result("Fixture B", RECALL, 0.6, notes=(stopped, named))
    answers = dict(troubled.answers)
    answers["precision"] = replace(answers["precision"], note=stopped)
    folder.save(replace(troubled, outcome=replace(troubled.outcome, answers=answers)))
    Window(folder, "share").give("Fixture B", 1, "Only the name was off.")
    assert listed()["Fixture B"] == stopped
    Window(folder, "precision").give("Fixture B", 0, "The loop never ends.")
    Window(folder, "precision").give("Fixture D", 3, "Shown in office hours.")
    assert listed() == {
        "Fixture D": "d.ipynb is empty. Questions still to mark by hand, which count as 0: 2."
    }
    for question in ("share", "why"):
        Window(folder, question).give("Fixture D", 1, "Shown in office hours.")
    assert listed() == {}
    assert named in grades(folder)["Fixture B"]["notes"]
    assert "d.ipynb is empty." in grades(folder)["Fixture D"]["notes"]


def test_feedback_explains_and_gives_nothing_away(folder):
    cell = CellProblem(4, "while True:", "This cell ran too long.")
    folder.save(result("Fixture B", RECALL, 0.6, cells=(cell,)))
    Window(folder, "share").give("Fixture B", 0.5, "Right method.")
    write_reports(folder)
    page = words(folder.path / "feedback/Fixture B.html")
    for expected in (
        "0.5 of 4 marked so far",
        "Recall for precision This is recall",
        "Reread “Precision” in lesson 01",
        "0 of 2 marks",
        "return hits / sum(y_true)",
        "(the automatic mark was 0) Right method.",
        "Cell 4 while True: This cell ran too long.",
        "Awaiting marks",
    ):
        assert expected in page
    cases = key().question("precision").cases
    hidden = [
        show(case.arguments[0]) for case in cases if case.hidden and len(case.arguments[0]) > 9
    ]
    assert hidden
    assert not [secret for secret in (MODEL, CRITERION, *hidden) if secret in page]
    assert "d.ipynb is empty." in words(folder.path / "feedback/Fixture D.html")


def test_the_class_page_ranks_mistakes_by_students_and_groups_unknown_answers(tmp_path):
    work = [(RECALL, 0.6)] * 2 + [(HALVED, 75)] * 3 + [(PRECISION, 0.123, "")]
    write_reports(graded(tmp_path, *(result(f"Fixture {n}", *w) for n, w in enumerate(work))))
    page = words(tmp_path / "class.html")
    assert page.index("3 50% A percentage for a fraction") < page.index(
        "2 33% Recall for precision"
    )
    unknown = page.partition("no name yet")[2]
    assert "precision 3 students Input precision(" in unknown
    assert "0.37 * hits" in unknown
    assert "0.123" not in unknown
    assert re.search(r"A share share .* 0% Precision precision .* 17% Why .* not yet", page)
    assert "Fixture" not in page


def test_a_class_with_nothing_gradable_still_gets_its_reports(tmp_path):
    summary = write_reports(graded(tmp_path, result("Fixture", problem="It is empty.")))
    assert "1 could not be graded" in summary.text()
    assert "It is empty." in words(tmp_path / "class.html")


@pytest.mark.parametrize("most", [0.5, 6, 13, 14, 27.5, 100])
def test_the_histogram_holds_everyone(most):
    totals = [0, most / 3, most, most]
    bars = histogram(totals, most)
    assert len(bars) <= 14
    assert [b.students for b in bars] == [sum(b.low <= t < b.high for t in totals) for b in bars]
    assert sum(bar.students for bar in bars) == 4


def test_pages_are_accessible_fit_a_phone_and_show_markup_as_text(folder, page):
    markup = "<img src=x>" + "w" * 200
    for stem in "ef":
        student = result(markup + stem, f"{HALVED} # {markup}", 75, markup, stem=stem)
        folder.save(replace(student, submission_notes=(markup,), source=markup))
    Window(folder).give(markup + "e", 1, markup)
    write_reports(folder)
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("feedback/e.html", "class.html"):
        page.goto((folder.path / name).as_uri())
        assert page.locator("img, script, link").count() == 0
        assert markup in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert [v["id"] for v in Axe().run(page).response["violations"]] == []
