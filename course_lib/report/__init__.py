"""Evaluate a model's predictions: in a notebook, a terminal, a script or a web page."""

from course_lib.report._evaluate import evaluate
from course_lib.report._evaluation import Evaluation

__all__ = ["Evaluation", "evaluate"]
