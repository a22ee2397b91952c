"""A feedback page as a notebook, since Canvas returns it under the name of the student's own.

Jupyter drops a page's style sheet, so the few classes that carry meaning become plain tags, which
every theme and editor draws. The cells are Markdown: they need no trust and no kernel.
"""

import html
import re
from html.parser import HTMLParser

from course_lib.support.notebook import dump_notebook, python_metadata

_OPENING = (
    "*This is feedback on your notebook, not the notebook itself. Do not save it over yours.*"
)
_BY_CLASS = {
    "note": ("<blockquote>", "</blockquote>"),
    "label": ("<p><b>", "</b></p>"),
    "head": ('<div style="margin-bottom:1em">', "</div>"),
    "big": ("<b>", "</b>"),
}
_BY_TAG = {
    "a": ("", ""),  # the places that they lead to lose their names
    "dt": ("<p><b>", "</b>: "),
    "dd": ("", "</p>"),
    "dl": ("", ""),
    "header": ("", ""),
    "section": ("", ""),
    "table": ('<table style="margin-left:0">', "</table>"),
}
_EMPTY = ("br", "hr")
_MATHS = re.compile(r"[$\\]")


def feedback_notebook(page: str) -> bytes:
    reader = _Cells()
    reader.feed(page[page.index("<main>") + len("<main>") : page.rindex("</main>")])
    reader.close()
    bodies = filter(None, ("".join(parts).strip() for parts in reader.cells))
    cells = [
        {
            "cell_type": "markdown",
            "id": f"part-{n}",
            "metadata": {"editable": False},
            "source": text,
        }
        for n, text in enumerate([_OPENING, *(f"<div>{body}</div>" for body in bodies)])
    ]
    notebook = {"cells": cells, "metadata": python_metadata(), "nbformat": 4, "nbformat_minor": 5}
    return dump_notebook(notebook).encode("utf-8", "replace")


class _Cells(HTMLParser):
    """A cell for each section, on one line: after a blank one, Markdown would read the text."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[list[str]] = [[]]
        self._open = [("", " ")]  # what ends each element, and a line within it

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _EMPTY:
            self.cells[-1].append(f"<{tag}>")
            return
        if tag == "section":
            self.cells.append([])
        classes = (dict(attrs).get("class") or "").split()
        styled = [_BY_CLASS[name] for name in classes if name in _BY_CLASS]
        start, end = styled[0] if styled else _BY_TAG.get(tag, (f"<{tag}>", f"</{tag}>"))
        if tag in ("td", "th"):
            start = f'<{tag} colspan="{dict(attrs).get("colspan", 1)}" style="text-align:left">'
        line_end = self._open[-1][1]
        if tag == "pre":
            line_end = "&#10;"
        elif tag == "blockquote" or "lines" in classes:
            line_end = "<br>"
        self._open.append((end, line_end))
        self.cells[-1].append(start)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _EMPTY:
            self.cells[-1].append(self._open.pop()[0])

    def handle_data(self, data: str) -> None:
        text = html.escape(data, quote=False).replace("`", "&#96;")
        text = _MATHS.sub(lambda sign: f"<span>&#{ord(sign[0])};</span>", text)  # ends a formula
        self.cells[-1].append(re.sub(r"\r\n|[\r\n]", self._open[-1][1], text))
