"""What a notebook was when it was handed out: which assignment, edition, questions and numbers."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from course_lib.judging.key import AnswerKey
from course_lib.support.notebook import Notebook

_CHECKER = re.compile(
    r"""(?m)^[^#\n]{0,80}\bChecker\(\s*["']([\w. -]{1,80})["'](?:,\s*edition *= *(\d{1,4}))?"""
)


def assignments_named(code: Mapping[int, str]) -> list[str]:
    """What the notebook's `cl.Checker("...")` cells say it is."""
    return [name for name, _ in _checkers(code)]


def share_of_answers(key: AnswerKey, *cells: Mapping[int, str]) -> float:
    """How many of the assignment's answers are at least mentioned as code, from 0 to 1."""
    text = "\n".join(source for part in cells for source in part.values())
    patterns = (rf"\b(def|as) +{q.name}\b|\b{q.name} *[=,:]" for q in key.questions)
    return sum(bool(re.search(pattern, text)) for pattern in patterns) / len(key.questions)


def edition_of(notebook: Notebook, code: Mapping[int, str], key: AnswerKey) -> int:
    """The build puts it in the stamp and in the check cell, and leaves out a 1.

    A notebook that has lost both is of the edition whose answers it has.
    """
    stamp = _stamp(notebook, key)
    said = [stamp.get("edition", 1)] if stamp else []
    said += [int(number or 1) for name, number in _checkers(code) if name == key.assignment]
    if said := [number for number in said if type(number) is int and number > 0]:
        return int(max(said))
    return max(range(key.latest, 0, -1), key=lambda n: share_of_answers(key.edition(n), code))


def changed_since(notebook: Notebook, key: AnswerKey) -> Iterator[str]:
    """A student can edit the stamp, so a difference is told to a person and changes no mark."""
    asked = _stamp(notebook, key).get("asked")
    if not isinstance(asked, dict):
        return
    added = [f"`{q.name}`" for q in key.questions if q.name not in asked]
    if added or len(asked) != len(key.questions):
        lacks = f", and never had {', '.join(added)}" * bool(added)
        yield (
            f"This notebook was handed out with other questions{lacks}. To grade it on its own, "
            "the instructor can keep the old list as an earlier edition."
        )
    if other := [f"`{q.name}`" for q in key.questions if asked.get(q.name, q.numbers) != q.numbers]:
        yield (
            f"The numbers in {', '.join(other)} have changed since this notebook was handed out, "
            "and it was marked on the new ones. The instructor can put them back, and grade again."
        )


def _stamp(notebook: Notebook, key: AnswerKey) -> dict[str, Any]:
    stamp = notebook["metadata"].get("course")
    return stamp if isinstance(stamp, dict) and stamp.get("assignment") == key.assignment else {}


def _checkers(code: Mapping[int, str]) -> list[tuple[str, str]]:
    return _CHECKER.findall("\n".join(code.values()))
