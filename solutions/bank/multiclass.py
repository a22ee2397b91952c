"""Bigger matrices: one class against the rest."""

from dataclasses import dataclass
from functools import partial

import numpy as np

import course_lib as cl
from course_lib.authoring import (
    RIGHT,
    SCENE_QUESTION,
    Ask,
    Objective,
    Story,
    Words,
    mistake,
    question,
)

from . import mistakes as m
from .givens import table
from .sections import FOLD

LESSON = "04_multiclass"
BUILD = Objective(LESSON, "build and read a matrix of many classes")
ONE_CLASS = Objective(LESSON, "take one class against the rest")
MATRIX = "A matrix for many classes"


@dataclass(frozen=True)
class Matrix:
    """Counts with the truth in the rows."""

    rows: tuple[tuple[int, ...], ...]
    labels: tuple = ("A", "B", "C")

    @classmethod
    def draw(cls, rng, right, wrong, **labels):
        cells = [[rng.randint(*(right if i == j else wrong)) for j in range(3)] for i in range(3)]
        return cls(tuple(map(tuple, cells)), **labels)

    @property
    def counted(self):
        return cl.ConfusionMatrix(self.rows, labels=self.labels)

    def shown(self, down="actual", across="predicted"):
        rows = self.rows if down == "actual" else zip(*self.rows)
        body = ([f"**{down} {label}**", *row] for label, row in zip(self.labels, rows))
        return table(["", *(f"{across} {label}" for label in self.labels)], *body)


def added(numbers):
    return " + ".join(map(str, numbers))


def fold(rows, i, swapped=False, with_tp=False, tn=lambda c, right: c.tn):
    """The four counts. `tn` is given the right ones, and the sum of the diagonal."""
    c = as_matrix(rows).one_vs_rest(i)
    errors = [count + c.tp * with_tp for count in (c.fp, c.fn)]
    return [c.tp, *errors[:: -1 if swapped else 1], tn(c, np.trace(rows))]


def diagonal(c, right):
    return right - c.tp


TN_MISTAKES = [
    m.TN_MISCOUNTED.saying(
        "You took away the whole row and the whole column, and so took away TP twice. The four "
        "counts must add up to the whole matrix."
    ).when(tn=lambda c, right: c.tn - c.tp),
    m.TN_MISCOUNTED.saying(
        "Your TN is every case of another class, but some of those were flagged. They are the "
        "false positives."
    ).when(tn=lambda c, right: c.tn + c.fp),
    m.TN_MISCOUNTED.saying(
        "Your TN is every case that was called another class, but some of those are misses."
    ).when(tn=lambda c, right: c.tn + c.fn),
    m.TN_MISCOUNTED.when(tn=lambda c, right: c.total - c.tp),
    m.TN_MISCOUNTED.saying("Your TN still has the true positives in it. Take those away too.").when(
        tn=lambda c, right: c.tn + c.tp
    ),
]
TP_TWICE = m.TP_AMONG_ERRORS.saying(
    f"{m.TP_AMONG_ERRORS.message} That will mend your TN too."
).when(with_tp=True, tn=lambda c, right: c.tn - 2 * c.tp)


def other_classes(labels, own, answer):
    """For `rarer`. `answer` is given a class's place among the labels."""
    return [
        m.OTHER_CLASS.saying(
            f"This is the answer for {label}. The question asks about {own}.", answer(i)
        )
        for i, label in enumerate(labels)
        if label != own
    ]


RECYCLED = ("paper", "glass", "metal")


@question(
    "One class against the rest",
    "Four counts for one class",
    ONE_CLASS,
    minutes=4,
    points=2,
    reread=FOLD,
    original=Matrix(((60, 4, 3), (2, 31, 6), (5, 9, 30)), RECYCLED),
    draw=lambda rng: Matrix.draw(rng, (25, 65), (1, 9), labels=RECYCLED),
)
def glass_counts(matrix):
    (a, b, c), (d, tp, e), (f, g, h) = matrix.rows
    glass = matrix.counted.one_vs_rest("glass")
    return Ask.number(
        f"A recycling plant sorts {glass.total} items. Read the axes first.",
        matrix.shown(down="predicted", across="actual"),
        Words(
            "Take glass as the positive class. Give its four counts as a list, in the order "
            "`[TP, FP, FN, TN]`.",
            paper="Take glass as the positive class. Give its four counts.",
        ),
        blanks=["TP", "FP", "FN", "TN"],
        solution=f"[{tp}, {b} + {g}, {d} + {e}, {added([a, f, c, h])}]",
        tolerance=0,
        varied=partial(fold, matrix.rows, 1),
        hints=[
            "A false positive was called glass and is not. Is that along a row here, or down a "
            "column?",
            f"Every item is in exactly one of the four counts, so they add up to {glass.total}.",
        ],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "Your FP and FN have changed places. In this table the rows are the predictions, "
                "so the rest of the glass row was wrongly called glass.",
                reread=MATRIX,
            ).when(swapped=True),
            m.DIAGONAL_TN.when(tn=diagonal),
            mistake(
                "Axes misread, and TN from the diagonal only",
                "FP and FN have changed places: the rows are the predictions here. "
                f"{m.DIAGONAL_TN.message}",
                [tp, glass.fn, glass.fp, a + h],
            ),
        ],
        rarer=[
            m.TP_AMONG_ERRORS.when(with_tp=True),
            TP_TWICE,
            *TN_MISTAKES,
            *other_classes(RECYCLED, "glass", partial(fold, matrix.rows)),
        ],
    )


def three_classes(rng):
    """In a third of them, class B has as many false positives as false negatives. A never has."""
    rows = [*map(list, Matrix.draw(rng, (55, 95), (2, 18)).rows)]
    if rng.random() < 1 / 3:
        rows[2][1] = rows[1][0] + rows[1][2] - rows[0][1]
    a_differs = rows[0][1] + rows[0][2] != rows[1][0] + rows[2][0]
    return Matrix(tuple(map(tuple, rows))) if a_differs and 2 <= rows[2][1] <= 20 else None


THREE_CLASSES = Story(
    "three classes",
    original=Matrix(((80, 15, 5), (8, 70, 12), (2, 5, 93))),
    draw=three_classes,
    scene=lambda matrix: [
        "A model sorts cases into three classes. The truth is in the rows.",
        matrix.shown(),
    ],
)
SAME_MATRIX = f"Use the matrix of question {SCENE_QUESTION}."


@question(
    "Accuracy", "Accuracy of three classes", BUILD, minutes=2, reread=MATRIX, story=THREE_CLASSES
)
def overall_accuracy(matrix):
    whole, rows = matrix.counted, matrix.rows
    return Ask.number(
        "What is the model's overall accuracy?",
        again=SAME_MATRIX,
        solution=f"({added(np.diag(rows))}) / {np.sum(rows)}",
        hints=[
            "Which cells hold the cases that the model got right? Divide them by all the cases."
        ],
        mistakes=[
            m.ERROR_RATE,
            m.COUNT_FOR_FRACTION.giving(np.trace(rows)),
            mistake(
                "Each class's accuracy averaged",
                "You folded the matrix for each class, and averaged those accuracies. That gives "
                "credit for true negatives even when a case is put in the wrong class.",
                np.mean([whole.one_vs_rest(label).accuracy for label in matrix.labels]),
            ),
        ],
        rarer=[
            mistake(
                "A macro average for accuracy",
                "You worked out a share for each class, and took their mean. Accuracy gives "
                "each case the same say, so add up the counts and divide once.",
                whole.average("recall", "macro"),
                whole.average("precision", "macro"),
            ),
            m.RATIO_FOR_SHARE.saying(
                "You divided the right cases by the wrong ones. Divide by all the cases.",
                np.trace(rows) / (np.sum(rows) - np.trace(rows)),
            ),
            mistake(
                "One class for all",
                "This is about one class alone. Overall accuracy counts the whole diagonal.",
                *(whole.one_vs_rest(label).accuracy for label in matrix.labels),
                *(np.diag(rows) / np.sum(rows)),
            ),
        ],
    )


def precision_and_recall_of(label, matrix):
    i, c = matrix.labels.index(label), matrix.counted.one_vs_rest(label)
    column, row = ([c.tp, *np.delete(x, i)] for x in (np.transpose(matrix.rows)[i], matrix.rows[i]))
    each = [matrix.counted.one_vs_rest(one) for one in matrix.labels]
    swapped = m.FP_FN_SWAPPED.saying(
        "You have the two the wrong way round. The truth is in the rows, so a row's total belongs "
        "under recall, and a column's under precision."
    )
    return Ask.number(
        Words(
            f"Give the precision and the recall of class {label}, as a list: "
            "`[precision, recall]`.",
            paper=f"Give the precision and the recall of class {label}.",
        ),
        again=SAME_MATRIX,
        blanks=["precision", "recall"],
        solution=f"[{c.tp} / ({added(column)}), {c.tp} / ({added(row)})]",
        formula=lambda c: [c.precision, c.recall],
        case=c,
        hints=[
            f"Precision divides by everything predicted to be {label}, and recall by everything "
            f"that really is {label}."
        ],
        mistakes=[
            *([swapped] if c.fp != c.fn else []),
            m.OVER_TOTAL.saying(
                f"You divided by all {c.total} cases. Precision and recall each look at one "
                "column or one row.",
                [c.tp / c.total] * 2,
            ),
            m.HITS_OVER_ALARMS.saying(
                "You divided the right cases by the errors alone. The whole column, or the whole "
                "row, goes underneath.",
                [c.tp / c.fp, c.tp / c.fn],
                reread=FOLD,
            ),
        ],
        rarer=[
            m.TP_AMONG_ERRORS.saying(
                "You have TP twice underneath. The total of a row or a column includes it.",
                [c.tp / (2 * c.tp + c.fp), c.tp / (2 * c.tp + c.fn)],
            ),
            m.BOTH_ERRORS.giving([c.tp / (c.total - c.tn)] * 2),
            m.WRONG_POSITIVE.saying(
                "This is the answer with the other classes as the positive ones."
            ),
            m.OTHER_RATE.saying(
                "One of your numbers is specificity, which is about the cases of the other "
                "classes.",
                [c.precision, c.specificity],
                [c.specificity, c.recall],
            ),
            mistake(
                "An average for one class",
                f"These are averages over the classes. Look only at {label}'s column and row.",
                [matrix.counted.average(rate, "macro") for rate in ("precision", "recall")],
            ),
            *other_classes(matrix.labels, label, lambda k: [each[k].precision, each[k].recall]),
            mistake(
                "One other class for all the rest",
                "You count the confusions with just one other class. Use the whole column, "
                "and the whole row.",
                *(
                    [c.tp / (c.tp + down), c.tp / (c.tp + across)]
                    for down, across in zip(column[1:], row[1:])
                ),
            ),
            m.ACCURACY_INSTEAD.giving([c.accuracy] * 2),
        ],
    )


@question(
    "Class B",
    "Precision and recall of class B",
    ONE_CLASS,
    minutes=3,
    reread=FOLD,
    story=THREE_CLASSES,
)
def class_b_rates(matrix):
    return precision_and_recall_of("B", matrix)


@question(
    "Precision or recall?",
    "Precision or recall for class B",
    ONE_CLASS,
    minutes=2,
    points=2,
    reread=FOLD,
    story=THREE_CLASSES,
)
def class_b(matrix):
    c = matrix.counted.one_vs_rest("B")
    by_cell = mistake(
        "Errors compared cell by cell",
        "One cell does not decide it. Add up all of B's false positives, down its column, and all "
        "of its false negatives, along its row.",
    )
    backwards = m.FP_FN_SWAPPED.saying(
        "It is the other way round. B's false positives are down its column, and they lower its "
        "precision. Its false negatives are along its row, and they lower its recall."
    )
    more, fewer, equal = (
        RIGHT if side == np.sign(c.fp - c.fn) else backwards if side and c.fp != c.fn else by_cell
        for side in (1, -1, 0)
    )
    return Ask.choice(
        "For class B, which is better: its precision or its recall?",
        again=SAME_MATRIX,
        why=f"its precision is {c.tp} / {c.tp + c.fp}, and its recall {c.tp} / {c.tp + c.fn}",
        options={
            "Its precision is better": fewer,
            "Its recall is better": more,
            "Neither is better": equal,
        },
        reasons={
            "It has as many false positives as false negatives": equal,
            "It has more false positives than false negatives": more,
            "It has fewer false positives than false negatives": fewer,
            "With three classes, the two are always the same": mistake(
                "One class's metrics taken for micro averages",
                "That is true of the micro averages, which pool all the classes. Try it on "
                "class A.",
                reread="Micro average",
            ),
        },
        hints=["Add up row B, then column B. Which of the two metrics divides by which?"],
    )


@question(
    "Class A",
    "Precision and recall of class A",
    ONE_CLASS,
    minutes=2,
    reread=FOLD,
    story=THREE_CLASSES,
)
def class_a(matrix):
    return precision_and_recall_of("A", matrix)


# The original matrix is the course's example C. These keep it whatever the seed.
EXAMPLE_C = Story("example C", THREE_CLASSES.original, scene=THREE_CLASSES.scene)
example_c_accuracy = overall_accuracy.on(EXAMPLE_C, "example_c_accuracy")
example_c_rates = class_b_rates.on(EXAMPLE_C, "example_c_rates")
example_c_better = class_b.on(EXAMPLE_C, "example_c_better")


def labels(rng, size):
    k = 3 if size < 7 else rng.randint(3, 5)
    return [rng.randrange(k) for _ in range(size)], [rng.randrange(k) for _ in range(size)], k


@question("Build the matrix", "Build a confusion matrix", BUILD, minutes=7, points=2, reread=MATRIX)
def count_matrix():
    def count_matrix(y_true, y_pred, k):
        """The confusion matrix: actual classes in the rows, predicted ones in the columns."""
        matrix = np.zeros((k, k), dtype=int)
        for actual, predicted in zip(y_true, y_pred):
            matrix[actual, predicted] += 1
        return matrix

    return Ask.function(
        "Write `count_matrix(y_true, y_pred, k)`. The labels are the whole numbers from 0 to "
        "`k - 1`. Return a `k` by `k` matrix, as a list of lists or an array, with the truth in "
        "the rows.",
        "For example, `count_matrix([0, 0, 2], [0, 1, 2], 3)` is "
        "`[[1, 1, 0], [0, 0, 0], [0, 0, 1]]`.",
        solution=count_matrix,
        inputs={"ordinary": labels},
        case=count_matrix,
        hints=[
            "`np.zeros((k, k), dtype=int)` makes an empty matrix.",
            "Each case adds 1 to one cell. Its actual class picks the row.",
        ],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "Your matrix is transposed: it has the predictions in the rows. The actual class "
                "should pick the row.",
                np.transpose,
            ),
            mistake(
                "One list for every row",
                "All your rows are the same. `[[0] * k] * k` repeats one list k times, so a "
                "change to one row shows in all. Use `np.zeros`, or make each row separately.",
                lambda counts: [counts.sum(axis=0)] * len(counts),
            ),
            mistake(
                "Cells set, not counted",
                "No cell gets past 1. Add 1 for each case, one case at a time.",
                lambda counts: counts.clip(max=1),
            ),
        ],
    )


def any_matrix(rng, size):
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


def as_matrix(rows):
    return cl.ConfusionMatrix(rows, labels=list(range(len(rows))))


def mixed_up_as_fp(tp, fp, fn, tn, right):
    return tp, fp + tn - (right - tp), fn, right - tp


@question("Fold it", "Fold a matrix for one class", ONE_CLASS, minutes=8, points=3, reread=FOLD)
def one_vs_rest():
    def one_vs_rest(matrix, i):
        """TP, FP, FN and TN, with class i as the positive class."""
        matrix = np.asarray(matrix)
        tp = matrix[i, i]
        fp, fn = matrix[:, i].sum() - tp, matrix[i, :].sum() - tp
        return tp, fp, fn, matrix.sum() - tp - fp - fn

    return Ask.function(
        "Write `one_vs_rest(matrix, i)`. It returns TP, FP, FN and TN, in that order, for the "
        "class in row `i`.",
        "From here on, `matrix` is a list of lists, of any size, with the truth in the rows.",
        solution=one_vs_rest,
        inputs={
            "ordinary": and_a_class(any_matrix),
            "small counts": and_a_class(small_counts(least_right=0)),
        },
        hints=[
            "After `matrix = np.asarray(matrix)`, row i is `matrix[i, :]` and column i is "
            "`matrix[:, i]`.",
            "Both of them include TP. And TN is whatever the other three leave over.",
        ],
        varied=lambda **changes: partial(fold, **changes),
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "Your FP and FN have changed places. Row i holds the cases that really are class "
                "i, so the errors in it are misses."
            ).when(swapped=True),
            m.DIAGONAL_TN.when(tn=diagonal),
            m.TP_AMONG_ERRORS.when(with_tp=True),
            TP_TWICE,
            *TN_MISTAKES,
            m.DIAGONAL_TN.saying(
                "You count a case of one other class that is mistaken for another as a false "
                "positive. It is a true negative: it is not class i, and was not called so.",
                lambda rows, i: mixed_up_as_fp(*fold(rows, i), np.trace(rows)),
            ),
        ],
    )
