"""No number in a lesson's prose, notes, quizzes or alt text may go unchecked."""

from functools import cache

import pytest

from tests.lessons import pinned_beyond, pinned_unit
from tests.lessons.reading import LESSONS, cells_of, missing_phrases, source, unbacked_numbers
from tests.lessons.stated import STATED

PINNED = pinned_unit.PINNED | pinned_beyond.PINNED


@cache
def phrases_of(lesson):
    return [*PINNED.get(lesson, list)(), *STATED.get(lesson, [])]


def check_phrases(lesson, cells):
    if missing := missing_phrases(cells, phrases_of(lesson)):
        pytest.fail(
            f"notebooks/{lesson}.ipynb should say:\n"
            + "".join(f"  {phrase}\n" for phrase in missing)
            + "If its number differs, correct the lesson. If you reworded or removed the sentence, "
            "do the same to the phrase in tests/lessons/pinned_*.py or stated.py.",
            pytrace=False,
        )


def check_numbers(lesson, cells):
    if unbacked := unbacked_numbers(cells, phrases_of(lesson)):
        pytest.fail(
            f"Nothing in notebooks/{lesson}.ipynb backs these numbers:\n"
            + "".join(f"  {number} in ...{context}...\n" for number, context in unbacked)
            + "Print each one from a cell and run `course build`, or work it out in "
            "tests/lessons/pinned_*.py. If it is simply given, as in a made-up example, add its "
            "phrase to tests/lessons/stated.py.",
            pytrace=False,
        )


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_lesson_agrees_with_an_independent_computation(lesson):
    check_phrases(lesson, cells_of(lesson))


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_number_is_shown_pinned_or_stated(lesson):
    check_numbers(lesson, cells_of(lesson))


def test_no_pins_are_left_from_a_renamed_lesson():
    assert {*PINNED, *STATED} <= set(LESSONS)


def test_a_slip_in_a_pinned_number_fails_both_checks():
    lesson = "05_costs_and_thresholds"
    cells = [cell | {"source": source(cell).replace("**508", "**580")} for cell in cells_of(lesson)]
    with pytest.raises(pytest.fail.Exception, match=r"should say:\s+\*\*508 false alarms"):
        check_phrases(lesson, cells)
    with pytest.raises(pytest.fail.Exception, match=r"580 in .*Yet it means"):
        check_numbers(lesson, cells)


@pytest.mark.parametrize("number", ["0.4321", "37%", "4.5%", "13", "12,345"])
@pytest.mark.parametrize("place", ["markdown", "quiz", "alt"])
def test_a_new_number_is_noticed_wherever_it_is_typed(number, place):
    text = f"It comes to {number}."
    cell = {
        "markdown": {"cell_type": "markdown", "source": text},
        "quiz": {"source": f"cl.widgets.Quiz('?', options={{'a': {text!r}}}, answer='a')"},
        "alt": {"metadata": {"alt": text}},
    }[place]
    cells = [{"cell_type": "code", "source": "", "metadata": {}, "outputs": []} | cell]
    with pytest.raises(pytest.fail.Exception, match=rf"(?s){number} in .*stated\.py"):
        check_numbers("a_new_lesson", cells)
    printed = {"cell_type": "code", "source": "", "metadata": {}, "outputs": [{"text": number}]}
    check_numbers("a_new_lesson", [*cells, printed])
