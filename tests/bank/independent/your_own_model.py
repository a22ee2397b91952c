"""The county's job. Each answer also checks what its prompt and messages claim of the data."""

import numpy as np
from scipy import stats
from sklearn import metrics


def promised(shown):
    (missed,) = shown.numbers("miss no more than # in every 100")
    return float(1 - missed / 100)


def interval(found, damp):
    return stats.binomtest(found, damp).proportion_ci(method="wilson")


def first_to_keep(shown, model):
    """The threshold, and its wasted visits, from the first point of the ROC curve that will do."""
    y_val, scores = shown.variables["y_val"], shown.variables[f"{model}_val"]
    fpr, tpr, thresholds = metrics.roc_curve(y_val, scores, drop_intermediate=False)
    at = np.argmax(tpr >= promised(shown))
    assert tpr[at] > promised(shown) > np.mean(scores[y_val == 1] >= 0.5)
    precision, recall, cuts = metrics.precision_recall_curve(y_val, scores)
    assert cuts[np.argmax(precision * (recall >= promised(shown)))] == thresholds[at]
    return thresholds[at], round(fpr[at] * np.sum(y_val == 0))


def on_the_test_half(shown):
    """TN, FP, FN and TP."""
    given = shown.variables
    column = given["land"].scores["forest"][:, given["column"]]
    assert sorted([*given["forest_val"], *given["forest_test"]]) == sorted(column)
    visited = given["forest_test"] >= first_to_keep(shown, "forest")[0]
    return metrics.confusion_matrix(given["y_test"], visited).ravel().tolist()


def labels(shown):
    """The true kinds of the validation half, and the forest's labels."""
    matrix = shown.variables["six_kinds"]
    actual, predicted = np.indices(matrix.counts.shape).reshape(2, -1)
    return np.repeat(actual, matrix.counts.ravel()), np.repeat(predicted, matrix.counts.ravel())


def survey_rule(shown):
    missed = round(100 * (1 - promised(shown)))
    return (
        f"Recall of at least {promised(shown):.2f}",
        f"The {missed} in 100 is a share of the patches that are damp",
    )


def baselines(shown):
    y_val = shown.variables["y_val"]
    assert shown.numbers("The # patches") == [len(shown.variables["land"].y_true)]
    assert np.mean(y_val) < 0.15
    nobody, everybody = np.zeros_like(y_val), np.ones_like(y_val)
    return metrics.accuracy_score(y_val, nobody), metrics.precision_score(y_val, everybody)


def damp_counts(shown):
    is_damp = [kinds == shown.variables["column"] for kinds in labels(shown)]
    tn, fp, fn, tp = metrics.confusion_matrix(*is_damp).ravel()
    assert tp + fn == np.sum(shown.variables["y_val"])
    return tp, fp, fn, tn


def sales_pitch(shown):
    weighted, floor = map(float, shown.numbers("weighted recall is #,...above your #,"))
    _, recalls, _, sizes = metrics.precision_recall_fscore_support(*labels(shown))
    assert weighted == round(np.average(recalls, weights=sizes), 2) > floor + 0.05
    assert np.mean(recalls) > floor == promised(shown)
    tp, _, fn, _ = damp_counts(shown)
    low, high = interval(tp, tp + fn)
    assert not low <= floor <= high
    return "Yes" if low > floor else "No,", f"One class's recall has to reach {floor:.2f}"


def logistic_ranking(shown):
    scored = shown.variables["y_val"], shown.variables["logistic_val"]
    return metrics.roc_auc_score(*scored), metrics.average_precision_score(*scored)


def ranking_verdict(shown):
    auc, ap = logistic_ranking(shown)
    assert auc - ap > 0.3 and 0.45 < ap < 0.55 and ap > 4 * np.mean(shown.variables["y_val"])
    return "far better", "the share that is damp"


def wasted_visits(shown):
    logistic, forest = first_to_keep(shown, "logistic"), first_to_keep(shown, "forest")
    assert logistic[0] != forest[0]
    return logistic[1], forest[1]


def reported_recall(shown):
    logistic, forest = wasted_visits(shown)
    assert forest < logistic
    _, _, fn, tp = on_the_test_half(shown)
    return tp / (tp + fn), *interval(tp, tp + fn)


def promise(shown):
    floor = float(shown.numbers("will it find #%")[0] / 100)
    assert floor == promised(shown)
    estimate, low, high = (round(x, 3) for x in reported_recall(shown))
    if low > floor:
        return "Yes: the test has shown", f"whole of the interval is above {floor:.2f}"
    if high < floor:
        return "No: the test has shown", f"whole of the interval is below {floor:.2f}"
    assert low < floor < high and estimate != floor
    return f"Perhaps: it {'passed' if estimate > floor else 'fell short'}", "on both sides"


def drier_precision(shown):
    share = float(shown.numbers("Only #% of its")[0] / 100)
    tn, fp, fn, tp = counts = on_the_test_half(shown)
    assert share < (fn + tp) / sum(counts)
    weights = np.multiply(counts, np.repeat([(1 - share) / (tn + fp), share / (fn + tp)], 2))
    return metrics.precision_score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=weights)
