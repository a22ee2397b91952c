import re
from fractions import Fraction

from sklearn import metrics

NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
fifteen sixteen seventeen eighteen nineteen twenty"
VALUE = {word: value for value, word in enumerate(NUMBERS.split(), 1)}


def flagged_at(shown, threshold):
    truth, scores = (shown.table[row].values() for row in ("truth", "score"))
    assert VALUE[re.search(r"scores (\w+)", shown.text)[1]] == len(truth)
    return [*map(int, truth)], [int(score >= threshold) for score in scores]


def recall_at_60(shown):
    (threshold,) = shown.numbers("threshold of #?")
    assert threshold == Fraction(60, 100)
    assert (1, threshold) in zip(*(row.values() for row in shown.table.values()), strict=True)
    return metrics.recall_score(*flagged_at(shown, threshold))


def example_a_rates(shown):
    thresholds = shown.numbers("FPR and TPR at #, then FPR and TPR at #.")
    matrices = [
        metrics.confusion_matrix(*flagged_at(shown, t), normalize="true") for t in thresholds
    ]
    rates = [rate for matrix in matrices for rate in matrix[:, 1]]
    assert rates == [1 / 3, 1 / 3, 1 / 3, 2 / 3]
    return rates


def die_guesser(shown):
    pattern = r"rolls an? (?:(\w+)-sided )?die .* opens it on an? (\w+)( or higher)?\."
    sides, roll, or_higher = re.search(pattern, shown.text).groups()
    faces = range(1, VALUE[sides or "six"] + 1)
    opens = [face == VALUE[roll] or bool(or_higher and face > VALUE[roll]) for face in faces]
    share = Fraction(sum(opens), len(faces))
    return f"({share}, {share})", "the same fixed share"
