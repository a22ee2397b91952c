"""No key pressed inside a widget may edit the notebook around it."""

import json
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from tests.widgets.test_in_jupyterlab import ACTIVE_CELL, SET_UP, wait_for_kernel

KEYS = [*ascii_lowercase, "d", "d", "1", "Shift+M", "Delete", "Control+Backspace"]
CELLS = """jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(({ id, cell_type, source }) => [id, cell_type, source])"""
INTERACT = "ipywidgets.interact(lambda n=3: n);"

# One of each kind of thing that a click can land on, as (cell, selector).
SHOWN = ["quiz", "counts", "threshold", "many"]
CLICKED = {
    "an option": (1, ".option"),
    "a count": (2, ".count-box"),
    "a slider": (3, ".histograms"),
    "a plot": (3, ".plot-area"),
    "interact's track": (5, ".noUi-base"),
}


@pytest.fixture(scope="module")
def notebook(lab):
    set_up = SET_UP + "shown['many'] = gallery.extreme()['many classes']"
    page = lab.run([set_up, *(f"shown[{name!r}]" for name in SHOWN), INTERACT, "0"])
    expect(page.locator(".cl-explorer")).to_have_count(len(SHOWN), timeout=120_000)
    expect(page.locator(".noUi-handle")).to_be_visible(timeout=120_000)
    yield page
    lab.close(page)


def part(notebook, cell, selector):
    return notebook.locator(".jp-Cell").nth(cell).locator(selector).first


def expect_harmless(notebook, keys):
    before = notebook.evaluate(CELLS)
    for key in keys:
        notebook.keyboard.press(key)
        assert notebook.evaluate(CELLS) == before, key


@pytest.mark.parametrize("name", CLICKED)
def test_keys_after_a_click(notebook, name):
    part(notebook, *CLICKED[name]).click(position={"x": 4, "y": 2})
    expect_harmless(notebook, KEYS)


@pytest.mark.parametrize(
    ("cell", "first", "then"),
    [
        (1, ".option", ".option"),
        (2, "[aria-checked=true]", "[role=radio]"),
        (4, "[aria-checked=true]", "select"),
        (5, ".noUi-handle", ".widget-readout"),
    ],
)
def test_keys_after_tab_and_shift_tab(notebook, cell, first, then):
    part(notebook, cell, first).focus()
    notebook.keyboard.press("Tab")
    expect(part(notebook, cell, f"{then}:focus")).to_be_visible()
    expect_harmless(notebook, "bxddm")
    notebook.keyboard.press("Shift+Tab")
    expect_harmless(notebook, "bxddm")


def test_a_letter_picks_its_option(lab, notebook):
    part(notebook, 1, ".quiz-question").click()
    for key, option in (("b", "false negative"), ("C", "true negative"), ("d", "true negative")):
        notebook.keyboard.press(key)
        wait_for_kernel(lab, notebook, "shown['quiz'].selected", option)


@pytest.mark.parametrize("name", CLICKED)
def test_saving_and_running_still_work(lab, notebook, name):
    cell, selector = CLICKED[name]
    path = lab.root / notebook.evaluate("jupyterapp.shell.currentWidget.context.path")
    model = "jupyterapp.shell.currentWidget.model"
    notebook.evaluate(f"name => {model}.setMetadata('pressed in', name)", name)
    part(notebook, cell, selector).click()
    with notebook.expect_response(
        lambda response: response.request.method == "PUT" and path.name in response.url
    ):
        notebook.keyboard.press("Control+s")
    assert json.loads(path.read_bytes())["metadata"]["pressed in"] == name
    runs = f"{model}.cells.get({cell}).executionCount"
    before = notebook.evaluate(runs)
    notebook.keyboard.press("Shift+Enter")
    notebook.wait_for_function(f"{runs} > {before} && {ACTIVE_CELL} === {cell + 1}")
