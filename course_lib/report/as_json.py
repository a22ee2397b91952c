"""The report as strict JSON, for scripts. docs/own-predictions.md describes every field."""

import json
import math
from typing import Any

from course_lib.metrics import Interval
from course_lib.report._evaluation import Evaluation
from course_lib.report._ranking_intervals import LEVEL
from course_lib.support.undefined import sklearn_of

VERSION = 1


def as_json(result: Evaluation) -> str:
    metrics, matrix, counts = result.metrics, result.matrix, result.counts
    headline = {
        name: _number(metrics[name].estimate) if name in metrics else None
        for name in ("accuracy", "roc_auc")
    }
    document = {
        "version": VERSION,
        "n": result.n,
        "columns": result._columns._asdict(),
        "labels": result.labels,
        "positive": result.positive,
        "threshold": result.threshold,
        **headline,
        "matrix": matrix
        and {"rows": "actual", "labels": matrix.labels, "counts": matrix.counts.tolist()},
        "counts": counts and {"tp": counts.tp, "fp": counts.fp, "fn": counts.fn, "tn": counts.tn},
        "level": LEVEL,
        "metrics": {name: _interval(interval) for name, interval in metrics.items()},
        "majority": result.majority,
        "baseline": {name: _number(value) for name, value in result.baseline.items()},
        "classes": [
            {
                "label": line.label,
                "support": line.support,
                "precision": _interval(line.precision),
                "recall": _interval(line.recall),
                "f1": _number(line.f1),
                "roc_auc": line.auc and _interval(line.auc),
            }
            for line in result._classes
        ],
        "warnings": dict(result.warnings),
        "notes": result.notes,
    }
    return json.dumps(document, indent=2, allow_nan=False)


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _interval(interval: Interval) -> dict[str, Any]:
    return {
        "estimate": _number(interval.estimate),
        "low": _number(interval.low),
        "high": _number(interval.high),
        "method": interval._method,
        "reason": interval.reason,
        "scikit_learn": sklearn_of(interval.estimate),
    }
