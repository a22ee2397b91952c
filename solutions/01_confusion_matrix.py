"""Marking scheme for assignment 01."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

OUTCOMES = "Four ways a prediction can turn out"
AXES = "Always read the axes"
NEGATIVES = "Specificity and the false positive rate"
ZERO = "When the denominator is zero"


def labels(wanted, *, ones=(0.5, 0.5)):
    """Inputs whose counts are `wanted`. `ones` is the chance of a 1 in each of the two lists."""

    def draw(rng, size):
        y_true, y_pred = ([int(rng.random() < chance) for _ in range(size)] for chance in ones)
        return (y_true, y_pred) if wanted(cl.binary_counts(y_true, y_pred)) else None

    return draw


def negatives_treated_alike(rng, size):
    """All are flagged, or none is. In some inputs so are the positives, or there are none."""
    call = size % 2
    y_true = [int(size % 3 > 0 and rng.random() < 0.5) for _ in range(size)]
    y_pred = [rng.randint(0, 1) if actual and size % 3 == 1 else call for actual in y_true]
    return (y_true, y_pred) if 0 in y_true else None


def from_counts(formula):
    """A wrong implementation, written in terms of the counts."""
    return lambda y_true, y_pred: formula(cl.binary_counts(y_true, y_pred))


scheme = Scheme(
    version=1,
    questions=[
        Choice(
            "blocked_payment",
            "Name the error",
            points=2,
            reread=OUTCOMES,
            hints=["Ask two things. What did the model say? Was it right?"],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "A false negative is a miss: a real fraud that the model lets through. "
                    "Was this payment let through?",
                    wrong="B",
                ),
                Mistake(
                    "An error called true",
                    '"True" means that the model was right. Was it right about this payment?',
                    wrong=["A", "D"],
                ),
                Mistake(
                    "Outcome named after the truth",
                    "Try that rule on a smoke alarm that stays silent in a fire. It gives "
                    '"false positive", yet we call a miss a false negative.',
                    wrong=2,
                ),
                Mistake(
                    "Positive read as good news",
                    '"Positive" is the thing we are looking for, which is often bad news.',
                    wrong=3,
                ),
            ],
        ),
        Number(
            "crack_recall",
            "Recall from a table",
            reread="Recall",
            hints=[
                "Recall asks: of the bottles that really are cracked, how many were found?",
                "The truth is in the columns here. Add up the bottles that are actually cracked.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "This is precision: you divided by the bottles predicted to be cracked. In "
                    "this table the predictions are in the rows, and the truth in the columns.",
                    wrong=21 / 35,
                    reread=AXES,
                ),
                Mistake(
                    "The wrong positive class",
                    "This is the recall of the sound bottles. Cracked is the positive class.",
                    wrong=158 / 172,
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all 200 bottles. Recall looks only at the cracked ones.",
                    wrong=21 / 200,
                ),
                Mistake(
                    "Accuracy for another metric",
                    "This is accuracy, which counts the sound bottles too.",
                    wrong=179 / 200,
                ),
            ],
        ),
        Number(
            "printed_precision",
            "Precision from scikit-learn's matrix",
            reread=AXES,
            hints=[
                "scikit-learn puts the truth in the rows, with class 0 first.",
                "So the cases predicted to be 1 are in the second column.",
            ],
            mistakes=[
                *(
                    Mistake(
                        "ravel() read as TP first",
                        "You took the top left cell for TP. scikit-learn puts class 0 first, so "
                        "that cell holds the true negatives.",
                        wrong=130 / (130 + other),
                    )
                    for other in (25, 10)
                ),
                Mistake(
                    "FP and FN swapped",
                    "This is recall. You found TP, but paired it with the rest of its row, which "
                    "is the misses. Precision needs the false alarms.",
                    wrong=35 / 45,
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all the cases. Precision looks only at the predicted "
                    "positives.",
                    wrong=35 / 200,
                    reread="Precision",
                ),
            ],
        ),
        Function(
            "four_counts",
            "Count the four outcomes",
            points=2,
            reread="The confusion matrix",
            inputs={"ordinary": labels(lambda c: True)},
            hints=[
                "Start four counters at 0, and loop with `for actual, predicted in zip(y_true, "
                "y_pred):`.",
                "A false positive has `predicted == 1` and `actual == 0`.",
                "For the numpy way, begin with `y_true, y_pred = np.asarray(y_true), "
                "np.asarray(y_pred)`.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "Your FP and FN have changed places. A false positive is a real 0 that was "
                    "called 1, and it comes second.",
                    wrong=from_counts(lambda c: (c.tp, c.fn, c.fp, c.tn)),
                    reread=OUTCOMES,
                ),
                Mistake(
                    "ravel() read as TP first",
                    "Your TP and TN have changed places. TN, FP, FN, TP is scikit-learn's order; "
                    "this question asks for TP first.",
                    wrong=from_counts(lambda c: (c.tn, c.fp, c.fn, c.tp)),
                    reread=AXES,
                ),
                Mistake(
                    "The wrong positive class",
                    "These are the counts with 0 as the positive class. Here 1 is positive.",
                    wrong=from_counts(lambda c: (c.tn, c.fn, c.fp, c.tp)),
                    reread=OUTCOMES,
                ),
                Mistake(
                    "Counts in another order",
                    "You have the right four counts, in the order TP, TN, FP, FN. Return them as "
                    "TP, FP, FN, TN.",
                    wrong=from_counts(lambda c: (c.tp, c.tn, c.fp, c.fn)),
                ),
            ],
        ),
        Function(
            "precision",
            "Precision from labels",
            points=4,
            reread="Precision",
            inputs={
                "ordinary": labels(lambda c: c.tp > 0),
                "no hits": labels(lambda c: c.tp == 0 and c.fp > 0, ones=(0.2, 0.3)),
                "undefined": labels(lambda c: True, ones=(0.5, 0)),
            },
            hints=[
                "Precision asks: when the model says 1, how often is it right?",
                "The top is TP. The bottom is everything that the model called 1.",
                "If the model never says 1, the bottom is 0. Test for that before you divide.",
            ],
            mistakes=[
                Mistake(
                    "Recall for precision",
                    "This is recall: you divided by the actual positives. Precision divides by "
                    "the predicted positives, TP + FP. If that is what you wrote, see whether FP "
                    "and FN, or the two arguments, are swapped.",
                    wrong=from_counts(lambda c: c.recall),
                ),
                Mistake(
                    "The wrong positive class",
                    "This is the precision of the 0s, the negative predictive value. Here 1 is "
                    "the positive class.",
                    wrong=from_counts(lambda c: c.npv),
                    reread=OUTCOMES,
                ),
                Mistake(
                    "Brackets missing",
                    "Python divides before it adds, so `tp / tp + fp` is 1 + FP. Put the bottom "
                    "of the fraction in brackets.",
                    wrong=from_counts(lambda c: c.tp / c.tp + c.fp if c.tp + c.fp else np.nan),
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided TP by all the cases. Precision looks only at those called 1.",
                    wrong=from_counts(lambda c: c.tp / (c.tp + c.fp + c.fn + c.tn)),
                ),
                Mistake(
                    "Accuracy for another metric",
                    "This is accuracy: it counts every right prediction. Precision looks only at "
                    "the cases called 1.",
                    wrong=from_counts(lambda c: c.accuracy),
                ),
                Mistake(
                    "Undefined for 0",
                    "When the model raises alarms and all are false, precision is 0. It is "
                    "undefined only with no alarms at all: test the bottom of the fraction, and "
                    "nothing else.",
                    wrong=from_counts(lambda c: c.precision if c.tp else np.nan),
                    reread=ZERO,
                ),
                Mistake(
                    "0/0 becomes 1",
                    "A model that never says 1 has not earned a perfect precision. There is "
                    "nothing to measure, so return `np.nan`.",
                    wrong=from_counts(lambda c: c.precision if c.tp + c.fp else 1),
                    reread=ZERO,
                ),
            ],
        ),
        Function(
            "specificity",
            "Specificity from labels",
            points=3,
            reread=NEGATIVES,
            inputs={
                "ordinary": labels(lambda c: c.tn > 0 and c.fp > 0 and c.tp + c.fn > 0),
                "all or none flagged": negatives_treated_alike,
                "undefined": labels(lambda c: True, ones=(1, 0.5)),
            },
            hints=[
                "Specificity asks: of the real 0s, how many did the model leave alone?",
                "A real 0 ends up as either a TN or an FP. What if there are no real 0s?",
            ],
            mistakes=[
                Mistake(
                    "Specificity and FPR swapped",
                    "This is the false positive rate, the share of the negatives that were "
                    "flagged. Specificity is the share that were left alone.",
                    wrong=from_counts(lambda c: c.fpr),
                ),
                Mistake(
                    "NPV for specificity",
                    "This is the negative predictive value: you divided by the predicted "
                    "negatives. Specificity divides by the actual negatives, TN + FP.",
                    wrong=from_counts(lambda c: c.npv),
                ),
                Mistake(
                    "The wrong positive class",
                    "This is recall, which looks at the real 1s. Specificity asks the same "
                    "question of the real 0s.",
                    wrong=from_counts(lambda c: c.recall),
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided TN by all the cases. Specificity looks only at the real 0s.",
                    wrong=from_counts(lambda c: c.tn / (c.tp + c.fp + c.fn + c.tn)),
                ),
                Mistake(
                    "Undefined for 0",
                    "You give NaN where specificity has a value, if only 0. It is undefined only "
                    "with no real 0s at all: test the bottom of the fraction, and nothing else.",
                    wrong=from_counts(lambda c: c.specificity if c.tn else np.nan),
                    reread=ZERO,
                ),
            ],
        ),
        Number(
            "filter_fpr",
            "False positive rate of a spam filter",
            points=2,
            reread=NEGATIVES,
            hints=[
                "`cl.binary_counts(is_spam, called_spam)` shows the four counts.",
                "Of the good emails, what share did the filter call spam?",
            ],
            mistakes=[
                Mistake(
                    "FPR as 1 − precision",
                    "This is 1 − precision: false alarms as a share of the flagged emails. The "
                    "false positive rate takes them as a share of the good emails.",
                    wrong=lambda filter_counts: 1 - filter_counts.precision,
                ),
                Mistake(
                    "Specificity and FPR swapped",
                    "This is specificity, the share of the good emails that were left alone.",
                    wrong=lambda filter_counts: filter_counts.specificity,
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided the false alarms by all the emails. Only a good email can "
                    "become a false alarm.",
                    wrong=lambda filter_counts, is_spam: filter_counts.fp / len(is_spam),
                ),
                Mistake(
                    "The wrong positive class",
                    "This is the share of the spam that got through. Spam is the positive class, "
                    "so a false positive is a good email called spam.",
                    wrong=lambda filter_counts: 1 - filter_counts.recall,
                    reread=OUTCOMES,
                ),
            ],
        ),
        Function(
            "f1",
            "F1 from labels",
            points=4,
            reread="F1: one number from two",
            inputs={
                "ordinary": labels(lambda c: c.tp > 0, ones=(0.45, 0.45)),
                "no hits": labels(lambda c: c.tp == 0 and c.fp + c.fn > 0, ones=(0.25, 0.25)),
                "undefined": labels(lambda c: True, ones=(0, 0)),
            },
            hints=[
                "The lesson gives two formulas for F1. One of them needs only the counts.",
                "With that one there is a single denominator to test.",
            ],
            mistakes=[
                Mistake(
                    "F1 as a plain mean",
                    "This is the plain mean of precision and recall, which lets a high one hide "
                    "a low one. F1 is their harmonic mean.",
                    wrong=from_counts(lambda c: (c.precision + c.recall) / 2),
                ),
                Mistake(
                    "F1 without its 2",
                    "This is half of F1: even a perfect model would get 0.5. The 2 on top is "
                    "missing.",
                    wrong=from_counts(lambda c: c.f1 / 2),
                ),
                Mistake(
                    "F1 without its 2",
                    "This is TP / (TP + FP + FN). In F1 the true positives count twice, above "
                    "and below the line: once for precision and once for recall.",
                    wrong=from_counts(lambda c: c.f1 / (2 - c.f1)),
                ),
                Mistake(
                    "F1 without its 2",
                    "You doubled TP on top but not below, so a perfect model would get 2.",
                    wrong=from_counts(lambda c: 2 * c.f1 / (2 - c.f1)),
                ),
                Mistake(
                    "Undefined for 0",
                    "With errors and no true positives, F1 is 0. Going through precision and "
                    "recall runs into 0/0 there; the formula with counts does not.",
                    wrong=from_counts(lambda c: c.f1 if c.tp else np.nan),
                    reread=ZERO,
                ),
            ],
        ),
        Choice(
            "vendor_claim",
            "Does high precision mean a low FPR?",
            points=2,
            reread=NEGATIVES,
            hints=[
                "Write out 1 − precision and the false positive rate. What does each divide by?",
                "Imagine a batch of 100 welds, 96 of them faulty, and a model that flags them all.",
            ],
            mistakes=[
                Mistake(
                    "FPR as 1 − precision",
                    "1 − precision and the false positive rate have the same top, FP, but "
                    "different bottoms. Write both fractions out.",
                    wrong=["A", 1],
                ),
                Mistake(
                    "High precision taken for a low FPR",
                    "That holds only if there are at least as many good welds as flagged ones. "
                    "What if nearly every weld in the batch is faulty?",
                    wrong=["C", 2],
                ),
                Mistake(
                    "Precision misread",
                    "Precision is the share of the flagged welds that really are faulty. It "
                    "falls with false alarms, and misses do not come into it.",
                    wrong=["D", 4],
                    reread="Precision",
                ),
            ],
        ),
        Written(
            "to_the_manager",
            "Precision and recall in plain words",
            hints=[
                "Start one sentence with “Of the rails that it flags” and one with “Of the "
                "broken rails”.",
                "Which photos were the two numbers measured on?",
            ],
            rubric={
                "Explains precision in the railway's terms: 95% of flagged rails are broken": 1,
                "Explains recall in the railway's terms: 40% of broken rails are found": 1,
                "Concludes that no alarm does not mean safe, since most breaks are missed": 1,
                "Asks for both to be measured on photos that were not used in training": 1,
            },
        ),
    ],
)
