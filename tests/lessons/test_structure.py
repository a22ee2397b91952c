"""Every lesson has the same parts, and is fit to publish."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest

from tests.lessons.reading import (
    FOLDER,
    LESSONS,
    cells_of,
    is_explorer,
    is_quiz,
    prose,
    quiz_of,
    slide_type,
    source,
)

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
full_lessons = pytest.mark.parametrize("lesson", LESSONS[1:])  # the first is a short tour


def slides_of(lesson):
    """The cells from each slide's start to the next, with the skipped ones and the notes."""
    cells = cells_of(lesson)
    starts = [i for i, cell in enumerate(cells) if slide_type(cell) in ("slide", "subslide")]
    return [cells[start:end] for start, end in pairwise([*starts, len(cells)])]


def minutes_of(slide):
    notes = "".join(source(cell) for cell in slide if slide_type(cell) == "notes")
    return sum(map(int, re.findall(r"\*\*Speaker notes \((\d+) min\)\.\*\* \S", notes)))


@every_lesson
def test_it_opens_with_a_title_and_objectives(lesson):
    title, objectives, *_ = slides_of(lesson)
    assert re.fullmatch(r"# .+\n\n.+", source(title[0]))
    assert source(objectives[0]).startswith("## What you will learn")


@every_lesson
def test_the_lesson_and_its_assignment_each_say_at_once_which_to_hand_in(lesson):
    assert "which you do not hand in" in prose(slides_of(lesson)[0])
    assignment = json.loads((FOLDER.parent / "exercises" / f"{lesson}.ipynb").read_bytes())
    assert "**Hand in this notebook.**" in source(assignment["cells"][0])


@full_lessons
def test_it_has_a_quiz_an_explorer_scikit_learn_and_a_summary(lesson):
    cells = cells_of(lesson)
    assert any(map(is_quiz, cells))
    assert any(map(is_explorer, cells))
    assert any("from sklearn import metrics" in source(cell) for cell in cells)
    assert source(slides_of(lesson)[-1][0]).startswith("## Summary")


@every_lesson
def test_a_prediction_comes_before_each_explorer(lesson):
    for before, slide in pairwise(slides_of(lesson)):
        if is_explorer(slide[0]):
            assert "**Predict first.**" in source(before[0]), source(slide[0])


@full_lessons
def test_things_to_try_and_their_answers_follow_each_explorer(lesson):
    for slide in slides_of(lesson):
        if is_explorer(slide[0]):
            assert "**Things to try**" in prose(slide), source(slide[0])
            assert "What you should see" in prose(slide), source(slide[0])


@every_lesson
def test_quizzes_are_folded_and_explain_every_option(lesson):
    for cell in filter(is_quiz, cells_of(lesson)):
        question, options, answer = quiz_of(cell)
        assert cell["metadata"].get("jupyter", {}).get("source_hidden"), question
        assert answer in options, question
        assert all(options.values()), question


def test_neither_place_nor_length_gives_the_answers_away():
    quizzes = [quiz_of(cell) for lesson in LESSONS for cell in cells_of(lesson) if is_quiz(cell)]
    wins = Counter()
    for _, options, answer in quizzes:
        others = [len(option) for option in options if option != answer]
        wins[f"option {list(options).index(answer) + 1}"] += 1
        wins["the longest"] += len(answer) > max(others)
        wins["the shortest"] += len(answer) < min(others)
    guess, right = wins.most_common(1)[0]
    assert right <= 0.4 * len(quizzes), f"Always picking {guess} does too well."


@every_lesson
def test_links_work_and_lead_on(lesson):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose(cells_of(lesson)))
    assert [link for link in links if not (FOLDER / link).is_file()] == []
    assert f"../exercises/{lesson}.ipynb" in links
    if lesson != LESSONS[-1]:
        assert f"{LESSONS[LESSONS.index(lesson) + 1]}.ipynb" in links


@every_lesson
def test_every_cell_has_a_slide_type(lesson):
    known = ("slide", "subslide", "fragment", "-", "skip", "notes")
    untyped = [source(cell)[:60] for cell in cells_of(lesson) if slide_type(cell) not in known]
    assert not untyped, "Set Slide Type in JupyterLab's property inspector."


@every_lesson
def test_every_slide_has_a_timed_note(lesson):
    bare = [source(slide[0])[:60] for slide in slides_of(lesson) if not minutes_of(slide)]
    assert not bare, "Add a cell of type Notes that starts '**Speaker notes (2 min).** '."


@full_lessons
def test_the_notes_add_up_to_about_the_stated_time(lesson):
    stated = re.search(r"Allow about (\d+) minutes", prose(cells_of(lesson)))
    assert stated, "Say 'Allow about 40 minutes' after the objectives."
    assert sum(map(minutes_of, slides_of(lesson))) == pytest.approx(int(stated[1]), abs=5)


@every_lesson
def test_every_figure_has_alt_text(lesson):
    for cell in cells_of(lesson):
        if "<Figure size" in json.dumps(cell.get("outputs", [])):
            assert cell["metadata"].get("alt"), source(cell)


@every_lesson
def test_the_file_is_small_and_holds_nothing_of_the_machine_that_ran_it(lesson):
    stored = (FOLDER / f"{lesson}.ipynb").read_bytes()
    assert len(stored) < 1_000_000
    assert "widgets" not in json.loads(stored)["metadata"], "Run `course build`."
    text = re.sub(r'"image/png": "[^"]*"', "", stored.decode("utf-8"))
    paths = r"(?<![\w.])/(?:home|Users|tmp|var|work|root|usr|opt)/|\b[A-Z]:\\\\|site-packages"
    assert re.findall(paths, text) == []


@every_lesson
def test_no_cell_hides_its_value_with_a_semicolon(lesson):
    """JupyterLab honours the semicolon and nbval does not, so their outputs would differ."""
    code = [source(cell) for cell in cells_of(lesson) if cell["cell_type"] == "code"]
    assert [text for text in code if text.rstrip().endswith(";")] == [], "end with plt.show()"
