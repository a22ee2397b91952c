"""A question's words, made to stand on a slide without the notebook around them."""

import re

from course_lib.grading._marking._sheet import wording
from course_lib.questions._key import AnswerKey, QuestionKey

_REASONS = re.compile(r"\n\n(?:.+\n+)?[-*] +\*\*1\.\*\*")
_TABLE = re.compile(r"(?m)(?:^\|.*\n?){3,}")
_OTHER_CELL = re.compile(r"\b(?:([Tt])he (?:next|previous|last) cell|([Tt])hat cell)\b")
_TOOLS = re.compile(r" *Use (?:any tool you like|`course_lib`)\.")


def for_the_room(question: QuestionKey, key: AnswerKey) -> str:
    """A choice's reasons are left out: a slide has no room for them too."""
    text = _TOOLS.sub("", wording(question))
    if question.reasons:
        text = _REASONS.split(text)[0]
    text, cells = _OTHER_CELL.subn(lambda found: f"{found[1] or found[2]}he notebook", text)
    if cells and question.kind == "number":
        text += "\n\n> No need for the number now. **How** would you work it out?"
    return "\n\n".join(filter(None, [_recalled(question, key), text]))


def _recalled(question: QuestionKey, key: AnswerKey) -> str:
    """The table that this question borrows from an earlier one, if it does."""
    text, place = wording(question), key.questions.index(question)
    if _TABLE.search(text):
        return ""
    if number := re.search(r"\b[Qq]uestion (\d+)", text):
        heading = re.compile(rf"#+ +{number[1]}\b")
        sources = [one for one in key.questions if heading.match(one.prompt)]
    elif re.search(r"\bsame (?:matrix|table)\b", text):
        sources = list(key.questions[:place][-1:])
    else:
        return ""
    return next((table[0] for one in sources if (table := _TABLE.search(one.prompt))), "")
