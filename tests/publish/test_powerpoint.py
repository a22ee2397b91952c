"""A PowerPoint file shows what its deck shows. LibreOffice is the judge of what is seen."""

import base64
import io
import itertools
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import ExifTags, Image
from pptx import Presentation

from course_lib.publish.browser import HOW_TO_GET_ONE, find_browser
from course_lib.publish.markdown import Surroundings
from course_lib.publish.maths import size_of
from course_lib.publish.powerpoint.writer import deck_pptx
from course_lib.publish.slides import slides_of
from course_lib.support.notebook import read_notebook
from tests.conftest import missing
from tests.publish.fixtures import giving, md, notebook

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
EQUATIONS = {  # what each must be in PowerPoint's own terms
    r"\bar{y} + \hat{y}": "acc",
    r"\sqrt[5]{y}": "deg",
    r"\frac{3}{4m}": "den",
    r"\sum_{k=1}^9 k": "nary",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}": "mr",
}
PICTURES = [
    r"\binom{m}{j}",
    r"\cancel{4} m",
    r"\tilde{y}",
    r"\begin{array}{c|c} 1 & 2 \\ \hline 3 & 4 \end{array}",
    r"\begin{aligned} y &= 1 \\ &= 22 \end{aligned}",
]
SCORES = pd.DataFrame(
    [[11, 12, 13, 14], [21, 22, 23, 24]],
    columns=pd.MultiIndex.from_product([["old", "new"], ["hits", "misses"]], names=["era", "kind"]),
    index=pd.MultiIndex.from_product([["tree"], ["deep", "flat"]], names=["model", "shape"]),
)
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(scope="module", autouse=True)
def programs():
    for program, package in [
        ("pandoc", "pandoc"),
        ("soffice", "LibreOffice"),
        ("pdftoppm", "poppler"),
    ]:
        if not shutil.which(program):
            missing(program, f"Install {package}.")
    if not find_browser():
        missing("a browser", HOW_TO_GET_ONE)


def photo():
    """Red over blue and taller than wide, once it is turned as its EXIF says."""
    image, exif = Image.new("RGB", (80, 40), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation] = 6
    image.save(buffer := io.BytesIO(), "JPEG", exif=exif)
    return base64.b64encode(buffer.getvalue()).decode()


def built(*cells):
    warnings = []
    content = deck_pptx(slides_of(notebook(*cells), Surroundings()), warnings)
    return list(Presentation(io.BytesIO(content)).slides), warnings


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, timeout=600).stdout


class Shown:
    """A PowerPoint file, and LibreOffice's PDF of it."""

    def __init__(self, slides, folder):
        self.warnings, self.pdf = [], folder / "deck.pdf"
        (folder / "deck.pptx").write_bytes(deck_pptx(slides, self.warnings))
        self.pages = list(Presentation(folder / "deck.pptx").slides)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ("--headless", "--convert-to", "pdf", "--outdir", folder)
        output_of("soffice", profile, *convert, folder / "deck.pptx")

    def pixels(self, number):
        """What is under the heading and over the slide's number."""
        page = ("-f", str(number + 1), "-l", str(number + 1))
        image = Image.open(io.BytesIO(output_of("pdftoppm", *page, "-r", "144", self.pdf)))
        return np.asarray(image, dtype=int)[120:760]

    def words(self):
        """For each page, every word with its left, top, right and bottom."""
        soup = BeautifulSoup(output_of("pdftotext", "-bbox", self.pdf, "-"), "html.parser")
        edges = ("xmin", "ymin", "xmax", "ymax")
        return [
            [(word.get_text(), *(float(word[edge]) for edge in edges)) for word in page("word")]
            for page in soup("page")
        ]


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">{}</svg>'
    bodies = {tex: md(f"$${tex}$$") for tex in [*EQUATIONS, *PICTURES]} | {
        "photo": giving("image/jpeg", photo()),
        "table": giving("text/html", SCORES.to_html()),
        "styler": giving("text/html", SCORES.style.highlight_max(color="blue").to_html()),
        "drawing": giving("image/svg+xml", drawing.format('<path d="M0 0h2v1H0" fill="blue"/>')),
        "inline": md('<svg width="8" height="4"><path d="M0 0h8v4H0" fill="blue"/></svg>'),
        "colour": md('The <b style="color:blue">WHOLE</b> truth'),
        "wordy": md(f"| term | meaning |\n|--|--|\n| short | {'many words ' * 20} |\n\nunder"),
        "list": md("1. first\n\n   ```\n   a\n   b\n   c\n   ```\n\n   last\n\n> under"),
    }
    cells = [cell for body in bodies.values() for cell in (md("## Slide", "slide"), body)]
    slides = slides_of(notebook(*cells), Surroundings())
    made = Shown(slides, tmp_path_factory.mktemp("shown"))
    made.slides, made.number = slides, list(bodies).index
    assert made.warnings == []
    return made


def where(pixels, colour):
    """The rows and the columns of the pixels that are near this colour."""
    return np.nonzero(np.abs(pixels - colour).max(axis=2) < 110)


@pytest.mark.parametrize("tex", [*EQUATIONS, *PICTURES])
def test_a_formula_has_the_shape_that_it_has_in_the_deck(shown, tex):
    number = shown.number(tex)
    rows, columns = where(shown.pixels(number), (0, 0, 0))
    width, height = size_of(BeautifulSoup(shown.slides[number].parts[0].html, "html.parser"))
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(width / height, rel=0.35)
    assert [word for word, *_ in shown.words()[number]] == ["Slide", str(number + 1)]
    assert shown.pages[number]._element.xpath(".//p:pic//@descr") == [f"${tex}$"]


def test_only_what_pandoc_keeps_whole_is_an_equation(shown):
    for tex, element in EQUATIONS.items():
        assert shown.pages[shown.number(tex)]._element.find(f".//{{*}}{element}") is not None
    for tex in PICTURES:
        assert shown.pages[shown.number(tex)]._element.find(".//{*}oMath") is None


def test_a_photograph_is_upright(shown):
    pixels = shown.pixels(shown.number("photo"))
    (red_rows, red_columns), (blue_rows, _) = where(pixels, RED), where(pixels, BLUE)
    assert red_rows.max() < blue_rows.min()
    assert np.ptp(red_columns) == pytest.approx(np.ptp(red_rows), rel=0.1)
    assert shown.slides[shown.number("photo")].parts[0].picture_size() == (40, 80)


def test_a_table_keeps_its_headings_over_their_columns(shown):
    words = shown.words()[shown.number("table")]
    at = {word: ((left + right) / 2, top) for word, left, top, right, _ in words}
    assert at["old"][1] < at["hits"][1] < at["model"][1] < at["11"][1] < at["21"][1]
    across = ["tree", "flat", "21", "22", "23", "24"]
    assert sorted(across, key=lambda word: at[word][0]) == across
    assert at["flat"][0] < at["old"][0] < at["22"][0] < at["new"][0] < at["24"][0]


@pytest.mark.parametrize("name", ["styler", "drawing", "inline", "colour"])
def test_colours_and_drawings_are_kept(shown, name):
    assert len(where(shown.pixels(shown.number(name)), BLUE)[0]) > 500


def test_code_in_a_list_has_room(shown):
    words = {word: edges for word, *edges in shown.words()[shown.number("list")]}
    assert words["last"][3] < words["under"][1]


def test_a_wordy_cell_wraps_and_leaves_its_neighbour_whole(shown):
    words = {word: edges for word, *edges in shown.words()[shown.number("wordy")]}
    assert words["short"][3] - words["short"][1] > 14
    assert words["short"][3] < words["words"][3] < words["under"][1]


def test_each_slide_stays_one_slide_whatever_it_holds():
    table = "| a | b |\n|--|--|\n| 1 | 2 |"
    pages, warnings = built(
        md("No heading", "slide"),
        md(f"## Tables\n\n{table}\n\nbetween\n\n{table}\n\n[after](https://example.org/)", "slide"),
        md("## Tags\n\n<main>c</main>\n\n<div class=notes>d</div>\n\n- e<hr>f", "slide"),
        md("## Bare", "slide"),
    )
    assert [
        "".join(page._element.xpath(".//a:r/a:t/text()")).strip("\u200b") for page in pages
    ] == [
        "No heading",
        "Tablesab12betweenab12after",
        "Tagscdef",
        "Bare",
    ]
    (link,) = pages[1]._element.xpath(".//a:hlinkClick/@r:id")
    assert pages[1].part.target_ref(link) == "https://example.org/"
    assert warnings == []


def test_every_word_of_every_lesson_is_on_its_slide_and_clear_of_the_others(tmp_path):
    slides = [s for path in LESSONS for s in slides_of(read_notebook(path), Surroundings())]
    made = Shown(slides, tmp_path)
    assert made.warnings == []
    for slide, page, words in zip(slides, made.pages, made.words(), strict=True):
        markup = "".join(part.html for part in slide.parts if not part.explorer)
        assert len(page._element.findall(".//{*}tbl")) == markup.count("<table"), slide.name
        assert len(page._element.findall(".//{*}oMath")) == markup.count("<math"), slide.name
        seen = "".join(word for word, *_ in words)
        for part in filter(None, (slide.heading, *slide.parts)):
            soup = BeautifulSoup(part.html, "html.parser")
            if not part.explorer and not soup.find("math"):
                assert not [w for w in re.findall(r"\w+", soup.get_text(" ")) if w not in seen]
        assert all(w[1] > 0 and w[2] > 0 and w[3] < 720 and w[4] < 405 for w in words), slide.name
        for a, b in itertools.combinations(words, 2):
            shared = min(a[3], b[3]) - max(a[1], b[1]), min(a[4], b[4]) - max(a[2], b[2])
            slack = (a[4] - a[2]) / 5  # a word's box is a seventh taller than its line
            assert shared[0] < 1 or shared[1] < slack, (slide.name, a, b)


def test_notes_have_formulas_as_written_and_what_a_click_would_reveal():
    (page,), warnings = built(
        md("## Ask\n\n<details><summary>Why?</summary>\n\nBecause.\n\n</details>"),
        md(r"Say $\frac{3}{4m}$, and [see](https://example.org/).", "notes"),
    )
    assert page._element.xpath(".//a:r/a:t/text()") == ["Ask", "Why?"]
    assert page.notes_slide.notes_text_frame.text.splitlines() == [
        r"Say $\frac{3}{4m}$, and see (https://example.org/).",
        "Why?",
        "Because.",
    ]
    assert warnings == []


@pytest.mark.parametrize(
    ("cell", "warning"),
    [
        (giving("text/html", '<video src="data:video/mp4;base64,AAAA"></video>'), "a video cannot"),
        (giving("image/png", "bm90IGEgcGljdHVyZQ=="), "only the description"),
        (md(f"![A photo](data:image/jpeg;base64,{photo()})", "notes"), "the notes have only"),
        (md(r"[See](https://example.org/) $\binom{m}{j}$"), "a link cannot be clicked"),
        (md("\n".join(["- more"] * 60)), "its type is tiny"),
    ],
    ids=["video", "broken picture", "picture in notes", "link", "crowded"],
)
def test_what_is_lost_is_named(cell, warning):
    _, warnings = built(md("## Lossy", "slide"), cell)
    assert [w for w in warnings if w.startswith('on slide 1 ("Lossy"), ') and warning in w]


def test_with_no_browser_a_formula_is_an_equation_or_is_as_written(monkeypatch):
    monkeypatch.setenv("COURSE_BROWSER", "no-such-browser")
    (page,), (warning,) = built(md("## Plain\n\n$$\\frac{3}{4m}$$\n\n$$\\binom{m}{j}$$"))
    assert len(page._element.findall(".//{*}oMath")) == 1
    texts = page._element.xpath(".//a:r/a:t/text()")
    assert texts == ["Plain", r"$\frac{3}{4m}$", r"$\binom{m}{j}$"]
    assert r"\binom{m}{j}" in warning and "Install Chrome" in warning
