"""A slip in a number's cell is told alike by the notebook's check and by the grader's pages."""

import html
import re

import pytest

from course_lib.cli import main
from course_lib.grading.run.grade_one import grade_one
from tests.fixture_course.basic import RIGHT, SETUP, hand_in, lost, work

SLIPS = {  # the cell: the slip, and the line that has it
    "share = 2 / 2 + 1": ("Brackets missing", "share = 2 / 2 + 1"),
    "\nt = np.array(truth)\nn = len(t == 1)\nshare = 2 / n": ("len for a count", "n = len(t == 1)"),
    "share = 2.0^1.0 / 3": ("^ for a power", "share = 2.0^1.0 / 3"),
    "share = 2 / (2 + 1": ("A bracket with no partner", "share = 2 / (2 + 1"),
    "n = truth[5] + 1\nshare = 2 / n": ("A position past the end", "n = truth[5] + 1"),
    "share = cl.roc_auc([0.2, 0.7], [0, 1])": ("Scores where the truth belongs", "cl.roc_auc("),
}


@pytest.mark.parametrize("cell", SLIPS)
def test_the_notebook_and_the_grader_agree(key, sandboxes, kernel, cell):
    title, line = SLIPS[cell]
    outcome = grade_one(key, work(share=cell), sandboxes)
    verdict = outcome.answers["share"].verdict
    assert lost(outcome) == {"share"}
    assert [mistake.title for mistake in verdict.mistakes] == [title]
    assert [line in place.code for place in verdict.places] == [True]
    kernel(SETUP)
    kernel(cell)
    shown = kernel('check("share")')
    assert f"{title}. " in shown
    assert f"In your cell:  {verdict.places[0].code}" in shown


def test_a_cell_that_fails_after_an_edit_is_told_of_until_it_is_mended(kernel):
    kernel(SETUP)
    for cell, said in [("0.1", "You answered"), ("2 ÷ 3", "cannot read"), ("2 / 3", "✓ Right")]:
        kernel(f"share = {cell}", cell="the same")
        assert said in kernel('check("share")')
    kernel("share = 2 ÷ 3")
    assert "✓ Right" in kernel('check("share")')


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("share", "share = 2 / (2 + 1"),
        ("recall", RIGHT["recall"][:-1]),
        ("metric", "metric = B\nmetric_reason = 1"),
    ],
)
def test_the_check_never_praises_what_a_failed_cell_used_to_say(
    key, sandboxes, kernel, name, broken
):
    assert name in lost(grade_one(key, work(**{name: broken}), sandboxes))
    right = {**RIGHT, "share": "share = 2 / 3"}[name]
    kernel(SETUP)
    for cell in (broken, right, broken, right, f"{right}\nprint(no_such_name)"):
        kernel(cell, cell="the same")
        assert ("failed with" if cell == broken else "✓ Right") in kernel(f'check("{name}")')


def test_the_slip_reaches_the_feedback_the_class_page_and_the_review(solution, tmp_path):
    handed = hand_in(tmp_path / "in", {"fixture": work(share="share = 2 / 2 + 1  # mine")})
    out = tmp_path / "out"
    assert main(["grade", str(solution), str(handed), "--out", str(out)]) == 0
    assert main(["review", str(out)]) == 0
    feedback, whole_class, review = (
        (out / name).read_text("utf-8")
        for name in ("feedback/fixture.html", "class.html", "review.html")
    )
    assert "<mark>2 / 2 + 1</mark>" in feedback
    assert "0.666" not in html.unescape(re.sub(r"(?s)<style.*?</style>|<.*?>", "", feedback))
    assert all("Brackets missing" in page for page in (feedback, whole_class, review))
    assert "# mine" not in review
