"""The capstone's second half: choose the county's threshold, test it, and report."""

from functools import cache, partial
from operator import add, truediv

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Words, mistake, question

from . import mistakes as m
from .county import JOB, against
from .givens import Scored, between_scores, close_scores, no_ties, ties
from .imbalance import weighed
from .intervals import OTHER_LEVELS, by_thumb, wilson, z_for
from .sections import BASE_RATES, FLOOR, NEGATIVES, OUTCOMES, PRECISION, RECALL, ZERO
from .your_own_model import BRING, CHOOSE, DEFEND, OTHER_HALF

CHOOSING = "Choose the threshold"
REPORT = "Report with intervals"
INTERVAL = "06_trusting_the_number#An interval for a rate"
ONE_THRESHOLD = mistake(
    "One threshold for two models",
    "Each model's scores have their own scale, so each needs its own.",
    reread=CHOOSING,
)
MISS_LIMIT = mistake(
    "The miss rate for the floor",
    "You asked for a recall as low as the share that may be missed. The floor is the share that "
    "must be found.",
    reread=FLOOR,
)


def ties_or_zeros(rng, size):
    """At one size, the model rules every case out."""
    return ties(rng, size, lambda rng, n: close_scores(rng, 0 if n == 8 else n) or [0.0] * n)


def with_floor(met_exactly, cases=no_ties):
    """Cases and a floor. Floors that are met exactly are quarters, which floats hold exactly."""

    def draw(rng, size):
        drawn = cases(rng, size)
        percent = rng.choice([25, 50, 75, 100] if met_exactly else [30, 55, 60, 70, 85, 90])
        if drawn and (sum(drawn[0]) * percent % 100 == 0) == met_exactly:
            return *drawn, percent / 100
        return None

    return draw


def search(pick=max, metric="recall", flags=np.greater_equal, meets=np.greater_equal):
    """A `threshold_for` with one part changed. Like most loops, it gives None if nothing fits."""

    def wrong(y_true, scores, floor):
        values = {t: getattr(Scored(y_true, scores, t, flags).counts, metric) for t in scores}
        return pick((t for t, value in values.items() if meets(value, floor)), default=None)

    return wrong


def most_precise(y_true, scores, floor):
    counts = {t: Scored(y_true, scores, t).counts for t in sorted(scores, reverse=True)}
    return max((t for t in counts if counts[t].recall >= floor), key=lambda t: counts[t].precision)


def missing_among_all(y_true, scores, floor):
    return max(t for t in scores if Scored(y_true, scores, t).counts.fn / len(scores) <= 1 - floor)


def nearest_recall(y_true, scores, floor):
    downwards = sorted(scores, reverse=True)
    return min(downwards, key=lambda t: abs(cl.counts_at(y_true, scores, t).recall - floor))


@question(
    "Turn the rule into code",
    "The highest threshold above a floor",
    CHOOSE,
    minutes=13,
    points=4,
    reread=FLOOR,
    story=JOB,
)
def threshold_for(job):
    def threshold_for(y_true, scores, min_recall):
        """The highest of the scores that, as a threshold, gives at least this recall."""
        positives = np.asarray(scores)[np.asarray(y_true) == 1]
        downwards = sorted(set(positives), reverse=True)  # only these can add to the recall
        return next(t for t in downwards if np.mean(positives >= t) >= min_recall)

    return Ask.function(
        "Raising a threshold never adds a false alarm. So the county wants the **highest** "
        "threshold that keeps its promise.",
        "Write `threshold_for(y_true, scores, min_recall)`. Of the values in `scores`, it returns "
        "the highest that gives a recall of at least `min_recall` when used as the threshold. "
        "`y_true` holds 0s and at least one 1, the scores are probabilities, and "
        "`min_recall` is above 0 and at most 1.",
        "For example, `threshold_for([1, 0, 1, 1], [0.9, 0.7, 0.4, 0.2], 0.6)` is 0.4.",
        solution=threshold_for,
        inputs={
            "ordinary": with_floor(met_exactly=False),
            "floor met exactly": with_floor(met_exactly=True),
            "ties": with_floor(met_exactly=False, cases=ties_or_zeros),
        },
        recap=job.recap,
        hints=[
            "Try each score as the threshold, from the highest down, and work out the recall.",
            "Recall can only rise as you go down, so you can stop at the first threshold that is "
            "good enough.",
        ],
        mistakes=[
            m.GREATER_FOR_AT_LEAST.giving(search(flags=np.greater)),
            mistake(
                "Floor taken as strict",
                "You pass over a threshold whose recall equals `min_recall`. “At least” includes "
                "it, so compare with `>=`.",
                search(meets=np.greater),
            ),
            m.RECALL_ALONE.saying(
                "You return the lowest score, which flags everything. It keeps any promise about "
                "recall, with the most false alarms possible. Start from the highest.",
                search(pick=min),
            ),
            m.PRECISION_FOR_RECALL.saying(
                "You put the floor on precision. Recall divides the hits by the actual positives.",
                search(metric="precision"),
                reread=RECALL,
            ),
            m.OUT_OF_ORDER.saying(
                "You return the first score in the list that is good enough, but the list is in "
                "no order. Sort it first, from the highest down.",
                search(pick=lambda fitting, default: next(fitting, default)),
            ),
            mistake(
                "Floor taken as a target",
                "You take the recall nearest to `min_recall`, even when it is below. A floor must "
                "be reached.",
                nearest_recall,
            ),
            mistake(
                "Floor fixed in the function",
                f"You always aim for a recall of {job.floor:.2f}. Use the `min_recall` that the "
                "function is given.",
                lambda y, s, _: threshold_for(y, s, job.floor),
            ),
            m.VALUE_FOR_THRESHOLD.saying(
                "This is the recall that you reach. Return the threshold that gives it.",
                lambda y, s, floor: cl.counts_at(y, s, threshold_for(y, s, floor)).recall,
            ),
            m.OTHER_RATE.saying(
                "You put the floor on accuracy or on specificity. Recall is the share of the real "
                "1s that are flagged.",
                search(metric="accuracy"),
                search(metric="specificity"),
                reread=RECALL,
            ),
            m.OVER_TOTAL.saying(
                "You flag that share of all the cases. Recall is the share of the real 1s that "
                "are flagged.",
                lambda y, s, floor: threshold_for([1] * len(y), s, floor),
                reread=RECALL,
            ),
            MISS_LIMIT.giving(lambda y, s, floor: threshold_for(y, s, 1 - floor)),
            mistake(
                "A percentile for the threshold",
                "A percentile can fall between two scores, and then too few positives may be above "
                "it. Try the scores themselves.",
                lambda y, s, floor: np.quantile(np.compress(y, s), 1 - floor),
            ),
            mistake(
                "The most precise for the highest",
                "You return the threshold with the best precision. The county counts wasted "
                "visits, and the highest threshold that keeps the promise has the fewest.",
                most_precise,
            ),
            m.OVER_TOTAL.saying(
                "You allow that share of all the cases to be missed. The limit is a share of the "
                "real 1s.",
                missing_among_all,
                reread=RECALL,
            ),
        ],
    )


def some_visits(rng, size):
    drawn = between_scores(rng, size)
    return drawn if drawn and drawn[2] < max(drawn[1]) else None


def on_a_tie(rng, size):
    drawn = ties_or_zeros(rng, size)
    return drawn and (*drawn, rng.choice(drawn[1]))


def no_visits(rng, size):
    drawn = no_ties(rng, size)
    return drawn and (*drawn, round(max(drawn[1]) + 0.01, 2))


def on_counts(formula):
    return lambda scored: formula(scored.counts)


def shares(c):
    return c.recall, 1 - c.precision, c.specificity


@question(
    "What the county will ask",
    "Metrics from plain words",
    BRING,
    minutes=12,
    points=4,
    reread=OUTCOMES,
    story=JOB,
)
def field_report(job):
    def field_report(y_true, scores, threshold):
        """The shares: damp patches visited, visits wasted, other patches left in peace."""
        damp, visited = np.asarray(y_true) == 1, np.asarray(scores) >= threshold
        wasted = np.mean(~damp[visited]) if visited.any() else np.nan  # 1 - precision
        return np.mean(visited[damp]), wasted, np.mean(~visited[~damp])

    return Ask.function(
        "Write `field_report(y_true, scores, threshold)`. It returns three numbers, in this order:",
        "1. the share of the damp patches that get a visit;\n"
        "2. the share of the visits that are wasted, or `np.nan` if there are no visits;\n"
        "3. the share of the other patches that are left in peace.",
        "You have to work out which metric each one is. `y_true` always holds both 0s and 1s.",
        solution=field_report,
        inputs={"ordinary": some_visits, "ties": on_a_tie, "undefined": no_visits},
        case=Scored,
        formula=on_counts(shares),
        recap=job.recap,
        hints=[
            "Count TP, FP, FN and TN first. A visit is a flagged patch.",
            "In “the share of the …”, the words that follow name the denominator. All three are "
            "different.",
        ],
        mistakes=[
            m.FPR_FROM_PRECISION.saying(
                "Your second number is the false positive rate, a share of the patches that are "
                "not damp. The county asked for a share of the visits.",
                on_counts(lambda c: (c.recall, c.fpr, c.specificity)),
            ),
            m.PRECISION_MISREAD.saying(
                "Your second number is the precision: the share of the visits that were worth it. "
                "The county asked about the rest of them.",
                on_counts(lambda c: (c.recall, c.precision, c.specificity)),
                reread=PRECISION,
            ),
            m.PRECISION_FOR_RECALL.saying(
                "Your first number is a share of the visits. It should be a share of the damp "
                "patches.",
                on_counts(lambda c: (c.precision, 1 - c.precision, c.specificity)),
                reread=RECALL,
            ),
            m.NPV_FOR_SPECIFICITY.saying(
                "Your third number is a share of the patches that get no visit. It should be a "
                "share of the patches that are not damp.",
                on_counts(lambda c: (c.recall, 1 - c.precision, c.npv)),
            ),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "Your third number is the share of the other patches that do get a visit. The "
                "county asked how many do not.",
                on_counts(lambda c: (c.recall, 1 - c.precision, c.fpr)),
                reread=NEGATIVES,
            ),
            m.FP_FN_SWAPPED.saying(
                "Your two kinds of error have changed places. A wasted visit is a false positive, "
                "and a damp patch with no visit is a false negative.",
                on_counts(lambda c: (c.precision, 1 - c.recall, c.npv)),
            ),
            m.OVER_TOTAL.saying(
                "You divided by all the patches. Each share has its own denominator.",
                on_counts(lambda c: np.divide([c.tp, c.fp, c.tn], c.total)),
            ),
            m.GREATER_FOR_AT_LEAST,
            m.ONE_NAN.saying(
                "With no visits you return a single NaN. Only the second share is 0/0, so still "
                "return all three.",
                on_counts(lambda c: shares(c) if c.tp + c.fp else np.nan),
                reread=ZERO,
            ),
            mistake(
                "0/0 spreads to the other shares",
                "With no visits, only the second share is 0/0. The other two still have patches "
                "to count.",
                on_counts(lambda c: shares(c) if c.tp + c.fp else [np.nan] * 3),
                reread=ZERO,
            ),
            m.CUT_AT_HALF,
            m.COUNT_FOR_FRACTION.saying(
                "These are the three counts. A share also says out of how many.",
                on_counts(lambda c: (c.tp, c.fp, c.tn)),
            ),
            m.OVER_TOTAL.saying(
                "Your second number is a share of all the patches. The county asked for a share "
                "of the visits.",
                on_counts(lambda c: (c.recall, c.fp / c.total, c.specificity)),
            ),
            m.RATIO_FOR_SHARE.saying(
                "You divide the wasted visits by the useful ones. Divide them by all the visits.",
                on_counts(lambda c: (c.recall, c.fp / c.tp if c.tp else np.nan, c.specificity)),
            ),
            m.OVER_TOTAL.saying(
                "Your third number is a share of all the patches. It should be a share of those "
                "that are not damp.",
                on_counts(lambda c: (c.recall, 1 - c.precision, c.tn / c.total)),
            ),
        ],
    )


@question(
    "Choose the model and the threshold",
    "Two models under one rule",
    CHOOSE,
    minutes=7,
    points=3,
    reread=CHOOSING,
    story=JOB,
    needs=[threshold_for],
)
def wasted_visits(job):
    models = "logistic", "forest"

    @cache
    def counts(model, floor, moved, test):
        y_true, scores = job.scored(model, test=test)
        positives = np.sort(scores[y_true])
        return Scored(
            y_true, scores, moved(positives[len(positives) * (100 - floor) // 100])
        ).counts

    def wasted(floor=job.percent, moved=float, test=False, count=lambda c: c.fp):
        return [count(counts(model, floor, moved, test)) for model in models]

    def wasted_at(moved):
        return tuple(wasted(moved=lambda t: moved(float(t))))

    # Python rounds 0.225 up, and numpy rounds it down.
    roundings = [
        partial(round, ndigits=2),
        partial(round, ndigits=3),
        partial(np.round, decimals=2),
    ]
    rounded = sorted({*map(wasted_at, roundings)} - {wasted_at(lambda t: t)})
    return Ask.number(
        "Give each model its own threshold, by the county's rule, on the validation half, and do "
        "not round it. **How many** wasted visits does each one make there? Give a list of two "
        "counts: the logistic model's, and then the forest's.",
        'If your `threshold_for` is not right yet, `cl.best_threshold` with `by="precision"` '
        "finds the same thresholds here.",
        solution="[\n"
        f"    cl.counts_at(y_val, scores, threshold_for(y_val, scores, {job.floor})).fp\n"
        "    for scores in (logistic_val, forest_val)\n"
        "]",
        tolerance=0,
        recap=job.recap,
        hints=[
            f"Find a threshold for each model, with `min_recall` at {job.floor:.2f}. They will "
            "not be the same.",
            "`cl.counts_at` gives the four counts at a threshold. Which of them is a wasted visit?",
        ],
        varied=wasted,
        mistakes=[
            m.CUT_AT_HALF.saying(
                "These are the false alarms at 0.5, where neither model keeps the promise. Find "
                "each one's threshold first."
            ).when(moved=lambda _: 0.5),
            m.FP_FN_SWAPPED.saying(
                "These are the misses. A wasted visit goes to a patch that is flagged and not "
                "damp.",
                reread=OUTCOMES,
            ).when(count=lambda c: c.fn),
            *(
                m.THRESHOLD_ROUNDED.saying(
                    "You seem to have rounded a threshold, and a few patches changed sides. Keep "
                    "it in a variable, and pass it on as it is.",
                    counts,
                )
                for counts in rounded
            ),
            m.GREATER_FOR_AT_LEAST.when(moved=just_above),
            m.ALL_ALARMS.saying(
                "These are all the visits. Count only those that find no damp soil."
            ).when(count=lambda c: c.tp + c.fp),
            ONE_THRESHOLD.saying(
                f"You used the forest's threshold for both. {ONE_THRESHOLD.message}",
                wasted_at(lambda _: job.threshold("forest")),
            ),
            m.PAIR_REVERSED.saying("You have both counts. Put the logistic model's first."),
        ],
        rarer=[
            ONE_THRESHOLD.saying(
                f"You used the logistic model's threshold for both. {ONE_THRESHOLD.message}",
                lambda: wasted(moved=lambda _: job.threshold("logistic")),
            ),
            MISS_LIMIT.when(floor=100 - job.percent),
            m.SHARE_FOR_COUNT.saying(
                "These are the shares of the visits that are wasted. The question asks how many."
            ).when(count=lambda c: 1 - c.precision),
            m.SHARE_FOR_COUNT.saying(
                "These are the false positive rates. The question asks how many visits are wasted."
            ).when(count=lambda c: c.fpr),
            mistake(
                "All errors for false alarms",
                "You count the misses too. A patch that gets no visit wastes none.",
            ).when(count=lambda c: c.fp + c.fn),
            OTHER_HALF.when(test=True),
        ],
    )


def just_above(threshold):
    """Flagging from here up is comparing with `>`."""
    return np.nextafter(threshold, np.inf)


def with_interval(successes, trials):
    interval = cl.wilson_interval(successes, trials)
    return [interval.estimate, interval.low, interval.high]


def counts_in_words(job):
    c = job.counts(job.threshold(), test=True)
    return f"On the test half, TP is {c.tp}, FP is {c.fp}, FN is {c.fn} and TN is {c.tn:,}."


@question(
    REPORT,
    "The recall for the report",
    DEFEND,
    minutes=8,
    points=3,
    reread=REPORT,
    story=JOB,
    needs=[wasted_visits],
)
def reported_recall(job):
    frozen, counts = job.threshold(), cache(job.counts)

    def report(
        at=frozen, test=True, out_of=lambda c: c.tp + c.fn, trials=None, method=wilson, level=0.95
    ):
        c = counts(at, test=test)
        return [c.tp / out_of(c), *method(c.tp / out_of(c), trials or out_of(c), z_for(level))]

    return Ask.number(
        "The county takes the forest, with the threshold that you found for it. Both are now "
        "frozen, so the next cell opens the test half.",
        "What recall goes in the report? Give a list of three numbers: the estimate, and then the "
        "low and the high end of its 95% Wilson interval. If you type them in, give three "
        "decimals.",
        Code(
            f"y_test = (land.y_true[{job.test}] == DAMP).astype(int)",
            f'forest_test = land.scores["forest"][{job.test}, column]',
        ),
        working=[
            f"frozen = threshold_for(y_val, forest_val, {job.floor})",
            "tested = cl.counts_at(y_test, forest_test, frozen)",
            "found = cl.wilson_interval(tested.tp, tested.tp + tested.fn)",
        ],
        solution="[found.estimate, found.low, found.high]",
        recap=f"{job.recap} The forest's threshold was chosen on the validation half. "
        + counts_in_words(job),
        hints=[
            "The threshold comes from the validation half, and the counts from the test half.",
            "`cl.wilson_interval` takes the damp patches found, and the damp patches there were. "
            "Its result has `.estimate`, `.low` and `.high`.",
        ],
        varied=report,
        mistakes=[
            m.TUNED_ON_TEST.saying(
                f"A recall that only just clears {job.floor:.2f} is a sign that these same cases "
                "chose the threshold. Choose it on the validation half, and only measure on the "
                "test half."
            ).when(at=job.threshold(test=True)),
            m.VALIDATION_REPORTED.saying(
                "This is the recall on the validation half, which the threshold was chosen to "
                "pass. Measure it on the test half."
            ).when(test=False),
            m.INTERVAL_DENOMINATOR.saying(
                "Your estimate is right, but the interval is too narrow: it rests on all the test "
                "patches. Recall looks only at the damp ones.",
                lambda tested: with_interval(round(tested.recall * tested.total), tested.total),
                reread=INTERVAL,
            ),
            m.GREATER_FOR_AT_LEAST.saying(
                "You have lost the patches that sit exactly on the threshold. "
                f"{m.GREATER_FOR_AT_LEAST.message} If you rounded the threshold, use it as it is."
            ).when(at=just_above(frozen)),
            m.PRECISION_FOR_RECALL.saying(
                "This is the precision, out of the visits. Recall is out of the damp patches.",
                reread=RECALL,
            ).when(out_of=lambda c: c.tp + c.fp),
            m.CUT_AT_HALF.saying(
                "This is the recall at 0.5. Use the threshold that you found for the forest on "
                "the validation half.",
                reread=CHOOSING,
            ).when(at=0.5),
            ONE_THRESHOLD.saying(
                "You used the logistic model's threshold on the forest's scores. Use the forest's "
                "own."
            ).when(at=job.threshold("logistic")),
        ],
        rarer=[
            m.INTERVAL_DENOMINATOR.giving(reread=INTERVAL).when(trials=len(job.rows[1])),
            mistake(
                "Rule of thumb for Wilson",
                "Your interval is the rule of thumb, the same distance either side. Use "
                "`cl.wilson_interval`.",
                reread=INTERVAL,
            ).when(method=by_thumb),
            m.OVER_TOTAL.saying(
                "You gave the hits out of all the patches. Recall is out of the damp ones.",
                reread=RECALL,
            ).when(out_of=lambda c: c.total),
            m.THRESHOLD_ROUNDED.giving(
                lambda: report(at=round(frozen, 2)), lambda: report(at=round(frozen, 1))
            ),
            mistake(
                "The floor for the threshold",
                f"You cut the scores at {job.floor:.2f}. That is the recall to aim for, and the "
                "threshold is the score that reaches it.",
                reread=CHOOSING,
            ).when(at=job.floor),
            *(known.giving(reread=INTERVAL) for known in OTHER_LEVELS),
        ],
    )


@question(
    "Was the promise kept?",
    "What the test lets you claim",
    DEFEND,
    minutes=4,
    points=2,
    reread=REPORT,
    story=JOB,
    needs=[reported_recall],
)
def promise(job):
    floor, found = f"{job.floor:.2f}", job.found_in_test
    ending = against(job.floor, found)
    if ending in ("kept", "ahead"):
        side, does, did, moving = "above", "pass", "passed", "Raising"
        shown = "Yes: the test has shown that it will"
        moved = "Yes: we have now raised it as far as the test allowed"
    else:
        side, does, did, moving = "below", "fall short", "fell short", "Lowering"
        shown = "No: the test has shown that it will not"
        moved = "Yes: we have now lowered it until the test agreed"
    chosen = m.VALIDATION_REPORTED.saying(
        "The threshold was chosen to pass on the validation half, so passing there proves "
        "nothing. Only the test half had no say."
    )
    tuned = m.TUNED_ON_TEST.saying(
        f"{moving} the threshold may be wise, but then the test half has helped to choose it. You "
        "would need fresh patches before you could say yes."
    )
    if ending in ("kept", "broken"):
        evidence, settled = f"The whole of the interval is {side} {floor}", RIGHT
        in_doubt = mistake(
            "A clear result put down to luck",
            "The interval already allows for the luck of the draw. Look at both of its ends: is "
            f"{floor} between them?",
            reread=INTERVAL,
        )
    else:
        evidence, in_doubt = f"The estimate on the test half is {side} {floor}", RIGHT
        settled = mistake(
            "An estimate taken as exact",
            f"The estimate does {does}, but it comes from one draw of patches. Does the interval "
            f"rule out a true recall {'of' if side == 'below' else 'below'} {floor}?",
            reread=INTERVAL,
        )
    return Ask.choice(
        f'The county asks: *"So, will it find {job.percent}% of our damp soil?"* What do you tell '
        "them?",
        why=f"The interval runs from {found.low:.3f} to {found.high:.3f}, so {floor} is "
        f"{'inside' if in_doubt is RIGHT else 'outside'} it.",
        options={
            "Yes: we chose the threshold so that it would": chosen,
            shown: settled,
            moved: tuned,
            f"Perhaps: it {did}, but that could be luck": in_doubt,
        },
        reasons={
            f"The recall on the validation half was above {floor}": chosen,
            evidence: settled,
            f"The interval has values on both sides of {floor}": in_doubt,
            "The test half is the best data to choose a threshold on": tuned,
        },
        recap=f"A threshold was chosen on the validation half, for a recall of {floor}. On the "
        f"test half the recall is {found.estimate:.3f}, with a 95% interval from {found.low:.3f} "
        f"to {found.high:.3f}.",
        hints=[f"Draw the interval for the recall on a line, and mark {floor} on it."],
    )


@question(
    "Know the limits",
    "Precision in a drier county",
    BRING,
    minutes=7,
    points=3,
    reread=BASE_RATES,
    story=JOB,
    needs=[reported_recall],
)
def drier_precision(job):
    damp, other = job.drier / 100, (100 - job.drier) / 100
    c = job.counts(job.threshold(), test=True)
    val = job.counts(job.threshold())
    return Ask.number(
        Words(
            f"A drier county wants to borrow the forest and its threshold. Only {job.drier}% of "
            "its patches are damp grey soil. Suppose that the true and the false positive rate "
            "stay as you measured them on the test half.",
            paper=f"A drier county wants to borrow the forest. Only {job.drier}% of its patches "
            "are damp. Suppose that the true and the false positive rate stay as they were.",
        ),
        "What share of its surveyors' visits will find damp grey soil?",
        working=[f"hits, false_alarms = {damp} * tested.recall, {other} * tested.fpr"],
        solution="hits / (hits + false_alarms)",
        by_hand=[
            f"hits = {damp} * {c.tp} / ({c.tp} + {c.fn})",
            f"false_alarms = {other} * {c.fp} / ({c.fp} + {c.tn})",
            "hits / (hits + false_alarms)",
        ],
        tolerance=0.003,
        recap=f"A surveyor visits each patch that a forest flags as damp. {counts_in_words(job)}",
        hints=[
            "You need the recall and the false positive rate, from the counts on the test half.",
            "Picture 10,000 patches in the drier county. How many damp ones get a visit, and how "
            "many others?",
        ],
        varied=partial(weighed, ill=damp, healthy=other, found=c.recall, alarms=c.fpr),
        mistakes=[
            m.BASE_RATE_IGNORED.saying(
                "This is the precision in the first county. With fewer damp patches there are "
                "fewer hits, and about as many false alarms.",
                lambda tested: tested.precision,
            ),
            m.BASE_RATE_IGNORED.saying(
                "This is the share of the damp patches that get a visit. The question turns it "
                "round: what share of the visits find a damp patch?",
                lambda tested: tested.recall,
            ),
            m.BASE_RATE_IGNORED.saying(
                "This would be right if half the land were damp. Multiply each rate by the size "
                "of its own class first."
            ).when(ill=1, healthy=1),
            m.FPR_FROM_PRECISION.saying(
                "This is the specificity, a share of the patches that are not damp. You need a "
                "share of the visits.",
                lambda tested: tested.specificity,
            ),
            m.HITS_OVER_ALARMS.saying(
                "You divided the hits by the false alarms. Divide them by all the visits, useful "
                "and wasted."
            ).when(share=truediv),
            m.VALIDATION_REPORTED.saying(
                "Your method is right, but these look like the rates on the validation half. Use "
                "those from the test half."
            ).when(found=val.recall, alarms=val.fpr),
        ],
        rarer=[
            m.FPR_FROM_PRECISION.saying(
                "You used the share of the visits that are wasted as the false positive rate. "
                "That rate is a share of the patches that are not damp."
            ).when(alarms=1 - c.precision),
            m.SPECIFICITY_FPR_SWAPPED.saying(
                "You used the share of the other patches that are left in peace. The false alarms "
                "are the rest of them.",
                reread=NEGATIVES,
            ).when(alarms=c.specificity),
            m.MISSES_FOR_ALARMS.saying(
                "You used the share of the damp patches that are missed. False alarms come from "
                "the other patches."
            ).when(alarms=1 - c.recall),
            m.PRECISION_FOR_RECALL.saying(
                "You used the old precision as the share of the damp patches that get a visit. "
                "That share is the recall.",
                reread=RECALL,
            ).when(found=c.precision),
            m.ALARMS_AMONG_ALL.saying(
                "You applied the false positive rate to all the land. Only the patches that are "
                "not damp can be false alarms."
            ).when(healthy=1),
            m.OVER_TOTAL.saying(
                "These are the hits as a share of all the land. Divide by the share that gets a "
                "visit."
            ).when(share=lambda hits, _: hits),
            m.ALL_FLAGGED.when(share=add),
            mistake(
                "Precision scaled with the base rate",
                "Precision does fall with the share that is damp, but not in step with it. Count "
                "the hits and the false alarms afresh.",
                c.precision * damp,
                c.precision * damp * c.total / (c.tp + c.fn),
            ),
            mistake(
                "The promise for the recall",
                f"You used the promised {job.floor:.2f}. Use the recall that you measured on the "
                "test half.",
            ).when(found=job.floor),
        ],
    )
