RIGHT = """
pr_point = (0.9, 0.067)
guessing_ap = 0.11
search_ap = cl.average_precision([1, 0, 0, 1, 1, 0, 1, 0], [8, 7, 6, 5, 4, 3, 2, 1])
break_even = "1/8"
floor_threshold = 0.40
new_factory, new_factory_reason = "down", 4
c = cl.counts_at(y_test, test_scores, cl.best_threshold(y_val, val_scores, fp_cost=10).threshold)
reported_cost = 10.0 * c.fp + c.fn

def total_cost(y_true, scores, threshold, fp_cost, fn_cost):
    bill = 0
    for actual, score in zip(y_true, scores):
        if actual != (score >= threshold):
            bill += fn_cost if actual else fp_cost
    return bill

def ap_from_curve(recalls, precisions):
    return sum((r - before) * p for before, r, p in zip([0] + recalls, recalls, precisions))

def cheapest_threshold(y_true, scores, fp_cost, fn_cost):
    best, lowest = None, float("inf")
    for threshold in sorted(scores) + [float("inf")]:
        cost = total_cost(y_true, scores, threshold, fp_cost, fn_cost)
        if cost <= lowest:
            best, lowest = threshold, cost
    return best
"""

COST = """
def total_cost(y, s, t, fp_cost, fn_cost):
    flagged = np.array(s) {} t
    y = np.array(y)
    return {} * np.sum(flagged & (y == 0)) + {} * np.sum(~flagged & (y == 1))
"""
GOOD_COST = COST.format(">=", "fp_cost", "fn_cost")
SWAPPED_COST = COST.format(">=", "fn_cost", "fp_cost")
SEARCH = """
def cheapest_threshold(y, s, fp_cost, fn_cost):
    return min({}, key=lambda t: total_cost(y, s, t, fp_cost, fn_cost))
"""
DOWNWARDS = SEARCH.format("[np.inf, *sorted(s, reverse=True)]")
REPORT = """
c = cl.counts_at(y_test, test_scores, cl.best_threshold({}).threshold)
reported_cost = 10 * c.fp + c.fn
"""
AP = "def ap_from_curve(r, p): return {}"
TRAPEZOIDS = "Trapezoids for average precision"
TIE = "Tie between thresholds broken the wrong way"

WRONG = [
    ("pr_point", "pr_point = [0.9, 1 - 0.05]", "FPR as 1 − precision"),
    ("pr_point", "pr_point = [0.9, 0.9 / (0.9 + 0.05)]", "Base rate ignored"),
    ("guessing_ap", "guessing_ap = 1 / 2", "PR baseline taken as 0.5"),
    ("guessing_ap", "guessing_ap = 10.9", "A percentage for a fraction"),
    (
        "search_ap",
        "search_ap = (1 + (1/3 + 2/4) / 2 + (2/4 + 3/5) / 2 + (3/6 + 4/7) / 2) / 4",
        TRAPEZOIDS,
    ),
    ("ap_from_curve", AP.format("np.trapezoid(p, r)"), TRAPEZOIDS),
    ("ap_from_curve", AP.format("np.trapezoid([1] + p, [0] + r)"), TRAPEZOIDS),
    ("ap_from_curve", AP.format("np.sum(np.diff(r) * p[1:])"), "An end of the curve missing"),
    (
        "ap_from_curve",
        AP.format("sum((r[i] - r[i - 1]) * p[i] for i in range(len(r)))"),
        "An end of the curve missing",
    ),
    (
        "ap_from_curve",
        AP.format("sum(p) / len(p)"),
        "Precision averaged over every threshold",
    ),
    ("total_cost", SWAPPED_COST, "Costs swapped"),
    ("total_cost", COST.format(">", "fp_cost", "fn_cost"), "> for >="),
    ("break_even", "break_even = 2100 / (300 + 2100)", "Costs swapped"),
    ("cheapest_threshold", SWAPPED_COST + DOWNWARDS, "Costs swapped"),
    ("cheapest_threshold", COST.format(">", "fp_cost", "fn_cost") + DOWNWARDS, "> for >="),
    ("cheapest_threshold", GOOD_COST + SEARCH.format("[*np.unique(s), np.inf]"), TIE),
    ("cheapest_threshold", GOOD_COST + SEARCH.format("s + [np.inf]"), TIE),
    ("cheapest_threshold", GOOD_COST + SEARCH.format("[np.inf] + s"), TIE),
    (
        "cheapest_threshold",
        GOOD_COST + SEARCH.format("sorted(s)[::-1]"),
        "Flagging nothing left out",
    ),
    ("floor_threshold", "floor_threshold = 0.5", "Precision taken to fall steadily"),
    (
        "reported_cost",
        REPORT.format("y_test, test_scores, fp_cost=10"),
        "Threshold tuned on test data",
    ),
    ("reported_cost", REPORT.format("y_val, val_scores, fn_cost=10"), "Costs swapped"),
    (
        "reported_cost",
        "reported_cost = cl.best_threshold(y_val, val_scores, fp_cost=10).value",
        "Validation result reported",
    ),
]

FLAWED = """
def total_cost(y, s, t, a, b):  # looks a score's label up by its value
    return sum((b if x < t else 0) if y[s.index(x)] else (a if x >= t else 0) for x in s)
def total_cost(y, s, t, a, b):  # keeps a label for each different score
    return sum(b * (x < t) if label else a * (x >= t) for x, label in dict(zip(s, y)).items())
def total_cost(y, s, t, a, b):  # assumes sorted scores
    flagged = sum(x >= t for x in s)
    return a * y[:flagged].count(0) + b * y[flagged:].count(1)
def total_cost(y, s, t, a, b):  # assumes whole prices
    return int(a * sum(s[y == 0] >= t) + b * sum(s[y == 1] < t))
def total_cost(y, s, t, a, b):  # assumes that a miss is dearer
    return min(a, b) * sum(s[y == 0] >= t) + max(a, b) * sum(s[y == 1] < t)
def ap_from_curve(r, p):  # keeps the last precision at each recall
    last = dict(zip(r, p))
    return np.dot(np.diff([0, *last]), list(last.values()))
def ap_from_curve(r, p):  # looks a precision's place up by its value
    return sum(x * np.diff([0, *r])[p.index(x)] for x in p)
def ap_from_curve(r, p):  # takes the best precision further on
    return np.dot(np.diff([0, *r]), [max(p[i:]) for i in range(len(p))])
def ap_from_curve(r, p):  # sorts the points
    r, p = zip(*sorted(zip(r, p)))
    return np.dot(np.diff([0, *r]), p)
def ap_from_curve(r, p):  # assumes that the first precision is 1
    return r[0] + np.dot(np.diff(r), p[1:])
def cheapest_threshold(y, s, a, b):  # flags one case at a time, even among equal scores
    cost, best = 0, (0, np.inf)
    for score, actual in sorted(zip(s, y), reverse=True):
        cost += -b if actual else a
        best = (cost, score) if cost < best[0] else best
    return best[1]
def cheapest_threshold(y, s, a, b):  # keeps a label for each different score
    s, y = zip(*dict(zip(s, y)).items())
    return min([np.inf, *sorted(s)[::-1]], key=lambda t: total_cost(y, s, t, a, b))
def cheapest_threshold(y, s, a, b):  # tries a grid of thresholds
    grid = [np.inf, *(t / 100 for t in range(100, -1, -1))]
    return min(grid, key=lambda t: total_cost(y, s, t, a, b))
def cheapest_threshold(y, s, a, b):  # thinks that 1 flags nothing
    best = min([1, *sorted(s)[::-1]], key=lambda t: total_cost(y, s, t, a, b))
    return np.inf if best == 1 else best
def cheapest_threshold(y, s, a, b):  # takes a threshold of 0 for none found
    return min([np.inf, *sorted(s)[::-1]], key=lambda t: total_cost(y, s, t, a, b)) or np.inf
def cheapest_threshold(y, s, a, b):  # stops when the cost first rises
    stops = [np.inf, *sorted(s)[::-1]]
    costs = [total_cost(y, s, t, a, b) for t in stops] + [np.inf]
    return next(t for i, t in enumerate(stops) if costs[i + 1] > costs[i])
def cheapest_threshold(y, s, a, b):  # never flags everything
    return min([np.inf, *sorted(s)[:0:-1]], key=lambda t: total_cost(y, s, t, a, b))
"""

SOUND = """
def total_cost(y, s, t, a, b):
    return np.where(y, b, a) @ ((s >= t) != y)
def ap_from_curve(r, p):
    levels, first = np.unique(r, return_index=True)
    return np.diff([0, *levels]) @ np.array(p)[first]
def cheapest_threshold(y, s, a, b):
    return -min((total_cost(y, s, t, a, b), -t) for t in [*s, np.inf])[1]
def cheapest_threshold(y, s, a, b):
    return min([np.inf, *np.sort(s[y == 1])[::-1]], key=lambda t: total_cost(y, s, t, a, b))
"""
