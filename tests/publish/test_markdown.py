import base64

import pytest
from bs4 import BeautifulSoup

from course_lib.publish.markdown import Surroundings, markdown_blocks
from tests.publish.fixtures import FORMULAS, TABLE


def rendered(source, around=None, attachments=None):
    blocks = markdown_blocks(source, around or Surroundings(), attachments)
    return BeautifulSoup("".join(map(str, blocks)), "html.parser")


@pytest.mark.parametrize(
    "source",
    [
        "A miss costs $5 and a false alarm $10.",
        "Between $5-$10, or US$20 ($25 with tax).",
        "It is 5 $ here and 10 $ there.",
        "`$x$` and ``a ` $y$``",
        "```\n$x$ and $$y$$\n```",
        "Pay $5\n\nor 6$.",
        "| cost ($) | gain ($) |\n|--|--|\n| $.50 | $2 |",
        "    $x$ and $$y$$",
        "It costs $5, unlike `$x`.",
        "~~~\necho $a\n~~~\nin $",
        "<span class='mathjax_ignore'>$x$</span> <code>$y$</code> <pre>$z$</pre>",
    ],
)
def test_dollars_that_are_not_maths(source):
    soup = rendered(source)
    assert soup.find("math") is None
    assert soup.get_text().count("$") == source.count("$")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("$a_1 * b_1$ and *not* emphasis", "a1*b1"),
        ("$5, when $x < 2$", "x<2"),
        ("$ x^2 $", "x2"),
        ("$ a + b $", "a+b"),
        ("$2 + 2 $ is four", "2+2"),
        ("($n $)", "n"),
        ("the $k$2 case", "k"),
        ("In 2020 $x = 1$.", "x=1"),
        ("$$a\n> b$$", "a>b"),
        ("\\begin{Bmatrix} a \\end{Bmatrix}", "{a}"),
        (r"\\(x\\)", "x"),
        (r"$\text{50\% of a < b}$", "50%ofa<b"),
        (r"$\text{if $x$ is} + \$5$", "ifxis+$5"),
        ("\\begin{align}\na &= b \\\\\n&= c\n\\end{align}", "a=b=c"),
        ("> $$\n> a + b\n> $$", "a+b"),
        ("The sum is $$\na\n+ b\n=\nc\n$$ in all", "a+b=c"),
        ("$$\na\n\n+ b\n$$", "a+b"),
        ("- A list\n  \\begin{aligned}\n  a\n  - b\n  \\end{aligned}", "a−b"),
        ("<div class='alert'>\n$a<b$ for $5\n</div>", "a<b"),
        ("A stray `\n\n| a | b |\n|--|--|\n| $P(a|b)$ | `c` |", "P(a|b)"),
        ("| $\\|w\\|$ | b |\n|--|--|", "∥w∥"),
    ],
)
def test_formulas_are_typeset(source, text):
    around = Surroundings()
    (math,) = rendered(source, around)("math")
    assert around.warnings == []
    assert "".join(math.get_text().split()).replace("∗", "*") == text


def test_a_formula_in_an_attribute_and_a_dollar_as_an_entity_stay_text():
    soup = rendered('<abbr title="$a < b$">&#36;x&#36; &#92;ref{y}</abbr>')
    assert (soup.abbr["title"], soup.get_text().strip()) == ("$a < b$", r"$x$ \ref{y}")


def test_two_formulas_on_a_line_stay_two():
    assert [math.get_text() for math in rendered("$$a$$ or $$b$$")("math")] == ["a", "b"]


def test_code_and_alt_text_keep_their_dollars_as_written():
    soup = rendered("<pre>\\$5 $a|b$</pre>\n\n![The $F_1$](data:image/svg+xml;base64,AAAA)")
    assert (soup.pre.get_text(), soup.img["alt"]) == ("\\$5 $a|b$", "The $F_1$")


def test_a_bare_address_is_a_link_but_a_file_name_or_a_script_is_not():
    soup = rendered("See https://example.org/a_b, run.py and [this](javascript:alert(1)).")
    assert [link["href"] for link in soup("a")] == ["https://example.org/a_b"]


def test_aligned_rows_and_formulas_in_tables():
    assert [len(row("mtd")) for row in rendered(FORMULAS)("mtr")] == [2, 2]
    rows = rendered(TABLE).select("tbody tr")
    assert [len(row("td")) for row in rows] == [3, 3, 3]
    assert rows[1].find("mfrac")
    assert rows[2]("td")[1].get_text() == "$3"


@pytest.mark.parametrize("source", [r"$\nosuch{x}$", r"$x^$", r"$\left( x$"])
def test_a_formula_that_cannot_be_typeset_is_kept_and_reported(source):
    around = Surroundings()
    assert rendered(source, around).code.get_text() == source
    assert source in around.warnings[0]


def test_pictures_are_inlined_or_reported(tmp_path):
    (tmp_path / "my café.png").write_bytes(b"local")
    around = Surroundings(tmp_path)
    soup = rendered(
        "![a](my%20café.png) <img src='my café.png'> ![c](attachment:x.png) ![lost](no.png)",
        around,
        {"x.png": {"image/png": base64.b64encode(b"attached").decode()}},
    )
    contents = [base64.b64decode(image["src"].partition(",")[2]) for image in soup("img")]
    assert contents == [b"local", b"local", b"attached"]
    assert "[lost]" in soup.get_text()
    assert around.warnings == ["the picture no.png was not found beside the notebook"]


def test_links_lead_to_what_is_published_or_become_words(tmp_path):
    around = Surroundings(tmp_path, {(tmp_path / "b.ipynb").resolve(): "b.html"})
    soup = rendered("[1](./b.ipynb#F1) [2](../c%00.ipynb) [3](https://example.org/)", around)
    assert [link["href"] for link in soup("a")] == ["b.html#F1", "https://example.org/"]
    assert soup.get_text().split() == ["1", "2", "3"]


def test_stray_html_cannot_break_the_page():
    soup = rendered("</div></section>\n\nkept <!-- private --><script>alert(1)</script>\n\n<div>")
    assert str(soup).replace("\n", "") == "<p>kept </p><div></div>"
