"""What a question of the bank returns for one set of givens: words, solution and mistakes."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypedDict, Unpack

from course_lib.judging.key import Kind
from course_lib.questions.scheme import Inputs, Mistake

RIGHT: Literal["right"] = "right"

Formula = Callable[[Any], Any]


class Words(str):
    """A paragraph or hint that exams, quizzes and drills replace with `paper`, even if empty."""

    paper: str | None

    def __new__(cls, *lines: str, paper: str | None = None) -> Self:
        words = super().__new__(cls, "\n".join(lines))
        words.paper = paper
        return words


class Code(Words):
    """A cell that the student is given. Any other string is a paragraph of Markdown.

    Unless it only spells out a little data, its question needs a computer, or else a `paper`.
    """


@dataclass(frozen=True, kw_only=True)
class KnownMistake(Mistake):
    """A mistake that many questions can share, each in its own words. Make one with `mistake`."""

    ways: tuple[Any, ...] = ()  # `wrong` is the first
    does: Callable[[Formula, Any], Any] | None = None
    changes: tuple[tuple[str, Any], ...] = ()  # the arguments that it gives to `Ask.varied`

    def when(self, **changes: Any) -> Self:
        """The same mistake, as what the question's `varied` gives with these arguments."""
        plain = replace(self, wrong=None, ways=(), changes=tuple(changes.items()))
        return replace(plain, does=lambda formula, case: formula(case | changes))

    def saying(self, message: str, *wrong: Any, reread: str | None = None) -> Self:
        """The same mistake, in the words of one story."""
        return replace(self, message=message).giving(*wrong, reread=reread)

    def giving(self, *wrong: Any, reread: str | None = None) -> Self:
        """The same mistake and message, with what it comes to in one question."""
        ways = wrong or self.ways
        return replace(self, wrong=next(iter(ways), None), ways=ways, reread=reread or self.reread)


def mistake(
    title: str,
    message: str,
    *wrong: Any,
    reread: str | None = None,
    does: Callable[[Formula, Any], Any] | None = None,
) -> KnownMistake:
    """Each of `wrong` is one way to make it: see `Ask`. Without any, `does(formula, case)` is."""
    return KnownMistake(title, message, wrong=None, reread=reread, does=does).giving(*wrong)


Menu = Mapping[str, KnownMistake | Literal["right"]]


class _Extras(TypedDict, total=False):
    hints: Sequence[str]
    again: str
    recap: str
    after: Sequence[str]
    needs_computer: bool


def _checked(extras: _Extras) -> _Extras:
    """`Ask` itself would take another kind's argument, and ignore it."""
    if stray := min(extras.keys() - _Extras.__annotations__.keys(), default=None):
        raise TypeError(f"this kind of question takes no {stray}=. See docs/writing-questions.md.")
    return extras


@dataclass(frozen=True)
class Ask:
    """Make one with `Ask.number`, `Ask.choice`, `Ask.function` or `Ask.written`.

    Each takes paragraphs and `Code`, in order, and optionally:

    hints           plain text, one at a time
    again           opens the prompt when an earlier question has already set the story's scene
    recap           what someone away from the notebook must be told first, if not the scene
    after           paragraphs and `Code` that follow the check
    needs_computer  keeps it off paper, if its parts do not show that it needs one
    """

    kind: Kind
    parts: tuple[str, ...]
    hints: Sequence[str] = ()
    again: str = ""
    recap: str = ""
    after: Sequence[str] = ()
    blanks: Sequence[str] = ()
    by_hand: Sequence[str] = ()
    needs_computer: bool = False
    solution: str = ""
    working: Sequence[str] = ()
    mistakes: Sequence[KnownMistake] = ()
    rarer: Sequence[KnownMistake] = ()
    formula: Formula | None = None
    case: Any = None
    varied: Callable[..., Any] | None = None
    tolerance: float = 0.0
    inputs: Mapping[str, Inputs] = field(default_factory=dict)
    menus: tuple[Menu, ...] = ()
    rubric: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def number(
        cls,
        *parts: str,
        solution: str,
        working: Sequence[str] = (),
        mistakes: Sequence[KnownMistake] = (),
        rarer: Sequence[KnownMistake] = (),
        tolerance: float = 0.001,
        formula: Formula | None = None,
        case: Any = None,
        varied: Callable[..., Any] | None = None,
        blanks: Sequence[str] = (),
        by_hand: Sequence[str] = (),
        **extras: Unpack[_Extras],
    ) -> Self:
        """The answer is what the expression `solution` gives, after the lines of `working`.

        A mistake's `wrong` is a value, or a function of the notebook's variables, by name. A
        shared mistake that `does` something needs none, if the answer is `formula(case)`.

        Givens are drawn until they keep the `mistakes` apart, so a new one can change everyone's
        numbers. The `rarer` ones never do: each is named only where the givens leave room for it.

        In place of a `formula`, `varied()` may give the answer, with a keyword argument for each
        step that can go wrong. Mistakes made with `.when(step=...)` are then named in pairs too.

        On paper, `blanks` says what each number of a list is called, and `by_hand` gives the
        working and then the solution as arithmetic, if they use a given cell.
        """
        ask = cls(
            "number",
            parts,
            solution=solution,
            working=working,
            mistakes=mistakes,
            **_checked(extras),
        )
        ask = replace(ask, blanks=blanks, by_hand=by_hand)
        if varied:
            formula, case = (lambda changes: varied(**changes)), {}
        return replace(
            ask, rarer=rarer, tolerance=tolerance, formula=formula, case=case, varied=varied
        )

    @classmethod
    def function(
        cls,
        *parts: str,
        solution: Callable[..., Any],
        inputs: Mapping[str, Inputs],
        mistakes: Sequence[KnownMistake] = (),
        formula: Formula | None = None,
        case: Callable[..., Any] | None = None,
        varied: Callable[..., Any] | None = None,
        **extras: Unpack[_Extras],
    ) -> Self:
        """`solution` is copied into the notebook, and students get its first line and docstring.

        A mistake's `wrong` is a function of the same arguments or, if there is a `case`, of
        `case(*arguments)`. So is `formula`, which a shared mistake that `does` something needs.
        So is what `varied(...)` returns, for the mistakes made with `.when`: see `Ask.number`.
        """
        if not inspect.isfunction(solution):
            raise ValueError(
                "define the solution with `def`, inside the question, and give its name."
            )
        source = textwrap.dedent(inspect.getsource(solution)).rstrip()
        ask = cls("function", parts, solution=source, mistakes=mistakes, **_checked(extras))
        return replace(ask, inputs=inputs, formula=formula, case=case, varied=varied)

    @classmethod
    def choice(
        cls,
        *parts: str,
        options: Menu,
        reasons: Menu | None = None,
        why: str = "",
        **extras: Unpack[_Extras],
    ) -> Self:
        """Each option and reason is `RIGHT`, or carries its mistake. `why` is the working."""
        menus = (options, reasons) if reasons else (options,)
        for menu in menus:
            meanings = menu.values() if isinstance(menu, Mapping) else [None]
            if not all(one == RIGHT or isinstance(one, KnownMistake) for one in meanings):
                raise ValueError('write options as {"text": RIGHT, "other text": mistake(...)}.')
        return cls("choice", parts, solution=why, menus=menus, **_checked(extras))

    @classmethod
    def written(
        cls, *parts: str, solution: str, rubric: Mapping[str, float], **extras: Unpack[_Extras]
    ) -> Self:
        """`solution` is a model answer. A person marks by the `rubric`, {criterion: points}."""
        return cls("written", parts, solution=solution, rubric=rubric, **_checked(extras))
