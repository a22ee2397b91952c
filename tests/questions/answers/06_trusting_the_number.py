RIGHT = """
cases_needed = 250 * (0.06 / 0.02) ** 2
precision_interval = (0.60, 0.92)
lead_interval = np.array([0.004, 0.027])
narrower, narrower_reason = "c", 1
no_spread, no_spread_reason = "(B)", "3"
second_attempt, second_attempt_reason = "a", 2
overlap, overlap_reason = "d", 1
halved, halved_reason = "above the diagonal", 3

def resampled_recall(y_true, y_pred, rows):
    times = np.bincount(rows, minlength=len(y_true))
    positives = times @ y_true
    return (times * y_pred) @ y_true / positives if positives else float("nan")

def middle(values, level):
    return np.quantile(values, [0.5 - level / 2, 0.5 + level / 2])

def brier_and_baseline(y_true, probabilities):
    prevalence = sum(y_true) / len(y_true)
    gaps = [1 - p if actual else p for actual, p in zip(y_true, probabilities)]
    return [sum(gap * gap for gap in gaps) / len(gaps), prevalence * (1 - prevalence)]

def reliability_point(y_true, probabilities, low, high):
    cases = [(p, actual) for actual, p in zip(y_true, probabilities) if low <= p < high]
    return np.mean(cases, axis=0) if cases else [float("nan")] * 2
"""

RECALL = """
def resampled_recall(y, p, rows):
    y, p = {}
    return np.sum((y == 1) & (p == 1)) / np.sum(y == 1)
"""
MIDDLE = "def middle(values, level): return np.percentile(values, {})"
BRIER = "def brier_and_baseline(y, p): return {0}(p - y), {0}(y.mean() - y)"
POINT = """
def reliability_point(y, p, low, high):
    inside = {}
    return p[inside].mean(), y[inside].mean()
"""
APART = "Labels and scores resampled apart"
DENOMINATOR = "Wrong denominator for an interval"

WRONG = [
    (None, "cases_needed", "cases_needed = 250 * 3", "Noise taken to fall in step with size"),
    (
        None,
        "precision_interval",
        "i = cl.wilson_interval(4430, 5472); precision_interval = [i.low, i.high]",
        DENOMINATOR,
    ),
    (
        7,
        "precision_interval",
        "i = cl.wilson_interval(17, 5472); precision_interval = [i.low, i.high]",
        "Dividing by the total",
    ),
    (None, "narrower", "narrower, narrower_reason = 'A', 2", DENOMINATOR),
    (None, "no_spread", "no_spread, no_spread_reason = 'A', 2", "Resampling without replacement"),
    (None, "second_attempt", "second_attempt, second_attempt_reason = 'B', 1", APART),
    (
        None,
        "resampled_recall",
        RECALL.format("y[list(set(rows))], p[list(set(rows))]"),
        "Resampling without replacement",
    ),
    (None, "resampled_recall", RECALL.format("y[rows], p"), APART),
    (None, "resampled_recall", RECALL.format("y, p"), "The resample ignored"),
    (None, "middle", MIDDLE.format("[2.5, 97.5]"), "Level fixed at 95%"),
    (
        None,
        "middle",
        MIDDLE.format("[(1 - level) / 2, 1 - (1 - level) / 2]"),
        "Fractions given to percentile",
    ),
    (
        None,
        "lead_interval",
        "lead_interval = [0.990 - 0.991, 0.999 - 0.967]",
        "Separate intervals for a paired one",
    ),
    (None, "overlap", "overlap, overlap_reason = 'B', 2", "Overlap taken for no difference"),
    (None, "brier_and_baseline", BRIER.format("np.mean"), "Brier without the square"),
    (
        None,
        "brier_and_baseline",
        "def brier_and_baseline(y, p): return sum((p - y) ** 2), sum((y.mean() - y) ** 2)",
        "A sum for a mean",
    ),
    (
        None,
        "reliability_point",
        POINT.format("(p >= low) & (p <= high)"),
        "A bin's edge on the wrong side",
    ),
    (None, "halved", "halved, halved_reason = 'B', 1", "Same AUC taken for same probabilities"),
]
