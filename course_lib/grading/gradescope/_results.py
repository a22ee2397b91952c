"""An outcome as Gradescope's results.json."""

from collections.abc import Sequence
from typing import Any

from course_lib.grading.marks.totals import auto_maximum
from course_lib.grading.result import Answer, Findings
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.judging.render import verdict_text


def results(
    key: AnswerKey, outcome: Findings, notes: Sequence[str], visibility: str
) -> dict[str, Any]:
    """What could not be run is always shown, so that a student can mend it in time."""
    newest, key = auto_maximum(key), key.edition(outcome.edition)
    tests = [
        {
            "name": f"{question.name}: {question.title}",
            "number": str(number),
            **_marks(question, outcome.answers.get(question.name)),
            "visibility": visibility,
            "name_format": "text",
            "output_format": "text",
        }
        for number, question in enumerate(key.questions, 1)
    ]
    lines = [outcome.problem] if outcome.problem else []
    told_below = tuple(f"Cell {cell.number} was " for cell in outcome.cells)
    lines += [note for note in (*notes, *outcome.notes) if not note.startswith(told_below)]
    lines += [f"Cell {cell.number} ({cell.first_line}): {cell.why}" for cell in outcome.cells]
    if written := sum(question.points for question in key.questions if question.kind == "written"):
        lines.append(
            f"Written answers ({written:g} points) are marked by a person, and not in this score."
        )
    score = sum(answer.verdict.points for answer in outcome.answers.values())
    if score and (most := auto_maximum(key)) != newest:
        lines.append(f"This edition is out of {most:g}: its {score:g} is scaled to {newest:g}.")
        score *= newest / most
    return {
        "score": round(score, 6),
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _marks(question: QuestionKey, answer: Answer | None) -> dict[str, Any]:
    written = question.kind == "written"
    marks = {"score": 0, "max_score": 0 if written else question.points, "status": "failed"}
    if answer is None:
        return {**marks, "output": "The submission could not be graded."}
    verdict = answer.verdict
    if written and verdict.status == "answered":
        text = f"To be marked by a person, out of {question.points:g}.\n\n{verdict.answer}"
        return {**marks, "status": "passed", "output": text}
    return {
        **marks,
        "score": verdict.points,
        "status": "passed" if verdict.status == "right" else "failed",
        "output": "\n".join(filter(None, [answer.note, verdict_text(verdict)])),
    }
