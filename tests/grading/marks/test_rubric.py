"""Marks that are ticks on a rubric, and what becomes of them when the rubric changes."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from course_lib.grading.marks.journal import Journal
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.store import GradingFolder
from tests.grading.graded import (
    CRITERION,
    Window,
    graded,
    grades,
    key,
    result,
    row_with,
    save_table,
    table,
)

A, B, C = (f"Fixture {letter}" for letter in "ABC")
CURE = "Gives a cure"


@pytest.fixture
def folder(tmp_path):
    """A met the first criterion, B the second, and C's mark of 1 was typed."""
    folder = graded(tmp_path, *(result(name, why=f"Words of {name}") for name in (A, B, C)))
    window = Window(folder)
    window.tick(A, 0)
    window.tick(B, 1)
    window.give(C, 1)
    write_reports(folder)
    return folder


def with_rubric(folder, *rubric):
    """As a regrade leaves it, after the scheme's rubric was edited."""
    why = replace(key().question("why"), rubric=rubric, points=sum(n for _, n in rubric))
    changed = replace(key(), questions=(*key().questions[:-1], why))
    folder = GradingFolder.create(folder.path, changed, seed=7)
    return folder, write_reports(folder)


def marks(folder):
    return [row["why"] for row in grades(folder).values()]


def flagged(folder):
    return [name for name, row in grades(folder).items() if "Look again" in row["notes"]]


def test_ticks_add_up_whatever_number_comes_with_them(folder):
    window = Window(folder)
    window.give(A, 0.5, ticks=window.ticks(A, 0, 1))
    window.tick(B)
    write_reports(folder)
    assert marks(folder) == ["2", "0", "1"]


@pytest.mark.parametrize(
    ("rubric", "expected", "flags"),
    [
        ([(CRITERION, 1.5), (CURE, 0.5)], ["1.5", "0.5", "1"], []),
        ([(CRITERION, 3), (CURE, 1)], ["3", "1", "1"], [C]),
        ([(CURE, 0.5), (CRITERION, 1.5)], ["1.5", "0.5", "1"], []),
        ([(CRITERION, 2)], ["2", "0", "1"], []),
        ([(CRITERION, 0.5), ("Gives a good cure", 1.5)], ["0.5", "1.5", "1"], []),
        ([("Is brief", 1), (CRITERION, 0.5), (CURE, 0.5)], ["0.5", "0.5", "1"], [A, B]),
        ([("Is brief", 0.5), ("Is kind", 1.5)], ["1", "1", "1"], [A, B]),
    ],
    ids=["points", "maximum", "order", "removed", "reworded", "added", "replaced"],
)
def test_a_changed_rubric_marks_everyone_again(folder, rubric, expected, flags):
    history = Journal(folder.path).marks
    folder, _ = with_rubric(folder, *rubric)
    assert (marks(folder), flagged(folder)) == (expected, flags)
    assert write_reports(folder).complete
    assert Journal(folder.path).marks == history  # the sheet's new sums are nobody's edit


def test_the_summary_says_when_ticks_were_given_under_other_words(folder):
    assert "reworded" not in write_reports(folder).text()
    _, summary = with_rubric(folder, (CRITERION, 1), ("Gives a good cure", 1))
    assert "“Gives a good cure” has been reworded since 2 answers to why" in summary.text()


def test_a_sheet_from_before_the_change_takes_nothing_back(folder):
    old = table(folder.path / "marks.csv")
    folder, _ = with_rubric(folder, (CRITERION, 1.5), (CURE, 0.5))
    row_with(old, A)["comment"] = "Good start."
    save_table(folder.path / "marks.csv", old)
    assert write_reports(folder).complete
    assert (marks(folder), flagged(folder)) == (["1.5", "0.5", "1"], [])
    assert Window(folder).answers[A]["comment"] == "Good start."


def test_a_number_in_the_sheet_replaces_the_ticks(folder):
    rows = table(folder.path / "marks.csv")
    row_with(rows, A)["mark"] = "1.25"
    save_table(folder.path / "marks.csv", rows)
    folder, _ = with_rubric(folder, (CRITERION, 1.5), (CURE, 0.5))
    assert marks(folder) == ["1.25", "0.5", "1"]


@pytest.mark.parametrize(
    ("rubric", "mark"),
    [([("Is brief", 1), (CRITERION, 0.5), (CURE, 0.5)], "0.5"), ([("Is brief", 2)], "1")],
)
def test_ok_in_the_sheet_settles_a_changed_rubric(folder, rubric, mark):
    folder, _ = with_rubric(folder, *rubric)
    rows = table(folder.path / "marks.csv")
    row_with(rows, A)["look again"] = "ok"
    save_table(folder.path / "marks.csv", rows)
    write_reports(folder)
    assert (marks(folder)[0], flagged(folder)) == (mark, [B])


def test_a_window_opened_before_the_change_ticks_the_criterion_that_it_shows(folder):
    window = Window(folder)
    folder, _ = with_rubric(folder, (CURE, 0.5), (CRITERION, 1.5))
    window.tick(C, 0)
    write_reports(folder)
    assert marks(folder)[2] == "1.5"


def test_the_same_sum_by_other_ticks_is_a_disagreement(tmp_path):
    folder = graded(tmp_path, result(A))
    first, second = Window(folder), Window(folder)
    first.tick(A, 0)
    second.tick(A, 1)
    write_reports(folder)
    assert flagged(folder) == [A]


def test_the_history_names_the_user(folder, monkeypatch):
    monkeypatch.setenv("LOGNAME", "fixture-marker")
    Window(folder).tick(A, 1)
    last = (folder.path / "marks-history.jsonl").read_text("utf-8").splitlines()[-1]
    assert json.loads(last)["marker"] == "fixture-marker"


def test_similar_answers_are_neighbours_and_identical_ones_twins(tmp_path):
    kinds = ["Few packages are fragile", "Accuracy hides the misses", "少数类被忽略了"]
    texts = [f"{kinds[n % 3]}, {n // 2}." for n in range(18)] + [kinds[0], f" {kinds[0]}\n"]
    folder = graded(tmp_path, *(result(f"Fixture {n}", why=t) for n, t in enumerate(texts)))
    answers = Window(folder).page["answers"]
    starts = [answer["text"].strip()[:3] for answer in answers]
    assert sum(a != b for a, b in pairwise(starts)) == 2
    assert len({answer["twin"] for answer in answers}) == len(texts) - 1
