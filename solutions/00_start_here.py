"""Marking scheme for assignment 00, a warm-up."""

import numpy as np

from course_lib.questions import Function, Mistake, Number, Scheme, Written


def labels(rng, size):
    return [rng.randint(0, 1) for _ in range(size)], [rng.randint(0, 1) for _ in range(size)]


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "share_right",
            "A fraction of predictions",
            reread="Check an answer",
            hints=["Divide the number that were right by the number of predictions."],
            mistakes=[
                Mistake(
                    "A percentage for a fraction",
                    "This is a percentage. Rates in this course are fractions from 0 to 1, so "
                    "leave out the multiplication by 100.",
                    wrong=80,
                    reread="Four common slips",
                ),
                Mistake(
                    "A count for a fraction",
                    "That is how many were right. A fraction also says out of how many.",
                    wrong=8,
                ),
                Mistake(
                    "Error rate for accuracy",
                    "That is the fraction that the model got wrong.",
                    wrong=2 / 10,
                ),
            ],
        ),
        Function(
            "accuracy",
            "Accuracy from two lists",
            points=2,
            inputs={"ordinary": labels},
            reread="Four common slips",
            hints=[
                "`for actual, predicted in zip(y_true, y_pred):` walks along both lists at once.",
                "Count the places where `actual == predicted`.",
                "Divide that count by `len(y_true)`, and `return` the result.",
            ],
            mistakes=[
                Mistake(
                    "A count for a fraction",
                    "You counted the right predictions. Now divide by how many there are in all.",
                    wrong=lambda y_true, y_pred: np.equal(y_true, y_pred).sum(),
                ),
                Mistake(
                    "Error rate for accuracy",
                    "This is the fraction that are wrong. Count the places where the lists agree.",
                    wrong=lambda y_true, y_pred: np.not_equal(y_true, y_pred).mean(),
                ),
                Mistake(
                    "Whole lists compared",
                    "On lists, `y_true == y_pred` is a single `True` or `False`. Compare them "
                    "place by place, and count the matches before you divide.",
                    wrong=lambda y_true, y_pred: np.array_equal(y_true, y_pred) / len(y_true),
                ),
                Mistake(
                    "Labels used as positions",
                    "`for i in y_true` gives the labels themselves, so you only ever look at "
                    "places 0 and 1. Use `for i in range(len(y_true))`.",
                    wrong=lambda y_true, y_pred: np.equal(y_true, y_pred)[y_true].mean(),
                ),
                Mistake(
                    "True negatives left out",
                    "You count a prediction only when both lists hold 1. Predicting 0 when the "
                    "truth is 0 is right too.",
                    wrong=lambda y_true, y_pred: np.logical_and(y_true, y_pred).mean(),
                ),
            ],
        ),
        Written(
            "everyday_classifier",
            "A classifier you have met",
            hints=["It can say yes when the truth is no. What is the other way?"],
            rubric={
                "Names a yes-or-no decision that a program makes": 1,
                "Describes both errors: a wrong yes and a wrong no": 1,
            },
        ),
    ],
)
