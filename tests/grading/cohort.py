"""A simulated class that works alone on a real assignment, and copies to plant in it.

works = honest_class("01_confusion_matrix", 300, seed=0)  # for each student, {question: cell}
works[1] = copied(works[0], works[1], "reworded", "01_confusion_matrix", seed=0)
notebook("01_confusion_matrix", works[0])  # bytes, for `course grade`
judged("01_confusion_matrix", "Fixture 1", works[0])  # a Result, with no sandbox

Everything that they write is put together from the model-written pieces in `ways/`.
"""

import ast
import contextlib
import io
import json
import random
import re
import textwrap
import tomllib
import warnings
from functools import cache
from pathlib import Path
from string import Template

from course_lib.authoring.assignment import load_assignment
from course_lib.grading.result import Answer, Findings, Result
from course_lib.judging.judge import judge
from course_lib.judging.observe import observe
from course_lib.judging.verdict import verdict_on
from course_lib.support.notebook import read_notebook, source_of

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = ("01_confusion_matrix", "03_roc_curve")
DISGUISES = (
    "identical",
    "renamed",  # variables, comments and spacing
    "reworded",  # that, and a word in ten of the prose
    "heavily reworded",  # a word in four
    "prose only",  # reworded
    "code only",  # renamed
    "two functions",  # renamed
)
_SLIPS = [
    (">=", ">"), ("== 1", "== 0"), ("== 0", "== 1"), (" and ", " or "), (" + ", " - "),
    (" / ", " // "), ("np.nan", "0"), ("2 * ", ""), ("0.5", "1"), ("True", "False"),
]  # fmt: skip
_FILLERS = ("really", "actually", "basically", "just", "also", "then", "here", "clearly", "still")
_NAMED_TOGETHER = {"counts": "tp fp fn tn", "classes": "pos neg", "rates": "fpr tpr"}


@cache
def key(assignment):
    return load_assignment(ROOT / "solutions" / f"{assignment}.ipynb").key(seed=7)


def honest_class(assignment, size, seed=0):
    """One in fifty hands in the notebook untouched."""
    rng = random.Random(f"{assignment} {seed}")
    answers = json.loads((ROOT / "benchmarks" / "answers.json").read_bytes())
    wrong = {
        q.name: [
            a["code"] for a in answers if (a["assignment"], a["question"]) == (assignment, q.name)
        ]
        for q in key(assignment).questions
    }
    return [
        dict(blanks(assignment)) if rng.random() < 0.02 else _Student(assignment, rng, wrong).work()
        for _ in range(size)
    ]


class _Student:
    def __init__(self, assignment, rng, wrong):
        self.assignment, self.rng, self.wrong = assignment, rng, wrong
        self.ways = _ways(assignment)
        self.habits = {name: self.choose(text) for name, text in _ways("habits").items()}
        for habit, names in _NAMED_TOGETHER.items():
            self.habits |= zip(names.split(), self.habits[habit].split(), strict=True)
        self.weakness = rng.betavariate(1.5, 5)
        self.style, self.layout = rng.random(), rng.random()

    def work(self):
        return {
            q.name: blanks(self.assignment)[q.name]
            if self.rng.random() < self.weakness / 4
            else getattr(self, q.kind)(q, self.rng.random() < self.weakness)
            for q in key(self.assignment).questions
        }

    def pick(self, options, rng=None):
        weights = [1 / rank for rank in range(1, len(options) + 1)]
        return (rng or self.rng).choices(options, weights)[0]

    def choose(self, text, rng=None):
        count = 1
        while count:
            text, count = re.subn(r"\{([^{}]*)\}", lambda m: self.pick(m[1].split("|"), rng), text)
        return text

    def function(self, question, slips):
        """Mostly in the student's one style, so that two who match once tend to match again."""
        rng, ways = self.rng, self.ways[question.name]
        if slips and self.wrong[question.name] and rng.random() < 0.1:
            return self.wrong[question.name].pop()  # a whole function, so it is dealt once
        body = self.pick(ways["bodies"], random.Random(self.style) if rng.random() < 0.6 else rng)
        parts = {
            name: self.choose(text, random.Random(f"{self.layout} {name}"))
            for name, text in (self.ways["parts"] | ways).items()
            if name != "bodies"
        }
        for _ in range(3):
            body = Template(body).safe_substitute(parts | self.habits)
        body = self.choose(body)
        if slips and (possible := [slip for slip in _SLIPS if slip[0] in body]):
            body = body.replace(*rng.choice(possible), 1)
        if self.habits["comment"] and rng.random() < 0.6:
            body = f"{self.choose(_ways('habits')['comment'])}\n{body}".strip()
        start = blanks(self.assignment)[question.name].splitlines()[: 1 + (rng.random() < 0.9)]
        return "\n".join([*start, textwrap.indent(body, "    ")])

    def number(self, question, slips):
        value, luck = question.expected, self.rng.random()
        if slips and luck < 0.3 and self.wrong[question.name]:
            return self.rng.choice(self.wrong[question.name])
        if slips and luck < 0.8:
            value = self.pick([one for mistake in question.mistakes for one in mistake.gives])
        elif slips:  # a few miscounts that no key names, and that many make
            value *= self.pick([0.9, 1.1, 0.8, 0.95, 1.2, 0.7, self.rng.uniform(0.3, 1.3)])
        return f"{question.name} = {round(value, self.pick([3, 4, 6]))}"

    def choice(self, question, slips):
        menus = question.options, question.reasons
        picked = (
            [self.rng.choice([*menu]) for menu in menus if menu] if slips else question.expected
        )
        return "\n".join(f"{n} = {one!r}" for n, one in zip(question.names, picked, strict=True))

    def written(self, question, slips):
        rng, ways = self.rng, self.ways[question.name]
        points = [point for point in ways["points"] if rng.random() > (0.5 if slips else 0.08)]
        sentences = [self.choose(self.pick(point)) for point in points]
        for share, source in ((0.4, ways["stock"]), (0.3, _quotable(self.assignment))):
            while rng.random() < share or not sentences:
                sentences.insert(rng.randint(0, len(sentences)), self.pick(source))
        text = _reworded(" ".join(dict.fromkeys(sentences)), rng.choice([0, 0, 0.02, 0.05]), rng)
        return _written_cell(question.name, text)


def copied(source, own, disguise, assignment, seed=0):
    """The work of a student who would have handed in `own`, and had `source` to copy from."""
    if disguise == "identical":
        return dict(source)
    rng, questions = random.Random(seed), key(assignment).questions
    functions = [q.name for q in questions if q.kind == "function"]
    written = [q.name for q in questions if q.kind == "written"]
    taken = {
        "prose only": written,
        "code only": functions,
        "two functions": rng.sample(functions, 2),
    }
    share = {"renamed": 0, "heavily reworded": 0.25}.get(disguise, 0.1)
    work = dict(own)
    for name in taken.get(disguise, source):
        work[name] = _renamed(source[name], rng) if name in functions else source[name]
        if name in written and source[name] != blanks(assignment)[name]:
            work[name] = _written_cell(name, _reworded(source[name].split('"""')[1], share, rng))
    return work


def _renamed(code, rng):
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return code
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own -= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    new = {old: f"{rng.choice(['my', 'val', 'num'])}_{n}" for n, old in enumerate(sorted(own))}
    for node in names:
        node.id = new.get(node.id, node.id)
    first, _, rest = ast.unparse(tree).partition("\n")
    return f"{first}\n    # attempt {rng.randint(1, 99)}\n\n{rest.replace(' + ', '+')}"


def _reworded(text, share, rng):
    """That share of the words are dropped, mistyped, replaced or given a word in front."""
    words = []
    for word in text.split():
        filler = rng.choice(_FILLERS)
        changes = [], [word[:-2] + word[-2:][::-1]], [filler], [filler, word]
        words += rng.choice(changes) if rng.random() < share else [word]
    return " ".join(words)


def _written_cell(name, text):
    return f'{name} = """\n{textwrap.fill(text, 90)}\n"""'


@cache
def _ways(name):
    return tomllib.loads((Path(__file__).parent / "ways" / f"{name}.toml").read_text("utf-8"))


@cache
def _quotable(assignment):
    cells = read_notebook(ROOT / "notebooks" / f"{assignment}.ipynb")["cells"]
    text = "\n\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "markdown")
    sentences = re.split(r"(?<=\.) ", " ".join(text.replace("*", "").split()))
    plain = [one for one in sentences if re.fullmatch(r"[A-Z][\w ,:%']{70,}\.", one)]
    return [one for one in plain if re.search("recall|precision|threshold|curve", one)][:8]


@cache
def _exercise(assignment):
    return (ROOT / "exercises" / f"{assignment}.ipynb").read_bytes()


@cache
def blanks(assignment):
    """Each question's cell, as it is handed out."""
    sources = [source_of(cell) for cell in json.loads(_exercise(assignment))["cells"]]
    return {
        q.name: next(one for one in sources if re.match(rf"def {q.name}\(|{q.name} = ", one))
        for q in key(assignment).questions
    }


def notebook(assignment, work):
    filled = json.loads(_exercise(assignment))
    answers = {blanks(assignment)[name]: source for name, source in work.items()}
    for cell in filled["cells"]:
        cell["source"] = answers.get(source_of(cell), cell["source"])
    return json.dumps(filled).encode()


def judged(assignment, student, work, *, run_functions=True):
    """Unlike `course grade`, it does not search the code for slips, so fewer mistakes are named.

    Running the functions takes nearly all the time. If they are not run, they are "answered".
    """
    answers, functions = {}, {}
    for question in key(assignment).questions:
        source = work[question.name]
        called = source + "".join(code for name, code in functions.items() if f"{name}(" in source)
        needed = [code for name, code in functions.items() if f"{name}(" in called]
        if question.cases and not run_functions and source != blanks(assignment)[question.name]:
            verdict = verdict_on(question, "answered", "")
        else:
            verdict = _verdict(assignment, question.name, (*needed * run_functions, source))
        answers[question.name] = Answer(
            verdict, verdict.answer if question.kind == "written" else source
        )
        if question.kind == "function":
            functions[question.name] = source
    return Result(student, student, Findings(answers, edition=1))


@cache
def _given(assignment):
    names = {"__name__": "__main__"}
    exec("import numpy as np\nimport course_lib as cl", names)
    for source in map(source_of, json.loads(_exercise(assignment))["cells"]):
        if re.match(r"\w+ = cl\.data\.", source):
            exec(source, names)
    return names


@cache
def _verdict(assignment, name, sources):
    question, names = key(assignment).question(name), dict(_given(assignment))
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        for source in sources:
            with contextlib.suppress(Exception):
                exec(source, names)
        hidden = observe(question.probe(hidden=True), names) if question.cases else None
        return judge(question, observe(question.probe(), names), hidden)
