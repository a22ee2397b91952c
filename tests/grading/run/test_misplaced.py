"""An honest answer in the wrong place is never a silent zero."""

import pytest

from course_lib.grading.run.grade_one import grade_one
from tests.fixture_course.basic import BLANK, RIGHT, SETUP, lost, markdown, notebook, work

WORDS = "A miss costs more than a false alarm."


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
