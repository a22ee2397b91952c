"""A plan with `numbers = "student"`, and students who work through its notebook."""

import contextlib
import json
from unittest.mock import patch

from course_lib.judging.key import read_key
from course_lib.support.notebook import source_of
from tests.fixture_course.plan import build_plan, write_course

QUESTIONS = """
from course_lib.authoring import RIGHT, Ask, Code, Objective, Story, mistake, question

COUNT = Objective("09_doors", "count")


def ratio(name):
    def ask(g):
        return Ask.number(
            f"| {name} | all |\\n|---|---|\\n| {g[0]} | {g[1]} |",
            "What is $a / b$?",
            solution=f"{g[0]} / {g[1]}",
            tolerance=0.0001,
            hints=["Divide."],
            mistakes=[mistake("Upside down", f"You divided {g[1]} by {g[0]}.", g[1] / g[0])],
        )

    ask.__name__ = name
    draw = lambda rng: (rng.randint(101, 499), rng.randint(501, 999))
    return question(name, name, COUNT, minutes=1, original=(1, 4), draw=draw, reread="Shares")(ask)


red, green, blue = ratio("red"), ratio("green"), ratio("blue")
HALL = Story(
    "hall",
    original=2,
    draw=lambda rng: rng.randint(3, 400),
    scene=lambda n: ["The widths:", Code(f"widths = np.array([1, {n}])", "widths")],
)


@question("Total", "A total", COUNT, minutes=1, story=HALL)
def doubled(n):
    return Ask.number("Add up the doubles.", Code("doubles = 2 * widths"), solution="doubles.sum()")


@question("Advice", "Advice", COUNT, minutes=1, story=HALL)
def advice(n):
    return Ask.written(f"Is {n} wide?", solution=f"Yes, {n} is.", rubric={f"Quotes {n}": 2})


@question("Pick", "A choice", COUNT, minutes=1, points=2)
def pick():
    wrong = {word: mistake(f"Chose {word}", "No.") for word in ("Oak", "Ash", "Elm")}
    return Ask.choice("Which is a door?", options={"Gate": RIGHT, **wrong}, hints=["It swings."])


@question("Scale", "A function", COUNT, minutes=1, original=2, draw=lambda rng: rng.randint(2, 3))
def scale(n):
    def scale(x, by):
        return x * by

    return Ask.function(
        f"Write `scale(x, by)`. Later `by` will be {n}.",
        solution=scale,
        inputs={"ordinary": lambda rng, size: (rng.randint(1, 99), rng.randint(4, 99))},
        mistakes=[mistake("Fixed factor", f"You always use {n}.", lambda x, by: x * n)],
    )
"""
ASKED = ["red", "green", "blue", "doubled", "advice", "pick", "scale", "whole"]
TOP = 'title = "Doors <101>"\ninstructor = "The Lecturer"\nterm = "2027 spring"'


def build_own(root, asked=ASKED, numbers="student", top=TOP, questions=QUESTIONS):
    write_course(root)
    (root / "solutions/bank/own.py").write_text(questions, encoding="utf-8")
    build_plan(root, f'questions = {asked}\nnumbers = "{numbers}"\ndue = 2027-03-01', top=top)
    return root


def key_of(root, student):
    key = read_key(root / "exercises/checks/hw4.json")
    return key.in_slots(key.slots_of(student))


def right_for(root, student):
    """Each answer's cell. All but `doubled` are typed in as a student would after reading."""
    key = key_of(root, student)
    cells = {q.name: f"{q.name} = {q.expected!r}" for q in key.questions}
    return cells | {
        "doubled": "doubled = doubles.sum()",
        "advice": 'advice = "It is wide enough."',
        "pick": f"pick = {key.question('pick').expected[0]!r}",
        "scale": "def scale(x, by):\n    return x * by",
    }


class Sitting:
    """The exercise, open in something like a kernel. What the check displays is saved."""

    def __init__(self, root):
        self.folder, self.names = root / "exercises", {}
        self.notebook = json.loads((self.folder / "hw4.ipynb").read_bytes())
        self.first = self.cell("import numpy")

    def cell(self, start):
        return next(c for c in self.notebook["cells"] if source_of(c).startswith(start))

    def type_id(self, argument, above=""):
        start = source_of(self.first).partition("check = ")[0]
        self.first["source"] = f'{start}{above}\ncheck = cl.Checker("hw4", student={argument})'
        return self

    def answer(self, cells):
        for name, source in cells.items():
            self.cell((f"{name} =", f"def {name}("))["source"] = source
        return self

    def run(self, cells=None):
        for cell in cells or self.notebook["cells"]:
            if cell["cell_type"] == "code":
                shown = self.displayed_by(source_of(cell))
                cell["outputs"] = [{"output_type": "display_data", "data": data} for data in shown]
        return self

    def displayed_by(self, code):
        shown = []

        def display(value, raw=False):
            shown.append(json.loads(json.dumps(value)) if raw else {"text/plain": repr(value)})

        with (
            contextlib.chdir(self.folder),
            patch("course_lib.questions._showing.shell", lambda: True),
            patch("IPython.display.display", display),
        ):
            exec(code, self.names)
        return shown

    def said_by(self, code):
        return "\n".join(data["text/plain"] for data in self.displayed_by(code))

    def without(self, *, outputs=False, first_cell=False, stamp=False):
        cells = [c for c in self.notebook["cells"] if not (first_cell and c is self.first)]
        self.notebook["cells"] = [c | {"outputs": []} if outputs else c for c in cells]
        self.notebook["metadata"] = {} if stamp else self.notebook["metadata"]
        return self

    def saved(self):
        return json.dumps(self.notebook).encode()


def done(root, student, **answers):
    """A sitting with that id typed and all cells run, right but for `answers`."""
    return Sitting(root).type_id(repr(student)).answer(right_for(root, student) | answers).run()
