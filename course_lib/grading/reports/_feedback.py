"""A student's feedback page. It shows verdicts, which hold no hidden input, and never the key."""

from collections.abc import Iterator
from dataclasses import dataclass

from course_lib.grading.changes.rulings import ruling_of
from course_lib.grading.marks.mark import WRITTEN
from course_lib.grading.marks.totals import Line, Remark, Standing, Total, handed
from course_lib.grading.reports.templates import render
from course_lib.judging.key import AnswerKey, QuestionKey, Section
from course_lib.judging.verdict import Verdict


@dataclass(frozen=True)
class _Row:
    number: int
    question: QuestionKey
    line: Line
    standing: Standing
    marks: str
    verdict: Verdict | None
    note: str | None
    code: str
    comment: str
    changes: list[Remark]
    accepted: bool  # in full, so that there is no mistake to explain


def feedback_page(key: AnswerKey, total: Total) -> str:
    questions = handed(total.result, key, dropped=True)
    numbers = {question.name: number for number, question in enumerate(questions, 1)}
    rows = [
        _row(numbers[line.question.name], line)
        for line in total.lines
        if line.answer or line.mark or (line.ruling.given and total.total is not None)
    ]
    dropped = [
        Remark(
            f"Question {numbers[one.name]}, “{one.title}”, was dropped for everyone.", row.reason
        )
        for one in questions
        if (row := ruling_of(one).dropped)
    ]
    return render(
        "feedback",
        key=key,
        result=total.result,
        notes=total.notes,
        total=total.total,
        maximum=total.maximum,
        waiting=sum(line.question.points for line in total.counted if line.awaiting),
        all_written=all(line.question.kind == "written" for line in total.counted if line.awaiting),
        remarks=[*dropped, *total.remarks],
        penalty=total.penalty,
        adjustment=total.adjustment,
        rows=rows,
        sections=_to_reread(rows),
    )


def _row(number: int, line: Line) -> _Row:
    answer, points, most = line.answer, line.points, line.question.points
    return _Row(
        number,
        line.question,
        line,
        line.standing,
        marks=f"? of {most:g}" if points is None else f"{points:g} of {most:g}",
        verdict=answer.verdict if answer else None,
        note=answer.note if answer else None,
        code=answer.source if answer else "",
        comment=_comment(line),
        changes=list(_changes(line)),
        accepted=bool(line.raised_by) and not line.ruling.given and line.standing == "right",
    )


def _comment(line: Line) -> str:
    """A marker's words are still worth reading when everyone is given the question."""
    if line.ruling.given and (marked := [m for m in line.set_aside if m.kind == WRITTEN]):
        return marked[0].comment
    return "" if line.overridden else line.comment


def _changes(line: Line) -> Iterator[Remark]:
    ruling = line.ruling
    if ruling.given:
        but = ", but your instructor set yours" if line.held_down else ""
        yield Remark(f"Everyone was given full marks for this question{but}.", ruling.given.reason)
    elif line.raised_by:
        what = "answer" if line.automatic == line.question.points else "choice, but not its reason"
        reasons = dict.fromkeys(row.reason for row in line.raised_by if row.reason)
        yield Remark(f"Your instructor accepted this {what}.", " ".join(reasons))
    if ruling.worth_nothing:
        yield Remark("This question does not count in anyone's total.", ruling.worth_nothing.reason)
    for one in ruling.reweighed:
        worth = f"{one.after:g}, not {one.before:g}"
        yield Remark(
            f"Criterion {one.place + 1} of the rubric is now worth {worth}.", one.row.reason
        )


def _to_reread(rows: list[_Row]) -> list[Section]:
    sections = []
    for row in rows:
        if row.standing not in ("right", "awaiting"):
            mistakes = row.verdict.mistakes if row.verdict else ()
            sections += [mistake.reread for mistake in mistakes] or [row.question.reread]
    return [section for section in dict.fromkeys(sections) if section]
