"""Marking scheme for assignment 06."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

RATE = "An interval for a rate"
BOOTSTRAP = "The bootstrap"
COMPARING = "Comparing two models"
CALIBRATION = "Calibration"
BY_VALUE = (
    "Where cases have the same probability, you give them all the first one's label, as "
    "`probabilities.index(...)` does. Walk along both lists at once, with `zip`."
)


def ends(interval):
    return [interval.low, interval.high]


def wilson(successes, trials):
    return ends(cl.wilson_interval(successes, trials))


def rule_of_thumb(pictures):
    p, n = pictures.precision, pictures.tp + pictures.fp
    return p + np.array([-1.96, 1.96]) * np.sqrt(p * (1 - p) / n)


def on_all_cases(pictures):
    n = pictures.tp + pictures.fp + pictures.fn + pictures.tn
    return wilson(round(pictures.precision * n), n)


def separate_ends(is_spam, forest, logistic):
    return [np.array(ends(cl.auc_interval(is_spam, scores))) for scores in (forest, logistic)]


def widest_gap(is_spam, forest, logistic):
    ahead, behind = separate_ends(is_spam, forest, logistic)
    return ahead - behind[::-1]


def end_minus_end(is_spam, forest, logistic):
    return np.subtract(*separate_ends(is_spam, forest, logistic))


def resample(with_positives, with_hits=False):
    missed = with_positives and not with_hits

    def draw(rng, size):
        y_true = [rng.randint(0, 1) for _ in range(size)]
        y_pred = [0 if actual and missed else rng.randint(0, 1) for actual in y_true]
        rows = rng.choices(range(size) if with_positives else negatives(y_true), k=size)
        counts = counts_on(y_true, y_pred, rows)
        suits = (counts.tp + counts.fn > 0, counts.tp > 0) == (with_positives, with_hits)
        return (y_true, y_pred, rows) if suits and 1 in y_true else None

    return draw


def negatives(y_true):
    return [row for row, actual in enumerate(y_true) if not actual] or [0]


def counts_on(y_true, y_pred, rows):
    return cl.binary_counts(np.take(y_true, rows), np.take(y_pred, rows))


def values_and_level(rng, size):
    values = [hundredths / 100 for hundredths in rng.sample(range(40, 100), size + 1)]
    return values, rng.choice([0.5, 0.6, 0.8, 0.9, 0.95])


def repeated_values(rng, size):
    """As a small test set gives them. MCC, or a gap between two models, can be below 0."""
    _, level = values_and_level(rng, size)
    return [rng.randint(-1, 4) / 10 for _ in range(size + 1)], level


def cut_at(percents):
    """A wrong `middle`, which cuts at `percents(level)`."""
    return lambda values, level: np.percentile(values, percents(level))


def forecasts(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    return y_true, [hundredths / 100 for hundredths in rng.sample(range(1, 100), size)]


def both_classes(rng, size):
    y_true, probabilities = forecasts(rng, size)
    return (y_true, probabilities) if 0 < sum(y_true) < size else None


def repeated_forecasts(rng, size, few=(0.0, 0.2, 0.4, 0.6, 0.8, 1.0)):
    """A positive and a negative share a probability, as they do with a forest's votes."""
    y_true, probabilities = [rng.randint(0, 1) for _ in range(size)], rng.choices(few, k=size)
    shared = len(set(zip(y_true, probabilities, strict=True))) > len(set(probabilities))
    return (y_true, probabilities) if shared else None


def first_labels(y_true, probabilities):
    """Each case's label, as someone finds it who looks it up by the case's probability."""
    return [y_true[list(probabilities).index(p)] for p in probabilities]


def brier(summary=lambda gaps: np.mean(gaps**2), guess=lambda y_true, _: np.mean(y_true)):
    """A `brier_and_baseline` with its own way to sum up the gaps, or its own constant guess."""
    return lambda y, p: [summary(np.subtract(answer, y)) for answer in (p, guess(y, p))]


def a_bin(rng, size):
    low = rng.randint(1, 5)
    return *forecasts(rng, size), low / 10, (low + rng.randint(2, 4)) / 10


def clear_of_the_edges(filled):
    def draw(rng, size):
        _, probabilities, low, high = drawn = a_bin(rng, size)
        clear = low not in probabilities and high not in probabilities
        if not filled:
            outside = [n / 100 for n in range(1, 100) if not low <= n / 100 <= high]
            return drawn[0], rng.choices(outside, k=size), low, high
        return drawn if clear and any(low < p < high for p in probabilities) else None

    return draw


def on_the_edges(rng, size):
    y_true, probabilities, low, high = a_bin(rng, size)
    low = low if size % 3 else 0.0  # the first bin
    at_low, at_high = rng.sample(range(size), 2)
    probabilities[at_low], probabilities[at_high] = low, high
    return (y_true, probabilities, low, high) if len(set(probabilities)) == size else None


def repeats_in_a_bin(rng, size):
    *_, low, high = a_bin(rng, size)
    few = [round(p, 2) for p in (low + 0.05, high - 0.05, high + 0.05)]
    if size == 8:  # a model that rules every case out
        low, few = 0.0, [0.0]
    drawn = repeated_forecasts(rng, size, few)
    return (*drawn, low, high) if drawn and min(drawn[1]) < high else None


def binned(point=lambda y, p, *_: (np.mean(p), np.mean(y)), above=np.greater_equal, below=np.less):
    """A `reliability_point` with its own formula, or its own rule at an edge."""

    def wrong(y_true, probabilities, low, high):
        y, p = np.asarray(y_true), np.asarray(probabilities)
        inside = above(p, low) & below(p, high)
        return point(y[inside], p[inside], low, high, len(y)) if inside.any() else [np.nan] * 2

    return wrong


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "cases_needed",
            "Cases for a third of the noise",
            tolerance=50,
            reread="One test set is one draw",
            hints=[
                "Half the noise takes four times the cases. What does a third of the noise take?"
            ],
            mistakes=[
                Mistake(
                    "Noise taken to fall in step with size",
                    "Three times the cases is not enough for a third of the noise. Noise shrinks "
                    "only with the square root of the size.",
                    wrong=750,
                ),
                Mistake(
                    "Noise halved, whatever was asked",
                    "Four times the cases would halve the noise, to 0.03. You need a third of it.",
                    wrong=1000,
                ),
                Mistake(
                    "Square root taken the wrong way",
                    "The square root belongs to the noise: it is the root of the size that has "
                    "to grow threefold.",
                    wrong=250 * 3**0.5,
                ),
                Mistake(
                    "Extra cases for all cases",
                    "That is how many more you need. The question asks how many in all.",
                    wrong=2000,
                ),
            ],
        ),
        Number(
            "precision_interval",
            "An interval for precision",
            points=2,
            tolerance=0.005,
            reread=RATE,
            hints=[
                "Write the precision as “so many out of so many”. Those are the two numbers that "
                "`cl.wilson_interval` takes.",
                "The result has a `.low` and a `.high`.",
            ],
            mistakes=[
                Mistake(
                    "Wrong denominator for an interval",
                    "This interval rests on all 5,472 blocks, so it is far too narrow. Precision "
                    "looks only at the blocks that were flagged.",
                    wrong=on_all_cases,
                ),
                Mistake(
                    "Dividing by the total",
                    "You gave the hits out of all the blocks. Precision is the hits out of the "
                    "blocks that were flagged.",
                    wrong=lambda pictures, blocks: wilson(pictures.tp, len(blocks.y_true)),
                ),
                Mistake(
                    "Recall for precision",
                    "This is the interval for recall, which is out of the real pictures. "
                    "Precision is out of the blocks that were flagged.",
                    wrong=lambda pictures: wilson(pictures.tp, pictures.tp + pictures.fn),
                    reread="01_confusion_matrix#Precision",
                ),
                Mistake(
                    "Interval's ends in the wrong order",
                    "You have both ends. Put the low one first.",
                    wrong=lambda precision_interval: precision_interval[::-1],
                ),
                Mistake(
                    "Rule of thumb on few cases",
                    "This is the rule of thumb, which is poor with so few cases. Use "
                    "`cl.wilson_interval`.",
                    wrong=rule_of_thumb,
                ),
                Mistake(
                    "Bootstrap for Wilson",
                    "This looks like the bootstrap's interval. It is a fair method, but for a "
                    "rate on so few cases Wilson's is safer, and it is the one asked for.",
                    wrong=lambda pictures: ends(cl.bootstrap_interval(pictures, "precision")),
                ),
            ],
        ),
        Choice(
            "narrower",
            "What narrows an interval",
            points=2,
            reread=RATE,
            hints=["Write out recall as a fraction. Which of the three changes anything in it?"],
            mistakes=[
                Mistake(
                    "Wrong denominator for an interval",
                    "A healthy person is in neither the top nor the bottom of recall. What "
                    "counts is the metric's own denominator.",
                    wrong=["A", 2],
                ),
                Mistake(
                    "More resamples taken for more cases",
                    "Every resample is drawn from the same people. More of them make the ends "
                    "steadier, but no closer together.",
                    wrong=["B", 3],
                    reread=BOOTSTRAP,
                ),
            ],
        ),
        Choice(
            "no_spread",
            "A bootstrap that shuffles",
            points=2,
            reread=BOOTSTRAP,
            hints=[
                "Try it with three cases. List what one draw can hold. Does the AUC care what "
                "order the cases come in?"
            ],
            mistakes=[
                Mistake(
                    "Resampling without replacement",
                    "A shuffle never repeats a case and never leaves one out. A bootstrap gets "
                    "its spread from doing both.",
                    wrong=["A", 2],
                ),
                Mistake(
                    "A shared shuffle taken to break the pairs",
                    "The same `rows` pick the labels and the scores, so each case keeps its own "
                    "score.",
                    wrong=["C", 1],
                ),
            ],
        ),
        Choice(
            "second_attempt",
            "A bootstrap that draws twice",
            points=2,
            reread=BOOTSTRAP,
            hints=["Say the first label drawn is that of case 17. Whose is the first score drawn?"],
            mistakes=[
                Mistake(
                    "Labels and scores resampled apart",
                    "Replacement is only half of it. Count the calls to `randint`: do the labels "
                    "and the scores come from the same cases?",
                    wrong=["B", 1],
                ),
                Mistake(
                    "Random scores taken for reversed ones",
                    "To turn 0.81 into 0.19, every score would have to be turned upside down. A "
                    "random draw has no direction.",
                    wrong=["C", 4],
                    reread="03_roc_curve#AUC as a chance",
                ),
                Mistake(
                    "Repeats blamed for a bootstrap's bug",
                    "A sound bootstrap repeats cases too, and it still gathers around the "
                    "measured AUC. Something else is different here.",
                    wrong=3,
                ),
            ],
        ),
        Function(
            "resampled_recall",
            "Recall on one resample",
            points=3,
            reread=BOOTSTRAP,
            inputs={
                "ordinary": resample(with_positives=True, with_hits=True),
                "no hits": resample(with_positives=True),
                "undefined": resample(with_positives=False),
            },
            hints=[
                "Loop over `rows`, not over the cases. For each row, look up both its label and "
                "its prediction.",
                "A row that was drawn twice counts twice, above and below the line.",
            ],
            mistakes=[
                Mistake(
                    "Resampling without replacement",
                    "You count each drawn case once, however often it was drawn. A case that is "
                    "in `rows` twice must count twice.",
                    wrong=lambda y, p, rows: counts_on(y, p, np.unique(rows)).recall,
                ),
                Mistake(
                    "The resample ignored",
                    "This is the recall on the original cases, so every resample would give the "
                    "same value. Use `rows` to pick the cases.",
                    wrong=lambda y, p, rows: cl.binary_counts(y, p).recall,
                ),
                *(
                    Mistake(
                        "Labels and scores resampled apart",
                        "You pick from only one of the two lists, so labels meet the predictions "
                        "of other cases. Use `rows` on both.",
                        wrong=wrong,
                    )
                    for wrong in (
                        lambda y, p, rows: cl.binary_counts(np.take(y, rows), p).recall,
                        lambda y, p, rows: cl.binary_counts(y, np.take(p, rows)).recall,
                    )
                ),
                Mistake(
                    "Denominator not resampled",
                    "You divide by the positives in the original cases. A resample has its own "
                    "number of positives.",
                    wrong=lambda y, p, rows: counts_on(y, p, rows).tp / sum(y),
                ),
                Mistake(
                    "Precision for recall",
                    "This is precision: you divided by the flagged cases. Recall divides by the "
                    "actual positives.",
                    wrong=lambda *drawn: counts_on(*drawn).precision,
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "Accuracy for another metric",
                    "This is accuracy. Recall looks only at the drawn cases that are really "
                    "positive.",
                    wrong=lambda *drawn: counts_on(*drawn).accuracy,
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "Undefined for 0",
                    "When a resample has positives and all are missed, recall is 0. It is "
                    "undefined only with no positives: test the bottom of the fraction, and "
                    "nothing else.",
                    wrong=lambda *drawn: counts_on(*drawn).recall or np.nan,
                    reread="01_confusion_matrix#When the denominator is zero",
                ),
            ],
        ),
        Function(
            "middle",
            "The middle of the resamples",
            points=2,
            reread=BOOTSTRAP,
            inputs={"ordinary": values_and_level, "repeated values": repeated_values},
            hints=[
                "To keep the middle 80%, how much do you cut off in all? And how much at each end?",
                "`level` is a fraction, but `np.percentile` counts from 0 to 100.",
            ],
            mistakes=[
                Mistake(
                    "The whole tail cut from each end",
                    "You cut off twice too much. For a level of 0.9, the other 10% is shared "
                    "between the two ends.",
                    wrong=cut_at(lambda level: [100 - 100 * level, 100 * level]),
                ),
                Mistake(
                    "Level fixed at 95%",
                    "You always keep the middle 95%. Work out the two cuts from `level`.",
                    wrong=cut_at(lambda _: [2.5, 97.5]),
                ),
                Mistake(
                    "Fractions given to percentile",
                    "Both your ends are almost the smallest value. `np.percentile` counts from 0 "
                    "to 100, so 0.975 means under 1%. Multiply by 100.",
                    wrong=cut_at(lambda level: [(1 - level) / 2, (1 + level) / 2]),
                ),
                Mistake(
                    "Range for interval",
                    "These are the smallest and the largest value, which depend on the two "
                    "oddest resamples. Cut off the tails.",
                    wrong=cut_at(lambda _: [0, 100]),
                ),
                Mistake(
                    "Interval's ends in the wrong order",
                    "You have both ends. Put the low one first.",
                    wrong=cut_at(lambda level: [50 + 50 * level, 50 - 50 * level]),
                ),
            ],
        ),
        Number(
            "lead_interval",
            "An interval for a difference",
            points=2,
            reread=COMPARING,
            hints=[
                "Both filters scored the same emails. You cannot get the answer from the two "
                "printed intervals.",
                "`cl.compare_auc` takes the truth and two sets of scores, and subtracts the "
                "second AUC from the first.",
            ],
            mistakes=[
                *(
                    Mistake(
                        "Separate intervals for a paired one",
                        "You subtracted the ends of the two separate intervals. That throws away "
                        "the fact that both filters saw the same emails. Use a paired "
                        "comparison.",
                        wrong=wrong,
                    )
                    for wrong in (widest_gap, end_minus_end)
                ),
                Mistake(
                    "Difference taken the wrong way round",
                    "This is logistic minus forest. For the forest's lead, give its scores first.",
                    wrong=lambda lead_interval: -np.flip(lead_interval),
                ),
                Mistake(
                    "One model's interval for the difference",
                    "This is the interval for the forest's own AUC. The question is how far it "
                    "is ahead.",
                    wrong=lambda is_spam, forest: ends(cl.auc_interval(is_spam, forest)),
                ),
            ],
        ),
        Choice(
            "overlap",
            "Intervals that overlap",
            points=2,
            reread=COMPARING,
            hints=[
                "Look at your answer to question 8. What would the lead be if the filters were "
                "equally good?"
            ],
            mistakes=[
                Mistake(
                    "No evidence taken for no difference",
                    "No test set can show that two models are exactly equal. At most it can fail "
                    "to tell them apart. Did this one fail?",
                    wrong="A",
                ),
                Mistake(
                    "Overlap taken for no difference",
                    "Separate intervals count the luck that both filters share as if each had "
                    "its own. Judge by the interval for the paired difference.",
                    wrong=["B", 2],
                ),
                Mistake(
                    "Difference taken the wrong way round",
                    "A higher AUC is better. Look again at which filter has it.",
                    wrong="C",
                ),
                Mistake(
                    "A lead taken at face value",
                    "One AUC nearly always comes out higher, even between equally good models. "
                    "You need to know whether luck could explain the gap.",
                    wrong=3,
                ),
                Mistake(
                    "p-value taken for the chance of no difference",
                    "A p-value says how often luck would give a gap this large if the two were "
                    "equal. It is not the chance that they are.",
                    wrong=4,
                ),
            ],
        ),
        Function(
            "brier_and_baseline",
            "The Brier score and its baseline",
            points=3,
            reread="The Brier score",
            inputs={"ordinary": both_classes, "repeated probabilities": repeated_forecasts},
            hints=[
                "For each case take the gap between the probability and the label, and square "
                "it. Then take the mean.",
                "The baseline is the same calculation, with the share of 1s in `y_true` in place "
                "of "
                "every probability.",
            ],
            mistakes=[
                Mistake(
                    "Brier without the square",
                    "You average the sizes of the gaps. Square each gap first, so that a "
                    "confident error costs much more than a cautious one.",
                    wrong=brier(lambda gaps: np.mean(np.abs(gaps))),
                ),
                Mistake(
                    "Brier without the square",
                    "You average the gaps as they are, so one that is too high cancels one that "
                    "is too low. Square each gap first.",
                    wrong=brier(np.mean),
                ),
                Mistake(
                    "Brier without the square",
                    "You average the gaps as they are, so one that is too high cancels one that "
                    "is too low. Square each gap first.",
                    wrong=brier(lambda gaps: -np.mean(gaps)),
                ),
                Mistake(
                    "Mean squared for squares averaged",
                    "You take the mean and then square it, so the gaps cancel first. Square each "
                    "gap, and then take the mean.",
                    wrong=brier(lambda gaps: np.mean(gaps) ** 2),
                ),
                Mistake(
                    "A sum for a mean",
                    "You add up the squared gaps, so a bigger test set would look worse. Divide "
                    "by the number of cases.",
                    wrong=brier(lambda gaps: np.sum(gaps**2)),
                ),
                Mistake(
                    "Brier with a square root",
                    "You took a square root at the end. The Brier score is the mean of the "
                    "squares, as it stands.",
                    wrong=brier(lambda gaps: np.sqrt(np.mean(gaps**2))),
                ),
                Mistake(
                    "Baseline taken as a coin toss",
                    "Your first number is right. Your baseline always answers 0.5, which is the "
                    "prevalence only when the classes are balanced.",
                    wrong=brier(guess=lambda y, p: 0.5),
                ),
                Mistake(
                    "Prevalence taken from the model",
                    "Your first number is right. Your baseline uses the mean of the "
                    "probabilities, but the prevalence is the share of 1s in `y_true`.",
                    wrong=brier(guess=lambda y, p: np.mean(p)),
                ),
                Mistake(
                    "The baseline's answer for its score",
                    "Your first number is right. The second is the prevalence itself. Give it to "
                    "every case as a probability, and score that.",
                    wrong=lambda y, p: (cl.brier_score(y, p), np.mean(y)),
                ),
                Mistake(
                    "Baseline left out",
                    "That is the model's Brier score, and it is right. Return the baseline's "
                    "score with it, as a pair.",
                    wrong=lambda y, p: cl.brier_score(y, p),
                ),
                Mistake(
                    "Pair in the wrong order",
                    "You have both scores. Put the model's first.",
                    wrong=lambda y, p: brier()(y, p)[::-1],
                ),
                Mistake(
                    "Label looked up by value",
                    BY_VALUE,
                    wrong=lambda y, p: [brier()(first_labels(y, p), p)[0], np.var(y)],
                ),
            ],
        ),
        Function(
            "reliability_point",
            "One point of a reliability diagram",
            points=4,
            reread=CALIBRATION,
            inputs={
                "ordinary": clear_of_the_edges(filled=True),
                "on an edge": on_the_edges,
                "empty bin": clear_of_the_edges(filled=False),
                "repeated probabilities": repeats_in_a_bin,
            },
            hints=[
                "First find the cases in the bin. Keep both the label and the probability of each.",
                "The share of 1s in a list of 0s and 1s is its mean.",
            ],
            mistakes=[
                Mistake(
                    "Reliability axes swapped",
                    "You have both numbers. What was promised comes first, and what happened "
                    "second.",
                    wrong=binned(lambda y, p, *_: (np.mean(y), np.mean(p))),
                ),
                Mistake(
                    "Bin's centre for its mean",
                    "Your first number is the centre of the bin. Its cases may crowd at one end, "
                    "so take the mean of their probabilities.",
                    wrong=binned(lambda y, p, low, high, _: ((low + high) / 2, np.mean(y))),
                ),
                Mistake(
                    "Accuracy for another metric",
                    "Your second number is the accuracy at a threshold of 0.5. Calibration needs "
                    "no threshold: count the cases that really are positive.",
                    wrong=binned(lambda y, p, *_: (np.mean(p), np.mean((p >= 0.5) == y))),
                ),
                Mistake(
                    "One NaN for several numbers",
                    "For an empty bin you return a single NaN. Whoever calls this expects a "
                    "pair, so return two.",
                    wrong=lambda *drawn: (
                        np.nan if np.isnan(binned()(*drawn)[0]) else binned()(*drawn)
                    ),
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided the bin's positives by all the cases. Divide by the cases in "
                    "the bin.",
                    wrong=binned(lambda y, p, low, high, n: (np.mean(p), np.sum(y) / n)),
                ),
                Mistake(
                    "A bin's edge on the wrong side",
                    "You let in a probability equal to `high`, which would put that case in two "
                    "bins. Compare with `< high`.",
                    wrong=binned(below=np.less_equal),
                ),
                Mistake(
                    "A bin's edge on the wrong side",
                    "You leave out a probability equal to `low`, which would put that case in no "
                    "bin. Compare with `>= low`.",
                    wrong=binned(above=np.greater),
                ),
                Mistake(
                    "A bin's edge on the wrong side",
                    "You have the edges the other way round. Here `low` is in the bin, and "
                    "`high` is not.",
                    wrong=binned(above=np.greater, below=np.less_equal),
                ),
                Mistake(
                    "Label looked up by value",
                    BY_VALUE,
                    wrong=lambda y, p, *edges: binned()(first_labels(y, p), p, *edges),
                ),
            ],
        ),
        Choice(
            "halved",
            "Chances that were halved",
            points=2,
            reread=CALIBRATION,
            hints=[
                "Take the patients who used to be told 60%. What are they told now, and what "
                "share of them is ill? Plot that point."
            ],
            mistakes=[
                Mistake(
                    "Same AUC taken for same probabilities",
                    "The order is all that the AUC sees. A reliability diagram looks at the "
                    "numbers themselves, and every one of those has changed.",
                    wrong=["B", 1],
                ),
                Mistake(
                    "Reliability diagram read upside down",
                    "The promises went down, but the patients are as ill as ever. What was "
                    "promised runs across the plot, and what happened runs up it.",
                    wrong=["C", 2],
                ),
            ],
        ),
        Written(
            "reply_to_manager",
            "The same AUC, different probabilities",
            hints=[
                "Which use needs only the order of the patients, and which needs the number itself?"
            ],
            rubric={
                "Says that the AUC depends only on the order, which halving keeps": 1,
                "Says that the queue is unharmed and the advice to patients is harmed": 1,
                "Says that a patient who is told 20% has a risk of about 40%": 1,
                "Names the Brier score, or another measure of calibration, and says it worsens": 1,
            },
        ),
    ],
)
