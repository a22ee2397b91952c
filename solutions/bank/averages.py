"""Macro, micro and weighted averages, and what each one hides."""

from typing import NamedTuple

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .county import DAMP
from .givens import WORDS, cut, labelled, stretch, table, within
from .multiclass import (
    LESSON,
    Matrix,
    added,
    and_a_class,
    any_matrix,
    as_matrix,
    one_vs_rest,
    small_counts,
)
from .sections import FOLD

AVERAGE = Objective(LESSON, "work out and choose an average")
REPORT = Objective(LESSON, "read a classification report")
CHOOSING, MICRO = "Choosing an average", "Micro average"

MICRO_FOR_MACRO = mistake(
    "Micro for macro",
    "This is micro F1, which equals accuracy: you pooled the counts. Macro gives each class its "
    "own F1 first.",
)
MACRO_FOR_WEIGHTED = mistake(
    "Macro for weighted",
    "This is the plain mean of the precisions. Weigh each by its class's support.",
)
PREDICTED_WEIGHTS = mistake(
    "Weights from predicted counts",
    "Your result is the accuracy. That happens when the weights are the predicted counts, and also "
    "when you weight recall instead of precision. Precision divides by the column totals, and the "
    "weights are the row totals.",
)


def one_big_class(rng):
    rows = [*map(list, Matrix.draw(rng, (6, 24), (1, 8)).rows)]
    rows[0][0] = rng.choice([120, 150, 160, 200, 250, 300, 400]) - np.sum(rows) + rows[0][0]
    is_big = rows[0][0] > np.sum(rows) / 2
    return Matrix(tuple(tuple(map(int, row)) for row in rows), BIRDS) if is_big else None


BIRDS = ("sparrow", "robin", "wren")


@question(
    "Pool the counts",
    "A micro average by hand",
    AVERAGE,
    minutes=4,
    points=2,
    reread=MICRO,
    original=Matrix(((140, 6, 4), (8, 18, 4), (5, 7, 8)), BIRDS),
    draw=one_big_class,
)
def micro_precision(matrix):
    whole = matrix.counted
    counts = [whole.one_vs_rest(bird) for bird in BIRDS]
    tp, fp = ([getattr(c, name) for c in counts] for name in ("tp", "fp"))
    return Ask.number(
        "An app names the bird in each recording. Here is how it did, one class at a time.",
        table(
            ["bird", "TP", "FP", "FN", "TN"],
            *([bird, c.tp, c.fp, c.fn, c.tn] for bird, c in zip(BIRDS, counts)),
        ),
        Words(
            "Work out its **micro** precision, with pencil and paper.",
            paper="Work out its **micro** precision.",
        ),
        working=[f"all_tp, all_fp = {added(tp)}, {added(fp)}"],
        solution="all_tp / (all_tp + all_fp)",
        hints=[
            "A micro average adds up the counts first, and divides only once.",
            "Add up the TP column, and then the FP column. Use the two sums as if they were one "
            "class's counts.",
        ],
        mistakes=[
            mistake(
                "Macro for micro",
                "You worked out three precisions and took their mean, which is the macro average. "
                "Micro adds up the counts first.",
                whole.average("precision", "macro"),
            ),
            mistake(
                "Weighted for micro",
                "You weighted each bird's precision by how common the bird is. Micro has no "
                "precision for each class: it adds up the counts first.",
                whole.average("precision", "weighted"),
            ),
            m.ACCURACY_INSTEAD.saying(
                "You pooled the counts, but then took the accuracy of the pool. Precision leaves "
                "the true negatives out.",
                np.mean([c.accuracy for c in counts]),
            ),
            mistake(
                "Every error counted twice",
                "You put both the pooled FP and the pooled FN underneath. Precision needs only "
                "TP and FP.",
                sum(tp) / (sum(tp) + 2 * sum(fp)),
            ),
        ],
        rarer=[
            m.HITS_OVER_ALARMS.giving(sum(tp) / sum(fp)),
            m.OVER_TOTAL.saying(
                "You divided the pooled TP by all four counts. Precision needs only TP and FP.",
                sum(tp) / sum(c.total for c in counts),
            ),
            m.SUM_FOR_MEAN.saying(
                "You added up three precisions. Micro adds up the counts, and divides once.",
                sum(c.precision for c in counts),
            ),
            m.OTHER_CLASS.saying(
                "This is one bird's precision. Micro pools the counts of all three.",
                *(c.precision for c in counts),
            ),
            m.RECALL_FOR_PRECISION.saying(
                "This is the mean of the three recalls. Micro precision adds up TP and FP first, "
                "and divides once.",
                whole.average("recall", "macro"),
            ),
        ],
    )


@question(
    "Three averages",
    "Macro, micro and weighted precision",
    AVERAGE,
    minutes=7,
    points=3,
    reread=CHOOSING,
    original=Matrix(((8, 3, 4), (6, 12, 2), (0, 1, 14)), (2, 1, 0)),
)
def example_b_averages(matrix):
    macro, micro, weighted = (
        matrix.counted.average("precision", kind) for kind in ("macro", "micro", "weighted")
    )
    right, flagged, support = np.diag(matrix.rows), np.sum(matrix.rows, 0), np.sum(matrix.rows, 1)
    turned = as_matrix(np.transpose(matrix.rows))
    each = [f"precision_{label}" for label in matrix.labels]
    weighed = [f"{n} * {name}" for n, name in zip(support, each)]
    return Ask.number(
        "A model sorts cases into the classes 2, 1 and 0. Read the axes first.",
        matrix.shown(down="predicted", across="actual"),
        Words(
            "Give three averages of its precision, as a list: `[macro, micro, weighted]`.",
            paper="Give three averages of its precision: macro, micro and weighted.",
        ),
        working=[
            f"right, flagged = np.array({right.tolist()}), np.array({flagged.tolist()})",
            f"precisions, support = right / flagged, {support.tolist()}",
            "pooled = right.sum() / flagged.sum()",
        ],
        solution="[np.mean(precisions), pooled, np.average(precisions, weights=support)]",
        blanks=["macro", "micro", "weighted"],
        by_hand=[
            *(f"precision_{k} = {r} / {n}" for k, r, n in zip(matrix.labels, right, flagged)),
            f"[({added(each)}) / 3, {right.sum()} / {flagged.sum()}, "
            f"({added(weighed)}) / {support.sum()}]",
        ],
        tolerance=0.0005,
        hints=["Each precision divides by a row's total here. A class's weight is its column's."],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "You divided by the columns. In this table the predictions are in the rows.",
                [turned.average("precision", kind) for kind in ("macro", "micro", "weighted")],
                [turned.average("precision", "macro"), micro, micro],
                reread=FOLD,
            ),
            PREDICTED_WEIGHTS.saying(
                "Your weights are the predicted counts, which only gives the micro average again. "
                "Weigh each class by its actual cases.",
                [macro, micro, micro],
            ),
            MICRO_FOR_MACRO.saying(
                "Macro and micro have changed places. Macro is the plain mean of the precisions.",
                [micro, macro, weighted],
            ),
        ],
    )


class Land(NamedTuple):
    model: str
    rows: tuple[int, int] | None = None


def some_land(rng):
    land = cl.data.landsat()
    rows = stretch(rng, len(land), least=250)
    kinds = [np.sum(within(rows, land.y_true) == kind) for kind in land.labels]
    return Land(rng.choice([*land.y_pred]), rows) if min(kinds) >= 20 else None


@question(
    "Land from space",
    "An average for a surveyor",
    AVERAGE,
    minutes=4,
    points=2,
    reread=CHOOSING,
    original=Land("logistic"),
    draw=some_land,
)
def land_recall(land):
    these, patches = cut(land.rows), len(within(land.rows, cl.data.landsat().y_true))
    return Ask.number(
        f"The next cell loads {patches:,} real patches of a satellite image, each showing one of "
        "six kinds of land, and a model's predictions.",
        "A surveyor cares equally about all six kinds, however much of each there is. Give her "
        "one number for the recall, using the average that suits her. Use any tool you like.",
        Code(
            "land = cl.data.landsat()",
            f'actual_land, predicted_land = land.y_true{these}, land.y_pred["{land.model}"]{these}',
        ),
        working=["land_matrix = cl.confusion_matrix(actual_land, predicted_land)"],
        solution='land_matrix.average("recall", "macro")',
        hints=[
            "Should each patch have an equal say, or each kind of land?",
            "`cl.confusion_matrix` takes the truth first. Its `.report()` shows every average.",
        ],
        mistakes=[
            MICRO_FOR_MACRO.saying(
                "This is micro recall, and also weighted recall: both equal the accuracy. They "
                "give the commonest kinds of land the most say.",
                lambda land_matrix: land_matrix.accuracy,
            ),
            m.PRECISION_FOR_RECALL.saying(
                "The right kind of average, but of precision. If you asked for recall, check that "
                "the truth went in first.",
                lambda land_matrix: land_matrix.average("precision", "macro"),
            ),
            mistake(
                "F1 for recall",
                "The right kind of average, but of F1. She asked for recall.",
                lambda land_matrix: land_matrix.average("f1", "macro"),
            ),
        ],
        rarer=[
            m.PRECISION_FOR_RECALL.saying(
                "This is weighted precision. She asked for recall, and weights give the commonest "
                "kinds the most say. Check too that the truth went in first.",
                lambda land_matrix: land_matrix.average("precision", "weighted"),
            ),
            MICRO_FOR_MACRO.saying(
                "This is weighted F1. She asked for recall, and weights give the commonest kinds "
                "the most say.",
                lambda land_matrix: land_matrix.average("f1", "weighted"),
            ),
            m.SUM_FOR_MEAN.giving(lambda land_recall: 6 * land_recall),
            m.OTHER_CLASS.saying(
                "This is the recall of the worst kind alone. She wants an average of all six.",
                lambda land_matrix: min(
                    np.diag(land_matrix.counts) / land_matrix.counts.sum(axis=1)
                ),
            ),
            m.ACCURACY_INSTEAD.saying(
                "This is the mean of each kind's accuracy against the rest, which counts true "
                "negatives. Recall looks only at a kind's own patches.",
                lambda land_matrix: 1 - (1 - land_matrix.accuracy) / 3,
            ),
        ],
    )


def a_class_never_right(rng, size):
    if not (drawn := and_a_class(any_matrix)(rng, size)):
        return None
    rows, lost = drawn
    for row in rng.choice([rows, [rows[lost]]]):  # never predicted, or only predicted wrongly
        row[lost] = 0
    return (rows,) if sum(rows[lost]) else None


def average(metric, kind):
    return lambda rows: as_matrix(rows).average(metric, kind, zero_division=0)


def of_the_macros(combine):
    return lambda rows: combine(*(average(one, "macro")(rows) for one in ("precision", "recall")))


def of_each_class(score=lambda c: c.f1, mean=np.mean):
    """A `macro_f1` with its own score for a class, or its own way to combine them."""
    return lambda rows: mean([score(as_matrix(rows).one_vs_rest(i)) for i in range(len(rows))])


def f1s(rows):
    return np.array([as_matrix(rows).one_vs_rest(i).f1 for i in range(len(rows))])


@question(
    "Macro F1",
    "Macro F1 from a matrix",
    AVERAGE,
    minutes=8,
    points=3,
    reread="Macro average",
    needs=[one_vs_rest],
)
def macro_f1():
    def macro_f1(matrix):
        """The macro average of F1."""
        counts = [one_vs_rest(matrix, i) for i in range(len(matrix))]
        return np.mean([2 * tp / (2 * tp + fp + fn) for tp, fp, fn, _ in counts])

    return Ask.function(
        "Write `macro_f1(matrix)`. Every class has at least one actual case, but the model may "
        "never get some class right, or never predict it. That class has an F1 of 0, and it still "
        "counts.",
        "You may call your `one_vs_rest`.",
        solution=macro_f1,
        inputs={
            "ordinary": any_matrix,
            "a class never right": a_class_never_right,
            "small counts": small_counts(least_right=1),
        },
        hints=[
            "Work out an F1 for each class first, and average last.",
            "2TP / (2TP + FP + FN) never meets 0/0 here.",
        ],
        varied=of_each_class,
        mistakes=[
            mistake(
                "Macro F1 from macro precision and recall",
                "You averaged precision and recall first, and took the F1 of those. Do it the "
                "other way round: an F1 for each class, then their mean.",
                of_the_macros(lambda p, r: 2 * p * r / (p + r)),
            ),
            MICRO_FOR_MACRO.giving(average("f1", "micro")),
            mistake(
                "Weighted for macro",
                "You weighted the classes by their size. In a macro average they all have an "
                "equal say.",
                average("f1", "weighted"),
            ),
            m.F1_AS_MEAN.saying(
                "For each class you took the plain mean of precision and recall. F1 is their "
                "harmonic mean.",
                of_the_macros(lambda p, r: (p + r) / 2),
            ),
            m.UNDEFINED_FOR_0.saying(
                "A class with no true positives has an F1 of 0. Going through precision and "
                "recall runs into 0/0 there; the formula with counts does not.",
                lambda rows: f1s(rows).mean() if f1s(rows).all() else np.nan,
            ),
            mistake(
                "The worst class left out",
                "You skip a class that is never right, so the worst failure raises the score. Its "
                "F1 is 0, and it counts.",
                lambda rows: f1s(rows)[f1s(rows) > 0].mean(),
                lambda rows: f1s(rows)[np.sum(rows, axis=0) > 0].mean(),
            ),
            m.F1_HALVED.saying(
                "For each class you have TP / (TP + FP + FN). In F1 the true positives count "
                "twice, above and below the line."
            ).when(score=lambda c: c.f1 / (2 - c.f1)),
            m.F1_HALVED.when(score=lambda c: c.f1 / 2),
            m.SUM_FOR_MEAN.when(mean=sum),
            mistake(
                "Three classes assumed",
                "You divide by 3, but the matrix can be of any size. It has `len(matrix)` classes.",
            ).when(mean=lambda scores: sum(scores) / 3),
            m.OTHER_RATE.saying(
                "This is the macro average of precision, or of recall. Average each class's F1.",
                average("precision", "macro"),
                average("recall", "macro"),
            ),
        ],
    )


def weighing(weights):
    """A `weighted_precision` with its own weights, from the matrix."""
    return lambda rows: np.average(np.diag(rows) / np.sum(rows, 0), weights=weights(np.array(rows)))


@question(
    "Weighted precision",
    "Weighted precision from a matrix",
    AVERAGE,
    minutes=8,
    points=3,
    reread="Weighted average",
)
def weighted_precision():
    def weighted_precision(matrix):
        """The weighted average of precision."""
        matrix = np.asarray(matrix)
        precisions = np.diag(matrix) / matrix.sum(axis=0)
        support = matrix.sum(axis=1)
        return np.sum(support * precisions) / support.sum()

    unscaled = mistake(
        "Weights that do not add up to 1",
        "You multiplied by the supports, but did not divide by their total.",
        lambda rows: weighted_precision(rows) * np.sum(rows),
    )
    return Ask.function(
        "Write `weighted_precision(matrix)`, for a list of lists with the truth in the rows. Here "
        "every class is predicted at least once, so no precision is undefined.",
        solution=weighted_precision,
        inputs={"ordinary": any_matrix, "small counts": small_counts(least_right=0)},
        hints=[
            "You need two sets of totals: one to get each precision, and one for the weights.",
            "A class's weight is its share of the actual cases.",
        ],
        mistakes=[
            PREDICTED_WEIGHTS.giving(average("precision", "micro")),
            MACRO_FOR_WEIGHTED.giving(average("precision", "macro")),
            m.FP_FN_SWAPPED.saying(
                "Your rows and columns have changed places. The truth is in the rows, so "
                "precision divides by a column's total.",
                lambda rows: weighted_precision(np.transpose(rows)),
                reread=FOLD,
            ),
            unscaled,
            unscaled.saying(
                "The weights already add up to 1, so take the sum of the products and not their "
                "mean.",
                lambda rows: weighted_precision(rows) / len(rows),
            ),
            m.WEIGHTS_AS_CURE.saying(
                "You give the small classes the big weights. A weighted average does the opposite: "
                "each class counts as much as it has actual cases.",
                weighing(lambda rows: 1 / rows.sum(axis=1)),
            ),
            mistake(
                "Weights from the diagonal",
                "You weigh each class by the cases that the model got right. Its support is all "
                "its actual cases, the whole row.",
                weighing(np.diag),
            ),
            MACRO_FOR_WEIGHTED.saying(
                "This is the plain mean of the recalls. Precision divides by a column's total, "
                "and each is then weighed by its class's support.",
                average("recall", "macro"),
            ),
        ],
    )


MACHINES = ("wind turbines", "water pumps", "lift motors", "jet engines", "train wheels")


@question(
    "Spot the error",
    "An average for rare faults",
    AVERAGE,
    minutes=4,
    points=2,
    reread=CHOOSING,
    original=(97, "three", "wind turbines"),
    draw=lambda rng: (rng.randint(91, 99), rng.choice(WORDS[2:7]), rng.choice(MACHINES)),
)
def rare_faults(givens):
    normal, faults, machines = givens
    micro = mistake(
        "Micro taken to suit imbalance",
        "With one label for each case, micro F1 is just accuracy. Pooled counts are nearly all "
        "from the big class.",
        reread=MICRO,
    )
    weighted = m.WEIGHTS_AS_CURE.saying(
        f"The weights are the class sizes, so the normal recordings get {normal}% of the say."
    )
    accuracy = m.ACCURACY_TRUSTED.saying(
        f"If every recording has an equal say, a model that never reports a fault gets 0.{normal}."
    )
    return Ask.choice(
        f"A model listens to {machines}. {normal}% of the recordings are normal, and the rest "
        f'are {faults} rare faults, which are the whole point. One engineer says: *"The classes '
        'are imbalanced, so we should report micro F1."* Another says: *"No, weighted F1. The '
        'weights correct for imbalance."*',
        "Which single number would best show that the model is missing the faults?",
        why=f"Always saying “normal” gets an accuracy and a micro F1 of {normal / 100:.2f}, "
        f"and a high weighted F1. In the macro average, {faults} classes score 0.",
        options={
            "Micro F1": micro,
            "Macro F1": RIGHT,
            "Weighted F1": weighted,
            "Accuracy": accuracy,
        },
        reasons={
            "Pooling the counts stops the big class from taking over": micro,
            "Its weights give the rare classes extra say, to make up for their size": weighted,
            "Each fault gets as much say as all the normal recordings together": RIGHT,
            "It treats every single recording in exactly the same way": accuracy,
        },
        hints=["A model always says “normal”. Roughly what does it score on each of the four?"],
    )


def surveyed(patches):
    """The matrix, the four counts of damp grey soil, and what that soil was called."""
    land = cl.data.landsat()
    columns = (within(patches.rows, column) for column in (land.y_true, land.y_pred[patches.model]))
    survey = cl.confusion_matrix(*columns, labels=land.labels)
    called = dict(zip(land.labels, survey.counts[land.labels.index(DAMP)]))
    return survey, survey.one_vs_rest(DAMP), called


def poor_survey(rng):
    """All that the model answer says is true of it."""
    patches = Land("logistic", stretch(rng, len(cl.data.landsat()), least=1500))
    _, c, called = surveyed(patches)
    is_poor = c.recall < 0.4 and 0.5 < c.precision < 0.6 and 0.09 < (c.tp + c.fn) / c.total < 0.11
    confused = called["very damp grey soil"] > c.fn / 2 and called["grey soil"] > c.fn / 4
    return patches if is_poor and confused else None


@question(
    "Read a report",
    "Advice from a classification report",
    REPORT,
    minutes=10,
    original=Land("logistic"),
    draw=poor_survey,
)
def survey_advice(patches):
    (survey, c, called), these = surveyed(patches), cut(patches.rows)
    return Ask.written(
        Words(
            "The next two cells show the report and the matrix of a model that names the kind of "
            f"land in {c.total:,} real patches of a satellite image.",
            paper=f"A model names the kind of land in {c.total:,} real patches of a satellite "
            "image.\n\n" + labelled(survey),
        ),
        "A water company wants to use this model to map **damp grey soil**, and has been told "
        f'that it is "{survey.accuracy:.0%} accurate". Advise them in a short paragraph. Quote '
        "the numbers that matter to them and say what they mean, name the main confusion, and "
        "explain why the headline figure looks so much better.",
        Code(
            "land = cl.data.landsat()",
            f'called = land.y_pred["{patches.model}"]{these}',
            f"survey = cl.confusion_matrix(land.y_true{these}, called, labels=land.labels)",
            "survey.report()",
            paper="",
        ),
        Code("survey", paper=""),
        solution="I would not use this model for that map. Its recall for damp grey soil is "
        f"{c.recall:.3f}, so it finds fewer than four patches in ten, and its precision is "
        f"{c.precision:.3f}, so nearly half of what it marks is something else. Most of the "
        f"misses are called very damp grey soil ({called['very damp grey soil']} of the "
        f"{c.tp + c.fn} patches), and many are called grey soil ({called['grey soil']}). Accuracy "
        "hides this because damp grey soil is only a tenth of the patches, and the model does "
        "well on the big classes. Judge any model on this class's own row.",
        hints=[
            "Find the one row of the report that they care about, then the same row of the matrix."
        ],
        rubric={
            f"Quotes and explains the class's recall ({c.recall:.3f}) and precision "
            f"({c.precision:.3f})": 1,
            "Names the main confusion: damp grey soil is called very damp grey soil": 1,
            "Explains that accuracy follows the big classes, and this one is small": 1,
            "Gives advice that follows from the class's own numbers": 1,
        },
    )
