"""Which appearances in several grading folders are one student. Whatever is not certain is said."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from pathlib import Path
from typing import TypeVar

from course_lib.grading.lms._matching import loose_id, name_keys
from course_lib.grading.lms.appearances import Appearance
from course_lib.grading.lms.roster import words

_ENOUGH = ("canvas", "username", "email")  # other ids may be a row's or a group's number
_ANY = "any"  # an id in whichever column, or the start of an email address
_NAMED = 3
_Key = TypeVar("_Key", bound=Hashable)


@dataclass(eq=False)
class Student:
    appearances: list[Appearance]
    by_name: bool = False  # some of them have nothing else in common
    perhaps: list["Student"] = field(default_factory=list)  # other rows that may be theirs too

    @property
    def folders(self) -> set[Path]:
        return {one.folder for one in self.appearances}

    @property
    def names(self) -> list[str]:
        """As a gradebook spells them first, and without the same words in another order."""
        names: list[str] = []
        for one in sorted(self.appearances, key=lambda one: not one.listed):
            if one.name and not any(_alike(one.name, name) for name in names):
                names.append(one.name)
        return names

    def id(self, *kinds: str) -> str:
        ids = (one.ids.get(kind) for kind in kinds for one in reversed(self.appearances))
        return next(filter(None, ids), "")

    def __str__(self) -> str:
        return next(iter(self.names), "") or self.id("username", "email", "id", "canvas")


def join(appearances: Sequence[Appearance]) -> list[Student]:
    """By id, and then by name where that leaves no choice. Nobody is in one folder twice."""
    student_of = {one: Student([one]) for one in appearances}
    free = [one for one in appearances if not one.doubt]

    def merge(students: Sequence[Student], by_name: bool = False) -> None:
        whole = Student([one for student in students for one in student.appearances], by_name)
        student_of.update(dict.fromkeys(whole.appearances, whole))

    by_id = _sharing((one, key) for one in free for key in _id_keys(one))
    by_id = {key: held for key, held in by_id.items() if _apart([Student([a]) for a in held])}
    for (kind, _), holders in sorted(by_id.items(), key=lambda item: item[0][0] not in _ENOUGH):
        for one, other in combinations(holders, 2):
            pair = student_of[one], student_of[other]
            if _apart(pair) and _is_proof(kind, one, other, pair):
                merge(pair)

    # A file of one's own may be named with an id in place of a name.
    handles = {loose_id(one.name) for one in free if not one.ids}
    by_name = _sharing((one, key) for one in free for key in _spellings(one, handles))
    for students in _connected([student_of[one] for one in held] for held in by_name.values()):
        if _apart(students) and not any(map(_differ, combinations(students, 2))):
            merge(students, by_name=True)

    clues = [(kind in _ENOUGH, held) for (kind, _), held in by_id.items() if kind != _ANY]
    for strong, holders in [*clues, *((False, held) for held in by_name.values())]:
        students = list(dict.fromkeys(student_of[one] for one in holders))
        for student in students:
            others = (s for s in students if s is not student and (strong or _apart((student, s))))
            student.perhaps = [*dict.fromkeys([*student.perhaps, *islice(others, _NAMED)])][:_NAMED]
    return list(dict.fromkeys(student_of.values()))


def _sharing(pairs: Iterable[tuple[Appearance, _Key]]) -> dict[_Key, list[Appearance]]:
    holders = defaultdict(list)
    for one, key in pairs:
        holders[key].append(one)
    return {key: held for key, held in holders.items() if len(held) > 1}


def _id_keys(one: Appearance) -> list[tuple[str, str]]:
    keys = [(kind, loose_id(text)) for kind, text in one.ids.items()]
    return [*dict.fromkeys([*keys, *((_ANY, text.partition("@")[0]) for _, text in keys)])]


def _spellings(one: Appearance, handles: set[str]) -> list[str]:
    ids = [text for _, text in _id_keys(one)] if one.ids else [loose_id(one.name)]
    keys = [*name_keys(one.name), *(f"id {text}" for text in ids if text and text in handles)]
    return [*dict.fromkeys(filter(None, keys))]


def _is_proof(kind: str, one: Appearance, other: Appearance, pair: Sequence[Student]) -> bool:
    """Whether an id of this kind makes one student of the two who have it."""
    if one.name and other.name and _alike(one.name, other.name):
        return kind != _ANY or not _differ(pair)
    nameless = not (one.name and other.name)
    return (kind in _ENOUGH or nameless) and not _differ(pair)


def _alike(one: str, other: str) -> bool:
    ours, theirs = set(words(one)), set(words(other))
    return ours <= theirs or theirs <= ours or not set(name_keys(one)).isdisjoint(name_keys(other))


def _apart(students: Sequence[Student]) -> bool:
    """Whether no folder has two of them."""
    folders = [folder for student in students for folder in student.folders]
    return len(folders) == len(set(folders))


def _differ(pair: Sequence[Student]) -> bool:
    """Whether both have an id of some kind, and not the same."""
    ours, theirs = (
        {key for one in student.appearances for key in _id_keys(one) if key[0] != _ANY}
        for student in pair
    )
    kinds = {kind for kind, _ in ours} & {kind for kind, _ in theirs}
    return bool(kinds - {kind for kind, _ in ours & theirs})


def _connected(groups: Iterable[list[Student]]) -> list[list[Student]]:
    """The groups, with those that overlap put together."""
    group_of: dict[Student, dict[Student, None]] = {}
    for group in groups:
        earlier = {id(known): known for s in group if (known := group_of.get(s))}
        whole = dict.fromkeys([*(s for known in earlier.values() for s in known), *group])
        group_of.update(dict.fromkeys(whole, whole))
    return [list(g) for g in {id(g): g for g in group_of.values()}.values() if len(g) > 1]
