import re
from types import SimpleNamespace

import numpy as np
from scipy import stats


def pair_share(y_true, scores):
    return np.mean(np.searchsorted(np.sort(scores[~y_true]), scores[y_true]) / np.sum(~y_true))


def run(shown, draws):
    """The AUC that is stated, and the AUCs of the loop as shown, on cases made to have it."""
    auc, cases = shown.numbers("AUC of # on # cases")
    bell = stats.norm.ppf((np.arange(cases // 2) + 0.5) / (cases // 2))
    variables = {
        "y_true": np.arange(int(cases)) >= len(bell),
        "scores": np.append(bell, bell + 2**0.5 * stats.norm.ppf(float(auc))),
        "rng": np.random.RandomState(0),
        "cl": SimpleNamespace(roc_auc=pair_share),
        "aucs": [],
    }
    exec(re.search("(?s)```python(.*)```", shown.text)[1].replace("2000", str(draws)), variables)
    return float(auc), variables["aucs"]


def nearest(offered, value):
    (words,) = [x for x in offered if np.allclose(np.array(offered[x], float), value, atol=0.02)]
    return words


def no_spread(shown):
    auc, aucs = run(shown, draws=300)
    if np.ptp(aucs) < 1e-9:
        return f"Just {auc:.2f},", "exactly once"
    offered = {x[0]: x.groups() for x in re.finditer(r"about (\S+) to about (\S+)", shown.text)}
    return nearest(offered, np.percentile(aucs, [2.5, 97.5])), "to the wrong scores"


def second_attempt(shown):
    auc, aucs = run(shown, draws=60)
    words = nearest({x: x for x in re.findall(r"\*\* (0\.\d\d)", shown.text)}, np.mean(aucs))
    return words, "its label and its score" if float(words) == auc else "some other case"
