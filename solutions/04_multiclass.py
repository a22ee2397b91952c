"""Marking scheme for assignment 04."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

MATRIX = "A matrix for many classes"
FOLD = "One class against the rest"
CHOOSING = "Choosing an average"
DIAGONAL_TN = (
    "Your TN is only the rest of the diagonal. A case of one other class that is mistaken for "
    "another is a true negative too: it is not this class, and the model did not say it was."
)


def labels(rng, size):
    k = 3 if size < 7 else rng.randint(3, 5)
    return [rng.randrange(k) for _ in range(size)], [rng.randrange(k) for _ in range(size)], k


def matrix(rng, size):
    """Every class is right at least once, and no error beside that count is equal to it."""
    k = 3 if size < 7 else rng.randint(3, 5)
    rows = [
        [rng.randint(1, 3 * size) if i == j else rng.randint(0, size) for j in range(k)]
        for i in range(k)
    ]
    repeats = (np.equal(rows, np.diag(rows)) | np.equal(rows, np.diag(rows)[:, None])).sum() > k
    return None if repeats else (rows,)


def small_counts(least_right):
    """Two to four classes, each real and predicted. Two rows are equal, or mirror images."""

    def draw(rng, size):
        k = 2 if size < 4 else 3 if size < 7 else 4
        rows = [[rng.randint(0, 2) for _ in range(k)] for _ in range(k)]
        if size % 2:
            one, other = rng.sample(range(k), 2)
            rows[one] = list(rows[other])
        elif k > 2:
            rows = np.maximum(rows, np.flip(rows)).tolist()
        filled = all(map(sum, rows)) and np.sum(rows, axis=0).all() and np.trace(rows)
        return (rows,) if filled and min(np.diag(rows)) >= least_right else None

    return draw


def and_a_class(draw):
    return lambda rng, size: (drawn := draw(rng, size)) and (*drawn, rng.randrange(len(drawn[0])))


def a_class_never_right(rng, size):
    if not (drawn := and_a_class(matrix)(rng, size)):
        return None
    rows, lost = drawn
    for row in rng.choice([rows, [rows[lost]]]):  # never predicted, or only predicted wrongly
        row[lost] = 0
    return (rows,) if sum(rows[lost]) else None


def as_matrix(rows):
    return cl.ConfusionMatrix(rows, labels=list(range(len(rows))))


def counted(y_true, y_pred, k):
    return cl.confusion_matrix(y_true, y_pred, labels=list(range(k))).counts


def folded(formula):
    """A wrong `one_vs_rest`, from the right counts `c` and the matrix `m`."""
    return lambda rows, i: formula(as_matrix(rows).one_vs_rest(i), np.asarray(rows))


def average(metric, kind):
    return lambda rows: as_matrix(rows).average(metric, kind, zero_division=0)


def f1_of_the_averages(rows):
    precision, recall = average("precision", "macro")(rows), average("recall", "macro")(rows)
    return 2 * precision * recall / (precision + recall)


def f1s(rows):
    return np.array([as_matrix(rows).one_vs_rest(i).f1 for i in range(len(rows))])


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "glass_counts",
            "Four counts for one class",
            points=2,
            tolerance=0,
            reread=FOLD,
            hints=[
                "A false positive was called glass and is not. Is that along a row here, or down "
                "a column?",
                "Every item is in exactly one of the four counts, so they add up to 150.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "Your FP and FN have changed places. In this table the rows are the "
                    "predictions, so the rest of the glass row was wrongly called glass.",
                    wrong=[31, 8, 13, 98],
                    reread=MATRIX,
                ),
                Mistake("TN from the diagonal only", DIAGONAL_TN, wrong=[31, 13, 8, 90]),
                Mistake(
                    "Axes misread, and TN from the diagonal only",
                    "FP and FN have changed places: the rows are the predictions here. "
                    f"{DIAGONAL_TN}",
                    wrong=[31, 8, 13, 90],
                ),
            ],
        ),
        Choice(
            "class_b",
            "Precision or recall for class B",
            points=2,
            reread=FOLD,
            hints=["Add up row B, then column B. Which of the two metrics divides by which?"],
            mistakes=[
                Mistake(
                    "Errors compared cell by cell",
                    "One cell does not decide it. Add up all of B's false positives, down its "
                    "column, and all of its false negatives, along its row.",
                    wrong=["A", "B", 2, 3],
                ),
                Mistake(
                    "One class's metrics taken for micro averages",
                    "That is true of the micro averages, which pool all the classes. Try it on "
                    "class C.",
                    wrong=4,
                    reread="Micro average",
                ),
            ],
        ),
        Number(
            "class_a",
            "Precision and recall of class A",
            reread=FOLD,
            hints=[
                "Precision divides by everything predicted to be A, and recall by everything "
                "that really is A."
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "You have the two the wrong way round. The truth is in the rows, so a row's "
                    "total belongs under recall, and a column's under precision.",
                    wrong=[80 / 100, 80 / 90],
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all 290 cases. Precision and recall each look at one column "
                    "or one row.",
                    wrong=[80 / 290, 80 / 290],
                ),
            ],
        ),
        Function(
            "count_matrix",
            "Build a confusion matrix",
            points=2,
            reread=MATRIX,
            inputs={"ordinary": labels},
            hints=[
                "`np.zeros((k, k), dtype=int)` makes an empty matrix.",
                "Each case adds 1 to one cell. Its actual class picks the row.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "Your matrix is transposed: it has the predictions in the rows. The actual "
                    "class should pick the row.",
                    wrong=lambda y_true, y_pred, k: counted(y_pred, y_true, k),
                ),
                Mistake(
                    "One list for every row",
                    "All your rows are the same. `[[0] * k] * k` repeats one list k times, so a "
                    "change to one row shows in all. Use `np.zeros`, or make each row separately.",
                    wrong=lambda y_true, y_pred, k: [counted(y_true, y_pred, k).sum(axis=0)] * k,
                ),
                Mistake(
                    "Cells set, not counted",
                    "No cell gets past 1. Add 1 for each case, one case at a time.",
                    wrong=lambda y_true, y_pred, k: counted(y_true, y_pred, k).clip(max=1),
                ),
            ],
        ),
        Function(
            "one_vs_rest",
            "Fold a matrix for one class",
            points=3,
            reread=FOLD,
            inputs={
                "ordinary": and_a_class(matrix),
                "small counts": and_a_class(small_counts(least_right=0)),
            },
            hints=[
                "After `matrix = np.asarray(matrix)`, row i is `matrix[i, :]` and column i is "
                "`matrix[:, i]`.",
                "Both of them include TP. And TN is whatever the other three leave over.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "Your FP and FN have changed places. Row i holds the cases that really are "
                    "class i, so the errors in it are misses.",
                    wrong=folded(lambda c, m: (c.tp, c.fn, c.fp, c.tn)),
                ),
                Mistake(
                    "TN from the diagonal only",
                    DIAGONAL_TN,
                    wrong=folded(lambda c, m: (c.tp, c.fp, c.fn, m.trace() - c.tp)),
                ),
                *(
                    Mistake(
                        "TP counted among the errors",
                        "Your FP and FN are a whole column and a whole row. Each of those includes "
                        "TP, so take it away.",
                        wrong=folded(formula),
                    )
                    for formula in (
                        lambda c, m: (c.tp, c.fp + c.tp, c.fn + c.tp, c.tn),
                        lambda c, m: (c.tp, c.fp + c.tp, c.fn + c.tp, c.tn - 2 * c.tp),
                    )
                ),
            ],
        ),
        Number(
            "land_recall",
            "An average for a surveyor",
            points=2,
            reread=CHOOSING,
            hints=[
                "Should each patch have an equal say, or each kind of land?",
                "`cl.confusion_matrix(actual_land, predicted_land).report()` shows all the "
                "averages.",
            ],
            mistakes=[
                Mistake(
                    "Micro for macro",
                    "This is micro recall, and also weighted recall: both equal the accuracy. They "
                    "give the commonest kinds of land the most say.",
                    wrong=lambda land_matrix: land_matrix.accuracy,
                ),
                Mistake(
                    "Precision for recall",
                    "The right kind of average, but of precision. If you asked for recall, check "
                    "that the truth went in first.",
                    wrong=lambda land_matrix: land_matrix.average("precision", "macro"),
                ),
                Mistake(
                    "F1 for recall",
                    "The right kind of average, but of F1. She asked for recall.",
                    wrong=lambda land_matrix: land_matrix.average("f1", "macro"),
                ),
            ],
        ),
        Function(
            "macro_f1",
            "Macro F1 from a matrix",
            points=3,
            reread="Macro average",
            inputs={
                "ordinary": matrix,
                "a class never right": a_class_never_right,
                "small counts": small_counts(least_right=1),
            },
            hints=[
                "Work out an F1 for each class first, and average last.",
                "2TP / (2TP + FP + FN) never meets 0/0 here.",
            ],
            mistakes=[
                Mistake(
                    "Macro F1 from macro precision and recall",
                    "You averaged precision and recall first, and took the F1 of those. Do it the "
                    "other way round: an F1 for each class, then their mean.",
                    wrong=f1_of_the_averages,
                ),
                Mistake(
                    "Micro for macro",
                    "This is micro F1, which equals accuracy: you pooled the counts. Macro gives "
                    "each class its own F1 first.",
                    wrong=average("f1", "micro"),
                ),
                Mistake(
                    "Weighted for macro",
                    "You weighted the classes by their size. In a macro average they all have an "
                    "equal say.",
                    wrong=average("f1", "weighted"),
                ),
                Mistake(
                    "F1 as a plain mean",
                    "For each class you took the plain mean of precision and recall. F1 is their "
                    "harmonic mean.",
                    wrong=lambda m: (
                        (average("precision", "macro")(m) + average("recall", "macro")(m)) / 2
                    ),
                    reread="01_confusion_matrix#F1: one number from two",
                ),
                Mistake(
                    "Undefined for 0",
                    "A class with no true positives has an F1 of 0. Going through precision and "
                    "recall runs into 0/0 there; the formula with counts does not.",
                    wrong=lambda m: f1s(m).mean() if f1s(m).all() else np.nan,
                    reread="01_confusion_matrix#When the denominator is zero",
                ),
                Mistake(
                    "The worst class left out",
                    "You skip a class that is never right, so the worst failure raises the score. "
                    "Its F1 is 0, and it counts.",
                    wrong=lambda m: f1s(m)[f1s(m) > 0].mean(),
                ),
            ],
        ),
        Function(
            "weighted_precision",
            "Weighted precision from a matrix",
            points=3,
            reread="Weighted average",
            inputs={"ordinary": matrix, "small counts": small_counts(least_right=0)},
            hints=[
                "You need two sets of totals: one to get each precision, and one for the weights.",
                "A class's weight is its share of the actual cases.",
            ],
            mistakes=[
                Mistake(
                    "Weights from predicted counts",
                    "Your result is the accuracy. That happens when the weights are the predicted "
                    "counts, and also when you weight recall instead of precision. Precision "
                    "divides by the column totals, and the weights are the row totals.",
                    wrong=average("precision", "micro"),
                ),
                Mistake(
                    "Macro for weighted",
                    "This is the plain mean of the precisions. Weigh each by its class's support.",
                    wrong=average("precision", "macro"),
                ),
                Mistake(
                    "FP and FN swapped",
                    "Your rows and columns have changed places. The truth is in the rows, so "
                    "precision divides by a column's total.",
                    wrong=lambda m: average("precision", "weighted")(np.transpose(m)),
                    reread=FOLD,
                ),
                Mistake(
                    "Weights that do not add up to 1",
                    "You multiplied by the supports, but did not divide by their total.",
                    wrong=lambda m: average("precision", "weighted")(m) * np.sum(m),
                ),
                Mistake(
                    "Weights that do not add up to 1",
                    "The weights already add up to 1, so take the sum of the products and not "
                    "their mean.",
                    wrong=lambda m: average("precision", "weighted")(m) / len(m),
                ),
            ],
        ),
        Choice(
            "rare_faults",
            "An average for rare faults",
            points=2,
            reread=CHOOSING,
            hints=["A model always says “normal”. Roughly what does it score on each of the four?"],
            mistakes=[
                Mistake(
                    "Micro taken to suit imbalance",
                    "With one label for each case, micro F1 is just accuracy. Pooled counts are "
                    "nearly all from the big class.",
                    wrong=["A", 1],
                    reread="Micro average",
                ),
                Mistake(
                    "Weighting taken to correct imbalance",
                    "The weights are the class sizes, so the normal recordings get 97% of the say.",
                    wrong=["C", 2],
                    reread="Weighted average",
                ),
                Mistake(
                    "Accuracy trusted under imbalance",
                    "If every recording has an equal say, a model that never reports a fault "
                    "gets 0.97.",
                    wrong=["D", 4],
                ),
            ],
        ),
        Written(
            "survey_advice",
            "Advice from a classification report",
            hints=[
                "Find the one row of the report that they care about, then the same row of the "
                "matrix."
            ],
            rubric={
                "Quotes and explains the class's recall (0.375) and precision (0.544)": 1,
                "Names the main confusion: damp grey soil is called very damp grey soil": 1,
                "Explains that accuracy follows the big classes, and this one is small": 1,
                "Gives advice that follows from the class's own numbers": 1,
            },
        ),
    ],
)
