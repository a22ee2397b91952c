"""Check single arguments: a count, a cost, one of a few words."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

from course_lib.support.display import listed


def plain(value: Any) -> Any:
    """A numpy scalar as the Python value that it stands for."""
    return value.item() if isinstance(value, np.generic) else value


def count(value: Any, name: str, *, least: int = 0) -> int:
    """A Python int, which cannot overflow."""
    if type(value) is int and value >= least:
        return value
    value = plain(value)
    whole = isinstance(value, Integral) or (isinstance(value, Real) and value % 1 == 0)
    if not whole or value < least:
        raise ValueError(f"{name} must be a whole number, {least:,} or more, but it is {value!r}.")
    return int(value)


def real(value: Any, name: str) -> float:
    value = plain(value)
    if not isinstance(value, Real) or value != value:
        raise ValueError(f"{name} must be a number, but it is {value!r}.")
    return value if isinstance(value, int) else float(value)


def non_negative(value: Any, name: str) -> float:
    checked = real(value, name)
    if not 0 <= checked < math.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, but it is {checked!r}.")
    return checked


def fraction(value: Any, name: str) -> float:
    checked = real(value, name)
    if not 0 <= checked <= 1:
        cure = f" For {checked:g}%, write {checked / 100:g}." if 1 < checked <= 100 else ""
        raise ValueError(f"{name} must be between 0 and 1, but it is {checked!r}.{cure}")
    return checked


def one_of(value: Any, name: str, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        known = listed(list(options), most=len(options))
        raise ValueError(f"{name} cannot be {value!r}. The choices are {known}.")
    return value


def check_level(level: float) -> float:
    if fraction(level, "level") in (0, 1):
        raise ValueError(f"level must be above 0 and below 1, such as 0.95, but it is {level}.")
    return float(level)


def check_resampling(resamples: int, seed: int) -> tuple[int, int]:
    return count(resamples, "resamples", least=100), count(seed, "seed")


def check_rate(successes: int, trials: int, level: float) -> tuple[int, int, float]:
    k, n, level = count(successes, "successes"), count(trials, "trials"), check_level(level)
    if k > n:
        raise ValueError(f"There cannot be {k:,} successes in {n:,} trials. Give successes first.")
    return k, n, level


def check_redrawable(cases: int) -> int:
    if cases >= 2**53:
        raise ValueError(f"{cases:,} cases are too many to redraw. Use wilson_interval for a rate.")
    return cases
