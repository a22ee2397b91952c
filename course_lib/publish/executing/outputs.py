"""Turn a kernel's messages into cell outputs, as JupyterLab would."""

from dataclasses import dataclass, field
from typing import Any

Output = dict[str, Any]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def text_of(value: Any) -> str:
    """A notebook stores text as one string or as a list of lines."""
    return "".join(value) if isinstance(value, list) else str(value)


@dataclass
class Recorder:
    """Outputs that `interact` would capture stay in the cell, so they show with no kernel."""

    _widgets: dict[str, dict[str, Any]] = field(default_factory=dict)
    _displays: dict[str, list[Output]] = field(default_factory=dict)
    _capturing: list[str] = field(default_factory=list)
    _cell: list[tuple[str, Output]] = field(default_factory=list)  # (capturing widget, output)
    _to_clear: set[str] = field(default_factory=set)

    def receive(self, kind: str, content: dict[str, Any]) -> None:
        area = self._capturing[-1] if self._capturing else ""
        if kind in ("comm_open", "comm_msg"):
            self._update_widget(content["comm_id"], content["data"].get("state") or {})
        elif kind == "clear_output":
            self._to_clear.add(area)
            if not content.get("wait"):
                self._clear(area)
        elif kind == "update_display_data":
            for output in self._displays.get(content["transient"]["display_id"], []):
                output.update(data=content["data"], metadata=content["metadata"])
        elif kind in ("stream", "display_data", "execute_result", "error"):
            self._clear(area)
            self._add(area, kind, content)

    def finish_cell(self) -> list[Output]:
        outputs = [output for _, output in self._cell]
        self._cell, self._to_clear = [], set()
        return outputs

    def _clear(self, area: str) -> None:
        if area in self._to_clear:
            self._to_clear.remove(area)
            self._cell = [(a, o) for a, o in self._cell if a != area or o["output_type"] == "error"]

    def _add(self, area: str, kind: str, content: dict[str, Any]) -> None:
        output = {"output_type": kind, **{k: v for k, v in content.items() if k != "transient"}}
        if kind == "stream" and self._cell:
            last_area, last = self._cell[-1]
            if last_area == area and last.get("name") == output["name"]:
                last["text"] += output["text"]
                return
        if display := (content.get("transient") or {}).get("display_id"):
            self._displays.setdefault(display, []).append(output)
        if view := output.get("data", {}).get(WIDGET_VIEW):
            leaves = self._leaves(view["model_id"])
            output["metadata"]["controls"] = ", ".join(filter(None, map(_setting, leaves)))
            output["metadata"]["unshown"] = [_name(leaf) for leaf in leaves if _is_lost(leaf)]
        self._cell.append((area, output))

    def _update_widget(self, widget: str, state: dict[str, Any]) -> None:
        self._widgets.setdefault(widget, {}).update(state)
        if "msg_id" in state:
            self._capturing = [other for other in self._capturing if other != widget]
            self._capturing += [widget] if state["msg_id"] else []

    def _leaves(self, widget: str) -> list[dict[str, Any]]:
        """The states of the widgets inside a box, or of this one if it is no box."""
        state = self._widgets.get(widget.removeprefix("IPY_MODEL_"), {})
        if isinstance(state.get("children"), list):
            return [leaf for child in state["children"] for leaf in self._leaves(str(child))]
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


def _is_lost(state: dict[str, Any]) -> bool:
    """A control is put in words, and what an Output captures stays in the cell."""
    return bool(state.get("outputs")) if _name(state) == "Output" else not _setting(state)
