"""The course's examples A, B and C, with their exact values, and the docstrings' examples."""

import doctest
import importlib
import pkgutil
import subprocess
import sys

import pytest

from course_lib import metrics as cl

A = [1, 0, 0, 0, 1, 1], [0.45, 0.30, 0.55, 0.25, 0.35, 0.55]
B = cl.ConfusionMatrix([[8, 6, 0], [3, 12, 1], [4, 2, 14]], labels=[2, 1, 0], rows="predicted")
C = cl.ConfusionMatrix([[80, 15, 5], [8, 70, 12], [2, 5, 93]], labels=["A", "B", "C"])


def exactly(value):
    return pytest.approx(value, abs=1e-15)


def test_example_a():
    assert cl.counts_at(*A, 0.5) == cl.BinaryCounts(tp=1, fp=1, fn=2, tn=2)
    assert cl.counts_at(*A, 0.43) == cl.BinaryCounts(tp=2, fp=1, fn=1, tn=2)
    assert cl.counts_at(*A, 0.45) == cl.counts_at(*A, 0.43), "a score at the threshold is positive"
    roc = cl.roc_curve(*A)
    assert roc.thresholds.tolist() == [float("inf"), 0.55, 0.45, 0.35, 0.30, 0.25]
    assert (3 * roc.fpr).tolist() == [0, 1, 1, 1, 2, 3]
    assert (3 * roc.tpr).tolist() == [0, 1, 2, 3, 3, 3]
    assert roc.auc == cl.roc_auc(*A) == 13 / 18
    assert cl.average_precision(*A) == exactly(23 / 36)
    assert cl.pr_curve(*A).prevalence == 0.5


def test_example_b():
    assert B.one_vs_rest(2) == cl.BinaryCounts(tp=8, fp=6, fn=7, tn=29)
    assert B.one_vs_rest(1) == cl.BinaryCounts(tp=12, fp=4, fn=8, tn=26)
    assert B.one_vs_rest(0) == cl.BinaryCounts(tp=14, fp=6, fn=1, tn=29)
    assert B.average("precision", "macro") == exactly(283 / 420)
    assert B.average("precision", "micro") == 17 / 25
    assert B.average("precision", "weighted") == exactly(477 / 700)
    assert B.average("recall", "macro") == exactly(31 / 45)
    assert B.average("f1", "macro") == exactly(878 / 1305)


def test_example_c():
    assert C.accuracy == 243 / 290
    assert C.one_vs_rest("B").precision == C.one_vs_rest("B").recall == 7 / 9
    assert C.report().classes["A"][:2] == (8 / 9, 4 / 5)


def test_the_docstrings_are_true():
    names = [f"{cl.__name__}.{module.name}" for module in pkgutil.iter_modules(cl.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) >= 10
    assert sum(result.failed for result in results) == 0


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, course_lib as cl; cl.roc_auc([0, 1], [0, 1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"matplotlib", "pandas", "scipy", "sklearn", "ipywidgets", "IPython"} & set(loaded)
