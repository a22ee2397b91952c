"""How often "Work that is alike" names honest students, what it finds, and how long it takes.

    python benchmarks/copies.py [--only alarms found time]

The classes are simulated by tests/grading/cohort.py, from model-written pieces. The detector was
tuned on assignment 01 with seeds 0 to 2, so the seeds here start at 500. It reads a function's
code and not its results, so the functions are not run. Times are CPU seconds.
"""

import argparse
import itertools
import json
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from course_lib.grading.reports.copies._handed_out import handed_out
from course_lib.grading.reports.copies.groups import copies_in, groups_among
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.result import Result
from course_lib.grading.store import GradingFolder
from tests.grading.cohort import ASSIGNMENTS, DISGUISES, blanks, copied, honest_class, judged, key

Work = dict[str, str]
UNUSUAL = "one unusual function"
ANSWERS = json.loads((Path(__file__).parent / "answers.json").read_bytes())


given = cache(lambda assignment: handed_out(key(assignment)))
class_of = cache(honest_class)


def results_of(assignment: str, works: Sequence[Work]) -> list[Result]:
    return [judged(assignment, str(n), one, run_functions=False) for n, one in enumerate(works)]


def groups_of(assignment: str, works: Sequence[Work]) -> list[set[int]]:
    results = results_of(assignment, works)
    groups = groups_among(results, given(assignment), lambda stem: results[int(stem)])
    return [{int(student.stem) for student in group.students} for group in groups]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def alarms() -> None:
    header("assignment", "honest classes", "with any group", "groups", "students named")
    for assignment, (size, count) in itertools.product(
        ASSIGNMENTS, [(5, 100), (30, 30), (300, 10), (3000, 1)]
    ):
        found = [
            groups_of(assignment, honest_class(assignment, size, 500 + n)) for n in range(count)
        ]
        named = sum(len(group) for groups in found for group in groups)
        classes, groups = f"{count} of {size}", sum(map(len, found))
        row(assignment, classes, sum(map(bool, found)), groups, f"{named} of {size * count}")


def plant(assignment: str, works: list[Work], ring: range, disguise: str, seed: int) -> None:
    """The first of the ring is copied by the rest. They have answered a question of each kind."""
    rng, blank = random.Random(seed), blanks(assignment)
    questions = key(assignment).questions
    source = next(
        dict(work)
        for work in class_of(assignment, 15, -seed)
        if {q.kind for q in questions if work[q.name] != blank[q.name]}
        == {q.kind for q in questions}
    )
    works[ring[0]] = source
    if disguise == UNUSUAL:
        functions = key(assignment).function_names
        pool = [a for a in ANSWERS if a["assignment"] == assignment and a["question"] in functions]
        name, code = rng.choice([(a["question"], a["code"]) for a in pool])
        source[name] = code
    for n in ring[1:]:
        how = "renamed" if disguise == UNUSUAL else disguise
        copy = copied(source, works[n], how, assignment, seed + n)
        works[n] = works[n] | {name: copy[name]} if disguise == UNUSUAL else copy


def found() -> None:
    """A copy is found if it is in one group with its source."""
    settings = {"pairs, class of 5": (5, 2, 1, 40), "pairs, class of 300": (300, 2, 10, 4)}
    settings |= {"rings of 10 in 300": (300, 10, 2, 4), "rings of 30 in 300": (300, 30, 1, 6)}
    for assignment in ASSIGNMENTS:
        header(assignment, *settings)
        for disguise in (*DISGUISES, UNUSUAL):
            shares = []
            for size, members, rings, classes in settings.values():
                hits = []
                for seed in range(500, 500 + classes):
                    works = [*class_of(assignment, size, seed)]
                    planted = [range(n * members, (n + 1) * members) for n in range(rings)]
                    for ring in planted:
                        plant(assignment, works, ring, disguise, 1000 * seed + ring[0])
                    groups = groups_of(assignment, works)
                    hits += [
                        any({ring[0], n} <= group for group in groups)
                        for ring in planted
                        for n in ring[1:]
                    ]
                shares.append(f"{sum(hits) / len(hits):.0%} of {len(hits)}")
            row(disguise, *shares)


def all_pairs(folder: GradingFolder) -> list[tuple[int, int]]:
    """The plain way: the overlap of every two notebooks' runs of five words."""
    runs = []
    for result in folder.results():
        words = re.findall(r"\w+", " ".join(answer.source for answer in result.answers.values()))
        runs.append({hash(tuple(words[n : n + 5])) for n in range(len(words))})
    pairs = itertools.combinations(enumerate(runs), 2)
    return [(i, j) for (i, a), (j, b) in pairs if 2 * len(a & b) > max(len(a), len(b))]


def seconds(job: Callable[[GradingFolder], object], folder: GradingFolder) -> float:
    began = time.process_time()
    job(folder)
    return time.process_time() - began


def times() -> None:
    assignment = ASSIGNMENTS[1]
    header("students", "ours", "all pairs", "ratio", "ours again", "a whole refresh", "class.html")
    for size in (300, 1000, 3000):
        works = honest_class(assignment, size, 500)
        plant(assignment, works, range(30), "reworded", 500)
        with tempfile.TemporaryDirectory() as path:
            folder = GradingFolder.create(Path(path), key(assignment), seed=7)
            for result in results_of(assignment, works):
                folder.save(result)
            assert folder.key  # every report needs it, so reading it is no part of our time
            ours, peer, again = (seconds(job, folder) for job in (copies_in, all_pairs, copies_in))
            write_reports(folder)
            refresh = seconds(write_reports, folder)
            page = (folder.path / "class.html").stat().st_size
        figures = f"{ours:.2f}", f"{peer:.2f}", f"{ours / peer:.2f}", f"{again:.3f}"
        row(size, *figures, f"{refresh:.2f}", f"{page // 1000} kB")


if __name__ == "__main__":
    parts = {"alarms": alarms, "found": found, "time": times}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    for part in parser.parse_args().only:
        parts[part]()
