"""What a wrong number's value says about its cause.

The more values that are tried, the likelier it is that one fits by chance. So a number must fit
to every digit that it has, and must have more digits to be put down to two causes than to one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from course_lib.judging import _number_slips as number_slips
from course_lib.judging import slips
from course_lib.judging.key import Diagnosis, QuestionKey
from course_lib.judging.values import Plain, leaves, same
from course_lib.judging.verdict import Place
from course_lib.support.wording import ORDINALS, series

TYPED, SURE, EXACT = 2, 3, 12  # a number is read as having at least so many decimals
_NOISE = 1e-9
_MOST_SHUFFLED = 5  # numbers in a list

Numbers = Sequence[Plain]  # a list's, or just the one


class Cause(NamedTuple):
    """Either any one of the mistakes would give the answer, or they give it `together`."""

    mistakes: tuple[Diagnosis, ...]
    together: bool = False
    places: tuple[Place, ...] = ()

    def after(self, *first: Diagnosis) -> "Cause":
        mistakes = tuple(dict.fromkeys((*first, *self.mistakes[: 2 if self.together else 1])))
        return Cause(mistakes, len(mistakes) > 1, self.places)


class _Wrong(NamedTuple):
    diagnosis: Diagnosis
    gives: Numbers


def decimals_of(number: float) -> int:
    """How many it was typed with, or ten figures' worth if it was calculated."""
    figures, _, power = f"{number:.9e}".partition("e")
    return max(len(figures.rstrip("0").partition(".")[2]) - int(power), 0)


def agrees(got: Plain, true: Plain, least: int) -> bool:
    """Is `got` the same as `true`, or `true` rounded or cut short?"""
    if same(got, true, _NOISE):
        return True
    if not (isinstance(got, int | float) and isinstance(true, int | float)) or got * true <= 0:
        return False
    step = 10.0 ** -max(decimals_of(got), least - TYPED * (abs(got) >= 10))
    return -step / 2 - _NOISE <= abs(true) - abs(got) < step - _NOISE


@dataclass(frozen=True)
class Miss:
    """A wrong answer of the right form. `least` is `EXACT` if it cannot have been rounded."""

    question: QuestionKey
    got: Numbers
    least: int = TYPED
    may_floor: bool = True  # the cell has a `//`, or is not known

    def plain_cause(self) -> Cause | None:
        """One mistake that the question lists, too few decimals, or a percentage."""
        for found in (replace(self, least=EXACT)._known(), self._rounded(), self._known()):
            if found:
                return Cause(found)
        percentage = self._percentage
        return Cause((percentage,)) if percentage and self._as_fraction._is_near() else None

    def deeper_cause(self) -> Cause | None:
        """What is found once a percentage, an order or 1 − x is undone, or with two mistakes."""
        found = next(self._undone(), None)
        if not found and self._percentage and any(abs(x) > 1 for x in self._finite):
            fraction = self._as_fraction
            single = (cause for cause in fraction._undone() if not cause.together)
            cause = Cause(known) if (known := fraction._known()) else next(single, None)
            found = cause and cause.after(self._percentage)
        return found or replace(self, least=max(self.least, SURE))._place_by_place()

    def places(self) -> str:
        """Which of a list's numbers are right, as a sentence, if some are."""
        wrong = self._wrong_places
        right = [place for place in range(len(self.got)) if place not in wrong]
        if not right or len(self.got) > len(ORDINALS):
            return ""
        return f" Your {_named(right)} {'is' if len(right) == 1 else 'are'} right."

    @cached_property
    def _answer(self) -> Numbers:
        return leaves(self.question.expected)

    @property
    def _finite(self) -> list[float]:
        return [x for x in self.got if isinstance(x, int | float)]

    @property
    def _percentage(self) -> Diagnosis | None:
        """A key lists this slip if its answer is made of fractions."""
        listed = (mistake.diagnosis for mistake in self.question.mistakes)
        return next((one for one in listed if one.title == slips.PERCENTAGE.title), None)

    @property
    def _as_fraction(self) -> "Miss":
        return replace(self, got=[x / 100 if isinstance(x, int | float) else x for x in self.got])

    @property
    def _listed(self) -> list[_Wrong]:
        possible = (
            m for m in self.question.mistakes if self.may_floor or m.diagnosis != slips.FLOORED
        )
        return [_Wrong(m.diagnosis, leaves(m.gives[0])) for m in possible]

    @property
    def _methods(self) -> list[_Wrong]:
        """Those listed, without the slips that any fraction's key has."""
        return [w for w in self._listed if w.diagnosis not in (self._percentage, slips.FLOORED)]

    def _fits_at(self, place: int, true: Plain) -> bool:
        got = self.got[place]
        if agrees(got, true, self.least):
            return True
        # An instructor may have typed a mistake's value to a few decimals.
        may_be_rounded = not self.question.exact_mistakes and isinstance(true, float)
        return (
            may_be_rounded and same(got, true, self.question.tolerance) and agrees(true, got, TYPED)
        )

    def _fits(self, gives: Numbers) -> bool:
        """Where a mistake leaves a number right, being right is enough."""
        wrong = self._wrong_places
        return len(gives) == len(self.got) and all(
            self._fits_at(place, true) or (place not in wrong and same(true, right, _NOISE))
            for place, (true, right) in enumerate(zip(gives, self._answer, strict=True))
        )

    @cached_property
    def _wrong_places(self) -> list[int]:
        pairs = enumerate(zip(self.got, self._answer, strict=True))
        return [at for at, (got, right) in pairs if not same(got, right, self.question.tolerance)]

    def _is_near(self) -> bool:
        """Right, but perhaps for its rounding."""
        return all(agrees(self.got[at], self._answer[at], self.least) for at in self._wrong_places)

    def _known(self) -> tuple[Diagnosis, ...]:
        return tuple(dict.fromkeys(w.diagnosis for w in self._listed if self._fits(w.gives)))

    def _rounded(self) -> tuple[Diagnosis, ...]:
        return (slips.ROUNDED_TOO_FAR,) * self._is_near()

    def _undone(self) -> Iterator[Cause]:
        sure = replace(self, least=max(self.least, SURE))
        shuffles = [*self._shuffles()]
        yield from (Cause((order,)) for order, miss in shuffles if miss._is_near())
        yield from (Cause((w.diagnosis,)) for w in self._opposites() if self._fits(w.gives))
        for first, second, gives in self.question.pairs:
            if sure._fits(leaves(gives)):
                both = (self.question.mistakes[at].diagnosis for at in (first, second))
                yield Cause(tuple(both), together=True)
        for order, miss in shuffles:
            yield from (Cause((known,)).after(order) for known in miss._known())
        for wrong in self._methods if self._percentage else ():
            # 1 minus a round number is another, which may have come from anywhere.
            is_telling = self.least == EXACT or any(decimals_of(x) >= SURE for x in self._finite)
            if is_telling and _are_shares(wrong.gives) and sure._fits([1 - x for x in wrong.gives]):
                yield Cause((number_slips.COMPLEMENT,)).after(wrong.diagnosis)

    def _shuffles(self) -> Iterator[tuple[Diagnosis, "Miss"]]:
        """With each other order undone. Those that the question has a name for come first."""
        places = range(len(self.got))
        if len(places) > _MOST_SHUFFLED:
            return
        named = []
        for order in [*permutations(places)][1:]:
            shuffled = [self._answer[at] for at in order]
            name = next((w.diagnosis for w in self._listed if same(shuffled, w.gives)), None)
            named.append((name, [self.got[order.index(at)] for at in places]))
        for name, got in sorted(named, key=lambda pair: pair[0] is None):
            yield name or number_slips.ORDER, replace(self, got=got)

    def _opposites(self) -> list[_Wrong]:
        if not _are_shares(self._answer):
            return []
        return [
            _Wrong(number_slips.COMPLEMENT, [1 - x for x in self._answer]),
            _Wrong(number_slips.UPSIDE_DOWN, [1 / x for x in self._answer]),
        ]

    def _place_by_place(self) -> Cause | None:
        """One or two mistakes that between them account for each wrong number of a list."""
        if not 1 < len(self.got) <= len(ORDINALS):
            return None
        wrong = self._wrong_places
        accounts: list[tuple[Diagnosis, list[int]]] = []
        for one in [*self._listed, *self._opposites()]:
            pairs = enumerate(zip(one.gives, self._answer, strict=False))
            spoils = [at for at, (x, right) in pairs if not same(x, right, self.question.tolerance)]
            fitted = [at for at in spoils if at in wrong and self._fits_at(at, one.gives[at])]
            if fitted == spoils:
                accounts.insert(0, (one.diagnosis, fitted))
            elif fitted and not any(same(self.got[at], x) for at in fitted for x in self._answer):
                message = f"Look at your {_named(fitted)}. {one.diagnosis.message}"
                accounts.append((replace(one.diagnosis, message=message), fitted))
        for some in [*combinations(accounts, 1), *combinations(accounts, 2)]:
            if sorted(at for _, fitted in some for at in fitted) == wrong:
                return Cause(tuple(diagnosis for diagnosis, _ in some), len(some) > 1)
        return None


def _are_shares(numbers: Numbers) -> bool:
    return all(isinstance(x, float) and 0 < x < 1 for x in numbers)


def _named(places: Sequence[int]) -> str:
    return series((ORDINALS[at] for at in places), "and") + " number" + "s" * (len(places) > 1)
