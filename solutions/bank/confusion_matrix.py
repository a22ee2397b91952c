"""The four counts, and what you can make from them."""

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .givens import MODELS, Emails, table, within
from .sections import AXES, F1, NEGATIVES, OUTCOMES, PRECISION, RECALL, ZERO

LESSON = "01_confusion_matrix"
SORT = Objective(LESSON, "sort predictions into TP, FP, FN and TN")
READ = Objective(LESSON, "read a matrix in any layout")
WORK_OUT = Objective(LESSON, "work out the metrics, with 0/0 undefined")
EXPLAIN = Objective(LESSON, "say which question each metric answers")


def pencil_counts(rng):
    """A fair model on a round number of cases. Recall and precision divide by multiples of 5."""
    actual, flagged = rng.sample(range(20, 85, 5), 2)
    tp = rng.randint(min(actual, flagged) * 3 // 5, min(actual, flagged) - 2)
    tn = rng.choice([200, 250, 300, 400, 500]) - actual - flagged + tp
    return cl.BinaryCounts(tp=tp, fp=flagged - tp, fn=actual - tp, tn=tn)


def labels(wanted, *, ones=(0.5, 0.5)):
    """Inputs whose counts are `wanted`. `ones` is the chance of a 1 in each of the two lists."""

    def draw(rng, size):
        y_true, y_pred = ([int(rng.random() < chance) for _ in range(size)] for chance in ones)
        return (y_true, y_pred) if wanted(cl.binary_counts(y_true, y_pred)) else None

    return draw


def over(top, bottom):
    return top / bottom if bottom else np.nan


PURCHASES = ("groceries", "petrol", "shoes", "train tickets", "flowers", "books", "concert seats")


def payment(rng):
    purchase = f"of £{rng.randrange(20, 100, 5)} for {rng.choice(PURCHASES)}"
    return rng.choice(["positive", "negative"]), purchase


@question(
    "Name the error",
    "Name the error",
    SORT,
    minutes=2,
    points=2,
    reread=OUTCOMES,
    original=("positive", "for groceries"),
    draw=payment,
)
def blocked_payment(givens):
    said, purchase = givens
    other, event, called, test = {
        "positive": (
            "negative",
            f"blocks an honest customer's payment {purchase}",
            "fraud",
            "a miss: a real fraud that the model lets through. Was this payment let through?",
        ),
        "negative": (
            "positive",
            f"lets through a payment {purchase}, made with a stolen card",
            "honest",
            "a false alarm: an honest payment that the model blocks. Was this payment blocked?",
        ),
    }[said]
    called_true = mistake(
        "An error called true",
        '"True" means that the model was right. Was it right about this payment?',
    )
    return Ask.choice(
        f"A bank's model looks for fraud, so fraud is the positive class. It {event}. The report "
        f'on the incident says: *"This was a false {other}, since the payment was wrongly called '
        f'{called}."*',
        "What was it really?",
        why=f"The model called it {called}, so it said {said}. It was wrong, so that is a "
        f"false {said}.",
        options={
            "A true negative": called_true,
            f"A false {other}": m.FP_FN_SWAPPED.saying(f"A false {other} is {test}"),
            f"A false {said}": RIGHT,
            "A true positive": called_true,
        },
        reasons={
            "The second word is what the model said, and the first is whether it was right": RIGHT,
            "The second word is what really happened, and the first is whether the model "
            "agreed": mistake(
                "Outcome named after the truth",
                'Try that rule on a smoke alarm that stays silent in a fire. It gives "false '
                'positive", yet we call a miss a false negative.',
            ),
            "The second word is whether the news is good, and the first is whether it is "
            "true": mistake(
                "Positive read as good news",
                '"Positive" is the thing we are looking for, which is often bad news.',
            ),
        },
        hints=["Ask two things. What did the model say? Was it right?"],
    )


@question(
    "Read the axes",
    "Recall from a table",
    READ,
    minutes=2,
    reread=RECALL,
    original=cl.BinaryCounts(tp=21, fp=14, fn=7, tn=158),
    draw=pencil_counts,
)
def crack_recall(c):
    return Ask.number(
        f"A camera inspects {c.total} bottles for cracks. Cracked is the positive class.",
        table(
            ["", "actually cracked", "actually sound"],
            ["**predicted cracked**", c.tp, c.fp],
            ["**predicted sound**", c.fn, c.tn],
        ),
        "What is the camera's recall?",
        solution=f"{c.tp} / ({c.tp} + {c.fn})",
        formula=lambda c: c.recall,
        case=c,
        hints=[
            "Recall asks: of the bottles that really are cracked, how many were found?",
            "The truth is in the columns here. Add up the bottles that are actually cracked.",
        ],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "This is precision: you divided by the bottles predicted to be cracked. In this "
                "table the predictions are in the rows, and the truth in the columns.",
                reread=AXES,
            ),
            m.WRONG_POSITIVE.saying(
                "This is the recall of the sound bottles. Cracked is the positive class."
            ),
            m.OVER_TOTAL.saying(
                f"You divided by all {c.total} bottles. Recall looks only at the cracked ones.",
                c.tp / c.total,
            ),
            m.ACCURACY_INSTEAD.saying("This is accuracy, which counts the sound bottles too."),
        ],
        rarer=[
            m.RATIO_FOR_SHARE.saying(
                "You divided the cracks found by the cracks missed. Divide them by all the "
                "cracked bottles, found or missed.",
                c.tp / c.fn,
            ),
            m.BOTH_ERRORS.giving(c.tp / (c.total - c.tn)),
            mistake(
                "Prevalence for a rate",
                "This is the share of the bottles that are cracked, whatever the camera "
                "does. Of those, what share did it find?",
                (c.tp + c.fn) / c.total,
            ),
            *m.other_rates(c, "recall"),
        ],
    )


@question(
    "A matrix with no labels",
    "Precision from scikit-learn's matrix",
    READ,
    minutes=3,
    reread=AXES,
    original=cl.BinaryCounts(tp=35, fp=25, fn=10, tn=130),
    draw=pencil_counts,
)
def printed_precision(c):
    return Ask.number(
        "A colleague runs scikit-learn's `confusion_matrix(y_true, y_pred)` on labels that are 0 "
        "and 1, and sends you what it printed:",
        f"```text\n{np.array([[c.tn, c.fp], [c.fn, c.tp]])}\n```",
        "What is the model's precision?",
        solution=f"{c.tp} / ({c.tp} + {c.fp})  # the layout is [[TN, FP], [FN, TP]]",
        formula=lambda c: c.precision,
        case=c,
        hints=[
            "scikit-learn puts the truth in the rows, with class 0 first.",
            "So the cases predicted to be 1 are in the second column.",
        ],
        mistakes=[
            m.TP_FIRST.giving(c.specificity, c.npv),
            m.FP_FN_SWAPPED.saying(
                "This is recall. You found TP, but paired it with the rest of its row, which is "
                "the misses. Precision needs the false alarms."
            ),
            m.OVER_TOTAL.saying(
                "You divided by all the cases. Precision looks only at the predicted positives.",
                c.tp / c.total,
                reread=PRECISION,
            ),
        ],
        rarer=[
            m.HITS_OVER_ALARMS,
            m.ACCURACY_INSTEAD,
            m.BOTH_ERRORS.giving(c.tp / (c.total - c.tn)),
            *m.other_rates(c, "precision"),
        ],
    )


@question(
    "Count the four outcomes",
    "Count the four outcomes",
    SORT,
    minutes=7,
    points=2,
    reread="The confusion matrix",
)
def four_counts():
    def four_counts(y_true, y_pred):
        """TP, FP, FN and TN, in that order."""
        pairs = list(zip(y_true, y_pred))
        return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0)), pairs.count((0, 0))

    return Ask.function(
        "Write `four_counts(y_true, y_pred)`. Both arguments are lists of 0s and 1s, and 1 is "
        "positive. Return the four counts in the order TP, FP, FN, TN.",
        "For example, `four_counts([1, 0, 0, 0], [1, 1, 1, 0])` is `(1, 2, 0, 1)`.",
        solution=four_counts,
        inputs={"ordinary": labels(lambda c: True)},
        case=cl.binary_counts,
        formula=lambda c: (c.tp, c.fp, c.fn, c.tn),
        hints=[
            "Start four counters at 0, and loop with `for actual, predicted in zip(y_true, "
            "y_pred):`.",
            "A false positive has `predicted == 1` and `actual == 0`.",
            "For the numpy way, begin with `y_true, y_pred = np.asarray(y_true), "
            "np.asarray(y_pred)`.",
        ],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "Your FP and FN have changed places. A false positive is a real 0 that was called "
                "1, and it comes second.",
                reread=OUTCOMES,
            ),
            m.TP_FIRST.saying(
                "Your TP and TN have changed places. TN, FP, FN, TP is scikit-learn's order; this "
                "question asks for TP first."
            ),
            m.WRONG_POSITIVE.saying(
                "These are the counts with 0 as the positive class. Here 1 is positive."
            ),
            m.OTHER_ORDER,
            m.OTHER_ORDER.saying(
                "Your last two counts have changed places. FN is a real 1 that was called 0, "
                "and it comes third.",
                lambda c: (c.tp, c.fp, c.tn, c.fn),
            ),
            m.ALL_RIGHT_ON_TOP.giving(
                lambda c: (c.tp + c.tn, c.fp, c.fn, c.tn),
                lambda c: (c.tp + c.tn, c.fp, c.fn, 0),
                lambda c: (c.tp, c.fp, c.fn, c.tp + c.tn),
            ),
            mistake(
                "One list looked at",
                "Some of your counts look only at the prediction, or only at the truth. Each "
                "outcome needs both: what the model said, and whether it was so.",
                lambda c: (c.tp, c.tp + c.fp, c.fn + c.tn, c.tn),
                lambda c: (c.tp + c.fp, c.fp, c.fn, c.tn + c.fn),
                lambda c: (c.tp + c.fn, c.fp, c.fn, c.tn + c.fp),
            ),
            m.SHARE_FOR_COUNT.giving(lambda c: np.divide([c.tp, c.fp, c.fn, c.tn], c.total)),
        ],
    )


@question(
    "Precision",
    "Precision from labels",
    WORK_OUT,
    minutes=6,
    points=4,
    reread=PRECISION,
    needs=[four_counts],
)
def precision():
    def precision(y_true, y_pred):
        """The share of the predicted positives that are right. NaN when undefined."""
        flagged = [actual for actual, predicted in zip(y_true, y_pred) if predicted == 1]
        if len(flagged) == 0:
            return np.nan
        return sum(flagged) / len(flagged)

    return Ask.function(
        "Write `precision(y_true, y_pred)` for lists of 0s and 1s. When precision is undefined, "
        "return `np.nan`.",
        "You may call your `four_counts`, here and below.",
        solution=precision,
        inputs={
            "ordinary": labels(lambda c: c.tp > 0),
            "no hits": labels(lambda c: c.tp == 0 and c.fp > 0, ones=(0.2, 0.3)),
            "undefined": labels(lambda c: True, ones=(0.5, 0)),
        },
        case=cl.binary_counts,
        formula=lambda c: c.precision,
        hints=[
            "Precision asks: when the model says 1, how often is it right?",
            "The top is TP. The bottom is everything that the model called 1.",
            "If the model never says 1, the bottom is 0. Test for that before you divide.",
        ],
        mistakes=[
            m.RECALL_FOR_PRECISION.saying(
                f"{m.RECALL_FOR_PRECISION.message} If that is what you wrote, see whether FP and "
                "FN, or the two arguments, are swapped."
            ),
            m.WRONG_POSITIVE.saying(
                "This is the precision of the 0s, the negative predictive value. Here 1 is the "
                "positive class."
            ),
            m.BRACKETS.saying(
                "Python divides before it adds, so `tp / tp + fp` is 1 + FP. Put the bottom of "
                "the fraction in brackets.",
                lambda c: c.tp / c.tp + c.fp if c.tp + c.fp else np.nan,
            ),
            m.OVER_TOTAL.saying(
                "You divided TP by all the cases. Precision looks only at those called 1.",
                lambda c: c.tp / c.total,
            ),
            m.ACCURACY_INSTEAD.saying(
                "This is accuracy: it counts every right prediction. Precision looks only at the "
                "cases called 1."
            ),
            m.UNDEFINED_FOR_0.saying(
                "When the model raises alarms and all are false, precision is 0. It is undefined "
                "only with no alarms at all: test the bottom of the fraction, and nothing else."
            ),
            mistake(
                "0/0 becomes 1",
                "A model that never says 1 has not earned a perfect precision. There is nothing "
                "to measure, so return `np.nan`.",
                lambda c: c.precision if c.tp + c.fp else 1,
                reread=ZERO,
            ),
            m.ALL_RIGHT_ON_TOP.giving(lambda c: over(c.tp + c.tn, c.tp + c.fp)),
            m.HITS_OVER_ALARMS.giving(lambda c: over(c.tp, c.fp)),
            m.BOTH_ERRORS.giving(lambda c: over(c.tp, c.total - c.tn)),
            m.PRECISION_MISREAD.saying(
                "This is the share of the alarms that are false. Precision is the share that "
                "are right.",
                lambda c: 1 - c.precision,
            ),
            m.ALL_FLAGGED.giving(lambda c: (c.tp + c.fp) / c.total),
            mistake(
                "Totals for hits",
                "You divide the actual positives by the predicted ones, but those need not be "
                "the same cases. Count the cases where both lists hold 1.",
                lambda c: over(c.tp + c.fn, c.tp + c.fp),
            ),
            m.PRECISION_MISREAD.saying(
                "You divide TP by all the right predictions. Precision divides it by the cases "
                "called 1, right or wrong.",
                lambda c: over(c.tp, c.tp + c.tn),
            ),
            m.UNDEFINED_FOR_0.saying(
                "You give NaN when there are no false alarms. With hits and no false alarms, "
                "precision is 1: test the whole bottom of the fraction.",
                lambda c: c.precision if c.fp else np.nan,
            ),
        ],
    )


def negatives_treated_alike(rng, size):
    """All are flagged, or none is. In some inputs so are the positives, or there are none."""
    call = size % 2
    y_true = [int(size % 3 > 0 and rng.random() < 0.5) for _ in range(size)]
    y_pred = [rng.randint(0, 1) if actual and size % 3 == 1 else call for actual in y_true]
    return (y_true, y_pred) if 0 in y_true else None


@question(
    "Specificity",
    "Specificity from labels",
    WORK_OUT,
    minutes=5,
    points=3,
    reread=NEGATIVES,
    needs=[four_counts],
)
def specificity():
    def specificity(y_true, y_pred):
        """The true negative rate. NaN when undefined."""
        _, fp, _, tn = four_counts(y_true, y_pred)
        return tn / (tn + fp) if tn + fp > 0 else np.nan

    return Ask.function(
        "Write `specificity(y_true, y_pred)` for lists of 0s and 1s. Work out for yourself when "
        "it is undefined, and return `np.nan` then.",
        solution=specificity,
        inputs={
            "ordinary": labels(lambda c: c.tn > 0 and c.fp > 0 and c.tp + c.fn > 0),
            "all or none flagged": negatives_treated_alike,
            "undefined": labels(lambda c: True, ones=(1, 0.5)),
        },
        case=cl.binary_counts,
        formula=lambda c: c.specificity,
        hints=[
            "Specificity asks: of the real 0s, how many did the model leave alone?",
            "A real 0 ends up as either a TN or an FP. What if there are no real 0s?",
        ],
        mistakes=[
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "This is the false positive rate, the share of the negatives that were flagged. "
                "Specificity is the share that were left alone."
            ),
            m.NPV_FOR_SPECIFICITY,
            m.WRONG_POSITIVE.saying(
                "This is recall, which looks at the real 1s. Specificity asks the same question "
                "of the real 0s.",
                reread=NEGATIVES,
            ),
            m.OVER_TOTAL.saying(
                "You divided TN by all the cases. Specificity looks only at the real 0s.",
                lambda c: c.tn / c.total,
            ),
            m.UNDEFINED_FOR_0.saying(
                "You give NaN where specificity has a value, if only 0. It is undefined only with "
                "no real 0s at all: test the bottom of the fraction, and nothing else."
            ),
            m.ALL_RIGHT_ON_TOP.giving(lambda c: over(c.tp + c.tn, c.tn + c.fp)),
            m.RATIO_FOR_SHARE.giving(lambda c: over(c.tn, c.fp)),
            m.BOTH_ERRORS.giving(lambda c: over(c.tn, c.total - c.tp)),
            m.ACCURACY_INSTEAD,
            m.OTHER_RATE.saying(
                "This is precision, which looks at the cases called 1. Specificity looks at "
                "the real 0s.",
                lambda c: c.precision,
            ),
            m.OVER_TOTAL.saying(
                "You take the false alarms as a share of all the cases. Specificity looks only at "
                "the real 0s.",
                lambda c: 1 - c.fp / c.total,
            ),
            m.OTHER_RATE.saying(
                "This is 1 − recall, the share of the real 1s that are missed. Specificity does "
                "not follow from recall: it looks at the real 0s.",
                lambda c: 1 - c.recall,
            ),
        ],
    )


@question(
    "A real spam filter",
    "False positive rate of a spam filter",
    WORK_OUT,
    minutes=4,
    points=2,
    reread=NEGATIVES,
    original=Emails("logistic"),
    draw=Emails.draw,
)
def filter_fpr(e):
    emails = cl.data.spam()
    c = cl.binary_counts(within(e.rows, emails.y_true), within(e.rows, emails.y_pred[e.model]))
    return Ask.number(
        Words(
            f"The next cell loads {len(e):,} real emails, with 1 for spam, and the decisions of a "
            f"{MODELS[e.model]} filter.",
            paper=f"Of {len(e):,} real emails, {c.tp + c.fn:,} are spam, the positive class. A "
            f"{MODELS[e.model]} filter calls {c.tp + c.fp:,} emails spam, and {c.tp:,} of those "
            "really are.",
        ),
        Words(
            "What is the filter's false positive rate? Use any tool you like.",
            paper="What is the filter's false positive rate?",
        ),
        Code(
            "emails = cl.data.spam()",
            f'is_spam, called_spam = emails.y_true{e.cut}, emails.y_pred["{e.model}"]{e.cut}',
            paper="",
        ),
        by_hand=[
            f"false_alarms, good_emails = {c.tp + c.fp} - {c.tp}, {len(e)} - {c.tp + c.fn}",
            "false_alarms / good_emails",
        ],
        working=["filter_counts = cl.binary_counts(is_spam, called_spam)"],
        solution="filter_counts.fp / (filter_counts.fp + filter_counts.tn)",
        formula=lambda c: c.fpr,
        case=lambda filter_counts: filter_counts,
        hints=[
            Words(
                "`cl.binary_counts` takes the truth and then the decisions, and gives the four "
                "counts.",
                paper="Draw the matrix, and fill in its four cells from the totals.",
            ),
            "Of the good emails, what share did the filter call spam?",
        ],
        mistakes=[
            m.FPR_FROM_PRECISION.saying(
                "This is 1 − precision: false alarms as a share of the flagged emails. The false "
                "positive rate takes them as a share of the good emails."
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "This is specificity, the share of the good emails that were left alone."
            ),
            m.OVER_TOTAL.saying(
                "You divided the false alarms by all the emails. Only a good email can become a "
                "false alarm.",
                lambda filter_counts: filter_counts.fp / filter_counts.total,
            ),
            m.WRONG_POSITIVE.saying(
                "This is the share of the spam that got through. Spam is the positive class, so a "
                "false positive is a good email called spam."
            ),
        ],
        rarer=[
            m.FP_FN_SWAPPED.saying(
                "Your FP and FN have changed places. A false positive is a good email called "
                "spam. If you called a function, check that the truth went in first."
            ),
            m.RATIO_FOR_SHARE.saying(
                "You divided the false alarms by the good emails that got through. Divide "
                "them by all the good emails.",
                c.fp / c.tn,
            ),
            m.WRONG_POSITIVE.saying(
                "You divided the false alarms by the spam. They come from the good emails, "
                "so divide by those.",
                c.fp / (c.tp + c.fn),
            ),
            m.COUNT_FOR_FRACTION.saying(
                "That is how many false alarms there are. A rate also says out of how many.", c.fp
            ),
            m.ERROR_RATE.saying(
                "This is the share of all the emails that the filter got wrong, misses "
                "included. Look only at the good emails.",
                1 - c.accuracy,
            ),
            m.BOTH_ERRORS.saying(
                "This is the share of the errors that are false alarms. The rate takes them as "
                "a share of the good emails.",
                c.fp / (c.fp + c.fn),
            ),
            *m.other_rates(c, "the false positive rate"),
        ],
    )


@question("F1", "F1 from labels", WORK_OUT, minutes=8, points=4, reread=F1, needs=[four_counts])
def f1():
    def f1(y_true, y_pred):
        """The F1 score. NaN when neither list holds a positive."""
        tp, fp, fn, _ = four_counts(y_true, y_pred)
        if tp + fp + fn == 0:
            return np.nan
        return 2 * tp / (2 * tp + fp + fn)

    no_2 = m.F1_HALVED.giving(lambda c: c.f1 / 2)
    return Ask.function(
        "Write `f1(y_true, y_pred)`.",
        "Take care at the edges. A model that makes errors and has no true positives gets an F1 "
        "of 0, even if its precision or recall is undefined. Return `np.nan` only when there is "
        "no positive at all, either actual or predicted.",
        solution=f1,
        inputs={
            "ordinary": labels(lambda c: c.tp > 0, ones=(0.45, 0.45)),
            "no hits": labels(lambda c: c.tp == 0 and c.fp + c.fn > 0, ones=(0.25, 0.25)),
            "undefined": labels(lambda c: True, ones=(0, 0)),
        },
        case=cl.binary_counts,
        formula=lambda c: c.f1,
        hints=[
            "The lesson gives two formulas for F1. One of them needs only the counts.",
            "With that one there is a single denominator to test.",
        ],
        mistakes=[
            m.F1_AS_MEAN,
            no_2,
            no_2.saying(
                "This is TP / (TP + FP + FN). In F1 the true positives count twice, above and "
                "below the line: once for precision and once for recall.",
                lambda c: c.f1 / (2 - c.f1),
            ),
            no_2.saying(
                "You doubled TP on top but not below, so a perfect model would get 2.",
                lambda c: 2 * c.f1 / (2 - c.f1),
            ),
            m.UNDEFINED_FOR_0.saying(
                "With errors and no true positives, F1 is 0. Going through precision and recall "
                "runs into 0/0 there; the formula with counts does not."
            ),
            mistake(
                "Another mean for F1",
                "You multiply precision and recall, with or without a square root. F1 is their "
                "harmonic mean.",
                lambda c: c.precision * c.recall,
                lambda c: (c.precision * c.recall) ** 0.5,
            ),
            mistake(
                "F1 upside down",
                "You average 1 / precision and 1 / recall. The harmonic mean is 1 divided by that.",
                lambda c: over(1, c.f1),
            ),
            mistake(
                "True negatives in F1",
                "Your result depends on TN. F1 is made from precision and recall, and neither "
                "looks at the true negatives.",
                lambda c: over(2 * c.tp, c.total + c.tp),
                lambda c: over(2 * c.recall * c.specificity, c.recall + c.specificity),
            ),
            m.ACCURACY_INSTEAD,
        ],
    )


PRODUCTS = ("weld", "casting", "bottle", "tile", "bearing")


@question(
    "Spot the error",
    "Does high precision mean a low FPR?",
    EXPLAIN,
    minutes=4,
    points=2,
    reread=NEGATIVES,
    original=(96, "weld", False),
    draw=lambda rng: (rng.randint(85, 98), rng.choice(PRODUCTS), rng.choice([True, False])),
)
def vendor_claim(givens):
    percent, item, mostly_good = givens
    rest, items = 100 - percent, f"{item}s"
    low_fpr = mistake(
        "High precision taken for a low FPR",
        f"That holds only if there are at least as many good {items} as flagged ones. What if "
        f"nearly every {item} in the batch is faulty?",
    )
    no_bound = mistake(
        "A known bound left unused",
        f"From the precision alone it could be any share. But you also know that the flagged "
        f"{items} are fewer than the good ones. How many false alarms can there be?",
    )
    misread = m.PRECISION_MISREAD.saying(
        f"Precision is the share of the flagged {items} that really are faulty. It falls with "
        "false alarms, and misses do not come into it.",
        reread=PRECISION,
    )
    share = f"The {rest}% is a share of the flagged {items}"
    if mostly_good:
        known = f"In your factory, good {items} always outnumber flagged ones. From that and the "
        known += "precision"
        reasons = {
            f"Precision can never tell you anything about the good {items}": no_bound,
            f"{share}, which are the smaller group": RIGHT,
        }
    else:
        known = "From the precision alone"
        reasons = {
            f"Good {items} always outnumber the {items} that get flagged": low_fpr,
            f"{share}, not of the good ones": RIGHT,
        }
    return Ask.choice(
        f'A vendor sells a model that flags faulty {items}. *"Its precision is 0.{percent},"* the '
        f'brochure says, *"so it flags only {rest}% of your good {items}."*',
        f"{known}, what share of the good {items} does it flag?",
        why=(
            f"Of 100 flagged {items}, {rest} are good. If there are over 100 good ones in "
            f"all, that is under {rest}% of them."
            if mostly_good
            else f"Of 100 flagged {items}, {rest} are good. Those could be all the good ones "
            "that there are, or a few among thousands."
        ),
        options={
            f"Exactly {rest}%, as the brochure says": m.FPR_FROM_PRECISION,
            "Anything up to 100% of them": no_bound if mostly_good else RIGHT,
            f"Anything up to {rest}%, but no more": RIGHT if mostly_good else low_fpr,
            f"Exactly {percent}%, the other way round": misread,
        },
        reasons={
            "Precision and the false positive rate always add up to one": m.FPR_FROM_PRECISION,
            **reasons,
            "Precision counts the faults that are missed, not the false alarms": misread,
        },
        hints=[
            "Write out 1 − precision and the false positive rate. What does each divide by?",
            f"Say that it flags 100 {items}. How many of those are good? Then try different "
            f"numbers of good {items} in all, as far as the story allows.",
        ],
    )


@question(
    "Explain it",
    "Precision and recall in plain words",
    EXPLAIN,
    minutes=8,
    original=(95, 40),
    draw=lambda rng: (rng.randint(90, 98), rng.randint(25, 45)),
)
def to_the_manager(percents):
    right, found = percents
    return Ask.written(
        "A model reads photos of a railway line and flags broken rails. On the photos it was "
        f"trained on, its precision is 0.{right} and its recall is 0.{found}. Your manager, who "
        f'has never heard either word, says: *"{right}%! So if it flags nothing, the line is '
        'safe."*',
        "Reply in four or five sentences. Say what each number means for the railway, whether the "
        "manager is right, and what you would measure before trusting either number.",
        solution=f"The {right}% is about its alarms: when it flags a rail, that rail is really "
        f"broken {right} times in 100. The {found}% is about the broken rails: it finds {found} in "
        f"100 of them and passes the other {100 - found}. So its silence does not make the line "
        "safe, because most broken rails raise no alarm. Both numbers also come from photos that "
        "it has already seen, so they are likely to flatter it. I would measure them again on "
        "photos that played no part in its training.",
        hints=[
            "Start one sentence with “Of the rails that it flags” and one with “Of the broken "
            "rails”.",
            "Which photos were the two numbers measured on?",
        ],
        rubric={
            f"Explains precision in the railway's terms: {right}% of flagged rails are broken": 1,
            f"Explains recall in the railway's terms: {found}% of broken rails are found": 1,
            "Concludes that no alarm does not mean safe, since most breaks are missed": 1,
            "Asks for both to be measured on photos that were not used in training": 1,
        },
    )
