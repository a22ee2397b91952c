"""Which students share what the others do not, without comparing every pair.

A shared trait weighs as much as it is rare. Students whose work is much the same count as one
when rarity is worked out, or else thirty copies would make each other look common.
"""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from course_lib.grading.reports.copies._traits import Kind, Part

Work = Mapping[tuple[str, Kind], Part]


@dataclass(frozen=True)
class _Rule:
    weight: float  # of a trait, against a bit of rarity; runs overlap, so each is worth little
    share: float  # of the smaller answer, that two must share before any of it counts
    least: int  # traits, likewise; more than a stock sentence has
    family: float | None  # of all their traits of this kind, that makes students count as one
    unseen: int  # classmates to imagine who lack the trait; in a class of five, few have anything
    crowd: float = 1  # of the class; what more have was handed out, if not where we could see it
    free: float = 0  # taken off each answer's weight, since a function has only so many forms


_RULES: dict[Kind, _Rule] = {
    "prose": _Rule(weight=0.5, share=0.4, least=18, family=0.4, unseen=30),
    "comments": _Rule(weight=0.4, share=0.7, least=8, family=None, unseen=20),
    "code": _Rule(weight=0.13, share=0.8, least=20, family=0.8, unseen=22, crowd=0.6, free=3),
    "wrong": _Rule(weight=2.5, share=1, least=1, family=0.7, unseen=30),
}
_COMMON = 3  # bits: what one in eight has weighs nothing
_ENOUGH = 10  # bits, beyond those that picking a pair out of the class takes
_CANDIDATES = 3  # for each student and kind
_NEIGHBOURS = 12  # on each side, among those who have a trait
_LOOKS = 600  # for each student and kind


@dataclass(frozen=True)
class Match:
    first: int
    second: int
    weight: float
    shared: tuple[Part, ...]


def matches(works: Sequence[Work]) -> list[Match]:
    indexes = {kind: _Index(works, kind) for kind in _RULES}
    pairs = {pair for index in indexes.values() for pair in index.pairs()}
    enough = _ENOUGH + 2 * math.log2(len(works) or 1)
    found = (_weighed(works, indexes, *pair) for pair in sorted(pairs))
    return [match for match in found if match.weight >= enough]


def _weighed(works: Sequence[Work], indexes: Mapping[Kind, "_Index"], a: int, b: int) -> Match:
    total, parts = 0.0, []
    for place, mine in works[a].items():
        if theirs := works[b].get(place):
            rule, shared = _RULES[mine.kind], mine.traits & theirs.traits
            needed = max(rule.least, rule.share * min(len(mine.traits), len(theirs.traits)))
            bits = indexes[mine.kind].rarity(shared, a, b) if len(shared) >= needed else 0
            if (weight := rule.weight * bits - rule.free) > 0:
                total += weight
                parts.append(Part(*place, shared))
    return Match(a, b, total, tuple(parts))


class _Index:
    """Who has each trait of one kind."""

    def __init__(self, works: Sequence[Work], kind: Kind) -> None:
        self._rule = _RULES[kind]
        self._traits = [
            frozenset[int]().union(*(part.traits for part in work.values() if part.kind == kind))
            for work in works
        ]
        self._holders: dict[int, list[int]] = defaultdict(list)
        for student, traits in enumerate(self._traits):
            for trait in traits:
                self._holders[trait].append(student)
        self._sizes = {trait: len(holders) for trait, holders in self._holders.items()}
        crowd = max(2, self._rule.crowd * len(works))
        self._crowded = {trait for trait, size in self._sizes.items() if size > crowd}
        self._traits = [traits - self._crowded for traits in self._traits]
        self._likest = [self._likest_to(student) for student in range(len(works))]
        self._heads = self._families()
        held: dict[int, set[int]] = defaultdict(set)
        for head, traits in zip(self._heads, self._traits, strict=True):
            held[head] |= traits
        self._families_with = Counter(chain.from_iterable(held.values()))
        room = len(held) + self._rule.unseen
        self._bits = [max(0, math.log2(room / max(1, n)) - _COMMON) for n in range(room)]

    def pairs(self) -> Iterator[tuple[int, int]]:
        for student, likest in enumerate(self._likest):
            for other in {*likest, self._heads[student]} - {student}:
                yield min(student, other), max(student, other)

    def rarity(self, traits: frozenset[int], a: int, b: int) -> float:
        """In bits. The two count as one."""
        twice = self._heads[a] != self._heads[b]
        return sum(
            self._bits[self._families_with[trait] - twice] for trait in traits - self._crowded
        )

    def _likest_to(self, student: int) -> list[int]:
        """Those who have most of this student's rarest traits."""
        met: list[int] = []
        for trait in sorted(self._traits[student], key=self._sizes.__getitem__):
            holders = self._holders[trait]
            if len(holders) > 1:
                place = bisect(holders, student)
                met += holders[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
            if len(met) > _LOOKS:
                break
        votes = Counter(met)
        del votes[student]
        return [other for other, _ in votes.most_common(_CANDIDATES)]

    def _families(self) -> list[int]:
        """Each student's head. All are like the head, so no chain of near things makes a family."""
        heads: dict[int, int] = {}
        liked = Counter(chain.from_iterable(self._likest))
        for student in sorted(range(len(self._traits)), key=lambda one: -liked[one]):
            near = (heads[other] for other in self._likest[student] if other in heads)
            heads[student] = next((head for head in near if self._akin(student, head)), student)
        return [heads[student] for student in range(len(heads))]

    def _akin(self, a: int, b: int) -> bool:
        mine, theirs, share = self._traits[a], self._traits[b], self._rule.family
        if share is None:
            return False
        return len(mine & theirs) >= max(2, share * max(len(mine), len(theirs)))
