"""Who marks which answer: `markers/split.json`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from course_lib.grading.marks.line import Line
from course_lib.grading.marks.mark import code
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.versioned import load_versioned

MARKERS = "markers"
SPLIT = f"{MARKERS}/split.json"
VERSION = 1

Split = dict[str, dict[str, str]]  # by question, each student's marker


def read_split(folder: Path) -> Split:
    path = folder / SPLIT
    if not path.exists():
        return {}
    try:
        dealt = load_versioned(path.read_bytes(), VERSION, path)["dealt"]
        return {name: {s: str(m) for s, m in held.items()} for name, held in dealt.items()}
    except (AttributeError, KeyError, ValueError):
        raise CourseError(
            f"{path} is damaged. It holds no marks: delete it, and run `course split` again."
        ) from None


def write_split(folder: Path, split: Split) -> None:
    text = json.dumps({"version": VERSION, "dealt": split}, ensure_ascii=False, indent=1)
    write_atomically(folder / SPLIT, text + "\n")


def identical(lines: Iterable[Line]) -> list[list[Line]]:
    """One question's answers, with those together that have the same words on the same numbers."""
    groups: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for line in lines:
        groups[line.work, *line.text.split()].append(line)
    return list(groups.values())


def deal(split: Split, lines: Iterable[Line], markers: Sequence[str], seed: int) -> None:
    """Share out the answers to one question that need a mark, and that none of `markers` holds.

    They go at random, so that a difference between markers is not one between their answers.
    """
    groups = identical(line for line in lines if line.for_a_marker)
    if not groups:
        return
    name = groups[0][0].question.name
    groups.sort(key=lambda group: code(str(seed), name, group[0].result.student))
    held = split.setdefault(name, {})
    holders = [
        next((held[s] for line in group if held.get(s := line.result.student) in markers), None)
        for group in groups
    ]
    load = Counter(holders)
    elsewhere = Counter(m for other in split if other != name for m in split[other].values())
    for group, holder in zip(groups, holders, strict=True):
        if waiting := [line for line in group if line.awaiting or line.flags]:
            marker = holder or min(markers, key=lambda one: (load[one], elsewhere[one]))
            load[marker] += holder is None
            held.update({line.result.student: marker for line in waiting})
