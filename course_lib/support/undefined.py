"""A number that says why it is undefined, or what it leaves out."""

import math
from typing import Any, NoReturn, Self


class Explained(float):
    """A float in every way, except that a notebook shows its `reason` beside it.

    `sklearn` is what scikit-learn gives for the same average, if that is another number.
    """

    __slots__ = ("reason", "sklearn")
    reason: str
    sklearn: float | None

    def __new__(cls, value: float, reason: str, sklearn: float | None = None) -> Self:
        self = super().__new__(cls, value)
        object.__setattr__(self, "reason", reason)
        object.__setattr__(self, "sklearn", sklearn)
        return self

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("A metric's value cannot be changed.")

    def __reduce__(self) -> tuple[type[Self], tuple[float, str, float | None]]:
        return type(self), (float(self), self.reason, self.sklearn)

    def __str__(self) -> str:
        return str(float(self))

    def __repr__(self) -> str:
        theirs = "" if self.sklearn is None else f"; scikit-learn gives {self.sklearn:.3f}"
        return f"{self} ({'undefined: ' if math.isnan(self) else ''}{self.reason}{theirs})"


def undefined(reason: str) -> float:
    return Explained(math.nan, reason)


def reason_of(value: float) -> str | None:
    return value.reason if isinstance(value, Explained) else None


def sklearn_of(value: float) -> float | None:
    return value.sklearn if isinstance(value, Explained) else None
