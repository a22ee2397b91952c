"""Results cannot be changed, show themselves, and say why a value is undefined."""

import json
import math
import pickle

import numpy as np
import pytest

from course_lib import metrics as cl

RNG = np.random.default_rng(0)
Y = RNG.random(60) < 0.5
S = (Y + 2 * RNG.random(60)) / 3
NEVER_C = cl.confusion_matrix(list("abc"), list("abb"))
RESULTS = [
    cl.counts_at(Y, S, 0.5),
    NEVER_C,
    NEVER_C.report(),
    cl.roc_curve(Y, S),
    cl.roc_curve([1, 1], [0, 1]),
    cl.pr_curve(Y, S),
    cl.one_vs_rest_roc(Y, np.c_[-S, S]),
    cl.one_vs_rest_roc([0, 1], np.eye(3)[:2], labels=[0, 1, 2]),
    cl.best_threshold(Y, S),
    cl.auc_interval(Y, S),
    cl.wilson_interval(0, 0),
    cl.compare_auc(Y, S, S.round(1)),
    cl.reliability_curve(Y, S),
]


@pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)
def test_a_result_is_an_immutable_value_that_shows_itself(result):
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and hash(copy) == hash(result) and repr(copy) == repr(result)
    assert 'class="cl-table"' in result._repr_html_()
    assert "nan" not in repr(result) and "np." not in repr(result)
    for name, value in vars(copy).items():
        with pytest.raises(AttributeError):
            setattr(result, name, 0)
        assert not isinstance(value, np.generic)
        if isinstance(value, np.ndarray):
            assert not value.flags.writeable and not getattr(result, name).flags.writeable


def test_the_callers_arrays_are_left_alone():
    counts, scores = np.eye(2, dtype=np.int64), S.copy()
    matrix = cl.ConfusionMatrix(counts)
    counts[0, 0] = 9
    cl.roc_curve(Y, scores)
    assert matrix.counts[0, 0] == 1 and (scores == S).all() and scores.flags.writeable


def test_zero_over_zero_is_nan_with_its_reason():
    c = cl.BinaryCounts(tp=0, fp=0, fn=5, tn=95)
    assert math.isnan(c.precision) and math.isnan(c.mcc) and c.f1 == c.fbeta(2) == 0
    assert repr(c.precision) == "nan (undefined: no case was predicted positive)"
    assert "undefined  no case was predicted positive" in repr(c)
    assert (str(c.precision), json.dumps(c.precision)) == ("nan", "NaN")
    assert "no actual negatives" in repr(cl.roc_auc([1, 1], [0, 1]))
    assert "no actual positives" in repr(cl.average_precision([0, 0], [0, 1]))
    assert math.isnan(cl.ConfusionMatrix([[0]]).average("f1", "macro"))


def test_an_average_names_what_it_leaves_out():
    with pytest.warns(UserWarning, match=r"0\.750, leaves out 'c'.* gives 0\.500") as caught:
        average = NEVER_C.average("precision", "macro")
    assert caught[0].filename == __file__
    assert average == 0.75 and "leaves out 'c'" in repr(average)
    assert "scikit-learn gives 0.500" in repr(pickle.loads(pickle.dumps(average)))
    assert repr(NEVER_C.report()).splitlines() == [
        "class                  precision  recall     F1  support",
        "a                          1.000   1.000  1.000        1",
        "b                          0.500   1.000  0.667        1",
        "c                      undefined   0.000  0.000        1",
        "accuracy                                  0.667        3",
        "macro average     0.750* (0.500)   0.667  0.556        3",
        "micro average              0.667   0.667  0.667        3",
        "weighted average  0.750* (0.500)   0.667  0.556        3",
        "Precision is undefined for 'c': never predicted. The averages leave that out.",
        "* Leaves out the classes that are 0/0. In brackets: scikit-learn's, with them as 0.",
    ]
    interval = cl.bootstrap_interval(NEVER_C, "macro precision")._repr_html_()
    assert "0.750* (0.500)" in interval and "scikit-learn" in interval


@pytest.mark.filterwarnings("error")
def test_an_average_is_quiet_once_you_have_chosen_or_if_nothing_is_at_stake():
    assert repr(NEVER_C.average("precision", "macro", zero_division=0)) == "0.5"
    assert NEVER_C.average("precision", "macro", zero_division=math.nan) == 0.75
    assert "*" not in repr(NEVER_C.report(zero_division=0))
    for metric, kind in [("recall", "macro"), ("f1", "macro"), ("precision", "micro")]:
        NEVER_C.average(metric, kind)
    assert cl.ConfusionMatrix([[1, 0], [0, 0]]).average("precision", "macro") == 1


def test_labels_stay_text():
    matrix = cl.confusion_matrix(["<img src=x>", "$5 to $9"], ["$5 to $9"] * 2)
    for html in (matrix._repr_html_(), matrix.report()._repr_html_()):
        assert "<img" not in html and "&lt;img" in html
        assert "tex2jax_ignore mathjax_ignore" in html


def test_a_big_matrix_shows_a_corner_and_says_so():
    assert "The first 30 of 100 classes" in repr(cl.confusion_matrix(range(100), range(100)))
