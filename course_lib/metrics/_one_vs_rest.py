"""An ROC curve for each of several classes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from course_lib.metrics._curves import RocCurve, roc_curve
from course_lib.metrics._undefined import ONE_CLASS
from course_lib.support import result_tables
from course_lib.support.columns import Column
from course_lib.support.display import Displayed, listed
from course_lib.support.labels import Label, scores_for_each_class
from course_lib.support.undefined import Explained, undefined


@dataclass(frozen=True, repr=False, eq=False)
class OneVsRestRoc(Displayed):
    """`curves[label]` is that class's ROC curve. The two means leave out undefined AUCs."""

    _curves: dict[Label, RocCurve]
    _support: list[int]

    @property
    def curves(self) -> Mapping[Label, RocCurve]:
        return MappingProxyType(self._curves)

    @property
    def macro_auc(self) -> float:
        """The plain mean of the classes' AUCs."""
        return self._mean([1] * len(self._curves))

    @property
    def weighted_auc(self) -> float:
        """Their mean, weighted by each class's actual cases."""
        return self._mean(self._support)

    def _mean(self, weights: list[int]) -> float:
        aucs = np.array([curve.auc for curve in self._curves.values()])
        defined = ~np.isnan(aucs)
        if not defined.any():
            return undefined(ONE_CLASS)
        mean = float(np.average(aucs[defined], weights=np.array(weights)[defined]))
        absent = [label for label, curve in self._curves.items() if math.isnan(curve.auc)]
        return Explained(mean, f"leaves out {listed(absent)}: no actual cases") if absent else mean

    _tables = result_tables.of_one_vs_rest_roc


def one_vs_rest_roc(y_true: Column, scores: Any, labels: Column | None = None) -> OneVsRestRoc:
    """Let each class in turn be positive, and draw the ROC curve of its own column of scores.

    `scores` has a row per case and a column per class, as `predict_proba` returns it. The columns
    are in the order of `labels`. That defaults to a data frame's column names if they are the
    classes, and otherwise to the classes in sorted order.
    """
    actual, columns = scores_for_each_class(y_true, scores, labels)

    curves, support = {}, []
    for label, column in columns.items():
        is_positive = actual == label  # this class against the rest
        curves[label] = roc_curve(is_positive, column)
        support.append(int(np.sum(is_positive)))
    return OneVsRestRoc(curves, support)
