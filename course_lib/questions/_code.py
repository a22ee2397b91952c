"""What a function's compiled code says about it, for slips that outputs alone cannot prove."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_CONSTANT = {"LOAD_CONST", "RETURN_CONST"}


def is_blank(function: object) -> bool:
    """Is its body only a docstring, `...` or `pass`?"""
    return isinstance(function, FunctionType) and all(
        step.opname in _IDLE or (step.opname in _CONSTANT and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def facts_about(function: object) -> dict[str, Any]:
    """The notebook's functions that it `calls`, the lists and arrays there that it `reads`,
    whether it `ignores` a parameter, and whether it `floors` with `//`.
    """
    if not isinstance(function, FunctionType):
        return {}
    notebook, code = function.__globals__, function.__code__
    steps = list(_steps(code))
    used = {name for step in steps if _loads_local(step) for name in _names(step)}
    ignores = not used.issuperset(code.co_varnames[: code.co_argcount])
    calls: list[str] = []
    reads: list[str] = []
    for step in steps:  # the list grows as helpers are found
        name = step.argval
        if step.opname != "LOAD_GLOBAL" or name in calls or name in reads:
            continue
        value = notebook.get(name)
        if isinstance(value, FunctionType) and value.__globals__ is notebook:
            calls.append(name)
            steps.extend(_steps(value.__code__))
        elif isinstance(value, list | tuple | np.ndarray):
            reads.append(name)
    floors = any(step.opname == "BINARY_OP" and "//" in step.argrepr for step in steps)
    return {"calls": calls, "reads": reads, "ignores": ignores, "floors": floors}


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


def _loads_local(step: dis.Instruction) -> bool:
    return "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF"


def _names(step: dis.Instruction) -> tuple[str, ...]:
    """From Python 3.13, one instruction can load two variables."""
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)
