"""From scores to predictions, and from every threshold to the ROC curve."""

from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase

import numpy as np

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
from .givens import Scored, between_scores, in_words, no_ties, on_a_score, table, ties
from .sections import NEGATIVES, RECALL, THRESHOLDS

LESSON = "03_roc_curve"
PREDICT = Objective(LESSON, "turn scores into predictions")
BUILD = Objective(LESSON, "build and read an ROC curve")
COMPARE = Objective(LESSON, "compare models, and know the curve's limits")
BY_HAND = "Building the curve by hand"
AXES_SWAPPED = mistake(
    "ROC axes swapped",
    "You have both rates, in the wrong order. FPR is the horizontal axis, so it comes first.",
    does=lambda f, c: f(c)[::-1],
)


def scores_table(cases, corner):
    decimals = 1 if all(score == round(score, 1) for score in cases.scores) else 2
    return table(
        [corner, *ascii_lowercase[: len(cases.scores)]],
        ["**truth**", *cases.y_true],
        ["**score**", *(f"{score:.{decimals}f}" for score in cases.scores)],
    )


def scores_of(cases, label):
    """{letter in the table: score} for one class."""
    rows = zip(ascii_lowercase, cases.y_true, cases.scores)
    return {letter: score for letter, actual, score in rows if actual == label}


def listed(words):
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def loans(rng):
    """A fair model. One positive scores just 0.6, others more and less, and one pair is a tie."""
    count = rng.randint(4, 8)
    found = rng.randint(2, count - 1)
    high, low = range(65, 100, 5), range(5, 60, 5)
    positives = [60, *rng.sample(high, found - 1), *rng.sample(low[3:], count - found)]
    free = [score for score in (*low, *high) if score not in positives]
    negatives = [rng.choice(positives), *rng.sample(free, rng.randint(3, min(5, 11 - count)))]
    rows = [(score / 100, 1) for score in positives] + [(score / 100, 0) for score in negatives]
    scores, y_true = zip(*sorted(rows, reverse=True))
    is_fair_model = np.greater.outer(positives, negatives).mean() > 0.55
    return Scored(y_true, scores, 0.6) if is_fair_model else None


LOANS = Story(
    "loans",
    original=Scored(
        (1, 0, 1, 1, 0, 0, 1, 0, 0), (0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1), 0.6
    ),
    draw=loans,
    scene=lambda cases: [
        f"A model scores {in_words(len(cases.scores))} loan applications. The positive class, 1, "
        "is a loan that was not repaid.",
        scores_table(cases, "application"),
    ],
)


def back_to_the_loans(cases):
    return f"Go back to the {in_words(len(cases.scores))} loans of question {SCENE_QUESTION}."


@question(
    "One threshold", "Recall at one threshold", PREDICT, minutes=2, reread=THRESHOLDS, story=LOANS
)
def recall_at_60(cases):
    def recall(flags=np.greater_equal, rate=lambda c: c.recall):
        return rate(replace(cases, flags=flags).counts)

    c, positives = cases.counts, scores_of(cases, 1)
    found = [letter for letter, score in positives.items() if score >= cases.threshold]
    missed = [letter for letter in positives if letter not in found]
    return Ask.number(
        f"What is the recall at a threshold of {cases.threshold}?",
        again=back_to_the_loans(cases),
        solution=f"{c.tp} / {len(positives)}  # {listed(found)} are flagged; {listed(missed)} "
        f"{'is' if c.fn == 1 else 'are'} missed",
        varied=recall,
        hints=[
            "List the applications that are flagged. What happens to a score of exactly "
            f"{cases.threshold}?",
            "Of the loans that were not repaid, what share is on your list?",
        ],
        mistakes=[
            m.GREATER_FOR_AT_LEAST.saying(
                f"You left out application {found[-1]}. A score that equals the threshold is "
                "flagged too."
            ).when(flags=np.greater),
            m.PRECISION_FOR_RECALL.saying(
                "This is precision: you divided by the flagged applications. Recall divides by "
                "the actual positives.",
                reread=RECALL,
            ).when(rate=lambda c: c.precision),
            m.OVER_TOTAL.saying(
                f"You divided by all {in_words(c.total)}. Recall looks only at the actual "
                "positives.",
                reread=RECALL,
            ).when(rate=lambda c: c.tp / c.total),
        ],
        rarer=[
            mistake(
                "Half a flag at the threshold",
                "A case is flagged or it is not, and a score that equals the threshold is. Half "
                "points are for tied pairs in the AUC.",
                (c.tp - 0.5) / len(positives),
            ),
            m.ACCURACY_INSTEAD.when(rate=lambda c: c.accuracy),
            m.COUNT_FOR_FRACTION.saying(
                "That is how many were found. Recall also says out of how many.", c.tp
            ),
            m.ALL_ALARMS.saying(
                "You have every flagged application on top. Count only those that were not repaid.",
                (c.tp + c.fp) / (c.tp + c.fn),
                (c.tp + c.fp) / c.total,
            ),
        ],
    )


EXAMPLE_A = Story(
    "example_a",
    original=Scored((1, 0, 0, 0, 1, 1), (0.45, 0.30, 0.55, 0.25, 0.35, 0.55)),
    scene=lambda cases: [
        f"A model scores {in_words(len(cases.scores))} cases. The positive class is 1.",
        scores_table(cases, "case"),
    ],
)


def back_to_example_a(cases):
    return f"Go back to the {in_words(len(cases.scores))} cases of question {SCENE_QUESTION}."


@question(
    "Two thresholds",
    "FPR and TPR at two thresholds",
    BUILD,
    minutes=4,
    points=2,
    reread=BY_HAND,
    story=EXAMPLE_A,
)
def example_a_rates(cases):
    high, low = 0.5, 0.43

    def rates(pair, thresholds=(high, low), flags=np.greater_equal):
        counts = [Scored(cases.y_true, cases.scores, t, flags).counts for t in thresholds]
        return [rate for c in counts for rate in pair(c)]

    def point(c):
        return c.fpr, c.recall

    fractions = rates(lambda c: (f"{c.fp} / {c.fp + c.tn}", f"{c.tp} / {c.tp + c.fn}"))
    return Ask.number(
        Words(
            f"Work out the false positive rate and the true positive rate at a threshold of "
            f"{high}, and again at {low}. Give a list of four numbers: FPR and TPR at {high}, then "
            f"FPR and TPR at {low}.",
            paper=f"Work out the false positive rate and the true positive rate at a threshold of "
            f"{high}, and again at {low}.",
        ),
        again=back_to_example_a(cases),
        blanks=[f"{rate} at {at}" for at in (high, low) for rate in ("FPR", "TPR")],
        solution=f"[{', '.join(fractions)}]",
        hints=[
            "For each threshold, list the cases whose score is at or above it.",
            "The FPR is the share of the real 0s on your list. The TPR is the share of the real "
            "1s.",
        ],
        mistakes=[
            AXES_SWAPPED.saying(
                "You have the right rates, with the TPR first. In each pair, give the FPR first.",
                rates(lambda c: (c.recall, c.fpr)),
            ),
            mistake(
                "Thresholds in the other order",
                f"You have the right two pairs, but the pair for {high} comes first. Lowering the "
                "threshold flags more cases, so neither rate can fall.",
                rates(point, thresholds=(low, high)),
            ),
            m.LOW_SCORES_FLAGGED.giving(rates(point, flags=np.less)),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "You gave specificity, the share of the negatives that are left alone. The false "
                "positive rate is the share that are flagged.",
                rates(lambda c: (c.specificity, c.recall)),
                reread=NEGATIVES,
            ),
            m.FPR_FROM_PRECISION.saying(
                "You divided the false alarms by the flagged cases. The false positive rate "
                "divides them by the actual negatives.",
                rates(lambda c: (1 - c.precision, c.recall)),
                rates(lambda c: (1 - c.precision, c.precision)),
            ),
            m.PRECISION_FOR_RECALL.saying(
                "You divided the hits by the flagged cases, which gives precision. The true "
                "positive rate divides them by the actual positives.",
                rates(lambda c: (c.fpr, c.precision)),
            ),
            m.OVER_TOTAL.saying(
                "You divided by all the cases. Each rate looks inside one actual class.",
                rates(lambda c: (c.fp / c.total, c.tp / c.total)),
            ),
        ],
    )


def without_labels(draw):
    return lambda rng, size: (drawn := draw(rng, size)) and drawn[1:]


def any_numbers(rng, size):
    """The threshold is above 1 at odd sizes, and below 0 at even ones. No score equals it."""
    scores = [tenths / 10 for tenths in rng.sample(range(-49, 50, 2), size)]
    threshold = rng.choice([2, 3] if size % 2 else [-2, -1])
    return (scores, threshold) if min(scores) < threshold < max(scores) else None


def overwritten(scores, threshold, ones_first):
    """Each pass writes over the scores, so the second takes the first's predictions for scores."""
    passes = [(np.greater_equal, 1), (np.less, 0)]
    scores = np.array(scores)
    for chosen, prediction in passes if ones_first else passes[::-1]:
        scores[chosen(scores, threshold)] = prediction
    return scores


@question(
    "From scores to predictions",
    "From scores to predictions",
    PREDICT,
    minutes=3,
    points=3,
    reread=THRESHOLDS,
)
def predict():
    def predict(scores, threshold):
        """A prediction, 0 or 1, for each score."""
        return [int(score >= threshold) for score in scores]

    return Ask.function(
        "Write `predict(scores, threshold)`. It returns a list with a 1 for each case that is "
        "flagged and a 0 for each that is not. The scores and the threshold can be any numbers, "
        "even below 0 or above 1.",
        solution=predict,
        inputs={
            "ordinary": without_labels(between_scores),
            "ties": without_labels(on_a_score),
            "outside 0 to 1": any_numbers,
        },
        hints=[
            "Compare each score with the threshold. `int(True)` is 1.",
            "What should happen when the two are equal?",
        ],
        mistakes=[
            m.GREATER_FOR_AT_LEAST.giving(np.greater),
            m.LOW_SCORES_FLAGGED.giving(np.less, np.less_equal),
            m.CUT_AT_HALF.giving(lambda scores, threshold: np.greater_equal(scores, 0.5)),
            mistake(
                "Scores for predictions",
                "You return the scores that are flagged, or their places. Give one entry for "
                "every case: a 1 or a 0.",
                lambda scores, t: [s for s in scores if s >= t],
                lambda scores, t: [i for i, s in enumerate(scores) if s >= t],
                lambda scores, t: [s * (s >= t) for s in scores],
            ),
            mistake(
                "Predictions compared again",
                "You write 1s or 0s over the scores, and then compare those with the threshold "
                "too. Keep the predictions in a list of their own.",
                lambda scores, t: overwritten(scores, t, ones_first=True),
                lambda scores, t: overwritten(scores, t, ones_first=False),
            ),
        ],
    )


def labels_by_value(s):
    flagged = [s.y_true[list(s.scores).index(x)] for x in s.scores if x >= s.threshold]
    return [flagged.count(label) / list(s.y_true).count(label) for label in (0, 1)]


@question(
    "One point of the curve",
    "One point of the ROC curve",
    BUILD,
    minutes=7,
    points=3,
    reread=BY_HAND,
)
def roc_point():
    def roc_point(y_true, scores, threshold):
        """The point (x, y) that this threshold makes on the ROC plot."""
        y_true, flagged = np.asarray(y_true), np.asarray(scores) >= threshold
        return np.mean(flagged[y_true == 0]), np.mean(flagged[y_true == 1])

    return Ask.function(
        "Write `roc_point(y_true, scores, threshold)`. It returns that threshold's point on the "
        "ROC plot, as a pair: the horizontal coordinate first, then the vertical one. `y_true` "
        "always holds both 0s and 1s.",
        solution=roc_point,
        inputs={"ordinary": between_scores, "ties": on_a_score},
        case=Scored,
        formula=lambda s: (s.counts.fpr, s.counts.recall),
        hints=[
            "The false positive rate runs across the plot, and the true positive rate up it.",
            "Each is the share that is flagged: one among the real 0s, the other among the real "
            "1s.",
        ],
        mistakes=[
            AXES_SWAPPED,
            m.GREATER_FOR_AT_LEAST,
            m.LOW_SCORES_FLAGGED,
            m.FPR_FROM_PRECISION.saying(
                "You divided the false alarms by the flagged cases. The false positive rate "
                "divides them by the actual negatives.",
                lambda s: (1 - s.counts.precision, s.counts.recall),
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "Your first number is specificity. The plot uses the share of the negatives that "
                "are flagged, which is 1 − specificity.",
                lambda s: (s.counts.specificity, s.counts.recall),
                reread=NEGATIVES,
            ),
            m.OVER_TOTAL.saying(
                "You divided by all the cases. Each rate looks inside one actual class.",
                lambda s: np.divide([s.counts.fp, s.counts.tp], s.counts.total),
            ),
            m.LABEL_BY_VALUE.giving(labels_by_value),
            m.CUT_AT_HALF,
            m.PRECISION_FOR_RECALL.saying(
                "You divided the hits by the flagged cases, which gives precision. The true "
                "positive rate divides them by the actual positives.",
                lambda s: (s.counts.fpr, s.counts.precision),
                lambda s: (1 - s.counts.precision, s.counts.precision),
                reread=RECALL,
            ),
            m.COUNT_FOR_FRACTION.saying(
                "You have the counts, FP and TP. The plot needs each as a share of its class.",
                lambda s: (s.counts.fp, s.counts.tp),
            ),
            m.FP_FN_SWAPPED.saying(
                "Your FP and FN have changed places. A false positive is a real 0 that is flagged.",
                lambda s: (1 - s.counts.npv, s.counts.precision),
                lambda s: (1 - s.counts.recall, s.counts.recall),
            ),
            mistake(
                "Each count over the other class",
                "You divide the false alarms by the positives, and the hits by the negatives. "
                "Each belongs over the class that it came from.",
                lambda s: (
                    s.counts.fp / sum(s.y_true),
                    s.counts.tp / (len(s.y_true) - sum(s.y_true)),
                ),
            ),
            m.OTHER_RATE.saying(
                "Your second number is the share of the positives that are missed. The plot uses "
                "the share that are flagged.",
                lambda s: (s.counts.fpr, 1 - s.counts.recall),
            ),
            mistake(
                "The threshold on an axis",
                "The threshold is on neither axis. It decides which cases are flagged, and the "
                "point is the two rates that follow.",
                lambda s: (s.threshold, s.counts.recall),
            ),
        ],
    )


def die_and_rarity(rng):
    """The die's sides, the lowest roll that opens a suitcase, and one in how many is positive."""
    sides = rng.choice([4, 6, 6, 8, 12, 20])
    lowest = rng.randint(3, sides)
    is_coin = 2 * (sides - lowest + 1) == sides
    return None if is_coin else (sides, lowest, rng.randrange(30, 100, 10))


def with_article(number):
    return f"{'an' if in_words(number).startswith('e') else 'a'} {in_words(number)}"


@question(
    "Spot the error",
    "Where a guesser lands",
    BUILD,
    minutes=3,
    points=2,
    reread="The chance diagonal",
    original=(6, 6, 50),
    draw=die_and_rarity,
)
def die_guesser(givens):
    sides, lowest, one_in = givens
    opened = Fraction(sides - lowest + 1, sides)
    die = "a die" if sides == 6 else f"{with_article(sides)}-sided die"
    roll = with_article(lowest) + " or higher" * (lowest < sides)
    diagonal = mistake(
        "One guesser taken for the diagonal",
        "One rule makes one confusion matrix, and so one point. It takes every rate of guessing, "
        "from never to always, to fill the line.",
    )
    coin = mistake(
        "Guessing taken as fifty-fifty",
        "That is true of a fair coin. This inspector says “positive” "
        f"{'less' if opened < 0.5 else 'more'} often than a coin does.",
    )
    rarity = mistake(
        "Prevalence put into a rate",
        "The true positive rate looks only at the positives, so it does not matter how rare they "
        "are. The die cannot see inside the suitcase.",
    )
    return Ask.choice(
        f"A lazy inspector rolls {die} for each suitcase, and opens it on {roll}. One suitcase in "
        f'{in_words(one_in)} holds something forbidden. A report says: *"He is guessing, so on '
        'the ROC plot he is the diagonal."*',
        "Over many suitcases, where is he on the plot?",
        why=f"The die cannot see inside. He opens {opened} of the harmless suitcases, which "
        f"is his FPR, and {opened} of the others, which is his TPR.",
        options={
            f"At the point ({opened}, {opened})": RIGHT,
            "At the point (1/2, 1/2)": coin,
            f"At the point ({opened}, 1/{one_in})": rarity,
            "All along the diagonal": diagonal,
        },
        reasons={
            "A guess is as likely to be right as it is to be wrong": coin,
            "The rarer the positives are, the smaller the share he finds": rarity,
            "He opens the same fixed share of each kind of suitcase": RIGHT,
            "A single way of guessing covers every false positive rate": diagonal,
        },
        hints=["What share of the harmless suitcases does he open? And of the others?"],
    )


def curve(thresholds, flags=np.greater_equal):
    """A wrong `roc_points`, which stops at `thresholds(scores)`."""

    def wrong(y_true, scores):
        counts = [Scored(y_true, scores, stop, flags).counts for stop in thresholds(scores)]
        return [c.fpr for c in counts], [c.recall for c in counts]

    return wrong


def downwards(scores):
    return [np.inf, *sorted(set(scores), reverse=True)]


def case_by_case(order):
    """A curve that takes one step for each case, even where scores are tied."""

    def wrong(y_true, scores):
        ranked = np.asarray(y_true)[order(np.asarray(scores), y_true)]
        return [np.append(0, np.cumsum(ranked == k)) / np.sum(ranked == k) for k in (0, 1)]

    return wrong


@question(
    "The whole curve",
    "The whole ROC curve",
    BUILD,
    minutes=10,
    points=3,
    reread=BY_HAND,
    needs=[roc_point],
)
def roc_points():
    def roc_points(y_true, scores):
        """The ROC curve, as a list of FPRs and a list of TPRs."""
        thresholds = [np.inf, *sorted(set(scores), reverse=True)]
        points = [roc_point(y_true, scores, threshold) for threshold in thresholds]
        return [fpr for fpr, _ in points], [tpr for _, tpr in points]

    return Ask.function(
        "Write `roc_points(y_true, scores)`. It returns two lists: the false positive rates, and "
        "the true positive rates. Start with the point where nothing is flagged. Then add one "
        "point for each different score, from the highest to the lowest.",
        "For example, `roc_points([1, 0, 1], [0.9, 0.5, 0.2])` is `([0, 0, 1, 1], [0, 0.5, 0.5, "
        "1])`. `y_true` always holds both classes, and you may call your `roc_point`.",
        solution=roc_points,
        inputs={"ordinary": no_ties, "ties": ties},
        hints=[
            "`sorted(set(scores), reverse=True)` gives each different score once, highest first.",
            "A threshold of `np.inf` flags nothing. Put it in front.",
        ],
        mistakes=[
            m.END_MISSING.giving(curve(lambda s: downwards(s)[1:])),
            m.END_MISSING.saying(
                "Your curve stops before (1, 1). The lowest score is a threshold too, and it "
                "flags everything.",
                curve(lambda s: downwards(s)[:-1]),
            ),
            m.END_MISSING.saying(
                "Your first threshold is 1, which still flags a score of 1. Begin above every "
                "score.",
                curve(lambda s: [1, *downwards(s)[1:]]),
            ),
            m.GREATER_FOR_AT_LEAST.saying(
                f"Your curve never reaches (1, 1). {m.GREATER_FOR_AT_LEAST.message}",
                curve(downwards, np.greater),
            ),
            mistake(
                "Curve in reverse order",
                "You have the right points, but you raise the threshold as you go. Lower it "
                "instead, so that the curve runs from (0, 0) to (1, 1).",
                curve(lambda s: downwards(s)[::-1]),
                curve(lambda s: [np.inf, *sorted(set(s))]),
            ),
            AXES_SWAPPED.saying(
                "Your two lists have changed places. The false positive rates come first."
            ),
            mistake(
                "A list of points",
                "These are the right points, as one list of pairs. Return two lists instead: all "
                "the FPRs, and then all the TPRs.",
                lambda y_true, scores: np.transpose(curve(downwards)(y_true, scores)),
            ),
            mistake(
                "Scores sorted without their labels",
                "You sorted the scores, and left `y_true` as it was, so each label now sits "
                "beside another case's score. Sort a copy, with `sorted`, for the thresholds.",
                lambda y_true, scores: curve(downwards)(y_true, sorted(scores)[::-1]),
            ),
            mistake(
                "A point repeated at a tie",
                "A score that occurs twice gives you the same point twice. Use each different "
                "score once.",
                curve(lambda s: [np.inf, *sorted(s, reverse=True)]),
            ),
            mistake(
                "Tied scores split into steps",
                "You take one step for each case. No threshold can part two equal scores, so they "
                "make a single, slanted step.",
                case_by_case(lambda s, y: np.argsort(-s, kind="stable")),
                case_by_case(lambda s, y: np.argsort(s, kind="stable")[::-1]),
                case_by_case(lambda s, y: np.lexsort((y, s))[::-1]),
            ),
            m.OUT_OF_ORDER.giving(
                curve(lambda s: [np.inf, *s]), curve(lambda s: [np.inf, *dict.fromkeys(s)])
            ),
            m.GRID.giving(
                curve(lambda s: np.linspace(1, 0, 11)),
                curve(lambda s: [np.inf, *np.linspace(1, 0, 11)]),
            ),
            mistake(
                "An end of the curve twice",
                "You add (1, 1) yourself, but the lowest score has already flagged everything.",
                curve(lambda s: [*downwards(s), -np.inf]),
            ),
            mistake(
                "Only the positives as thresholds",
                "You stop only at the scores of the positives. A negative's score makes a point "
                "too: a step to the right.",
                lambda y, s: curve(lambda _: downwards(np.compress(y, s)))(y, s),
            ),
        ],
    )


@question("Which threshold?", "The curve does not pick the threshold", COMPARE, minutes=9)
def which_threshold():
    return Ask.written(
        "A colleague has one model that spots smoke in camera images. It will be used both to "
        "wake a sleeping family and to set off the sprinklers in a rare-book library, where a "
        'second, slower alarm is already fitted. She says: *"The ROC curve gives us the best '
        'threshold: the point nearest the top left corner. We will use it for both."*',
        "Reply in a short paragraph. What does the curve tell her, and what does it leave out? "
        "Which way would you move the threshold in each place, and what would that do to the two "
        "rates?",
        solution="The curve shows which pairs of TPR and FPR the model can offer, but not which "
        "pair we should want. That depends on what each error costs and on how rare fires are, and "
        "the curve knows neither. In the home a miss can kill and a false alarm costs some sleep, "
        "so I would lower the threshold: both TPR and FPR rise. In the library a false alarm ruins "
        "the books, almost every image is free of fire, and another alarm backs this one up, so I "
        "would raise it: both rates fall.",
        hints=["In each place, what happens after a false alarm? And after a miss?"],
        rubric={
            "Says that the curve shows the trade-offs, and does not choose among them": 1,
            "Names both things it leaves out: the errors' costs, and how rare fires are": 1,
            "Argues from the costs for a direction in each place": 1,
            "Says that TPR and FPR both rise as the threshold falls, or the reverse": 1,
        },
    )
