"""Rates for each group of people, and why they cannot all be equal."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .cross_validation import F1_INSTEAD, FLAGS_FOR_HITS, MISSES_FOR_RECALL
from .givens import table
from .intervals import WRONG_WAY_ROUND

LESSON = "09_who_bears_the_errors"
SPLIT = Objective(LESSON, "work out each group's rates")
JUDGE = Objective(LESSON, "judge a gap between groups")
TRADE = Objective(LESSON, "explain why not every gap can close")
HIDES = "One number hides a group"
SMALL = "Small groups, wide intervals"
CANNOT = "Why they cannot all hold"
CHOOSING = "Choosing which gap to close"

BASE_FOR_SELECTION = mistake(
    "Base rate for selection rate",
    "The base rate is the share who really are positive. The selection rate is the share whom "
    "the model flags, rightly or wrongly.",
    reread=HIDES,
)
OVER_EVERY_GROUP = mistake(
    "One group's count over everyone's",
    "The top of your fraction is from one group, and the bottom from all of them. Both must come "
    "from that group alone.",
    reread=HIDES,
)
ALL_CAN_HOLD = mistake(
    "Every gap expected to close",
    "Selection rate × precision = base rate × recall, in each group. Where the base rates differ, "
    "the other three cannot all agree.",
    reread=CANNOT,
)
GROUPS_IGNORED = mistake(
    "Groups ignored",
    "These are the rates of all the cases together. Keep only those whose entry in `groups` "
    "equals `group`.",
)
OTHER_GROUPS = mistake(
    "The other groups kept",
    "These are the rates of the cases outside the group. Keep those inside it.",
)
SHARE_OF_SELECTED = mistake(
    "A group's share for its rate",
    "You have the group's share of a total over all the groups, which grows with its size. A "
    "group's rate is worked out from its own cases alone.",
    reread=HIDES,
)
ALL_FOUND = mistake(
    "Every positive taken as found",
    "You divided all the pupils in need by those who are picked. Some pupils in need are missed: "
    "use the recall too.",
)


def counts_table(groups):
    rows = ([f"**{name}**", *(f"{n:,}" for n in (c.tp, c.fn, c.fp, c.tn))] for name, c in groups)
    return table(["", "TP", "FN", "FP", "TN"], *rows)


def with_positives(positives, tp, fp, total):
    return cl.BinaryCounts(tp=tp, fn=positives - tp, fp=fp, tn=total - positives - fp)


def two_ages(rng):
    """Many older patients, who are well served, and a few younger ones, who are not."""
    few, many = rng.choice([(20, 180), (40, 160), (25, 225), (50, 200), (40, 360), (20, 230)])
    older = with_positives(many, round(many * rng.uniform(0.8, 0.95)), rng.randint(30, 90), 1000)
    found = round(few * rng.uniform(0.3, 0.65))
    return older, with_positives(few, found, rng.randint(3, 15), rng.randrange(400, 900, 100))


@question(
    "Behind the headline",
    "A group's recall, and everyone's",
    SPLIT,
    minutes=3,
    points=2,
    reread=HIDES,
    original=(with_positives(180, 162, 60, 1000), with_positives(20, 9, 6, 600)),
    draw=two_ages,
)
def hidden_recall(givens):
    old, young = givens
    hits, ill = old.tp + young.tp, old.tp + old.fn + young.tp + young.fn
    everyone, patients = hits / ill, old.total + young.total
    both = cl.BinaryCounts(tp=hits, fn=ill - hits, fp=old.fp + young.fp, tn=old.tn + young.tn)
    return Ask.number(
        "A model looks for heart disease. Here is how it did on two groups of patients.",
        counts_table([("older", old), ("younger", young)]),
        Words(
            "Give its recall for the **younger** patients, and its recall for **all** the patients "
            "together, as a list: `[younger, all]`.",
            paper="Give its recall for the **younger** patients, and for **all** of them together.",
        ),
        working=[
            f"younger_ill = {young.tp} + {young.fn}  # TP + FN, in their row alone",
            f"all_found = {old.tp} + {young.tp}",
            f"all_ill = {old.tp} + {old.fn} + {young.tp} + {young.fn}",
        ],
        solution=f"[{young.tp} / younger_ill, all_found / all_ill]",
        blanks=["younger", "all"],
        hints=[
            "Recall is the share of the ill who were found. For one group, use its row alone.",
            "For all the patients, add the two rows first, and then divide.",
        ],
        mistakes=[
            mistake(
                "Groups' rates averaged",
                "Your second number is the plain mean of the two recalls. One group has far more "
                "ill patients than the other. Add the counts, and divide once.",
                [young.recall, (young.recall + old.recall) / 2],
            ),
            mistake(
                "Recalls weighted by group size",
                "You weighted each recall by all the patients in its group. Recall looks only at "
                "those who are ill. Add the counts, and divide once.",
                [young.recall, (young.recall * young.total + old.recall * old.total) / patients],
            ),
            mistake(
                "The large group for everyone",
                "Your second number is the older patients' recall. Count the younger ones too.",
                [young.recall, old.recall],
            ),
            OVER_EVERY_GROUP.giving([young.tp / ill, everyone]),
            m.PRECISION_FOR_RECALL.giving([young.precision, hits / (hits + old.fp + young.fp)]),
            m.OVER_TOTAL.saying(
                "You divided by the healthy patients as well. Recall looks only at the ill.",
                [young.tp / young.total, hits / patients],
            ),
            m.PAIR_REVERSED.giving([everyone, young.recall]),
        ],
        rarer=[
            OTHER_GROUPS.saying(
                "Your first number is the older patients' recall. Use the other row.",
                [old.recall, everyone],
                [old.recall, young.recall],
            ),
            GROUPS_IGNORED.saying(
                "You give the same recall twice. One model can serve two groups very differently, "
                "so work out each number from its own counts.",
                [everyone] * 2,
                [young.recall] * 2,
            ),
            mistake(
                "Groups' rates added",
                "You added the two recalls. Shares of different groups do not add up: add the "
                "counts, and divide once.",
                [young.recall, young.recall + old.recall],
            ),
            SHARE_OF_SELECTED.giving([young.tp / hits, everyone]),
            m.ACCURACY_INSTEAD.giving([young.accuracy, both.accuracy]),
            m.WRONG_POSITIVE.saying(
                "These are the shares of the healthy who were cleared. Recall looks at the ill.",
                [young.specificity, both.specificity],
            ),
            MISSES_FOR_RECALL.giving([1 - young.recall, 1 - everyone]),
            FLAGS_FOR_HITS.giving(
                [flags_over_positives(young), flags_over_positives(both)],
                [selection_rate(young), selection_rate(both)],
            ),
            F1_INSTEAD.giving([young.f1, both.f1]),
            m.RATIO_FOR_SHARE.saying(
                "You divided the ill who were found by those who were missed. Recall is out of "
                "all the ill.",
                [young.tp / young.fn, hits / both.fn],
            ),
        ],
    )


WORRIES = {
    "recall": "If a thief pays with my card, how likely is that to get through?",
    "fpr": "All my payments are honest. How likely is one of them to be blocked?",
    "precision": "You have just blocked a payment. How likely is that to be a false alarm?",
}


def harm(rate, c):
    return {"recall": 1 - c.recall, "fpr": c.fpr, "precision": 1 - c.precision}[rate]


def two_kinds_of_customer(rng):
    """The rate that matters points clearly at one group, and another rate at the other."""

    def counts():
        frauds, honest = rng.choice([20, 40, 50, 100]), rng.choice([500, 1000, 2000, 4000])
        found, blocked = round(frauds * rng.uniform(0.5, 0.95)), rng.randrange(10, 90, 5)
        return with_positives(frauds, found, blocked, frauds + honest)

    rate, (town, country) = rng.choice([*WORRIES]), (counts(), counts())
    ratios = {one: np.log(harm(one, town) / harm(one, country)) for one in WORRIES}
    clear = abs(ratios[rate]) > 0.4 and any(r * ratios[rate] < 0 for r in ratios.values())
    return (rate, town, country) if clear else None


@question(
    "Who is hurt?",
    "The rate that measures a harm",
    JUDGE,
    minutes=4,
    points=2,
    reread=CHOOSING,
    original=("fpr", with_positives(100, 70, 60, 4100), with_positives(50, 45, 30, 550)),
    draw=two_kinds_of_customer,
)
def who_is_hurt(givens):
    rate, town, country = givens
    counted = mistake(
        "Counts compared for rates",
        "A group can have more errors just by making more payments. Compare shares, and take the "
        "bottom of each from the customer's question.",
    )
    other = mistake(
        "The wrong rate for the harm",
        "You seem to compare another rate. Which payments is the customer asking about: the "
        "frauds, the honest ones, or the blocked ones?",
    )
    worse = "town" if harm(rate, town) > harm(rate, country) else "country"
    top, bottom = {"recall": ("fn", "tp"), "fpr": ("fp", "tn"), "precision": ("fp", "tp")}[rate]
    better_off, worse_off = (country, town) if worse == "town" else (town, country)
    wrong = counted if getattr(better_off, top) > getattr(worse_off, top) else other
    shares = [
        f"{getattr(c, top)} / {getattr(c, top) + getattr(c, bottom):,} = {harm(rate, c):.3f}"
        for c in (town, country)
    ]
    reasons = {
        "recall": "Their recall is lower",
        "fpr": "Their false positive rate is higher",
        "precision": "Their precision is lower",
    }
    return Ask.choice(
        "A bank's model blocks the card payments that it takes for fraud. Here is how it did on "
        "payments by customers in town and in the country.",
        counts_table([("town", town), ("country", country)]),
        f'A customer asks: *"{WORRIES[rate]}"* Which customers get the worse answer?',
        options={
            "Those in town": RIGHT if worse == "town" else wrong,
            "Those in the country": RIGHT if worse == "country" else wrong,
            "Neither, as one model judges them all": mistake(
                "One model taken for equal treatment",
                "One model with one threshold can still make more of its errors in one group. "
                "Work out the rate in each row.",
                reread=HIDES,
            ),
        },
        reasons={
            **{words: RIGHT if one == rate else other for one, words in reasons.items()},
            "They have the larger number of such errors": counted,
        },
        why=f"Town: {shares[0]}. Country: {shares[1]}.",
        hints=["Which payments is the customer asking about? They are the bottom of the fraction."],
    )


def recall_gap(found, few, many_found, many):
    said = np.repeat([1, 0, 1, 0], [found, few - found, many_found, many - many_found])
    groups = cl.by_group(np.ones(few + many, int), said, np.repeat(["a", "b"], [few, many]))
    return groups.gap("recall", "a", "b")


def two_accents(rng):
    """The interval's nearer end is well clear of 0, on one side or the other."""
    few, many = rng.choice([10, 15, 20, 25, 100, 150, 200]), rng.randrange(500, 1100, 100)
    counts = round(few * rng.uniform(0.6, 0.8)), few, round(many * rng.uniform(0.8, 0.86)), many
    gap = recall_gap(*counts)
    return counts if gap.estimate < -0.06 and abs(gap.high) > 0.02 else None


@question(
    "A gap, or luck?",
    "An interval for a gap",
    JUDGE,
    minutes=2,
    points=2,
    reread=SMALL,
    original=(14, 20, 656, 800),
    draw=two_accents,
)
def gap_or_luck(givens):
    found, few, many_found, many = givens
    gap = recall_gap(*givens)
    clear = gap.high < 0
    ends = f"from {gap.low:.2f} to {gap.high:.2f}".replace("-", "−")
    face_value = mistake(
        "A gap taken at face value",
        "Two measured recalls nearly always differ. Ask the interval whether luck could explain "
        "this gap.",
    )
    dismissed = mistake(
        "A small group dismissed",
        "The interval already allows for the size of each group. See whether it holds 0.",
    )
    misread = mistake(
        "A gap's interval misread",
        "Look at the sign of each end. The interval holds 0 only if one is negative and the other "
        "is positive.",
    )
    cleared = mistake(
        "A group cleared for want of evidence",
        "To show that the two are served about equally, the whole interval would have to lie "
        "close to 0. Look at its far end.",
    )
    return Ask.choice(
        f"A smart speaker should wake at its name. It woke for {found} of {few} calls by "
        f"people with a regional accent, and for {many_found} of {many:,} calls by other people. "
        f"The 95% interval for the gap in recall, regional minus other, runs {ends}. What does "
        "this test show?",
        options={
            "It serves regional accents worse": RIGHT if clear else face_value,
            "It serves both groups about equally": cleared,
            "We cannot tell whether there is a gap": dismissed if clear else RIGHT,
        },
        reasons={
            "The whole interval is on one side of 0": RIGHT if clear else misread,
            "The interval holds both 0 and large gaps": misread if clear else RIGHT,
            "One measured recall is below the other one": face_value,
            "Groups of unequal size cannot be compared": dismissed,
        },
        why="Both ends of the interval are below 0." if clear else "One end is on each side of 0.",
        hints=["What would the gap be if both were served alike? Could it be that?"],
    )


@dataclass(frozen=True)
class Grouped:
    """The counts of the group that was asked for, of everyone, and of those outside it."""

    own: cl.BinaryCounts
    everyone: cl.BinaryCounts
    others: cl.BinaryCounts

    @classmethod
    def of(cls, y_true, y_pred, groups, group):
        def counts(rows):
            cells = (2 * np.asarray(y_true) + y_pred)[rows]
            tn, fp, fn, tp = np.bincount(cells, minlength=4).tolist()
            return cl.BinaryCounts(tp=tp, fp=fp, fn=fn, tn=tn)

        inside = np.asarray(groups) == group
        return cls(counts(inside), counts(slice(None)), counts(~inside))


def selection_rate(c):
    return (c.tp + c.fp) / c.total


def flags_over_positives(c):
    return (c.tp + c.fp) / ((c.tp + c.fn) or np.nan)


def for_selection(rate):
    """A `group_rates` that has the recall right, and `rate` of the group's counts before it."""
    return lambda g: (rate(g.own), g.own.recall)


def for_recall(rate):
    """With NaN for a group that has no positives, and with whatever `rate` makes of it."""
    return (
        lambda g: (selection_rate(g.own), rate(g.own) if g.own.tp + g.own.fn else np.nan),
        lambda g: (selection_rate(g.own), rate(g.own)),
    )


def both_rates(c):
    return selection_rate(c), c.recall


def grouped_cases(wanted):
    """`wanted` says whether the counts of the group that is asked for will do."""

    def draw(rng, size):
        size += 3
        names = ["north", "south", "east"][: 2 + (size > 8)]
        y_true, y_pred = ([rng.randint(0, 1) for _ in range(size)] for _ in range(2))
        groups = rng.choices(names, k=size)
        case = y_true, y_pred, groups, rng.choice(groups)
        return case if len(set(groups)) > 1 and wanted(Grouped.of(*case).own) else None

    return draw


@question("Any group", "A group's rates", SPLIT, minutes=8, points=3, reread=HIDES)
def group_rates():
    def group_rates(y_true, y_pred, groups, group):
        """The selection rate and the recall, among the cases of one group."""
        rows = np.asarray(groups) == group
        truth, said = np.asarray(y_true)[rows], np.asarray(y_pred)[rows]
        positives = np.sum(truth == 1)
        found = np.sum((truth == 1) & (said == 1))
        return np.mean(said), (found / positives if positives else np.nan)

    return Ask.function(
        "Write `group_rates(y_true, y_pred, groups, group)`. The labels are 0 and 1, and `groups` "
        "has each case's group. Return two numbers for the cases in `group`: their **selection "
        "rate**, and then their **recall**.",
        "The group has at least one case. If it has no positives, its recall is `np.nan`.",
        'For example, `group_rates([1, 1, 0, 1], [1, 0, 0, 1], ["a", "a", "a", "b"], "a")` is '
        "`(1/3, 1/2)`.",
        solution=group_rates,
        inputs={
            "ordinary": grouped_cases(lambda c: c.tp),
            "every positive missed": grouped_cases(lambda c: c.fn and not c.tp),
            "no positives": grouped_cases(lambda c: not c.tp + c.fn),
        },
        case=Grouped.of,
        hints=[
            "First keep only the group's cases, in both `y_true` and `y_pred`. After that there "
            "are no groups to think about.",
            "The selection rate is the share of those cases that are predicted 1, rightly or not.",
        ],
        mistakes=[
            GROUPS_IGNORED.giving(lambda g: both_rates(g.everyone)),
            GROUPS_IGNORED.saying(
                "One of your two rates is for all the cases together. Both must come from the "
                "group's cases alone.",
                lambda g: (selection_rate(g.own), g.everyone.recall),
                lambda g: (selection_rate(g.everyone), g.own.recall),
            ),
            OTHER_GROUPS.giving(lambda g: both_rates(g.others)),
            SHARE_OF_SELECTED.giving(
                lambda g: (
                    (g.own.tp + g.own.fp) / (g.everyone.tp + g.everyone.fp or 1),
                    g.own.recall,
                ),
                lambda g: (
                    (g.own.tp + g.own.fp) / (g.everyone.tp + g.everyone.fp or np.nan),
                    g.own.recall,
                ),
                lambda g: (g.own.total / g.everyone.total, g.own.recall),
            ),
            mistake(
                "Selection rate taken to need the labels",
                "Your first number depends on who really is positive. The selection rate does "
                "not: it is the share of the group that is flagged, rightly or wrongly.",
                *map(
                    for_selection,
                    (
                        lambda c: c.accuracy,
                        lambda c: c.precision,
                        lambda c: c.fpr,
                        lambda c: c.fp / c.total,
                        flags_over_positives,
                    ),
                ),
            ),
            m.COUNT_FOR_FRACTION.saying(
                "Your first number is how many were selected. A rate also says out of how many.",
                for_selection(lambda c: c.tp + c.fp),
            ),
            FLAGS_FOR_HITS.giving(lambda g: (selection_rate(g.own), flags_over_positives(g.own))),
            MISSES_FOR_RECALL.giving(lambda g: (selection_rate(g.own), 1 - g.own.recall)),
            m.ACCURACY_INSTEAD.saying(
                "Your second number is the group's accuracy. Recall looks only at its real "
                "positives.",
                *for_recall(lambda c: c.accuracy),
            ),
            m.WRONG_POSITIVE.giving(*for_recall(lambda c: c.specificity)),
            m.UNDEFINED_FOR_0.saying(
                "You give NaN for a group whose positives were all missed. It has a recall, and a "
                "very poor one. Recall is undefined only when there are no real positives.",
                lambda g: (selection_rate(g.own), g.own.recall or np.nan),
                lambda g: (selection_rate(g.own), g.own.recall if g.own.tp + g.own.fp else np.nan),
            ),
            mistake(
                "No positives taken for no selection rate",
                "A group with no positives can still have cases flagged, so it has a selection "
                "rate like any other. Only its recall is undefined.",
                lambda g: both_rates(g.own) if g.own.tp + g.own.fn else (np.nan, np.nan),
                lambda g: both_rates(g.own) if g.own.tp + g.own.fn else (0, np.nan),
            ),
            OVER_EVERY_GROUP.giving(
                lambda g: ((g.own.tp + g.own.fp) / g.everyone.total, g.own.recall),
                lambda g: (
                    selection_rate(g.own),
                    g.own.tp / ((g.everyone.tp + g.everyone.fn) or np.nan),
                ),
            ),
            BASE_FOR_SELECTION.giving(
                lambda g: ((g.own.tp + g.own.fn) / g.own.total, g.own.recall)
            ),
            mistake(
                "Only hits counted as selected",
                "Your selection rate counts only the true positives. False alarms were selected "
                "too.",
                lambda g: (g.own.tp / g.own.total, g.own.recall),
            ),
            m.PRECISION_FOR_RECALL.giving(*for_recall(lambda c: c.precision)),
            m.OVER_TOTAL.saying(
                "Your recall is out of the whole group. Divide by its positives only.",
                *for_recall(lambda c: c.tp / c.total),
            ),
            m.PAIR_REVERSED.giving(lambda g: both_rates(g.own)[::-1]),
            m.ONE_NAN.saying(
                "A group with no positives still has a selection rate. Only its recall is NaN.",
                lambda g: both_rates(g.own) if g.own.tp + g.own.fn else np.nan,
            ),
        ],
    )


def two_schools(rng):
    """Percentages, which give whole pupils in a school of 1,000."""
    high, low = rng.randrange(30, 55, 5), rng.randint(8, 24)
    recall, selected = rng.randrange(60, 100, 10), rng.choice([40, 50, 60])
    return (high, low, recall, selected) if high * recall < 95 * selected else None


@question(
    "Two out of three",
    "The precision that is left",
    TRADE,
    minutes=4,
    points=2,
    reread=CANNOT,
    original=(40, 15, 80, 50),
    draw=two_schools,
)
def forced_precision(givens):
    high, low, recall, selected = givens
    return Ask.number(
        f"A model picks pupils for extra tutoring. At Hill School {high}% of the pupils need it, "
        f"and at Vale School {low}%. The council sets a threshold for each school, so that at both "
        f"the selection rate is {selected}% and the recall is {recall}%.",
        "What is the precision at **Vale** School, as a fraction?",
        working=[
            f"in_need = 1000 * {low / 100}  # picture a school of 1,000 pupils",
            f"found = in_need * {recall / 100}  # the true positives",
            f"picked = 1000 * {selected / 100}",
        ],
        solution="found / picked",
        hints=[
            "Picture 1,000 pupils at Vale School. How many need tutoring, and how many of those "
            "are found? How many are picked in all?"
        ],
        mistakes=[
            ALL_CAN_HOLD.saying(
                "That is the precision at Hill School. Vale School has another base rate, so it "
                "cannot have the same precision too.",
                high * recall / selected / 100,
            ),
            ALL_FOUND.giving(low / selected),
            m.OVER_TOTAL.saying(
                "That is the true positives' share of the whole school. Precision is their share "
                "of the pupils who are picked.",
                low * recall / 10_000,
            ),
            m.RECALL_FOR_PRECISION.giving(recall / 100),
            BASE_FOR_SELECTION.saying(
                "Your base rate and selection rate have changed places. The recall is a share of "
                "the pupils in need, and the precision a share of those who are picked.",
                selected * recall / low / 100,
            ),
            mistake(
                "Selection rate taken for the FPR",
                "You treated the selection rate as the share of the other pupils who are picked. "
                "It is the share of the whole school, true positives included.",
                low * recall / (low * recall + (100 - low) * selected),
            ),
        ],
        rarer=[
            m.OVER_TOTAL.saying(
                "That is the true positives' share of the whole of Hill School. Use Vale School's "
                "base rate, and take their share of the pupils who are picked.",
                high * recall / 10_000,
            ),
            ALL_FOUND.saying(
                "You divided all of Hill School's pupils in need by those who are picked. Use "
                "Vale School's, and the recall too, since some are missed.",
                high / selected,
            ),
            GROUPS_IGNORED.saying(
                "That is the precision of the two schools together. Use Vale School's base rate "
                "alone.",
                (high + low) / 2 * recall / selected / 100,
            ),
            mistake(
                "Base rate for precision",
                "That is the share of the whole school who are in need, which picking at random "
                "would give. Precision is their share of the pupils whom the model picks.",
                low / 100,
            ),
            mistake(
                "Selection rate for precision",
                "That is the share of the school who are picked. Precision is the share of those "
                "who are in need.",
                selected / 100,
            ),
            mistake(
                "Recall applied to those picked",
                "You took the recall as a share of the pupils who are picked. It is a share of "
                "the pupils in need, so start from the base rate.",
                recall * selected / 10_000,
                recall / selected,
                selected / recall,
            ),
            mistake(
                "Multiplied by the selection rate",
                "You multiplied by the selection rate. The pupils who are picked are what "
                "precision is out of, so they go below the line.",
                low * recall * selected / 10**6,
                low * selected / recall / 100,
            ),
            mistake(
                "Hits counted twice below the line",
                "You added the true positives to the pupils who are picked. They are among them "
                "already.",
                low * recall / (low * recall + 100 * selected),
            ),
            m.HITS_OVER_ALARMS.giving(low * recall / (100 * selected - low * recall)),
            MISSES_FOR_RECALL.saying(
                "You counted the pupils in need who are missed. The recall is the share of them "
                "who are found.",
                low * (100 - recall) / selected / 100,
            ),
        ],
    )


THREE = ("selection rate", "recall", "precision")


def two_cities(rng):
    east, west = rng.sample(range(6, 32, 2), 2)
    return rng.choice(THREE), east, east if rng.random() < 0.2 else west


@question(
    "The third promise",
    "Which way the last gap goes",
    TRADE,
    minutes=3,
    points=2,
    reread=CANNOT,
    original=("recall", 24, 12),
    draw=two_cities,
)
def third_rate(givens):
    third, east, west = givens
    one, other = (rate for rate in THREE if rate != third)
    lead = (west - east) if third == "recall" else (east - west)
    right = "East" if lead > 0 else "West" if lead < 0 else None
    backwards = mistake(
        "The last gap the wrong way",
        "Write selection rate × precision = base rate × recall for each city, and cross out what "
        "is the same in both.",
    )
    invented = mistake(
        "A conflict without different base rates",
        "The three can only be forced apart by different base rates. Compare the two here.",
    )
    quality = mistake(
        "A better model expected to escape",
        "Selection rate × precision = base rate × recall for every model, good or bad. That is "
        "enough to settle it.",
    )
    wrong = backwards if right else invented
    solved = {
        "selection rate": "base rate * recall / precision",
        "recall": "selection rate * precision / base rate",
        "precision": "base rate * recall / selection rate",
    }
    return Ask.choice(
        f"A model flags buildings for a fire inspection. In East City {east}% of the buildings are "
        f"unsafe, and in West City {west}%. The model finds some of them, and it has the same "
        f"{one} in both cities, and the same {other}. What about its **{third}**?",
        options={
            "It is higher in East City": RIGHT if right == "East" else wrong,
            "It is higher in West City": RIGHT if right == "West" else wrong,
            "It is the same in both cities": ALL_CAN_HOLD if right else RIGHT,
            "We are not told enough to say": quality,
        },
        reasons={
            "Two ways to count the true positives must agree": RIGHT,
            "Any two of these rates settle the third, whatever the base rates": ALL_CAN_HOLD,
            "It all comes down to how accurate the model is in each city": quality,
        },
        why=f"In each city, {third} = {solved[third]}.",
        hints=[f"Make up easy values for the {one} and the {other}, and try them on each city."],
    )


@cache
def counts_by_sex(for_women, for_men):
    people = cl.data.adult()
    women, score = people.groups["sex"] == "Female", people.scores["logistic"]
    hers = cl.counts_at(people.y_true[women], score[women], for_women)
    his = cl.counts_at(people.y_true[~women], score[~women], for_men)
    return hers, his


def precision_gap(for_women, for_men, rate="precision"):
    hers, his = counts_by_sex(for_women, for_men)
    return getattr(hers, rate) - getattr(his, rate)


@question(
    "Two thresholds",
    "A gap on real data",
    SPLIT,
    minutes=5,
    points=2,
    reread="Three kinds of equal",
    original=(0.25, 0.4),
    draw=lambda rng: (rng.randint(10, 30) / 100, rng.randint(35, 70) / 100),
)
def two_bars(givens):
    hers, his = givens
    women, men = counts_by_sex(hers, his)
    invited = women.tp + women.fp + men.tp + men.fp
    return Ask.number(
        "The next cell loads the lesson's real people, with 1 for a high income, and the model's "
        "score for each.",
        Code(
            "people = cl.data.adult()",
            'high_income, income_score = people.y_true, people.scores["logistic"]',
            'sex = people.groups["sex"]  # "Female" or "Male"',
        ),
        f"The bank invites women who score at least {hers}, and men who score at least {his}. "
        "What is the gap in **precision**: the women's minus the men's? Use any tool you like.",
        working=[
            f'invited = income_score >= np.where(sex == "Female", {hers}, {his})',
            "by_sex = cl.by_group(high_income, invited, sex)",
        ],
        solution='by_sex["Female"].precision - by_sex["Male"].precision',
        hints=[
            '`high_income[sex == "Female"]` keeps the women\'s labels. Keep their scores in the '
            "same way.",
            "`cl.counts_at(labels, scores, threshold)` has a `.precision`. Do that for each group.",
        ],
        mistakes=[
            WRONG_WAY_ROUND.saying(
                "This is the men's precision minus the women's. Keep the sign: it says which "
                "group is behind.",
                -precision_gap(hers, his),
            ),
            mistake(
                "One threshold for both groups",
                "You used the same threshold for everyone. Each group has its own here.",
                *(precision_gap(one, one) for one in sorted({hers, his, 0.5})),
            ),
            mistake(
                "Groups' thresholds swapped",
                "You gave each group the other's threshold.",
                precision_gap(his, hers),
            ),
            m.RECALL_FOR_PRECISION.saying(
                "This is the gap in recall. Precision is out of the people who are invited.",
                precision_gap(hers, his, "recall"),
            ),
        ],
        rarer=[
            m.ACCURACY_INSTEAD.saying(
                "This is the gap in accuracy. Precision looks only at the people who are invited.",
                women.accuracy - men.accuracy,
            ),
            m.OTHER_RATE.saying(
                "This is the gap in another rate. Precision is the share of a group's invited "
                "people who really have a high income.",
                selection_rate(women) - selection_rate(men),
                (women.tp + women.fn) / women.total - (men.tp + men.fn) / men.total,
                *(precision_gap(hers, his, rate) for rate in ("fpr", "specificity", "npv", "f1")),
            ),
            m.RECALL_FOR_PRECISION.saying(
                "This is the gap in recall, and the men's minus the women's. Precision is out of "
                "the people who are invited.",
                men.recall - women.recall,
            ),
            m.OVER_TOTAL.saying(
                "You divided each group's hits by the whole group. Precision is out of those who "
                "are invited.",
                women.tp / women.total - men.tp / men.total,
            ),
            OVER_EVERY_GROUP.giving((women.tp - men.tp) / invited),
            mistake(
                "A ratio for a gap",
                "You divided one precision by the other. A gap is a difference.",
                women.precision / men.precision,
                men.precision / women.precision,
            ),
            mistake(
                "A rate for a gap",
                "That is one precision, for one group or for everyone. A gap is one group's minus "
                "the other's.",
                women.precision,
                men.precision,
                (women.tp + men.tp) / invited,
            ),
            m.LOW_SCORES_FLAGGED.giving(men.npv - women.npv),
        ],
    )


@question(
    "Reply to the board",
    "Choose a gap, and own the rest",
    TRADE,
    minutes=8,
    original=(30, 10),
    draw=lambda rng: (rng.randrange(24, 42, 2), rng.randint(5, 15)),
)
def reply_to_the_board(givens):
    old, young = givens
    return Ask.written(
        "A model picks patients for a free eye test, which is quick and harmless. The disease that "
        f"it looks for can blind people if it is missed. The records show it in {old}% of older "
        f"patients and {young}% of younger ones, who are seldom examined.",
        "The hospital's board writes: *\"Keep improving the model until both groups have the same "
        'selection rate, the same recall and the same precision."*',
        "Reply in a short paragraph. Can it be done, and why? Which rate would you make equal, and "
        "for whose sake? Name a gap that would then stay open, and a reason to doubt the figures.",
        solution="No useful model can do it. In each group, selection rate × precision = base rate "
        f"× recall, and the base rates are {old}% and {young}%, so the other three cannot all "
        "agree. I would make recall equal, and high: a miss can cost a patient their sight, while "
        "a false alarm costs a quick test. Then the younger patients will have a lower selection "
        "rate, or a lower precision, or both, and we should publish those gaps. The labels are "
        "also in doubt. Younger patients are seldom examined, so some who are recorded as healthy "
        "may have the disease, and our recall cannot see them.",
        hints=["Which error does lasting harm here? And how does a case get into the records?"],
        rubric={
            f"Says that no useful model can, because the base rates differ ({old}%, {young}%)": 1,
            "Chooses a rate by who is harmed: recall, as a miss is far worse than a false alarm": 1,
            "Names a gap that must then stay open, such as selection rate or precision": 1,
            "Doubts the figures: cases missing from the labels, or too few positives": 1,
        },
    )
