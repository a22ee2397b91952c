"""Read an observation that student code could have written itself."""

from typing import Any, NamedTuple

from course_lib.judging.key import Outcome
from course_lib.judging.values import Plain, distrusted, plain

_MAX_DRAFTS = 40


class Draft(NamedTuple):
    """One version of an answer, as `Drafts.described` tells of it."""

    runs: list[int]  # of the cells that set it
    replaced: bool  # by a later answer
    changed: list[str]  # the names that meant something else for it than they do now


def drafts_in(described: Any) -> list[Draft]:
    """At least one."""
    return [
        Draft(
            [run for run in _list(draft.get("runs"))[:2] if type(run) is int],
            bool(draft.get("replaced")),
            [_text(name, 60) for name in _list(draft.get("changed"))[:10]],
        )
        for draft in map(_dict, _list(described)[:_MAX_DRAFTS] or [{}])
    ]


class Seen:
    """An observation, with anything malformed treated as absent."""

    def __init__(self, observation: Any) -> None:
        self._data = _dict(observation)
        code = _dict(self._data.get("code"))
        self.lost = _text(self._data.get("lost"), 500)
        self.library = _text(self._data.get("library"), 20)
        self.out_of_time = bool(self._data.get("out_of_time"))
        self.was_called = "lists" in self._data
        self.calls = _identifiers(code.get("calls"))
        self.reads = _identifiers(code.get("reads"))
        self.ignores_a_parameter = bool(code.get("ignores"))
        self.floors = bool(code.get("floors"))
        self.has_a_caret = bool(code.get("caret"))
        self.leaves_a_loop = bool(code.get("leaves_a_loop"))

    def has(self, name: str) -> bool:
        return name in _dict(self._data.get("values"))

    def value(self, name: str) -> Plain:
        """The value of a name. One that is not defined reads as `...`."""
        return distrusted(self._data["values"][name]) if self.has(name) else plain(...)

    def outcomes(self, style: str, count: int) -> list[Outcome]:
        """Exactly `count` outcomes, with `{}` for a call that never came back."""
        found = [_outcome(_dict(item)) for item in _list(self._data.get(style))[:count]]
        return found + [{}] * (count - len(found))


def _outcome(data: dict[str, Any]) -> Outcome:
    printed = {"printed": _text(data.get("printed"), 200)}
    if "value" in data:
        return {"value": distrusted(data["value"]), **printed}
    if "error" in data:
        return {"error": _text(data["error"], 60), "message": _text(data.get("message"), 200)}
    return {}


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any, limit: int) -> str:
    return str(plain(value[:limit])) if isinstance(value, str) else ""


def _identifiers(value: Any) -> list[str]:
    return [name for item in _list(value)[:50] if (name := _text(item, 60)).isidentifier()]
