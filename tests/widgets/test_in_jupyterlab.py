"""Every explorer in real JupyterLab, with one notebook and one kernel for all."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.widgets import gallery
from tests.widgets.harness import View, serious_axe_findings
from tests.widgets.moves import MOVES, on_show

SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import ipywidgets
from tests.widgets import gallery
shown = gallery.ordinary()
"""
LINKED = """
slider = ipywidgets.FloatText()
ipywidgets.link((shown["threshold, example A"], "threshold"), (slider, "value"))
display(shown["threshold, example A"], slider)
"""
ACTIVE_CELL = "jupyterapp.shell.currentWidget.content.activeCellIndex"


@pytest.fixture(scope="module")
def notebook(lab):
    page = lab.run([SET_UP, *(f"shown[{name!r}]" for name in MOVES), LINKED], height=1000)
    expect(page.locator(".cl-explorer")).to_have_count(len(MOVES) + 1, timeout=120_000)
    yield page
    lab.close(page)


def view_of(notebook, name):
    return View(notebook.locator(".cl-explorer").nth(list(MOVES).index(name)))


def wait_for_kernel(lab, notebook, expression, wanted):
    deadline = time.monotonic() + 30
    while (found := lab.evaluate(notebook, expression)) != wanted and time.monotonic() < deadline:
        notebook.wait_for_timeout(50)
    assert found == wanted, expression


@pytest.mark.parametrize("name", MOVES)
def test_moves_reach_python_and_python_moves_the_explorer(lab, notebook, name):
    view, twin = view_of(notebook, name), gallery.ordinary()[name]
    moves, from_python = MOVES[name]

    def now(**traits):
        for trait, value in traits.items():
            wait_for_kernel(lab, notebook, f"shown[{name!r}].{trait}", value)
            setattr(twin, trait, value)
        view.expect(on_show(twin))

    now()
    moves(view, now)
    before = view.root.inner_text()
    for trait, value in from_python.items():
        lab.evaluate(notebook, f"setattr(shown[{name!r}], {trait!r}, {value!r})")
    now(**from_python)
    expect(view.root).not_to_have_text(before, use_inner_text=True)


def test_a_linked_widget_follows_and_leads(notebook):
    view, box = View(notebook.locator(".cl-explorer").last), notebook.locator(".widget-text input")
    view.slider("Threshold").press("ArrowLeft")
    expect(box).to_have_value("0.49", timeout=30_000)
    box.fill("0.4321")
    box.press("Enter")
    view.expect({"threshold": "0.4321", "tp": 2, "fp": 1})


def test_no_step_is_lost_when_a_key_is_held_down(lab, notebook):
    view = View(notebook.locator(".cl-explorer").last)
    view.slider("Threshold").press("Home")
    for _ in range(60):
        notebook.keyboard.down("ArrowRight")
    notebook.keyboard.up("ArrowRight")
    wait_for_kernel(lab, notebook, "slider.value", 0.6)
    view.expect({"threshold": "0.6"})


def test_arrows_stay_in_the_explorer_and_shift_enter_goes_to_the_notebook(notebook):
    view = View(notebook.locator(".cl-explorer").last)
    view.slider("Threshold").click()
    cell = notebook.evaluate(ACTIVE_CELL)
    for key in ("ArrowUp", "ArrowUp", "ArrowDown", "Home"):
        notebook.keyboard.press(key)
    view.expect({"threshold": "0"})
    assert notebook.evaluate(ACTIVE_CELL) == cell
    notebook.keyboard.press("Shift+Enter")
    notebook.wait_for_function(f"{ACTIVE_CELL} === {cell + 1}")


def test_both_themes_pass_axe(lab, notebook):
    assert serious_axe_findings(notebook) == []
    lab.set_theme(notebook, "Dark")
    try:
        assert serious_axe_findings(notebook) == []
    finally:
        lab.set_theme(notebook, "Light")


def test_nothing_is_clipped_in_a_narrow_window(notebook):
    for width in (520, 1280):
        notebook.set_viewport_size({"width": width, "height": 1000})
        notebook.wait_for_function(
            "width => Math.abs(jupyterapp.shell.currentWidget.node.offsetWidth - width) < 100",
            arg=width,
        )
        for name in MOVES:
            assert view_of(notebook, name).layout_faults() == [], (name, width)
