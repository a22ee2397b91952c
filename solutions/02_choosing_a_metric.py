"""Marking scheme for assignment 02."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

TRAP = "The accuracy trap"
MISSES = "When misses cost most"
ZERO = "01_confusion_matrix#When the denominator is zero"
BETAS = [0.25, 0.5, 1.5, 2, 3]
NO_HITS = (
    "With errors and no true positives, F-beta is 0. It is undefined only when all three counts "
    "are 0. Precision and recall run into 0/0 sooner than that; the formula with counts does not."
)


def both_classes(rng, size):
    y_true = [int(rng.random() < 0.35) for _ in range(size)]
    y_pred = [actual if rng.random() < 0.65 else 1 - actual for actual in y_true]
    return (y_true, y_pred) if 0 < sum(y_true) < size else None


def one_class(rng, size):
    return [rng.randint(0, 1)] * size, [rng.randint(0, 1) for _ in range(size)]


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


def counts_and_beta(rng, size):
    return rng.randint(1, size), rng.randint(1, size), rng.randint(1, size), rng.choice(BETAS)


def some_counts_zero(rng, size):
    tp, fp, fn, beta = counts_and_beta(rng, size)
    counts = [(tp, fp, 0), (tp, 0, fn), (0, fp, fn), (0, 0, fn), (0, fp, 0), (tp, 0, 0)][size % 6]
    return *counts, beta


def no_counts(rng, size):
    return 0, 0, 0, rng.randint(1, 40) / 10


def weighing_a_miss_as(weight):
    """F-beta, with `weight(beta)` in the place of beta squared."""

    def wrong(tp, fp, fn, beta):
        return cl.BinaryCounts(tp=tp, fp=fp, fn=fn, tn=1).fbeta(weight(beta) ** 0.5)

    return wrong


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


def share_of(hits, false_alarms):
    return hits / (hits + false_alarms) if hits + false_alarms else np.nan


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "baseline_accuracy",
            "The majority baseline",
            reread=TRAP,
            hints=[
                "The baseline gives every block the commoner of the two answers.",
                "`np.mean(is_line)` is the share of the blocks that are lines.",
            ],
            mistakes=[
                Mistake(
                    "Baseline from the rare class",
                    "This is the share of the blocks that are lines. The baseline always gives "
                    "the commoner answer, so which blocks does it get right?",
                    wrong=lambda is_line: is_line.mean(),
                ),
                Mistake(
                    "Baseline taken as a coin toss",
                    "A coin gets half right. Always giving the commoner answer does far better "
                    "when the classes differ in size.",
                    wrong=0.5,
                ),
            ],
        ),
        Choice(
            "photo_search",
            "A metric for a picture search",
            points=2,
            reread="When false alarms cost most",
            hints=[
                "Describe a false positive and a false negative here. Which annoys the visitor?"
            ],
            mistakes=[
                Mistake(
                    "Accuracy trusted under imbalance",
                    "Nearly every photo is not a cat and is not shown. Those easy true negatives "
                    "would swamp the twenty results that the visitor sees.",
                    wrong=["B", "D", 2],
                    reread=TRAP,
                ),
                Mistake(
                    "The cheaper error guarded against",
                    "With two million cats and twenty places, almost every cat is left out "
                    "whatever you do, and nobody notices.",
                    wrong=["C", 1],
                ),
                Mistake(
                    "Both errors priced the same",
                    "One of the two errors makes the visitor leave. The other passes unnoticed.",
                    wrong=3,
                ),
            ],
        ),
        Number(
            "chance_infected",
            "What a positive test is worth",
            points=2,
            reread="Base rates",
            hints=[
                "Imagine 10,000 pupils. How many are infected, and how many are not?",
                "Count the positive tests in each group. What share of them all are infected "
                "pupils?",
            ],
            mistakes=[
                Mistake(
                    "Base rate ignored",
                    "This is the sensitivity: the chance of a positive test if you are infected. "
                    "The question runs the other way, and depends on how rare infection is.",
                    wrong=0.85,
                ),
                Mistake(
                    "Base rate ignored",
                    "This would be the answer if half the school were infected. Weigh the hits "
                    "and the false alarms by the sizes of the two groups.",
                    wrong=0.85 / 0.88,
                ),
                Mistake(
                    "Specificity for precision",
                    "This is the specificity, which is about the healthy pupils alone.",
                    wrong=0.97,
                ),
                Mistake(
                    "Dividing by the total",
                    "This is the share of the whole school who are infected and test positive. "
                    "Divide by only those who test positive.",
                    wrong=0.02 * 0.85,
                ),
                Mistake(
                    "False alarms counted among everyone",
                    "Close, but you took 3% of the whole school. Only the healthy pupils can be "
                    "false alarms.",
                    wrong=share_of(0.02 * 0.85, 0.03),
                ),
            ],
        ),
        Choice(
            "robot",
            "The fragile-package robot",
            points=2,
            reread="The warehouse robot",
            hints=["Which column holds the crushed packages? Work out each robot's bill."],
            mistakes=[
                Mistake(
                    "Accuracy trusted under imbalance",
                    "Accuracy and F1 count a crushed package and a needless check as one error "
                    "each. Here one of them costs eighty times as much as the other.",
                    wrong=["A", 1],
                ),
                Mistake(
                    "Recall maximised on its own",
                    "The robot with the highest recall gets it by flagging every package. It "
                    "sorts nothing, and cheap errors add up.",
                    wrong=["C", 3],
                    reread=MISSES,
                ),
                Mistake(
                    "F1 taken as the best balance",
                    "F1 knows nothing about prices: it treats a miss and a false alarm alike.",
                    wrong=4,
                    reread="How to choose",
                ),
            ],
        ),
        Function(
            "balanced_accuracy",
            "Balanced accuracy from labels",
            points=3,
            reread="Balanced accuracy and MCC",
            inputs={"ordinary": both_classes, "undefined": one_class},
            hints=[
                "Mark the model on the real 1s and on the real 0s separately.",
                "Those two marks are recall and specificity. Take their plain mean.",
            ],
            mistakes=[
                Mistake(
                    "Accuracy trusted under imbalance",
                    "This is plain accuracy, in which the bigger class has more say. Score each "
                    "class separately, then average the two scores.",
                    wrong=lambda t, p: cl.binary_counts(t, p).accuracy,
                ),
                Mistake(
                    "Brackets missing",
                    "Python divides before it adds, so only specificity was halved. Put the sum "
                    "in brackets.",
                    wrong=lambda t, p: (c := cl.binary_counts(t, p)).recall + c.specificity / 2,
                ),
                Mistake(
                    "Precision and recall averaged",
                    "You averaged precision and recall, and neither looks at the true negatives. "
                    "Recall's partner here is specificity.",
                    wrong=lambda t, p: ((c := cl.binary_counts(t, p)).precision + c.recall) / 2,
                ),
                Mistake(
                    "Specificity and FPR swapped",
                    "You averaged recall with the false positive rate, which rewards false "
                    "alarms. Use the share of the negatives that were left alone.",
                    wrong=lambda t, p: ((c := cl.binary_counts(t, p)).recall + c.fpr) / 2,
                ),
                Mistake(
                    "FP and FN swapped",
                    "You divided by the predicted classes, which gives precision and NPV. Divide "
                    "by the actual classes.",
                    wrong=lambda t, p: cl.binary_counts(p, t).balanced_accuracy,
                ),
                Mistake(
                    "A sum for a mean",
                    "You added recall and specificity, but did not halve the sum.",
                    wrong=lambda t, p: 2 * cl.binary_counts(t, p).balanced_accuracy,
                ),
            ],
        ),
        Function(
            "precision_at",
            "Precision at any base rate",
            points=3,
            reread="Base rates",
            inputs={"ordinary": rates, "extreme rates": extreme_rates, "undefined": nobody_flagged},
            hints=[
                "Work in shares of the whole population. The hits are `prevalence * sensitivity`.",
                "The healthy share is `1 - prevalence`. What part of it tests positive?",
            ],
            mistakes=[
                Mistake(
                    "Base rate ignored",
                    "You return the sensitivity, whatever the prevalence. Precision also depends "
                    "on how many false alarms the hits are mixed with.",
                    wrong=lambda base, sens, spec: sens,
                ),
                Mistake(
                    "Base rate ignored",
                    "This is right only when the prevalence is one half. Weigh the hits by the "
                    "share who are ill, and the false alarms by the share who are not.",
                    wrong=lambda base, sens, spec: share_of(sens, 1 - spec),
                ),
                Mistake(
                    "Specificity and FPR swapped",
                    "Specificity is the share of the healthy who test negative. The false alarms "
                    "are the rest of them.",
                    wrong=lambda base, sens, spec: share_of(base * sens, (1 - base) * spec),
                ),
                Mistake(
                    "False alarms counted among everyone",
                    "You applied the false positive rate to everyone. Only the healthy can be "
                    "false alarms.",
                    wrong=lambda base, sens, spec: share_of(base * sens, 1 - spec),
                ),
                Mistake(
                    "Dividing by the total",
                    "These are the hits as a share of everyone. Divide by the share who test "
                    "positive.",
                    wrong=lambda base, sens, spec: base * sens,
                ),
                Mistake(
                    "Undefined for 0",
                    "When there are false alarms and no hits, precision is 0. It is undefined only "
                    "when nobody tests positive: test the bottom of the fraction, and "
                    "nothing else.",
                    wrong=lambda b, se, sp: share_of(b * se, (1 - b) * (1 - sp)) or np.nan,
                    reread=ZERO,
                ),
            ],
        ),
        Function(
            "fbeta",
            "F-beta from counts",
            points=3,
            reread="F-beta",
            inputs={
                "ordinary": counts_and_beta,
                "some counts 0": some_counts_zero,
                "undefined": no_counts,
            },
            hints=[
                "In Python, beta squared is `beta**2`. The sign `^` means something else.",
                "A large beta should make the misses count for more. Which count is the misses?",
            ],
            mistakes=[
                Mistake(
                    "Beta inverted",
                    "Your score leans towards precision as beta grows. Beta squared belongs with "
                    "the misses, FN, and not with FP.",
                    wrong=weighing_a_miss_as(lambda beta: beta**-2),
                ),
                Mistake(
                    "Beta not squared",
                    "You used beta where the formula has beta squared. With beta at 2, a miss "
                    "counts as four false alarms.",
                    wrong=weighing_a_miss_as(lambda beta: beta),
                ),
                Mistake(
                    "Beta not squared",
                    "You doubled beta: `beta * 2`. Its square is `beta**2`.",
                    wrong=weighing_a_miss_as(lambda beta: beta * 2),
                ),
                Mistake(
                    "Beta ignored",
                    "This is F1, whatever beta is.",
                    wrong=weighing_a_miss_as(lambda beta: 1),
                ),
                Mistake(
                    "Undefined for 0",
                    NO_HITS,
                    wrong=lambda tp, *rest: (
                        through_precision_and_recall(tp, *rest) if tp else np.nan
                    ),
                    reread=ZERO,
                ),
                Mistake(
                    "Undefined for 0", NO_HITS, wrong=through_precision_and_recall, reread=ZERO
                ),
                Mistake("Undefined for 0", NO_HITS, wrong=guarding_only_the_two, reread=ZERO),
            ],
        ),
        Choice(
            "screening_rule",
            "A rule for a medical test",
            points=2,
            reread=MISSES,
            hints=["Try each rule on two silly tests: one flags everyone, and one flags nobody."],
            mistakes=[
                Mistake(
                    "Recall maximised on its own",
                    "A “test” that flags every patient has a recall of 1 and a precision of "
                    "0.05. It passes this rule, and it tells the doctors nothing.",
                    wrong=["A", "B"],
                ),
                Mistake(
                    "Accuracy trusted under imbalance",
                    "A test that flags nobody is 95% accurate here. Counting both errors alike "
                    "puts a death on a level with a day of antibiotics.",
                    wrong=["C", 3],
                    reread=TRAP,
                ),
                Mistake(
                    "False alarms taken as free",
                    "If false alarms did no harm, the hospital could treat everyone and buy no "
                    "test.",
                    wrong=1,
                ),
            ],
        ),
        Choice(
            "even_classes",
            "Do balanced classes make accuracy right?",
            points=2,
            reread="How to choose",
            hints=[
                "Two models each make 20 errors: one all misses, one all false alarms. Are they "
                "equally good?"
            ],
            mistakes=[
                Mistake(
                    "Balanced classes taken to justify accuracy",
                    "Equal classes are only half of what accuracy needs. Think about what happens "
                    "after each of the two errors.",
                    wrong=["A", 3],
                ),
                Mistake(
                    "Balanced accuracy taken to weigh costs",
                    "With 500 of each class, balanced accuracy is the same number as accuracy.",
                    wrong="B",
                    reread="Balanced accuracy and MCC",
                ),
                Mistake(
                    "F1 taken as the best balance",
                    "F1 counts a miss and a false alarm alike, just as accuracy does.",
                    wrong="D",
                ),
                Mistake(
                    "More data for the wrong metric",
                    "A million bolts would measure accuracy very precisely, and the trouble "
                    "would remain.",
                    wrong=2,
                ),
            ],
        ),
        Written(
            "accurate_failure",
            "A 99% accurate failure",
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
        ),
    ],
)
