"""Just enough of Jupyter for a notebook to run, with nothing drawn, installed or asked."""

import builtins
import io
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

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic in ("writefile", "file"):
            *options, name = line.split()
            with Path(name).open("a" if options else "w", encoding="utf-8") as file:
                file.write(body)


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
