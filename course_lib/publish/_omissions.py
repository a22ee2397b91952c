"""Name the outputs that only Jupyter can show, so that none is left out in silence."""

from course_lib.publish.executing.outputs import WIDGET_VIEW, Output, text_of

_KNOWN = {
    "plotly": "a Plotly figure",
    "vega": "a Vega or Altair chart",
    "bokeh": "a Bokeh figure",
    "holoviews": "a HoloViews figure",
    "javascript": "JavaScript",
    "application/pdf": "a PDF",
}


def needs_jupyter(output: Output) -> str:
    """What an output with no picture, HTML or prose holds beyond its plain text; "" if nothing."""
    data = output.get("data", {})
    if WIDGET_VIEW in data:
        widgets = dict.fromkeys(output.get("metadata", {}).get("unshown", []))
        return f"a widget ({', '.join(widgets)})" if widgets else ""
    kinds = [kind for kind in data if kind != "text/plain"]
    known = (name for word, name in _KNOWN.items() if any(word in kind for kind in kinds))
    return next(known, f"an output of type {kinds[0]}" if kinds else "")


def complaint(output: Output) -> str:
    """The first line of what a cell wrote to stderr, which is for its author and not the room."""
    lines = text_of(output["text"]).strip().splitlines() if output.get("name") == "stderr" else []
    return lines[0][-160:] if lines else ""
