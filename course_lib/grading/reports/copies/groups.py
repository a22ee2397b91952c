"""The groups of students whose work is alike, from stored results. It changes no mark."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from course_lib.grading.reports.copies._exhibits import Exhibit, exhibits
from course_lib.grading.reports.copies._handed_out import handed_out
from course_lib.grading.reports.copies._matching import Match, Work, matches
from course_lib.grading.reports.copies._runs import Run
from course_lib.grading.reports.copies._traits import Part, Traits
from course_lib.grading.result import Result
from course_lib.grading.store import GradingFolder
from course_lib.support.files import checksum
from course_lib.support.wording import counted

# Traits that a notebook needs before its being the same as another says anything.
_SAME_ANSWERS, _SAME_FILE = 60, 30
_PAIRS_SHOWN = 3  # of a group
_ROOM = 300_000  # characters of the page, for all the pairs that are shown

_latest: dict[Hashable, list["Group"]] = {}


@dataclass(frozen=True)
class Student:
    name: str
    stem: str
    vanished: bool


@dataclass(frozen=True)
class Pair:
    first: Student
    second: Student
    identical: bool
    questions: tuple[str, ...]
    exhibits: tuple[Exhibit, ...] = ()  # if the page has room


@dataclass
class Group:
    students: list[Student]
    pairs: list[Pair]  # the fewest that link them all, the most alike first

    @property
    def identical(self) -> bool:
        return all(pair.identical for pair in self.pairs)


def copies_in(folder: GradingFolder) -> list[Group]:
    """Marking asks at every pause, so the last finding is kept until a result changes."""
    files = [folder.path / "grading.json", *map(folder.result_path, folder.stems())]
    stats = (file.stat() for file in files)
    state = (folder.path, *((one.st_ino, one.st_mtime_ns, one.st_size) for one in stats))
    if (groups := _latest.get(state)) is None:
        groups = groups_among(folder.results(), handed_out(folder.key), folder.result)
        _latest.clear()
        _latest[state] = groups
    return groups


def groups_among(
    results: Iterable[Result], given: frozenset[Run], reread: Callable[[str], Result]
) -> list[Group]:
    """The most alike first. Only the results that are shown are read again, by their stems."""
    traits = Traits(given)
    students: list[Student] = []
    works: list[Work] = []
    links: list[Match] = []
    firsts: dict[Hashable, int] = {}
    for this, result in enumerate(one for one in results if one.answers):
        parts = tuple(traits.parts_of(result))
        students.append(Student(result.student, result.file_stem, result.vanished))
        works.append({(part.question, part.kind): part for part in parts if part.telling})
        if (whole := _whole(result, parts)) and firsts.setdefault(whole, this) != this:
            links.append(Match(firsts[whole], this, math.inf, parts))
    links += sorted(matches(works), key=lambda match: -match.weight)

    trees = _trees(links)
    groups = [_group(tree, students) for tree in trees]
    room = _ROOM
    for group, place, link in _worth_showing(groups, trees):
        if room > 0:
            pair = group.pairs[place]
            both = reread(pair.first.stem), reread(pair.second.stem)
            shown = tuple(exhibits(*both, link.shared, traits.runs))
            group.pairs[place] = replace(pair, exhibits=shown)
            room -= sum(exhibit.size for exhibit in shown)
    return groups


def _whole(result: Result, parts: Sequence[Part]) -> str:
    """The same for notebooks that are the same, or "" if this one has too little in it."""
    size = sum(len(part.traits) for part in parts)
    if size < _SAME_ANSWERS:
        return result.digest if size >= _SAME_FILE else ""
    return checksum(ascii([answer.source for answer in result.answers.values()]).encode())


def _trees(links: Sequence[Match]) -> list[list[Match]]:
    """Each group's links, without those between students whom earlier links have joined."""
    above: dict[int, int] = {}

    def root(student: int) -> int:
        while student in above:
            student = above[student]
        return student

    kept = []
    for link in links:
        low, high = sorted([root(link.first), root(link.second)])
        if low != high:
            above[high] = low
            kept.append(link)
    trees: dict[int, list[Match]] = {}
    for link in kept:
        trees.setdefault(root(link.first), []).append(link)
    return list(trees.values())


def _group(tree: Sequence[Match], students: Sequence[Student]) -> Group:
    members = sorted({one for link in tree for one in (link.first, link.second)})
    pairs = [
        Pair(
            students[link.first],
            students[link.second],
            identical=link.weight == math.inf,
            questions=tuple(dict.fromkeys(part.question for part in link.shared)),
        )
        for link in tree
    ]
    return Group([students[one] for one in members], pairs)


def _worth_showing(
    groups: Sequence[Group], trees: Sequence[Sequence[Match]]
) -> Iterator[tuple[Group, int, Match]]:
    """Every group's first pair comes before any second. One identical pair stands for the rest."""
    for turn in range(_PAIRS_SHOWN):
        for group, tree in zip(groups, trees, strict=True):
            places = [n for n, pair in enumerate(group.pairs) if not (n and pair.identical)]
            for place in places[turn : turn + 1]:
                yield group, place, tree[place]


def about_copies(groups: Sequence[Group]) -> list[str]:
    """For the command's summary. It names nobody."""
    students = counted(sum(len(group.students) for group in groups), "student")
    line = (
        f"{students} in {counted(len(groups), 'group')} handed in work that is alike. "
        "class.html shows it side by side; no mark is changed."
    )
    return [line] if groups else []
