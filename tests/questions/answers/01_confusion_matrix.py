RIGHT = """
blocked_payment, blocked_payment_reason = " c ", "1"
vendor_claim, vendor_claim_reason = "(b)", 3.0
crack_recall = np.float32(0.75)
printed_precision = 0.583
filter_fpr = called_spam[is_spam == 0].mean()

def four_counts(y_true, y_pred):
    return np.bincount(2 * y_pred + y_true, minlength=4)[::-1]

def precision(y_true, y_pred):
    return np.sum((y_true == 1) & (y_pred == 1)) / np.sum(y_pred == 1)

def specificity(y_true, y_pred):
    if not y_true.count(0):
        return float("nan")
    return sum(1 for t, p in zip(y_true, y_pred) if not t and not p) / y_true.count(0)

def f1(y_true, y_pred):
    try:
        return 2 * sum(t * p for t, p in zip(y_true, y_pred)) / (sum(y_true) + sum(y_pred))
    except ZeroDivisionError:
        return np.nan
"""


def by_counts(name, formula, title):
    source = f"""
def {name}(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))
    tp, fp, fn, tn = map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)])
    share = lambda part, whole: part / whole if whole else np.nan
    p, r = share(tp, tp + fp), share(tp, tp + fn)
    return {formula}
"""
    return name, source, title


WRONG = [
    (
        "precision",
        "def precision(t, p):\n    tp, fp = int(np.dot(t, p)), int(sum(p) - np.dot(t, p))\n"
        "    return tp / tp + fp if tp + fp else np.nan",
        "Brackets missing",
    ),
    ("printed_precision", "printed_precision = 0.58", "Too few decimals"),
    ("blocked_payment", "blocked_payment = 'B'", "FP and FN swapped"),
    ("crack_recall", "crack_recall = 0.6", "FP and FN swapped"),
    ("printed_precision", "printed_precision = 0.839", "ravel() read as TP first"),
    ("filter_fpr", "filter_fpr = 129 / (129 + 1602)", "FPR as 1 − precision"),
    by_counts("four_counts", "tp, fn, fp, tn", "FP and FN swapped"),
    by_counts("precision", "r", "Recall for precision"),
    by_counts("precision", "tp / (tp + fn)", "Recall for precision"),
    by_counts("precision", "r if tp + fp else np.nan", "Recall for precision"),
    by_counts("precision", "share(tn, tn + fn)", "The wrong positive class"),
    by_counts("specificity", "share(fp, fp + tn)", "Specificity and FPR swapped"),
    by_counts("specificity", "share(tn, tn + fn)", "NPV for specificity"),
    by_counts("precision", "tp / len(pairs)", "Dividing by the total"),
    by_counts("f1", "(p + r) / 2", "F1 as a plain mean"),
    by_counts("f1", "share(p * r, p + r)", "F1 without its 2"),
    by_counts("f1", "share(tp, tp + fp + fn)", "F1 without its 2"),
    by_counts("f1", "2 * p * r / (p + r)", "Undefined for 0"),
    by_counts("precision", "tp / (tp + fp)", "0/0 crashes"),
    by_counts("precision", "p if tp + fp else 0", "0/0 becomes 0"),
    by_counts("f1", "2 * tp // (2 * tp + fp + fn) if tp + fp + fn else np.nan", "// for /"),
]

FLAWED = """
def four_counts(t, p):  # assumes a true positive
    return np.bincount(2 * p + t)[::-1]
def four_counts(t, p):  # assumes both classes in the truth
    return [sum((t == np.unique(t)[i]) & (p == j)) for i, j in [(1, 1), (0, 1), (1, 0), (0, 0)]]
def four_counts(t, p):  # takes the highest prediction for the positive class
    t, p = t == 1, p == max(p)
    return sum(t & p), sum(~t & p), sum(t & ~p), sum(~t & ~p)
def precision(t, p):  # guards recall's denominator too
    return np.dot(t, p) / sum(p) if sum(p) and sum(t) else np.nan
def precision(t, p):  # wants a false alarm
    tp, fp, fn, tn = four_counts(t, p)
    return tp / (tp + fp) if fp else np.nan
def precision(t, p):  # wants both predictions
    return np.dot(t, p) / sum(p) if len(set(p)) == 2 else np.nan
def precision(t, p):  # undefined only if there is no positive of either kind
    return np.dot(t, p) / max(sum(p), 1) if sum(p) + sum(t) else np.nan
def specificity(t, p):  # guards the top
    tp, fp, fn, tn = four_counts(t, p)
    return tn / (tn + fp) if tn else np.nan
def specificity(t, p):  # wants a false alarm
    tp, fp, fn, tn = four_counts(t, p)
    return tn / (tn + fp) if fp else np.nan
def specificity(t, p):  # wants both classes
    return 1 - p[t == 0].mean() if len(set(t)) == 2 else np.nan
def specificity(t, p):  # guards precision's denominator too
    return 1 - p[t == 0].mean() if sum(p) else np.nan
def specificity(t, p):  # guards NPV's denominator too
    return 1 - p[t == 0].mean() if 0 in p else np.nan
def f1(t, p):  # undefined with precision
    return 2 * np.dot(t, p) / (sum(t) + sum(p)) if sum(p) else np.nan
def f1(t, p):  # undefined with recall
    return 2 * np.dot(t, p) / (sum(t) + sum(p)) if sum(t) else np.nan
def f1(t, p):  # undefined with no errors
    return 2 * np.dot(t, p) / (sum(t) + sum(p)) if list(t) != list(p) else np.nan
def f1(t, p):  # through precision and recall, guarding each but not their sum
    if not sum(t) or not sum(p):
        return 0 if sum(t) + sum(p) else np.nan
    a, b = precision(t, p), precision(p, t)
    return 2 * a * b / (a + b)
"""

SOUND = """
def precision(t, p):
    return np.mean(t[p == 1])
def specificity(t, p):
    return 1 - np.mean(p[t == 0])
def f1(t, p):
    if not np.dot(t, p):
        return 0 if 1 in t or 1 in p else np.nan
    return 2 / (1 / precision(t, p) + 1 / precision(p, t))
"""
