"""A cell's outputs, with what its plain ipywidgets show put where no kernel is needed."""

from typing import Any

Output = dict[str, Any]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def text_of(value: Any) -> str:
    """A notebook stores text as one string or as a list of lines."""
    return "".join(value) if isinstance(value, list) else str(value)


def without_kernel(outputs: list[Output], widgets: dict[str, dict[str, Any]]) -> list[Output]:
    """Text printed in a row is joined. What an Output widget holds goes before the widget."""
    shown: list[Output] = []
    for output in outputs:
        if view := output.get("data", {}).get(WIDGET_VIEW):
            others = dict(widgets)  # as a widget can be shown inside itself
            leaves = _leaves(view["model_id"], others)
            held = [each for leaf in leaves if _name(leaf) == "Output" for each in leaf["outputs"]]
            controls = [leaf for leaf in leaves if _name(leaf) != "Output"]
            about = {
                "controls": ", ".join(filter(None, map(_setting, controls))),
                "unshown": [_name(control) for control in controls if not _setting(control)],
            }
            shown += without_kernel(held, others)
            shown.append({**output, "metadata": {**output["metadata"], **about}})
        elif shown and "name" in output and shown[-1].get("name") == output["name"]:
            shown[-1]["text"] += output["text"]
        else:
            shown.append(dict(output))
    return shown


def _leaves(widget: str, widgets: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    """Take out the states of the widgets inside a box, or of this one if it is no box."""
    state = widgets.pop(widget.removeprefix("IPY_MODEL_"), {})
    if isinstance(state.get("children"), list):
        return [leaf for child in state["children"] for leaf in _leaves(str(child), widgets)]
    return [state]


def _setting(state: dict[str, Any]) -> str:
    """Where the control of a plain ipywidget stands, such as "threshold = 0.5"."""
    value = state.get("value")
    if isinstance(state.get("index"), int) and state.get("_options_labels"):
        value = state["_options_labels"][state["index"]]
    if value is None or not state.get("description"):
        return ""
    return f"{state['description']} = {f'{value:g}' if isinstance(value, float) else value}"


def _name(state: dict[str, Any]) -> str:
    name = state.get("_anywidget_id") or state.get("_model_name", "unknown")
    return str(name).rpartition(".")[2].removesuffix("Model")
