"""A lecture, from the room's window and from the speaker's, with a mouse and a clicker."""

import pytest
from playwright.sync_api import expect

from course_lib import widgets
from course_lib.publish.deck import deck_html
from course_lib.widgets.embed import EXPLORER_MIME, spec
from tests.publish.browsing import open_deck, slide_number
from tests.publish.fixtures import md, notebook, showing
from tests.widgets import gallery

pytestmark = pytest.mark.firefox_too


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    def live(widget):
        return showing({EXPLORER_MIME: spec(widget)})

    cells = notebook(
        md("## One", "slide"),
        md("Say hello.", "notes"),
        md("## Two", "slide"),
        md("A second thought", "fragment"),
        md("Wait for it.", "notes"),
        md("## Counts", "slide"),
        live(widgets.CountsExplorer()),
        md("Type a count.", "notes"),
        md("## Quiz", "slide"),
        live(widgets.Quiz(**gallery.QUIZ)),
        md("## Classes", "slide"),
        live(widgets.MulticlassExplorer(gallery.many_classes(30))),
        md("## Last", "slide"),
        md("Say goodbye.", "notes"),
    )
    path = tmp_path_factory.mktemp("lecture") / "deck.html"
    path.write_text(deck_html(cells), encoding="utf-8")
    return path


@pytest.fixture
def room(page, deck):
    troubles = open_deck(page, deck)
    yield page
    assert troubles == []


class Speaker:
    """The speaker view, opened from the room's window."""

    def __init__(self, room):
        with room.expect_popup() as opened:
            room.keyboard.press("s")
        self.room, self.window, self.errors = room, opened.value, []
        self.window.on("pageerror", lambda error: self.errors.append(str(error)))
        self.now, self.next = (
            self.window.frame_locator(f"#{name}-slide iframe") for name in ("current", "upcoming")
        )
        self.notes = self.window.locator(".speaker-controls-notes .value")
        expect(self.notes).not_to_be_empty()

    def press(self, *keys):
        for key in keys:
            self.window.keyboard.press(key)

    def sees(self, heading, upcoming):
        for view, text in ((self.room, heading), (self.now, heading), (self.next, upcoming)):
            expect(view.locator(".present h2")).to_have_text(text)
        assert self.errors == []


def test_a_whole_lecture_from_the_speaker_view(room):
    speaker = Speaker(room)
    speaker.sees("One", "Two")
    speaker.press("PageDown")
    speaker.sees("Two", "Two")
    expect(speaker.notes).to_have_text("Wait for it.")
    speaker.press("Space")
    expect(room.get_by_text("A second thought").first).to_be_visible()
    speaker.press("ArrowRight", "ArrowRight", "PageDown", "ArrowLeft")
    speaker.sees("Quiz", "Classes")

    speaker.press("b")
    room.wait_for_function("Reveal.isPaused()")
    speaker.press("PageDown", "ArrowRight", ".")
    room.wait_for_function("!Reveal.isPaused()")
    speaker.press("f", "s", "PageUp")
    speaker.sees("Counts", "Quiz")
    assert len(room.context.pages) == 2

    speaker.press("g")
    speaker.now.locator(".jump-to-slide-input").wait_for()
    speaker.press("6", "Enter")
    speaker.sees("Last", "Last")
    expect(speaker.notes).to_have_text("Say goodbye.")
    speaker.press("Home")
    speaker.sees("One", "Two")


def test_the_clicker_works_after_a_click_in_either_preview(room):
    room.evaluate("Reveal.slide(2)")
    speaker = Speaker(room)
    speaker.sees("Counts", "Quiz")
    speaker.now.get_by_role("spinbutton", name="true positives").focus()
    speaker.press("7", "PageDown")
    speaker.sees("Quiz", "Classes")
    speaker.window.locator("#upcoming-slide").click(position={"x": 200, "y": 12})
    speaker.press("ArrowRight")
    speaker.sees("Classes", "Last")
    room.keyboard.press("PageUp")
    speaker.sees("Quiz", "Classes")


def test_an_explorer_moves_in_both_windows(room):
    def count(view, name):
        return view.locator(".present").get_by_role("spinbutton", name=name)

    room.evaluate("Reveal.slide(2)")
    count(room, "true positives").fill("12")
    room.keyboard.press("Enter")
    speaker = Speaker(room)
    expect(count(speaker.now, "true positives")).to_have_value("12")
    count(speaker.now, "false negatives").fill("34")
    expect(count(room, "false negatives")).to_have_value("34")
    count(room, "true negatives").fill("56")
    expect(count(speaker.now, "true negatives")).to_have_value("56")
    expect(count(room, "true positives")).to_have_value("12")

    speaker.press("PageDown")
    speaker.sees("Quiz", "Classes")
    speaker.now.locator(".present .option").last.click()
    expect(room.locator(".present .option").last).to_have_attribute("aria-pressed", "true")
    speaker.sees("Quiz", "Classes")


def test_the_clicker_works_after_typing_a_count(room):
    box = room.get_by_role("spinbutton", name="true positives", include_hidden=True).first
    for keys, slide in [
        (["Enter", "ArrowRight"], 4),
        (["Enter", "ArrowDown"], 4),
        (["Enter", "Space"], 4),
        (["Escape", "ArrowUp"], 2),
        (["ArrowRight"], 4),
        (["ArrowLeft"], 2),
        (["PageDown"], 4),
        (["b", "PageDown", "b"], 3),
    ]:
        room.evaluate("Reveal.slide(2)")
        box.fill("1")
        room.keyboard.type("2")
        for key in ["ArrowUp", *keys]:
            room.keyboard.press(key)
        assert (slide_number(room), box.input_value()) == (slide, "13"), keys
        assert not room.evaluate("Reveal.isPaused() || Reveal.isOverview()"), keys


def test_the_clicker_works_after_a_quiz_and_a_menu(room):
    room.evaluate("Reveal.slide(3)")
    room.locator(".present button.option").first.click()
    room.wait_for_function("document.activeElement === document.body")
    room.keyboard.press("b")
    assert room.evaluate("Reveal.isPaused()")
    for key in ("b", "ArrowRight"):
        room.keyboard.press(key)
    menu = room.get_by_role("combobox", name="Class")
    menu.focus()
    menu.select_option(label="species 7")
    room.keyboard.press("ArrowRight")
    assert slide_number(room) == 6


def test_a_slide_number_can_be_typed_slowly(room):
    room.keyboard.type("g2")
    room.wait_for_function("Reveal.getIndices().h === 1")  # it goes there while you type
    for key in ("Backspace", "6", "Enter"):
        room.keyboard.press(key)
    assert slide_number(room) == 6


def test_nothing_moves_behind_the_black_screen(room):
    room.keyboard.press("b")
    for key in ("PageDown", "ArrowRight", "Space", "End"):
        room.keyboard.press(key)
    assert (slide_number(room), room.evaluate("Reveal.isPaused()")) == (1, True)
    for key in ("b", "PageDown"):
        room.keyboard.press(key)
    assert (slide_number(room), room.evaluate("Reveal.isPaused()")) == (2, False)
