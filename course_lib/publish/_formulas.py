"""Have markdown-it find formulas where JupyterLab finds them, in Markdown and in HTML."""

import functools
import html
import re
from collections.abc import Callable

from bs4 import BeautifulSoup
from bs4.element import PageElement
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore, block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_lib.publish.maths import Typesetter

# dollarmath pairs any two dollar signs. These start no formula.
_MONEY = re.compile(
    r"""(?=\$\.?\d [^$\\]* (?: \$\.?\d | [\s(]\$[^\s.,;:)] )) \$    # $5 or $10; $5 if $x$
    | (?:(?<=\d)|(?<=\d\s)) \$ (?=[\s.,;)] [^$\\^_=]* \d\s?\$)      # 5 $ or 10 $
    | (?<=\()\$(?=\))                                               # cost ($)
    | \$ (?=[^$]*? (?: ` | ~~~ | \n\s*\n ))                         # its partner is too far off
    """,
    re.VERBOSE,
)
# What MathJax reads and dollarmath does not. Markdown needs the backslash of \( and \[ doubled.
_OTHER = r"""SLASH\[(?P<display>.+?)SLASH\] | SLASH\((?P<inline>.+?)SLASH\)
    | (?P<environment>\\begin\{(?P<name>[A-Za-z]+\*?)\}.*?\\end\{(?P=name)\}) | \\(?:eq)?ref\{.*?\}
    | \$(?P<nested>(?:\\.|[^$\\])*\\text\{[^{}$]*\$[^{}]*\}(?:\\.|[^$\\])*)\$ | \\{1,2}\$"""
_HINT = re.compile(r"[$\\]")  # no formula is without one
_NO_LAYOUT, _LAYOUT = str.maketrans("|\n", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", "|\n")
_LEFT_AS_TEXT = ("pre", "code", "script", "style", "textarea", "svg", "math")


def formulas_plugin(markdown: MarkdownIt) -> None:
    """Render each formula as a <tex-source>, which `typeset` replaces."""
    _find_formulas(markdown, slash=r"\\\\")
    markdown.core.ruler.at("block", _blocks_around_formulas)
    markdown.add_render_rule("html_block", lambda _, t, n, *__: _marked(t[n].content, str))
    for kind in ("math_inline", "math_inline_double"):
        markdown.add_render_rule(kind, lambda _, tokens, n, *__: _mark(tokens[n]))


def mark_formulas(soup: BeautifulSoup) -> None:
    """The same for HTML that was never Markdown."""
    for text in filter(_is_prose, soup.find_all(string=_HINT)):
        text.replace_with(BeautifulSoup(_marked(text, html.escape), "html.parser"))


def typeset(soup: BeautifulSoup, typesetter: Typesetter, warnings: list[str]) -> None:
    for formula in soup("tex-source"):
        markup = html.escape(source := formula.get_text())
        try:
            if _is_prose(formula) and source.lstrip("\\") == "$":
                markup = "$"
            elif _is_prose(formula):
                markup = typesetter.markup(str(formula["tex"]), display=formula.has_attr("display"))
        except ValueError as error:
            warnings.append(f"the formula {' '.join(source.split())} is not typeset: {error}")
            markup = f"<code>{markup}</code>"
        formula.replace_with(BeautifulSoup(markup, "html.parser"))


def as_written(token: Token) -> str:
    return token.meta.get("written") or f"{token.markup}{token.content}{token.markup}"


def _find_formulas(parser: MarkdownIt, slash: str) -> None:
    other = re.compile(_OTHER.replace("SLASH", slash), re.VERBOSE | re.DOTALL)

    def rule(state: StateInline, silent: bool) -> bool:
        money = _MONEY.match(state.src, state.pos, state.posMax)
        if not (found := money or other.match(state.src, state.pos, state.posMax)):
            return False
        if money and not silent:
            state.pending += "$"
        elif not silent:
            is_display = found["display"] or found["environment"]
            token = state.push("math_inline_double" if is_display else "math_inline", "math", 0)
            token.content = found["display"] or found["inline"] or found["nested"] or found[0]
            token.meta["written"] = found[0]
        state.pos = found.end()
        return True

    # Its rule for blocks would take "$$a$$ or $$b$$" for one formula.
    parser.use(dollarmath_plugin, double_inline=True).disable("math_block")
    parser.inline.ruler.before("math_inline", "money_or_other_maths", rule)


def _blocks_around_formulas(state: StateCore) -> None:
    """In a formula, a bar ends no table cell, and a line that starts with + begins no list."""

    def shielded(rest: str) -> str:
        done = ""
        for token in state.md.inline.parse(rest, state.md, {}, []) if _HINT.search(rest) else ():
            if token.tag == "math":
                before, formula, rest = rest.partition(as_written(token))
                if (done + before).rpartition("\n")[2].lstrip().startswith(">"):
                    formula = re.sub(r"\n[ >]*>", "\n", formula)  # the margin of a quotation
                done += before + formula.translate(_NO_LAYOUT)
        return done + rest

    # Row by row first, so that a stray backtick elsewhere in the cell cannot spoil a table.
    state.src = shielded("\n".join(map(shielded, state.src.split("\n"))))
    block(state)
    for token in state.tokens:
        token.content = token.content.translate(_LAYOUT)


@functools.cache
def _html_reader() -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": True}).enable("html_inline")
    _find_formulas(parser, slash=r"\\\\?")
    parser.render("a")  # as in `markdown._parser`, before threads share it
    return parser


def _marked(text: str, escape: Callable[[str], str]) -> str:
    tokens = _html_reader().inline.parse(text, _html_reader(), {}, [])
    return "".join(_mark(t) if t.tag == "math" else escape(t.content) for t in tokens)


def _mark(token: Token) -> str:
    display = " display" * (token.type == "math_inline_double")
    tex, source = html.escape(token.content), html.escape(as_written(token))
    return f'<tex-source tex="{tex}"{display}>{source}</tex-source>'


def _is_prose(node: PageElement) -> bool:
    return not any(
        tag.name in _LEFT_AS_TEXT or "mathjax_ignore" in tag.get_attribute_list("class")
        for tag in node.parents
    )
