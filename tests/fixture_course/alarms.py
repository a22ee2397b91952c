"""The fixture course's longer assignment, with known mistakes, hints, a lesson and partial credit.

`marked` judges an answer to it at once, with no notebook and no sandbox.
"""

import shutil
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from course_lib.authoring.assignment import load_assignment
from course_lib.authoring.audit import verdicts_on
from tests.fixture_course.basic import build, markdown, notebook

NAME = "10_alarms"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
IMPORTS = "import numpy as np\nimport course_lib as cl"


def value(lines):
    return f"### BEGIN SOLUTION\n{lines}\n### END SOLUTION"


def function(name, body):
    lines = "".join(f"\n    {line}" for line in value(body).split("\n"))
    return f'def {name}(y_true, y_pred):\n    """NaN when undefined."""{lines}'


QUESTIONS = {
    "blocked_payment": (
        """A model that looks for fraud blocks an honest payment. What is that?
- **A.** A false negative
- **B.** A false positive

Because:
- **1.** The second word is what the model said
- **2.** The second word is what really happened""",
        value('blocked_payment = "B"\nblocked_payment_reason = 1'),
    ),
    "crack_recall": (
        "TP is 21, FP is 14 and FN is 7. What is the recall?",
        value("crack_recall = 21 / (21 + 7)"),
    ),
    "printed_precision": (
        "TP is 35 and FP is 25. What is the precision?",
        value("printed_precision = 35 / (35 + 25)"),
    ),
    "four_counts": (
        "Return TP, FP, FN and TN.",
        function(
            "four_counts",
            "pairs = list(zip(y_true, y_pred))\n"
            "return [pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)]]",
        ),
    ),
    "precision": (
        "Return the share of the alarms that are right.",
        function(
            "precision",
            "flagged = [t for t, p in zip(y_true, y_pred) if p == 1]\n"
            "return sum(flagged) / len(flagged) if flagged else np.nan",
        ),
    ),
    "specificity": (
        "Return the share of the negatives that are left alone.",
        function(
            "specificity", "_, fp, _, tn = four_counts(y_true, y_pred)\nreturn tn / (tn + fp)"
        ),
    ),
    "filter_fpr": (
        "A filter stops 3 of 40 good emails. What is its false positive rate?",
        value("filter_fpr = 3 / 40"),
    ),
    "f1": (
        "Return the harmonic mean of precision and recall.",
        function(
            "f1",
            "tp, fp, fn, _ = four_counts(y_true, y_pred)\n"
            "return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else np.nan",
        ),
    ),
    "vendor_claim": (
        """A model's precision is 0.96. What share of the good welds does it flag?
- **A.** Exactly 4%, as the brochure says
- **B.** Anything up to 100% of them
- **C.** Anything up to 4%
- **D.** Exactly 96%

Because:
- **1.** Precision and the false positive rate add up to one
- **2.** Good welds outnumber the flagged ones
- **3.** The 4% is a share of the flagged welds
- **4.** Precision counts the misses""",
        value('vendor_claim = "B"\nvendor_claim_reason = 3'),
    ),
    "to_the_manager": (
        "Explain a precision of 95% and a recall of 40% to a manager.",
        value('to_the_manager = """\nIts alarms are right, but it misses most faults.\n"""'),
    ),
}


def slide(text, kind="slide"):
    return {**markdown(text), "metadata": {"slideshow": {"slide_type": kind}}}


def lesson(name):
    pages = [
        "# Alarms\n\nBy the end you can judge an alarm.",
        *(f"## {topic}" + "\n\nA line of the lesson." * 8 for topic in ("Recall", "Precision")),
        f"## Summary\n\nNow do the [assignment](../exercises/{name}.ipynb).",
    ]
    note = slide("**Speaker notes (2 min).** Ask the room.", "notes")
    return notebook(*(cell for page in pages for cell in (slide(page), note)), kernelspec=KERNEL)


def write_sources(root, name=NAME):
    """Write the lesson, the solution and its scheme. Returns the solution's path."""
    for folder in ("notebooks", "solutions"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    (root / "notebooks" / f"{name}.ipynb").write_bytes(lesson(name))
    cells = [markdown("# Alarms"), f'{IMPORTS}\ncheck = cl.Checker("{name}")']
    for number, (question, (prompt, answer)) in enumerate(QUESTIONS.items(), start=1):
        cells += [markdown(f"## Question {number}\n\n{prompt}"), answer, f'check("{question}")']
    solution = root / "solutions" / f"{name}.ipynb"
    solution.write_bytes(notebook(*cells, "check.summary()", kernelspec=KERNEL))
    shutil.copy(Path(__file__).with_name("alarms_scheme.py"), solution.with_suffix(".py"))
    return solution


def make_course(root, name=NAME):
    """Write the sources, and what `course build` derives. Returns the solution's path."""
    return build(write_sources(root, name))


@cache
def key(seed="a test"):
    with tempfile.TemporaryDirectory() as folder:
        return load_assignment(write_sources(Path(folder))).key(seed)


def typed(source):
    """A notebook's variables after a student has run `source` in it."""
    namespace = {"__name__": "__main__"}
    exec(f"{IMPORTS}\n{source}", namespace)
    return namespace


def marked(question, source, *, seed="a test"):
    """The grader's verdict on one question. With `seed=None`, the self-check's."""
    one = replace(key(seed), questions=(key(seed).question(question),))
    return verdicts_on(one, typed(source))[0]


def titles(verdict):
    return [mistake.title for mistake in verdict.mistakes]
