"""Honest answers in the wrong place or under the wrong name, which would earn a silent zero."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence

from course_lib.judging.judge_value import PLACEHOLDER
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.sandbox.statements import Statement

_FEWEST_WORDS = 5
_NEW_SECTION = re.compile(r"(?im)^#+ (?!.*\banswer\s*:?\s*$)")


def words_beside(
    question: QuestionKey, key: AnswerKey, prose: Mapping[int, str], source: str
) -> str:
    """What a student wrote as comments in the answer's cell, or in new Markdown cells near it."""
    comments = "\n".join(re.findall(r"(?m)^ *#+ ?(.*)", source))
    pieces = [comments, *_added_cells(question, key, prose)]
    text = "\n\n".join(piece.replace(PLACEHOLDER, "").strip() for piece in pieces).strip()
    return text if len(re.findall(r"\w+", text)) >= _FEWEST_WORDS else ""


def _added_cells(question: QuestionKey, key: AnswerKey, prose: Mapping[int, str]) -> Iterator[str]:
    """The Markdown between this question's own and the next section or question."""
    opening, cells = question.prompt.strip().partition("\n")[0], iter(prose.values())
    # Another edition of the assignment may give the question another number.
    heading = re.compile(re.sub(r"(?<=\\#\\ )\d+", r"\\d+", re.escape(opening), count=1))
    if not opening or not any(map(heading.search, cells)):
        return
    for text in map(str.strip, cells):
        if text in question.prompt:
            continue
        if _NEW_SECTION.search(text) or any(text in other.prompt for other in key.questions):
            return
        yield text


def near_name(
    question: QuestionKey, key: AnswerKey, statements: Sequence[Statement]
) -> tuple[str, int] | None:
    """A name that the student may have meant for this answer's, and the cell that sets it."""
    asked = {name for one in key.questions for name in one.names}
    others = {
        _bare(name): (name, statement.cell)
        for statement in statements
        for name in statement.binds
        if name not in asked
        and not statement.is_blank
        and statement.is_definition == (question.kind == "function")
    }
    wanted = _bare(question.name)
    if wanted in others or any(question.name in statement.binds for statement in statements):
        return others.get(wanted)  # beside a blank, a looser likeness may be the exercise's own
    close = difflib.get_close_matches(wanted, others, cutoff=0.75)
    close += [name for name in others if wanted in name]
    return others[close[0]] if close else None


def _bare(name: str) -> str:
    return name.replace("_", "").casefold()
