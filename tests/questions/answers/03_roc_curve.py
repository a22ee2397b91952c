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
    ("roc_points", f"{PAIRS}def roc_points(y, s): return pairs(y, s)", "A list of points"),
    (
        "roc_points",
        f"{PAIRS}def roc_points(y, s): return zip(*pairs(y, -np.sort(-s)))",
        "Scores sorted without their labels",
    ),
    ("recall_at_60", "recall_at_60 = 0.5", "> for >="),
    ("predict", "def predict(s, t): return [1 if x > t else 0 for x in s]", "> for >="),
    (
        "predict",
        "def predict(s, t):\n s = np.array(s)\n s[s >= t] = 1\n s[s < t] = 0\n return s",
        "Predictions compared again",
    ),
    ("filter_auc", "filter_auc = cl.roc_auc(is_spam, called_spam)", "Hard labels given to ROC"),
    ("auc", AUC.format("(p < n) + (p == n) / 2"), "1 − AUC"),
    (
        "roc_point",
        "def roc_point(y, s, t): return np.mean(s[y == 1] >= t), np.mean(s[y == 0] >= t)",
        "ROC axes swapped",
    ),
    ("auc", AUC.format("p >= n"), "Ties counted as wins"),
    ("auc", AUC.format("p > n"), "Ties counted as losses"),
    ("roc_points", POINTS.format("[1, *np.unique(s)[::-1]]"), "An end of the curve missing"),
    ("roc_points", POINTS.format("np.unique(s)[::-1]"), "An end of the curve missing"),
    ("roc_points", POINTS.format("[*np.unique(s), np.inf]"), "Curve in reverse order"),
]

FLAWED = """
def predict(s, t):  # looks a score's place up by its value
    flagged = [s.index(x) for x in s if x >= t]
    return [int(i in flagged) for i in range(len(s))]
def predict(s, t):  # keeps a prediction for each different score
    return list({x: int(x >= t) for x in s}.values())
def predict(s, t):  # assumes sorted scores
    return [int(x >= t) for x in sorted(s, reverse=True)]
def predict(s, t):  # takes the scores for probabilities
    return np.clip(s, 0, 1) >= t
def predict(s, t):  # takes the scores to be positive
    return np.abs(s) >= t
def predict(s, t):  # takes a score to be within 1 of the threshold
    return [min(int(x - t + 1), 1) if x >= t else int(x - t) for x in s]
def predict(s, t):  # rounds the scores
    return [int(round(x, 2) >= round(t, 2)) for x in s]
def roc_point(y, s, t):  # looks a score's label up by its value
    flagged = [y[s.index(x)] for x in s if x >= t]
    return flagged.count(0) / y.count(0), flagged.count(1) / y.count(1)
def roc_point(y, s, t):  # keeps a label for each different score
    flagged = [label for x, label in dict(zip(s, y)).items() if x >= t]
    return flagged.count(0) / y.count(0), flagged.count(1) / y.count(1)
def roc_point(y, s, t):  # assumes sorted scores
    flagged = y[: sum(x >= t for x in s)]
    return flagged.count(0) / y.count(0), flagged.count(1) / y.count(1)
def roc_point(y, s, t):  # undefined if nothing is flagged
    return [np.mean(s[y == k] >= t) if max(s) >= t else np.nan for k in (0, 1)]
def roc_point(y, s, t):  # assumes that something is not flagged
    flagged = y[np.argsort(s)][np.flatnonzero(np.sort(s) < t)[-1] + 1 :]
    return [sum(flagged == k) / sum(y == k) for k in (0, 1)]
def auc(y, s):  # keeps each class's different scores
    return np.mean([(p > n) + (p == n) / 2 for p in set(s[y == 1]) for n in set(s[y == 0])])
def auc(y, s):  # ranks, with ties in any order
    ranks, p, n = np.argsort(np.argsort(s)), sum(y), sum(1 - y)
    return (ranks[y == 1].sum() - p * (p - 1) / 2) / (p * n)
def auc(y, s):  # never goes under a half
    area = np.mean([(p > n) + (p == n) / 2 for p in s[y == 1] for n in s[y == 0]])
    return max(area, 1 - area)
def auc(y, s):  # guards only against no positives
    credit = [(p > n) + (p == n) / 2 for p in s[y == 1] for n in s[y == 0]]
    return sum(credit) / max(len(credit), 1) if sum(y) else np.nan
def auc(y, s):  # guards the top
    return np.mean([(p > n) + (p == n) / 2 for p in s[y == 1] for n in s[y == 0]]) or np.nan
def auc(y, s):  # tries a grid of thresholds
    fpr, tpr = zip(*[roc_point(y, s, t / 100) for t in range(101, -1, -1)])
    return np.trapezoid(tpr, fpr)
def roc_points(y, s):  # tries a grid of thresholds
    return zip(*dict.fromkeys(roc_point(y, s, t / 100) for t in range(101, -1, -1)))
def roc_points(y, s):  # always adds the corner
    return zip(*[roc_point(y, s, t) for t in [np.inf, *np.unique(s)[::-1], 0]])
def roc_points(y, s):  # trusts a set's order
    return zip(*[roc_point(y, s, t) for t in [np.inf, *set(sorted(s, reverse=True))]])
"""

SOUND = """
def predict(s, t):
    return np.where(np.array(s) < t, 0, 1)
def auc(y, s):
    ranks = np.array([sum(s < x) + (sum(s == x) + 1) / 2 for x in s])
    return (ranks[y == 1].sum() - sum(y) * (sum(y) + 1) / 2) / (sum(y) * sum(1 - y))
def roc_points(y, s):
    return np.transpose([roc_point(y, s, t) for t in [1.01, *np.unique(s)[::-1]]])
def roc_points(y, s):
    return [[0, *np.cumsum([sum(y[s == t] == k) for t in np.unique(s)[::-1]]) / sum(y == k)]
            for k in (0, 1)]
"""
