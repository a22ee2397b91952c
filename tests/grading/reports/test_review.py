"""`course review`."""

from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

import course_lib as cl
from course_lib.cli import main
from course_lib.grading.reports._example import example_for
from course_lib.grading.reports._explorer import explorer_on
from course_lib.grading.reports._wording import for_the_room
from course_lib.judging.key import Case, MistakeKey
from course_lib.judging.values import NAN
from course_lib.publish.printing import overflows
from course_lib.widgets.embed import spec
from tests.grading.graded import RECALL, graded, key, result

PRINTS = "def precision(y_true, y_pred):\n    print('Signed, Fixture')"


def test_the_deck_is_anonymous_live_and_fits(folder, page):
    folder.save(result("Fixture E", PRINTS, 75))
    folder.save(result("Fixture F", RECALL))
    assert main(["review", str(folder.path)]) == 0
    deck = folder.path / "review.html"
    assert "Fixture" not in deck.read_text("utf-8")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{deck.as_uri()}?print-pdf")
    page.wait_for_selector(".cl-embed svg")
    assert page.locator("h2").all_inner_texts()[:4] == [
        "The commonest mistakes",
        "Precision",
        "Recall for precision",
        "The same input. The question asks for “Precision”, and the mistake gives “Recall”.",
    ]
    assert set(overflows([deck.read_text("utf-8")])[0]) == {0}
    found = Axe().run(page).response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
    assert errors == []


def test_the_example_shows_the_mistake_and_sets_the_explorer():
    question, verdict = (
        key().question("precision"),
        result("F", RECALL).answers["precision"].verdict,
    )
    example = example_for(question, verdict.mistakes[0], verdict)
    counts = cl.binary_counts(**example.arguments)
    assert float(example.wrong) == pytest.approx(counts.recall, abs=0.001)
    assert float(example.right) == pytest.approx(counts.precision, abs=0.001)
    assert example.wrong != example.right
    wanted = cl.widgets.CountsExplorer(counts, metric="precision")
    assert spec(explorer_on(question, example).explorer) == spec(wanted)


def test_the_explorer_follows_what_a_question_computes_and_not_what_it_is_called():
    question, verdict = (
        key().question("precision"),
        result("F", RECALL).answers["precision"].verdict,
    )
    example = example_for(question, verdict.mistakes[0], verdict)
    renamed = replace(question, name="recall", title="Recall")
    assert explorer_on(renamed, example).explorer.metric == "precision"
    other = replace(question, cases=(*question.cases, Case("ordinary", [[1, 0], [1, 1]], 0.123)))
    assert explorer_on(other, example) is None


def test_an_instructors_function_may_take_nan_and_give_text():
    verdict = result("F", RECALL).answers["precision"].verdict
    known = MistakeKey(verdict.mistakes[0], ({"value": "0.5/2 or 1e999"},))
    case = Case("ordinary", [[1, NAN], [1, 1]], "0.5/4 or 1")
    question = replace(key().question("precision"), cases=(case,), mistakes=(known,))
    example = example_for(question, known.diagnosis, verdict)
    assert (example.wrong, example.right) == ("'0.5/2 or 1e999'", "'0.5/4 or 1'")
    assert explorer_on(question, example) is None


def test_no_mistakes_no_deck(tmp_path, capsys):
    assert main(["review", str(graded(tmp_path, result("Fixture")).path)]) == 0
    assert "Nobody made a named mistake" in capsys.readouterr().out
    assert not (tmp_path / "review.html").exists()


def test_out_replaces_only_an_earlier_review(folder, tmp_path):
    command = ["review", str(folder.path), "--out"]
    assert main([*command, str(tmp_path / "decks")]) == 0
    assert main([*command, str(tmp_path / "decks/review.html")]) == 0
    (tmp_path / "mine.html").write_text("Mine", encoding="utf-8")
    assert main([*command, str(tmp_path / "mine.html")]) == 2
    assert (tmp_path / "mine.html").read_text("utf-8") == "Mine"


def test_out_is_not_turned_into_a_folder_named_like_a_document(folder, tmp_path):
    assert main(["review", str(folder.path), "--out", str(tmp_path / "deck.pdf")]) == 2
    assert not (tmp_path / "deck.pdf").exists()


def test_a_question_stands_without_its_notebook():
    table = "| a | b |\n|---|---|\n| 1 | 2 |"
    share = key().question("share")
    borrower = replace(share, prompt="## 2. Again\n\nAdd them.", recap=table)
    assert for_the_room(borrower) == f"{table}\n\nAdd them."
    prompt = "## 4. Real\n\nThe next cell loads emails. What is the AUC? Use any tool you like."
    real = for_the_room(replace(share, prompt=prompt))
    assert real.startswith("The notebook loads emails. What is the AUC?\n\n> No need")
