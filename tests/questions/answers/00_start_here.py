RIGHT = """
from fractions import Fraction
import numpy as np

share_right = Fraction(4, 5)

def accuracy(truth, guess):
    return (truth == guess).mean()
"""

HEAD = "def accuracy(y_true, y_pred):\n    right = sum(a == b for a, b in zip(y_true, y_pred))\n"

WRONG = [
    ("accuracy", "def accuracy(t, p): return (t == p) / len(t)", "Whole lists compared"),
    (
        "accuracy",
        "def accuracy(t, p): return sum(t[i] == p[i] for i in t) / len(t)",
        "Labels used as positions",
    ),
    ("share_right", "share_right = 80", "A percentage for a fraction"),
    ("share_right", "share_right = print(8 / 10)", "print for return"),
    ("share_right", "share_right = 8 // 10", "// for /"),
    ("accuracy", HEAD + "    return 100 * right / len(y_true)", "A percentage for a fraction"),
    ("accuracy", HEAD + "    print(right / len(y_true))", "print for return"),
    ("accuracy", HEAD + "    return right // len(y_true)", "// for /"),
    ("accuracy", HEAD + "    right / len(y_true)", "Nothing returned"),
    ("accuracy", HEAD + "    return round(right / len(y_true), 2)", "Rounded too early"),
    (
        "accuracy",
        "truth, guess = [1, 0, 1, 1], [1, 0, 0, 1]\n"
        "def accuracy(y_true, y_pred): return sum(a == b for a, b in zip(truth, guess)) / 4",
        "Example data for the arguments",
    ),
]

FLAWED = """
def accuracy(t, p):  # looks a label's place up by its value
    return sum(x == p[t.index(x)] for x in t) / len(t)
def accuracy(t, p):  # no right answers is taken for undefined
    return sum(a == b for a, b in zip(t, p)) / len(t) or np.nan
def accuracy(t, p):  # compares the numbers of ones
    return 1 - abs(sum(t) - sum(p)) / len(t)
def accuracy(t, p):  # assumes that there is an error
    return 1 - np.unique(np.equal(t, p), return_counts=True)[1][0] / len(t)
"""

SOUND = """
def accuracy(t, p):
    return 1 - np.mean(np.abs(np.subtract(t, p)))
"""
