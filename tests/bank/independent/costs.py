import re

import numpy as np
from scipy import optimize, stats

TIMES = {"three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
FACTORS = {"twice": 2} | {f"{word} times": n for word, n in TIMES.items()}
FACTORS |= {word: 1 / n for word, n in PARTS.items()}


def break_even(shown):
    waste, loss = map(float, shown.numbers("wastes £#. ...loses £#."))
    return optimize.brentq(lambda p: (1 - p) * waste - p * loss, 0, 1)


def new_factory(shown):
    """Give the camera bell-shaped scores, and search for its threshold in each factory."""

    def factor(words):
        found = re.search(f"({'|'.join(FACTORS)}) {words}", shown.text)
        return FACTORS[found[1]] if found else 1

    def cheapest(welds, share, price):
        cuts = np.linspace(-3, 6, 500)
        misses, alarms = share * stats.norm.cdf(cuts, loc=2), (1 - share) * stats.norm.sf(cuts)
        return np.argmin(welds * (20 * price * misses + price * alarms))

    share = 0.02 * factor("as common")
    new = cheapest(1000 * factor("as many welds"), share, factor("as much"))
    assert ("Wages are higher" in shown.text) == (factor("as much") > 1)
    return {
        1: ("Up", "fewer positives to miss"),
        -1: ("Down", "more positives to miss"),
        0: ("Neither", "by the same factor"),
    }[np.sign(new - cheapest(1000, 0.02, 1))]


def floor_threshold(shown):
    percent, infected = shown.numbers("at least #%...with # infected")
    tp, fp = shown.table["TP"], shown.table["FP"]
    assert all(sorted(row.values()) == [*row.values()] for row in (tp, fp))
    kept = {t: tp[t] / (tp[t] + fp[t]) for t in tp if tp[t] / infected >= percent / 100}
    best, runner_up, *_ = sorted(kept, key=kept.get, reverse=True)
    assert kept[best] > kept[runner_up] and best != next(iter(kept))
    return float(best)


def reported_cost(shown):
    emails, price = shown.numbers("splits # real...folder costs #,")
    val, test = (
        (shown.variables[f"y_{half}"], shown.variables[f"{half}_scores"])
        for half in ("val", "test")
    )
    assert emails == len(val[0]) + len(test[0])

    def costs(y_true, scores, thresholds):
        wrong = (scores >= thresholds[:, None]) != y_true
        return wrong @ np.where(y_true == 1, 1, int(price))

    thresholds = np.append(np.unique(val[1]), np.inf)
    bills = costs(*val, thresholds)
    (only,) = costs(*test, thresholds[bills == bills.min()])
    return only
