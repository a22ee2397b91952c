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


def by_counts(number, name, formula, title):
    source = f"""
def {name}(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))
    tp, fp, fn, tn = map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)])
    share = lambda part, whole: part / whole if whole else np.nan
    p, r = share(tp, tp + fp), share(tp, tp + fn)
    return {formula}
"""
    return number, name, source, title


WRONG = [
    (
        None,
        "precision",
        "def precision(t, p):\n    tp, fp = int(np.dot(t, p)), int(sum(p) - np.dot(t, p))\n"
        "    return tp / tp + fp if tp + fp else np.nan",
        "Brackets missing",
    ),
    (None, "printed_precision", "printed_precision = 0.58", "Too few decimals"),
    (1, "blocked_payment", "blocked_payment = 'B'", "FP and FN swapped"),
    (1, "crack_recall", "crack_recall = 0.6", "FP and FN swapped"),
    (2, "printed_precision", "printed_precision = 0.839", "ravel() read as TP first"),
    (4, "filter_fpr", "filter_fpr = 129 / (129 + 1602)", "FPR as 1 − precision"),
    by_counts(1, "four_counts", "tp, fn, fp, tn", "FP and FN swapped"),
    by_counts(1, "precision", "r", "Recall for precision"),
    by_counts(1, "precision", "tp / (tp + fn)", "Recall for precision"),
    by_counts(1, "precision", "r if tp + fp else np.nan", "Recall for precision"),
    by_counts(3, "precision", "share(tn, tn + fn)", "The wrong positive class"),
    by_counts(5, "specificity", "share(fp, fp + tn)", "Specificity and FPR swapped"),
    by_counts(6, "specificity", "share(tn, tn + fn)", "NPV for specificity"),
    by_counts(7, "precision", "tp / len(pairs)", "Dividing by the total"),
    by_counts(8, "f1", "(p + r) / 2", "F1 as a plain mean"),
    by_counts(9, "f1", "share(p * r, p + r)", "F1 without its 2"),
    by_counts(9, "f1", "share(tp, tp + fp + fn)", "F1 without its 2"),
    by_counts(None, "f1", "2 * p * r / (p + r)", "Undefined for 0"),
    by_counts(11, "precision", "tp / (tp + fp)", "0/0 crashes"),
    by_counts(11, "precision", "p if tp + fp else 0", "0/0 becomes 0"),
    by_counts(29, "f1", "2 * tp // (2 * tp + fp + fn) if tp + fp + fn else np.nan", "// for /"),
]
