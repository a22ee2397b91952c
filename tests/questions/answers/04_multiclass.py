RIGHT = """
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
    (1, "class_a", "class_a = [0.8, 0.889]", "FP and FN swapped"),
    (
        21,
        "macro_f1",
        "def macro_f1(m):\n"
        "    p, r = np.nan_to_num(np.diag(m) / m.sum(0)).mean(), (np.diag(m) / m.sum(1)).mean()\n"
        "    return 2 * p * r / (p + r)",
        "Macro F1 from macro precision and recall",
    ),
    (
        21,
        "macro_f1",
        "def macro_f1(m):\n"
        "    p, r = (np.diag(m) / m.sum(0)).mean(), (np.diag(m) / m.sum(1)).mean()\n"
        "    return 2 * p * r / (p + r)",
        "Macro F1 from macro precision and recall",
    ),
    (22, "macro_f1", "def macro_f1(m): return np.trace(m) / np.sum(m)", "Micro for macro"),
    (22, "land_recall", "land_recall = 0.859", "Micro for macro"),
    (
        23,
        "weighted_precision",
        "def weighted_precision(m): return np.average(np.diag(m) / m.sum(0), weights=m.sum(0))",
        "Weights from predicted counts",
    ),
    (24, "glass_counts", "glass_counts = 31, 13, 8, 60 + 30", "TN from the diagonal only"),
]
