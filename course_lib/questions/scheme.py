"""What an instructor writes in `solutions/NAME.py`: how each question is marked.

A scheme holds no right answers. They come from running `solutions/NAME.ipynb`.
"""

import keyword
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

SCHEME_VERSION = 1

Inputs = Callable[[Random, int], tuple[Any, ...] | None]

_TAKEN = {"check", "student", "auto", "auto_max", "written", "total", "max", "notes"}


@dataclass(frozen=True)
class Mistake:
    """A known mistake: a short `title` for the class page, and a `message` for the student.

    `wrong` is what makes it. For a `Function` it is a wrong implementation. For a `Number` it is
    a wrong value, or a function that works one out from variables of the solution notebook,
    named by its parameters. For a `Choice` it is an option's letter, a reason's number, or a
    list of these. `reread` is a section to reread, if not the question's own.
    """

    title: str
    message: str
    _: KW_ONLY
    wrong: Any
    reread: str | None = None

    def __post_init__(self) -> None:
        _require(_is_text(self.title) and _is_text(self.message), "give a title and a message")


@dataclass(frozen=True)
class _Question:
    name: str
    title: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    reread: str | None = None

    def __post_init__(self) -> None:
        name = self.name
        usable = isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)
        _require(usable, f"{name!r} must be the Python name of the answer")
        _require(name not in _TAKEN, f"{name!r} is used by the check or in grades.csv; rename it")
        _require(_is_text(self.title), f"{name} needs a short title")
        _require(_is_list_of(self.hints, str), f"{name}: hints must be a list of strings")


@dataclass(frozen=True, kw_only=True)
class _Autograded(_Question):
    points: float = 1
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(_is_amount(self.points), f"{self.name}: points must be a number above 0")
        _require(_is_list_of(self.mistakes, Mistake), f"{self.name}: give a list of Mistake(...)")


@dataclass(frozen=True, kw_only=True)
class Function(_Autograded):
    """The student writes the function `name`.

    `inputs` maps the name of each group of cases to a function `(rng, size)`, which returns a
    tuple of arguments drawn with `rng`, or None to draw again. The first group is the ordinary
    one: it counts double, and the others earn their share only once it passes.
    With `from_scratch`, an answer that calls `course_lib` or scikit-learn earns nothing.
    """

    inputs: Mapping[str, Inputs]
    from_scratch: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        groups = self.inputs if isinstance(self.inputs, Mapping) else {}
        _require(
            bool(groups) and all(_is_text(g) and callable(draw) for g, draw in groups.items()),
            f'{self.name}: inputs must look like {{"ordinary": a_function_of_rng_and_size}}',
        )
        for mistake in self.mistakes:
            _require(callable(mistake.wrong), f"{mistake.title!r}: wrong= must be a function")


@dataclass(frozen=True, kw_only=True)
class Number(_Autograded):
    """The student sets `name` to a number, or a list of numbers, right to within `tolerance`."""

    tolerance: float = 0.001

    def __post_init__(self) -> None:
        super().__post_init__()
        usable = self.tolerance == 0 or _is_amount(self.tolerance)
        _require(usable, f"{self.name}: tolerance must be a number, 0 or more")


@dataclass(frozen=True, kw_only=True)
class Choice(_Autograded):
    """The student sets `name` to a letter and, if there are reasons, `name_reason` to a number.

    The notebook's question lists the options as `- **A.** text` and reasons as `- **1.** text`.
    The choice earns half the points, and the reason the other half once the choice is right.
    """


@dataclass(frozen=True, kw_only=True)
class Written(_Question):
    """The student sets `name` to a text, which a person marks. `rubric` is {criterion: points}."""

    rubric: Mapping[str, float]

    def __post_init__(self) -> None:
        super().__post_init__()
        rubric = self.rubric if isinstance(self.rubric, Mapping) else {}
        _require(
            bool(rubric) and all(_is_text(c) and _is_amount(p) for c, p in rubric.items()),
            f'{self.name}: the rubric must look like {{"Names a metric": 1, "Says why": 2}}',
        )


Question = Function | Number | Choice | Written


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """An assignment's questions, in order. `version` is that of the scheme format: write 1."""

    version: int
    questions: Sequence[Question]

    def __post_init__(self) -> None:
        _require(
            self.version == SCHEME_VERSION,
            f"this course_lib reads schemes of version {SCHEME_VERSION}, not {self.version!r}. "
            "If the scheme is newer, update course_lib",
        )
        _require(
            bool(self.questions) and _is_list_of(self.questions, _Question),
            "questions must be a list of Function, Number, Choice and Written",
        )
        names = [question.name for question in self.questions]
        names += [f"{q.name}_reason" for q in self.questions if isinstance(q, Choice)]
        for name in names:
            _require(names.count(name) == 1, f"two answers are called {name}; rename one")


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(f"{problem}.")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float) and 0 < value < math.inf


def _is_list_of(items: object, kind: type) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)
