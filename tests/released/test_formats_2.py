"""Files that the second release wrote still open, whole. Never edit formats-2.zip.

It is an instructor's clone in the middle of a term: a plan, an outline, questions of their own, a
student's copy, and a grading folder for six fixtures with a row of every kind in changes.csv.
Ada's marks are merged, and Ben's are not. `browser/` has what localStorage held. These tests pin
marks and numbers, and no words but the fixtures' own.
"""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import course_lib as cl
from course_lib.authoring.assignment import load_assignment
from course_lib.cli import main
from course_lib.grading.marks.journal import Journal
from course_lib.judging.key import read_key
from course_lib.publish.workspace import update_workspace
from course_lib.widgets import embed
from tests.grading.graded import table
from tests.grading.view.markers import answers_of, page_of
from tests.practice.drilled import Student

HERE, GRADED = Path(__file__).parent, Path("graded")
ANSWERS = Path("my-course/exercises/hw1.ipynb")
COLUMNS = ("flagged", "scanner_npv", "fewer_misses", "npv", "bags_listed", "safe_enough", "total")
MARKS = {
    "5001": (1, 3, 2, 2, 1, 2, 10.5),  # ticked in JupyterLab, and adjusted
    "5002": (1, 3, 2, 2, 1, 1.5, 9.5),  # a number accepted; typed in marks.csv; within the grace
    "5003": (1, 3, 2, 2, 1, None, 7),  # a question given, a function accepted; a day late
    "5004": (1, 3, 2, 2, 1, 5, 10),  # an option accepted; late up to the cap
    "5005": (1, 1, 2, 2, 1, None, 6),  # an override; an extension
    "5006": (1, 3, 2, 0, 0, 3, 9),  # handed in on time, whatever the download says
}
GIVEN_BY = {
    ("5001", "safe_enough"): "fixture-lecturer",
    ("5002", "safe_enough"): "fixture-lecturer",
    ("5005", "scanner_npv"): "fixture-lecturer",
    ("5004", "safe_enough"): "Ada",
    ("5006", "safe_enough"): "Ada",
}
FROM_BEN = {"5003": 2, "5005": 0.5}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """With today's bank beside their own file, as after `git pull`."""
    shutil.copytree(HERE.parents[1] / "solutions/bank", tmp_path / "solutions/bank")
    with zipfile.ZipFile(HERE / "formats-2.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def number_of(student):
    return re.search(r"\d{4}", student)[0]


def mark_in(cell):
    return float(cell) if re.fullmatch(r"[\d.]+", cell) else None


def marks():
    rows = table(GRADED / "grades.csv")
    return {number_of(row["student"]): tuple(mark_in(row[c]) for c in COLUMNS) for row in rows}


def given_by():
    return {(number_of(m.student), m.question): m.marker for m in Journal(GRADED).marks}


def uploads():
    return [(GRADED / name).read_bytes() for name in ("upload.csv", "upload-marks-only.csv")]


def feedback():
    with zipfile.ZipFile(GRADED / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def graded_alone(assignment, notebook):
    assert main(["grade", assignment, str(notebook), "--out", "alone"]) == 0
    (row,) = table(Path("alone/grades.csv"))
    return {name: mark_in(cell) for name, cell in row.items()}


def with_storage(page, path, name):
    page.goto(path.absolute().as_uri())
    held = json.loads(Path(f"browser/{name}.json").read_bytes())
    page.evaluate("held => Object.assign(localStorage, held)", held)
    page.reload()


@pytest.mark.parametrize("regrade", [False, True], ids=["refreshed", "regraded"])
def test_a_grading_folder_gives_the_same_marks_uploads_and_addresses(regrade):
    before = uploads(), feedback().keys()
    derived = ["grades.csv", "upload*.csv", "feedback.zip", "feedback/*", *["results/*"] * regrade]
    for path in [path for pattern in derived for path in GRADED.glob(pattern)]:
        path.unlink()
    grade = ["grade", "hw1", "submissions.zip", "--out", "graded"]
    assert main(grade if regrade else ["mark", "graded", "--no-launch"]) == 0
    assert (marks(), given_by()) == (MARKS, GIVEN_BY)
    assert (uploads(), feedback().keys()) == before
    pages = {number_of(name): page for name, page in feedback().items()}
    assert "Très bien" in pages["5001"] and "Agreed on Monday" in pages["5005"]
    assert not any("Names the base rate" in page for page in pages.values())


def test_reports_that_nobody_edited_are_still_known_as_ours_and_replaced():
    assert main(["mark", "graded", "--no-launch", "--merge", "from-ben.json"]) == 0
    assert not list(GRADED.glob("*-edited-*"))
    assert main(["gradebook", "graded", "--out", "term.csv"]) == 0
    totals = {row["username"]: float(row["total"]) for row in table(Path("term.csv"))}
    assert totals == {f"fix{n[-1]}": row[-1] + FROM_BEN.get(n, 0) for n, row in MARKS.items()}
    quiz = Path("quiz/hw1.xml").read_bytes()
    assert main(["quiz", "hw1", "--format=moodle", "--variants=2", "--out=quiz/hw1.xml"]) == 0
    assert Path("quiz/hw1.xml").read_bytes() != quiz


def test_a_sheet_that_was_out_is_taken_in():
    sheet = (GRADED / "marks.csv").read_text(encoding="utf-8")
    Path("cy.csv").write_text(sheet.replace(",1.5,", ",4,"), encoding="utf-8")
    assert main(["mark", "graded", "--no-launch", "--merge", "cy.csv"]) == 0
    assert marks() == MARKS | {"5002": (1, 3, 2, 2, 1, 4, 12)}


def test_markers_keep_their_answers_and_a_download_counts_once():
    assert main(["split", "graded", "Ben", "Ada"]) == 0
    texts = {answer["text"] for answer in answers_of(GRADED, "Ben")}
    assert texts >= {"Fixture answer 3.", "Fixture answer 5."}
    merges = ["--merge=from-ada.json", "--merge=from-ben.json"]
    assert main(["mark", "graded", "--no-launch", *merges]) == 0
    assert {n: marks()[n][-2] for n in FROM_BEN} == FROM_BEN
    assert given_by() == GIVEN_BY | {(n, "safe_enough"): "Ben" for n in FROM_BEN}
    assert len(Journal(GRADED).marks) == len(GIVEN_BY) + len(FROM_BEN)


def test_a_new_page_finds_the_marks_that_a_marker_left_in_their_browser(page):
    assert main(["split", "graded", "Ada", "Ben"]) == 0
    with_storage(page, page_of(GRADED, "Ben"), "ben")
    with page.expect_download() as event:
        page.locator("#download").click()
    event.value.save_as("again.json")
    assert main(["mark", "graded", "--no-launch", "--merge", "again.json"]) == 0
    assert {n: marks()[n][-2] for n in FROM_BEN} == FROM_BEN


def test_an_id_has_the_same_numbers_in_the_checks_handed_out_and_in_a_new_key():
    handed_out = read_key(ANSWERS.with_name("checks") / "hw1.json")
    for key in handed_out, load_assignment(Path("solutions/hw1.ipynb").absolute()).key():
        own = key.in_slots(key.slots_of("fix1"))
        assert own.question("flagged").expected == 30 + 5
        assert own.question("cleared").expected == 90 + 34
        assert own.question("scanner_npv").expected == pytest.approx(82 / (82 + 5))
        assert list(own.question("fewer_misses").expected) == ["C", "2"]


def test_an_id_has_the_same_numbers_in_questions_from_our_bank():
    """If this fails, a change to one of these questions has moved students' numbers mid-term."""
    row = graded_alone("hw2", "fix1-hw2.ipynb")
    assert row["total"] == row["max"] > 0


@pytest.mark.parametrize("notebook", [ANSWERS, "lone-hw1.ipynb"], ids=["copy", "lone"])
def test_a_half_answered_notebook_gets_its_marks(notebook):
    row = graded_alone("hw1", notebook)
    assert [row[name] for name in (*COLUMNS, "max")] == [1, 3, 2, 0, 0, 0, 6, 13]


def test_an_update_replaces_what_a_student_left_alone_and_keeps_their_work():
    work, lesson = ANSWERS.read_bytes(), Path("notebooks/20_airport.ipynb")
    lesson.write_bytes(lesson.read_bytes().replace(b"A fixture lesson", b"Reworded"))
    update_workspace(Path(), Path("my-course"))
    assert ANSWERS.read_bytes() == work
    assert b"Reworded" in ("my-course" / lesson).read_bytes()


def test_the_plan_and_the_outline_build_and_nothing_built_is_taken_for_work():
    assert main(["build", "solutions/21_quiz.ipynb", "solutions/hw1.ipynb"]) == 0
    assert not Path("kept-answers").exists()
    key = read_key(Path("exercises/checks/21_quiz.json"))
    asked = [[question.name for question in key.edition(n).questions] for n in (1, 2)]
    assert asked == [["flagged"], ["cleared", "scanner_npv", "safe_enough"]]
    assert key.question("cleared").expected == 140 + 10


def test_a_sealed_quiz_opens():
    cells = json.loads(Path("my-course/notebooks/20_airport.ipynb").read_bytes())["cells"]
    (code,) = [code for cell in cells if "sealed:" in (code := "".join(cell["source"]))]
    state = embed.spec(eval(code, {"cl": cl}))["state"]
    assert state["_answer"] == "Cleared" and ["Flagged", "That is precision."] in state["_options"]


def test_practice_goes_on_from_its_drills_and_the_progress_in_the_browser(page, monkeypatch):
    with monkeypatch.context() as inside:
        inside.chdir("my-course")
        spec = embed.spec(cl.Practice("week1"))
    html = f'<meta charset="utf-8">{embed.explorer_html(spec)}{embed.runtime_html([spec])}'
    Path("practice.html").write_text(html, encoding="utf-8")
    with_storage(page, Path("practice.html"), "practice")
    student = Student(page)
    fn, tn = re.search(r"FN = (\d+) and TN = (\d+)", student.text(".prompt-text")).groups()
    student.type(f"{tn} / ({tn} + {fn})")
    assert "Misses for NPV" in student.text(".verdict")  # the mistake that they made last time
    (progress,) = page.evaluate("Object.values(localStorage)")
    outcomes = [answer["outcome"] for answer in json.loads(progress)["answers"]]
    assert outcomes == ["right", "wrong", "right"]
