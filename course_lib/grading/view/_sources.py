"""The view's files, for JupyterLab and for a marker's own page."""

from pathlib import Path

_SHARED = ("drawing.js", "twins.js", "saving.js", "finding.js", "view.js")


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def script(start: str) -> str:
    """The view, and then the file that starts it."""
    return "".join(map(source, (*_SHARED, start)))
