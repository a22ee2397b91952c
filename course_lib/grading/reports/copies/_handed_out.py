"""What every student was given to read, and so may repeat without having seen another's work."""

import re
from collections.abc import Iterator
from contextlib import suppress

from course_lib.grading.reports.copies._runs import Run, code_in, prose_in
from course_lib.judging.key import AnswerKey
from course_lib.support.errors import CourseError
from course_lib.support.locate import materials
from course_lib.support.notebook import read_notebook, source_of

_CODE = re.compile(r"`+([^`]+)`+")


def handed_out(key: AnswerKey) -> frozenset[Run]:
    """Model answers are not among it: two students who both have one are worth a look."""
    runs: set[Run] = set()
    for text, is_code in {*_in_the_key(key), *_in_the_notebooks(key)}:
        runs.update(prose_in(text).runs())
        for code in [text] if is_code else _CODE.findall(text):
            runs.update(code_in(code)[0].runs())
    return frozenset(runs)


def _in_the_key(key: AnswerKey) -> Iterator[tuple[str, bool]]:
    for question in key.questions:
        for one in question.variants or (question,):
            told = [mistake.diagnosis.message for mistake in one.mistakes]
            menus = [*one.options.values(), *one.reasons.values()]
            for text in (one.prompt, one.recap, *one.hints, *told, *menus):
                yield text, False
            yield from ((piece.source, piece.is_code) for piece in one.pieces)


def _in_the_notebooks(key: AnswerKey) -> Iterator[tuple[str, bool]]:
    """A grading folder can be far from its course. Then only their being common excuses these."""
    course = materials()
    exercise = course / "exercises" / f"{key.assignment}.ipynb"
    for path in (exercise, *(course / "notebooks").glob("*.ipynb")):
        with suppress(CourseError, OSError):
            for cell in read_notebook(path)["cells"]:
                yield source_of(cell), cell.get("cell_type") == "code"
