RIGHT = """
from fractions import Fraction
import numpy as np

share_right = Fraction(4, 5)

def accuracy(truth, guess):
    return (truth == guess).mean()
"""

HEAD = "def accuracy(y_true, y_pred):\n    right = sum(a == b for a, b in zip(y_true, y_pred))\n"

WRONG = [
    (None, "accuracy", "def accuracy(t, p): return (t == p) / len(t)", "Whole lists compared"),
    (
        None,
        "accuracy",
        "def accuracy(t, p): return sum(t[i] == p[i] for i in t) / len(t)",
        "Labels used as positions",
    ),
    (27, "share_right", "share_right = 80", "A percentage for a fraction"),
    (28, "share_right", "share_right = print(8 / 10)", "print for return"),
    (29, "share_right", "share_right = 8 // 10", "// for /"),
    (27, "accuracy", HEAD + "    return 100 * right / len(y_true)", "A percentage for a fraction"),
    (28, "accuracy", HEAD + "    print(right / len(y_true))", "print for return"),
    (29, "accuracy", HEAD + "    return right // len(y_true)", "// for /"),
    (None, "accuracy", HEAD + "    right / len(y_true)", "Nothing returned"),
    (None, "accuracy", HEAD + "    return round(right / len(y_true), 2)", "Rounded too early"),
    (
        30,
        "accuracy",
        "truth, guess = [1, 0, 1, 1], [1, 0, 0, 1]\n"
        "def accuracy(y_true, y_pred): return sum(a == b for a, b in zip(truth, guess)) / 4",
        "Example data for the arguments",
    ),
]
