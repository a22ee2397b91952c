import base64
import io
import re
import shutil
import zipfile

import pytest
from PIL import Image
from pptx import Presentation

from course_lib.cli import main
from course_lib.publish.lectures import build_decks
from course_lib.publish.markdown import Surroundings
from course_lib.publish.slides import slides_of
from tests.conftest import missing
from tests.publish.browsing import RAW_LATEX, open_deck, serious_findings, slide_number
from tests.publish.fixtures import code, md, notebook, save, showcase

pytestmark = pytest.mark.firefox_too


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return save(tmp_path_factory.mktemp("lesson") / "01 café.ipynb", *showcase())


@pytest.fixture(scope="module")
def lecture(lesson, tmp_path_factory):
    (built,) = build_decks([lesson], tmp_path_factory.mktemp("deck"))
    assert not isinstance(built, Exception), built
    return built


def slides(*arguments):
    return main(["slides", *map(str, arguments)])


def test_what_each_slide_shows(lecture):
    assert [(slide.name, [part.kind for part in slide.parts]) for slide in lecture.slides] == [
        ("A fixture lesson", ["text"]),
        ("Formulas", ["text", "text", "text"]),
        ("A table", ["text", "text"]),
        ("Counting", ["code", "output"]),
        ("Counting", ["output"]),
        ("A figure", ["text", "picture"]),
        ("An explorer", ["explorer"]),
        ("An explorer", ["explorer"]),
        ("Your own", ["picture", "output"]),
    ]
    assert "Long prose" not in lecture.html
    assert "Shown for t = 0.5" in lecture.html
    assert lecture.warnings == []


def test_a_notebook_with_no_slide_types_is_split_at_its_headings():
    cells = notebook(
        md("# Title\nBy someone\n## One\nfirst\n```\n# no heading\n```\n### Two"),
        code("x = 1"),
        md("Three\n---\nlast"),
    )
    found = slides_of(cells, Surroundings())
    assert [(slide.name, len(slide.parts)) for slide in found] == [
        ("Title", 1),
        ("One", 2),
        ("Two", 1),
        ("Three", 1),
    ]


def test_fragments_numbers_and_maths(lecture, page):
    troubles = open_deck(page, lecture.file)
    page.keyboard.press("PageDown")
    assert page.locator(".present .page-number").inner_text() == "2 / 9"
    assert not page.locator(".present blockquote").is_visible()
    page.keyboard.press("PageDown")
    page.locator(".present blockquote").wait_for()
    assert slide_number(page) == 2
    assert not RAW_LATEX.search(page.locator("section.present").inner_text())
    fonts = page.evaluate("[...document.fonts].map((font) => `${font.family} ${font.status}`)")
    assert "Course Text loaded" in [font.replace('"', "") for font in fonts]
    assert troubles + serious_findings(page) == []


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_a_clicker_turns_the_page_after_a_slider_was_touched(key, lecture, page):
    open_deck(page, lecture.file)
    page.evaluate("Reveal.slide(6)")
    slider = page.locator(".present [role=slider]").first
    before = slider.get_attribute("aria-valuenow")
    slider.press("ArrowLeft")
    page.locator(f".present [role=slider]:not([aria-valuenow='{before}'])").first.wait_for()
    assert slide_number(page) == 7
    if key == "ArrowRight":
        slider.click()
        page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press(key)
    assert slide_number(page) == 8


def test_the_speaker_view_follows_the_deck(lecture, page):
    open_deck(page, lecture.file)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    notes.get_by_text("Welcome the room.").wait_for()
    page.keyboard.press("PageDown")
    notes.locator("math").wait_for()
    opened.value.frame_locator("#current-slide iframe").locator(".present h2").get_by_text(
        "Formulas"
    ).wait_for()


def test_a_slide_that_overflows_is_named_and_shrunk(tmp_path, capsys, page):
    crowded = md("## Crowded\n" + "- line\n" * 13, "slide")
    path = save(tmp_path / "a.ipynb", md("## Roomy\nline", "slide"), crowded)
    assert slides(path, "--out", tmp_path) == 0
    assert re.findall(r"slide (\d+) \(\"(\w+)", capsys.readouterr().err) == [("2", "Crowded")]
    open_deck(page, tmp_path / "a.html")
    page.keyboard.press("PageDown")
    assert (
        page.evaluate("document.querySelector('li:last-child').getBoundingClientRect().bottom")
        < 690
    )


def test_the_last_good_deck_and_an_edited_file_stay(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COURSE_BROWSER", str(tmp_path / "none"))
    path, deck = save(tmp_path / "a.ipynb", md("# Good")), tmp_path / "out" / "a.html"
    assert slides(path, "--out", deck.parent) == 0
    good = deck.read_bytes()
    save(path, md("# Bad"), code("undefined_name"))
    assert slides(path, "--out", deck.parent) == 2
    assert "cell 2" in capsys.readouterr().err
    assert deck.read_bytes() == good
    save(path, md("# Better"))
    assert slides(path, "--out", deck.parent) == 0
    assert b"Better" in deck.read_bytes()
    deck.write_bytes(b"edited by hand")
    assert slides(path, "--out", deck.parent) == 2
    assert "Not overwriting a.html" in capsys.readouterr().err
    assert deck.read_bytes() == b"edited by hand"


@pytest.mark.parametrize(("kind", "cure"), [("pdf", "Install Chrome"), ("pptx", "pandoc.org")])
def test_a_missing_program_is_named(kind, cure, lesson, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("COURSE_BROWSER", "none")
    assert slides(lesson, "--out", tmp_path, "--format", kind) == 2
    assert cure in capsys.readouterr().err


def test_the_pdf_has_a_page_a_slide(lesson, browser, tmp_path):
    (built,) = build_decks([lesson], tmp_path, "pdf")
    pdf = built.file.read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 9
    assert set(re.findall(rb"/MediaBox \[0 0 (\d+) (\d+)\]", pdf)) == {(b"960", b"540")}


def test_the_pptx_is_editable_and_nothing_falls_off(lesson, tmp_path):
    if not shutil.which("pandoc"):
        missing("pandoc", "See https://pandoc.org/installing.html")
    assert slides(lesson, "--out", tmp_path, "--format", "pptx") == 0
    deck = Presentation(tmp_path / "01 café.pptx")
    pages = list(deck.slides)
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert [page.shapes.title.text for page in pages[:3]] == [
        "A fixture lesson",
        "Formulas",
        "A table",
    ]
    assert len(pages) == 9
    assert pages[1].notes_slide.notes_text_frame.text == "Ask about $F_1$ and wait."
    assert "Right: “This” Because." in pages[7].notes_slide.notes_text_frame.text
    assert "TP 8" in pages[4]._element.xpath(".//a:tbl//a:t/text()")
    assert pages[6]._element.xpath(".//p:pic//p:cNvPr/@descr")[0].lower().count("threshold")
    for shape in (shape for page in pages for shape in page.shapes):
        assert 0 <= shape.left <= deck.slide_width - shape.width
        assert 0 <= shape.top <= deck.slide_height - shape.height
    with zipfile.ZipFile(tmp_path / "01 café.pptx") as archive:
        formulas = archive.read("ppt/slides/slide2.xml").decode()
    assert formulas.count("</m:f>") == 1
    assert formulas.count("<mc:Fallback><p:pic>") == 1  # for programs that have no equations


def test_control_characters_and_broken_tables_do_not_stop_a_pptx(tmp_path):
    if not shutil.which("pandoc"):
        missing("pandoc", "See https://pandoc.org/installing.html")
    odd = md("## Odd\n\nbe\x1bll\n\n<table><tr><td colspan=2>a<tr><td>b<td>c</table>")
    assert slides(save(tmp_path / "a.ipynb", odd), "--out", tmp_path, "--format", "pptx") == 0
    (page,) = Presentation(tmp_path / "a.pptx").slides
    assert "bell" in page._element.xpath(".//a:t/text()")


@pytest.mark.parametrize(
    ("formula", "fits"),
    [(r"\text{recall} = \frac{TP}{TP + FN}", True), (" + ".join("abcdefghijklmnop"), False)],
)
def test_a_square_figure_goes_beside_a_short_formula_and_under_a_long_one(formula, fits):
    square = io.BytesIO()
    Image.new("RGB", (9, 9)).save(square, "png")
    data = {"image/png": base64.b64encode(square.getvalue()).decode()}
    figure = code("draw()") | {"outputs": [{"output_type": "display_data", "data": data}]}
    (slide,) = slides_of(notebook(md(f"## Recall\n\n$${formula}$$"), figure), Surroundings(None))
    assert (slide.side_picture() is not None) == fits
