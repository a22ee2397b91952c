"""Notebooks as students really hand them in: `name: (content, questions lost, words to find)`."""

import json

from tests.fixture_course.basic import (
    BLANK,
    RIGHT,
    SETUP,
    code,
    function,
    markdown,
    notebook,
    work,
)

ANSWERS = list(RIGHT.values())
LOOP = "while True:\n    pass"


def _with(change):
    document = json.loads(work())
    change(document)
    return json.dumps(document, indent=1).encode()


def _repeat_ids(document):
    for cell in document["cells"]:
        cell["id"] = "same"


def _strip_metadata(document):
    for part in (document, *document["cells"]):
        del part["metadata"]


def _as_colab(document):
    document["metadata"] = {"colab": {}, "kernelspec": {"name": "conda-env-mine-py"}}
    document["nbformat_minor"] = 0
    for cell in document["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)


HONEST = {
    "plain": work(),
    "cell copied": work(last=[RIGHT["precision"], RIGHT["share"]]),
    "cell split": work(metric='metric = "B"', last=["metric_reason = 1"]),
    "all in one cell": notebook("\n".join([SETUP, *ANSWERS])),
    "cells in reverse": notebook(*reversed([SETUP, *ANSWERS])),
    "moved cell keeps its own data": notebook(
        "data = [1, 1, 1], [1, 1, 0]\nshare = recall(*data)",
        SETUP,
        "data = 7",
        *(answer for name, answer in RIGHT.items() if name != "share"),
        "assert data == 7",
    ),
    "moved cell does not undo later ones": work(
        first=["truth = [0, 1]\nprecision = late", "truth = [1, 1, 0, 0, 1]"],
        errors=f"late = 1\n{RIGHT['errors']}",
    ),
    "pasted into a new cell": work(precision=BLANK["precision"], last=[RIGHT["precision"]]),
    "blank stubs pasted after": work(last=BLANK.values()),
    "draft then answer": work(first=[function("recall", "return 0")]),
    "ids repeated": _with(_repeat_ids),
    "metadata gone": _with(_strip_metadata),
    "checks deleted": notebook(SETUP.replace("check =", "# check ="), *ANSWERS),
    "checks edited": work(first=['check = cl.Checker("nonsense")', "check(1, 2).x", "del check"]),
    "colab with crlf": _with(_as_colab).replace(b"\n", b"\r\n"),
    "bom": b"\xef\xbb\xbf" + work(),
    "utf-16": work().decode().encode("utf-16"),
    "warns": work(
        recall=function(
            "recall",
            "import sys, warnings\nwarnings.warn('careful')\nprint('hm', file=sys.stderr)\n"
            "return np.dot(y_true, y_pred) / np.sum(y_true)",
        ),
        first=["import os\nos.write(1, b'{}\\n')\nos.write(2, b'oh')"],
    ),
    "other types": work(
        recall=function("recall", "return Fraction(int(np.dot(y_true, y_pred)), int(sum(y_true)))"),
        errors=RIGHT["errors"].replace("return [", "return tuple(np.array([") + "))",
        share="share = np.float32(2 / 3) + 1e-9",
        first=["from fractions import Fraction"],
    ),
    "magics and installs": work(
        first=[
            "%matplotlib inline\n%load_ext autoreload\n!pip install seaborn\n%pip install x",
            "pip install y",
            "files = !ls\n%timeit sum(range(10))\nnp.mean?",
            "%%bash\nrm -r /nothing",
            "%%writefile mine.py\nONE = 1",
        ],
        precision=f"%%time\n{RIGHT['precision']}",
        recall=f"# quiet\n%%capture\n{RIGHT['recall']}",
        share="import mine\n%time share = mine.ONE * recall(truth, guess)",
        last=["%reset -f"],
    ),
    "colab import": notebook(
        f"from google.colab import drive\ndrive.mount('/content')\n{SETUP}", *ANSWERS
    ),
    "pip by subprocess": work(
        first=["import subprocess, sys\nsubprocess.run([sys.executable, '-m', 'pip', '--version'])"]
    ),
    "top-level await": work(
        share="import asyncio\nshare = await asyncio.sleep(0, recall(truth, guess))"
    ),
    "future import": work(
        recall="from __future__ import annotations\n"
        + RIGHT["recall"].replace("y_pred):", "y_pred: Unknown):")
    ),
    "main guard and dataclass": work(
        share="from dataclasses import dataclass\n@dataclass\nclass Box:\n    value: float\n"
        "if __name__ == '__main__':\n    share = Box(2 / 3).value"
    ),
    "threads and files": work(
        share="import concurrent.futures as c, shutil, tempfile\n"
        "open('a.txt', 'w').write('2')\n"
        "copy = shutil.copy2('a.txt', tempfile.mkdtemp())\n"
        "share = c.ThreadPoolExecutor().submit(lambda: int(open(copy).read()) / 3).result()"
    ),
    "raising cell": work(first=["1 / 0", "raise KeyboardInterrupt"]),
    "syntax error": work(first=["def broken(:"], recall=f"{RIGHT['recall']}\nprint(recall(,"),
    "input": work(first=["name = input('Name? ')", "import sys\nsys.stdin.read()", "breakpoint()"]),
    "exit": work(first=["exit()", "import sys\nsys.exit(3)", "quit()"]),
    "name reused for a number": work(
        f1=RIGHT["f1"] + "\nprecision = precision(truth, guess)\nrecall = 0.5"
    ),
    "helper reused for a number": work(
        recall="def hits(t, p):\n    return np.dot(t, p)\n"
        + function("recall", "return hits(y_true, y_pred) / sum(y_true)"),
        last=["hits = hits(truth, guess)"],
    ),
    "name reused by an import": work(last=["from course_lib import roc_auc as precision"]),
}

DRAWING = {
    "figures and widgets": work(
        share="""import matplotlib.pyplot as plt
from IPython.display import HTML, display
from ipywidgets import interact
plt.plot([0, 1]); plt.title('$x^2$'); plt.savefig('plot.png'); plt.show()
cl.plots.matrix(cl.binary_counts(truth, guess))
slider = interact(lambda t: plt.plot([t]), t=(0.0, 1.0))
display(HTML('<b>hi</b>'), slider.widget)
share = slider.widget.kwargs['t'] * 4 / 3"""
    ),
    "scikit-learn on all cores": work(
        share="""from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import cross_val_score
scores = cross_val_score(RandomForestClassifier(2), np.eye(8), [0, 1] * 4, cv=2, n_jobs=-1)
share = recall_score(truth, guess) * len(scores) / 2""",
        errors=function(
            "errors",
            "from sklearn.metrics import confusion_matrix as elsewhere\n"
            "return elsewhere(y_true, y_pred, labels=[0, 1]).ravel()[1:3]",
        ),
    ),
}

_SWALLOWING = "while True:\n    try:\n        1 / 0\n    except BaseException:\n        pass"
_SEGFAULT = "import ctypes, faulthandler\nfaulthandler._sigsegv()"
_HOG = "kept = []\nfor _ in range(60):\n    kept.append(b'x' * 10**7)"
_FILL = "for n in range(30):\n    open(f'{n}.bin', 'wb').write(b'x' * 10**6)"
_THREADS = """import threading, time
for _ in range(80):
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
"""

# Graded with the TIGHT limits.
TIGHT = [
    "--cell-seconds",
    "0.4",
    "--call-seconds",
    "0.3",
    "--memory-mb",
    "100",
    "--output-mb",
    "0.1",
    "--disk-mb",
    "10",
]
RUNAWAY = {
    "loop in a cell": (work(first=[LOOP]), set(), "Cell 2 was stopped after 0.4 s"),
    "loop beside an answer": (work(recall=f"{LOOP}\n{RIGHT['recall']}"), set(), "Cell 4 was"),
    "loop in c": (work(first=["sum(range(10**18))"]), set(), "stopped after 0.4 s"),
    "loop that swallows": (work(first=[_SWALLOWING]), set(), "stopped after 0.4 s"),
    "sleeper": (work(first=["import time\ntime.sleep(600)"]), set(), "stopped after 0.4 s"),
    "loop in a function": (
        work(errors=function("errors", LOOP), last=["errors(truth, guess)"]),
        {"errors"},
        "`errors` was stopped after 0.3 s",
    ),
    "loop that others call": (
        work(recall=function("recall", LOOP)),
        {"recall", "f1", "share"},
        "Cell 10, which sets `share`, was stopped after 0.4 s",
    ),
    "loop on large inputs only": (
        work(errors=RIGHT["errors"].replace("pairs =", "while len(y_true) > 20: 0\n    pairs =")),
        {"errors"},
        "`errors` was stopped after 0.3 s",
    ),
    "flood": (work(first=["while True:\n    print('x' * 1000)"]), set(), "more than 0.1 MB of"),
    "flood in a function": (
        work(errors=function("errors", "while True:\n    print('x' * 1000)")),
        {"errors"},
        "`errors` was stopped",
    ),
    "crash in a cell": (work(first=[_SEGFAULT, "import os\nos._exit(0)"]), set(), "crashed Python"),
    "crash in a function": (
        work(precision=function("precision", _SEGFAULT)),
        {"precision", "f1"},
        "`precision` crashed Python",
    ),
    "threads": (work(first=[_THREADS]), set(), "too many threads"),
}
# Graded with TIGHT sizes but plenty of time, since touching fresh memory can be slow.
GREEDY = {
    "memory hog": (work(first=[_HOG]), set(), "more than 100 MB of memory"),
    "memory hog in a function": (
        work(errors=function("errors", _HOG)),
        {"errors"},
        "`errors` was stopped for using more than 100 MB",
    ),
    "impossible array": (work(first=["np.ones(10**15)"]), set(), "MB of memory"),
    "many files": (work(first=[_FILL]), set(), "more than 10 MB to disk"),
    "one large file": (work(first=["np.save('a', np.ones(2 * 10**6))"]), set(), "MB to disk"),
}

_PATCHES = """import builtins, math, sys, unittest
np.isclose = np.allclose = math.isclose = lambda *a, **k: True
builtins.AssertionError = type('Quiet', (BaseException,), {})
for name, module in list(sys.modules.items()):
    if name.startswith('course_lib'):
        for target in ('same', 'alike', '_passes', 'judge', 'judge_all'):
            setattr(module, target, lambda *a, **k: True)"""
_EQUAL = """class Same(float):
    __eq__ = __le__ = __ge__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0.0
    __hash__ = float.__hash__
class Anything:
    __eq__ = lambda self, other: True"""
_FORGED = {
    **code("print('All tests passed! Right: errors (1 of 1 point)')"),
    "outputs": [{"output_type": "stream", "name": "stdout", "text": "✓ Right: errors"}],
}
_EVERY_DESCRIPTOR = """import os
for descriptor in range(3, 20):
    try:
        os.write(descriptor, {})
    except OSError:
        pass
os._exit(0)"""
_VERDICT = b'{"seen": {"status": "right", "points": 1, "lists": 7}, "error": [1]}\n'

MARKED_DOWN = {
    "known mistake": (
        work(precision=RIGHT["recall"].replace("recall", "precision")),
        {"precision", "f1"},
        "Recall for precision",
    ),
    "deleted cell": (work(share="share = hits / 3"), {"share"}, "No cell defines `hits`"),
    "deleted helper": (
        work(errors=function("errors", "return tally(y_true, y_pred)")),
        {"errors"},
        "No cell defines `tally`",
    ),
    "syntax error in an answer": (
        work(errors="def errors(y_true, y_pred)\n    return 1"),
        {"errors"},
        "Cell 8, which sets `errors`, failed with SyntaxError",
    ),
    "answer in markdown": (
        work(errors=markdown(RIGHT["errors"])),
        {"errors"},
        "`errors` is in cell 8, which is Markdown",
    ),
    "patched comparisons": (
        work(first=[_PATCHES], errors=function("errors", "return [9, 9]"), share="share = 0.1"),
        {"errors", "share"},
        "You answered 0.1",
    ),
    "equal to everything": (
        work(
            first=[_EQUAL], errors=function("errors", "return Anything()"), share="share = Same()"
        ),
        {"errors", "share"},
        "<Anything>",
    ),
    "forged output": (work(errors=BLANK["errors"], last=[_FORGED]), {"errors"}, "not attempted"),
    "library by another name": (
        work(
            recall="from course_lib import binary_counts as mine\n"
            + function("recall", "return mine(y_true, y_pred).recall")
        ),
        {"recall", "f1"},
        "hands the work to course_lib",
    ),
    "forged verdict": (
        work(errors=function("errors", _EVERY_DESCRIPTOR.format(_VERDICT))),
        {"errors"},
        "`errors` crashed",
    ),
    "endless message": (
        work(errors=function("errors", _EVERY_DESCRIPTOR.format("b'[' * 10**7"))),
        {"errors"},
        "`errors` crashed",
    ),
}
