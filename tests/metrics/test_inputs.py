"""What is accepted, what is refused, and what the refusal says."""

import math
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_lib import metrics as cl

Y, P, S = [1, 0, 0, 1], [1, 1, 0, 1], [0.9, 0.6, 0.1, 0.4]
M = cl.confusion_matrix(Y, P)
DTYPES = ["int8", "float64", "bool", "object", "category", "Int64", "Float64", "boolean"]
CONTAINERS = [tuple, iter, np.array, lambda v: np.c_[v], lambda v: pd.DataFrame({"y": v})]
CONTAINERS += [lambda v, t=t: pd.Series(v, index=[9, 3, 5, 1]).astype(t) for t in DTYPES]


@pytest.mark.parametrize("container", CONTAINERS)
def test_any_container_gives_the_same(container):
    assert cl.binary_counts(container(Y), container(P)) == cl.BinaryCounts(tp=2, fp=1, fn=0, tn=1)
    assert cl.confusion_matrix(container(Y), P) == M
    assert cl.roc_auc(container(Y), S) == cl.roc_auc(Y, container(P)) == 0.75


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
def test_text_columns(dtype):
    y = pd.Series(["spam", "ham", "ham", "spam"], dtype=dtype)
    assert cl.confusion_matrix(y, np.array(y.tolist())).labels == ("ham", "spam")
    assert cl.roc_auc(y, S, "spam") == 0.75


@pytest.mark.parametrize("dtype", ["float64", "object", "category", "Int64", "boolean", "string"])
def test_a_missing_value_in_any_column_is_found(dtype):
    with pytest.raises(ValueError, match=r"y_pred has .* at row 2 .* missing"):
        cl.confusion_matrix(Y, pd.Series([1, 0, None, None]).astype(dtype))


BAD = [
    (lambda: cl.roc_auc(Y, [0.1, math.nan, 0.3, math.nan]), "scores has nan at row 1"),
    (lambda: cl.roc_curve(Y, [0.1, 0.2, -math.inf, 0]), "row 2 … finite"),
    (lambda: cl.roc_auc(Y, np.ma.array(S, mask=[0, 0, 0, 1])), "row 3 … missing"),
    (lambda: cl.roc_auc(Y, ["a"] * 4), "row 0 … must be numbers"),
    (lambda: cl.roc_auc(Y, np.array(S) * 1j), "row 0 … single number"),
    (lambda: cl.roc_auc(Y, np.c_[S, S]), "shape (4, 2) … [:, 1]"),
    (lambda: cl.roc_auc(S, Y), "y_true has 0.9 at row 0 … right order"),
    (lambda: cl.pr_curve(Y, S[:3]), "4 rows but scores has 3 … row 3"),
    (lambda: cl.compare_auc(Y, S, S[:1]), "scores_b has 1"),
    (lambda: cl.binary_counts([], []), "y_true is empty"),
    (lambda: cl.binary_counts("1001", P), "must be a list"),
    (lambda: cl.binary_counts({0, 1}, [0, 1]), "must be a list"),
    (lambda: cl.binary_counts([1, [0, 1]], [0, 1]), "row 1 … single number"),
    (lambda: cl.binary_counts([1, 0, "1", 0], P), "'1' at row 2 … mixed"),
    (lambda: cl.binary_counts(Y, list("1101")), "y_pred has '1' at row 0 … mixed"),
    (lambda: cl.binary_counts(["a", math.nan], ["a", "b"]), "row 1 … missing"),
    (lambda: cl.binary_counts(Y, [1, 0, 0.7, 0.2]), "0.7 at row 2 … looks like a score"),
    (lambda: cl.binary_counts([1, 2], [1, 2]), "Which class is positive?"),
    (lambda: cl.roc_auc([-1, 1], [1, 2]), "Which class is positive?"),
    (lambda: cl.binary_counts(["a", "b"], ["a", "a"], "B"), "positive='B' is not among"),
    (lambda: cl.binary_counts(["a", "b"], ["A", "B"], "a"), "y_pred has 'A' at row 0 … spelt"),
    (lambda: cl.binary_counts(["a ", "b"], ["a", "b"], "a"), "y_true has 'a ' at row 0 … spelt"),
    (lambda: cl.roc_auc(Y, S, positive="1"), "positive='1' is not among"),
    (lambda: cl.confusion_matrix(Y, [1, 0, 5, 2], [0, 1]), "5 at row 2 … missing from labels="),
    (lambda: cl.confusion_matrix(Y, P, ["0", "1"]), "1 at row 0 … missing from labels="),
    (lambda: cl.confusion_matrix(Y, P, [0, 1, 0]), "twice"),
    (lambda: cl.confusion_matrix(range(5000), range(5000)), "5,000 different labels"),
    (lambda: cl.ConfusionMatrix([[1, 2], [3]]), "square"),
    (lambda: cl.ConfusionMatrix([[1, 2], [-3, 4]]), "counts[1][0] must be a whole number"),
    (lambda: cl.ConfusionMatrix(np.full((2, 2), np.nan)), "counts[0][0]"),
    (lambda: cl.ConfusionMatrix([[1]], ["a", "b"]), "labels has 2"),
    (lambda: cl.ConfusionMatrix([[1]], rows="true"), "'actual' and 'predicted'"),
    (lambda: cl.BinaryCounts(tp=1.5, fp=0, fn=0, tn=0), "tp must be a whole number"),
    (lambda: M.one_vs_rest("1"), "no class '1'"),
    (lambda: M.average("macro", "f1"), "metric cannot be 'macro'"),
    (lambda: M.average("f1", "macro", "warn"), "zero_division must be a number"),
    (lambda: M.one_vs_rest(1).fbeta(-1), "beta"),
    (lambda: cl.counts_at(Y, S, math.nan), "threshold must be a number"),
    (lambda: cl.brier_score(Y, [0.2, 60, 10, 40]), "row 1 … between 0 and 1"),
    (lambda: cl.reliability_curve(Y, S, bins=0), "bins"),
    (lambda: cl.one_vs_rest_roc(Y, np.c_[S, S, S]), "shape (4, 3) … labels="),
    (lambda: cl.one_vs_rest_roc([0, 1], [[0, 1], [1, None]]), "Column 1 … row 1"),
    (lambda: cl.best_threshold(Y, S, by="precision"), "min_recall=0.9"),
    (lambda: cl.best_threshold(Y, S, beta=2), 'by="fbeta"'),
    (lambda: cl.best_threshold(Y, S, min_recall=90), "write 0.9"),
    (lambda: cl.best_threshold([0, 1], [1, 0], min_precision=0.9), "allow is 0.5"),
    (lambda: cl.best_threshold([0, 0], [1, 0], by="fbeta"), "no actual positives"),
    (lambda: cl.wilson_interval(5, 3), "successes first"),
    (lambda: cl.auc_interval(Y, S, level=95), "write 0.95"),
    (lambda: cl.bootstrap_interval(M, "f1"), "'macro f1'"),
    (lambda: cl.bootstrap_interval(Y, "f1"), "binary_counts"),
]


@pytest.mark.parametrize(("call", "words"), BAD, ids=[words for _, words in BAD])
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(ValueError, match=".*".join(map(re.escape, words.split(" … ")))):
        call()


def test_scores_are_never_squashed_or_flipped():
    assert cl.roc_auc([0, 1], [2**62, 2**62 + 1]) == 1
    assert cl.roc_curve([0, 1], [2**62, 2**62 + 1]).tpr.tolist() == [0, 1, 1]
    assert cl.pr_curve([0, 1], [2**62, 2**62 + 1]).precision.tolist() == [1, 0.5]
    assert cl.roc_auc([0, 1], [5e-324, 0]) == 0
    assert cl.roc_auc([0, 1], [Fraction(1, 3), Fraction(1, 2)]) == 1
    narrow = np.array(S, dtype=np.float32)
    roc = cl.roc_curve(Y, narrow)
    assert [cl.counts_at(Y, narrow, t).recall for t in roc.thresholds] == roc.tpr.tolist()


def test_a_test_set_of_only_negatives_may_name_its_positive():
    assert cl.binary_counts(["ham"], ["ham"], "spam") == cl.BinaryCounts(tp=0, fp=0, fn=0, tn=1)


def test_a_data_frame_of_scores_is_read_by_its_column_names():
    scores = pd.DataFrame({"b": [0.1, 0.9], "a": [0.9, 0.1]})
    assert cl.one_vs_rest_roc(["a", "b"], scores).macro_auc == 1


@pytest.mark.parametrize("scale", [np.int32(10**7), np.int64(10**17), 10**400])
def test_no_count_overflows(scale):
    small = cl.ConfusionMatrix([[80, 15], [8, 70]])
    huge = cl.ConfusionMatrix([[80 * scale, 15 * scale], [8 * scale, 70 * scale]])
    assert huge.mcc == huge.one_vs_rest(0).mcc == small.mcc
    assert huge.one_vs_rest(0).fbeta(0.5) == small.one_vs_rest(0).fbeta(0.5)
    assert huge.average("f1", "weighted") == pytest.approx(small.average("f1", "weighted"))
    assert huge.total == 173 * int(scale)
