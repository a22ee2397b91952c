"""What a notebook shows in a widget's place when it is opened again, with a new kernel.

A saved widget is only a reference into the kernel that made it, and JupyterLab answers a dead one
with "model not found", even if the same output holds a picture. So each widget is preceded by a
*still*: a hidden output with its picture, and with the styles that show it in place of the error.
"""

import html
import os
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display, update_display
from ipywidgets import interactive

_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_NOTE = "<p>This is a saved picture. Run the cells down to this one to bring it to life.</p>"


def leave_picture(png: str, alt: str) -> None:
    """Put out the still for the explorer that is about to be shown."""
    if _in_a_served_notebook():
        # A notebook that is not trusted loses the styles, but shows the explorer's own picture.
        display(_still(_image(png, alt) + _NOTE, style="display:none"), raw=True)


def cover_interact() -> None:
    """Give a still, and a plain text that a student can read, to whatever `interact` shows."""
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.mimebundle_formatter.for_type(interactive, _show_interact)


def _show_interact(widget: interactive) -> dict[str, Any]:
    controls = ", ".join(control.description for control in widget.children[:-1])
    text = f"Run this cell to get its controls: {controls}."

    def still() -> dict[str, str]:
        saved = "".join(map(_as_html, widget.out.outputs))
        return _still(saved + _NOTE if saved else html.escape(text))

    if _in_a_served_notebook():
        # What the function drew reaches the kernel later, from the browser, and after each move.
        place = widget.model_id
        display(still(), raw=True, display_id=place)
        widget.out.observe(lambda _: update_display(still(), raw=True, display_id=place), "outputs")
    return {**widget._repr_mimebundle_(), "text/plain": text}


def _in_a_served_notebook() -> bool:
    """Jupyter's server names the session. The grader, nbval and a build have nothing to reopen."""
    is_served = "JPY_SESSION_NAME" in os.environ and "COURSE_PUBLISH" not in os.environ
    return is_served and get_ipython() is not None


def _still(content: str, style: str = "") -> dict[str, str]:
    markup = f'<style>{_STYLE}</style><div class="cl-still" style="{style}">{content}</div>'
    return {"text/html": markup, "text/plain": ""}


def _image(png: str, alt: str) -> str:
    return f'<img src="data:image/png;base64,{png}" alt="{html.escape(alt)}">'


def _as_html(output: dict[str, Any]) -> str:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "image/png" in data:
        return _image(data["image/png"], text)
    return f"<pre>{html.escape(text)}</pre>"
