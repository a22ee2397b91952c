"""What a key knows besides the mistakes that its givens or its inputs keep apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import Any

from course_lib.authoring._cases import outcomes_of
from course_lib.authoring.asks import Formula, KnownMistake
from course_lib.judging.diagnose import all_alike
from course_lib.judging.key import MistakeKey, QuestionKey
from course_lib.judging.values import Plain, leaves, plain, same, steady, with_floats
from course_lib.questions.scheme import Mistake


@dataclass(frozen=True)
class FurtherNumbers:
    """Rarer mistakes, and two mistakes at once. Whichever could pass for another is left out."""

    rarer: Sequence[Mistake]
    changing: Sequence[KnownMistake]  # those that say what they do to the formula
    formula: Formula
    case: Any

    def added_to(self, key: QuestionKey, keyed: Callable[[Mistake], MistakeKey]) -> QuestionKey:
        key = replace(key, exact_mistakes=True)
        for known in map(keyed, self.rarer):
            if _has_room_for(known.gives[0], key):
                key = replace(key, mistakes=(*key.mistakes, known))
        for pair in self._pairs(key):
            if _has_room_for(pair[-1], key):
                key = replace(key, pairs=(*key.pairs, pair))
        return key

    def _pairs(self, key: QuestionKey) -> Iterator[tuple[int, int, Plain]]:
        for (first, one), (second, other) in _in_twos(self.changing, key):
            assert one.does and other.does
            try:
                gives = one.does(partial(other.does, self.formula), self.case)
            except ZeroDivisionError:
                continue
            yield first, second, steady(plain(gives))


@dataclass(frozen=True)
class FurtherFunctions:
    """Two mistakes at once in a function. Only the public cases are kept for them."""

    mistakes: Sequence[KnownMistake]
    varied: Callable[[dict[str, Any]], Callable[..., Any]]

    def added_to(self, key: QuestionKey) -> QuestionKey:
        cases = [case for case in key.cases if not case.hidden]
        taken = [[{"value": case.expected} for case in cases], *(m.gives for m in key.mistakes)]
        changing = [known for known in self.mistakes if known.changes]
        for (first, one), (second, other) in _in_twos(changing, key):
            wrong = self.varied(dict(one.changes + other.changes))
            who = f"{one.title!r} with {other.title!r}"
            gives = outcomes_of(wrong, [case.arguments for case in cases], who)
            if not any(all_alike(gives, outcomes) for outcomes in taken):
                taken.append(gives)
                key = replace(key, pairs=(*key.pairs, (first, second, gives)))
        return key


def _in_twos(
    mistakes: Sequence[KnownMistake], key: QuestionKey
) -> Iterator[tuple[tuple[int, KnownMistake], ...]]:
    """Those that can be made together, each with its place in the key."""
    listed = [(known.diagnosis.title, known.diagnosis.message) for known in key.mistakes]
    placed = [
        (listed.index(words), m) for m in mistakes if (words := (m.title, m.message)) in listed
    ]
    for pair in permutations(placed, 2):
        (first, one), (second, other) = pair
        is_repeated = one.changes and other.changes and first > second
        clashes = one.title == other.title or dict(one.changes).keys() & dict(other.changes)
        if not (is_repeated or clashes):
            yield pair


def _has_room_for(gives: Plain, key: QuestionKey) -> bool:
    """Only the answer needs a wide berth, since a mistake is matched to the digits typed."""
    rounded = with_floats(key.expected, lambda x: round(x, 2))
    taken = [*(known.gives[0] for known in key.mistakes), *(pair[-1] for pair in key.pairs)]
    return (
        len(leaves(gives)) == (key.length or 1)
        and all(isinstance(x, int | float) for x in leaves(gives))
        and not same(gives, key.expected, 2 * key.tolerance)
        and not any(same(gives, other) for other in (rounded, *taken))
    )
