"""Evaluate a model's predictions: in a notebook, a terminal, a script or a web page."""

from course_lib.report._evaluation import Evaluation
from course_lib.report.building import evaluate

__all__ = ["Evaluation", "evaluate"]
