"""A notebook is graded on the questions that it was handed, and out of their maximum."""

import csv
import json
from pathlib import Path

import pytest

import course_lib as cl
from course_lib.authoring.assignment import load_assignment
from course_lib.cli import main
from course_lib.grading.gradescope._results import results
from course_lib.grading.run.grade_one import grade_one
from course_lib.grading.view._requests import Requests
from tests.fixture_course.bank import (
    FIRST_EDITION,
    NAME,
    QUESTIONS,
    SECOND_EDITION,
    build_bank,
    write_bank,
)
from tests.fixture_course.basic import code, hand_in, markdown, notebook

ROOT = Path(__file__).parents[3]
ROSTER = "Student,ID,SIS Login ID,Section,Doors (7)\n    Points Possible,,,,100\n"


@pytest.fixture
def solved(tmp_path, monkeypatch):
    """The worked notebook of each edition."""
    first = build_bank(tmp_path).read_bytes()
    second = build_bank(tmp_path, listed=SECOND_EDITION, earlier=[FIRST_EDITION]).read_bytes()
    monkeypatch.chdir(tmp_path)
    return first, second


def grades(notebooks, *flags):
    hand_in(Path("class"), notebooks)
    assert main(["grade", NAME, "class", "--out", "graded", *flags]) == 0
    with Path("graded/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def test_a_class_with_the_earlier_edition_sees_nothing_of_the_later(solved, capsys):
    row = grades({"old": solved[0]})["old"]
    assert [*row][:4] == [*FIRST_EDITION, "auto"]
    assert (row["auto"], row["auto_max"], row["max"]) == ("3", "3", "5")
    assert "edition" not in capsys.readouterr().out


def test_a_mixed_class(solved, capsys):
    Path("roster.csv").write_text(f"{ROSTER}Fixture Old,1,old,A,\nFixture New,2,new,A,\n")
    handed = {"old": solved[0], "new": solved[1], "broken": b"{"}
    rows = grades(handed, "--roster", "roster.csv")
    columns = ("more_doors", "half", "total", "max")
    assert [[rows[who][column] for column in columns] for who in handed] == [
        ["2", "", "3", "5"],
        ["", "4", "8", "10"],
        ["", "", "", "10"],
    ]
    assert "1 student had an earlier edition" in capsys.readouterr().out
    upload = Path("graded/upload.csv").read_text("utf-8").splitlines()
    assert [float(line.split(",")[-1]) for line in upload[2:]] == [60, 80]
    assert "earlier edition are scaled to 10" in Path("graded/class.html").read_text("utf-8")
    assert "half" not in Path("graded/feedback/old.html").read_text("utf-8")
    shown = Requests(Path("graded")).open("more_doors")["page"]["answers"]
    assert [answer["student"] for answer in shown] == ["old"]


def test_the_edition_survives_the_loss_of_the_stamp_or_the_check_cell(solved, sandboxes):
    key = load_assignment(Path(f"solutions/{NAME}.ipynb")).key(1)
    for edition, content in enumerate(solved, 1):
        whole = json.loads(content)
        cells = [cell for cell in whole["cells"] if "Checker" not in "".join(cell["source"])]
        for lost in ({"metadata": {}}, {"cells": cells}, {"metadata": {}, "cells": cells}):
            assert grade_one(key, json.dumps(whole | lost).encode(), sandboxes).edition == edition
    later = notebook(code(f'check = cl.Checker("{NAME}", edition=3)'))
    assert "is edition 3" in grade_one(key, later, sandboxes).problem


def test_words_beside_a_renumbered_question_are_still_found(solved, sandboxes):
    key = load_assignment(Path(f"solutions/{NAME}.ipynb")).key(1)
    first = json.loads(solved[0])
    (at,) = (n for n, cell in enumerate(first["cells"]) if "why = " in "".join(cell["source"]))
    first["cells"][at] = markdown("Because somebody left all of them open.")
    answer = grade_one(key, json.dumps(first).encode(), sandboxes).answers["why"]
    assert "somebody left" in answer.verdict.answer


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"listed": SECOND_EDITION}, "other questions, and never had `mean`, `half`."),
        ({"listed": FIRST_EDITION[:2]}, "with other questions. To grade"),
        ({"questions": QUESTIONS.replace("(3, 10)", "(4, 10)")}, "`share_open`, `more_doors` have"),
        ({"questions": QUESTIONS.replace("What share is", "Which fraction is")}, None),
    ],
)
def test_a_change_after_handing_out_is_not_silent(tmp_path, sandboxes, change, said):
    handed = build_bank(tmp_path).read_bytes()
    key = load_assignment(write_bank(tmp_path, **change)).key(1)
    notes = grade_one(key, handed, sandboxes).notes
    assert said in notes[0] if said else notes == ()


def test_gradescope_scales_an_earlier_edition(solved, sandboxes):
    key = load_assignment(Path(f"solutions/{NAME}.ipynb")).key(1)
    report = results(key, grade_one(key, solved[0], sandboxes), (), "visible")
    assert [test["name"].partition(":")[0] for test in report["tests"]] == FIRST_EDITION
    assert report["score"] == 8 and "out of 3" in report["output"]


def test_the_check_knows_its_own_edition(solved, capsys):
    for edition, there, absent in ((1, "more_doors", "half"), (2, "half", "more_doors")):
        cl.Checker(NAME, edition=edition).summary()
        said = capsys.readouterr().out
        assert there in said and absent not in said
    with pytest.raises(ValueError, match="edition 3"):
        cl.Checker(NAME, edition=3)


def test_assignment_04_as_it_was_released(sandboxes):
    if not (path := ROOT / "solutions/04_multiclass.py").is_file():
        pytest.skip("This course has no assignment 04.")
    content = (ROOT / "tests/released/04_multiclass-1.json").read_bytes()
    answers = grade_one(load_assignment(path).key(1), content, sandboxes).answers
    assert len(answers) == 10 and "count_matrix" in answers
    assert sum(answer.verdict.max_points for answer in answers.values()) == 24
