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
        "balanced_accuracy",
        "def balanced_accuracy(t, p): return p[t == 1].mean() + (1 - p[t == 0].mean()) / 2",
        "Brackets missing",
    ),
    (
        "fbeta",
        FBETA.format("(1 + b*b) * tp / ((1 + b*b) * tp + b*b * fp + fn)"),
        "Beta inverted",
    ),
    ("fbeta", FBETA.format("(1 + b) * tp / ((1 + b) * tp + b * fn + fp)"), "Beta not squared"),
    (
        "fbeta",
        "def fbeta(tp, fp, fn, b):\n    if not tp + fp + fn: return np.nan\n"
        "    return (1 + b*b) / (b*b / (tp / (tp + fn)) + 1 / (tp / (tp + fp)))",
        "Undefined for 0",
    ),
    ("robot", "robot, robot_reason = 'A', 1", "Accuracy trusted under imbalance"),
    (
        "balanced_accuracy",
        "def balanced_accuracy(t, p): return np.mean(t == p)",
        "Accuracy trusted under imbalance",
    ),
    ("chance_infected", "chance_infected = 0.85", "Base rate ignored"),
    (
        "precision_at",
        "def precision_at(b, se, sp): return se / (se + 1 - sp)",
        "Base rate ignored",
    ),
]

FLAWED = """
def balanced_accuracy(t, p):  # wants both predictions too
    return (p[t == 1].mean() + 1 - p[t == 0].mean()) / 2 if len(set(p)) == 2 else np.nan
def balanced_accuracy(t, p):  # wants a hit
    return (p[t == 1].mean() + 1 - p[t == 0].mean()) / 2 if np.dot(t, p) else np.nan
def balanced_accuracy(t, p):  # wants a true negative
    return (p[t == 1].mean() + 1 - p[t == 0].mean()) / 2 if 0 in t + p else np.nan
def balanced_accuracy(t, p):  # guards only against no positives
    return np.mean([np.mean(p[t == k] == k) for k in set(t)]) if sum(t) else np.nan
def balanced_accuracy(t, p):  # guards only against no negatives
    return np.mean([np.mean(p[t == k] == k) for k in set(t)]) if 0 in t else np.nan
def precision_at(b, se, sp):  # guards the top
    return b * se / (b * se + (1 - b) * (1 - sp)) if b * se else np.nan
def precision_at(b, se, sp):  # wants a false alarm
    return b * se / (b * se + (1 - b) * (1 - sp)) if sp < 1 else np.nan
def precision_at(b, se, sp):  # thinks that only a perfect specificity flags nobody
    return np.nan if sp == 1 and b * se == 0 else b * se / (b * se + (1 - b) * (1 - sp))
def precision_at(b, se, sp):  # rounds to whole people
    hits, alarms = round(10_000 * b * se), round(10_000 * (1 - b) * (1 - sp))
    return hits / (hits + alarms) if hits + alarms else np.nan
def precision_at(b, se, sp):  # assumes that the positives are the smaller class
    b = min(b, 1 - b)
    return np.divide(b * se, b * se + (1 - b) * (1 - sp))
def fbeta(tp, fp, fn, b):  # through precision and recall
    if tp + fp + fn == 0:
        return np.nan
    p, r = tp / (tp + fp), tp / (tp + fn)
    return (1 + b**2) * p * r / (b**2 * p + r)
def fbeta(tp, fp, fn, b):  # the same, guarding each but not their sum
    if tp + fp == 0 or tp + fn == 0:
        return 0 if fp + fn else np.nan
    p, r = tp / (tp + fp), tp / (tp + fn)
    return (1 + b**2) * p * r / (b**2 * p + r)
def fbeta(tp, fp, fn, b):  # guards the top
    return (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * fn + fp) if tp else np.nan
def fbeta(tp, fp, fn, b):  # undefined with precision
    return (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * fn + fp) if tp + fp else np.nan
def fbeta(tp, fp, fn, b):  # undefined with recall
    return (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * fn + fp) if tp + fn else np.nan
def fbeta(tp, fp, fn, b):  # undefined with no errors
    return (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * fn + fp) if fp + fn else np.nan
def fbeta(tp, fp, fn, b):  # undefined if any count is 0
    return (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * fn + fp) if tp * fp * fn else np.nan
"""

SOUND = """
def balanced_accuracy(t, p):
    return (1 + p[t == 1].mean() - p[t == 0].mean()) / 2
def precision_at(b, se, sp):
    try:
        return 1 - (1 - b) * (1 - sp) / (b * se + (1 - b) * (1 - sp))
    except ZeroDivisionError:
        return float("nan")
def precision_at(b, se, sp):
    ill = 1000 * b
    hits, cleared = ill * se, (1000 - ill) * sp
    flagged = hits + (1000 - ill - cleared)
    return hits / flagged if flagged else np.nan
def fbeta(tp, fp, fn, b):
    share = b * b / (1 + b * b)
    return np.divide(tp, tp + share * fn + (1 - share) * fp)
"""
