"""Intervals against SciPy, against their definitions, and by how often they hold the truth."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from course_lib import metrics as cl

TRUE_AUC = stats.norm.cdf(1 / math.sqrt(2))  # of two unit normal curves, one apart


def sample(rng, positives, negatives):
    y = rng.permutation(np.repeat([1, 0], [positives, negatives]))
    return y, rng.normal(y)


def pairs(y, scores):
    return (np.sign(scores[y == 1, None] - scores[y == 0]) + 1) / 2


def delong_error(grid):
    return math.sqrt(sum(grid.mean(axis).var(ddof=1) / grid.shape[1 - axis] for axis in (0, 1)))


@given(st.integers(1, 500), st.floats(0, 1), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilson_agrees_with_scipy(n, share, level):
    k = round(n * share)
    ours = cl.wilson_interval(k, n, level=level)
    theirs = stats.binomtest(k, n).proportion_ci(level, method="wilson")
    assert (ours.estimate, ours.low, ours.high) == pytest.approx((k / n, *theirs), abs=1e-12)


@given(st.integers(0, 10**6), st.integers(10, 40), st.integers(10, 40))
def test_delong_agrees_with_its_pairwise_definition_with_ties(seed, m, n):
    rng = np.random.default_rng(seed)
    y, scores = sample(rng, m, n)
    a, b = scores.round(), rng.normal(scores).round()
    grid, z = pairs(y, a), stats.norm.ppf(0.975)
    ends = np.clip(grid.mean() + z * delong_error(grid) * np.array([0, -1, 1]), 0, 1)
    ours = cl.auc_interval(y, a)
    assert [ours.estimate, ours.low, ours.high] == pytest.approx(ends, abs=1e-12)
    u = stats.mannwhitneyu(a[y == 1], a[y == 0]).statistic
    assert ours.estimate == pytest.approx(u / (m * n), abs=1e-12)

    gaps = grid - pairs(y, b)
    gap, error, test = gaps.mean(), delong_error(gaps), cl.compare_auc(y, a, b)
    wanted = [gap, gap - z * error, gap + z * error, 2 * stats.norm.sf(abs(gap) / error)]
    assert [test.difference, test.low, test.high, test.p_value] == pytest.approx(wanted, abs=1e-12)


def test_the_auc_bootstrap_agrees_with_scipy_and_follows_its_seed():
    y, scores = sample(np.random.default_rng(0), 40, 70)
    scores = scores.round()
    theirs = stats.bootstrap(
        (scores[y == 1], scores[y == 0]),
        lambda a, b, axis: stats.mannwhitneyu(a, b, axis=axis).statistic / (40 * 70),
        n_resamples=4000,
        method="percentile",
        random_state=np.random.default_rng(0),
    )
    ours = cl.auc_interval(y, scores, method="bootstrap")
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval, abs=0.01)
    assert ours == cl.auc_interval(y, scores, method="bootstrap")
    assert ours != cl.auc_interval(y, scores, method="bootstrap", seed=1)


CELLS = np.array([[0.2, 0.05, 0.05], [0.1, 0.3, 0.0], [0.02, 0.08, 0.2]])
POPULATION = cl.ConfusionMatrix((100 * CELLS).round())
QUICK = {"resamples": 200}


def matrix(rng):
    return cl.ConfusionMatrix(rng.multinomial(200, CELLS.ravel()).reshape(3, 3))


def equally_good_models(rng):
    y, shared = sample(rng, 60, 90)
    return cl.compare_auc(y, rng.normal(shared), rng.normal(shared))


COVERAGE = {
    "wilson": (2000, 0.9, lambda r: cl.wilson_interval(r.binomial(50, 0.9), 50)),
    "delong": (1000, TRUE_AUC, lambda r: cl.auc_interval(*sample(r, 60, 90))),
    "paired": (1000, 0, equally_good_models),
    "auc bootstrap": (
        200,
        TRUE_AUC,
        lambda r: cl.auc_interval(*sample(r, 60, 90), method="bootstrap", **QUICK),
    ),
    "f1": (
        200,
        POPULATION.one_vs_rest(0).f1,
        lambda r: cl.bootstrap_interval(matrix(r).one_vs_rest(0), "f1", **QUICK),
    ),
    "macro f1": (
        200,
        POPULATION.average("f1", "macro"),
        lambda r: cl.bootstrap_interval(matrix(r), "macro f1", **QUICK),
    ),
}


@pytest.mark.parametrize("name", COVERAGE)
def test_95_per_cent_intervals_hold_the_truth_about_that_often(name):
    (runs, truth, draw), rng = COVERAGE[name], np.random.default_rng(0)
    covered = np.mean([(i := draw(rng)).low <= truth <= i.high for _ in range(runs)])
    # A point for being approximate, and three standard errors of the simulation.
    assert abs(covered - 0.95) < 0.01 + 3 * math.sqrt(0.95 * 0.05 / runs)
    assert covered < 1


@pytest.mark.parametrize("metric", ["accuracy", "mcc"])
def test_two_classes_get_the_same_interval_as_counts_and_as_a_matrix(metric):
    m = cl.ConfusionMatrix([[60, 15], [30, 200]])
    a, b = cl.bootstrap_interval(m, metric), cl.bootstrap_interval(m.one_vs_rest(0), metric)
    assert (a.estimate, a.low, a.high) == pytest.approx((b.estimate, b.low, b.high), abs=0.015)


FEW, ENOUGH = (sample(np.random.default_rng(0), m, 500) for m in (9, 10))
RARE = cl.BinaryCounts(tp=3, fp=1, fn=2, tn=10**6)


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        (cl.wilson_interval(0, 0), "no cases"),
        (cl.auc_interval(*FEW), "too few actual positives (9"),
        (cl.auc_interval(*FEW, positive=0, method="bootstrap"), "too few actual negatives (9"),
        (cl.auc_interval([1] * 50, range(50)), "no actual negatives"),
        (cl.auc_interval(ENOUGH[0], ENOUGH[0]), "variance is zero"),
        (cl.auc_interval(ENOUGH[0], [0.1] * 510, method="bootstrap"), "variance is zero"),
        (cl.compare_auc(*ENOUGH, 2 * ENOUGH[1]), "variance is zero"),
        (cl.compare_auc(*FEW, -FEW[1]), "too few actual positives"),
        (cl.bootstrap_interval(RARE, "f1"), "too few actual positives (5"),
        (cl.bootstrap_interval(RARE, "precision"), "too few predicted positives (4"),
        (cl.bootstrap_interval(cl.BinaryCounts(tp=0, fp=0, fn=50, tn=50), "mcc"), "no case was"),
        (cl.bootstrap_interval(cl.ConfusionMatrix([[50, 0], [0, 50]]), "accuracy"), "same value"),
        (cl.bootstrap_interval(cl.ConfusionMatrix([[50, 9], [1, 2]]), "macro f1"), "cases of 1 (3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_confident_interval_without_grounds(result, reason):
    assert math.isnan(result.low) and math.isnan(result.high)
    assert math.isnan(getattr(result, "p_value", math.nan))
    assert reason in result.reason
    for shown in (repr(result), result._repr_html_()):
        assert "undefined" in shown and reason in shown


def test_ten_cases_are_enough():
    interval = cl.auc_interval(*ENOUGH)
    assert interval.reason is None and interval.low < interval.estimate < interval.high


@pytest.mark.parametrize("method", ["delong", "bootstrap"])
@pytest.mark.parametrize(("positives", "is_rough"), [(12, True), (400, False)])
def test_an_extreme_auc_on_few_cases_says_that_its_interval_is_rough(method, positives, is_rough):
    y_true = np.repeat([1, 0], [positives, 500])
    scores = np.random.default_rng(0).normal(2.6 * y_true)
    for direction in (1, -1):
        interval = cl.auc_interval(y_true, direction * scores, method=method, resamples=100)
        assert ("too narrow" in repr(interval)) == is_rough
