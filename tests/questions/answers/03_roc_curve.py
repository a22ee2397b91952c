RIGHT = """
recall_at_60 = "3/4"
loan_auc = cl.roc_auc([1, 0, 1, 1, 0, 0, 1, 0, 0], [9, 8, 7, 6, 6, 4, 3, 2, 1])
filter_auc = 0.97
die_guesser, die_guesser_reason = "a", 3
low_auc, low_auc_reason = "d", 2
crossing_curves, crossing_curves_reason = "heron", 4

def predict(scores, threshold):
    return scores >= threshold

def roc_point(y_true, scores, threshold):
    flagged = [actual for actual, score in zip(y_true, scores) if not score < threshold]
    return [flagged.count(0) / y_true.count(0), flagged.count(1) / y_true.count(1)]

def roc_points(y_true, scores):
    return zip(*[roc_point(y_true, scores, t) for t in [2] + sorted(set(scores))[::-1]])

def auc(y_true, scores):
    if len(set(y_true)) == 1:
        return np.nan
    fpr, tpr = roc_points(y_true, scores)
    return np.trapezoid(tpr, fpr)
"""

AUC = """
def auc(y, s):
    return np.mean([{} for p in s[y == 1] for n in s[y == 0]])
"""
PAIRS = """
def pairs(y, s):
    return [[np.mean(s[y == k] >= t) for k in (0, 1)] for t in [np.inf, *np.unique(s)[::-1]]]
"""
POINTS = """
def roc_points(y, s):
    stops = {}
    return [np.mean(s[y == 0] >= t) for t in stops], [np.mean(s[y == 1] >= t) for t in stops]
"""

WRONG = [
    (None, "roc_points", f"{PAIRS}def roc_points(y, s): return pairs(y, s)", "A list of points"),
    (
        None,
        "roc_points",
        f"{PAIRS}def roc_points(y, s): return zip(*pairs(y, -np.sort(-s)))",
        "Scores sorted without their labels",
    ),
    (14, "recall_at_60", "recall_at_60 = 0.5", "> for >="),
    (14, "predict", "def predict(s, t): return [1 if x > t else 0 for x in s]", "> for >="),
    (15, "filter_auc", "filter_auc = cl.roc_auc(is_spam, called_spam)", "Hard labels given to ROC"),
    (16, "auc", AUC.format("(p < n) + (p == n) / 2"), "1 − AUC"),
    (
        16,
        "roc_point",
        "def roc_point(y, s, t): return np.mean(s[y == 1] >= t), np.mean(s[y == 0] >= t)",
        "ROC axes swapped",
    ),
    (17, "auc", AUC.format("p >= n"), "Ties counted as wins"),
    (17, "auc", AUC.format("p > n"), "Ties counted as losses"),
    (18, "roc_points", POINTS.format("[1, *np.unique(s)[::-1]]"), "An end of the curve missing"),
    (18, "roc_points", POINTS.format("np.unique(s)[::-1]"), "An end of the curve missing"),
    (18, "roc_points", POINTS.format("[*np.unique(s), np.inf]"), "Curve in reverse order"),
]
