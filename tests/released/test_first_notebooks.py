"""A student who never updated is marked on inputs that their own check did not have."""

import json

import pytest

from course_lib.grading.run.grade_one import grade_one
from tests.grading import cohort

ASSIGNMENT = "03_roc_curve"
WITHIN_0_TO_1 = "def predict(scores, t):\n    return [int(0 <= t <= s <= 1) for s in scores]"
MISSES_TIES = WITHIN_0_TO_1.replace("t <= s", "t < s")


@pytest.mark.parametrize(
    ("code", "is_old", "is_flagged"),
    [(WITHIN_0_TO_1, True, True), (WITHIN_0_TO_1, False, False), (MISSES_TIES, True, False)],
    ids=["old", "new", "old and wrong before"],
)
def test_marks_lost_only_on_newer_inputs_are_flagged(code, is_old, is_flagged, sandboxes):
    notebook = json.loads(cohort.notebook(ASSIGNMENT, {"predict": code}))
    if is_old:
        del notebook["metadata"]["course"]["asked"]
    found = grade_one(cohort.key(ASSIGNMENT), json.dumps(notebook).encode(), sandboxes)
    verdict = found.answers["predict"].verdict
    assert 0 < verdict.points < verdict.max_points
    assert any("`predict`" in note for note in found.notes) == is_flagged
