"""In a browser, numpy counts in 32 bits. Here it is made to, and no result may change."""

import numpy as np
import pytest

from course_lib import metrics as cl

POSITIONS = ("argsort", "bincount", "count_nonzero", "flatnonzero", "searchsorted")
AS_WIDE_AS_THEIR_INPUT = ("append", "cumsum", "sum")


class Narrow(np.ndarray):
    """An array whose own `sum` and `cumsum` do not widen to 64 bits."""

    def __array_wrap__(self, array, context=None, return_scalar=False):
        return array[()] if return_scalar else array.view(Narrow)

    def sum(self, *args, **options):
        return np.sum(np.asarray(self), *args, **options)

    def cumsum(self, *args, **options):
        return np.cumsum(np.asarray(self), *args, **options)


def narrowed(name):
    function = getattr(np, name)

    def call(*args, **options):
        result = np.asarray(function(*args, **options))
        types = [options.get("dtype"), *(getattr(value, "dtype", None) for value in args)]
        if result.dtype == np.int64 and (name in POSITIONS or np.int64 not in types):
            result = result.astype(np.int32)  # wraps round, as a 32-bit sum does
        return result.view(Narrow)[()]

    return call


@pytest.fixture
def narrow_numpy(monkeypatch):
    def switch():
        for name in POSITIONS + AS_WIDE_AS_THEIR_INPUT:
            monkeypatch.setattr(np, name, narrowed(name))

    return switch


RNG = np.random.default_rng(0)
Y = np.repeat([True, False], 70_000)  # 4.9 billion pairs
S = RNG.normal(2.0 * Y)
METRICS = {
    "roc_auc": lambda: cl.roc_auc(Y, S),
    "roc_curve": lambda: cl.roc_curve(Y, S),
    "roc_curve with long ties": lambda: cl.roc_curve(Y, S > 1),
    "pr_curve": lambda: cl.pr_curve(Y, S),
    "one_vs_rest_roc": lambda: cl.one_vs_rest_roc(Y, np.c_[-S, S]).weighted_auc,
    "youden": lambda: cl.best_threshold(Y, S, by="youden"),
    "cost": lambda: cl.best_threshold(Y, S, fp_cost=10**6, fn_cost=10**6),
    "delong": lambda: cl.auc_interval(Y, S),
    "auc bootstrap": lambda: cl.auc_interval(Y, S, method="bootstrap", resamples=100),
    "compare_auc": lambda: cl.compare_auc(Y, S, S < 1),
    "mcc of counts": lambda: cl.counts_at(Y, S, 1).mcc,
    "mcc of a matrix": lambda: cl.confusion_matrix(Y, S > 1).mcc,
    "bootstrap": lambda: cl.bootstrap_interval(cl.confusion_matrix(Y, S > 1), "mcc", resamples=100),
    "wilson": lambda: cl.wilson_interval(np.sum(Y), len(Y)),
}


@pytest.mark.parametrize("name", METRICS)
def test_a_result_does_not_depend_on_the_width_of_an_integer(name, narrow_numpy):
    wide = METRICS[name]()
    narrow_numpy()
    assert METRICS[name]() == wide


def test_a_careless_count_of_the_pairs_would_be_noticed(narrow_numpy):
    positives, negatives = S[Y], np.sort(S[~Y])
    careless = [
        lambda: np.searchsorted(negatives, positives).sum(),
        lambda: np.sum(np.searchsorted(negatives, positives)),
        lambda: np.max(np.cumsum(Y) * np.cumsum(~Y)),
    ]
    assert all(count() > 2**31 for count in careless)
    narrow_numpy()
    assert all(int(count()) < 2**31 for count in careless)
