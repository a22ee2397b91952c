"""Classification metrics in plain numpy, written to be read. Try `cl.roc_curve??`."""

from course_lib.metrics._bootstrap import bootstrap_interval
from course_lib.metrics._counts import BinaryCounts, binary_counts, counts_at
from course_lib.metrics._matrix import ConfusionMatrix, confusion_matrix
from course_lib.metrics._one_vs_rest import OneVsRestRoc, one_vs_rest_roc
from course_lib.metrics._report import ClassificationReport
from course_lib.metrics._thresholds import BestThreshold, best_threshold
from course_lib.metrics.auc_intervals import AucComparison, auc_interval, compare_auc
from course_lib.metrics.calibration import ReliabilityCurve, brier_score, reliability_curve
from course_lib.metrics.curves import (
    PrCurve,
    RocCurve,
    average_precision,
    pr_curve,
    roc_auc,
    roc_curve,
)
from course_lib.metrics.intervals import Interval, wilson_interval

__all__ = [
    "AucComparison",
    "BestThreshold",
    "BinaryCounts",
    "ClassificationReport",
    "ConfusionMatrix",
    "Interval",
    "OneVsRestRoc",
    "PrCurve",
    "ReliabilityCurve",
    "RocCurve",
    "auc_interval",
    "average_precision",
    "best_threshold",
    "binary_counts",
    "bootstrap_interval",
    "brier_score",
    "compare_auc",
    "confusion_matrix",
    "counts_at",
    "one_vs_rest_roc",
    "pr_curve",
    "reliability_curve",
    "roc_auc",
    "roc_curve",
    "wilson_interval",
]
