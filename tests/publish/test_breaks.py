"""Where slides begin in a notebook with no slide types."""

import base64
import io
import random
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from course_lib import widgets
from course_lib.publish.deck import render_deck
from course_lib.publish.markdown import Surroundings
from course_lib.publish.printing import overflows
from course_lib.publish.slides import slides_of
from course_lib.widgets.embed import EXPLORER_MIME, spec
from tests.publish.browsing import open_deck
from tests.publish.fixtures import FORMULAS, TABLE, code, md, notebook, showing

pytestmark = pytest.mark.firefox_too


def figure(name, size=(90, 30)):
    Image.new("RGB", size, "teal").save(buffer := io.BytesIO(), "png")
    return showing({"image/png": base64.b64encode(buffer.getvalue()).decode(), "text/plain": name})


def sum_of(number, lines=1):
    return showing({"text/plain": f"out{number}"}, "\n".join([f"in{number}"] * lines))


def words(part):
    return part.text or BeautifulSoup(part.html, "html.parser").get_text().strip()


def divided(*cells):
    """The words on each slide. A string is a Markdown cell, unless it is a figure's letter."""
    made = [c if isinstance(c, dict) else figure(c) if len(c) == 1 else md(c) for c in cells]
    slides = slides_of(notebook(*made), Surroundings())
    return [" | ".join(map(words, slide.parts)) for slide in slides]


@pytest.mark.parametrize(
    ("cells", "slides"),
    [
        (["Up:", "A", "Down:", "B"], ["Up: | A", "Down: | B"]),
        (["It rises.", "A", "It falls.", "B"], ["It rises. | A", "It falls. | B"]),
        (["A", "It rose.", "B", "It fell."], ["A | It rose.", "B | It fell."]),
        (["A", "Now this:", "B"], ["A", "Now this: | B"]),
        (["Look.", "A", "Figure 1: up", "B"], ["Look. | A | Figure 1: up", "B"]),
        (["Look.", "A", "*Going up.*", "B"], ["Look. | A | Going up.", "B"]),
        (["Look.", "A", "The plot above rose.", "B"], ["Look. | A | The plot above rose.", "B"]),
        (["Look.", "A", "Scores above 0.5.", "B"], ["Look. | A", "Scores above 0.5. | B"]),
        (["Up:", "A", "It rose.", "Down:", "B"], ["Up: | A | It rose.", "Down: | B"]),
        (["Up:", "A", "It rose.\n\nDown:", "B"], ["Up: | A | It rose.", "Down: | B"]),
    ],
)
def test_words_stay_with_their_figure(cells, slides):
    assert divided("## Two", *cells) == slides


def test_code_that_only_prepares_a_figure_does_not_part_it_from_its_words():
    cells = ["## Two", "Up:", "A", "Down:", code("y = -x"), "B"]
    assert divided(*cells) == ["Up: | A", "Down: | y = -x | B"]


def test_the_words_before_an_explorer_are_not_left_under_a_figure():
    explorer = showing({EXPLORER_MIME: spec(widgets.FBetaExplorer()), "text/plain": "live"})
    assert divided("## Two", "Up:", "A", "Try it:", explorer) == ["Up: | A", "Try it:", "live"]


def test_a_title_keeps_its_line_and_gives_up_a_figures():
    assert divided("# Title", "By me", "Up:", "A") == ["By me", "Up: | A"]
    assert divided("# Title", "A") == ["", "A"]


def test_a_long_section_is_cut_between_its_steps_and_notes_and_fragments_follow():
    cells = [md("## Long")]
    for n in range(9):
        cells += [md(f"Step {n}.", "fragment"), sum_of(n), md(f"note{n}", "notes")]
    slides = slides_of(notebook(*cells), Surroundings())
    assert 3 <= len(slides) <= 5
    for slide in slides:
        text = " ".join(map(words, slide.parts))
        steps = re.findall(r"Step (\d)\. in\1 out\1", text)
        assert len(slide.parts) == 3 * len(steps)
        assert [words(note) for note in slide.notes] == [f"note{n}" for n in steps]
        assert slide.name == "Long"
        assert slide.steps[0][0] <= 1, "a click would do nothing"


def test_slides_that_the_author_marked_are_not_cut():
    assert len(divided(md("## Mine", "slide"), *map(sum_of, range(9)))) == 1


def test_a_cell_with_very_many_outputs():
    many = figure("A")
    many["outputs"] *= 1100
    assert len(divided(many)) == 1100


def test_no_mixture_of_ordinary_cells_overflows(browser):
    draw = random.Random(0)
    sentence = "The model flags a few more of the ordinary messages than we would like. "
    kinds = [
        lambda: md("\n\n".join(sentence * draw.randint(1, 4) for _ in range(draw.randint(1, 6)))),
        lambda: md("".join(f"- {sentence * draw.randint(1, 2)}\n" for _ in range(4))),
        lambda: md(f"> {sentence * 2}"),
        lambda: md(FORMULAS.partition("\n")[2]),
        lambda: md(TABLE.partition("\n")[2]),
        lambda: sum_of(1, draw.randint(1, 12)),
        lambda: figure("A", draw.choice([(90, 30), (40, 40)])),
    ]
    cells = [md("## Everything"), *(draw.choice(kinds)() for _ in range(70))]
    slides = slides_of(notebook(*cells), Surroundings())
    assert overflows([render_deck(slides)]) == [[0] * len(slides)]
    assert len(slides) < 60


@pytest.mark.parametrize(
    "source",
    ["> " + "- line\n> " * 13, "> " + "- line\n> " * 40, f"| a |\n|-|\n| {'w' * 80} |"],
    ids=["tall", "scrolling", "wide"],
)
def test_what_has_to_shrink_is_centred(source, page, tmp_path):
    path = tmp_path / "deck.html"
    slides = slides_of(notebook(md(f"## Full\n\n{source}")), Surroundings())
    path.write_text(render_deck(slides), encoding="utf-8")
    open_deck(page, path)
    page.wait_for_function("document.querySelector('.course-slide').dataset.overflow > 0")
    box = page.locator(".cell-part > *").bounding_box()
    assert box["width"] <= (1181 if "|" in source else 200)
    assert box["x"] + box["width"] / 2 == pytest.approx(640, abs=10)
