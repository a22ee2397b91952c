"""Questions and answers as the marking view is sent them: plain JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from course_lib.grading.marks.line import Line
from course_lib.grading.marks.mark import UNMARKED
from course_lib.grading.marks.marks_file import RUBRIC, answer_code, guide, wording
from course_lib.grading.marks.rubric import name_of
from course_lib.grading.marks.split import identical
from course_lib.grading.reports.templates import expected_text
from course_lib.grading.view._order import similar_together
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.publish.markdown import Surroundings, markdown_blocks

Message = dict[str, Any]

_NO_ID = "**No id was found**, so the question shown here may not be the one that the student saw."


def page(
    key: AnswerKey, question: QuestionKey, lines: Sequence[Line], markers: Mapping[str, str]
) -> Message:
    """Written answers come first. Those that are identical have the same `twin`."""
    lines = sorted(lines, key=lambda line: id_of(key, line))
    groups = similar_together(identical(line for line in lines if line.for_a_marker))
    groups += [[line] for line in lines if not line.for_a_marker]
    variants = {line.question.slot: line.question for line in lines} or {0: question}
    return {
        "name": question.name,
        "written": question.kind == "written",
        "points": next(iter(variants.values())).points,
        "variants": {str(slot): _variant(one) for slot, one in variants.items()},
        "answers": [
            _answer(key, line) | {"twin": twin, "dealt": markers.get(line.result.student, "")}
            for twin, group in enumerate(groups)
            for line in group
        ],
    }


def id_of(key: AnswerKey, line: Line) -> str:
    return answer_code(key, line.result.student, line.question.name)


def update(key: AnswerKey, line: Line) -> Message:
    """A flagged answer may have changed under the marker, who then needs its new text."""
    return _answer(key, line) if line.flags else _state(line)


def _variant(question: QuestionKey) -> Message:
    parts = [part for part in guide(question) if part[0] != RUBRIC]
    if question.kind in ("number", "choice"):
        parts.append(("Right answer", expected_text(question)))
    asked = f"{question.recap}\n\n{wording(question)}"
    return {
        "criteria": [
            {"name": name_of(text), "text": text, "points": points}
            for text, points in question.rubric
        ],
        "guide": parts,
        "asked": "".join(map(str, markdown_blocks(asked, Surroundings()))),
    }


def _state(line: Line) -> Message:
    mark = line.mark
    ticks = [(name_of(one.text), one.met) for one in line.criteria if one.met is not None]
    return {
        "points": line.given,
        "ticks": ticks or list(mark.ticks if mark else ()),
        "comment": "\n".join(line.comment.splitlines()).strip(),  # as a text box will hold it
        "revision": mark.revision if mark else UNMARKED,
        "judged": mark.answer if mark else line.seen,
        "marker": mark.marker if mark else "",
        "time": mark.time if mark else "",
        "awaiting": line.awaiting,
        "flags": line.flags,
    }


def _answer(key: AnswerKey, line: Line) -> Message:
    lacks_id = bool(line.question.story) and not line.result.outcome.ids
    return {
        "id": id_of(key, line),
        "student": line.result.student,
        "seen": line.seen,
        "slot": line.question.slot,
        "text": line.text,
        "written": line.for_a_marker,
        "automatic": line.automatic is not None,
        "verdict": "\n".join(filter(None, [_verdict(line), _NO_ID * lacks_id])),
        **_state(line),
    }


def _verdict(line: Line) -> str:
    """Why the automatic mark is what it is. A file's problem is left out: it names the file."""
    if line.for_a_marker:
        return (
            line.answer.verdict.message if line.answer and line.question.kind != "written" else ""
        )
    if line.answer is None:
        return "This file could not be graded. The student's row in grades.csv says why."
    verdict = line.answer.verdict
    why = [line.answer.note or verdict.message, *(f"{m.title}." for m in verdict.mistakes)]
    if verdict.status == "not attempted" and not line.answer.note:
        why = ["Not attempted."]
    lines = [f"**Automatic mark: {verdict.points:g} of {verdict.max_points:g}.** {' '.join(why)}"]
    if failure := verdict.failure:
        lines.append(f"`{failure.call}` gave `{failure.got}`, not `{failure.expected}`.")
    return "\n".join(lines)
