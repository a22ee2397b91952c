"""Find the formulas in Markdown and in HTML, where JupyterLab finds them."""

import html
import re
from collections.abc import Callable

from bs4 import BeautifulSoup
from bs4.element import NavigableString

from course_lib.publish.maths import Typesetter

_CODE = r"""^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ >]*(?P=fence)|\Z)
    | (?P<ticks>`+)(?!`)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`) | \]\([^\s)]*\)"""
# JupyterLab pairs any two dollar signs. These are money all the same.
_PRICES = r"""\$\.?\d [^$\\]* (?: \$\.?\d | [\s(]\$[^\s.,;:)] )     # $5 or $10; $5 if $x$
    | (?:(?<=\d)|(?<=\d\s)) \$[\s.,;)] [^$\\^_=]* \d\s?\$           # 5 $ or 10 $
    | (?<=\()\$\)                                                   # cost ($)
"""
_FORMULA = r"""(?P<dollar>\\{1,2}\$)
    | \$\$(?P<display>.+?)\$\$
    | BACKSLASH\[(?P<brackets>.+?)BACKSLASH\] | BACKSLASH\((?P<parentheses>.+?)BACKSLASH\)
    | (?P<environment>\\begin\{(?P<name>[A-Za-z]+\*?)\}.*?\\end\{(?P=name)\})
    | (?P<reference>\\(?:eq)?ref\{[^{}]*\})
    | (?!PRICES) \$(?P<inline>(?>\\[a-z]+\{[^{}]*\}|\\.|(?!\n\s*\n)[^$\\`])+?)\$
""".replace("PRICES", _PRICES)
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_IN_MARKDOWN = re.compile(f"(?P<code>{_CODE})|" + _FORMULA.replace("BACKSLASH", r"\\\\"), _FLAGS)
_IN_HTML = re.compile(_FORMULA.replace("BACKSLASH", r"\\"), _FLAGS)
_PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
_LEFT_AS_TEXT = ("pre", "code", "script", "style", "textarea", "svg", "math")


class HiddenFormulas:
    """Markdown would read a formula's underscores and bars as its own, so `text` has none."""

    def __init__(self, source: str) -> None:
        self._found: list[re.Match[str]] = []
        self.text = _IN_MARKDOWN.sub(self._hide, source.replace("\ue000", ""))

    def as_written(self, text: str, escape: Callable[[str], str] = str) -> str:
        return _PLACEHOLDER.sub(lambda mark: escape(self._found[int(mark[1])][0]), text)

    def typeset(self, soup: BeautifulSoup, typesetter: Typesetter, warnings: list[str]) -> None:
        for text in soup.find_all(string=_PLACEHOLDER) if self._found else ():
            if _is_prose(text):
                found = [(m.span(), self._found[int(m[1])]) for m in _PLACEHOLDER.finditer(text)]
                _replace(text, [(span, _typeset(m, typesetter, warnings)) for span, m in found])
            else:
                text.replace_with(self.as_written(text))

    def _hide(self, match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        self._found.append(match)
        return f"\ue000{len(self._found) - 1}\ue001"


def typeset_html(soup: BeautifulSoup, typesetter: Typesetter, warnings: list[str]) -> None:
    for text in filter(_is_prose, soup.find_all(string=_IN_HTML)):
        found = _IN_HTML.finditer(text)
        _replace(text, [(m.span(), _typeset(m, typesetter, warnings)) for m in found])


def _is_prose(text: NavigableString) -> bool:
    return not any(
        tag.name in _LEFT_AS_TEXT or "mathjax_ignore" in tag.get_attribute_list("class")
        for tag in text.parents
    )


def _replace(text: NavigableString, pieces: list[tuple[tuple[int, int], str]]) -> None:
    markup, done = "", 0
    for (start, end), piece in pieces:
        markup, done = markup + html.escape(text[done:start]) + piece, end
    text.replace_with(BeautifulSoup(markup + html.escape(text[done:]), "html.parser"))


def _typeset(match: re.Match[str], typesetter: Typesetter, warnings: list[str]) -> str:
    if match["dollar"]:
        return "$"
    display = match["display"] or match["brackets"] or match["environment"]
    tex = display or match["inline"] or match["parentheses"] or match["reference"]
    if match.string[: match.start()].rpartition("\n")[2].lstrip().startswith(">"):
        tex = re.sub(r"\n[ >]*>", "\n", tex)  # the margin of a quotation
    try:
        return typesetter.markup(tex, display=bool(display))
    except ValueError as error:
        warnings.append(f"the formula {' '.join(match[0].split())} is not typeset: {error}")
        return f"<code>{html.escape(match[0])}</code>"
