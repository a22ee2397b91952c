import re

from sklearn import metrics


def pr_point(shown):
    welds, cracked, fpr, tpr = shown.numbers("checks # welds, of which # ...of #, ...rate of #")
    cells = [(welds - cracked) * fpr, cracked * (1 - tpr), cracked * tpr]
    assert all(cell.denominator == 1 for cell in cells)
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        [0, 1, 1], [1, 0, 1], sample_weight=[*map(int, cells)], average="binary"
    )
    assert precision < 0.5 < recall
    return [recall, precision]


def guessing_ap(shown):
    is_positive = shown.variables[re.search(r"`(is_\w+)`", shown.text)[1]]
    assert shown.numbers("loads # real") == [len(is_positive)]
    return metrics.average_precision_score(is_positive, [0] * len(is_positive))


def search_ap(shown):
    bees, scores = ([*map(float, row.values())] for row in shown.table.values())
    words = {3: "three", 4: "four", 7: "seven", 8: "eight", 9: "nine"}
    assert f"all {words[len(bees)]} books in the library, and {words[sum(bees)]} of" in shown.text
    return metrics.average_precision_score(bees, scores)
