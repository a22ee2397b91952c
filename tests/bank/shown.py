"""A variant as a student meets it: its words, and the variables of the cells that it gives them."""

import re
from fractions import Fraction
from functools import cached_property

from course_lib.authoring import Code
from course_lib.authoring.drawing import SET_UP, draw
from course_lib.authoring.solution import run_cell


class Shown:
    """All that an independent computation may look at. It never sees givens or solutions."""

    def __init__(self, question, seed):
        drawn = draw(question, seed)
        earlier = [Shown(q, seed) for q in question.needs if q.story is question.story]
        parts = [*drawn.scene, *drawn.ask.parts]
        self.text = "\n\n".join(part for part in parts if not isinstance(part, Code))
        self.code = [cell for one in earlier for cell in one.code]
        self.code = [*dict.fromkeys(self.code + [p for p in parts if isinstance(p, Code)])]

    def numbers(self, pattern):
        """The numbers that stand where `pattern` has #, as fractions. "3%" gives 3."""
        regex = re.escape(pattern).replace(r"\#", r"(\d+(?:,\d{3})*(?:\.\d+)?)")
        found = re.search(regex.replace(r"\.\.\.", "(?s:.*?)"), self.text)
        assert found, f"{pattern!r} is not in:\n{self.text}"
        return [Fraction(number.replace(",", "")) for number in found.groups()]

    @cached_property
    def table(self):
        """{row's heading: {column's heading: cell}}, with numbers as fractions."""
        lines = [line for line in self.text.split("\n") if line.startswith("|")]
        header, _, *rows = ([c.strip(" *") for c in line[1:-1].split("|")] for line in lines)
        return {
            row[0]: {column: Fraction(cell.replace(",", "")) for column, cell in cells}
            for row in rows
            for cells in [zip(header[1:], row[1:], strict=True)]
        }

    @cached_property
    def variables(self):
        namespace = {"display": print}
        for cell in (SET_UP, *self.code):
            run_cell(cell, namespace, "A given cell")
        return namespace
