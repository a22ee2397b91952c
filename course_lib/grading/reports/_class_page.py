"""class.html: how the class did, and what to teach again."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass

from course_lib.grading.marks.split import read_split
from course_lib.grading.marks.totals import maximum
from course_lib.grading.reports._tally import Tally, UnknownTally
from course_lib.grading.reports.copies.groups import copies_in
from course_lib.grading.reports.templates import render
from course_lib.grading.result import Answer
from course_lib.grading.store import GradingFolder
from course_lib.judging.key import QuestionKey

_MOST_BARS = 14
_UNKNOWN_SHOWN = 8


@dataclass(frozen=True)
class Bar:
    """The students with at least `low` marks and fewer than `high`."""

    low: int
    high: int
    students: int


def class_page(folder: GradingFolder, tally: Tally) -> str:
    totals, most = tally.totals, maximum(tally.key)
    return render(
        "class",
        tally=tally,
        maximum=most,
        median=statistics.median(totals) if totals else None,
        mean=round(statistics.fmean(totals), 1) if totals else None,
        bars=histogram(totals, most),
        questions=sorted(
            tally.questions.values(), key=lambda q: math.inf if q.share is None else q.share
        ),
        unknown=[_with_example(folder, group) for group in tally.unknown()[:_UNKNOWN_SHOWN]],
        copies=copies_in(folder),
        split=read_split(folder.path),
    )


def histogram(totals: list[float], most: float) -> list[Bar]:
    """Equal bars of a whole number of marks, from 0 to the one that holds full marks."""
    width = math.ceil((most + 1) / _MOST_BARS)
    counts = Counter(int(total // width) for total in totals)
    return [Bar(n * width, (n + 1) * width, counts[n]) for n in range(int(most // width) + 1)]


def _with_example(folder: GradingFolder, group: UnknownTally) -> tuple[int, QuestionKey, Answer]:
    found, name = folder.result(group.stem).outcome, group.question
    question = folder.key.question(name).in_slot(found.slots.get(name))
    return group.students, question, found.answers[name]
