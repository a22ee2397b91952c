import numpy as np
from scipy import stats
from sklearn import metrics


def loan_auc(shown):
    truth, scores = ([*map(float, shown.table[row].values())] for row in ("truth", "score"))
    assert len(set(zip(truth, scores, strict=True))) == len(scores) == len(set(scores)) + 1
    return metrics.roc_auc_score(truth, scores)


def example_a_auc(shown):
    truth, scores = ([*map(float, shown.table[row].values())] for row in ("truth", "score"))
    at_43 = metrics.roc_auc_score(truth, np.greater_equal(scores, 0.43))
    assert np.allclose([loan_auc(shown), at_43], [13 / 18, 12 / 18])
    return loan_auc(shown)


def filter_auc(shown):
    is_spam = shown.variables["is_spam"]
    assert shown.numbers("loads # real") == [len(is_spam)]
    return metrics.roc_auc_score(is_spam, shown.variables["spam_scores"])


def low_auc(shown):
    """How often would scores with no information land this far from one half?"""
    cases, area = map(float, shown.numbers("On # test cases...AUC of #. Its"))
    spread = np.sqrt((cases + 1) / (12 * (cases / 2) ** 2))  # of Mann and Whitney's U, per pair
    by_luck = 2 * stats.norm.cdf(area, 0.5, spread)
    assert area < 0.5 and not 1e-6 < by_luck < 0.4
    if by_luck >= 0.4:
        return "no information", "about as many pairs"
    return "the wrong way", "The negative outscores"


def crossing_curves(shown):
    (limit,) = shown.numbers("at most # honest")
    models, fprs = shown.table, [0.01, 0.05, 0.2, 0.5]
    curves = {name: [float(row[f"FPR {x:.2f}"]) for x in fprs] for name, row in models.items()}
    for name, tprs in curves.items():
        x, y = [0, *fprs, 1], [0, *tprs, 1]
        assert abs(metrics.auc(x, y) - models[name]["AUC"]) < 0.00501 and all(np.diff(y) > 0)
    lead = np.subtract(*curves.values())
    assert lead[0] * lead[-1] < 0 and all(lead)
    best = max(curves, key=lambda name: curves[name][fprs.index(float(limit / 100))])
    has_highest = curves[best][-1] == max(tprs[-1] for tprs in curves.values())
    assert ("It reaches the highest" in shown.text) != has_highest
    return best, "at the rate that the bank can bear"
