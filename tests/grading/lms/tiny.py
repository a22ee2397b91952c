"""A tiny assignment: any automatic mark from 0 to 15 can be earned, and 5 more in writing."""

import json

from tests.grading.classroom import notebook

NAME = "90_tiny"
MAXIMUM = 20
SCHEME = """
from course_lib.questions import Function, Number, Scheme, Written

def whole_number(rng, size):
    return (rng.randrange(1, 1000),)

scheme = Scheme(version=1, questions=[
    Number("one", "One", points=1),
    Number("two", "Two", points=2),
    Number("four", "Four", points=4),
    Function("double", "Double it", points=8, inputs={"ordinary": whole_number}),
    Written("why", "Say why", rubric={"Gives a secret reason": 5}),
])
"""


def cells(mark, text):
    """The bits of `mark` say which answers are right."""
    return [
        f"one = {11 if mark & 1 else 77}",
        f"two = {22 if mark & 2 else 77}",
        f"four = {44 if mark & 4 else 77}",
        f"def double(x):\n    return {'2 * x' if mark & 8 else '-1'}",
        f"why = {text!r}",
    ]


def work(mark, text="Because it doubles what it is given."):
    return notebook(*cells(mark, text))


def write_assignment(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{NAME}.py").write_text(SCHEME, encoding="utf-8")
    solution = json.loads(work(15, "The model answer, which stays at home."))
    (folder / f"{NAME}.ipynb").write_text(json.dumps(solution), encoding="utf-8")
    return folder / f"{NAME}.ipynb"
