"""Answers as plain JSON, so that they are compared by value and never by their own `__eq__`.

A plain value is None, a bool, an int, a finite float, a str, a list of plain values, or one of
`{"float": "nan" | "inf" | "-inf"}`, `{"dict": [[key, value], ...]}` and `{"object": type name}`.
"""

import math
import numbers
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

Plain = Any

NAN: Plain = {"float": "nan"}
BLANK: Plain = {"object": "ellipsis"}
FLOAT_NOISE = 1e-6  # wide enough for float32
MAX_TEXT = 20_000
_MAX_ITEMS = 2_000
_MAX_DEPTH = 5
_TOO_BIG: Plain = {"object": "value too large to check"}


def plain(value: object) -> Plain:
    """`value` as plain JSON: arrays and tuples become lists, and all numbers Python's own."""
    try:
        return _plain(value, _MAX_DEPTH, iter(range(_MAX_ITEMS)))
    except OverflowError:
        return _TOO_BIG


def _plain(value: Any, depth: int, budget: Iterator[int]) -> Plain:
    if depth < 0 or next(budget, None) is None:
        raise OverflowError
    if value is None or (type(value) is int and abs(value) < 2**63):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str.__str__(value)[:MAX_TEXT].encode("utf-8", "replace").decode()
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        number = float(value)
        return number if math.isfinite(number) else {"float": str(number)}
    if isinstance(value, Mapping):
        return {"dict": [_plain(pair, depth, budget) for pair in value.items()]}
    if isinstance(value, np.ndarray) or type(value).__module__.startswith("pandas"):
        if np.size(value) > _MAX_ITEMS:
            raise OverflowError
        return _plain(np.asarray(value).tolist(), depth - 1, budget)
    if isinstance(value, Sequence | Iterator | MappingView):
        return [_plain(item, depth - 1, budget) for item in value]  # type: ignore[union-attr]
    return {"object": type(value).__name__[:60]}


def distrusted(value: Any, depth: int = _MAX_DEPTH + 2) -> Plain:
    """JSON from a student's process, cut down to a well-formed plain value."""
    if depth < 0 or (isinstance(value, list) and len(value) > _MAX_ITEMS):
        return _TOO_BIG
    match value:
        case list():
            return [distrusted(item, depth - 1) for item in value]
        case {"float": "nan" | "inf" | "-inf" as name}:
            return {"float": name}
        case {"object": str(name)}:
            return {"object": plain(name[:60])}
        case {"dict": list(pairs)} if all(isinstance(p, list) and len(p) == 2 for p in pairs):
            return {"dict": [distrusted(pair, depth - 1) for pair in pairs[:_MAX_ITEMS]]}
        case dict():
            return {"object": "dict"}
    return plain(value)


def restored(value: Plain) -> Any:
    """A fresh Python value from a plain one."""
    match value:
        case list():
            return [restored(item) for item in value]
        case {"float": name}:
            return float(name)
        case {"dict": pairs}:
            return {restored(key): restored(item) for key, item in pairs}
    return value


def is_number(value: Plain) -> bool:
    return isinstance(value, int | float) or (isinstance(value, dict) and "float" in value)


def same(got: Plain, expected: Plain, tolerance: float = FLOAT_NOISE) -> bool:
    """The one comparison. NaN equals NaN, True equals 1, and an unknown object equals nothing."""
    match got, expected:
        case (int() | float(), int() | float()):
            return math.isclose(got, expected, rel_tol=FLOAT_NOISE, abs_tol=tolerance * 1.000001)
        case (list(), list()):
            return len(got) == len(expected) and all(
                same(a, b, tolerance) for a, b in zip(got, expected, strict=True)
            )
        case ({"dict": ours}, {"dict": theirs}):
            return len(ours) == len(theirs) and all(
                any(same(a, b, tolerance) for a in ours) for b in theirs
            )
        case ({"object": _}, _):
            return False
    return bool(got == expected)


def leaves(value: Plain) -> list[Plain]:
    """The numbers and strings in a value, without the keys of its dictionaries."""
    match value:
        case list():
            return [leaf for item in value for leaf in leaves(item)]
        case {"dict": pairs}:
            return leaves([item for _, item in pairs])
    return [value]


def mapped(value: Plain, change: Callable[[Plain], Plain]) -> Plain:
    """The same shape, with `change` applied to each leaf."""
    match value:
        case list():
            return [mapped(item, change) for item in value]
        case {"dict": pairs}:
            return {"dict": [[key, mapped(item, change)] for key, item in pairs]}
    return change(value)


def with_floats(value: Plain, change: Callable[[float], Plain]) -> Plain:
    return mapped(value, lambda leaf: change(leaf) if isinstance(leaf, float) else leaf)


def roughly(value: Plain, figures: int) -> Plain:
    """With its numbers as text of a few figures, so that near-equal answers look the same."""
    return mapped(value, lambda x: f"{x + 0.0:.{figures}g}" if isinstance(x, int | float) else x)


def steady(value: Plain) -> Plain:
    """Without the last digits, which differ between machines and versions of numpy."""
    return with_floats(value, lambda number: float(f"{round(number, 12):.10g}") + 0.0)


def show(value: Plain, limit: int = 400) -> str:
    """The value much as Python would print it."""
    text = _show(value)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def _show(value: Plain) -> str:
    match value:
        case float():
            return repr(float(f"{value:.7g}"))
        case list():
            return f"[{', '.join(map(_show, value))}]"
        case {"float": name}:
            return str(name)
        case {"dict": pairs}:
            return "{" + ", ".join(f"{_show(key)}: {_show(item)}" for key, item in pairs) + "}"
        case {"object": name}:
            return "..." if value == BLANK else f"<{name}>"
    return repr(value)
