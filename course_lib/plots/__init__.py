"""matplotlib figures in one style. Each takes `ax=`, returns the axes and changes no rcParams."""

from course_lib.plots._curves import precision_recall, reliability, roc
from course_lib.plots._matrix import matrix
from course_lib.plots._scores import cost, score_histograms
from course_lib.plots.colours import COLOURS
from course_lib.plots.style import figure

__all__ = [
    "COLOURS",
    "cost",
    "figure",
    "matrix",
    "precision_recall",
    "reliability",
    "roc",
    "score_histograms",
]
