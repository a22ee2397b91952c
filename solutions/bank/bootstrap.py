"""The bootstrap: how it goes wrong, and how to build one."""

from functools import partial
from typing import NamedTuple

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, SCENE_QUESTION, Ask, Story, mistake, question

from . import mistakes as m
from .intervals import INTERVAL, z_for
from .sections import BOOTSTRAP, CHANCE, RECALL

NO_REPLACEMENT = mistake(
    "Resampling without replacement",
    "A shuffle never repeats a case and never leaves one out. A bootstrap gets its spread from "
    "doing both.",
)
APART = mistake(
    "Labels and scores resampled apart",
    "Replacement is only half of it. Count the calls to `randint`: do the labels and the scores "
    "come from the same cases?",
)
PAIRS_KEPT = mistake(
    "A shared shuffle taken to break the pairs",
    "The same `rows` pick the labels and the scores, so each case keeps its own score.",
)


class Attempts(NamedTuple):
    """A model, and whether each attempt at a bootstrap keeps every label with its own score."""

    auc: float
    cases: int
    shuffle_paired: bool
    draw_paired: bool

    @classmethod
    def draw(cls, rng):
        paired = rng.choice([(True, False), (False, True), (True, True), (False, False)])
        return cls(rng.randint(72, 90) / 100, rng.randrange(200, 650, 50), *paired)

    def spread(self, auc):
        """The middle 95% of such AUCs, by Hanley and McNeil's formula for even classes."""
        half, shared = self.cases / 2, auc / (2 - auc) + 2 * auc**2 / (1 + auc) - 2 * auc**2
        margin = 1.96 * np.sqrt(auc * (1 - auc) + (half - 1) * shared) / half
        return f"From about {auc - margin:.2f} to about {auc + margin:.2f}"


ATTEMPTS = Story(
    "bootstrap_attempts",
    Attempts(0.81, 300, shuffle_paired=True, draw_paired=False),
    Attempts.draw,
    lambda a: [f"A model has an AUC of {a.auc:.2f} on {a.cases} cases."],
)
SAME_MODEL = f"Take the model and cases of question {SCENE_QUESTION}."


def loop(*lines):
    return "\n    ".join(["```python\nfor _ in range(2000):", *lines]) + "\n```"


@question(
    "Spot the bug",
    "A bootstrap that shuffles",
    INTERVAL,
    minutes=3,
    points=2,
    reread=BOOTSTRAP,
    story=ATTEMPTS,
)
def no_spread(a):
    if a.shuffle_paired:
        labels, sound, still, chance = "y_true[rows]", NO_REPLACEMENT, RIGHT, PAIRS_KEPT
        kept = "holds every case exactly once"
    else:
        labels, chance = "y_true", RIGHT
        sound = still = APART.saying(
            "Look at where `rows` is used. The scores are shuffled, but are the labels?"
        )
        kept = "keeps every label beside its own score"
    return Ask.choice(
        f"Here is an attempt at a bootstrap. (`rng.permutation({a.cases})` is the numbers 0 to "
        f"{a.cases - 1}, shuffled.)",
        loop(
            f"rows = rng.permutation({a.cases})", f"aucs.append(cl.roc_auc({labels}, scores[rows]))"
        ),
        "What will the middle 95% of `aucs` look like?",
        again=SAME_MODEL,
        why=(
            f"A shuffle holds the same {a.cases} cases, each with its own score, so every "
            f"AUC is {a.auc:.2f}."
            if a.shuffle_paired
            else "Only the scores are shuffled, so each label gets a random one, and the AUC is "
            "that of a guess."
        ),
        options={
            a.spread(a.auc): sound,
            f"Just {a.auc:.2f}, with no width": still,
            a.spread(0.5): chance,
        },
        reasons={
            "Each draw gives the labels to the wrong scores": chance,
            "Each draw leaves some cases out and repeats others": NO_REPLACEMENT,
            f"Each draw {kept}": still,
        },
        hints=[
            "Write out one draw of three cases. Which cases does it hold, and whose score sits "
            "beside each label?"
        ],
    )


@question(
    "Sound or broken?",
    "A bootstrap with replacement",
    INTERVAL,
    minutes=3,
    points=2,
    reread=BOOTSTRAP,
    story=ATTEMPTS,
)
def second_attempt(a):
    draw = f"rng.randint({a.cases}, size={a.cases})"
    upside_down = mistake(
        "Random scores taken for reversed ones",
        f"To turn {a.auc:.2f} into {1 - a.auc:.2f}, every score would have to be turned upside "
        "down. A random draw has no direction.",
        reread=CHANCE,
    )
    repeats = mistake(
        "Repeats blamed for a bootstrap's bug",
        "A sound bootstrap repeats cases too, and it still gathers around the measured AUC. "
        + (
            "A case and its copy have the same label, so the AUC never compares them."
            if a.draw_paired
            else "Something else is different here."
        ),
    )
    if a.draw_paired:
        lines = [f"rows = {draw}", "drawn_labels, drawn_scores = y_true[rows], scores[rows]"]
        measured, chance = RIGHT, PAIRS_KEPT
        fine, which = "Each case that is drawn brings both its label and its score", "Each"
    else:
        lines = [f"drawn_labels = y_true[{draw}]", f"drawn_scores = scores[{draw}]"]
        measured, chance = APART, RIGHT
        fine, which = "Both draws are made with replacement, as they should be", "The second"
    return Ask.choice(
        f"This attempt at a bootstrap uses `{draw}`, which draws {a.cases} numbers from 0 to "
        f"{a.cases - 1}, with replacement.",
        loop(*lines, "aucs.append(cl.roc_auc(drawn_labels, drawn_scores))"),
        "Around which value will `aucs` gather?",
        again=SAME_MODEL,
        why=(
            "One draw picks both labels and scores. That is a true bootstrap, which "
            f"gathers round the measured {a.auc:.2f}."
            if a.draw_paired
            else "Labels and scores come from two draws, so the scores say nothing about the "
            "labels. That is an AUC of 0.50."
        ),
        options={"0.50": chance, f"{a.auc:.2f}": measured, f"{1 - a.auc:.2f}": upside_down},
        reasons={
            fine: measured,
            "A label now sits beside the score of some other case": chance,
            "Repeated cases make ties, and each tie earns a half": repeats,
            f"{which} draw reverses the order of the scores": upside_down,
        },
        hints=["Say the first label drawn is that of case 17. Whose is the first score drawn?"],
    )


def counts_on(y_true, y_pred, rows):
    return cl.binary_counts(np.take(y_true, rows), np.take(y_pred, rows))


def resample(with_positives, with_hits=False):
    missed = with_positives and not with_hits

    def draw(rng, size):
        y_true = [rng.randint(0, 1) for _ in range(size)]
        y_pred = [0 if actual and missed else rng.randint(0, 1) for actual in y_true]
        negatives = [row for row, actual in enumerate(y_true) if not actual] or [0]
        rows = rng.choices(range(size) if with_positives else negatives, k=size)
        counts = counts_on(y_true, y_pred, rows)
        suits = (counts.tp + counts.fn > 0, counts.tp > 0) == (with_positives, with_hits)
        return (y_true, y_pred, rows) if suits and 1 in y_true else None

    return draw


@question("One resample", "Recall on one resample", INTERVAL, minutes=9, points=3, reread=BOOTSTRAP)
def resampled_recall():
    def resampled_recall(y_true, y_pred, rows):
        """The recall on the cases that were drawn."""
        calls = [y_pred[row] for row in rows if y_true[row] == 1]
        return sum(calls) / len(calls) if calls else np.nan

    return Ask.function(
        "A bootstrap works out a metric on one resample after another. Write "
        "`resampled_recall(y_true, y_pred, rows)`. It returns the recall on one resample.",
        "The random draw has been made for you: `rows` lists the positions that were drawn, "
        "counting from 0. The labels are 0s and 1s. A resample can happen to hold no positives, "
        "and then you should return `np.nan`.",
        "For example, `resampled_recall([1, 1, 0], [1, 0, 0], [1, 2, 1])` is 0.",
        solution=resampled_recall,
        inputs={
            "ordinary": resample(with_positives=True, with_hits=True),
            "no hits": resample(with_positives=True),
            "undefined": resample(with_positives=False),
        },
        hints=[
            "Loop over `rows`, not over the cases. For each row, look up both its label and its "
            "prediction.",
            "A row that was drawn twice counts twice, above and below the line.",
        ],
        mistakes=[
            NO_REPLACEMENT.saying(
                "You count each drawn case once, however often it was drawn. A case that is in "
                "`rows` twice must count twice.",
                lambda y, p, rows: resampled_recall(y, p, set(rows)),
            ),
            mistake(
                "The resample ignored",
                "This is the recall on the original cases, so every resample would give the same "
                "value. Use `rows` to pick the cases.",
                lambda y, p, rows: cl.binary_counts(y, p).recall,
            ),
            APART.saying(
                "You pick from only one of the two lists, so labels meet the predictions of "
                "other cases. Use `rows` on both.",
                lambda y, p, rows: cl.binary_counts(np.take(y, rows), p).recall,
                lambda y, p, rows: cl.binary_counts(y, np.take(p, rows)).recall,
            ),
            mistake(
                "Denominator not resampled",
                "You divide by the positives in the original cases. A resample has its own "
                "number of positives.",
                lambda y, p, rows: counts_on(y, p, rows).tp / sum(y),
            ),
            m.PRECISION_FOR_RECALL.saying(
                "This is precision: you divided by the flagged cases. Recall divides by the "
                "actual positives.",
                lambda *drawn: counts_on(*drawn).precision,
                reread=RECALL,
            ),
            m.ACCURACY_INSTEAD.saying(
                "This is accuracy. Recall looks only at the drawn cases that are really positive.",
                lambda *drawn: counts_on(*drawn).accuracy,
                reread=RECALL,
            ),
            m.UNDEFINED_FOR_0.saying(
                "When a resample has positives and all are missed, recall is 0. It is undefined "
                "only with no positives: test the bottom of the fraction, and nothing else."
            ),
            m.OVER_TOTAL.saying(
                "You divide the hits by all the rows. Recall looks only at the drawn cases that "
                "are really positive.",
                lambda y, p, rows: counts_on(y, p, rows).tp / len(rows),
                reread=RECALL,
            ),
            m.ALL_RIGHT_ON_TOP.giving(
                lambda y, p, rows: (
                    counts_on(y, p, rows).accuracy * len(rows) / sum(y[r] for r in rows)
                )
            ),
            m.ALL_ALARMS.saying(
                "You have every flagged case on top. Count only those that are really positive.",
                lambda y, p, rows: sum(p[r] for r in rows) / sum(y[r] for r in rows),
            ),
        ],
    )


def values_and_level(rng, size):
    values = [hundredths / 100 for hundredths in rng.sample(range(40, 100), size + 1)]
    return values, rng.choice([0.5, 0.6, 0.8, 0.9, 0.95])


def repeated_values(rng, size):
    """As a small test set gives them. MCC, or a gap between two models, can be below 0."""
    _, level = values_and_level(rng, size)
    return [rng.randint(-1, 4) / 10 for _ in range(size + 1)], level


def cut_at(cuts=lambda level: [(1 - level) / 2, (1 + level) / 2], find=np.quantile):
    """A `middle` with its own two shares, or its own way to find the values there."""
    return lambda values, level: find(values, np.array(cuts(level)))


def by_position(values, shares, last):
    return [sorted(values)[min(int(share * last), len(values) - 1)] for share in shares]


def as_a_bell(values, level, ddof, z=None, shrunk=False):
    margin = (z or z_for(level)) * np.std(values, ddof=ddof) / np.sqrt(len(values)) ** shrunk
    return np.mean(values) - margin, np.mean(values) + margin


@question(
    "The middle of the resamples",
    "The middle of the resamples",
    INTERVAL,
    minutes=8,
    points=2,
    reread=BOOTSTRAP,
    needs=[resampled_recall],
)
def middle():
    def middle(values, level):
        """The ends (low, high) of the middle `level` of the values."""
        tail = 100 * (1 - level) / 2
        low, high = np.percentile(values, [tail, 100 - tail])
        return low, high

    uneven = mistake(
        "Unequal tails", "You cut off only the top. Cut off equal shares at both ends."
    )

    return Ask.function(
        "Write `middle(values, level)`. It is given a metric's value on each resample, and a "
        "`level` such as 0.95 or 0.8. It returns a pair: the low and the high end of that share "
        "of the values, with equal shares cut off at each end.",
        "Use `np.percentile` as it comes, with no options. None of the values is NaN.",
        after=[
            "Put this together with your `resampled_recall`, and you have a bootstrap of your "
            "own. Once both checks pass, try this in a new cell. It is not marked. It puts an "
            "interval on the recall of a model that finds 17 of the 28 pictures on some scanned "
            "pages. How close does it come to `cl.wilson_interval(17, 28)`?",
            "```python\n"
            "blocks = cl.data.page_blocks()\n"
            'is_picture, called_picture = blocks.y_true == "picture", blocks.y_pred["logistic"] '
            '== "picture"\n'
            "draws = np.random.RandomState(0).randint(len(is_picture), size=(500, "
            "len(is_picture)))\n"
            "middle([resampled_recall(is_picture, called_picture, rows) for rows in draws], 0.95)\n"
            "```",
        ],
        solution=middle,
        inputs={"ordinary": values_and_level, "repeated values": repeated_values},
        hints=[
            "To keep the middle 80%, how much do you cut off in all? And how much at each end?",
            "`level` is a fraction, but `np.percentile` counts from 0 to 100.",
        ],
        varied=cut_at,
        mistakes=[
            mistake(
                "The whole tail cut from each end",
                "You cut off twice too much. For a level of 0.9, the other 10% is shared between "
                "the two ends.",
            ).when(cuts=lambda level: [1 - level, level]),
            mistake(
                "Level fixed at 95%",
                "You always keep the middle 95%. Work out the two cuts from `level`.",
            ).when(cuts=lambda level: [0.025, 0.975]),
            mistake(
                "Fractions given to percentile",
                "Both your ends are almost the smallest value. `np.percentile` counts from 0 to "
                "100, so 0.975 means under 1%. Multiply by 100.",
            ).when(find=np.percentile),
            mistake(
                "Range for interval",
                "These are the smallest and the largest value, which depend on the two oddest "
                "resamples. Cut off the tails.",
                lambda values, level: middle(values, 1),
            ),
            m.ENDS_REVERSED,
            uneven.when(cuts=lambda level: [0, level]),
            uneven.saying("You cut off only the bottom. Cut off equal shares at both ends.").when(
                cuts=lambda level: [1 - level, 1]
            ),
            uneven.saying(
                "Your low end is right, but your high end is at `level`, which cuts twice as much "
                "off the top. Leave the same share above as below."
            ).when(cuts=lambda level: [(1 - level) / 2, level]),
            mistake(
                "The level cut off, not kept",
                "You cut off `level`, and keep the rest. `level` is the share to keep.",
            ).when(cuts=lambda level: [level / 2, 1 - level / 2]),
            mistake(
                "The middle of the range",
                "You trim the distance from the smallest value to the largest. The interval keeps "
                "a share of the values, wherever they crowd, and `np.percentile` finds its ends.",
                cut_at(find=lambda values, shares: min(values) + shares * np.ptp(values)),
            ),
            mistake(
                "Percentiles by position",
                "You pick two of the sorted values. `np.percentile` goes between neighbours, so "
                "use it, as the question says.",
                cut_at(find=lambda values, shares: by_position(values, shares, len(values))),
                cut_at(find=lambda values, shares: by_position(values, shares, len(values) - 1)),
            ),
            mistake(
                "Standard deviations for percentiles",
                "You go a fixed distance either side of the mean. Resamples need not be "
                "symmetric, so cut off the tails with `np.percentile`.",
                *(partial(as_a_bell, ddof=ddof, z=z) for ddof in (0, 1) for z in (1.96, None)),
            ),
            mistake(
                "An interval for the mean of the resamples",
                "You divide by the root of the number of resamples, so more of them would shrink "
                "the interval to nothing. Their own spread is the uncertainty.",
                *(
                    partial(as_a_bell, ddof=ddof, z=z, shrunk=True)
                    for ddof in (0, 1)
                    for z in (1.96, None)
                ),
            ),
        ],
    )
