"""A small assignment and a graded class, judged in this process to keep the tests quick."""

import csv
import io
import json
import math
import tempfile
from functools import cache
from pathlib import Path

from course_lib.authoring.assignment import load_assignment
from course_lib.grading.result import Answer, Findings, Result
from course_lib.grading.store import GradingFolder
from course_lib.grading.view._requests import Requests
from course_lib.judging.judge import judge_all
from course_lib.judging.observe import observe

PRECISION = """def precision(y_true, y_pred):
    hits = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
    return hits / sum(y_pred) if sum(y_pred) else float("nan")"""
RECALL = PRECISION.replace("sum(y_pred)", "sum(y_true)")
HALVED = PRECISION.replace("return hits", "return 0.37 * hits")
MODEL = "A model that never raises the alarm is still right on every ordinary package."
CRITERION = "Names the rare class"
SCHEME = f'''
from course_lib.questions import Function, Mistake, Number, Scheme, Written

{RECALL}

def ordinary(rng, size):
    y_true, y_pred = ([rng.randint(0, 1) for _ in range(size)] for _ in "tp")
    return (y_true, y_pred) if any(y_true) and any(y_pred) else None

def undefined(rng, size):
    return [1] + [rng.randint(0, 1) for _ in range(size)], [0] * (size + 1)

swapped = "Recall for precision", "This is recall: you divided by the actual positives."
scheme = Scheme(version=1, questions=[
    Function("precision", "Precision", points=3, reread="Precision",
             inputs={{"ordinary": ordinary, "undefined": undefined}},
             mistakes=[Mistake(*swapped, wrong=precision)]),
    Number("share", "A share", reread="Accuracy", mistakes=[Mistake(*swapped, wrong=0.6)]),
    Written("why", "Why accuracy fails", rubric={{"{CRITERION}": 1, "Gives a cure": 1}}),
])
'''


@cache
def key():
    cells = []
    for prompt, answer in [
        ("## Precision\nWrite it.", PRECISION),
        ("## A share\nThree of four alarms were real. What is the precision?", "share = 0.75"),
        ("## Why\nWhy is 99% not enough?", f"why = {MODEL!r}"),
    ]:
        code = f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION"
        cells += [
            {"cell_type": "markdown", "source": prompt},
            {"cell_type": "code", "source": code},
        ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "01_confusion_matrix.ipynb"
        path.write_text(json.dumps({"cells": cells}), encoding="utf-8")
        path.with_suffix(".py").write_text(SCHEME, encoding="utf-8")
        return load_assignment(path).key(seed=7)


@cache
def _answers(function, share, why):
    sources = {"precision": function, "share": f"share = {share}", "why": f"why = {why!r}"}
    names = {"__name__": "__main__", "math": math}
    exec("\n".join(sources.values()), names)
    public = {q.name: observe(q.probe(), names) for q in key().questions}
    hidden = {"precision": observe(key().question("precision").probe(hidden=True), names)}
    return {
        v.name: Answer(v, v.answer if v.kind == "written" else sources[v.name])
        for v in judge_all(key(), public, hidden)
    }


def result(student, function=PRECISION, share=0.75, why=None, *, stem=None, **outcome):
    why = f"Answer {len(student)}{student[-1]}: few packages are fragile." if why is None else why
    answers = {} if "problem" in outcome else _answers(function, share, why)
    return Result(student, stem or student, Findings(answers, **outcome))


def graded(path, *results):
    folder = GradingFolder.create(path, key(), seed=7)
    for one in results:
        folder.save(one)
    return folder


def table(path, separator=","):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def grades(folder):
    return {row["student"]: row for row in table(folder.path / "grades.csv")}


def save_table(path, rows, *, separator=",", encoding="utf-8-sig"):
    """As a spreadsheet would."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding, "replace"))


def row_with(rows, text):
    (row,) = (row for row in rows if text in row["answer"])
    return row


class Window:
    """Asks what the marking view asks. It knows the answers as they were when it opened."""

    def __init__(self, folder, question="why"):
        self.desk, self.question = Requests(folder.path), question
        self.page = self.desk.open(question)["page"]
        self.answers = {answer["student"]: answer for answer in self.page["answers"]}

    def ticks(self, student, *met):
        """With the criteria at these places met, counting from 0."""
        criteria = self.page["variants"][str(self.answers[student]["slot"])]["criteria"]
        return [[one["name"], place in met] for place, one in enumerate(criteria)]

    def tick(self, student, *met, comment=""):
        return self.give(student, 0, comment, self.ticks(student, *met))

    def give(self, student, points, comment="", ticks=()):
        answer = self.answers[student]
        request = {"question": self.question, "seen": answer["seen"], "window": str(id(self))}
        request |= {"points": points, "comment": comment, "ticks": ticks}
        whose = [{"id": answer["id"], "base": answer["revision"]}]
        reply = self.desk.save({**request, "answers": whose})
        answer.update(reply["answers"][answer["id"]])
        return reply
