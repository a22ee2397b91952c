"""A small question bank, and an assignment of it with two editions."""

from tests.fixture_course.basic import build

NAME = "09_doors"

QUESTIONS = '''
from course_lib.authoring import *

COUNT = Objective("09_doors", "count")
OTHERS = mistake("The others", "That is the share of the rest.", does=lambda f, c: 1 - f(c))
DOORS = Story(
    "doors",
    original=(3, 10),
    draw=lambda rng: (rng.randint(1, 9), 10),
    scene=lambda g: [f"Of {g[1]} doors, {g[0]} are open.", Code(f"doors = {g[1]}")],
)


@question("Open", "A share", COUNT, minutes=4, story=DOORS)
def share_open(g):
    return Ask.number(
        "What share is open?",
        again=f"Go back to question {SCENE_QUESTION}.",
        solution=f"{g[0]} / doors",
        mistakes=[OTHERS, mistake("A count", f"You gave the {g[0]} itself.", g[0])],
    )


@question("More", "A comparison", COUNT, minutes=4, points=2, story=DOORS)
def more_doors(g):
    miscounted = mistake("Miscounted", "Count again.")
    return Ask.choice(
        "Which are there more of?",
        again=f"Go back to question {SCENE_QUESTION}.",
        options={
            "Open": RIGHT if g[0] > 5 else miscounted,
            "Shut": RIGHT if g[0] < 5 else miscounted,
            "Neither": RIGHT if g[0] == 5 else miscounted,
        },
    )


@question("Mean", "A mean", COUNT, minutes=5, points=3)
def mean():
    def mean(values):
        """The mean."""
        return sum(values) / len(values)

    return Ask.function(
        "Write `mean(values)`.",
        solution=mean,
        inputs={"ordinary": lambda rng, size: ([rng.randint(0, 1) for _ in range(size)],)},
        mistakes=[OTHERS],
    )


@question("Half", "Half a mean", COUNT, minutes=2, points=4, needs=[mean])
def half():
    return Ask.number(f"Halve question {mean} on 2 and 6.", solution="mean([2, 6]) / 2")


@question("Why", "In words", COUNT, minutes=5)
def why():
    return Ask.written("Why?", solution="Because.", rubric={"Says why": 2})
'''

FIRST_EDITION = ["share_open", "more_doors", "why"]  # 5 points
SECOND_EDITION = ["share_open", "half", "why"]  # 10, with the mean that it needs


def write_bank(root, questions=QUESTIONS, listed=FIRST_EDITION, earlier=()):
    """Returns the path of the worked notebook, which is not built."""
    for folder in ("notebooks", "solutions/bank"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    (root / "solutions/bank/doors.py").write_text(questions, encoding="utf-8")
    (root / f"solutions/{NAME}.py").write_text(
        "from course_lib.authoring import Outline\n\n"
        f"outline = Outline(version=1, title='Doors', questions={listed}, earlier={earlier})\n"
    )
    return root / f"solutions/{NAME}.ipynb"


def build_bank(root, **options):
    return build(write_bank(root, **options))
