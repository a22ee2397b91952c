"""Whether a probability means what it says."""

from typing import NamedTuple

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, SCENE_QUESTION, Ask, Objective, Story, mistake, question

from . import mistakes as m
from .givens import WORDS, no_ties, ties

CHECK = Objective("06_trusting_the_number", "check calibration")
CALIBRATION = "Calibration"

BY_VALUE = m.LABEL_BY_VALUE.saying(
    "Where cases have the same probability, you give them all the first one's label, as "
    "`probabilities.index(...)` does. Walk along both lists at once, with `zip`."
)


def first_labels(y_true, probabilities):
    """Each case's label, as someone finds it who looks it up by the case's probability."""
    return [y_true[list(probabilities).index(p)] for p in probabilities]


def repeated_forecasts(rng, size, few=(0.0, 0.2, 0.4, 0.6, 0.8, 1.0)):
    """A positive and a negative share a probability, as they do with a forest's votes."""
    return ties(rng, size, lambda rng, size: rng.choices(few, k=size))


def brier(summary=lambda gaps: np.mean(gaps**2), guess=lambda y_true, _: np.mean(y_true)):
    """A `brier_and_baseline` with its own way to sum up the gaps, or its own constant guess."""
    return lambda y, p: [summary(np.subtract(answer, y)) for answer in (p, guess(y, p))]


@question(
    "Better than knowing nothing?",
    "The Brier score and its baseline",
    CHECK,
    minutes=10,
    points=3,
    reread="The Brier score",
)
def brier_and_baseline():
    def brier_and_baseline(y_true, probabilities):
        """The model's Brier score, and that of always answering with the prevalence."""
        y_true = np.asarray(y_true)
        model = np.mean((np.asarray(probabilities) - y_true) ** 2)
        baseline = np.mean((np.mean(y_true) - y_true) ** 2)
        return model, baseline

    no_square = m.BRIER_UNSQUARED.when(summary=lambda gaps: np.mean(np.abs(gaps)))
    return Ask.function(
        "A Brier score means little without a baseline. Write `brier_and_baseline(y_true, "
        "probabilities)`. It returns a pair: the Brier score of the probabilities, and then the "
        "Brier score of a model that gives every case the prevalence in `y_true`.",
        "For example, `brier_and_baseline([1, 0], [0.9, 0.3])` is `(0.05, 0.25)`.",
        solution=brier_and_baseline,
        inputs={"ordinary": no_ties, "repeated probabilities": repeated_forecasts},
        hints=[
            "For each case take the gap between the probability and the label, and square it. "
            "Then take the mean.",
            "The baseline is the same calculation, with the share of 1s in `y_true` in place of "
            "every probability.",
        ],
        varied=brier,
        mistakes=[
            no_square,
            no_square.saying(
                "You average the gaps as they are, so one that is too high cancels one that is "
                "too low. Square each gap first.",
                brier(np.mean),
                brier(lambda gaps: -np.mean(gaps)),
            ),
            mistake(
                "Mean squared for squares averaged",
                "You take the mean and then square it, so the gaps cancel first. Square each "
                "gap, and then take the mean.",
                brier(lambda gaps: np.mean(gaps) ** 2),
            ),
            m.SUM_FOR_MEAN.saying(
                "You add up the squared gaps, so a bigger test set would look worse. Divide by "
                "the number of cases."
            ).when(summary=lambda gaps: np.sum(gaps**2)),
            m.BRIER_ROOTED.giving(
                brier(lambda gaps: np.sqrt(np.mean(gaps**2))),
            ),
            m.COIN_BASELINE.saying(
                "Your baseline always answers 0.5, which is the "
                "prevalence only when the classes are balanced."
            ).when(guess=lambda y, p: 0.5),
            mistake(
                "Prevalence taken from the model",
                "Your baseline uses the mean of the probabilities, "
                "but the prevalence is the share of 1s in `y_true`.",
            ).when(guess=lambda y, p: np.mean(p)),
            mistake(
                "The baseline's answer for its score",
                "Your first number is right. The second is the prevalence itself. Give it to "
                "every case as a probability, and score that.",
                lambda y, p: (cl.brier_score(y, p), np.mean(y)),
            ),
            mistake(
                "Baseline left out",
                "That is the model's Brier score, and it is right. Return the baseline's score "
                "with it, as a pair.",
                cl.brier_score,
            ),
            m.PAIR_REVERSED.saying("You have both scores. Put the model's first."),
            BY_VALUE.giving(lambda y, p: [cl.brier_score(first_labels(y, p), p), np.var(y)]),
            mistake(
                "The commoner answer for the prevalence",
                "Your baseline is sure of one answer, 0 or 1. This one gives every case the "
                "share of 1s as its probability.",
                brier(guess=lambda y, p: int(np.mean(y) > 0.5)),
            ),
            mistake(
                "Brier on hard labels",
                "You turn the probabilities into 0s and 1s first, which gives the error rate. "
                "Score the probabilities as they are.",
                lambda y, p: brier()(y, np.greater_equal(p, 0.5) * 1),
                lambda y, p: brier()(y, np.greater(p, 0.5) * 1),
            ),
            mistake(
                "Brier without the labels",
                "One of your scores never looks at what happened. Each gap is between a "
                "probability and that case's own label, 0 or 1.",
                lambda y, p: [np.mean(np.subtract(1, p) ** 2), np.var(y)],
                lambda y, p: [cl.brier_score(y, p), np.mean(np.subtract(p, np.mean(y)) ** 2)],
            ),
        ],
    )


def a_bin(rng, size):
    low, y_true = rng.randint(1, 5), [rng.randint(0, 1) for _ in range(size)]
    probabilities = [hundredths / 100 for hundredths in rng.sample(range(1, 100), size)]
    return y_true, probabilities, low / 10, (low + rng.randint(2, 4)) / 10


def clear_of_the_edges(rng, size):
    _, probabilities, low, high = drawn = a_bin(rng, size)
    clear = low not in probabilities and high not in probabilities
    return drawn if clear and any(low < p < high for p in probabilities) else None


def on_the_edges(rng, size):
    y_true, probabilities, low, high = a_bin(rng, size)
    low = low if size % 3 else 0.0  # the first bin
    at_low, at_high = rng.sample(range(size), 2)
    probabilities[at_low], probabilities[at_high] = low, high
    return (y_true, probabilities, low, high) if len(set(probabilities)) == size else None


def empty_bin(rng, size):
    y_true, _, low, high = a_bin(rng, size)
    outside = [n / 100 for n in range(1, 100) if not low <= n / 100 <= high]
    return y_true, rng.choices(outside, k=size), low, high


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


@question(
    "One point of a reliability diagram",
    "One point of a reliability diagram",
    CHECK,
    minutes=12,
    points=4,
    reread=CALIBRATION,
)
def reliability_point():
    def reliability_point(y_true, probabilities, low, high):
        """The point (promised, happened) for the bin from `low` up to `high`."""
        y_true, probabilities = np.asarray(y_true), np.asarray(probabilities)
        inside = (low <= probabilities) & (probabilities < high)
        if not inside.any():
            return np.nan, np.nan
        return np.mean(probabilities[inside]), np.mean(y_true[inside])

    edge = mistake(
        "A bin's edge on the wrong side",
        "You let in a probability equal to `high`, which would put that case in two bins. "
        "Compare with `< high`.",
    ).when(below=np.less_equal)
    return Ask.function(
        "Write `reliability_point(y_true, probabilities, low, high)`. It returns the point for "
        "one bin, as a pair: what was promised (the mean of the probabilities in the bin), and "
        "then what happened (the share of the bin's cases that are positive).",
        "A probability equal to `low` is in the bin. One equal to `high` is not: it belongs to "
        "the next. No probability is exactly 1. If the bin is empty, return `(np.nan, np.nan)`.",
        solution=reliability_point,
        inputs={
            "ordinary": clear_of_the_edges,
            "on an edge": on_the_edges,
            "empty bin": empty_bin,
            "repeated probabilities": repeats_in_a_bin,
        },
        hints=[
            "First find the cases in the bin. Keep both the label and the probability of each.",
            "The share of 1s in a list of 0s and 1s is its mean.",
        ],
        varied=binned,
        mistakes=[
            mistake(
                "Reliability axes swapped",
                "You have both numbers. What was promised comes first, and what happened second.",
                lambda *drawn: reliability_point(*drawn)[::-1],
            ),
            mistake(
                "Bin's centre for its mean",
                "Your first number is the centre of the bin. Its cases may crowd at one end, so "
                "take the mean of their probabilities.",
            ).when(point=lambda y, p, low, high, _: ((low + high) / 2, np.mean(y))),
            m.ACCURACY_INSTEAD.saying(
                "Your second number is the accuracy at a threshold of 0.5. Calibration needs no "
                "threshold: count the cases that really are positive.",
                binned(lambda y, p, *_: (np.mean(p), np.mean((p >= 0.5) == y))),
            ),
            m.ONE_NAN.saying(
                "For an empty bin you return a single NaN. Whoever calls this expects a pair, so "
                "return two.",
                lambda *drawn: np.nan if np.isnan(binned()(*drawn)[0]) else binned()(*drawn),
            ),
            m.OVER_TOTAL.saying(
                "You divided the bin's positives by all the cases. Divide by the cases in the bin.",
                binned(lambda y, p, low, high, n: (np.mean(p), np.sum(y) / n)),
            ),
            edge,
            edge.saying(
                "You leave out a probability equal to `low`, which would put that case in no "
                "bin. Compare with `>= low`.",
                binned(above=np.greater),
            ),
            edge.saying(
                "You have the edges the other way round. Here `low` is in the bin, and `high` is "
                "not."
            ).when(above=np.greater, below=np.less_equal),
            BY_VALUE.giving(lambda y, p, *edges: reliability_point(first_labels(y, p), p, *edges)),
            m.OVER_TOTAL.saying(
                "You divide both sums by all the cases. Divide by the cases in the bin.",
                binned(lambda y, p, low, high, n: (np.sum(p) / n, np.sum(y) / n)),
            ),
            m.COUNT_FOR_FRACTION.saying(
                "Your second number is how many of the bin's cases are positive. Give their share.",
                binned(lambda y, p, *_: (np.mean(p), np.sum(y))),
            ),
            mistake(
                "Predictions for what happened",
                "Your second number is the share of the bin that 0.5 would flag. What happened "
                "is in `y_true`.",
                binned(lambda y, p, *_: (np.mean(p), np.mean(p >= 0.5))),
            ),
            mistake(
                "The bin's size for what happened",
                "Your second number is the share of all the cases that fall in the bin. Give "
                "the share of the bin's cases that are positive.",
                binned(lambda y, p, low, high, n: (np.mean(p), len(y) / n)),
            ),
            mistake(
                "A bin with one edge",
                "You test only one of `low` and `high`. A case is in the bin only if it passes "
                "both.",
                binned(below=lambda p, high: True),
                binned(above=lambda p, low: True),
            ),
            m.RECALL_FOR_PRECISION.saying(
                "You divide the bin's positives by all the positives, as recall would. Divide by "
                "the cases in the bin.",
                lambda y_true, *rest: binned(
                    lambda y, p, *_: (np.mean(p), np.sum(y) / np.sum(y_true))
                )(y_true, *rest),
            ),
            m.UNDEFINED_FOR_0.saying(
                "You give NaN for a bin with no positives. It has cases, and the share of them "
                "that is positive is 0.",
                binned(lambda y, p, *_: (np.mean(p), np.mean(y)) if y.any() else [np.nan] * 2),
            ),
        ],
    )


HIGHEST = {2: 50, 3: 30, 4: 25, 5: 20}  # percentages that a factor cannot take past 100
CLINICS = [
    "heart",
    "diabetes",
    "kidney",
    "liver",
    "chest",
    "skin",
    "stroke",
    "bone",
    "thyroid",
    "memory",
    "sleep",
]


class Rescaled(NamedTuple):
    """A manager changes every chance by a `factor`. One patient's `risk` is in percent."""

    lowered: bool
    factor: int
    risk: int
    clinic: str = "clinic"

    @classmethod
    def draw(cls, rng):
        lowered, factor = rng.choice([True, False]), rng.choice([*HIGHEST])
        small = rng.choice([2, 3, 4, 6, 8, 12, *range(5, 45, 5)])
        risk, clinic = small * factor if lowered else small, f"{rng.choice(CLINICS)} clinic"
        return cls(lowered, factor, risk, clinic) if small * factor <= 80 else None

    @property
    def told(self):
        return self.risk // self.factor if self.lowered else self.risk * self.factor

    @property
    def by(self):
        return f"by {WORDS[self.factor]}"

    def scene(self):
        limit = "" if self.lowered else f", and never gives more than {HIGHEST[self.factor]}%"
        aim = "To frighten people less" if self.lowered else "To make people take more care"
        return [
            f"A {self.clinic}'s model is well calibrated{limit}. Its chances of illness are used "
            f"twice: to decide who is seen first, and to tell each patient their risk. {aim}, a "
            f"manager has every chance {'divided' if self.lowered else 'multiplied'} {self.by}. "
            'She says: *"I checked, and the AUC has not moved. So the model is as good as ever."*'
        ]


CLINIC = Story("clinic", Rescaled(lowered=True, factor=2, risk=40), Rescaled.draw, Rescaled.scene)
SAME_CLINIC = f"Go back to the clinic of question {SCENE_QUESTION}."


@question(
    "As good as ever?",
    "Chances that were rescaled",
    CHECK,
    minutes=3,
    points=2,
    reread=CALIBRATION,
    story=CLINIC,
)
def halved(r):
    same_auc = mistake(
        "Same AUC taken for same probabilities",
        "The order is all that the AUC sees. A reliability diagram looks at the numbers "
        "themselves, and every one of those has changed.",
    )
    upside_down = mistake(
        "Reliability diagram read upside down",
        f"The promises went {'down' if r.lowered else 'up'}, but the patients are as ill as ever. "
        "What was promised runs across the plot, and what happened runs up it.",
    )
    above, below = (RIGHT, upside_down) if r.lowered else (upside_down, RIGHT)
    return Ask.choice(
        "Where is the new model's curve on a reliability diagram?",
        again=SAME_CLINIC,
        why=(
            "The same patients fall ill, but each is told less. The share who are ill is "
            "the height, so the curve is above the diagonal."
            if r.lowered
            else "The same patients fall ill, but each is told more. The share who are ill is "
            "the height, so the curve is below the diagonal."
        ),
        options={
            "Above the diagonal": above,
            "Along the diagonal": same_auc,
            "Below the diagonal": below,
        },
        reasons={
            "The patients are still in the same order as before": same_auc,
            "Fewer patients fall ill than the model now promises": below,
            "More patients fall ill than the model now promises": above,
        },
        hints=[
            f"Take the patients who used to be told {60 if r.lowered else 10}%. What are they "
            "told now, and what share of them is ill? Plot that point."
        ],
    )


@question(
    "Reply to the manager",
    "The same AUC, different probabilities",
    CHECK,
    minutes=10,
    story=CLINIC,
)
def reply_to_manager(r):
    did, doing, harm = {
        True: ("divided", "dividing", "turn down care that they need"),
        False: ("multiplied", "multiplying", "be frightened into care that they do not need"),
    }[r.lowered]
    return Ask.written(
        f"Answer the manager who {did} every chance {r.by}, in a short paragraph. Why did the AUC "
        "not move? Which use is harmed, the queue or the advice to patients, and what does "
        f'"{r.told}%" now mean for a patient who hears it? Name a number that would have shown '
        "the damage, and say which way it moves.",
        again=SAME_CLINIC,
        solution=f"The AUC depends only on the order of the scores, and {doing} them all {r.by} "
        "leaves every pair of patients in the same order. So the queue is as good as it was. The "
        f"advice is not: of the patients who are now told {r.told}%, about {r.risk}% are ill, and "
        f"some may {harm}. The Brier score would have shown it. It measures the gap between each "
        "chance and what happened, so it goes up, which is worse.",
        hints=[
            "Which use needs only the order of the patients, and which needs the number itself?"
        ],
        rubric={
            f"Says that the AUC depends only on the order, which {doing} {r.by} keeps": 1,
            "Says that the queue is unharmed and the advice to patients is harmed": 1,
            f"Says that a patient who is told {r.told}% has a risk of about {r.risk}%": 1,
            "Names the Brier score, or another measure of calibration, and says it worsens": 1,
        },
    )
