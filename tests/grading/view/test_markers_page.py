"""A marker's own page, opened from a file with no Python behind it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.grading.marks.journal import Journal
from tests.grading.graded import Window, graded, grades, result
from tests.grading.view.markers import answers_of, merge, page_of

MARKER = "O'Fixture & Co"
HOSTILE = "</script><img src=x onerror=alert(1)> {{ 1 + 1 }}"


@pytest.fixture
def folder(tmp_path):
    texts = ["The same.", "The  same.", HOSTILE, "Something else."]
    folder = graded(tmp_path / "graded", *(result(f"F{n}", why=t) for n, t in enumerate(texts)))
    assert main(["split", str(folder.path), MARKER]) == 0
    return folder


def opened(page, folder):
    page.goto(page_of(folder.path, MARKER).as_uri())
    expect(page.locator(".who")).to_contain_text("of 3")
    return page


def sent(page, folder):
    with page.expect_download() as event:
        page.get_by_role("button", name="Download my marks").click()
    path = folder.path.parent / event.value.suggested_filename
    event.value.save_as(path)
    return path


def in_order(folder):
    """The marks in grades.csv, one for each different answer as the page lists them."""
    names = {answer["id"]: name for name, answer in Window(folder).answers.items()}
    marks = {
        (a["twin"], grades(folder)[names[a["id"]]]["why"]) for a in answers_of(folder.path, MARKER)
    }
    return [mark for _, mark in sorted(marks)]


def test_two_days_of_marking(page, folder):
    opened(page, folder).keyboard.type("asc=Très bien\nx\n")
    expect(page.locator("#unsent")).to_contain_text("Not downloaded yet")
    first = sent(page, folder)
    expect(page.locator("#unsent")).to_be_empty()
    assert merge(folder.path, first) == 0
    assert in_order(folder) == ["2", "0", "awaiting marks"]
    assert Journal(folder.path).marks[0].comment == "=Très bien"

    assert main(["split", str(folder.path), MARKER]) == 0
    page.clock.set_fixed_time("2001-01-01")  # as after a flat battery
    expect(opened(page, folder).locator(".who")).to_contain_text("Answer 3")
    page.keyboard.type("1.5\n")
    for key in ("ArrowLeft", "s"):  # not saved, until the button is pressed
        page.keyboard.press(key)
    assert merge(folder.path, sent(page, folder)) == 0
    assert in_order(folder) == ["2", "1", "1.5"]
    assert {(mark.marker, mark.rival) for mark in Journal(folder.path).marks} == {(MARKER, False)}
    found = Axe().run(page).response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


@pytest.mark.firefox_too
def test_marks_outlast_the_tab_and_two_tabs_lose_none(page, folder):
    other = opened(page.context.new_page(), folder)
    opened(page, folder).bring_to_front()
    page.keyboard.type("a\n")
    expect(page.locator(".who")).to_contain_text("Answer 2")
    other.bring_to_front()
    other.locator(".next").click()
    other.locator(".rubric button").first.click()
    expect(other.locator(".status")).to_have_text("Saved: 1 of 2")
    other.close()
    expect(opened(page, folder).locator(".who")).to_contain_text("Answer 3")


def test_an_answer_stays_text(page, folder):
    shown = []
    for _ in range(3):
        shown.append((page if shown else opened(page, folder)).locator(".answer").text_content())
        page.keyboard.press("ArrowRight")
    assert HOSTILE in shown


def test_a_browser_that_stores_nothing_says_so_and_still_downloads(page, folder):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    opened(page, folder).keyboard.type("a\n")
    expect(page.locator(".trouble")).to_contain_text("not keeping your marks")
    assert merge(folder.path, sent(page, folder)) == 0
    assert in_order(folder)[0] == "1"
