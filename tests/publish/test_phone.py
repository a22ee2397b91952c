"""An instructor's own lesson as a web page, on a phone."""

import pytest

from course_lib.publish.site import site_files
from tests.publish.browsing import serious_findings, visit
from tests.publish.fixtures import code, md, save

pytestmark = pytest.mark.firefox_too
FIGURES = {
    "three": "plt.subplots(1, 3, figsize=(12, 3), layout='constrained')",
    "uneven": "plt.subplots(1, 2, figsize=(9, 3), width_ratios=(1, 2), layout='constrained')",
    "coloured": "f, (a, b) = plt.subplots(1, 2, figsize=(10, 3))\nf.colorbar(a.imshow([[1, 2]]))",
    "shared": "plt.subplots(1, 2, figsize=(12, 3), sharey=True)",
    "titled": "plt.subplots(1, 2, figsize=(12, 3))[0].suptitle('Left          Right')",
}


def table(columns):
    return md("\n".join(f"|{f'{text}|' * columns}" for text in ("metric", "-", "0.125")))


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    root, out = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("site")
    save(
        root / "notebooks/01_own.ipynb",
        md('# Own\n\nMine\n\nLook. <span class="jupyter-only">Press **Run**.</span>'),
        md('<span class="jupyter-only">Restart.</span>\n\n<p class="jupyter-only">Save.</p>'),
        code("import matplotlib.pyplot as plt"),
        *(code(f"{source};", alt=name) for name, source in FIGURES.items()),
        code("print('A sentence that goes on. ' * 6)"),
        code("for n in range(3):\n    print(f'{n:>9}' * 6)"),
        table(7),
        table(20),
    )
    files, warnings = site_files(root)
    assert warnings == []
    for name in ("01_own.html", "site.css", "site.js"):
        (out / name).write_bytes(files[name])
    return out / "01_own.html"


def panels(page, name):
    return [image.bounding_box() for image in page.get_by_label(name).locator("img").all()]


def test_panels_are_side_by_side_on_a_desk_and_stacked_on_a_phone(lesson, page):
    visit(page, lesson)
    wide = {name: panels(page, name) for name in FIGURES}
    assert [len(boxes) for boxes in wide.values()] == [3, 2, 2, 1, 1]
    assert 1.6 < wide["uneven"][1]["width"] / wide["uneven"][0]["width"] < 2.1
    for first, *others in wide.values():
        for box in others:
            assert (box["y"], box["height"]) == pytest.approx((first["y"], first["height"]), abs=1)
    page.set_viewport_size({"width": 390, "height": 740})
    page.locator(".cut-off").get_by_label("shared").wait_for()
    for name in ("three", "uneven", "coloured"):
        first, second, *_ = panels(page, name)
        assert second["y"] >= first["y"] + first["height"]
        assert second["x"] + second["width"] <= 390
    assert panels(page, "shared")[0]["width"] > 400, "it scrolls, and does not shrink further"


def test_a_phone_cuts_off_only_what_cannot_fit_and_shows_that_it_scrolls(lesson, page):
    page.set_viewport_size({"width": 390, "height": 740})
    troubles = visit(page, lesson)
    assert page.locator(".cell-part.text:not(:has(table))").all_inner_texts() == ["Look."]
    assert page.locator(".printed.cut-off").count() == 0
    assert page.locator(".cut-off th").count() == 20
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert troubles + serious_findings(page) == []
    page.locator(".cut-off:has(table)").evaluate("(el) => el.scrollTo(9999, 0)")
    page.locator(".cut-off table").wait_for(state="detached")
