import re

import numpy as np
from sklearn.calibration import calibration_curve


def halved(shown):
    how, word = re.search(r"every chance (\w+) by (\w+)", shown.text).groups()
    factor = {"two": 2, "three": 3, "four": 4, "five": 5}[word] ** (-1 if how == "divided" else 1)
    (highest,) = shown.numbers("more than #%") if "never gives" in shown.text else [100]
    assert highest * factor <= 100
    one_in_ten = np.arange(10) == 0
    happened, promised = calibration_curve(one_in_ten, np.full(10, 0.1 * factor))
    return ("Above", "More patients") if happened > promised else ("Below", "Fewer patients")
