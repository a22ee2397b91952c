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
    ("cases_needed", "cases_needed = 250 * 3", "Noise taken to fall in step with size"),
    (
        "precision_interval",
        "i = cl.wilson_interval(4430, 5472); precision_interval = [i.low, i.high]",
        DENOMINATOR,
    ),
    (
        "precision_interval",
        "i = cl.wilson_interval(17, 5472); precision_interval = [i.low, i.high]",
        "Dividing by the total",
    ),
    ("narrower", "narrower, narrower_reason = 'A', 2", DENOMINATOR),
    ("no_spread", "no_spread, no_spread_reason = 'A', 2", "Resampling without replacement"),
    ("second_attempt", "second_attempt, second_attempt_reason = 'B', 1", APART),
    (
        "resampled_recall",
        RECALL.format("y[list(set(rows))], p[list(set(rows))]"),
        "Resampling without replacement",
    ),
    ("resampled_recall", RECALL.format("y[rows], p"), APART),
    ("resampled_recall", RECALL.format("y, p"), "The resample ignored"),
    ("middle", MIDDLE.format("[2.5, 97.5]"), "Level fixed at 95%"),
    (
        "middle",
        MIDDLE.format("[(1 - level) / 2, 1 - (1 - level) / 2]"),
        "Fractions given to percentile",
    ),
    (
        "lead_interval",
        "lead_interval = [0.990 - 0.991, 0.999 - 0.967]",
        "Separate intervals for a paired one",
    ),
    ("overlap", "overlap, overlap_reason = 'B', 2", "Overlap taken for no difference"),
    ("brier_and_baseline", BRIER.format("np.mean"), "Brier without the square"),
    (
        "brier_and_baseline",
        "def brier_and_baseline(y, p): return sum((p - y) ** 2), sum((y.mean() - y) ** 2)",
        "A sum for a mean",
    ),
    (
        "reliability_point",
        POINT.format("(p >= low) & (p <= high)"),
        "A bin's edge on the wrong side",
    ),
    (
        "reliability_point",
        "def reliability_point(y, ps, low, high):\n"
        "    inside = [(p, y[ps.index(p)]) for p in ps if low <= p < high]\n"
        "    return np.mean(inside, axis=0) if inside else (np.nan, np.nan)",
        "Label looked up by value",
    ),
    ("halved", "halved, halved_reason = 'B', 1", "Same AUC taken for same probabilities"),
]

FLAWED = """
def resampled_recall(t, p, rows):  # guards the top
    return p[rows][t[rows] == 1].mean() or np.nan
def resampled_recall(t, p, rows):  # looks for positives before resampling
    return np.dot(t[rows], p[rows]) / max(sum(t[rows]), 1) if sum(t) else np.nan
def resampled_recall(t, p, rows):  # counts from 1
    return p[rows - 1][t[rows - 1] == 1].mean()
def resampled_recall(t, p, rows):  # wants both classes
    return p[rows][t[rows] == 1].mean() if len(set(t[rows])) == 2 else np.nan
def resampled_recall(t, p, rows):  # guards precision's denominator too
    return p[rows][t[rows] == 1].mean() if sum(p[rows]) else np.nan
def middle(v, level):  # keeps the different values
    return np.percentile(np.unique(v), [50 - 50 * level, 50 + 50 * level])
def middle(v, level):  # cuts at whole percents
    tail = round(50 - 50 * level)
    return np.percentile(v, [tail, 100 - tail])
def middle(v, level):  # assumes sorted values
    return np.interp([0.5 - level / 2, 0.5 + level / 2], np.linspace(0, 1, len(v)), v)
def middle(v, level):  # assumes that the metric is a rate
    return np.clip(np.percentile(v, [50 - 50 * level, 50 + 50 * level]), 0, 1)
def brier_and_baseline(y, p):  # looks a probability's label up by its value
    return np.mean([(x - y[p.index(x)]) ** 2 for x in p]), np.var(y)
def brier_and_baseline(y, p):  # keeps a label for each different probability
    return np.mean([(x - label) ** 2 for x, label in dict(zip(p, y)).items()]), np.var(y)
def brier_and_baseline(y, p):  # keeps clear of 0 and 1, as for a logarithm
    return np.mean((np.clip(p, 0.001, 0.999) - y) ** 2), np.var(y)
def brier_and_baseline(y, p):  # a sample's variance for the baseline
    return np.mean((p - y) ** 2), np.var(y, ddof=1)
def brier_and_baseline(y, p):  # fills an array of whole numbers with the prevalence
    return np.mean((p - y) ** 2), np.mean((np.full_like(y, y.mean()) - y) ** 2)
def reliability_point(y, p, low, high):  # looks a probability's label up by its value
    inside = [x for x in p if low <= x < high]
    return np.mean(inside), np.mean([y[p.index(x)] for x in inside])
def reliability_point(y, p, low, high):  # keeps a label for each different probability
    inside = {x: label for x, label in zip(p, y) if low <= x < high}
    return np.mean(list(inside)), np.mean(list(inside.values()))
def reliability_point(y, p, low, high):  # takes a bin with no positives for empty
    inside = (low <= p) & (p < high)
    return (p[inside].mean(), y[inside].mean()) if y[inside].any() else (np.nan, np.nan)
def reliability_point(y, p, low, high):  # takes a probability of 0 for outside the bin
    inside = p * (low <= p) * (p < high) > 0
    return p[inside].mean(), y[inside].mean()
def reliability_point(y, p, low, high):  # assumes sorted probabilities
    first, last = np.searchsorted(p, [low, high])
    return p[first:last].mean(), y[first:last].mean()
"""

SOUND = """
def resampled_recall(t, p, rows):
    return p[rows][t[rows] == 1].mean()
def middle(v, level):
    return np.percentile(v, 50 * (1 - level)), np.percentile(v, 50 * (1 + level))
def brier_and_baseline(y, p):
    return np.mean((p - y) ** 2), np.var(y)
def reliability_point(y, p, low, high):
    inside = np.digitize(p, [low, high]) == 1
    return p[inside].mean(), y[inside].mean()
"""
