"""When one class is rare: the baseline, base rates, and the metrics that allow for them."""

import math
from functools import partial
from operator import add, truediv

import numpy as np

import course_lib as cl
from course_lib.authoring import Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .givens import cut, stretch, within
from .sections import BALANCED, BASE_RATES, TRAP, ZERO

LESSON = "02_choosing_a_metric"
SPOT = Objective(LESSON, "spot an accuracy that means nothing")
ALLOW = Objective(LESSON, "allow for the base rate")
WEIGH = Objective(LESSON, "weigh one error against the other")


def kind_and_rows(rng):
    kind = rng.choice(["horizontal line", "vertical line", "graphic", "text"])
    rows = stretch(rng, len(cl.data.page_blocks()), least=200)
    return (kind, rows) if sum(within(rows, cl.data.page_blocks().y_true) == kind) > 2 else None


@question(
    "The score to beat",
    "The majority baseline",
    SPOT,
    minutes=3,
    reread=TRAP,
    original=("horizontal line", None),
    draw=kind_and_rows,
)
def baseline_accuracy(givens):
    kind, rows = givens
    noun, s = kind.split()[-1], "" if kind == "text" else "s"
    name, is_kind = f"is_{noun}", within(rows, cl.data.page_blocks().y_true) == kind
    count = int(is_kind.sum())
    rare_share = min(is_kind.mean(), 1 - is_kind.mean())
    claimed = math.floor(99.75 - 100 * rare_share)  # too far below the answer to pass for it
    rare, solution = (
        (f"not {noun}", f'np.mean({name})  # always say "{noun}"')
        if is_kind.mean() > 0.5
        else (noun + s, f'np.mean(~{name})  # always say "not a {noun}"')
    )
    return Ask.number(
        Words(
            f"The next cell loads {len(is_kind):,} real blocks from scanned pages. `{name}` is "
            f"`True` for those that are {kind}{s}.",
            paper=f"Of {len(is_kind):,} real blocks from scanned pages, {count:,} are {kind}{s}.",
        ),
        f'Someone offers you a {noun} detector that is "{claimed}% accurate". What accuracy does '
        "the majority baseline get on these blocks?",
        Code(f'{name} = cl.data.page_blocks().y_true{cut(rows)} == "{kind}"', paper=""),
        by_hand=[
            f"{max(count, len(is_kind) - count)} / {len(is_kind)}  # the commoner answer's share"
        ],
        solution=solution,
        hints=[
            "The baseline gives every block the commoner of the two answers.",
            Words(
                "The mean of an array of `True` and `False` is the share that are `True`. Which "
                "blocks does the baseline get right?",
                paper="Which blocks does the baseline get right?",
            ),
        ],
        mistakes=[
            mistake(
                "Baseline from the rare class",
                f"This is the share of the blocks that are {rare}. The baseline always gives the "
                "commoner answer, so which blocks does it get right?",
                rare_share,
            ),
            m.COIN_BASELINE,
        ],
        rarer=[
            mistake(
                "Baseline taken as guessing",
                "This is what you get by guessing, each answer as often as it occurs. The "
                "majority baseline never guesses: it always gives the commoner answer.",
                rare_share**2 + (1 - rare_share) ** 2,
            ),
            mistake(
                "The claim for the baseline",
                "That is the detector's accuracy. What would you get with no detector at all?",
                claimed / 100,
            ),
            m.COUNT_FOR_FRACTION.giving(max(count, len(is_kind) - count)),
            m.RATIO_FOR_SHARE.giving(
                rare_share / (1 - rare_share), 1 - rare_share / (1 - rare_share)
            ),
        ],
    )


def share_of(hits, false_alarms):
    return hits / (hits + false_alarms) if hits + false_alarms else np.nan


def weighed(ill, healthy, found, alarms, share=share_of):
    """Precision, from the size of each class and the share of it that is flagged."""
    return share(ill * found, healthy * alarms)


def good_test_rare_disease(rng):
    """In percent. The test looks good, and yet most of its alarms are false."""
    ill, sensitivity, specificity = rng.randint(1, 6), rng.randint(70, 95), rng.randint(90, 98)
    surprising = ill * sensitivity < (100 - ill) * (100 - specificity)
    return (ill, sensitivity, specificity) if surprising else None


@question(
    "A positive test",
    "What a positive test is worth",
    ALLOW,
    minutes=5,
    points=2,
    reread=BASE_RATES,
    original=(2, 85, 97),
    draw=good_test_rare_disease,
)
def chance_infected(percents):
    base, sens, spec = (percent / 100 for percent in percents)
    return Ask.number(
        f"A rapid COVID test has a sensitivity of {sens:.2f} and a specificity of {spec:.2f}. A "
        f"school tests everyone, in a week when {base:.0%} of the pupils are infected.",
        "One pupil tests positive. What is the chance that this pupil is infected?",
        working=[
            f"hits = {base:.2f} * {sens:.2f}",
            f"false_alarms = {1 - base:.2f} * (1 - {spec:.2f})",
        ],
        solution="hits / (hits + false_alarms)",
        hints=[
            "Imagine 10,000 pupils. How many are infected, and how many are not?",
            "Count the positive tests in each group. What share of them all are infected pupils?",
        ],
        varied=partial(weighed, ill=base, healthy=1 - base, found=sens, alarms=1 - spec),
        mistakes=[
            m.BASE_RATE_IGNORED.saying(
                "This is the sensitivity: the chance of a positive test if you are infected. The "
                "question runs the other way, and depends on how rare infection is.",
                sens,
            ),
            m.BASE_RATE_IGNORED.saying(
                "This would be the answer if half the school were infected. Weigh the hits and "
                "the false alarms by the sizes of the two groups."
            ).when(ill=1, healthy=1),
            mistake(
                "Specificity for precision",
                "This is the specificity, which is about the healthy pupils alone.",
                spec,
            ),
            m.OVER_TOTAL.saying(
                "This is the share of the whole school who are infected and test positive. Divide "
                "by only those who test positive."
            ).when(share=lambda hits, _: hits),
            m.ALARMS_AMONG_ALL.saying(
                f"Close, but you took {1 - spec:.0%} of the whole school. Only the healthy pupils "
                "can be false alarms."
            ).when(healthy=1),
        ],
        rarer=[
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "Specificity is the share of the healthy who test negative. The false alarms are "
                "the rest of them."
            ).when(alarms=spec),
            m.MISSES_FOR_ALARMS.when(alarms=1 - sens),
            m.RATES_SWAPPED.when(found=spec, alarms=1 - sens),
            m.HITS_OVER_ALARMS.when(share=truediv),
            m.ALL_FLAGGED.saying(
                "This is the chance that a pupil tests positive. What share of those pupils "
                "are infected?"
            ).when(share=add),
            mistake(
                "The test ignored",
                "This is the chance before the test. A positive result raises it: by how much?",
                base,
            ),
            m.OTHER_RATE.saying(
                "This is the chance that a pupil who tests negative is healthy. The question "
                "is about one who tests positive.",
                weighed(1 - base, base, spec, 1 - sens),
            ),
            m.ACCURACY_INSTEAD.giving(base * sens + (1 - base) * spec),
        ],
    )


def both_classes(rng, size):
    y_true = [int(rng.random() < 0.35) for _ in range(size)]
    y_pred = [actual if rng.random() < 0.65 else 1 - actual for actual in y_true]
    return (y_true, y_pred) if 0 < sum(y_true) < size else None


def one_class(rng, size):
    return [rng.randint(0, 1)] * size, [rng.randint(0, 1) for _ in range(size)]


@question(
    "Balanced accuracy",
    "Balanced accuracy from labels",
    WEIGH,
    minutes=7,
    points=3,
    reread=BALANCED,
)
def balanced_accuracy():
    def balanced_accuracy(y_true, y_pred):
        """The accuracy that we would get if both classes were the same size."""
        y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
        on_positives, on_negatives = y_pred[y_true == 1], y_pred[y_true == 0]
        if len(on_positives) == 0 or len(on_negatives) == 0:
            return np.nan
        return (np.mean(on_positives == 1) + np.mean(on_negatives == 0)) / 2

    return Ask.function(
        "Write `balanced_accuracy(y_true, y_pred)` for lists of 0s and 1s. If `y_true` holds only "
        "one of the two classes, it is undefined: return `np.nan`.",
        solution=balanced_accuracy,
        inputs={"ordinary": both_classes, "undefined": one_class},
        case=cl.binary_counts,
        formula=lambda c: c.balanced_accuracy,
        hints=[
            "Mark the model on the real 1s and on the real 0s separately.",
            "Those two marks are recall and specificity. Take their plain mean.",
        ],
        mistakes=[
            m.ACCURACY_TRUSTED.saying(
                "This is plain accuracy, in which the bigger class has more say. Score each class "
                "separately, then average the two scores.",
                lambda c: c.accuracy,
            ),
            m.BRACKETS.saying(
                "Python divides before it adds, so only specificity was halved. Put the sum in "
                "brackets.",
                lambda c: c.recall + c.specificity / 2,
            ),
            m.PRECISION_IN_BALANCE.giving(
                lambda c: (c.precision + c.recall) / 2,
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "You averaged recall with the false positive rate, which rewards false alarms. "
                "Use the share of the negatives that were left alone."
            ),
            m.FP_FN_SWAPPED.saying(
                "You divided by the predicted classes, which gives precision and NPV. Divide by "
                "the actual classes."
            ),
            m.SUM_FOR_MEAN.saying(
                "You added recall and specificity, but did not halve the sum.",
                lambda c: c.recall + c.specificity,
            ),
            mistake(
                "Another mean for balanced accuracy",
                "You have recall and specificity, but you multiply them. Take their plain mean.",
                lambda c: c.recall * c.specificity,
                lambda c: (c.recall * c.specificity) ** 0.5,
                lambda c: 2 * c.specificity * share_of(c.recall, c.specificity),
            ),
            m.OVER_TOTAL.saying(
                "You divided TP and TN by all the cases. Divide each by the size of its own class.",
                lambda c: c.accuracy / 2,
            ),
            m.NPV_FOR_SPECIFICITY.giving(lambda c: (c.recall + c.npv) / 2),
            m.PRECISION_FOR_RECALL.giving(lambda c: (c.precision + c.specificity) / 2),
            mistake(
                "A missing class skipped",
                "With one class missing, you score the other alone. Half of the mean is "
                "undefined, so return `np.nan`.",
                lambda c: np.nanmean([c.recall, c.specificity]),
                reread=ZERO,
            ),
            mistake(
                "The model's answers taken for the classes",
                "You give NaN when the model always says the same. Such a model can still be "
                "marked: only `y_true` has to hold both classes.",
                lambda c: c.balanced_accuracy if 0 < c.tp + c.fp < c.total else np.nan,
                reread=ZERO,
            ),
            mistake(
                "Imbalance corrected twice",
                "You weigh each class's score by the size of the other class. Scoring the "
                "classes separately has already made them equal, so take the plain mean.",
                lambda c: (c.recall * (c.tn + c.fp) + c.specificity * (c.tp + c.fn)) / c.total,
            ),
        ],
    )


def rates(rng, size):
    return rng.randint(1, 40) / 100, rng.randint(50, 99) / 100, rng.randint(50, 99) / 100


def extreme_rates(rng, size):
    prevalence, sensitivity, specificity = rates(rng, size)
    return [
        (0.0, sensitivity, specificity),
        (1.0, sensitivity, specificity),
        (rng.randint(1, 9) / 10_000, sensitivity, specificity),
        (prevalence, 0.0, specificity),
        (prevalence, sensitivity, 1.0),
    ][size % 5]


def nobody_flagged(rng, size):
    rate = rng.randint(1, 99) / 100
    return [(0.0, rate, 1.0), (rate, 0.0, 1.0), (1.0, 0.0, rate)][size % 3]


@question(
    "Precision at any base rate",
    "Precision at any base rate",
    ALLOW,
    minutes=7,
    points=3,
    reread=BASE_RATES,
    needs=[chance_infected],
)
def precision_at():
    def precision_at(prevalence, sensitivity, specificity):
        """The chance that a case is positive, given that the test says so."""
        found = prevalence * sensitivity
        flagged = found + (1 - prevalence) * (1 - specificity)
        return found / flagged if flagged > 0 else np.nan

    return Ask.function(
        f"Turn question {chance_infected} into a function, so that you can move a test from one "
        "place to another. `precision_at(prevalence, sensitivity, specificity)` gets three "
        "fractions and returns the precision. If nobody would test positive, return `np.nan`.",
        solution=precision_at,
        inputs={"ordinary": rates, "extreme rates": extreme_rates, "undefined": nobody_flagged},
        hints=[
            "Work in shares of the whole population. The hits are `prevalence * sensitivity`.",
            "The healthy share is `1 - prevalence`. What part of it tests positive?",
        ],
        mistakes=[
            m.BASE_RATE_IGNORED.saying(
                "You return the sensitivity, whatever the prevalence. Precision also depends on "
                "how many false alarms the hits are mixed with.",
                lambda base, sens, spec: sens,
            ),
            m.BASE_RATE_IGNORED.saying(
                "This is right only when the prevalence is one half. Weigh the hits by the share "
                "who are ill, and the false alarms by the share who are not.",
                lambda base, sens, spec: share_of(sens, 1 - spec),
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "Specificity is the share of the healthy who test negative. The false alarms are "
                "the rest of them.",
                lambda base, sens, spec: share_of(base * sens, (1 - base) * spec),
            ),
            m.ALARMS_AMONG_ALL.giving(lambda base, sens, spec: share_of(base * sens, 1 - spec)),
            m.OVER_TOTAL.saying(
                "These are the hits as a share of everyone. Divide by the share who test positive.",
                lambda base, sens, spec: base * sens,
            ),
            m.UNDEFINED_FOR_0.saying(
                "When there are false alarms and no hits, precision is 0. It is undefined only "
                "when nobody tests positive: test the bottom of the fraction, and nothing else."
            ),
            m.MISSES_FOR_ALARMS.giving(
                lambda base, sens, spec: weighed(base, 1 - base, sens, 1 - sens)
            ),
            m.RATES_SWAPPED.giving(lambda base, sens, spec: precision_at(base, spec, sens)),
            m.HITS_OVER_ALARMS.giving(
                lambda base, sens, spec: weighed(base, 1 - base, sens, 1 - spec, truediv)
            ),
            m.ALL_FLAGGED.giving(
                lambda base, sens, spec: weighed(base, 1 - base, sens, 1 - spec, add)
            ),
            m.ACCURACY_INSTEAD.giving(lambda base, sens, spec: base * sens + (1 - base) * spec),
        ],
    )


def counts_and_beta(rng, size):
    counts = [rng.randint(1, size) for _ in range(3)]
    return *counts, rng.choice([0.25, 0.5, 1.5, 2, 3])


def some_counts_zero(rng, size):
    tp, fp, fn, beta = counts_and_beta(rng, size)
    counts = [(tp, fp, 0), (tp, 0, fn), (0, fp, fn), (0, 0, fn), (0, fp, 0), (tp, 0, 0)][size % 6]
    return *counts, beta


def through_precision_and_recall(tp, fp, fn, beta):
    if tp + fp + fn == 0:
        return np.nan
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def guarding_only_the_two(tp, fp, fn, beta):
    """Precision and recall are safe, but F-beta still divides by 0 when both are 0."""
    if (tp + fp == 0) != (tp + fn == 0):
        return 0
    return through_precision_and_recall(tp, fp, fn, beta)


@question("F-beta", "F-beta from counts", WEIGH, minutes=7, points=3, reread="F-beta")
def fbeta():
    def fbeta(tp, fp, fn, beta):
        """F-beta. A beta above 1 leans towards recall, and one below 1 towards precision."""
        top = (1 + beta**2) * tp
        bottom = top + beta**2 * fn + fp
        return top / bottom if bottom > 0 else np.nan

    def with_weight(weight=lambda beta: beta**2, power=1):
        return lambda tp, fp, fn, beta: fbeta(tp, fp, fn, weight(beta) ** (power / 2))

    not_squared = mistake(
        "Beta not squared",
        "You used beta where the formula has beta squared. With beta at 2, a miss counts as four "
        "false alarms.",
    ).when(weight=lambda beta: beta)
    return Ask.function(
        "Write `fbeta(tp, fp, fn, beta)`, which works from the counts. When all three counts are "
        "0, return `np.nan`.",
        Words(
            "Before you check it, test it yourself: with a large `beta`, it should come out close "
            "to the recall.",
            paper="",
        ),
        solution=fbeta,
        inputs={
            "ordinary": counts_and_beta,
            "some counts 0": some_counts_zero,
            "undefined": lambda rng, size: (0, 0, 0, rng.randint(1, 40) / 10),
        },
        hints=[
            "In Python, beta squared is `beta**2`. The sign `^` means something else.",
            "A large beta should make the misses count for more. Which count is the misses?",
        ],
        varied=with_weight,
        mistakes=[
            mistake(
                "Beta inverted",
                "Your score leans towards precision as beta grows. Beta squared belongs with the "
                "misses, FN, and not with FP.",
            ).when(power=-1),
            not_squared,
            not_squared.saying("You doubled beta: `beta * 2`. Its square is `beta**2`.").when(
                weight=lambda beta: beta * 2
            ),
            mistake("Beta ignored", "This is F1, whatever beta is.", with_weight(lambda _: 1)),
            m.UNDEFINED_FOR_0.saying(
                "With errors and no true positives, F-beta is 0. It is undefined only when all "
                "three counts are 0. Precision and recall run into 0/0 sooner than that; the "
                "formula with counts does not.",
                lambda *arguments: fbeta(*arguments) or np.nan,
                through_precision_and_recall,
                guarding_only_the_two,
            ),
            m.F1_AS_MEAN.saying(
                "You take a weighted mean of precision and recall as they are. F-beta is their "
                "weighted harmonic mean.",
                lambda tp, fp, fn, b: (share_of(tp, fp) + b**2 * share_of(tp, fn)) / (1 + b**2),
            ),
            mistake(
                "F-beta without its factor",
                "TP is multiplied by 1 + beta squared, both above and below the line. Try a "
                "perfect model: it should get 1.",
                lambda tp, fp, fn, b: fbeta(tp, fp, fn, b) / (1 + b**2),
                lambda tp, fp, fn, b: (1 + b**2) * share_of(tp, b**2 * fn + fp),
                lambda tp, fp, fn, b: share_of(tp, b**2 * fn + fp),
                lambda tp, fp, fn, b: share_of(2 * tp, b**2 * fn + fp),
            ),
        ],
    )


@question("A 99% accurate failure", "A 99% accurate failure", SPOT, minutes=10)
def accurate_failure():
    return Ask.written(
        "Invent a robot that is at least 99% accurate and a complete failure at its job. Give it "
        "a job of your own, not sorting packages or spam.",
        "In a short paragraph, say what the positive class is, give TP, FP, FN and TN for 10,000 "
        "cases, and show the accuracy. Then name a metric that exposes the failure, work it out, "
        "and say why it suits this job.",
        solution="My robot lifeguard watches 10,000 swimmers, and a swimmer in trouble is the "
        "positive class. There are 20 of those. It raises 11 alarms, so that TP = 1, FP = 10, "
        "FN = 19 and TN = 9,970. Its accuracy is 9,971 / 10,000, or 99.7%, because nearly "
        "everybody is fine. Recall exposes it: 1 / 20 = 0.05. Recall suits the job because it "
        "looks only at the swimmers in trouble, and a miss may be a drowning while a false alarm "
        "is only a wasted swim.",
        hints=[
            "Look for a job where the thing to be found is very rare.",
            "At 99% accuracy, you have 100 errors to spend on 10,000 cases.",
        ],
        rubric={
            "Names a job of their own and its positive class": 1,
            "Gives four counts that add up to 10,000, with an accuracy of at least 0.99": 1,
            "Works out a metric that is poor for these counts": 1,
            "Ties that metric to what the errors cost in this job": 1,
        },
    )
