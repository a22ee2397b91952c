"""Explorers that show a mistake on data of their own, by the mistake's title.

A title is listed only if its demonstration suits every question that uses the title. "Dividing by
the total" is not, since each question divides by something else.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import course_lib as cl


@dataclass(frozen=True)
class Live:
    explorer: Any
    pointer: str  # what to look at or move


TIES = dict.fromkeys(
    ["Ties counted as wins", "Ties counted as losses", "Ties left out"],
    "A tied pair earns ½. Drag one of its cases away from the other.",
)
ONE_CLASS = {
    "TN from the diagonal only": "Every cell outside the class's row and column is a TN.",
    "TP counted among the errors": "The row and the column cross at TP, which is no error.",
}


def demonstration(title: str) -> Live | None:
    for build, pointers in _DEMONSTRATIONS:
        if title in pointers:
            return Live(build(), pointers[title])
    return None


def _counts(metric: str, **counts: int) -> Any:
    return cl.widgets.CountsExplorer(cl.BinaryCounts(**counts), metric=metric)


def _scored() -> tuple[Any, Any]:
    data = cl.data.mammography()
    return data.y_true, data.scores["logistic"]


def _scores_and_labels() -> Any:
    y_true, scores = _scored()
    return cl.widgets.ThresholdExplorer(
        y_true, {"scores": scores, "0s and 1s": 1 * (scores >= 0.5)}
    )


def _one_big_class(selected: str | None = None) -> Any:
    counts = [[90, 3, 2], [6, 3, 1], [3, 1, 1]]
    matrix = cl.ConfusionMatrix(counts, labels=["common", "scarce", "rare"])
    return cl.widgets.MulticlassExplorer(matrix, selected=selected)


def _all(pointer: str, *titles: str) -> dict[str, str]:
    return dict.fromkeys(titles, pointer)


_DEMONSTRATIONS: list[tuple[Callable[[], Any], dict[str, str]]] = [
    (
        lambda: _counts("accuracy", tp=0, fp=0, fn=5, tn=95),
        _all(
            "This model never says positive. Compare its accuracy with its recall.",
            "Accuracy trusted under imbalance",
            "Accuracy taken to count only the positives",
            "Baseline from the rare class",
        ),
    ),
    (
        lambda: _counts("accuracy", tp=40, fp=0, fn=10, tn=50),
        _all(
            "Turn the 10 misses into 10 false alarms: TP 50, FN 0, FP 10, TN 40. Accuracy stays.",
            "Balanced classes taken to justify accuracy",
        ),
    ),
    (
        lambda: _counts("f1", tp=20, fp=2, fn=10, tn=68),
        _all("Swap the counts of FP and FN. F1 does not notice.", "F1 taken as the best balance"),
    ),
    (
        lambda: _counts("precision", tp=12, fp=4, fn=8, tn=36),
        _all(
            "Switch between Precision and Recall. The top stays, and the bottom changes.",
            "Recall for precision",
            "Precision for recall",
        ),
    ),
    (
        lambda: _counts("specificity", tp=12, fp=4, fn=8, tn=36),
        _all(
            "Switch between Specificity and FPR. They share the negatives, and add up to 1.",
            "Specificity and FPR swapped",
        ),
    ),
    (
        lambda: _counts("fpr", tp=45, fp=5, fn=5, tn=5),
        _all(
            "Precision is 0.9, yet the FPR is 0.5. Add true negatives, and watch both.",
            "FPR as 1 − precision",
            "High precision taken for a low FPR",
        ),
    ),
    (
        lambda: cl.widgets.FBetaExplorer(precision=0.9, recall=0.1),
        _all("Compare F1 with the plain mean. Then raise the recall.", "F1 as a plain mean"),
    ),
    (
        lambda: cl.widgets.BaseRateExplorer(),
        _all(
            "Move the prevalence. Sensitivity and specificity stay, and precision does not.",
            "Base rate ignored",
            "Specificity for precision",
        ),
    ),
    (
        lambda: cl.widgets.ThresholdExplorer(*_scored()),
        _all(
            "Drag the threshold to the far left. Recall is perfect, and everything is flagged.",
            "Recall maximised on its own",
        )
        | _all(
            "Drag the threshold. The point moves, while the curve and its AUC stay.",
            "Threshold taken to move the curve",
            "AUC tied to one threshold",
        ),
    ),
    (
        _scores_and_labels,
        _all(
            "Switch to the 0s and 1s. One corner is all that is left of the curve.",
            "Hard labels given to ROC",
        ),
    ),
    (lambda: cl.widgets.PairsExplorer([1, 1, 0, 0], [0.8, 0.5, 0.5, 0.2]), TIES),
    (
        lambda: cl.widgets.PairsExplorer([1, 1, 1, 0, 0, 0], [0.1, 0.3, 0.6, 0.5, 0.7, 0.9]),
        _all(
            "These scores point the wrong way, so the positive wins only 1 pair in 9.",
            "1 − AUC",
            "AUC taken to be at least 0.5",
            "A low AUC taken for guessing",
        ),
    ),
    (
        _one_big_class,
        _all(
            "Micro and weighted follow the common class. Only macro feels the other two.",
            "Micro for macro",
            "Micro taken to suit imbalance",
            "Weighting taken to correct imbalance",
        )
        | _all(
            "Compare the rare class's own score with each of the three averages.",
            "An average for the class that matters",
        ),
    ),
    (lambda: _one_big_class(selected="scarce"), ONE_CLASS),
    (
        lambda: cl.widgets.CostExplorer(*_scored(), fn_cost=5),
        _all("Swap the two prices. The cheapest threshold goes up.", "Costs swapped")
        | _all(
            "Make the two prices equal. The cheapest threshold goes up, and so do the misses.",
            "Both errors priced the same",
        )
        | _all(
            "Double both prices. The cost doubles, and the cheapest threshold stays.",
            "Size of the costs taken for their ratio",
        ),
    ),
    (
        lambda: cl.widgets.CostExplorer(*_scored(), fn_cost=5, prevalence=0.1),
        _all(
            "Raise the prevalence. The ROC curve stays, and the cheapest threshold goes down.",
            "Prevalence left out of the cost",
            "Threshold moved the wrong way",
        )
        | _all(
            "On the PR plot, guessing scores the prevalence. Move that, and the line follows.",
            "PR baseline taken as 0.5",
            "Guessing taken as never right",
        )
        | _all(
            "Lower the prevalence. The ROC curve stays, and the PR curve sinks.",
            "AUC and AP expected to agree",
        ),
    ),
    (
        lambda: cl.widgets.SampleSizeExplorer(*_scored(), size=100),
        _all(
            "Go from 100 cases to 400. Four times the cases give about half the width.",
            "Noise taken to fall in step with size",
            "Square root taken the wrong way",
        ),
    ),
    (
        lambda: cl.widgets.CalibrationExplorer(*_scored()),
        _all(
            "Shift the probabilities down. The AUC stays, and most dots rise above the diagonal.",
            "Same AUC taken for same probabilities",
            "Reliability diagram read upside down",
        ),
    ),
]
