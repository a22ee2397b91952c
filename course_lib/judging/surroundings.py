"""What a notebook's function relies on outside itself, kept so that it can be put back."""

import builtins
import contextlib
import gc
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from course_lib.judging._code import names_in

ABSENT: Any = object()
_MAX_ITEMS = 2_000  # in a list or array that is worth a copy
_MAX_OBJECTS = 500  # looked into for one function

_names_in = lru_cache(256)(names_in)


@dataclass(frozen=True, eq=False)
class Binding:
    """What one name meant at one moment."""

    home: Any  # a dictionary of variables, a class, or a function with default arguments
    name: str
    value: Any
    copy: bytes | None  # of a list, say, which later code can change in place

    @classmethod
    def of(cls, home: Any, name: str, value: Any) -> "Binding":
        return cls(home, name, value, _copy_of(value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Binding) and self.value is other.value and self.copy == other.copy

    def holds(self) -> bool:
        return self == Binding.of(self.home, self.name, _read(self.home, self.name))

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
    objects: list[tuple[str, Any]] = []  # with the name that led to each

    def follow(name: str, attributes: frozenset[str]) -> None:
        value = instead.get(name, notebook.get(name, ABSENT))
        if name not in found:
            found[name] = Binding.of(notebook, name, value)
            objects.append((name, value))
        if value is ABSENT:
            name, value, attributes = "builtins", builtins, frozenset([name])
        if type(value) is ModuleType:
            for part in attributes & vars(value).keys():
                found[f"{name}.{part}"] = Binding(vars(value), part, vars(value)[part], None)

    follow(name, frozenset())
    seen: set[int] = set()
    for label, item in objects:  # the list grows
        if id(item) not in seen and len(seen) < _MAX_OBJECTS:
            seen.add(id(item))
            if type(item) is FunctionType and item.__globals__ is notebook:
                variables, attributes = _names_in(item.__code__)
                for variable in variables:
                    follow(variable, attributes)
            for binding in _attributes(item, notebook):
                found.setdefault(f"{label}.{binding.name}", binding)
            objects += [(label, part) for part in _inside(item, notebook) if gc.is_tracked(part)]
    return found


@contextlib.contextmanager
def put_back(surroundings: Surroundings) -> Iterator[None]:
    """For a while, the names mean what they did."""
    moved = [binding for binding in surroundings.values() if not binding.holds()]
    now = [_read(binding.home, binding.name) for binding in moved]
    for binding in moved:
        _assign(binding, binding.as_it_was())
    try:
        yield
    finally:
        for binding, value in zip(moved, now, strict=True):
            _assign(binding, value)


def _read(home: Any, name: str) -> Any:
    if type(home) is FunctionType:
        return getattr(home, name)
    return (home if type(home) is dict else vars(home)).get(name, ABSENT)


def _assign(binding: Binding, value: Any) -> None:
    home, name = binding.home, binding.name
    if type(home) is not dict:
        with contextlib.suppress(Exception):  # an enumeration, say, allows neither
            delattr(home, name) if value is ABSENT else setattr(home, name, value)
    elif value is ABSENT:
        home.pop(name, None)
    else:
        home[name] = value


def _attributes(item: Any, notebook: dict[str, Any]) -> Iterator[Binding]:
    """What a later cell can change in the student's own function, class or object."""
    kind = type(item)
    if kind is FunctionType:
        home, names = item, [n for n in ("__defaults__", "__kwdefaults__") if getattr(item, n)]
        names *= item.__globals__ is notebook
    else:
        is_class = issubclass(kind, type)
        if kind is not SimpleNamespace and not _is_theirs(item if is_class else kind, notebook):
            return
        try:
            home = item if is_class else object.__getattribute__(item, "__dict__")
        except AttributeError:
            return
        names = [name for name in (vars(item) if is_class else home) if str(name)[:2] != "__"]
    for name in names[:_MAX_OBJECTS]:
        yield Binding.of(home, name, _read(home, name))


def _is_theirs(kind: type, notebook: dict[str, Any]) -> bool:
    return bool(vars(kind).get("__module__", ABSENT) == notebook.get("__name__"))


def _inside(item: Any, notebook: dict[str, Any]) -> list[Any]:
    """Where more of the student's functions may be: in a decorator, a class, a dictionary."""
    kind = type(item)
    if kind is FunctionType:
        return [item.__closure__, item.__defaults__, item.__kwdefaults__]
    if issubclass(kind, type):
        return [*vars(item).values(), *item.__bases__] if _is_theirs(item, notebook) else []
    if item is notebook or issubclass(kind, ModuleType | CodeType) or _is_table(kind):
        return []
    too_long = kind in (list, tuple, dict, set) and len(item) > _MAX_ITEMS
    return [] if too_long else gc.get_referents(item)


def _is_table(kind: type) -> bool:
    return kind is np.ndarray or str(kind.__module__).startswith("pandas")


def _copy_of(value: Any) -> bytes | None:
    kind = type(value)
    if _is_table(kind) or kind in (list, tuple, dict, set):
        with contextlib.suppress(Exception):  # it holds something that cannot be copied
            if (value.size if _is_table(kind) else len(value)) <= _MAX_ITEMS:
                return pickle.dumps(value)
    return None
