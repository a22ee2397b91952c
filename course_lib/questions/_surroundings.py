"""What a notebook's function relies on outside itself, kept so that it can be put back."""

import builtins
import contextlib
import gc
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from course_lib.questions._code import names_in

ABSENT: Any = object()
_MAX_ITEMS = 2_000  # in a list or array that is worth a copy
_MAX_OBJECTS = 500  # looked into for one function

_names_in = lru_cache(256)(names_in)


@dataclass(frozen=True, eq=False)
class Binding:
    """What one name meant at one moment."""

    home: dict[str, Any]  # the notebook's variables, or a module's
    name: str
    value: Any
    copy: bytes | None  # of a list, say, which later code can change in place

    @classmethod
    def of(cls, home: dict[str, Any], name: str, value: Any) -> "Binding":
        return cls(home, name, value, _copy_of(value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Binding) and self.value is other.value and self.copy == other.copy

    def holds(self) -> bool:
        return self == Binding.of(self.home, self.name, self.home.get(self.name, ABSENT))

    def as_it_was(self) -> Any:
        if self.copy is not None and self.copy != _copy_of(self.value):
            with contextlib.suppress(Exception):
                return pickle.loads(self.copy)
        return self.value


Surroundings = dict[str, Binding]  # by the name as it is typed: `sum`, `np.mean`


def surroundings_of(
    name: str, notebook: dict[str, Any], instead: Mapping[str, Any]
) -> Surroundings:
    """Every name that calling `name` may read, itself and its helpers' names included.

    `instead` overrides the notebook's variables. None of the student's functions is called.
    """
    found: Surroundings = {}
    objects: list[Any] = []

    def follow(name: str, attributes: frozenset[str]) -> None:
        value = instead.get(name, notebook.get(name, ABSENT))
        if name not in found:
            found[name] = Binding.of(notebook, name, value)
            objects.append(value)
        if value is ABSENT:
            name, value, attributes = "builtins", builtins, frozenset([name])
        if type(value) is ModuleType:
            for part in attributes & vars(value).keys():
                found[f"{name}.{part}"] = Binding(vars(value), part, vars(value)[part], None)

    follow(name, frozenset())
    seen: set[int] = set()
    for item in objects:  # the list grows
        if id(item) not in seen and len(seen) < _MAX_OBJECTS:
            seen.add(id(item))
            if type(item) is FunctionType and item.__globals__ is notebook:
                variables, attributes = _names_in(item.__code__)
                for variable in variables:
                    follow(variable, attributes)
            objects += filter(gc.is_tracked, _inside(item, notebook))
    return found


@contextlib.contextmanager
def put_back(surroundings: Surroundings) -> Iterator[None]:
    """For a while, the names mean what they did."""
    moved = [binding for binding in surroundings.values() if not binding.holds()]
    now = [binding.home.get(binding.name, ABSENT) for binding in moved]
    for binding in moved:
        _assign(binding, binding.as_it_was())
    try:
        yield
    finally:
        for binding, value in zip(moved, now, strict=True):
            _assign(binding, value)


def _assign(binding: Binding, value: Any) -> None:
    if value is ABSENT:
        binding.home.pop(binding.name, None)
    else:
        binding.home[binding.name] = value


def _inside(item: Any, notebook: dict[str, Any]) -> list[Any]:
    """Where more of the student's functions may be: in a decorator, a class, a dictionary."""
    kind = type(item)
    if kind is FunctionType:
        return [item.__closure__, item.__defaults__, item.__kwdefaults__]
    if issubclass(kind, type):
        is_theirs = vars(item).get("__module__") == notebook.get("__name__")
        return [*vars(item).values(), *item.__bases__] if is_theirs else []
    if item is notebook or issubclass(kind, ModuleType | CodeType):
        return []
    too_long = kind in (list, tuple, dict, set) and len(item) > _MAX_ITEMS
    return [] if too_long else gc.get_referents(item)


def _copy_of(value: Any) -> bytes | None:
    kind = type(value)
    if kind in (list, dict, set, np.ndarray):
        with contextlib.suppress(Exception):  # it holds something that cannot be copied
            if (value.size if kind is np.ndarray else len(value)) <= _MAX_ITEMS:
                return pickle.dumps(value)
    return None
