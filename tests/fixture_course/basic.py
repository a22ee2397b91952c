"""The fixture course's short assignment, notebooks that answer it, and a way to grade them.

Tests of the engine run on this course, so that an instructor's edits to the real one break none.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from course_lib.authoring import exercises
from course_lib.grading.store import GradingFolder

NAME = "09_fixture"
FULL = {"precision": 3, "recall": 3, "f1": 2, "errors": 1, "share": 1, "metric": 2}

SCHEME = """
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

def ordinary(rng, size):
    return tuple([1] + [rng.randint(0, 1) for _ in range(size)] for _ in range(2))

def nothing_flagged(rng, size):
    return ordinary(rng, size)[0], [0] * (size + 1)

def recall(y_true, y_pred):
    return sum(t and p for t, p in zip(y_true, y_pred)) / sum(y_true)

scheme = Scheme(version=1, questions=[
    Function("precision", "Precision", points=3,
             inputs={"ordinary": ordinary, "undefined": nothing_flagged},
             mistakes=[Mistake("Recall for precision", "This is recall.", wrong=recall)]),
    Function("recall", "Recall", points=3, inputs={"ordinary": ordinary}),
    Function("f1", "F1", points=2, inputs={"ordinary": ordinary}),
    Function("errors", "False positives and negatives", inputs={"ordinary": ordinary}),
    Number("share", "A share"),
    Choice("metric", "Which metric", points=2),
    Written("why", "Explain", rubric={"Says why": 2}),
])
"""
MENU = """## Which metric?
- **A.** Precision
- **B.** Recall

Because:
- **1.** Misses cost most.
- **2.** False alarms cost most.
"""
SETUP = f"""import numpy as np
import course_lib as cl
check = cl.Checker("{NAME}")
truth, guess = [1, 1, 0, 0, 1], [1, 0, 1, 1, 1]"""
RIGHT = {
    "precision": """def precision(y_true, y_pred):
    flagged = sum(y_pred)
    hits = sum(t * p for t, p in zip(y_true, y_pred))
    return hits / flagged if flagged else np.nan""",
    "recall": """def recall(y_true, y_pred):
    return sum(t * p for t, p in zip(y_true, y_pred)) / sum(y_true)""",
    "f1": """def f1(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return 2 * p * r / (p + r)""",
    "errors": """def errors(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))
    return [pairs.count((0, 1)), pairs.count((1, 0))]""",
    "share": "share = recall(truth, guess)",
    "metric": 'metric = "B"\nmetric_reason = 1',
    "why": 'why = """A miss costs more."""',
}
BLANK = {
    **{
        name: f'def {name}(y_true, y_pred):\n    """Do it."""\n    ...'
        for name in ("precision", "recall", "f1", "errors")
    },
    "share": "share = ...",
    "metric": "metric = ...\nmetric_reason = ...",
    "why": 'why = """\nWrite your answer here.\n"""',
}


def markdown(text):
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code(text):
    return {"cell_type": "code", "metadata": {}, "source": text, "outputs": []}


def notebook(*cells, **metadata):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    document = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, indent=1).encode()


def work(*, first=(), last=(), **answers):
    """A right notebook, but for `answers`. `first` cells follow the set-up, as cell 2 onwards."""
    cells = [SETUP, *first]
    for name, answer in {**RIGHT, **answers}.items():
        cells += [answer, f'check("{name}")']
    return notebook(*cells, *last, "check.summary()")


def function(name, body):
    lines = "".join(f"\n    {line}" for line in body.split("\n"))
    return f"def {name}(y_true, y_pred):{lines}"


def make_course(root, scheme=SCHEME):
    """Write the solution, the scheme and what they derive. Returns the solution's path."""
    for folder in ("solutions", "notebooks"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    cells = [SETUP]
    for name, answer in RIGHT.items():
        cells += [markdown(MENU if name == "metric" else f"## Question {name}")]
        cells += [f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION"]
    solution = root / "solutions" / f"{NAME}.ipynb"
    solution.write_bytes(notebook(*cells))
    solution.with_suffix(".py").write_text(scheme, encoding="utf-8")
    return build(solution)


def build(solution):
    """Write a solution's exercise and public checks, as `course build` does."""
    root = solution.parents[1]
    for change in exercises.changes_for(root, [solution]):
        exercises.apply(root, change)
    return solution


def hand_in(folder, notebooks):
    folder.mkdir(exist_ok=True)
    for student, content in notebooks.items():
        (folder / f"{student}.ipynb").write_bytes(content)
    return folder


def command(*words):
    return [sys.executable, "-m", "course_lib", *map(str, words)]


def course(*words, **options):
    return subprocess.run(
        command(*words), capture_output=True, encoding="utf-8", errors="replace", **options
    )


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def results_in(out):
    return {result.student: result for result in GradingFolder(out).results()}


def marks(result):
    return {name: result.answers[name].verdict.points for name in FULL}


def lost(result):
    """The questions that did not get full marks."""
    assert result.problem is None
    return {name for name, points in marks(result).items() if points != FULL[name]}


def told(result):
    """All the stored text that a student or the instructor could be shown."""
    return json.dumps(result.to_json(), ensure_ascii=False)
