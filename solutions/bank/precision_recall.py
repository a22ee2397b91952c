"""The precision-recall curve, and average precision."""

import numpy as np

import course_lib as cl
from course_lib.authoring import Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .givens import WORDS, cut, no_ties, stretch, table, within
from .sections import AP, PR_CURVE

LESSON = "05_costs_and_thresholds"
FLATTERS = Objective(LESSON, "see when ROC flatters")
AVERAGE = Objective(LESSON, "work out average precision and its baseline")

PR_AXES = mistake(
    "PR axes swapped",
    "You have both numbers, in the wrong order. Recall is the horizontal axis.",
    reread=PR_CURVE,
)
WHOLE_RECALL = mistake(
    "Recall for the gain in recall",
    "You multiply each precision by the whole recall so far. A step is only as wide as the recall "
    "that it adds.",
)
BEST_TO_THE_RIGHT = mistake(
    "Precision interpolated",
    "You use the best precision at this recall or any higher one. Some fields do, but here each "
    "step keeps its own precision.",
)


def trapezoids(recalls, precisions):
    return np.dot(np.diff(recalls), np.add(precisions[1:], precisions[:-1]) / 2)


def rare_cracks(rng):
    """Both rates are whole percentages, and most alarms are false."""
    cracked, welds = rng.randrange(100, 600, 100), rng.choice([10, 20, 25, 40, 50, 80]) * 1000
    tp, fp = (
        cracked * rng.randrange(80, 100, 5) // 100,
        (welds - cracked) * rng.randint(1, 6) // 100,
    )
    c = cl.BinaryCounts(tp=tp, fp=fp, fn=cracked - tp, tn=welds - cracked - fp)
    return c if 0.05 < c.precision < 0.3 else None


@question(
    "One threshold, two plots",
    "From the ROC plot to the PR plot",
    FLATTERS,
    minutes=5,
    points=2,
    reread="When ROC flatters",
    original=cl.BinaryCounts(tp=180, fp=2490, fn=20, tn=47_310),
    draw=rare_cracks,
)
def pr_point(c):
    tpr, fpr, cracked = c.recall, c.fpr, c.tp + c.fn
    return Ask.number(
        f"A camera checks {c.total:,} welds, of which {cracked} are cracked. At the factory's "
        f"threshold it sits at a handsome spot on the ROC plot: a false positive rate of {fpr:g}, "
        f"and a true positive rate of {tpr:g}.",
        Words(
            "Where is that same threshold on the precision-recall plot? Give a list of two "
            "numbers: the horizontal coordinate first, then the vertical one.",
            paper="Where is that same threshold on the precision-recall plot?",
        ),
        blanks=["horizontal coordinate", "vertical coordinate"],
        solution=f"[{tpr:g}, {c.tp} / ({c.tp} + {c.fp})]  # {tpr:.0%} of {cracked} cracked welds, "
        f"and {fpr:.0%} of {c.fp + c.tn:,} sound ones",
        hints=[
            "Turn the rates into counts. How many cracked welds are flagged, and how many sound "
            "ones?",
            "Which metric runs across a precision-recall plot, and which runs up? Write each as "
            "a fraction of your counts.",
        ],
        mistakes=[
            PR_AXES.giving([c.precision, tpr]),
            m.FPR_FROM_PRECISION.saying(
                f"{1 - fpr:g} is the share of the sound welds that pass. Precision is the share "
                "of the alarms that are real, so count the alarms of each kind.",
                [tpr, 1 - fpr],
                reread="When ROC flatters",
            ),
            m.BASE_RATE_IGNORED.saying(
                "Your precision would be right if half the welds were cracked. Apply each rate "
                "to the size of its own class first.",
                [tpr, tpr / (tpr + fpr)],
            ),
            m.BASE_RATE_IGNORED.saying(
                f"The camera flags {tpr:.0%} of the cracks, but that does not make {tpr:.0%} of "
                "its alarms cracks. Count the false alarms too.",
                [tpr, tpr],
            ),
            m.HITS_OVER_ALARMS.saying(
                "You divided the hits by the false alarms. Precision divides them by all the "
                "alarms, true and false.",
                [tpr, c.tp / c.fp],
            ),
            mistake(
                "ROC point for PR point",
                "These are still the two rates of the ROC plot. The PR plot keeps one of them, "
                "and has precision in place of the other.",
                [fpr, tpr],
                [tpr, fpr],
                reread=PR_CURVE,
            ),
        ],
        rarer=[
            m.ALARMS_AMONG_ALL.saying(
                "You applied the false positive rate to every weld. Only the sound ones can be "
                "false alarms.",
                [tpr, c.tp / (c.tp + fpr * c.total)],
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                f"You counted the sound welds that pass. The false alarms are the other {fpr:.0%}.",
                [tpr, c.tp / (c.tp + c.tn)],
            ),
            m.MISSES_FOR_ALARMS.saying(
                "You counted false alarms at the rate of the misses. They come at the false "
                "positive rate.",
                [tpr, c.tp / (c.tp + (1 - tpr) * (c.fp + c.tn))],
            ),
            m.OVER_TOTAL.saying(
                "You divided the hits by all the welds. Precision divides them by the alarms.",
                [tpr, c.tp / c.total],
            ),
            mistake(
                "Misses counted as hits",
                f"You count all {cracked} cracks as hits, but the camera misses some.",
                [tpr, cracked / (cracked + c.fp)],
            ),
            m.OTHER_RATE.saying(
                "Your precision is right, but the PR plot has no false positive rate. Which of "
                "the ROC plot's two rates does it keep?",
                [fpr, c.precision],
            ),
            m.ACCURACY_INSTEAD.giving([tpr, c.accuracy]),
        ],
    )


LAND = {  # a class of the data: what we call it, and which patches those are
    "cotton crop": ("cotton", "where cotton grows"),
    "vegetation stubble": ("stubble", "that are covered in stubble"),
    "red soil": ("red soil", "that are bare red soil"),
    "damp grey soil": ("damp grey soil", "that are damp grey soil"),
    "very damp grey soil": ("very damp soil", "that are very damp grey soil"),
}


def some_land(rng):
    """Most runs of rows have about the usual share of each kind, so the share is drawn first."""
    wanted, kinds = rng.uniform(0.03, 0.35), cl.data.landsat().y_true
    for _ in range(100):
        land, rows = rng.choice([*LAND]), stretch(rng, len(kinds), least=100)
        if abs(np.mean(within(rows, kinds) == land) - wanted) < 0.005:
            return land, rows
    return None


@question(
    "What guessing gets",
    "The average precision of guessing",
    AVERAGE,
    minutes=3,
    reread=PR_CURVE,
    original=("cotton crop", None),
    draw=some_land,
)
def guessing_ap(givens):
    land, rows = givens
    (kind, which), kinds = LAND[land], within(rows, cl.data.landsat().y_true)
    patches, count = len(kinds), np.sum(kinds == land)
    is_kind = f"is_{kind.replace(' ', '_')}"
    return Ask.number(
        Words(
            f"The next cell loads {patches:,} real patches of land, seen from a satellite. "
            f"`{is_kind}` is `True` for those {which}.",
            paper=f"Among {patches:,} real patches of land, seen from a satellite, there are "
            f"{count:,} {which}.",
        ),
        Words(
            f"Someone builds a {kind} detector whose scores are random numbers. About what average "
            "precision should they expect? Work it out from the data, without drawing any random "
            "numbers.",
            paper=f"Someone builds a {kind} detector whose scores are random numbers. About what "
            "average precision should they expect?",
        ),
        Code(f'{is_kind} = cl.data.landsat().y_true{cut(rows)} == "{land}"', paper=""),
        by_hand=[f"{count} / {patches}  # random alarms are right as often as the class occurs"],
        solution=f"np.mean({is_kind})",
        tolerance=0.005,
        hints=[
            f"Flag a thousand patches at random. What share of them will be {kind}? Would "
            "flagging more change that?"
        ],
        mistakes=[
            m.PR_BASELINE_HALF.saying(
                "0.5 is what guessing gets for the ROC AUC. Random alarms are right half the "
                "time only if half the cases are positive.",
                0.5,
            ),
            m.WRONG_POSITIVE.saying(
                f"This is the share of the patches that are not {kind}. The detector's alarms "
                f"are right only when they land on {kind}.",
                lambda guessing_ap: 1 - guessing_ap,
                reread=PR_CURVE,
            ),
            mistake(
                "Guessing taken as never right",
                f"Even a random alarm sometimes lands on {kind}. How often?",
                0,
            ),
        ],
        rarer=[
            m.RATIO_FOR_SHARE.saying(
                f"You divided the {kind} by the other patches. Random alarms land among all the "
                "patches.",
                count / (patches - count),
            ),
            m.COUNT_FOR_FRACTION.saying(
                f"That is how many patches are {kind}. Precision is a share.", count
            ),
            mistake(
                "Guessing counted twice",
                "You multiplied by the chance of an alarm. Precision looks only at the patches "
                "that were flagged, so how many are flagged makes no difference.",
                count / patches / 2,
                (count / patches) ** 2,
            ),
        ],
    )


def search_results(rng):
    """From the highest score down. The search starts well, but lets other books in early."""
    books, wanted = rng.randint(7, 9), rng.randint(3, 4)
    bees = rng.sample([1] * wanted + [0] * (books - wanted), books)
    return tuple(bees) if bees[0] and sum(bees[: wanted + 1]) < wanted else None


@question(
    "Average precision by hand",
    "Average precision by hand",
    AVERAGE,
    minutes=5,
    points=2,
    reread=AP,
    original=(1, 0, 0, 1, 1, 0, 1, 0),
    draw=search_results,
)
def search_ap(bees):
    books, wanted, found = len(bees), sum(bees), np.cumsum(bees)
    names, stops = "abcdefghi"[:books], np.flatnonzero(bees)
    recalls, precisions = found / wanted, found / np.arange(1, books + 1)
    slanted = trapezoids(recalls, precisions)

    def mean(of=precisions, at=stops, over=None):
        return sum(of[at]) / (over or len(at))

    return Ask.number(
        f"You search a library for books on bees. The search scores all {WORDS[books]} books in "
        f"the library, and {WORDS[wanted]} of them really are about bees.",
        table(
            ["book", *names],
            ["**about bees**", *bees],
            ["**score**", *((9 - place) / 10 for place in range(books))],
        ),
        "What is the average precision of this search?",
        solution=f"({' + '.join(f'{found[i]} / {i + 1}' for i in stops)}) / {wanted}  # the "
        f"precision at {', '.join(names[i] for i in stops[:-1])} and {names[stops[-1]]}",
        hints=[
            "Go along the table from the highest score, and stop at each book about bees.",
            "At each stop, what share of the books so far is about bees? You should have "
            f"{WORDS[wanted]} fractions to average.",
        ],
        varied=mean,
        mistakes=[
            m.TRAPEZOIDS.giving(slanted, recalls[0] + slanted),
            m.PLAIN_MEAN.saying(
                f"You averaged the precision at all {WORDS[books]} books. Note it only where you "
                "find a positive."
            ).when(at=np.arange(books)),
            m.OVER_TOTAL.saying(
                f"You have the right precisions, but you divided by all {WORDS[books]} books. "
                "Divide by the number that you added up."
            ).when(over=books),
            m.SUM_FOR_MEAN.saying("You have the right precisions. Now take their mean.").when(
                over=1
            ),
            m.ONE_PRECISION.saying(
                f"{wanted / books:.3g} is the precision at a single threshold, such as the one "
                "that flags every book. Average precision takes one for each positive.",
                wanted / books,
            ),
        ],
        rarer=[
            m.PLAIN_MEAN.saying(
                f"You added up the precision at all {WORDS[books]} books. Note it only where you "
                "find a positive.",
                sum(precisions) / wanted,
            ),
            m.ONE_PRECISION.giving(precisions[stops[-1]]),
            m.RECALL_FOR_PRECISION.saying(
                "You averaged the recall at each stop. Precision divides by the books so far."
            ).when(of=recalls),
            mistake(
                "Earlier finds forgotten",
                "At each stop you have 1 on top. Count every book about bees so far.",
            ).when(of=1 / np.arange(1, books + 1)),
            mistake(
                "Scores for precisions",
                "You averaged the scores. They only put the books in order.",
            ).when(of=(9 - np.arange(books)) / 10),
            WHOLE_RECALL.giving(
                np.dot(recalls[stops], precisions[stops]), np.dot(recalls, precisions)
            ),
            BEST_TO_THE_RIGHT.when(of=np.maximum.accumulate(precisions[::-1])[::-1]),
            mistake(
                "AUC for average precision",
                "This is the AUC, from pairs of books. Average precision is a mean of precisions.",
                lambda: cl.roc_auc(bees, -np.arange(books)),
            ),
        ],
    )


def points_of(y_true, scores):
    counts = [cl.counts_at(y_true, scores, t) for t in sorted(set(scores), reverse=True)]
    return [c.recall for c in counts], [c.precision for c in counts]


def even_steps(rng, size):
    """A PR curve with no tied scores, so that every gain in recall is the same."""
    drawn = no_ties(rng, size)
    return drawn and points_of(*drawn)


def uneven_steps(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    scores = [rng.randint(1, 4) for _ in range(size)]
    found = [score for actual, score in zip(y_true, scores, strict=True) if actual]
    uneven = len({found.count(score) for score in found}) > 1
    return points_of(y_true, scores) if uneven else None


@question(
    "Average precision from a curve",
    "Average precision from a curve",
    AVERAGE,
    minutes=8,
    points=3,
    reread=AP,
)
def ap_from_curve():
    def ap_from_curve(recalls, precisions):
        """The average precision of the curve through these points."""
        gains = np.diff(recalls, prepend=0)
        return np.sum(gains * np.asarray(precisions))

    return Ask.function(
        "A paper gives you the points of its PR curve, but not the scores. Write "
        "`ap_from_curve(recalls, precisions)`, which returns the average precision.",
        "The two lists have one entry for each threshold, from the highest threshold to the "
        "lowest, so recall never falls. The starting point, where nothing is flagged and recall "
        "is 0, is not in the lists.",
        "For example, `ap_from_curve([0.5, 0.5, 1], [1, 0.5, 0.4])` is 0.7.",
        solution=ap_from_curve,
        inputs={"ordinary": even_steps, "uneven steps": uneven_steps},
        hints=[
            "Sketch the example as steps. Each point adds a rectangle: how wide, and how tall?",
            "Keep the previous recall in a variable that starts at 0. A rectangle's width is the "
            "gain in recall.",
        ],
        mistakes=[
            m.TRAPEZOIDS.giving(
                trapezoids,
                lambda r, p: trapezoids([0, *r], [1, *p]),
                lambda r, p: trapezoids([0, *r], [p[0], *p]),
                lambda r, p: trapezoids([0, *r], [0, *p]),
            ),
            m.END_MISSING.saying(
                "You left out the first step, which runs from a recall of 0 to the first recall "
                "in the list.",
                lambda r, p: ap_from_curve(r, p) - r[0] * p[0],
            ),
            m.END_MISSING.saying(
                "Your first step starts from the last recall, because in Python `recalls[-1]` is "
                "the end of the list. Start it from 0.",
                lambda r, p: ap_from_curve(r, p) - r[-1] * p[0],
            ),
            mistake(
                "Each step at the earlier precision",
                "You pair each gain in recall with the precision before it. Use the precision at "
                "the threshold that made the gain.",
                lambda r, p: ap_from_curve(r, [1, *p[:-1]]),
                lambda r, p: ap_from_curve(r, [0, *p[:-1]]),
                lambda r, p: ap_from_curve(r, [p[0], *p[:-1]]),
            ),
            m.PLAIN_MEAN.giving(lambda r, p: np.mean(p)),
            mistake(
                "Steps taken as equally wide",
                "You count every rise in recall equally. When positives tie, one threshold finds "
                "several at once, and its step is wider.",
                lambda r, p: np.mean(np.asarray(p)[np.diff(r, prepend=0) > 0]),
            ),
            WHOLE_RECALL.giving(np.dot, lambda r, p: np.average(p, weights=r)),
            BEST_TO_THE_RIGHT.giving(
                lambda r, p: ap_from_curve(r, np.maximum.accumulate(p[::-1])[::-1])
            ),
            PR_AXES.saying(
                "You multiply each recall by the change in precision. A step is as wide as its "
                "gain in recall, and as tall as its precision.",
                lambda r, p: ap_from_curve(p, r),
            ),
            mistake(
                "Steps averaged",
                "You have the right steps, but you divide their sum. Their widths already add up "
                "to the whole recall.",
                lambda r, p: ap_from_curve(r, p) / len(r),
            ),
        ],
    )


def boasts(rng):
    return (
        rng.choice([200, 400, 500, 800, 1000]),
        rng.randint(95, 98) / 100,
        rng.choice([0.25, 0.3, 0.35, 0.4, 0.45]),
        rng.randrange(40, 75, 5),
    )


@question(
    "Read a press release",
    "Three flaws in a press release",
    FLATTERS,
    minutes=10,
    original=(500, 0.97, 0.4, 60),
    draw=boasts,
)
def press_release(givens):
    one_in, auc, ap, saving = givens
    return Ask.written(
        f"A start-up detects a fault that 1 jet engine in {one_in:,} has. It writes:",
        f'> *"Our AUC is {auc}, so nearly every alarm is a real fault. Our average precision of '
        f"{ap} is admittedly below the 0.5 of a coin toss. We never trained on the test set: we "
        "only tried 200 thresholds on it, and the best one cuts the cost of errors by "
        f'{saving}%."*',
        "Each of the three sentences has a flaw. In a paragraph, say what each flaw is, and what "
        f"you would ask the start-up to do before you believed the {saving}%.",
        solution="The AUC says nothing about how many alarms are real. That is precision, and with "
        f"{one_in - 1} sound engines to each faulty one, even an FPR of 0.01 gives about "
        f"{WORDS[one_in // 100]} false alarms for every fault. The second sentence is too modest: "
        f"guessing gets an average precision of about the prevalence, {1 / one_in}, so {ap} is "
        "far better than chance. And picking the best of 200 thresholds is a kind of training, so "
        f"the {saving}% includes the luck of that test set and is likely to be too hopeful. I "
        "would ask them to freeze the threshold, or choose it on validation data, and then "
        "measure the cost once on engines that had no say in the choice.",
        hints=[
            f"Picture {100 * one_in:,} engines. How many are faulty, and how many alarms would an "
            "FPR of 0.01 raise?",
            "One of the three flaws makes the model look worse than it is.",
        ],
        rubric={
            "Says that a high AUC does not mean high precision when positives are rare": 1,
            f"Gives the prevalence, {1 / one_in}, as the baseline of average precision": 1,
            f"Says that choosing the threshold on the test set makes the {saving}% too hopeful": 1,
            "Asks for the cost on cases that had no part in choosing the threshold": 1,
        },
    )
