"""A warm-up: one question of each kind that a student types."""

import numpy as np

from course_lib.authoring import Ask, Code, Objective, Words, mistake, question

from . import mistakes as m

CHECKING = Objective("00_start_here", "check an answer and hand in")
SLIPS = "Four common slips"


@question(
    "A number",
    "A fraction of predictions",
    CHECKING,
    minutes=1,
    reread="Check an answer",
    original=(8, 10),
    draw=lambda rng: (rng.randint(11, (made := rng.choice([20, 25, 40, 50])) - 1), made),
)
def share_right(givens):
    right, made = givens
    return Ask.number(
        f"A model made {made} predictions, and {right} of them were right. What fraction did it "
        "get right?",
        Words(
            "You can type the number, or a calculation that gives it. Try a wrong answer first, "
            f"such as `{100 * right / made:g}`, to see what the check says.",
            paper="",
        ),
        solution=f"{right} / {made}",
        hints=["Divide the number that were right by the number of predictions."],
        mistakes=[m.COUNT_FOR_FRACTION.giving(right), m.ERROR_RATE],
    )


def labels(rng, size):
    return [rng.randint(0, 1) for _ in range(size)], [rng.randint(0, 1) for _ in range(size)]


@question("A function", "Accuracy from two lists", CHECKING, minutes=3, points=2, reread=SLIPS)
def accuracy():
    def accuracy(y_true, y_pred):
        """The fraction of places where the two lists agree."""
        right = sum(actual == predicted for actual, predicted in zip(y_true, y_pred))
        return right / len(y_true)

    return Ask.function(
        "The fraction of predictions that are right is called the **accuracy**. Write a function "
        "that works it out.",
        "It gets two lists of the same length: `y_true` holds what really happened, and `y_pred` "
        "what the model predicted. For example, `accuracy([1, 0, 1, 1], [1, 0, 0, 1])` is `0.75`, "
        "because three of the four places agree.",
        Words(
            "Use plain Python or numpy, not `course_lib` or scikit-learn. The check tries your "
            "function on many inputs, and the grader adds fresh ones.",
            paper="",
        ),
        solution=accuracy,
        inputs={"ordinary": labels},
        hints=[
            "`for actual, predicted in zip(y_true, y_pred):` walks along both lists at once.",
            "Count the places where `actual == predicted`.",
            "Divide that count by `len(y_true)`, and `return` the result.",
        ],
        after=[
            "Stuck? Each run of the next cell gives one more hint. It works for other questions "
            "too: just change the name.",
            Code('check.hint("accuracy")'),
        ],
        mistakes=[
            m.COUNT_FOR_FRACTION.saying(
                "You counted the right predictions. Now divide by how many there are in all.",
                lambda y_true, y_pred: np.equal(y_true, y_pred).sum(),
            ),
            m.ERROR_RATE.saying(
                "This is the fraction that are wrong. Count the places where the lists agree."
            ),
            mistake(
                "Whole lists compared",
                "On lists, `y_true == y_pred` is a single `True` or `False`. Compare them place "
                "by place, and count the matches before you divide.",
                lambda y_true, y_pred: np.array_equal(y_true, y_pred) / len(y_true),
            ),
            mistake(
                "Labels used as positions",
                "`for i in y_true` gives the labels themselves, so you only ever look at places 0 "
                "and 1. Use `for i in range(len(y_true))`.",
                lambda y_true, y_pred: np.equal(y_true, y_pred)[y_true].mean(),
            ),
            mistake(
                "True negatives left out",
                "You count a prediction only when both lists hold 1. Predicting 0 when the truth "
                "is 0 is right too.",
                lambda y_true, y_pred: np.logical_and(y_true, y_pred).mean(),
            ),
        ],
    )


@question("A few words", "A classifier you have met", CHECKING, minutes=2)
def everyday_classifier():
    return Ask.written(
        "Think of a program that makes a yes-or-no decision about you or for you, such as a phone "
        "deciding whether a face is yours. In two or three sentences, say what it decides, and "
        "describe the two different ways in which it can be wrong.",
        Words(
            "Write between the triple quotes. A person marks written answers, so the check only "
            "confirms that yours is there.",
            paper="",
        ),
        solution="My bank decides whether each card payment is fraud. It can block a payment that "
        "I really made, which leaves me stuck at the till. It can also let a thief's payment "
        "through, which costs money.",
        hints=["It can say yes when the truth is no. What is the other way?"],
        rubric={
            "Names a yes-or-no decision that a program makes": 1,
            "Describes both errors: a wrong yes and a wrong no": 1,
        },
    )
