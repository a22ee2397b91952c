"""Lessons 05 to 07, pinned in the same way as pinned_unit.py."""

import numpy as np
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import data
from tests.lessons.reference import (
    cheapest,
    counts,
    delong,
    first_step_to_reach,
    first_to_reach,
    graphics,
    pairs,
    simulated_aucs,
    wilson,
)


def costs_and_thresholds():
    truth, by_model = graphics()
    yield f"Only {truth.sum()} of the {len(truth):,} blocks"
    yield f"by the {np.sum(~truth):,} negatives"
    at_the_floor = []
    for name, scores in by_model.items():
        tp, fn, fp, tn = counts(truth, scores >= first_to_reach(0.9, truth, scores))
        auc = metrics.roc_auc_score(truth, scores)
        yield f"| {name} | {auc:.2f} | {tp / (tp + fn):.3f} | {fp / (fp + tn):.4f} |"
        yield f"{fp} false alarms, precision {tp / (tp + fp):.2f}"
        yield f"Both find {tp} graphics"
        at_the_floor.append((fp, tp / (tp + fp)))
    alarms, shares = zip(*at_the_floor, strict=True)
    yield "**{}** false alarms or **{}**: a precision of {:.2f} or {:.2f}".format(*alarms, *shares)
    yield f"a baseline of {truth.mean():.2f}."
    yield f"and {truth.mean():.1%} of them will be graphics"
    yield f"at the prevalence, {truth.mean():.3f}"
    aps = [metrics.average_precision_score(truth, scores) for scores in by_model.values()]
    yield "the logistic model's AP is {:.2f} and the forest's is {:.2f}".format(*aps)
    six_cases = [1, 0, 0, 0, 1, 1], [0.45, 0.3, 0.55, 0.25, 0.35, 0.55]
    precisions = []
    for score in sorted(np.compress(*six_cases), reverse=True):
        found, _, alarms, _ = counts(six_cases[0], np.array(six_cases[1]) >= score)
        yield f"| {score} | {found + alarms} | {found} | {found}/{found + alarms} |"
        precisions.append(rf"\tfrac{{{found}}}{{{found + alarms}}}")
    mean = rf"\tfrac{{1}}{{{len(precisions)}}}\left({' + '.join(precisions)}\right)"
    yield rf"{mean} \approx {metrics.average_precision_score(*six_cases):.3f}"
    yield f"guessing gets about {metrics.average_precision_score([1] + [0] * 999, [0] * 1000)}"

    masses = data.mammography()
    truth, risk = masses.y_true, masses.scores["logistic"]
    _, fn, fp, _ = counts(truth, risk >= 0.5)
    usual = fp + 5 * fn
    yield f"These are all {len(truth)} masses"
    best, cost = cheapest(truth, risk, 1, 5)
    yield f"{usual} / {len(truth)}, or about {usual / len(truth):.2f}"
    yield f"now costs {cost:.0f} where it cost {usual}"
    yield f"lowest near {best:.2f}"
    yield rf"\frac{{1}}{{1 + 5}} \approx {1 / (1 + 5):.2f}"
    yield f"1 / (1 + 5), about {1 / (1 + 5):.2f}"
    yield f"goes up from {best:.2f} to {cheapest(truth, risk, 1, 5, 0.05)[0]:.2f}"
    yield f"priced at 80, the threshold is back at {cheapest(truth, risk, 1, 80, 0.05)[0]:.2f}"
    flagged = truth[risk >= cheapest(truth, risk, 1000, 80, 0.05)[0]]
    assert list(flagged) == [1, 1], "only the two masses that outscore every benign one"
    yield f"Its recall is {len(flagged) / truth.sum():.3f}"
    precision, recall, _ = metrics.precision_recall_curve(truth, risk)
    yield f"precision {precision[recall >= 0.95].max():.3f}"

    chosen, on_validation = cheapest(truth[::2], risk[::2], 1, 5)
    _, fn, fp, _ = counts(truth[1::2], risk[1::2] >= chosen)
    boast = cheapest(truth[1::2], risk[1::2], 1, 5)[1]
    yield f"the test half would give {boast:.0f}"
    yield f"which of {on_validation:.0f}, {fp + 5 * fn} and {boast:.0f}"


def trusting_the_number():
    masses = data.mammography()
    truth, risk = masses.y_true, masses.scores["logistic"]
    clinics = [pairs(*c).mean() for c in zip(np.split(truth, 10), np.split(risk, 10), strict=True)]
    yield f"{len(truth)} real breast masses among ten clinics"
    yield f"on its own {len(truth) // 10}"
    yield f"Pick {len(truth)} cases from our {len(truth)}"
    yield f"the same {len(truth)} cases every time"
    yield f"draws {len(truth)} row numbers"
    yield f"an AUC of {min(clinics):.2f}, and another {max(clinics):.2f}"
    width = {size: np.ptp(simulated_aucs(truth, risk, size)) for size in (100, 400, 6400)}
    yield f"about {width[100]:.2f} with 100 cases, and about {width[400]:.2f} with 400"
    yield f"Even 6,400 cases leave a width of about {width[6400]:.2f}"
    assert simulated_aucs(truth, risk, 20)[1] > 0.97, "look nearly perfect"
    assert 0.9 + 1.96 * np.sqrt(0.9 * 0.1 / 10) > 1
    yield "With 10, the rule of thumb offers a recall above 1"
    yield f"because 9 out of 10 is {9 / 10}"
    yield "9 out of 10 runs from {:.2f} to {:.2f}".format(*wilson(9, 10))

    logistic, forest, tree = (
        pairs(truth, masses.scores[m]) for m in ("logistic", "forest", "tree")
    )
    yield f'Write "{tree.mean():.3f}" and "{forest.mean():.3f}"'
    yield f"about {logistic.mean():.2f}, give or take {np.ptp(delong(logistic)) / 2:.2f}"
    yield f"shows as {tree.mean() - forest.mean():.3f}"
    for grid in (logistic, forest, logistic - forest, tree - forest):
        yield "{:.3f} to {:.3f}".format(*delong(grid))
    assert delong(logistic)[0] < delong(forest)[1], "They do overlap"
    assert delong(logistic - forest)[0] > 0
    yield "The interval is well clear of 0"
    assert np.prod(delong(tree - forest)) < 0
    yield "The interval contains 0"

    emails = data.spam()
    bayes = emails.scores["naive_bayes"]
    auc = metrics.roc_auc_score(emails.y_true, bayes)
    yield f"with an AUC of {auc:.3f}"
    yield f"Its AUC is {auc:.3f}"
    assert np.histogram(bayes, 10, (0, 1))[0][1:-1].max() <= 10, "hold ten emails or fewer"
    up, down = special.expit(2.5 * special.logit([0.7, 0.3]))
    yield f"0.7 becomes {up:.1f}, and 0.3 becomes {down:.1f}"
    shrug = metrics.brier_score_loss(truth, np.full(len(truth), 0.5))
    yield f"0.8 costs {(1 - 0.8) ** 2:.2f} on a cancer, and {0.8**2:.2f} on a benign mass"
    yield f"A perfect model gets {metrics.brier_score_loss(truth, truth):g}"
    yield f"answering 0.5 every time gets {shrug}"
    yield f"answering 0.5. It is {shrug}"


def your_own_model():
    masses = data.mammography()
    features, truth = masses.features, masses.y_true
    yield f"our {len(truth)} masses was sent for biopsy, and {np.sum(truth == 0)} turned out"
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(features[::3], truth[::3])
    scores = model.predict_proba(features)[:, 1]

    validation = truth[1::3], scores[1::3]
    threshold = first_to_reach(0.95, *validation)
    step, strictest = (first_step_to_reach(recall, *validation) for recall in (0.95, 1))
    tp, _, fp, tn = counts(truth[1::3], scores[1::3] >= threshold)
    spared, fewest = (counts(truth[1::3], scores[1::3] >= t)[3] for t in (step, strictest))
    yield f"threshold {threshold:.4f}"
    assert truth[1::3][scores[1::3] == threshold].all(), "the score of a cancer"
    assert truth[1::3].mean() < 0.5, "In the validation set that class is benign"
    assert truth[2::3].mean() > 0.5, "In the test set that happens to be malignant"
    yield f"{step}, where {spared / (tn + fp):.0%} of the benign masses are spared"
    assert np.array_equal(scores[1::3] >= 0.0854, scores[1::3] >= threshold)
    yield f"up to 0.0854, and spare {tn / (tn + fp):.0%}"
    yield f"{spared} of {tn + fp} benign masses are spared"
    yield f"between the steps, and finds {tn}"
    yield f"at {strictest}, but only {fewest / (tn + fp):.0%} are"
    yield f"where only {fewest} are"
    found, missed, _, _ = counts(truth[1::3], scores[1::3] >= 0.5)
    yield f"sent {missed} cancers home"
    assert round((found + missed) / missed) == 5, "about one in five"
    # The true recall at the tp-th highest of n positives' scores is Beta(tp, n + 1 - tp).
    assert 0.4 < stats.beta.cdf(0.95, tp, found + missed + 1 - tp) < 0.6, "about as often as not"

    tp, fn, fp, tn = counts(truth[2::3], scores[2::3] >= threshold)
    low, high = wilson(tp, tp + fn)
    yield f"On {tp + fn + fp + tn} test cases the model found {tp} of {tp + fn} cancers"
    yield f"(recall {tp / (tp + fn):.2f}, 95% interval {low:.2f} to {high:.2f})"
    assert low > 0.95, "Even the low end of the recall's interval clears our floor"
    low, high = wilson(tn, tn + fp)
    yield f"It spared {tn / (tn + fp):.0%} of the benign masses ({low:.0%} to {high:.0%})"
    low, high = wilson(120, 125)
    yield f"gives {120 / 125}, with an interval from {low:.2f} to {high:.2f}"


PINNED = {
    "05_costs_and_thresholds": costs_and_thresholds,
    "06_trusting_the_number": trusting_the_number,
    "07_your_own_model": your_own_model,
}
