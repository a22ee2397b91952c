RIGHT = """
overall_accuracy = 0.838
class_b_rates = (7 / 9, "7/9")
micro_precision = 1 - 34 / 200
glass_counts = np.array([31, 13, 8, 98])
class_b, class_b_reason = "neither is better", 1
class_a = (0.889, 0.8)
land_recall = np.mean([np.mean(predicted_land[actual_land == k] == k) for k in land.labels])
rare_faults, rare_faults_reason = "macro f1", 3

def count_matrix(y_true, y_pred, k):
    pairs = list(zip(y_true, y_pred))
    return [[pairs.count((i, j)) for j in range(k)] for i in range(k)]

def one_vs_rest(matrix, i):
    row = matrix.pop(i)
    tp = row.pop(i)
    fp = sum(other.pop(i) for other in matrix)
    return [tp, fp, sum(row), sum(map(sum, matrix))]

def macro_f1(matrix):
    return (2 * matrix.diagonal() / (matrix.sum(0) + matrix.sum(1))).mean()

def weighted_precision(matrix):
    precisions = [column[i] / sum(column) for i, column in enumerate(zip(*matrix))]
    return np.average(precisions, weights=[sum(row) for row in matrix])
"""

WRONG = [
    ("overall_accuracy", "overall_accuracy = 47 / 290", "Error rate for accuracy"),
    ("class_b_rates", "class_b_rates = [70 / 20, 70 / 20]", "Hits divided by false alarms"),
    ("micro_precision", "micro_precision = (140/153 + 18/31 + 8/16) / 3", "Macro for micro"),
    ("class_a", "class_a = [0.8, 0.889]", "FP and FN swapped"),
    (
        "macro_f1",
        "def macro_f1(m):\n"
        "    p, r = np.nan_to_num(np.diag(m) / m.sum(0)).mean(), (np.diag(m) / m.sum(1)).mean()\n"
        "    return 2 * p * r / (p + r)",
        "Macro F1 from macro precision and recall",
    ),
    (
        "macro_f1",
        "def macro_f1(m):\n"
        "    p, r = (np.diag(m) / m.sum(0)).mean(), (np.diag(m) / m.sum(1)).mean()\n"
        "    return 2 * p * r / (p + r)",
        "Macro F1 from macro precision and recall",
    ),
    ("macro_f1", "def macro_f1(m): return np.trace(m) / np.sum(m)", "Micro for macro"),
    ("land_recall", "land_recall = 0.859", "Micro for macro"),
    (
        "weighted_precision",
        "def weighted_precision(m): return np.average(np.diag(m) / m.sum(0), weights=m.sum(0))",
        "Weights from predicted counts",
    ),
    ("glass_counts", "glass_counts = 31, 13, 8, 60 + 30", "TN from the diagonal only"),
]

FLAWED = """
def count_matrix(t, p, k):  # assumes that the last class occurs
    return [[sum((t == i) & (p == j)) for j in range(max(*t, *p) + 1)]
            for i in range(max(*t, *p) + 1)]
def count_matrix(t, p, k):  # assumes that the first class occurs
    first = min(*t, *p)
    return [[sum((t - first == i) & (p - first == j)) for j in range(k)] for i in range(k)]
def count_matrix(t, p, k):  # assumes three classes
    return [[sum((t == i) & (p == j)) for j in range(3)] for i in range(3)]
def one_vs_rest(m, i):  # tells the errors from TP by their value
    tp = m[i][i]
    fp, fn = sum(row[i] for row in m) - tp, sum(x for x in m[i] if x != tp)
    return tp, fp, fn, np.sum(m) - tp - fp - fn
def one_vs_rest(m, i):  # tells the other rows by their value
    others = [row for row in m if row != m[i]]
    fp = sum(row[i] for row in others)
    return m[i][i], fp, sum(m[i]) - m[i][i], sum(map(sum, others)) - fp
def one_vs_rest(m, i):  # assumes that TP is the largest in its row
    tp = max(m[i])
    return tp, m[:, i].sum() - tp, m[i].sum() - tp, m.sum() - m[:, i].sum() - m[i].sum() + tp
def one_vs_rest(m, i):  # assumes three classes
    others = [j for j in range(3) if j != i]
    return m[i, i], m[others, i].sum(), m[i, others].sum(), m[others][:, others].sum()
def macro_f1(m):  # looks a row's place up by its value
    places = [m.index(row) for row in m]
    return np.mean([2 * m[i][i] / (sum(m[i]) + sum(row[i] for row in m)) for i in places])
def macro_f1(m):  # leaves out a class that is never predicted
    return np.mean((2 * np.diag(m) / (m.sum(0) + m.sum(1)))[m.sum(0) > 0])
def macro_f1(m):  # through precision and recall, guarding precision but not their sum
    p, r = np.diag(m) / m.sum(0), np.diag(m) / m.sum(1)
    return np.mean(np.where(m.sum(0), 2 * p * r / (p + r), 0))
def macro_f1(m):  # assumes three classes
    return np.sum(2 * np.diag(m) / (m.sum(0) + m.sum(1))) / 3
def weighted_precision(m):  # leaves out a class that is never right
    return np.average(np.diag(m) / m.sum(0), weights=m.sum(1) * (np.diag(m) > 0))
def weighted_precision(m):  # looks a row's place up by its value
    places = [m.index(row) for row in m]
    return sum(sum(m[i]) * m[i][i] / sum(row[i] for row in m) for i in places) / np.sum(m)
def weighted_precision(m):  # assumes that TP is the largest in its column
    return np.average(m.max(0) / m.sum(0), weights=m.sum(1))
def weighted_precision(m):  # keeps a precision for each different support
    by_support = dict(zip(m.sum(1), np.diag(m) / m.sum(0)))
    return np.average(list(by_support.values()), weights=list(by_support))
"""

SOUND = """
def count_matrix(t, p, k):
    return np.bincount(k * t + p, minlength=k * k).reshape(k, k)
def one_vs_rest(m, i):
    rest = np.arange(len(m)) != i
    return m[i, i], m[rest, i].sum(), m[i, rest].sum(), m[rest][:, rest].sum()
def macro_f1(m):
    p, r = np.diag(m) / m.sum(0), np.diag(m) / m.sum(1)
    return np.nan_to_num(2 * p * r / (p + r)).mean()
def weighted_precision(m):
    counts = [one_vs_rest(m, i) for i in range(len(m))]
    return sum(tp / (tp + fp) * (tp + fn) / (tp + fp + fn + tn) for tp, fp, fn, tn in counts)
"""
