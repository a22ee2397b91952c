"""The mistakes that the course's checks must recognise.

Each is one edit to a right answer, written `«right → wrong»`. The answer earns full marks before
the edit, so the edit alone is what the check then names.
"""

import re

import pytest

from course_lib.judging.render import verdict_text
from tests.questions.course import NAMES, key, marked, titles
from tests.upkeep import ask_for

EDIT = re.compile(r"«(.*?) → (.*?)»")
HELPERS = """
def share(part, whole):
    return part / whole if whole else np.nan

def counts(t, p):
    return [list(zip(t, p)).count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)]]
"""


def function(name, arguments, *lines):
    return name, "\n    ".join([f"def {name}({arguments}):", *lines])


def of_labels(name, line):
    return function(name, "t, p", "tp, fp, fn, tn = counts(t, p)", line)


def of_matrix(name, line):
    first = "m = np.array(m); hits, actual, called = np.diag(m), m.sum(1), m.sum(0)"
    return function(name, "m, i=None", first, line)


def of_pairs(win):
    return function("auc", "y, s", f"return np.mean([{win} for p in s[y == 1] for n in s[y == 0]])")


def curve(stops):
    rates = "[np.mean(s[y == label] >= stop) for stop in stops]"
    return function(
        "roc_points", "y, s", f"stops = {stops}", f"return [{rates} for label in (0, 1)]"
    )


def number(name, value, before=""):
    return name, f"{before}\n{name} = {value}"


def accuracy(line, before=""):
    name, source = function("accuracy", "t, p", line)
    return name, f"{before}\n{source}"


def fbeta(weight):
    formula = "share((1 + w) * tp, (1 + w) * tp + w * fn + fp)"
    return function("fbeta", "tp, fp, fn, beta", f"w = {weight}", f"return {formula}")


# The diagnosis that a student should read, and the answer that commits the mistake.
CLASSICS = {
    "FP and FN swapped": of_labels("four_counts", "return tp, «fp, fn → fn, fp», tn"),
    "ravel() read as TP first": number(
        "printed_precision",
        "tp / (tp + fp)",
        "«tn, fp, fn, tp → tp, fp, fn, tn» = np.ravel([[130, 25], [10, 35]])",
    ),
    "The wrong positive class": of_labels("precision", "return share(«tp, tp + fp → tn, tn + fn»)"),
    "FPR as 1 − precision": number(
        "filter_fpr",
        "«fp / (fp + tn) → 1 - tp / (tp + fp)»",
        "tp, fp, fn, tn = counts(is_spam, called_spam)",
    ),
    "Specificity and FPR swapped": of_labels("specificity", "return share(«tn → fp», tn + fp)"),
    "NPV for specificity": of_labels("specificity", "return share(tn, tn + «fp → fn»)"),
    "Dividing by the total": of_labels("precision", "return share(tp, «tp + fp → len(t)»)"),
    "F1 as a plain mean": of_labels(
        "f1",
        "return «share(2 * tp, 2 * tp + fp + fn) → (share(tp, tp + fp) + share(tp, tp + fn)) / 2»",
    ),
    "F1 without its 2": of_labels("f1", "return share(«2 * tp → tp», 2 * tp + fp + fn)"),
    "Beta not squared": fbeta("«beta**2 → beta»"),
    "Beta inverted": fbeta("«beta → (1 / beta)»**2"),
    "0/0 crashes": of_labels("precision", "return «share(tp, tp + fp) → int(tp) / int(tp + fp)»"),
    "0/0 becomes 0": of_labels("precision", "return tp / (tp + fp) if tp + fp else «np.nan → 0»"),
    "Accuracy trusted under imbalance": of_labels(
        "balanced_accuracy",
        "return «(share(tp, tp + fn) + share(tn, tn + fp)) / 2 → (tp + tn) / len(t)»",
    ),
    "Base rate ignored": function(
        "precision_at",
        "prevalence, sensitivity, specificity",
        "ill, well = «prevalence, 1 - prevalence → 1, 1»",
        "return share(ill * sensitivity, ill * sensitivity + well * (1 - specificity))",
    ),
    "> for >=": function("predict", "scores, t", "return [int(s «>= → >» t) for s in scores]"),
    "Hard labels given to ROC": number(
        "filter_auc", "cl.roc_auc(is_spam, «spam_scores → called_spam»)"
    ),
    "1 − AUC": of_pairs("(p «> → <» n) + (p == n) / 2"),
    "Ties counted as wins": of_pairs("(p > n) + (p == n) * «0.5 → 1»"),
    "Ties counted as losses": of_pairs("(p > n) + (p == n) * «0.5 → 0»"),
    "An end of the curve missing": curve("[«np.inf,  → »*np.unique(s)[::-1]]"),
    "Curve in reverse order": curve("sorted({np.inf, *s}, reverse=«True → False»)"),
    "Trapezoids for average precision": function(
        "ap_from_curve", "r, p", "return «np.diff([0, *r]) @ p → np.trapezoid(p, r)»"
    ),
    "PR baseline taken as 0.5": number("guessing_ap", "«np.mean(is_cotton) → 0.5»"),
    "Macro F1 from macro precision and recall": of_matrix(
        "macro_f1",
        "p, r = np.nan_to_num(hits / called).mean(), np.mean(hits / actual); "
        "return «np.mean(2 * hits / (actual + called)) → 2 * p * r / (p + r)»",
    ),
    "Micro for macro": of_matrix(
        "macro_f1",
        "pool = «np.array → np.sum»; return np.mean(2 * pool(hits) / pool(actual + called))",
    ),
    "Weights from predicted counts": of_matrix(
        "weighted_precision", "return np.average(hits / called, weights=«actual → called»)"
    ),
    "TN from the diagonal only": of_matrix(
        "one_vs_rest",
        "rest = np.delete(np.delete(m, i, 0), i, 1); "
        "return hits[i], called[i] - hits[i], actual[i] - hits[i], rest.«sum → trace»()",
    ),
    "Threshold tuned on test data": number(
        "reported_cost",
        "10 * at.fp + at.fn",
        "best = cl.best_threshold(«y_val, val_scores → y_test, test_scores», fp_cost=10)\n"
        "at = cl.counts_at(y_test, test_scores, best.threshold)",
    ),
    "Costs swapped": function(
        "total_cost",
        "y, scores, threshold, fp_cost, fn_cost",
        "_, fp, fn, _ = counts(y, [s >= threshold for s in scores])",
        "return «fp * fp_cost + fn * fn_cost → fp * fn_cost + fn * fp_cost»",
    ),
    "A percentage for a fraction": accuracy("return «1 → 100» * np.mean(np.equal(t, p))"),
    "print for return": accuracy("«return → print»(np.mean(np.equal(t, p)))"),
    "// for /": accuracy("return sum(np.equal(t, p)) «/ → //» len(t)"),
    "Example data for the arguments": accuracy(
        "return np.mean(np.equal(«t, p → truth, guess»))", "truth, guess = [1, 0, 1], [1, 0, 0]"
    ),
}


@pytest.mark.parametrize("diagnosis", CLASSICS)
def test_one_edit_turns_a_right_answer_into_this_diagnosis(diagnosis):
    question, source = CLASSICS[diagnosis]
    asking = [name for name in NAMES if question in {q.name for q in key(name).questions}]
    if not asking:
        ask_for(f"No assignment asks {question} any more. Try this mistake on another question.")
    for seed in (None, "a test"):
        right, wrong = (
            marked(asking[0], question, HELPERS + EDIT.sub(side, source), seed=seed)
            for side in (r"\1", r"\2")
        )
        assert right.status == "right", verdict_text(right)
        assert (wrong.status, titles(wrong)[:1]) == ("wrong", [diagnosis]), verdict_text(wrong)
