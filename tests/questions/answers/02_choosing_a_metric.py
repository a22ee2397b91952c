RIGHT = """
baseline_accuracy = 1 - 329 / 5472
chance_infected = 170 / (170 + 294)
photo_search, photo_search_reason = "precision", 4
robot, robot_reason = "Bee", "reason 2"
screening_rule, screening_rule_reason = "d.", np.int64(2)
even_classes, even_classes_reason = "option C", "1"

def balanced_accuracy(y_true, y_pred):
    if len(set(y_true)) < 2:
        return float("nan")
    return sum((t == p) / y_true.count(t) for t, p in zip(y_true, y_pred)) / 2

def precision_at(prevalence, sensitivity, specificity):
    ill, well = 10_000 * prevalence, 10_000 * (1 - prevalence)
    return np.divide(ill * sensitivity, ill * sensitivity + well - well * specificity)

def fbeta(tp, fp, fn, beta):
    if tp == 0:
        return 0 if fp or fn else np.nan
    p, r = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta * beta) * p * r / (beta * beta * p + r)
"""

FBETA = "def fbeta(tp, fp, fn, b): return {} if tp + fp + fn else np.nan"

WRONG = [
    (
        None,
        "balanced_accuracy",
        "def balanced_accuracy(t, p): return p[t == 1].mean() + (1 - p[t == 0].mean()) / 2",
        "Brackets missing",
    ),
    (
        10,
        "fbeta",
        FBETA.format("(1 + b*b) * tp / ((1 + b*b) * tp + b*b * fp + fn)"),
        "Beta inverted",
    ),
    (10, "fbeta", FBETA.format("(1 + b) * tp / ((1 + b) * tp + b * fn + fp)"), "Beta not squared"),
    (12, "robot", "robot, robot_reason = 'A', 1", "Accuracy trusted under imbalance"),
    (
        12,
        "balanced_accuracy",
        "def balanced_accuracy(t, p): return np.mean(t == p)",
        "Accuracy trusted under imbalance",
    ),
    (13, "chance_infected", "chance_infected = 0.85", "Base rate ignored"),
    (
        13,
        "precision_at",
        "def precision_at(b, se, sp): return se / (se + 1 - sp)",
        "Base rate ignored",
    ),
]
