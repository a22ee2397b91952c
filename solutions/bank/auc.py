"""The area under the ROC curve: working it out, and knowing what it cannot say."""

from functools import partial
from operator import add, mul

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .givens import MODELS, Emails, no_ties, table, ties
from .roc_curve import (
    COMPARE,
    EXAMPLE_A,
    LESSON,
    LOANS,
    back_to_example_a,
    back_to_the_loans,
    listed,
    scores_of,
)
from .sections import CHANCE

EXPLAIN = Objective(LESSON, "work out and explain the AUC")
TIES_WIN = mistake(
    "Ties counted as wins",
    "You give a tied pair a whole point. Neither case outranks the other, so it earns half.",
)
TIES_LOSE = mistake(
    "Ties counted as losses",
    "You give a tied pair nothing. Neither case outranks the other, so it earns half.",
)


TIES_OUT = mistake(
    "Ties left out", "You dropped the tied pair. It is still a pair, and it earns half."
)
AT_LEAST_HALF = mistake(
    "AUC taken to be at least 0.5",
    "The AUC is a share of pairs, so it can be anything from 0 to 1.",
)
# From the numbers of positives and of negatives, the ways to miscount the pairs.
MISCOUNTED = [
    m.OVER_TOTAL.saying(
        "You divided by the number of cases. Divide by the number of pairs: positives times "
        "negatives."
    ).when(pairs=add),
    mistake(
        "Every pair of cases counted",
        "You divided by all the pairs that the cases make. Only a positive with a negative is a "
        "pair here.",
    ).when(pairs=lambda p, n: (p + n) * (p + n - 1) / 2),
    mistake(
        "Every case paired with every case",
        "You divided by the number of cases, squared. Only a positive with a negative is a pair "
        "here.",
    ).when(pairs=lambda p, n: (p + n) ** 2),
    m.COUNT_FOR_FRACTION.saying(
        "That is how many pairs the positive wins. Divide by the number of pairs."
    ).when(pairs=lambda p, n: 1),
]


def from_pairs(y_true, scores, tie=0.5, pairs=mul):
    """The AUC, if a `tie` earns so much. With None, tied pairs are left out."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    gaps = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    wins, tied = np.sum(gaps > 0), np.sum(gaps == 0)
    bottom = pairs(*gaps.shape) - tied * (tie is None)
    return (wins + (tie or 0) * tied) / bottom if gaps.size and bottom > 0 else np.nan


def by_pairs(cases, again, or_else=""):
    """The AUC of a table with one tie. `or_else` is another way to what ignoring the tie gives."""
    positives, negatives = scores_of(cases, 1), scores_of(cases, 0)
    beaten = [sum(p > n for n in negatives.values()) for p in positives.values()]
    ((one, other),) = [(p, n) for p in positives for n in negatives if positives[p] == negatives[n]]
    tie = f"the tie between {listed(sorted([one, other]))}"
    return Ask.number(
        Words(
            "Work out the AUC with pencil and paper, by comparing pairs.",
            paper="Work out the AUC by comparing pairs.",
        ),
        again=again,
        working=[f"wins = {' + '.join(map(str, beaten))}  # for {listed(positives)}"],
        solution=f"(wins + 1 / 2) / ({len(positives)} * {len(negatives)})  # {one} ties with "
        f"{other}",
        hints=[
            "Pair each positive with each negative. How many pairs is that?",
            "For each positive, count the negatives with a lower score. One pair is a tie.",
        ],
        varied=partial(from_pairs, cases.y_true, cases.scores),
        rarer=MISCOUNTED,
        mistakes=[
            TIES_WIN.saying(f"You gave {tie} a whole point. A tie earns half.").when(tie=1),
            TIES_LOSE.saying(f"You gave {tie} nothing. A tie earns half.{or_else}").when(tie=0),
            TIES_OUT.when(tie=None),
            m.ONE_MINUS_AUC,
            m.HARD_LABELS.saying(
                f"This is the area for the predictions at {cases.threshold} alone. The AUC uses "
                "the scores themselves, with no threshold.",
                cases.counts.balanced_accuracy,
            ),
        ],
    )


@question(
    "An AUC by hand", "An AUC by hand", EXPLAIN, minutes=6, points=2, reread=CHANCE, story=LOANS
)
def loan_auc(cases):
    return by_pairs(cases, back_to_the_loans(cases))


@question(
    "The AUC of six cases",
    "The AUC of six cases",
    EXPLAIN,
    minutes=4,
    points=2,
    reread=CHANCE,
    story=EXAMPLE_A,
)
def example_a_auc(cases):
    return by_pairs(
        cases,
        back_to_example_a(cases),
        or_else=" (Or did you use the predictions at 0.43? They give this area too, but the AUC "
        "needs no threshold.)",
    )


@question(
    "A real AUC",
    "The AUC of a spam filter",
    EXPLAIN,
    minutes=3,
    reread="The same with scikit-learn",
    original=Emails("logistic"),
    draw=Emails.draw,
)
def filter_auc(e):
    return Ask.number(
        f"The next cell loads {len(e):,} real emails, with 1 for spam, and two kinds of output "
        f"from a {MODELS[e.model]} filter. What is the filter's AUC? Use any tool you like.",
        Code(
            "emails = cl.data.spam()",
            f"is_spam = emails.y_true{e.cut}",
            f'called_spam = emails.y_pred["{e.model}"]{e.cut}',
            f'spam_scores = emails.scores["{e.model}"]{e.cut}',
        ),
        solution="cl.roc_auc(is_spam, spam_scores)",
        hints=[
            "`cl.roc_auc` takes the truth first. Which of the two outputs still holds the ranking?"
        ],
        mistakes=[
            m.HARD_LABELS.giving(lambda is_spam, called_spam: cl.roc_auc(is_spam, called_spam)),
            m.ONE_MINUS_AUC.saying(
                "This is 1 − AUC, the area on the other side of the curve. The scores are "
                "reversed, good mail was taken as positive, or the two axes have changed places."
            ),
            m.ACCURACY_INSTEAD.saying(
                "This looks like the accuracy at one threshold. The AUC looks at all thresholds.",
                lambda is_spam, called_spam: np.mean(is_spam == called_spam),
            ),
        ],
        rarer=[
            m.HARD_LABELS.saying(
                "You used the 0/1 predictions, and gave them in the truth's place. The AUC "
                "takes the truth, and then the scores.",
                lambda is_spam, called_spam: cl.roc_auc(called_spam, is_spam),
            ),
            mistake(
                "Predictions for the truth",
                "You compared the filter's scores with its own decisions, which they are bound "
                "to match. Compare them with `is_spam`.",
                lambda called_spam, spam_scores: cl.roc_auc(called_spam, spam_scores),
            ),
            mistake(
                "Average precision for AUC",
                "This is the area under the precision-recall curve. The AUC is the one under "
                "the ROC curve.",
                lambda is_spam, spam_scores: cl.average_precision(is_spam, spam_scores),
            ),
            mistake(
                "Heights averaged for an area",
                "This is the plain mean of the curve's true positive rates. Its steps are not "
                "equally wide, so the area weighs each by its width.",
                lambda is_spam, spam_scores: np.mean(cl.roc_curve(is_spam, spam_scores).tpr),
            ),
        ],
    )


def cases_and_auc(rng):
    """The AUC is either far below one half, or no further below it than luck would put it."""
    if rng.random() < 0.4:
        return rng.randrange(100, 401, 20), rng.choice([0.48, 0.49])
    return rng.choice([200, 300, 400, 1000, 2000, 5000, 10_000]), rng.randint(5, 25) / 100


@question(
    "An AUC below one half",
    "An AUC below one half",
    EXPLAIN,
    minutes=3,
    points=2,
    reread=CHANCE,
    original=(10_000, 0.12),
    draw=cases_and_auc,
)
def low_auc(givens):
    cases, area = givens
    one_threshold = mistake(
        "AUC tied to one threshold",
        "The AUC is not an accuracy, and no threshold goes into it. It depends only on the order "
        "of the scores.",
    )
    guessing = mistake(
        "A low AUC taken for guessing",
        f"Scores with no information would get about 0.5. On {cases:,} cases, {area:.2f} is far "
        "from luck.",
    )
    backwards = mistake(
        "Luck taken for reversed scores",
        f"Reversed, these scores would get only {1 - area:.2f}. On {cases:,} cases, luck alone "
        "often moves an AUC that far from 0.5.",
    )
    if is_luck := area > 0.45:
        as_accuracy = f"An AUC of {area:.2f} means that {area:.0%} of the predictions are right"
        because = "The positive wins about as many pairs as it loses"
    else:
        as_accuracy = f"The model gets only {area:.0%} of its predictions right"
        because = "The negative outscores the positive in most pairs"
    return Ask.choice(
        f"On {cases:,} test cases, half of them positive, a model gets an AUC of {area:.2f}. Its "
        'author says: *"An AUC cannot be below 0.5, so the library has a bug."*',
        "What is the likeliest explanation?",
        why=(
            f"The positive wins {area:.0%} of the pairs, and a coin would win 50%."
            if is_luck
            else f"The positive wins only {area:.0%} of the pairs. Turn the scores round, and it "
            f"wins {1 - area:.0%}."
        ),
        options={
            "The library does have a bug": AT_LEAST_HALF,
            "The scores carry no information": RIGHT if is_luck else guessing,
            "The threshold is set too high": one_threshold,
            "The scores point the wrong way": backwards if is_luck else RIGHT,
        },
        reasons={
            as_accuracy: one_threshold,
            because: RIGHT,
            "No curve can pass below the chance diagonal": AT_LEAST_HALF,
        },
        hints=[f"Say what an AUC of {area:.2f} means for a random positive and a random negative."],
    )


def one_class(rng, size):
    return [rng.randint(0, 1)] * size, [rng.randint(1, 99) / 100 for _ in range(size)]


def against_the_mean(y_true, scores):
    positives, negatives = ([s for y, s in zip(y_true, scores) if y == k] for k in (1, 0))
    if not negatives:
        return np.nan
    mean = round(float(np.mean(negatives)), 9)  # `sum` rounds differently from Python 3.12 on
    return from_pairs([1] * len(positives) + [0], [*positives, mean])


@question("The AUC from pairs", "The AUC from pairs", EXPLAIN, minutes=10, points=4, reread=CHANCE)
def auc():
    def auc(y_true, scores):
        """The area under the ROC curve, found by counting pairs."""
        positives = [score for actual, score in zip(y_true, scores) if actual == 1]
        negatives = [score for actual, score in zip(y_true, scores) if actual == 0]
        credit = [1 if p > n else 0.5 if p == n else 0 for p in positives for n in negatives]
        return sum(credit) / len(credit) if credit else np.nan

    return Ask.function(
        "Write `auc(y_true, scores)` by comparing every positive with every negative. If `y_true` "
        "holds only one class there are no pairs, so return `np.nan`.",
        solution=auc,
        inputs={"ordinary": no_ties, "ties": ties, "undefined": one_class},
        hints=[
            "Split the scores into two lists: those of the positives, and those of the negatives.",
            "Put one loop inside another. A pair earns 1, one half, or 0.",
            "Divide by the number of pairs, unless there are none.",
        ],
        varied=lambda **changes: partial(from_pairs, **changes),
        mistakes=[
            TIES_WIN.when(tie=1),
            TIES_LOSE.when(tie=0),
            TIES_OUT.saying("You skip tied pairs. They are still pairs, and each earns half.").when(
                tie=None
            ),
            m.ONE_MINUS_AUC.saying(
                "This is 1 − AUC: you count the pairs that the negative wins. Check which way you "
                "compare, and which class you call positive."
            ),
            m.HARD_LABELS.saying(
                "You turned the scores into 0s and 1s at 0.5, which throws the ranking away. "
                "Compare the scores themselves.",
                lambda y, scores: auc(y, [score >= 0.5 for score in scores]),
            ),
            *MISCOUNTED,
            mistake(
                "0/0 becomes 0.5",
                "0.5 would say that the model is guessing. With one class there is no pair to "
                "judge it on, so return `np.nan`.",
                lambda y, scores: np.nan_to_num(auc(y, scores), nan=0.5),
            ),
            mistake(
                "Lost pairs subtracted",
                "You take a point away for each pair that the negative wins, so guessing gets 0. "
                "A lost pair just earns nothing.",
                lambda y, scores: 2 * auc(y, scores) - 1,
            ),
            AT_LEAST_HALF.saying(
                "You turn a result below 0.5 round. The AUC is a share of pairs, so it can be "
                "anything from 0 to 1.",
                lambda y, scores: 0.5 + abs(auc(y, scores) - 0.5),
            ),
            mistake(
                "The average negative for each negative",
                "You compare each positive with the mean score of the negatives. Compare it with "
                "every one of them.",
                against_the_mean,
            ),
        ],
    )


FPRS = (1, 5, 20, 50)  # in percent, as are the true positive rates and the bank's limit


def area_under(tprs):
    heights = np.array([0, *tprs, 100])
    return np.sum(np.diff([0, *FPRS, 100]) * (heights[:-1] + heights[1:]) / 2) / 100**2


def crossing(rng):
    """A slow starter with the higher AUC, and a quick one. The limit falls on either side."""
    slow = rng.randint(20, 35), rng.randint(60, 70), rng.randint(92, 96), 99
    second = slow[1] + rng.choice([-1, 1]) * rng.randint(5, 8)
    third = second + rng.randint(12, 15)
    quick = rng.randint(40, 47), second, third, (third + 100) // 2
    names = tuple(rng.sample(["Falcon", "Heron"], 2))
    is_clear = area_under(slow) - area_under(quick) >= 0.02
    return (names, (slow, quick), rng.choice([1, 5, 5])) if is_clear else None


@question(
    "Curves that cross",
    "Curves that cross",
    COMPARE,
    minutes=4,
    points=2,
    reread="Comparing models",
    original=(("Falcon", "Heron"), ((30, 62, 93, 99), (55, 68, 80, 92)), 1),
    draw=crossing,
)
def crossing_curves(givens):
    (slow, quick), curves, limit = givens
    models = dict(sorted(zip((slow, quick), curves)))
    best = max(models, key=lambda name: models[name][FPRS.index(limit)])
    allowed = f"{limit} honest payment{'s' * (limit > 1)} in 100"
    by_auc = mistake(
        "Higher AUC taken as always better",
        "The AUC, like the right-hand columns, gives credit for thresholds that this bank can "
        "never use.",
    )
    too_far_left = mistake(
        "Curves compared at the wrong rate",
        f"That model leads at a stricter limit than this bank's. With {allowed} to spend, which "
        "column counts?",
    )
    any_point = mistake(
        "Threshold taken to move the curve",
        "Moving the threshold slides a model along its own curve. It cannot lift it on to another "
        "one.",
        reread="Reading the curve",
    )
    meanings = {slow: by_auc, quick: too_far_left} | {best: RIGHT}
    # A wrong reason must not be a fair thing to say of the right model.
    highest = "It reaches the highest true positive rate in the table"
    if best == slow:
        highest = "The highest true positive rate in the table decides, wherever it is"
    return Ask.choice(
        "Two models screen card payments. The table gives each one's true positive rate at four "
        "false positive rates, measured on millions of payments.",
        table(
            ["model", *(f"FPR {fpr / 100:.2f}" for fpr in FPRS), "AUC"],
            *(
                [name, *(f"{tpr / 100:.2f}" for tpr in tprs), f"{area_under(tprs):.2f}"]
                for name, tprs in models.items()
            ),
        ),
        f"The bank can afford to block at most {allowed}. Which model should it use?",
        why=f"The limit is an FPR of {limit / 100:.2f}. In that column {best} is ahead, "
        f"with {models[best][FPRS.index(limit)] / 100:.2f}.",
        options={name: meanings[name] for name in models}
        | {"Either: they will do equally well": any_point},
        reasons={
            "A higher AUC makes a model better at every threshold": by_auc,
            "Any model can reach any point if you move its threshold": any_point,
            highest: by_auc,
            "It catches more fraud at the rate that the bank can bear": RIGHT,
        },
        hints=[f"“{allowed}” is a limit on one of the two rates. Which columns are out of reach?"],
    )
