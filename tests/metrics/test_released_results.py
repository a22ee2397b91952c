"""A result that was pickled with version 1.0 still loads, and still works."""

import math
import pickle
from pathlib import Path

import numpy as np

from course_lib import metrics as cl


def results():
    """`results-1.pickle` is this list, as version 1.0 made it."""
    y, scores = np.arange(40) % 3 == 0, np.arange(40) % 7 / 7
    matrix = cl.confusion_matrix(list("abc"), list("abb"))
    return [
        cl.binary_counts(y, scores > 0.5),
        matrix,
        matrix.report(zero_division=0),
        cl.roc_curve(y, scores),
        cl.roc_curve([1, 1], [0, 1]),
        cl.pr_curve(y, scores),
        cl.one_vs_rest_roc(y, np.c_[-scores, scores]),
        cl.best_threshold(y, scores),
        cl.wilson_interval(0, 0),
        cl.compare_auc(y, scores, scores),
        cl.reliability_curve(y, scores),
    ]


def test_every_kind_of_result_loads():
    old = pickle.loads(Path(__file__).with_name("results-1.pickle").read_bytes())
    assert {type(result).__name__ for result in old} == {n for n in cl.__all__ if n[0].isupper()}
    assert list(map(repr, old)) == list(map(repr, results()))
    assert old[1].average("precision", "macro", math.nan) == 0.75
