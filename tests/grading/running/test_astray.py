"""An honest answer in the wrong place is never a silent zero."""

import json
from pathlib import Path

import pytest

from course_lib.authoring.assignment import load_assignment
from course_lib.grading.run._misplaced import words_beside
from course_lib.grading.run.grade_one import cells_of, grade_one
from tests.grading.running.course import BLANK, RIGHT, SETUP, lost, markdown, notebook, work

WORDS = "A miss costs more than a false alarm."
ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    "cells",
    [
        [f"# {WORDS}\n{BLANK['why']}"],
        [BLANK["why"], 'check("why")', markdown(WORDS)],
        [markdown(f"### My answer\n{WORDS}"), BLANK["why"]],
        [markdown(WORDS)],
    ],
)
def test_words_beside_a_blank_go_to_the_marker(key, sandboxes, cells):
    others = [answer for name, answer in RIGHT.items() if name != "why"]
    ending = markdown("## Hand in\nSave this notebook, and hand in the file.")
    content = notebook(SETUP, *others, markdown("## Question why"), *cells, ending)
    outcome = grade_one(key, content, sandboxes)
    assert outcome.answers["why"].verdict.status == "answered"
    assert outcome.answers["why"].source.endswith(WORDS)
    assert "kept for marking" in outcome.notes[0]


@pytest.mark.parametrize("name", ["04_multiclass", "07_your_own_model"])
def test_the_handout_is_not_taken_for_an_answer(name):
    key = load_assignment(ROOT / "solutions" / f"{name}.ipynb").key(seed=1)
    handout = json.loads((ROOT / "exercises" / f"{name}.ipynb").read_bytes())
    prose = cells_of(handout, "markdown")
    assert {words_beside(q, key, prose, "") for q in key.questions if q.kind == "written"} == {""}


@pytest.mark.parametrize("typed", ["Errors", "erors", "count_errors"])
def test_a_renamed_answer_is_pointed_out(key, sandboxes, typed):
    outcome = grade_one(key, work(errors=RIGHT["errors"].replace("errors", typed)), sandboxes)
    assert lost(outcome) == {"errors"}
    assert f"sets `{typed}`" in outcome.notes[0]
    assert typed in outcome.answers["errors"].source


def test_a_letter_without_quotes_is_not_blamed_on_a_deleted_cell(key, sandboxes):
    (note,) = grade_one(key, work(metric="metric = B\nmetric_reason = 1"), sandboxes).notes
    assert 'quotes: `"B"`' in note
    assert "deleted" not in note
