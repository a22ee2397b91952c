"""Wherever scikit-learn defines a value too, the two agree to 1e-12."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from course_lib import metrics as cl
from course_lib.support.undefined import sklearn_of

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")
ALPHABETS = [[0, 1], [False, True], [-1, 1], [0, 3, 255], [7, 256, 10**12], ["b", "a", "é", "10"]]
TIED = st.integers(-3, 3).map(lambda n: n / 2)
SCORES = st.one_of(TIED, st.floats(-1e300, 1e300))
PROBABILITIES = st.one_of(st.integers(0, 10).map(lambda n: n / 10), st.floats(0, 1))


def columns(*cells):
    rows = st.lists(st.tuples(*cells), min_size=1, max_size=30)
    return rows.map(lambda rows: [list(column) for column in zip(*rows, strict=True)])


def scored(scores):
    return columns(st.integers(0, 1), scores).filter(lambda case: len(set(case[0])) == 2)


LABELLED = st.sampled_from(ALPHABETS).flatmap(lambda a: columns(*[st.sampled_from(a)] * 2))


def agree(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@settings(max_examples=40)
@given(columns(st.integers(0, 1), st.booleans()), st.floats(0.1, 10))
def test_binary_metrics(case, beta):
    c, nan = cl.binary_counts(*case), {"zero_division": np.nan}
    y, p = np.array(case, dtype=int)
    assert [c.tn, c.fp, c.fn, c.tp] == sk.confusion_matrix(y, p, labels=[0, 1]).ravel().tolist()
    precision, recall, f1, _ = sk.precision_recall_fscore_support(y, p, labels=[1, 0], **nan)
    agree([c.precision, c.npv, c.recall, c.specificity, c.f1], [*precision, *recall, f1[0]])
    agree([c.accuracy, 1 - c.fpr], [sk.accuracy_score(y, p), recall[1]])
    agree(c.fbeta(beta), sk.fbeta_score(y, p, beta=beta, **nan))
    agree(np.nan_to_num(c.mcc), sk.matthews_corrcoef(y, p))
    if len(set(y)) == 2:
        agree(c.balanced_accuracy, sk.balanced_accuracy_score(y, p))


@settings(max_examples=40)
@given(columns(st.integers(0, 3), st.integers(1, 4)))
def test_the_figure_given_as_scikit_learns_is_its_default(case):
    report = cl.confusion_matrix(*case, labels=range(6)).report()
    for kind in ("macro", "weighted"):
        ours = [sklearn_of(value) or value for value in getattr(report, kind)[:3]]
        agree(np.nan_to_num(ours), sk.precision_recall_fscore_support(*case, average=kind)[:3])


@settings(max_examples=60)
@given(LABELLED, st.sampled_from([0, 1, math.nan]), st.sampled_from([list, np.array]))
def test_matrix_averages_and_report(case, zero_division, container):
    m = cl.confusion_matrix(*map(container, case))
    assert list(m.labels) == sorted({*case[0], *case[1]})
    assert m.counts.tolist() == sk.confusion_matrix(*case).tolist()
    agree(np.nan_to_num(m.mcc), sk.matthews_corrcoef(*case))
    report = m.report(zero_division=zero_division)
    theirs = sk.precision_recall_fscore_support(*case, zero_division=zero_division)
    agree(list(report.classes.values()), np.transpose(theirs))
    for kind in ("macro", "micro", "weighted"):
        ours = [m.average(name, kind, zero_division) for name in ("precision", "recall", "f1")]
        theirs = sk.precision_recall_fscore_support(
            *case, average=kind, zero_division=zero_division
        )
        agree(ours, getattr(report, kind)[:3])
        if math.isnan(ours[0]):  # no weight is left; scikit-learn falls back on the plain mean
            assert kind == "weighted" and not set(case[0]) & set(case[1])
            ours[0] = theirs[0]
        agree(ours, theirs[:3])
    for label in m.labels:
        assert m.one_vs_rest(label) == cl.binary_counts(*case, positive=label)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int32", "int64", "uint64", "float32", "U3"])
def test_many_rows_of_any_type(dtype):
    y, p = np.random.default_rng(0).integers(0, 100, (2, 70_000)).astype(dtype)
    labels = np.unique(y)[::-1]
    ours = cl.confusion_matrix(y, p, labels).counts
    assert (ours == sk.confusion_matrix(y, p, labels=labels)).all()


@given(scored(SCORES))
def test_curves(case):
    roc, pr = cl.roc_curve(*case), cl.pr_curve(*case)
    agree([roc.fpr, roc.tpr, roc.thresholds], sk.roc_curve(*case, drop_intermediate=False))
    agree([roc.auc, cl.roc_auc(*case)], sk.roc_auc_score(*case))
    precision, recall, thresholds = sk.precision_recall_curve(*case)
    agree(
        [pr.precision, pr.recall, pr.thresholds],
        np.flip([precision[:-1], recall[:-1], thresholds], 1),
    )
    agree([pr.average_precision, cl.average_precision(*case)], sk.average_precision_score(*case))


@given(scored(PROBABILITIES), st.integers(1, 12))
def test_calibration(case, bins):
    curve = cl.reliability_curve(*case, bins=bins)
    agree([curve.observed, curve.predicted], calibration_curve(*case, n_bins=bins))
    assert curve.counts.sum() == len(case[0])
    agree(cl.brier_score(*case), sk.brier_score_loss(*case))


@settings(max_examples=25)
@given(columns(st.sampled_from("cab"), st.tuples(*[st.integers(1, 4)] * 3)))
def test_one_vs_rest_roc(case):
    y, scores = case[0], np.array(case[1]) / np.sum(case[1], axis=1, keepdims=True)
    assume(len(set(y)) == 3)
    ours = cl.one_vs_rest_roc(y, scores)
    agree(ours.macro_auc, sk.roc_auc_score(y, scores, multi_class="ovr"))
    agree(ours.weighted_auc, sk.roc_auc_score(y, scores, multi_class="ovr", average="weighted"))
    assert cl.one_vs_rest_roc(y, scores[:, ::-1], list("cba")).curves["a"] == ours.curves["a"]


@given(scored(TIED), st.integers(0, 9), st.integers(0, 9), st.sampled_from([0, 0.25, 0.5, 1]))
def test_best_threshold_against_trying_each(case, fp_cost, fn_cost, floor):
    tried = {t: cl.counts_at(*case, t) for t in [math.inf, *sorted(set(case[1]), reverse=True)]}
    goals = [
        ({"fp_cost": fp_cost, "fn_cost": fn_cost}, lambda c: -fp_cost * c.fp - fn_cost * c.fn),
        ({"by": "fbeta", "beta": 2}, lambda c: c.fbeta(2)),
        ({"by": "youden"}, lambda c: round(c.recall - c.fpr, 13)),
        ({"min_recall": floor}, lambda c: -c.fp - c.fn if c.recall >= floor else -99),
    ]
    if any(c.precision >= floor for c in tried.values()):
        by_recall = {"by": "recall", "min_precision": floor}
        goals.append((by_recall, lambda c: c.recall if c.precision >= floor else -1))
    for options, merit in goals:
        best = cl.best_threshold(*case, **options)
        assert best.threshold == max(tried, key=lambda t: merit(tried[t]))
        assert best.counts == tried[best.threshold]
        agree(abs(best.value), abs(merit(best.counts)))
    best = cl.best_threshold(*case, by="precision", min_recall=floor)
    allowed = [(c.precision, c.recall) for c in tried.values() if c.recall >= floor and c.tp + c.fp]
    assert (best.value, best.counts.recall) == max(allowed)
