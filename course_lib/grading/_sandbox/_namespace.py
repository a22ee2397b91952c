"""The student's notebook as it runs, one statement at a time."""

import ast
import codeop
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from course_lib.grading._sandbox._jupyter import close_figures
from course_lib.grading._sandbox._statements import Parsed, describe, statements_of
from course_lib.questions._key import Probe
from course_lib.questions._observe import Observation, observe


class Namespace:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._statements: list[Parsed] = []
        self._compile = codeop.Compile()  # remembers `from __future__ import ...`
        self._compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._answers: set[str] = set()  # the names of the functions that are asked for
        self._called: set[str] = set()
        self._functions: dict[str, Any] = {}  # each name's last definition as a function
        self._held: dict[str, Any] = {}
        self._cell = 0
        self._loop: Any = None

    def read(
        self, cells: list[tuple[int, str]], functions: list[str], written: list[str]
    ) -> list[dict[str, Any]]:
        code = "\n".join(source for _, source in cells)
        self._answers = set(functions)
        self._called = set(re.findall(r"(?<![\w.])(?<!def )(\w+) ?\(", code))
        for number, source in cells:
            self._statements += statements_of(number, source, written)
            file = _file_name(number)
            linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        if "await" in code or "async" in code:  # now, since on Windows a loop needs a socket
            import asyncio

            self._loop = asyncio.new_event_loop()
            asyncio.set_event_loop(self._loop)
        return [vars(statement) for statement, _ in self._statements]

    def cell_of(self, index: int) -> int:
        return self._statements[index][0].cell

    def run(self, index: int) -> dict[str, Any]:
        statement, node = self._statements[index]
        assert node is not None
        try:
            if statement.cell != self._cell:
                self._cell = statement.cell
                close_figures()
            self._run_forgivingly(node)
        except MemoryError:
            raise
        except BaseException as error:  # exit() too
            missing = error.name if isinstance(error, NameError) else None
            return {"error": describe(error), "missing": missing}
        finally:
            self._remember_functions(node, statement.binds)
        return {}

    def hold(self, names: list[str]) -> dict[str, Any]:
        """Put back the values held so far, and hold those of `names` until the next call."""
        self._names.update(self._held)
        self._held = {name: self._names[name] for name in names if name in self._names}
        return {}

    def observe(self, probe: Probe, before_call: Callable[[], object]) -> Observation:
        if probe["kind"] != "function":
            return observe(probe, self._names, seconds=None)
        self._names.update({n: f for n, f in self._functions.items() if n in self._answers})
        with self._functions_put_back():
            return observe(probe, self._names, seconds=None, before_call=before_call)

    def _run_forgivingly(self, node: ast.stmt) -> None:
        try:
            self._execute(node)
        except TypeError as error:
            if "object is not callable" not in str(error):
                raise
            with self._functions_put_back():
                self._execute(node)

    def _execute(self, node: ast.stmt) -> None:
        code = self._compile(ast.Module([node], []), _file_name(self._cell), "exec")  # type: ignore[arg-type]
        result = eval(code, self._names)
        if code.co_flags & inspect.CO_COROUTINE:
            self._loop.run_until_complete(result)

    def _remember_functions(self, node: ast.stmt, binds: list[str]) -> None:
        """A later import of the same name does not displace the student's own function."""
        imports = isinstance(node, ast.Import | ast.ImportFrom)
        for name in self._answers if "*" in binds else binds:
            displaces = imports and name in self._functions
            if callable(self._names.get(name)) and not displaces and name not in self._held:
                self._functions[name] = self._names[name]

    @contextmanager
    def _functions_put_back(self) -> Iterator[None]:
        """For a while, names that are called but now hold a number are functions again."""
        names = self._called & self._functions.keys() & self._names.keys()
        reused = {name: self._names[name] for name in names if not callable(self._names[name])}
        self._names.update({name: self._functions[name] for name in reused})
        try:
            yield
        finally:
            for name, value in reused.items():
                if self._names.get(name) is self._functions[name]:
                    self._names[name] = value


def _file_name(cell: int) -> str:
    return f"cell {cell}"
