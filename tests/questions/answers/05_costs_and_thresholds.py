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
    (4, "pr_point", "pr_point = [0.9, 1 - 0.05]", "FPR as 1 − precision"),
    (13, "pr_point", "pr_point = [0.9, 0.9 / (0.9 + 0.05)]", "Base rate ignored"),
    (20, "guessing_ap", "guessing_ap = 1 / 2", "PR baseline taken as 0.5"),
    (27, "guessing_ap", "guessing_ap = 10.9", "A percentage for a fraction"),
    (
        19,
        "search_ap",
        "search_ap = (1 + (1/3 + 2/4) / 2 + (2/4 + 3/5) / 2 + (3/6 + 4/7) / 2) / 4",
        TRAPEZOIDS,
    ),
    (19, "ap_from_curve", AP.format("np.trapezoid(p, r)"), TRAPEZOIDS),
    (19, "ap_from_curve", AP.format("np.trapezoid([1] + p, [0] + r)"), TRAPEZOIDS),
    (18, "ap_from_curve", AP.format("np.sum(np.diff(r) * p[1:])"), "An end of the curve missing"),
    (
        18,
        "ap_from_curve",
        AP.format("sum((r[i] - r[i - 1]) * p[i] for i in range(len(r)))"),
        "An end of the curve missing",
    ),
    (
        None,
        "ap_from_curve",
        AP.format("sum(p) / len(p)"),
        "Precision averaged over every threshold",
    ),
    (26, "total_cost", SWAPPED_COST, "Costs swapped"),
    (14, "total_cost", COST.format(">", "fp_cost", "fn_cost"), "> for >="),
    (26, "break_even", "break_even = 2100 / (300 + 2100)", "Costs swapped"),
    (26, "cheapest_threshold", SWAPPED_COST + DOWNWARDS, "Costs swapped"),
    (14, "cheapest_threshold", COST.format(">", "fp_cost", "fn_cost") + DOWNWARDS, "> for >="),
    (None, "cheapest_threshold", GOOD_COST + SEARCH.format("[*np.unique(s), np.inf]"), TIE),
    (None, "cheapest_threshold", GOOD_COST + SEARCH.format("s + [np.inf]"), TIE),
    (None, "cheapest_threshold", GOOD_COST + SEARCH.format("[np.inf] + s"), TIE),
    (
        None,
        "cheapest_threshold",
        GOOD_COST + SEARCH.format("sorted(s)[::-1]"),
        "Flagging nothing left out",
    ),
    (None, "floor_threshold", "floor_threshold = 0.5", "Precision taken to fall steadily"),
    (
        25,
        "reported_cost",
        REPORT.format("y_test, test_scores, fp_cost=10"),
        "Threshold tuned on test data",
    ),
    (26, "reported_cost", REPORT.format("y_val, val_scores, fn_cost=10"), "Costs swapped"),
    (
        None,
        "reported_cost",
        "reported_cost = cl.best_threshold(y_val, val_scores, fp_cost=10).value",
        "Validation result reported",
    ),
]
