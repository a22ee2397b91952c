"""Whatever a notebook shows is in its deck and on its page, or is named in a warning."""

import wave

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.publish import _media
from course_lib.publish.lectures import build_decks
from course_lib.publish.markdown import Surroundings
from course_lib.publish.parts import parts_of
from tests.publish.browsing import open_deck, slide_number
from tests.publish.fixtures import cell, code, md, save, showing

pytestmark = pytest.mark.firefox_too
ANIMATION = """from IPython.display import HTML, IFrame
from matplotlib import animation, pyplot
figure, ax = pyplot.subplots(figsize=(3, 2))
film = animation.ArtistAnimation(figure, [ax.plot([0, n]) for n in range(3)], repeat=False)
pyplot.close()
HTML(film.to_jshtml())"""
WIDGETS = """import ipywidgets as w, course_lib as cl
caught, filled = w.Output(), w.Output()
filled.append_stdout("appended")
display(w.VBox([w.IntSlider(3, description="k"), w.HTML("hi"), cl.widgets.FBetaExplorer(), filled]))
"""


def shown(made, folder=None, on_slide=True):
    around = Surroundings(folder)
    parts = parts_of(made, around, on_slide=on_slide)
    markup = "".join(part.html for part in parts if part.kind != "code")
    return BeautifulSoup(markup, "html.parser"), around.warnings


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media")
    with wave.open(str(folder / "a hum.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([100, 150]) * 8000)
    (folder / "aside").mkdir()
    (folder / "aside/say.js").write_text("document.querySelector('b').textContent = 'scripted'")
    page = '<meta charset="utf-8"><p>Café <b></b></p><script src="say.js"></script>'
    (folder / "aside/page.html").write_text(page, encoding="utf-8")
    return save(
        folder / "media.ipynb",
        md("## Film", "slide"),
        code(ANIMATION),
        md('## Sound\n\n<audio controls><source src="a%20hum.wav"></audio>', "slide"),
        md("## Page", "slide"),
        code("IFrame('aside/page.html', 500, 200)"),
        md("## Widgets", "slide"),
        code(WIDGETS, tags=["hide-input"]),
        code("display(caught)\nwith caught:\n    print('captured')", tags=["hide-input"]),
    )


@pytest.fixture(scope="module")
def lecture(lesson, tmp_path_factory):
    (built,) = build_decks([lesson], tmp_path_factory.mktemp("elsewhere"))
    return built


def test_media_play_in_a_deck_that_has_left_its_folder_and_the_clicker_goes_on(lecture, page):
    troubles = open_deck(page, lecture.file)
    frame = page.locator(".animation img")
    page.wait_for_function("document.querySelector('.animation img').naturalWidth > 0")
    first = frame.get_attribute("src")
    assert page.get_by_role("button", name="Last frame").locator("i").is_visible()
    page.get_by_role("button", name="Last frame").click()
    expect(frame).not_to_have_attribute("src", first)
    page.get_by_role("radio", name="Loop").click()
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('.present audio')?.duration === 2")
    page.locator("audio").click(position={"x": 22, "y": 22})
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    page.frame_locator(".present iframe").get_by_text("Café scripted").click()
    page.keyboard.press("PageDown")
    assert slide_number(page) == 4
    page.keyboard.press("ArrowLeft")
    assert (slide_number(page), troubles) == (3, [])


def test_widgets_are_put_in_words_or_named(lecture):
    (warning,) = lecture.warnings
    assert 'starts "import ipywidgets as w' in warning
    assert "a widget (HTML, FBetaExplorer), which needs Jupyter" in warning
    words = "".join(part.html for part in lecture.slides[3].parts)
    for text in ("k = 3", "In Jupyter there is a widget", "appended", "captured"):
        assert text in words


def test_a_pdf_names_what_cannot_play_in_it(lesson, lecture, browser, tmp_path, capsys):
    assert main(["slides", str(lesson), "--out", str(tmp_path), "--format", "pdf"]) == 0
    said = capsys.readouterr().err
    for what in ('1 ("Film") has an animation', '2 ("Sound") has a sound', "has an embedded page"):
        assert f"{what}, which does not play in a PDF" in said
    assert "FBetaExplorer" in said


@pytest.mark.parametrize("on_slide", [True, False])
@pytest.mark.parametrize(
    ("data", "name"),
    [
        ({"application/vnd.plotly.v1+json": {}}, "a Plotly figure"),
        ({"application/vnd.vegalite.v5+json": {}, "text/plain": "alt.Chart"}, "Altair chart"),
        ({"application/javascript": "draw()", "text/plain": "<Javascript>"}, "JavaScript"),
        ({"application/pdf": "JVBERg==", "text/plain": "<Figure size 1x1>"}, "a PDF"),
        ({"application/geo+json": {}, "text/html": ""}, "application/geo+json"),
    ],
)
def test_an_output_that_needs_jupyter_is_named_in_a_warning_and_in_its_place(data, name, on_slide):
    soup, (warning,) = shown(showing(data, "chart.show()"), on_slide=on_slide)
    assert name in soup.get_text()
    assert name in warning
    assert '"chart.show()"' in warning


@pytest.mark.parametrize(
    ("markup", "said"),
    [
        ('<video src="gone.mp4"></video>', "the video gone.mp4 was not found"),
        ('<video><source src="gone.webm"></video>', "gone.webm was not found"),
        ('<iframe src="https://example.org/v"></iframe>', "example.org/v needs the network"),
        ('<link rel="stylesheet" href="//example.org/a.css">', "a.css needs the network"),
        ('<object data="paper.pdf"></object>', "paper.pdf is a kind of file that cannot"),
        ('<svg><image href="gone.png"/></svg>', "the picture gone.png was not found"),
        ('<p style="background: url(tile.png)">x</p>', "needs the file tile.png"),
        ('<embed src="loop.html">', "in loop.html, the page loop.html holds itself"),
        ('<audio src="long.wav"></audio>', "long.wav is over"),
        (f'<img src="{"x" * 300}%00.png">', "was not found"),
        ('<div id="plot"></div><script>require(["d3"])</script>', "has a script"),
    ],
)
def test_html_that_cannot_stand_alone_gets_a_warning(markup, said, tmp_path, monkeypatch):
    monkeypatch.setattr(_media, "_MOST_BYTES", 100)
    (tmp_path / "long.wav").write_bytes(bytes(101))
    (tmp_path / "paper.pdf").write_bytes(b"%PDF")
    (tmp_path / "loop.html").write_text('<iframe src="loop.html"></iframe>')
    _, (warning,) = shown(showing({"text/html": markup}), tmp_path)
    assert said in warning


def test_stderr_and_raw_cells_are_named():
    stderr = {"output_type": "stream", "name": "stderr", "text": "Did not converge\nmore"}
    assert "Did not converge" in shown(code("fit()") | {"outputs": [stderr]})[1][0]
    assert '"A remark" is a raw cell' in shown(cell("raw", "A remark"))[1][0]
    assert shown(cell("raw", r"\newpage", raw_mimetype="text/latex"))[1] == []


def test_json_and_what_is_printed_beside_a_figure_are_shown():
    soup, warnings = shown(showing({"application/json": {"é": 1}, "text/plain": "<JSON object>"}))
    assert (soup.get_text().split(), warnings) == (["{", '"é":', "1", "}"], [])
    drawn = showing({"image/svg+xml": "<svg/>"})
    drawn["outputs"] += [
        {"output_type": "stream", "name": "stdout", "text": "Text(s) read: 40"},
        {"output_type": "execute_result", "data": {"text/plain": "Text(0.5, 1.0, 'ROC')"}},
    ]
    assert shown(drawn)[0].get_text() == "Text(s) read: 40"


def test_a_sound_beside_a_picture_stays():
    source = '![a](data:image/png;base64,AAAA) <audio controls src="data:audio/wav,"></audio>'
    assert shown(md(source))[0].audio
