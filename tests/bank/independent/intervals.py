import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

Z = stats.norm.ppf(0.975)


def cases_needed(shown):
    cases, margin, wanted = map(float, shown.numbers("On # test...within # either...within #."))
    spread = margin / Z * cases**0.5  # of one case
    assert spread <= 0.5
    return round((Z * spread / wanted) ** 2)


def precision_interval(shown):
    kind = re.search("finding the (.+?)s among", shown.text)[1]
    model = "forest" if "random forest" in shown.text else "logistic"
    sides = re.search(r"(?s)binary_counts\((.*)\)", shown.code[0])[1]
    actual, flagged = eval(f"({sides})", shown.variables)
    assert sides.count(f'"{kind}"') == 2 and model in shown.code[0]
    assert shown.numbers("among # real") == [len(actual)]
    return stats.binomtest(sum(actual & flagged), sum(flagged)).proportion_ci(method="wilson")


def narrower(shown):
    own, cases = ("ill", "positives") if "for recall" in shown.text else ("healthy", "negatives")
    (few,), ends = shown.numbers(f"# {own}"), [*map(float, shown.numbers("from # to #,"))]
    resampled = np.array(stats.binom.interval(0.95, int(few), np.mean(ends))) / int(few)
    assert ends == pytest.approx(resampled, abs=0.005 + 1 / few)
    return f"more {own} people", f"from the {cases} alone"


def delong(shown, first, second):
    """The intervals for each AUC and for the first one's lead, from a table of every pair."""
    is_spam = shown.variables["is_spam"] == 1
    wins = []
    for scores in (shown.variables[first], shown.variables[second]):
        wins.append((1 + np.sign(np.subtract.outer(scores[is_spam], scores[~is_spam]))) / 2)
        assert wins[-1].mean() == pytest.approx(metrics.roc_auc_score(is_spam, scores))
    for pairs in (*wins, wins[0] - wins[1]):
        error = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
        yield pairs.mean() - Z * error, pairs.mean() + Z * error


def filters(shown, pattern):
    names = re.search(pattern, shown.text).groups()
    return [name.removesuffix(" filter").lower().replace(" ", "_") for name in names]


def lead_interval(shown):
    assert shown.numbers("loads # real") == [len(shown.variables["is_spam"])]
    *_, lead = delong(shown, *filters(shown, r"for the (.+)'s \*\*lead.* over the (.+?),"))
    assert sum(lead) > 0
    return lead


def overlap(shown):
    (first,), (second,) = filters(shown, "The (.+)'s lead is"), filters(shown, "The (.+) is the b")
    ahead, behind, lead = delong(shown, first, second)
    assert round(ahead[0], 3) < round(behind[1], 3) and sum(ahead) > sum(behind)
    return ("more than luck", "leaves out 0") if lead[0] > 0 else ("cannot tell", "includes 0")
