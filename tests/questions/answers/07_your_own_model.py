RIGHT = """
survey_rule, survey_rule_reason = "c", 2
sales_pitch, sales_pitch_reason = "a", 4
ranking_verdict, ranking_verdict_reason = "b", 1
promise, promise_reason = "d", 3
baselines = 0.9, 0.1
damp_counts = [204, 1 + 11 + 3 + 31, 324 - 204, 3218 - 324 - 46]
logistic_ranking = [0.922, 0.520]

rules = [
    cl.best_threshold(y_val, scores, by="precision", min_recall=0.85)
    for scores in (logistic_val, forest_val)
]
wasted_visits = tuple(rule.counts.fp for rule in rules)
c = cl.counts_at(y_test, forest_test, rules[1].threshold)
interval = cl.wilson_interval(c.tp, sum(y_test))
reported_recall = np.round([c.recall, interval.low, interval.high], 3)
drier_precision = 164 / (164 + 723)

def threshold_for(y_true, scores, min_recall):
    found = 0
    for score, actual in sorted(zip(scores, y_true), reverse=True):
        found += actual
        if found >= min_recall * sum(y_true):
            return score

def field_report(y_true, scores, threshold):
    visits = [actual for actual, score in zip(y_true, scores) if score >= threshold]
    wasted = visits.count(0) / len(visits) if visits else float("nan")
    return [sum(visits) / sum(y_true), wasted, 1 - visits.count(0) / y_true.count(0)]
"""

SEARCH = """
def threshold_for(y, s, min_recall):
    for t in {}:
        if np.mean(s[y == 1] {} t) {} min_recall:
            return t
"""
DOWNWARDS = "np.sort(s)[::-1]"
FIELD = """
def field_report(y, s, t):
    tp, fp = np.sum((s >= t) & (y == 1)), np.sum((s >= t) & (y == 0))
    fn, tn = np.sum((s < t) & (y == 1)), np.sum((s < t) & (y == 0))
    return tp / (tp + fn), {}, {}
"""
REPORT = """
best = cl.best_threshold({}, by="precision", min_recall=0.85)
i = cl.wilson_interval(best.counts.tp, best.counts.tp + best.counts.fn)
reported_recall = [i.estimate, i.low, i.high]
"""
RANKING = "s = {}; logistic_ranking = [cl.roc_auc(y_val, s), cl.average_precision(y_val, s)]"
TRAPEZOIDS = """
from sklearn import metrics
p, r, _ = metrics.precision_recall_curve(y_val, logistic_val)
logistic_ranking = [metrics.roc_auc_score(y_val, logistic_val), metrics.auc(r, p)]
"""

WRONG = [
    (
        "survey_rule",
        "survey_rule, survey_rule_reason = 'A', 3",
        "Accuracy trusted under imbalance",
    ),
    ("damp_counts", "damp_counts = [204, 120, 46, 2848]", "FP and FN swapped"),
    (
        "damp_counts",
        "damp_counts = [204, 46, 120, 739 + 352 + 633 + 336 + 700]",
        "TN from the diagonal only",
    ),
    (
        "logistic_ranking",
        RANKING.format("(logistic_val > 0.5).astype(int)"),
        "Hard labels given to ROC",
    ),
    ("logistic_ranking", RANKING.format("1 - logistic_val"), "1 − AUC"),
    ("logistic_ranking", TRAPEZOIDS, "Trapezoids for average precision"),
    (
        "ranking_verdict",
        "ranking_verdict, ranking_verdict_reason = 'A', 2",
        "PR baseline taken as 0.5",
    ),
    ("threshold_for", SEARCH.format(DOWNWARDS, ">", ">="), "> for >="),
    ("threshold_for", SEARCH.format(DOWNWARDS, ">=", ">"), "Floor taken as strict"),
    ("threshold_for", SEARCH.format("np.sort(s)", ">=", ">="), "Recall maximised on its own"),
    ("threshold_for", SEARCH.format("s", ">=", ">="), "Thresholds tried out of order"),
    ("field_report", FIELD.format("fp / (fp + tn)", "tn / (tn + fp)"), "FPR as 1 − precision"),
    ("field_report", FIELD.format("fp / (fp + tp)", "tn / (tn + fn)"), "NPV for specificity"),
    ("field_report", FIELD.format("fp / max(fp + tp, 1)", "tn / (tn + fp)"), "0/0 becomes 0"),
    ("reported_recall", REPORT.format("y_test, forest_test"), "Threshold tuned on test data"),
    ("reported_recall", REPORT.format("y_val, forest_val"), "Validation result reported"),
    ("promise", "promise, promise_reason = 'C', 4", "Threshold tuned on test data"),
    ("drier_precision", "drier_precision = 248 / 302", "Base rate ignored"),
]

FLAWED = """
def threshold_for(y, s, floor):  # tries a grid of thresholds
    return max(t / 100 for t in range(101) if np.mean(s[y == 1] >= t / 100) >= floor)
def threshold_for(y, s, floor):  # keeps the positives' different scores
    return max(t for t in s if np.mean(np.unique(s[y == 1]) >= t) >= floor)
def threshold_for(y, s, floor):  # looks a score's label up by its value
    positives = np.array([x for x in s if y[s.index(x)]])
    return max(t for t in s if np.mean(positives >= t) >= floor)
def threshold_for(y, s, floor):  # rounds the number of positives needed
    return np.sort(s[y == 1])[-max(round(floor * sum(y)), 1)]
def threshold_for(y, s, floor):  # always wants one positive more
    return np.sort(s[y == 1])[-min(int(floor * sum(y)) + 1, sum(y))]
def threshold_for(y, s, floor):  # never flags everything
    return max(t for t in sorted(s)[1:] if np.mean(s[y == 1] >= t) >= floor)
def threshold_for(y, s, floor):  # takes a threshold of 0 for none found
    return max(t for t in s if np.mean(s[y == 1] >= t) >= floor) or None
def field_report(y, s, t):  # looks a score's label up by its value
    visits = [y[s.index(x)] for x in s if x >= t]
    return sum(visits) / sum(y), 1 - np.mean(visits), 1 - visits.count(0) / y.count(0)
def field_report(y, s, t):  # keeps a label for each different score
    visits = [label for x, label in dict(zip(s, y)).items() if x >= t]
    return sum(visits) / sum(y), 1 - np.mean(visits), 1 - visits.count(0) / y.count(0)
def field_report(y, s, t):  # wants a wasted visit
    return np.mean(s[y == 1] >= t), 1 - y[s >= t].mean() or np.nan, np.mean(s[y == 0] < t)
def field_report(y, s, t):  # wants a useful visit
    return np.mean(s[y == 1] >= t), 1 - (y[s >= t].mean() or np.nan), np.mean(s[y == 0] < t)
"""

SOUND = """
def threshold_for(y, s, floor):  # starts from 0, as it may: the scores are probabilities
    return max([0, *(t for t in s if np.mean(s[y == 1] >= t) >= floor)])
def threshold_for(y, s, floor):
    return np.sort(s[y == 1])[-int(np.ceil(floor * sum(y)))]
def threshold_for(y, s, floor):
    return max(t for t in s if 1 - np.mean(s[y == 1] < t) >= floor)
def field_report(y, s, t):
    return np.mean(s[y == 1] >= t), 1 - y[s >= t].mean(), np.mean(s[y == 0] < t)
"""
