"""An ROC curve for each of several classes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from course_lib.metrics.columns import Column, same_length, score_column
from course_lib.metrics.curves import RocCurve, roc_curve
from course_lib.metrics.display import Displayed, Table, listed, number
from course_lib.metrics.labels import Label, check_listed, class_list, classes_in, label_column
from course_lib.metrics.undefined import Explained, reason_of, undefined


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
            return undefined("every case is of the same class")
        mean = float(np.average(aucs[defined], weights=np.array(weights)[defined]))
        absent = [label for label, curve in self._curves.items() if math.isnan(curve.auc)]
        return Explained(mean, f"leaves out {listed(absent)}: no actual cases") if absent else mean

    def _tables(self) -> list[Table]:
        total = number(sum(self._support))
        rows = [
            [str(label), number(curve.auc), number(support)]
            for (label, curve), support in zip(self._curves.items(), self._support, strict=True)
        ]
        rows.append(["macro average", number(self.macro_auc), total])
        rows.append(["weighted average", number(self.weighted_auc), total])
        reason = reason_of(self.macro_auc)
        lead = "Undefined:" if math.isnan(self.macro_auc) else "Each average"
        notes = [f"{lead} {reason}."] if reason else []
        return [Table(["class against the rest", "AUC", "support"], rows, notes=notes)]


def one_vs_rest_roc(y_true: Column, scores: Any, labels: Column | None = None) -> OneVsRestRoc:
    """Let each class in turn be positive, and draw the ROC curve of its own column of scores.

    `scores` has a row per case and a column per class, as `predict_proba` returns it. The columns
    are in the order of `labels`. That defaults to a data frame's column names if they are the
    classes, and otherwise to the classes in sorted order.
    """
    actual = label_column(y_true, "y_true")
    found = classes_in(actual, "y_true")
    if labels is None:
        names = list(getattr(scores, "columns", []))
        labels = names if set(found) <= set(names) else found
    classes = class_list(labels)
    check_listed(actual, found, classes, "y_true")
    table = np.asanyarray(scores, dtype=None if hasattr(scores, "__array__") else object)
    if table.ndim != 2 or table.shape[1] != len(classes):
        raise ValueError(
            f"scores needs a row per case and a column for each of {listed(classes)}, but has "
            f"shape {table.shape}. If a class is absent from y_true, name the columns with labels=."
        )
    same_length(actual, table, "scores")
    curves, support = {}, []
    for j, label in enumerate(classes):
        is_label = actual == label
        curves[label] = roc_curve(is_label, score_column(table[:, j], f"Column {j} of scores"))
        support.append(int(is_label.sum()))
    return OneVsRestRoc(curves, support)
