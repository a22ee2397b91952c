"""Just enough of Jupyter for a notebook to run, with nothing drawn, installed or asked."""

import builtins
import io
import re
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import course_lib
import course_lib.questions


class Output(io.TextIOBase):
    """Counts what each cell prints, and keeps none of it."""

    encoding = "utf-8"

    def __init__(self, limit: float, on_flood: Callable[[], object]) -> None:
        self._limit, self._on_flood = limit, on_flood
        self._cell = self._printed = 0

    def count_for(self, cell: int) -> None:
        if cell != self._cell:
            self._cell, self._printed = cell, 0

    def write(self, text: str) -> int:
        self._printed += len(text)
        if self._printed > self._limit:
            self._on_flood()
        return len(text)


class _Nothing:
    """Takes any call and does nothing: the checks, `display`, and most magics."""

    def __call__(self, *_: Any, **__: Any) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class _Shell(_Nothing):
    def getoutput(self, *_: Any) -> list[str]:
        return []

    def run_line_magic(self, magic: str, line: str) -> Any:
        """Those that give the notebook a name or a value."""
        notebook = vars(sys.modules["__main__"])
        if magic == "pylab":
            from IPython.core.pylabtools import import_pylab

            import_pylab(notebook, import_all="--no-import-all" not in line)
        elif magic == "run":
            file = line.split()[-1].removesuffix(".py") + ".py"
            made = runpy.run_path(file, notebook if "-i" in line.split() else {}, "__main__")
            notebook.update({name: made[name] for name in made if not name.startswith("__")})
        elif magic == "time":  # after an `=`; at the start of a line it is simply taken off
            return eval(line, notebook)
        return _Nothing()

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic in ("writefile", "file"):
            *options, name = line.split()
            with Path(name).open("a" if options else "w", encoding="utf-8") as file:
                file.write(body)


class Results:
    """Jupyter's names for what cells have shown: `_`, `__`, `___`, `_7` and `Out[7]`."""

    def __init__(self, notebook: dict[str, Any]) -> None:
        self._notebook = notebook
        self._out: dict[int, Any] = {}
        self._recent = dict.fromkeys(("_", "__", "___"), "")
        notebook.update(self._recent, Out=self._out, _oh=self._out)

    def add(self, value: Any, source: str, count: int) -> None:
        """`value` is that of the last line of the cell, which a semicolon hides."""
        if value is None or type(value) is _Nothing or re.search(r"; *(#.*)?$", source.rstrip()):
            return
        self._out[count] = self._notebook[f"_{count}"] = value
        if all(self._notebook.get(name, was) is was for name, was in self._recent.items()):
            self._recent = dict(zip(self._recent, (value, *self._recent.values()), strict=False))
            self._notebook.update(self._recent)  # unless the student has a `_` of their own


def stand_in_for_jupyter(output: Output) -> dict[str, Any]:
    """Take over this process's streams and `__main__`. Returns the notebook's namespace."""
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, output
    vars(builtins).update(
        display=_Nothing(), get_ipython=_Shell, input=_no_input, exit=sys.exit, quit=sys.exit
    )
    sys.breakpointhook = _Nothing()
    for package in (course_lib, course_lib.questions):
        vars(package)["Checker"] = _Nothing()
    sys.modules["__main__"] = ModuleType("__main__")
    return vars(sys.modules["__main__"])


def close_figures() -> None:
    """As Jupyter does after each cell."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _no_input(*_: object) -> NoReturn:
    raise EOFError("nobody is there to type an answer to input()")
