"""What a notebook was when it was handed out: which assignment, edition, questions and numbers."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from course_lib.grading.result import Findings
from course_lib.grading.run._first_release import unwarned
from course_lib.judging.key import AnswerKey
from course_lib.judging.own_numbers import MOST_EARLIER, RECORD, TERM_COMMENT, Draw, normal_id
from course_lib.support.notebook import Notebook

_CHECKER = re.compile(
    r"""(?m)^[^#\n]{0,80}\bChecker\(\s*["']([\w. -]{1,80})["'](?:,\s*edition *= *(\d{1,4}))?"""
)
_ID = re.compile(r"(?m)^[^#\n]{0,80}\bChecker\([^()]{0,200}?\bstudent\s*=([^,)]{0,300})")
_LITERAL = re.compile(
    r"""\s*(?:(["'])(?P<text>[^"'\\]*)\1|(?P<digits>\d[\d_]*)(?:\.0*)?)\s*(?:#.*)?"""
)
_TERM = re.compile(rf"(?m)^{TERM_COMMENT}(.+)")
_MOST = 300  # records, ids, or letters of a term; only a forged notebook has more


@dataclass(frozen=True)
class Ids:
    """The student ids in a notebook."""

    typed: tuple[str, ...]  # into a `Checker`, the lowest cell's first
    shown: Mapping[str, str]  # by question: whose numbers its saved output has
    others: tuple[str, ...]  # that any saved output tells of

    @property
    def named(self) -> tuple[str, ...]:
        """Every one, the likeliest first."""
        return tuple(dict.fromkeys([*self.typed, *self.shown.values(), *self.others]))


class _Record(NamedTuple):
    student: str
    term: str
    earlier: list[str]
    question: str  # none, under the cell that makes the check
    numbers: str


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
    stamp = _stamp(notebook, key.assignment)
    said = [stamp.get("edition", 1)] if stamp else []
    said += [int(number or 1) for name, number in _checkers(code) if name == key.assignment]
    if said := [number for number in said if type(number) is int and number > 0]:
        return int(max(said))
    return max(range(key.latest, 0, -1), key=lambda n: share_of_answers(key.edition(n), code))


def draw_of(notebook: Notebook, code: Mapping[int, str], assignment: str) -> Draw | None:
    """The plan's `numbers` and `term` when it was handed out, if anything still says."""
    if records := _records(notebook):  # the checks that showed it may be newer than the notebook
        return Draw("student", records[-1].term)
    if stamp := _stamp(notebook, assignment):
        match stamp.get("draw"):
            case {"numbers": "term" | "student" as numbers, "term": str(term)}:
                return Draw(numbers, _tidy(term))
        return Draw()
    for source in code.values():
        if (said := _TERM.search(source)) and assignment in assignments_named({0: source}):
            return Draw("student" if _ID.search(source) else "term", _tidy(said[1]))
    return None


def ids_in(notebook: Notebook, code: Mapping[int, str]) -> Ids:
    records, typed = _records(notebook), []
    text = "\n".join(code.values())
    for call in islice(_ID.finditer(text), _MOST):
        if (student := _value_of(call[1].strip(), text[: call.start()])) is None:
            student = next((r.student for r in reversed(records) if not r.question), "")
        typed.append(student)
    return Ids(
        typed=tuple(filter(None, reversed(typed))),
        shown={record.question: record.student for record in records if record.question},
        others=tuple(one for r in reversed(records) for one in (r.student, *r.earlier)),
    )


def changed_since(
    notebook: Notebook, code: Mapping[int, str], key: AnswerKey, found: Findings
) -> Iterator[str]:
    """A student can edit the stamp, so a difference is told to a person and changes no mark."""
    wrong = any(a.verdict.status == "wrong" and a.verdict.answer for a in found.answers.values())
    if key.draw.term and wrong and not draw_of(notebook, code, key.assignment):
        yield (
            "This notebook no longer says which term it was handed out in. It was marked on the "
            f"numbers for {key.draw.term}."
        )
    asked = _stamp(notebook, key.assignment).get("asked")
    if asked is None and _stamp(notebook, key.assignment):
        yield from unwarned(found)
    asked = asked if isinstance(asked, dict) else {q.name: q.all_numbers for q in key.questions}
    added = [f"`{q.name}`" for q in key.questions if q.name not in asked]
    if added or len(asked) != len(key.questions):
        lacks = f", and never had {', '.join(added)}" * bool(added)
        old = json.dumps([name for name in islice(asked, _MOST) if name.isidentifier()])
        yield (
            f"This notebook was handed out with other questions{lacks}. To grade it on its own, "
            f"the instructor can keep the old list as an earlier edition: `earlier = [{old}]`."
        )
    files = _stamp(notebook, key.assignment).get("files")
    for name, checksum in key.files.items():
        if isinstance(files, dict) and files.get(name, checksum) != checksum:
            yield (
                f"`{name}` has changed since this notebook was handed out, and it was marked on "
                "the new file. The instructor can put the old one back, and grade again."
            )
    changed = {q.name: asked.get(q.name, q.all_numbers) != q.all_numbers for q in key.questions}
    for record in _records(notebook):  # what was shown says more than the stamp
        if record.question in found.slots:
            slot = key.slots_of(record.student)[record.question]
            now = key.question(record.question).variants[slot]
            changed[record.question] = record.numbers != now.numbers
    if other := [f"`{name}`" for name, differs in changed.items() if differs]:
        yield (
            f"The numbers in {', '.join(other)} have changed since this notebook was handed out, "
            "and it was marked on the new ones. The instructor can put them back, and grade again."
        )


def _value_of(argument: str, above: str) -> str | None:
    """The id that a string, a number or a variable set to one stands for. None for other code."""
    if argument.isidentifier():
        lines = re.findall(rf"(?m)^{argument} *(?::[^=\n]*)?=(.*)", above)
        argument = lines[-1] if lines else argument
    if not (literal := _LITERAL.fullmatch(argument)):
        return None
    return normal_id(literal["text"] or (literal["digits"] or "").replace("_", ""))


def _records(notebook: Notebook) -> list[_Record]:
    """What the check saved beside its outputs. A student could have written any of it."""
    records = []
    for cell in notebook["cells"]:
        for output in outputs if isinstance(outputs := cell.get("outputs"), list) else ():
            data = output.get("data") if isinstance(output, dict) else None
            match data.get(RECORD) if isinstance(data, dict) else None:
                case {"student": one, "term": str(term), "earlier": list(earlier), **rest}:
                    student, *ids = map(normal_id, [one, *earlier[:MOST_EARLIER]])
                    about = str(rest.get("question", "")), str(rest.get("numbers", ""))
                    record = _Record(student, _tidy(term), [*filter(None, ids)], *about)
                    records += [record] * bool(student)
    return records[:_MOST]


def _tidy(term: str) -> str:
    return "".join(filter(str.isprintable, term[:_MOST])).strip()


def _stamp(notebook: Notebook, assignment: str) -> dict[str, Any]:
    stamp = notebook["metadata"].get("course")
    return stamp if isinstance(stamp, dict) and stamp.get("assignment") == assignment else {}


def _checkers(code: Mapping[int, str]) -> list[tuple[str, str]]:
    return _CHECKER.findall("\n".join(code.values()))
