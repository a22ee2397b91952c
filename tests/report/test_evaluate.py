import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, norm
from sklearn import metrics as sk

import course_lib as cl
from course_lib.report._ranking_intervals import average_precision_interval, macro_auc_interval

TRUTH, SCORES = [1, 0, 0, 0, 1, 1], [0.45, 0.30, 0.55, 0.25, 0.35, 0.55]  # the course's example A


def estimates(result):
    return {name: interval.estimate for name, interval in result.metrics.items()}


def test_two_classes_agree_with_scikit_learn():
    d = cl.data.spam()
    y, predicted, scores = d.y_true, d.y_pred["naive_bayes"], d.scores["naive_bayes"]

    def expected(predicted, scores):
        return {
            "accuracy": sk.accuracy_score(y, predicted),
            "precision": sk.precision_score(y, predicted, zero_division=math.nan),
            "recall": sk.recall_score(y, predicted),
            "specificity": sk.recall_score(y, predicted, pos_label=0),
            "f1": sk.f1_score(y, predicted),
            "balanced_accuracy": sk.balanced_accuracy_score(y, predicted),
            "mcc": sk.matthews_corrcoef(y, predicted) or math.nan,
            "roc_auc": sk.roc_auc_score(y, scores),
            "average_precision": sk.average_precision_score(y, scores),
        }

    result = cl.evaluate(y, predicted, scores)
    assert estimates(result) == pytest.approx(expected(predicted, scores), abs=1e-12)
    assert dict(result.baseline) == pytest.approx(expected(0 * y, 0 * y), nan_ok=True)
    assert all(i.low < i.estimate < i.high for i in result.metrics.values())
    recall = result.metrics["recall"]
    wilson = binomtest(result.counts.tp, 1812).proportion_ci(method="wilson")
    assert (recall.low, recall.high) == pytest.approx(tuple(wilson))
    assert not result.warnings


def test_many_classes_agree_with_scikit_learn():
    d = cl.data.page_blocks()
    y, predicted = d.y_true, d.y_pred["logistic"]
    scores = pd.DataFrame(d.scores["logistic"], columns=d.labels)
    result = cl.evaluate(y, scores=scores)
    assert estimates(result) == pytest.approx(
        {
            "accuracy": sk.accuracy_score(y, predicted),
            "macro_precision": sk.precision_score(y, predicted, average="macro"),
            "macro_recall": sk.recall_score(y, predicted, average="macro"),
            "macro_f1": sk.f1_score(y, predicted, average="macro"),
            "weighted_f1": sk.f1_score(y, predicted, average="weighted"),
            "mcc": sk.matthews_corrcoef(y, predicted),
            "roc_auc": sk.roc_auc_score(y, scores[sorted(d.labels)], multi_class="ovr"),
        }
    )
    assert (result.majority, result.baseline["accuracy"]) == ("text", 4913 / 5472)
    assert result.baseline["macro_f1"] == pytest.approx(
        sk.f1_score(y, ["text"] * len(y), average="macro")
    )
    assert "macro precision is just that of 'text'" in repr(result)
    assert "'picture'" in result.warnings["few_cases"]
    assert "scores_disagree" in cl.evaluate(y, predicted, d.scores["logistic"]).warnings

    rare = cl.evaluate(y, predicted, scores, positive="picture")
    assert rare.counts == cl.binary_counts(y, predicted, "picture")
    assert rare.metrics["roc_auc"].estimate == cl.roc_auc(y, scores["picture"], "picture")
    assert rare.majority == "not picture"


def test_no_threshold_is_ever_assumed():
    result = cl.evaluate(TRUTH, scores=SCORES)
    assert estimates(result) == pytest.approx({"roc_auc": 13 / 18, "average_precision": 23 / 36})
    assert result.matrix is None and "no threshold was assumed" in result.notes[0]
    at = cl.evaluate(TRUTH, [0] * 6, SCORES, threshold=0.45)
    assert at.counts == cl.BinaryCounts(tp=2, fp=1, fn=1, tn=2)
    assert "predicted labels were not used" in at.notes[0]


@pytest.mark.parametrize("threshold", [math.inf, -math.inf])
def test_the_ends_of_a_roc_curve_are_thresholds_too(threshold):
    result = cl.evaluate(TRUTH, scores=SCORES, threshold=threshold)
    assert result.counts == cl.counts_at(TRUTH, SCORES, threshold)


def test_named_classes_are_treated_alike_until_one_is_made_positive():
    actual, predicted = ["ham", "spam", "spam"], ["ham", "spam", "ham"]
    assert cl.evaluate(actual, predicted).counts is None
    result = cl.evaluate(actual, predicted, positive="spam")
    assert result.counts == cl.BinaryCounts(tp=1, fp=0, fn=1, tn=1)
    assert (result.majority, result.baseline["recall"]) == ("spam", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "nothing to evaluate"),
        ({"y_pred": SCORES}, "looks like a score"),
        ({"y_pred": TRUTH, "threshold": 0.5}, "A threshold needs scores"),
        ({"scores": SCORES, "threshold": math.nan}, "threshold must be a number"),
        ({"scores": SCORES[1:]}, "lengths differ"),
        ({"scores": 0.5}, "must be a list"),
        ({"scores": [math.nan] * 6}, "row 0"),
        ({"scores": np.ones((6, 3))}, "scores has 3 columns"),
        ({"scores": SCORES, "positive": 2}, "not among the labels"),
        ({"y_pred": TRUTH, "labels": [1, 2]}, "missing from labels"),
        ({"y_true": list("abbbaa"), "scores": SCORES}, "Which class is positive"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        cl.evaluate(**{"y_true": TRUTH} | arguments)


def from_counts(tp, fp, fn, tn):
    return np.repeat([1, 0, 1, 0], [tp, fp, fn, tn]), np.repeat([1, 1, 0, 0], [tp, fp, fn, tn])


@pytest.mark.parametrize(
    ("counts", "codes"),
    [
        ((25, 5, 5, 25), set()),
        ((24, 5, 5, 95), {"few_positives"}),
        ((95, 5, 5, 24), {"few_negatives"}),
        ((0, 0, 50, 950), {"no_better_than_baseline", "never_predicted"}),
        ((40, 40, 10, 910), {"no_better_than_baseline"}),
        ((40, 38, 10, 912), {"close_to_baseline"}),
        ((50, 0, 0, 50), {"no_errors"}),
        ((0, 3, 0, 50), {"one_class", "never_actual"}),
    ],
)
def test_warnings_about_labels(counts, codes):
    assert set(cl.evaluate(*from_counts(*counts)).warnings) == codes


def test_warnings_about_scores():
    d = cl.data.mammography()
    y, predicted, scores = d.y_true, d.y_pred["logistic"], d.scores["logistic"]
    upside_down = cl.evaluate(y, scores=-scores)
    assert set(upside_down.warnings) == {"auc_below_half"}
    assert upside_down.metrics["roc_auc"].estimate == pytest.approx(1 - cl.roc_auc(y, scores))
    assert set(cl.evaluate(y, scores=np.full(len(y), 0.3)).warnings) == {"auc_near_half"}
    assert set(cl.evaluate(y, scores=predicted).warnings) == {"scores_are_labels"}
    assert "scores_disagree" in cl.evaluate(y, predicted, abs(scores - 0.5)).warnings
    assert not cl.evaluate(y, predicted, scores.round(1)).warnings
    assert (
        "scores run from" in cl.evaluate(y, None, scores, threshold=50).warnings["never_predicted"]
    )


def test_it_shows_reasons_and_keeps_labels_as_text():
    result = cl.evaluate(["<i>a", "b", "b"], ["b", "b", "b"], positive="<i>a")
    assert "No value for precision or MCC: no case was predicted positive." in repr(result)
    html = result._repr_html_()
    assert "<i>" not in html and "never predicted &#x27;&lt;i&gt;a" in html


def test_average_precision_s_interval_covers_the_truth():
    rng, share, shift = np.random.default_rng(0), 0.2, 1.5
    cuts = shift + norm.ppf((np.arange(20_000) + 0.5) / 20_000)
    hits = share * norm.sf(cuts - shift)
    truth = np.mean(hits / (hits + (1 - share) * norm.sf(cuts)))
    covered = []
    for _ in range(1000):
        actual = rng.random(300) < share
        interval = average_precision_interval(actual, rng.normal(shift * actual))
        covered.append(interval.low <= truth <= interval.high)
    assert 0.93 <= np.mean(covered) <= 0.97


def test_the_macro_auc_s_interval_covers_the_truth():
    rng, truth, covered = np.random.default_rng(0), norm.cdf(1 / math.sqrt(2)), []
    for _ in range(1000):
        members = np.eye(3, dtype=bool)[rng.choice(3, 300, p=[0.6, 0.25, 0.15])]
        noise = rng.normal(size=members.shape)
        noise -= noise.mean(axis=1, keepdims=True)  # scores compete, as probabilities do
        scores = members + noise / math.sqrt(2 / 3)
        interval = macro_auc_interval(dict(zip("abc", members.T, strict=True)), scores)
        covered.append(interval.low <= truth <= interval.high)
    assert 0.93 <= np.mean(covered) <= 0.97


def test_a_sample_with_no_negatives_keeps_its_labels():
    result = cl.evaluate([1, 1], [1, 1])
    assert (result.matrix.labels, result.majority) == ((1, 0), 1)
