"""Formulas say what they say in JupyterLab."""

import pytest
from bs4 import BeautifulSoup

from course_lib.publish import maths
from course_lib.publish.deck import deck_html
from course_lib.publish.markdown import Surroundings
from course_lib.publish.slides import slides_of
from tests.publish.browsing import open_deck, serious_findings
from tests.publish.fixtures import giving, md, notebook


def shown(*cells):
    around = Surroundings()
    slides = slides_of(notebook(*cells), around)
    markup = "".join(part.html for slide in slides for part in slide.parts)
    return BeautifulSoup(markup, "html.parser"), around.warnings


def drawn(soup):
    """The characters in the drawings, which are all that the room sees."""
    return "".join(chr(int(path["data-c"], 16)) for path in soup.select("svg path[data-c]"))


@pytest.mark.parametrize(
    ("tex", "characters"),
    [
        (r"1 \not= 2", "1≠2"),
        (r"\mathbb N \mathcal C \mathbf v {\bf u}", "ℕC𝐯𝐮"),
        (r"\boldsymbol\mu", "𝝁"),
        (r"1 = 2 \tag{7a}", "1=2(7a)"),
        (r"\begin{eqnarray} 1 &<& 2 \\ 3 &>& 0 \end{eqnarray}", "1<23>0"),
        (r"\require{cancel} \cancel{3}", "3"),
    ],
)
def test_symbols(tex, characters):
    soup, warnings = shown(md(f"$${tex}$$"))
    assert (drawn(soup), warnings) == (characters, [])


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"\begin{aligned} &\begin{pmatrix} 7 & 3 \\ 4 & 6 \end{pmatrix} \end{aligned}", "7 3,4 6"),
        (r"1 + 2 \\ 3", "1+2,3"),
    ],
)
def test_rows_and_columns(tex, rows):
    table = shown(md(f"$${tex}$$"))[0]("mtable")[-1]
    assert ",".join(" ".join(cell.get_text() for cell in row) for row in table) == rows


@pytest.mark.parametrize("slide_type", [None, "skip", "notes"])
def test_macros_last_for_the_rest_of_their_notebook_and_no_longer(slide_type):
    define = r"$\newcommand{\twice}[1]{#1+#1}$ $$\DeclareMathOperator{\auc}{AUC}$$"
    use = md(r"$\twice{3} \auc$")
    soup, warnings = shown(md(define, slide_type), use)
    assert (drawn(soup), warnings, len(soup("p"))) == ("3+3AUC", [], 1)
    assert drawn(shown(md(define.replace("+", "="), slide_type), use)[0]) == "3=3AUC"
    for name in ("twice", "auc"):
        (warning,) = shown(md(f"$\\{name} 3$"))[1]
        assert warning.endswith(f"Undefined control sequence \\{name}")


def test_macros_can_come_from_a_skipped_latex_cell():
    define = r"$\def\six{6}$"
    cell = giving("text/latex", define) | {"source": f"%%latex\n{define}"}
    cell["metadata"]["slideshow"] = {"slide_type": "skip"}
    assert drawn(shown(cell, md(r"$\six$"))[0]) == "6"


def test_a_new_formula_can_use_a_macro_that_came_from_the_cache(monkeypatch):
    define = md(r"$\def\five{5}$")
    shown(define)
    assert drawn(shown(define, md(r"$\five 0$"))[0]) == "50"
    monkeypatch.setattr(maths, "_engine", None)  # and nothing new needs no MathJax
    assert drawn(shown(define, md(r"$\five 0$"))[0]) == "50"


def test_a_reference_has_the_number_of_its_equation():
    soup, _ = shown(md(r"$$1 \tag{9} \label{nine}$$"), md(r"See \eqref{nine}."))
    assert drawn(soup) == "1(9)(9)"


def test_outputs_are_typeset():
    latex, _ = shown(giving("text/latex", r"a_b *c* <d> \(1\) $\displaystyle 2$ \[3\]"))
    assert drawn(latex) == "123" and latex.get_text().startswith("a_b *c* <d>")
    cells = "<th>$4$</th><td>$5</td><td>$6</td><td class='mathjax_ignore'>$7$</td>"
    table, _ = shown(giving("text/html", f"<table><tr>{cells}</tr></table>"))
    assert drawn(table) == "4" and [td.get_text() for td in table("td")] == ["$5", "$6", "$7$"]


@pytest.mark.parametrize("word", ["полнота", "召回率", "استدعاء", "Güte"])
def test_a_word_in_another_script_stays_one_word(word):
    soup, _ = shown(md(rf"$\text{{{word}}}$"))
    assert [text.get_text() for text in soup.select("svg text")] == [word]


def test_a_title_slide_may_have_formulas():
    (slide,) = slides_of(notebook(md("# Scores\n\nFrom $F_1$ to $F_\\beta$")), Surroundings())
    assert slide.is_title


def test_in_a_browser(page, tmp_path):
    source = r"""## Shapes

<span style="display:inline-block" id="baseline"></span> $z$ $\text{полнота}$

$$\begin{array}{c|c} 1 & 2 \\ \hline 3 & 4 \end{array}$$

$$5 \tag{6}$$"""
    (tmp_path / "deck.html").write_text(deck_html(notebook(md(source))), encoding="utf-8")
    assert open_deck(page, tmp_path / "deck.html") == []

    def box(selector):
        return page.locator(selector).first.evaluate("el => el.getBoundingClientRect().toJSON()")

    assert box("[data-tex=z] path")["bottom"] == pytest.approx(box("#baseline")["bottom"], abs=1)
    assert box("svg text")["width"] == pytest.approx(box("svg:has(text)")["width"], abs=4)
    widths = "rules => rules.map((rule) => getComputedStyle(rule).strokeWidth)"
    assert page.locator("svg line").evaluate_all(widths) == ["70px", "70px"]
    in_array, numbered, number = (box(f"[data-c='3{digit}']") for digit in (3, 5, 6))
    assert numbered["height"] == pytest.approx(in_array["height"], rel=0.05)
    assert numbered["right"] < number["left"] < box("[data-tex*=tag] > svg")["right"]

    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = [node["role"]["value"] for node in tree if not node["ignored"]]
    assert roles.count("MathMLMath") == 4 and "image" not in roles
    assert serious_findings(page) == []
