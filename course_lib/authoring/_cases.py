"""Draw a function question's inputs, and record what the solution and each mistake make of them."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from course_lib.judging import slips
from course_lib.judging.diagnose import CRASH, alike, all_alike, is_undefined, zero_for_nan
from course_lib.judging.key import Case, MistakeKey, Outcome
from course_lib.judging.observe import outcome_of, styled
from course_lib.judging.values import Plain, leaves, plain, show, steady, with_floats
from course_lib.questions.scheme import Function
from course_lib.support.errors import CourseError

_PUBLIC_SIZES = (2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 12)
_HIDDEN_SIZES = (5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 30)
_DRAWS = 300


def make_cases(question: Function, solution: Callable[..., Any], seed: str | None) -> list[Case]:
    """The public cases, which never change, then fresh hidden ones if there is a seed."""
    taken: set[str] = set()
    drawn = [
        (group, arguments, hidden)
        for hidden in ([False] if seed is None else [False, True])
        for group in question.inputs
        for arguments in _draw(question, group, seed if hidden else None, taken)
    ]
    inputs = [arguments for _, arguments, _ in drawn]
    outcomes = outcomes_of(solution, inputs, "the solution")
    for arguments, outcome in zip(inputs, outcomes, strict=True):
        fails = f"the solution fails its own question: on the arguments {show(arguments)} it"
        if "error" in outcome:
            raise CourseError(f"{fails} raises {error_of(solution, arguments)}")
        if not _is_comparable(outcome["value"]):
            raise CourseError(
                f"{fails} gives {show(outcome['value'])}. It must return numbers or strings, or "
                "lists or a dict of them."
            )
    return [
        Case(group, arguments, outcome["value"], hidden)
        for (group, arguments, hidden), outcome in zip(drawn, outcomes, strict=True)
    ]


def _is_comparable(value: Plain) -> bool:
    return not any(x is None or (isinstance(x, dict) and "object" in x) for x in leaves(value))


def _draw(question: Function, group: str, seed: str | None, taken: set[str]) -> Iterator[Plain]:
    rng = Random(f"{question.name}/{group}" + ("" if seed is None else f"/{seed}"))
    before = len(taken)
    for size in _PUBLIC_SIZES if seed is None else _HIDDEN_SIZES:
        for _ in range(_DRAWS):
            try:
                drawn = question.inputs[group](rng, size)
            except Exception as error:
                raise CourseError(
                    f"the inputs {group!r} fail at size {size} with {type(error).__name__}: "
                    f"{error}. Return None for a size that is too small."
                ) from None
            if drawn is None:
                continue
            arguments = steady(plain(drawn))
            if not isinstance(drawn, tuple) or '{"object": ' in json.dumps(arguments):
                raise CourseError(
                    f"the inputs {group!r} must be a tuple of arguments, made of numbers, strings, "
                    "lists and dicts. For a single argument, write `return (argument,)`."
                )
            if (text := json.dumps(arguments)) not in taken:
                taken.add(text)
                yield arguments
                break
    if seed is None and len(taken) == before:
        raise CourseError(f"the inputs {group!r} gave no case in {_DRAWS} draws at any size.")


def outcomes_of(function: Callable[..., Any], inputs: Sequence[Plain], who: str) -> list[Outcome]:
    """What an instructor's function gives, whether it was written for lists or for arrays."""
    on_lists, on_arrays = (
        [_outcome(function, arguments, style) for arguments in inputs]
        for style in ("lists", "arrays")
    )
    if any(map(_is_broken, on_lists)) and not any(map(_is_broken, on_arrays)):
        return on_arrays
    for arguments, one, other in zip(inputs, on_lists, on_arrays, strict=True):
        if "value" in one and "value" in other and not alike(one, other):
            raise CourseError(
                f"on the arguments {show(arguments)}, {who} gives {show(one['value'])} with lists "
                f"and then {show(other['value'])} with arrays. Start it with np.asarray(...), "
                "and keep it free of randomness."
            )
    return on_lists


def error_of(function: Callable[..., Any], arguments: Plain) -> str:
    """With its message, which a key leaves out."""
    outcome = outcome_of(function, [styled(argument, "lists") for argument in arguments])
    return f"{outcome.get('error')}: {outcome.get('message', '')}".rstrip(": .") + "."


def _is_broken(outcome: Outcome) -> bool:
    return "error" in outcome and not alike(outcome, CRASH)


def _outcome(function: Callable[..., Any], arguments: Plain, style: str) -> Outcome:
    outcome = outcome_of(function, [styled(argument, style) for argument in arguments])
    if outcome.get("error") == "KeyboardInterrupt":
        raise KeyboardInterrupt
    if "error" in outcome:
        return {"error": outcome["error"]}
    return {"value": steady(outcome["value"])}


def slips_for(cases: Sequence[Case], floored: Callable[..., Any]) -> list[MistakeKey]:
    """The mistakes that any function can make, where these cases would show them.

    `floored` is the solution with `//` for `/`.
    """
    right = [{"value": case.expected} for case in cases]

    def changed(change: Callable[[float], float]) -> list[Outcome]:
        return [{"value": steady(with_floats(case.expected, change))} for case in cases]

    candidates = [
        (slips.ZERO_CRASHES, [CRASH if is_undefined(one) else one for one in right]),
        (slips.ZERO_IS_ZERO, [zero_for_nan(one) for one in right]),
        (slips.FLOORED, changed(math.floor)),
        (slips.FLOORED, [_outcome(floored, case.arguments, "lists") for case in cases]),
    ]
    if are_fractions([case.expected for case in cases if not case.hidden]):
        candidates.append((slips.PERCENTAGE, changed(lambda x: 100 * x)))
    found: list[MistakeKey] = []
    for diagnosis, gives in candidates:
        earlier = [right, *(slip.gives for slip in found if slip.diagnosis == diagnosis)]
        if not any(all_alike(gives, other) for other in earlier):
            found.append(MistakeKey(diagnosis, tuple(gives)))
    return found


def are_fractions(value: Plain) -> bool:
    """Could these be rates, which someone might give as percentages?"""
    sizes = [abs(x) for x in leaves(value) if isinstance(x, int | float)]
    return any(0 < size < 1 for size in sizes) and max(sizes) <= 1
