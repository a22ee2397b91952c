"""Runs in a lesson's kernel: notes what the lesson reads, and what is in its figures."""

import json
import os
import sys
from pathlib import Path
from typing import Any

_READS = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
_UNTRACEABLE = {"os.system", "pty.spawn", "os.forkpty", "subprocess.Popen", "socket.connect"}
_paths: set[str] = set()
_untraceable: list[str] = []


def prepare(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _about)
    sys.addaudithook(_audit)


def report(path: str) -> None:
    """Write down the files that the outputs depend on, or null if they cannot be known."""
    modules = {
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    }
    read = sorted(_paths | {file for file in modules if isinstance(file, str)})
    Path(path).write_text(json.dumps(None if _untraceable else read), encoding="utf-8")


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _READS:
        if event == "os.listdir" and sys._getframe(1).f_code.co_name == "_fill_cache":
            return  # `import` looking round; the modules that it finds are reported anyway
        if isinstance(arguments[0], str | bytes | os.PathLike):
            _paths.add(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100 (runs very often)
    elif event in _UNTRACEABLE and not _is_housekeeping():
        _untraceable.append(event)


def _is_housekeeping() -> bool:
    """Libraries run programs to list fonts and count cores, which changes no result."""
    frame: Any = sys._getframe()
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(
            ("matplotlib.font_manager", "joblib", "platform", "ctypes", "asyncio.s")
        ):
            return True
        frame = frame.f_back
    return False


def _about(figure: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    return {}, {"figure_titles": _titles(figure), "seams": _seams(figure)}


def _seams(figure: Any) -> list[float]:
    """Where the panels of one row meet, as shares of the width, if each can be read alone."""
    places = [place for ax in figure.axes if (place := ax.get_subplotspec())]
    grids = {place.get_topmost_subplotspec().get_gridspec() for place in places}
    is_shared = (
        figure.texts
        or figure.legends
        or any(
            other.get_position(original=True).x0 != ax.get_position(original=True).x0
            for ax in figure.axes
            for other in ax.get_shared_y_axes().get_siblings(ax)
        )
    )
    if is_shared or {grid.nrows for grid in grids} != {1}:
        return []
    widths = grids.pop().get_width_ratios()
    return [float(sum(widths[:n]) / sum(widths)) for n in range(1, len(widths))]


def _titles(figure: Any) -> str:
    titles = [figure.get_suptitle()]
    for ax in figure.axes:
        title = ax.get_title() or ax.get_title("left") or ax.get_title("right")
        x, y = ax.get_xlabel(), ax.get_ylabel()
        titles.append(": ".join(filter(None, [title, f"{y} against {x}" if x and y else ""])))
    return ". ".join(dict.fromkeys(" ".join(title.split()) for title in titles if title))
