"""Marking scheme for assignment 03."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

THRESHOLDS = "Scores and thresholds"
BY_HAND = "Building the curve by hand"
CHANCE = "AUC as a chance"
NEGATIVES = "01_confusion_matrix#Specificity and the false positive rate"
AT_OR_ABOVE = "A score that equals the threshold is flagged too. Compare with `>=`, not `>`."
BY_VALUE = (
    "Where cases have the same score, you give them all the first one's label, as "
    "`scores.index(...)` does. Walk along both lists at once, with `zip`."
)


def no_ties(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    scores = [hundredths / 100 for hundredths in rng.sample(range(1, 100), size)]
    return (y_true, scores) if 0 < sum(y_true) < size else None


def close_scores(rng, size):
    """Few different scores, so that cases share them. At odd sizes they are 0.0001 apart."""
    start = rng.randint(1000, 9000)
    few = [(start + i) / 10_000 for i in range(4)] if size % 2 else [0.0, 0.3, 0.6, 1.0]
    return rng.choices(few, k=size)


def ties(rng, size):
    """A positive and a negative share a score."""
    y_true, scores = [rng.randint(0, 1) for _ in range(size)], close_scores(rng, size)
    shared = len(set(zip(y_true, scores, strict=True))) > len(set(scores))
    return (y_true, scores) if shared else None


def one_class(rng, size):
    return [rng.randint(0, 1)] * size, [rng.randint(1, 99) / 100 for _ in range(size)]


def between_scores(rng, size):
    drawn, threshold = no_ties(rng, size), rng.randint(2, 8) / 10
    return (*drawn, threshold) if drawn and threshold not in drawn[1] else None


def on_a_score(rng, size):
    drawn = ties(rng, size)
    return drawn and (*drawn, rng.choice(drawn[1]))


def without_labels(draw):
    return lambda rng, size: (drawn := draw(rng, size)) and drawn[1:]


def point(formula, flags=np.greater_equal):
    """A wrong `roc_point`, written in terms of the counts."""
    return lambda y_true, scores, threshold: formula(
        cl.binary_counts(y_true, flags(scores, threshold))
    )


def labels_by_value(y_true, scores, threshold):
    flagged = [y_true[list(scores).index(score)] for score in scores if score >= threshold]
    return [flagged.count(label) / list(y_true).count(label) for label in (0, 1)]


def auc_with_ties_worth(credit):
    def wrong(y_true, scores):
        y_true, scores = np.asarray(y_true), np.asarray(scores)
        gaps = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
        return np.mean((gaps > 0) + credit * (gaps == 0)) if gaps.size else np.nan

    return wrong


right_auc = auc_with_ties_worth(0.5)


def curve(thresholds, flags=np.greater_equal):
    """A wrong `roc_points`, which stops at `thresholds(scores)`."""

    def wrong(y_true, scores):
        counts = [cl.binary_counts(y_true, flags(scores, stop)) for stop in thresholds(scores)]
        return [c.fpr for c in counts], [c.recall for c in counts]

    return wrong


def downwards(scores):
    return [np.inf, *sorted(set(scores), reverse=True)]


def case_by_case(order):
    """A curve that takes one step for each case, even where scores are tied."""

    def wrong(y_true, scores):
        ranked = np.asarray(y_true)[order(np.asarray(scores))]
        return [np.append(0, np.cumsum(ranked == k)) / np.sum(ranked == k) for k in (0, 1)]

    return wrong


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "recall_at_60",
            "Recall at one threshold",
            reread=THRESHOLDS,
            hints=[
                "List the applications that are flagged. What happens to a score of exactly 0.6?",
                "Of the loans that were not repaid, what share is on your list?",
            ],
            mistakes=[
                Mistake(
                    "> for >=",
                    "You left out application d. A score that equals the threshold is flagged too.",
                    wrong=2 / 4,
                ),
                Mistake(
                    "Precision for recall",
                    "This is precision: you divided by the flagged applications. Recall divides "
                    "by the actual positives.",
                    wrong=3 / 5,
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all nine. Recall looks only at the actual positives.",
                    wrong=3 / 9,
                    reread="01_confusion_matrix#Recall",
                ),
            ],
        ),
        Function(
            "predict",
            "From scores to predictions",
            points=3,
            reread=THRESHOLDS,
            inputs={"ordinary": without_labels(between_scores), "ties": without_labels(on_a_score)},
            hints=[
                "Compare each score with the threshold. `int(True)` is 1.",
                "What should happen when the two are equal?",
            ],
            mistakes=[
                Mistake("> for >=", AT_OR_ABOVE, wrong=np.greater),
                *(
                    Mistake(
                        "Scores read the wrong way",
                        "You flag the low scores. A higher score means more likely positive.",
                        wrong=below,
                    )
                    for below in (np.less, np.less_equal)
                ),
                Mistake(
                    "Threshold fixed at 0.5",
                    "You always cut at 0.5. Use the `threshold` that the function is given.",
                    wrong=lambda scores, threshold: np.greater_equal(scores, 0.5),
                ),
            ],
        ),
        Function(
            "roc_point",
            "One point of the ROC curve",
            points=3,
            reread=BY_HAND,
            inputs={"ordinary": between_scores, "ties": on_a_score},
            hints=[
                "The false positive rate runs across the plot, and the true positive rate up it.",
                "Each is the share that is flagged: one among the real 0s, the other among the "
                "real 1s.",
            ],
            mistakes=[
                Mistake(
                    "ROC axes swapped",
                    "You have both rates, in the wrong order. FPR is the horizontal axis, so it "
                    "comes first.",
                    wrong=point(lambda c: (c.recall, c.fpr)),
                ),
                Mistake(
                    "> for >=",
                    AT_OR_ABOVE,
                    wrong=point(lambda c: (c.fpr, c.recall), np.greater),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "Scores read the wrong way",
                    "You flag the low scores. A higher score means more likely positive.",
                    wrong=point(lambda c: (c.fpr, c.recall), np.less),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "FPR as 1 − precision",
                    "You divided the false alarms by the flagged cases. The false positive rate "
                    "divides them by the actual negatives.",
                    wrong=point(lambda c: (1 - c.precision, c.recall)),
                    reread=NEGATIVES,
                ),
                Mistake(
                    "Specificity and FPR swapped",
                    "Your first number is specificity. The plot uses the share of the negatives "
                    "that are flagged, which is 1 − specificity.",
                    wrong=point(lambda c: (c.specificity, c.recall)),
                    reread=NEGATIVES,
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all the cases. Each rate looks inside one actual class.",
                    wrong=point(lambda c: np.divide([c.fp, c.tp], c.tp + c.fp + c.fn + c.tn)),
                ),
                Mistake("Label looked up by value", BY_VALUE, wrong=labels_by_value),
            ],
        ),
        Choice(
            "die_guesser",
            "Where a guesser lands",
            points=2,
            reread="The chance diagonal",
            hints=["What share of the harmless suitcases does he open? And of the others?"],
            mistakes=[
                Mistake(
                    "One guesser taken for the diagonal",
                    "One rule makes one confusion matrix, and so one point. It takes every rate "
                    "of guessing, from never to always, to fill the line.",
                    wrong=["D", 4],
                ),
                Mistake(
                    "Guessing taken as fifty-fifty",
                    "That is true of a fair coin. This inspector says “positive” less often than "
                    "a coin does.",
                    wrong=["B", 1],
                ),
                Mistake(
                    "Prevalence put into a rate",
                    "The true positive rate looks only at the positives, so it does not matter how "
                    "rare they are. The die cannot see inside the suitcase.",
                    wrong=["C", 2],
                ),
            ],
        ),
        Number(
            "loan_auc",
            "An AUC by hand",
            points=2,
            reread=CHANCE,
            hints=[
                "Pair each positive with each negative. How many pairs is that?",
                "For each positive, count the negatives with a lower score. One pair is a tie.",
            ],
            mistakes=[
                Mistake(
                    "Ties counted as wins",
                    "You gave the tie between d and e a whole point. A tie earns half.",
                    wrong=15 / 20,
                ),
                Mistake(
                    "Ties counted as losses",
                    "You gave the tie between d and e nothing. A tie earns half.",
                    wrong=14 / 20,
                ),
                Mistake(
                    "Ties left out",
                    "You dropped the tied pair. It is still a pair, and it earns half.",
                    wrong=14 / 19,
                ),
                Mistake(
                    "1 − AUC",
                    "You counted the pairs that the negative wins. Count those that the positive "
                    "wins.",
                    wrong=5.5 / 20,
                ),
                Mistake(
                    "Hard labels given to ROC",
                    "This is the area for the predictions at 0.6 alone. The AUC uses the scores "
                    "themselves, with no threshold.",
                    wrong=(3 / 4 + 3 / 5) / 2,
                ),
            ],
        ),
        Number(
            "filter_auc",
            "The AUC of a spam filter",
            reread="The same with scikit-learn",
            hints=[
                "`cl.roc_auc` takes the truth first. Which of the two outputs still holds the "
                "ranking?"
            ],
            mistakes=[
                Mistake(
                    "Hard labels given to ROC",
                    "You used the 0/1 predictions, which have thrown the ranking away. An ROC "
                    "curve needs the scores.",
                    wrong=lambda is_spam, called_spam: cl.roc_auc(is_spam, called_spam),
                ),
                Mistake(
                    "1 − AUC",
                    "This is 1 − AUC: either the scores are reversed, or good mail was taken as "
                    "positive.",
                    wrong=lambda filter_auc: 1 - filter_auc,
                    reread=CHANCE,
                ),
                Mistake(
                    "Accuracy for another metric",
                    "This looks like the accuracy at one threshold. The AUC looks at all "
                    "thresholds.",
                    wrong=lambda is_spam, called_spam: np.mean(is_spam == called_spam),
                ),
            ],
        ),
        Choice(
            "low_auc",
            "An AUC below one half",
            points=2,
            reread=CHANCE,
            hints=["Say what an AUC of 0.12 means for a random positive and a random negative."],
            mistakes=[
                Mistake(
                    "AUC taken to be at least 0.5",
                    "The AUC is a share of pairs, so it can be anything from 0 to 1.",
                    wrong=["A", 3],
                ),
                Mistake(
                    "A low AUC taken for guessing",
                    "Scores with no information would get about 0.5. On 10,000 cases, 0.12 is "
                    "far from luck.",
                    wrong="B",
                ),
                Mistake(
                    "AUC tied to one threshold",
                    "The AUC is not an accuracy, and no threshold goes into it. It depends only on "
                    "the order of the scores.",
                    wrong=["C", 1],
                ),
            ],
        ),
        Function(
            "auc",
            "The AUC from pairs",
            points=4,
            reread=CHANCE,
            inputs={"ordinary": no_ties, "ties": ties, "undefined": one_class},
            hints=[
                "Split the scores into two lists: those of the positives, and those of the "
                "negatives.",
                "Put one loop inside another. A pair earns 1, one half, or 0.",
                "Divide by the number of pairs, unless there are none.",
            ],
            mistakes=[
                Mistake(
                    "Ties counted as wins",
                    "You give a tied pair a whole point. Neither case outranks the other, so it "
                    "earns half.",
                    wrong=auc_with_ties_worth(1),
                ),
                Mistake(
                    "Ties counted as losses",
                    "You give a tied pair nothing. Neither case outranks the other, so it earns "
                    "half.",
                    wrong=auc_with_ties_worth(0),
                ),
                Mistake(
                    "1 − AUC",
                    "This is 1 − AUC: you count the pairs that the negative wins. Check which "
                    "way you compare, and which class you call positive.",
                    wrong=lambda y_true, scores: 1 - right_auc(y_true, scores),
                ),
                Mistake(
                    "Hard labels given to ROC",
                    "You turned the scores into 0s and 1s at 0.5, which throws the ranking away. "
                    "Compare the scores themselves.",
                    wrong=lambda y_true, scores: right_auc(
                        y_true, np.greater_equal(scores, 0.5) * 1
                    ),
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by the number of cases. Divide by the number of pairs: "
                    "positives times negatives.",
                    wrong=lambda y, s: right_auc(y, s) * sum(y) * (len(y) - sum(y)) / len(y),
                ),
                Mistake(
                    "0/0 becomes 0.5",
                    "0.5 would say that the model is guessing. With one class there is no pair to "
                    "judge it on, so return `np.nan`.",
                    wrong=lambda y_true, scores: np.nan_to_num(right_auc(y_true, scores), nan=0.5),
                ),
            ],
        ),
        Function(
            "roc_points",
            "The whole ROC curve",
            points=3,
            reread=BY_HAND,
            inputs={"ordinary": no_ties, "ties": ties},
            hints=[
                "`sorted(set(scores), reverse=True)` gives each different score once, highest "
                "first.",
                "A threshold of `np.inf` flags nothing. Put it in front.",
            ],
            mistakes=[
                Mistake(
                    "An end of the curve missing",
                    "Your curve does not start at (0, 0). Begin with a threshold that flags "
                    "nothing.",
                    wrong=curve(lambda s: downwards(s)[1:]),
                ),
                Mistake(
                    "An end of the curve missing",
                    "Your curve stops before (1, 1). The lowest score is a threshold too, and it "
                    "flags everything.",
                    wrong=curve(lambda s: downwards(s)[:-1]),
                ),
                Mistake(
                    "An end of the curve missing",
                    "Your first threshold is 1, which still flags a score of 1. Begin above "
                    "every score.",
                    wrong=curve(lambda s: [1, *downwards(s)[1:]]),
                ),
                Mistake(
                    "> for >=",
                    f"Your curve never reaches (1, 1). {AT_OR_ABOVE}",
                    wrong=curve(downwards, np.greater),
                    reread=THRESHOLDS,
                ),
                *(
                    Mistake(
                        "Curve in reverse order",
                        "You have the right points, but you raise the threshold as you go. Lower "
                        "it instead, so that the curve runs from (0, 0) to (1, 1).",
                        wrong=curve(order),
                    )
                    for order in (lambda s: downwards(s)[::-1], lambda s: [np.inf, *sorted(set(s))])
                ),
                Mistake(
                    "ROC axes swapped",
                    "Your two lists have changed places. The false positive rates come first.",
                    wrong=lambda y_true, scores: curve(downwards)(y_true, scores)[::-1],
                ),
                Mistake(
                    "A list of points",
                    "These are the right points, as one list of pairs. Return two lists instead: "
                    "all the FPRs, and then all the TPRs.",
                    wrong=lambda y_true, scores: np.transpose(curve(downwards)(y_true, scores)),
                ),
                Mistake(
                    "Scores sorted without their labels",
                    "You sorted the scores, and left `y_true` as it was, so each label now sits "
                    "beside another case's score. Sort a copy, with `sorted`, for the thresholds.",
                    wrong=lambda y_true, scores: curve(downwards)(y_true, sorted(scores)[::-1]),
                ),
                Mistake(
                    "A point repeated at a tie",
                    "A score that occurs twice gives you the same point twice. Use each "
                    "different score once.",
                    wrong=curve(lambda s: [np.inf, *sorted(s, reverse=True)]),
                ),
                *(
                    Mistake(
                        "Tied scores split into steps",
                        "You take one step for each case. No threshold can part two equal "
                        "scores, so they make a single, slanted step.",
                        wrong=case_by_case(order),
                    )
                    for order in (
                        lambda s: np.argsort(-s, kind="stable"),
                        lambda s: np.argsort(s, kind="stable")[::-1],
                    )
                ),
            ],
        ),
        Choice(
            "crossing_curves",
            "Curves that cross",
            points=2,
            reread="Comparing models",
            hints=[
                "“1 honest payment in 100” is a limit on one of the two rates. Which columns are "
                "out of reach?"
            ],
            mistakes=[
                Mistake(
                    "Higher AUC taken as always better",
                    "The AUC, like the right-hand columns, gives credit for thresholds that this "
                    "bank can never use.",
                    wrong=["A", 1, 3],
                ),
                Mistake(
                    "Threshold taken to move the curve",
                    "Moving the threshold slides a model along its own curve. It cannot lift it "
                    "on to another one.",
                    wrong=["C", 2],
                    reread="Reading the curve",
                ),
            ],
        ),
        Written(
            "which_threshold",
            "The curve does not pick the threshold",
            hints=["In each place, what happens after a false alarm? And after a miss?"],
            rubric={
                "Says that the curve shows the trade-offs, and does not choose among them": 1,
                "Names both things it leaves out: the errors' costs, and how rare fires are": 1,
                "Argues from the costs for a direction in each place": 1,
                "Says that TPR and FPR both rise as the threshold falls, or the reverse": 1,
            },
        ),
    ],
)
