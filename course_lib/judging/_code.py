"""What a function's compiled code says about it, for slips that outputs alone cannot prove."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_CONSTANT = {"LOAD_CONST", "RETURN_CONST"}
_PREFIX = 4  # bytes of EXTENDED_ARG that may come before the instruction that a jump is for


def is_blank(function: object) -> bool:
    """Is its body only a docstring, `...` or `pass`?"""
    return isinstance(function, FunctionType) and all(
        step.opname in _IDLE or (step.opname in _CONSTANT and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def facts_about(function: object) -> dict[str, Any]:
    """The notebook's functions that it `calls`, the data there that it `reads`, whether it
    `ignores` a parameter, `floors` with `//`, has a `caret`, or `leaves_a_loop` at once.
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
        elif _is_data(name, value):
            reads.append(name)
    operators = {step.argrepr.rstrip("=") for step in steps if step.opname == "BINARY_OP"}
    return {
        "calls": calls,
        "reads": reads,
        "ignores": ignores,
        "floors": "//" in operators,
        "caret": "^" in operators,
        "leaves_a_loop": _leaves_a_loop(code),
    }


def names_in(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """The variables from outside that it reads, and the attributes that it takes of anything."""
    steps = list(_steps(code))
    return (
        frozenset(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")),
        frozenset(step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")),
    )


def _is_data(name: str, value: object) -> bool:
    """An example's lists, or counts left over from it. `nan` and a `CONSTANT` are neither."""
    if isinstance(value, int | float | np.number):
        return value == value and (name in ("TP", "FP", "FN", "TN") or not name.isupper())
    return isinstance(value, list | tuple | np.ndarray)


def _leaves_a_loop(code: CodeType) -> bool:
    """Is there a `for` that nothing jumps back to?"""
    steps = list(dis.get_instructions(code))
    targets = [step.argval for step in steps if "BACKWARD" in step.opname]
    starts = [step.offset for step in steps if step.opname == "FOR_ITER"]
    return any(all(not 0 <= start - to <= _PREFIX for to in targets) for start in starts)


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
