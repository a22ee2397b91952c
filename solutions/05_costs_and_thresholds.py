"""Marking scheme for assignment 05."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

PR_CURVE = "The precision-recall curve"
AP = "Average precision"
PRICE = "Putting a price on errors"
CHEAPEST = "The cheapest threshold"
VALIDATION = "Choose on validation, report on test"
THRESHOLDS = "03_roc_curve#Scores and thresholds"
AT_OR_ABOVE = "A score that equals the threshold is flagged too. Compare with `>=`, not `>`."
BY_VALUE = (
    "Where cases have the same score, you give them all the first one's label, as "
    "`scores.index(...)` does. Walk along both lists at once, with `zip`."
)
SWAPPED = (
    "Each error has the other's price. `fp_cost` is for a real 0 that is flagged, and `fn_cost` "
    "for a real 1 that is not."
)
STEPS = (
    "You joined the points with slanted lines. Average precision uses steps: each gain in recall "
    "counts at the precision of the threshold that made it."
)

BEES = np.array([1, 0, 0, 1, 1, 0, 1, 0])
BEE_RECALLS = np.cumsum(BEES) / 4
BEE_PRECISIONS = np.cumsum(BEES) / np.arange(1, 9)


def scored(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    scores = [hundredths / 100 for hundredths in rng.sample(range(1, 100), size)]
    return (y_true, scores) if 0 < sum(y_true) < size else None


def close_scores(rng, size):
    """Few different scores, so that cases share them. At odd sizes they are 0.0001 apart."""
    start = rng.randint(1000, 9000)
    few = [(start + i) / 10_000 for i in range(4)] if size % 2 else [0.0, 0.3, 0.6, 1.0]
    return rng.choices(few, k=size)


def ties(rng, size):
    """A positive and a negative share a score."""
    y_true, scores = [rng.randint(0, 1) for _ in range(size)], close_scores(rng, size)
    shared = len(set(zip(y_true, scores, strict=True))) > len(set(scores))
    return (y_true, scores) if shared else None


def two_prices(rng):
    return rng.sample(range(1, 10), 2)


def between_scores(rng, size):
    drawn, threshold = scored(rng, size), rng.randint(2, 8) / 10
    return (*drawn, threshold, *two_prices(rng)) if drawn and threshold not in drawn[1] else None


def on_a_score(rng, size):
    drawn = ties(rng, size)
    return drawn and (*drawn, rng.choice(drawn[1]), *two_prices(rng))


def small_change(rng, size):
    drawn = between_scores(rng, size)
    return drawn and (*drawn[:3], *(price / 4 for price in drawn[3:]))


def bill(formula, flags=np.greater_equal):
    """A `total_cost`, written in terms of the counts and the two prices."""
    return lambda y_true, scores, threshold, fp_cost, fn_cost: formula(
        cl.binary_counts(y_true, flags(scores, threshold)), fp_cost, fn_cost
    )


def priced(counts, fp_cost, fn_cost):
    return fp_cost * counts.fp + fn_cost * counts.fn


def skipping_the_threshold(y_true, scores, threshold, fp_cost, fn_cost):
    false_alarms = cl.binary_counts(y_true, np.greater(scores, threshold)).fp
    return fp_cost * false_alarms + fn_cost * cl.counts_at(y_true, scores, threshold).fn


def labels_by_value(y_true, scores, *rest):
    return bill(priced)([y_true[list(scores).index(score)] for score in scores], scores, *rest)


def costs(y_true, scores, fp_cost, fn_cost, flags=np.greater_equal):
    """The cost of each candidate threshold, from the highest down."""
    y_true = np.asarray(y_true)
    prices = np.where(y_true == 1, fn_cost, fp_cost)
    candidates = [np.inf, *sorted(set(scores), reverse=True)]
    return {t: np.sum(prices[flags(scores, t) != y_true]) for t in candidates}


def cheapest(*arguments):
    """All the cheapest thresholds, from the highest down."""
    table = costs(*arguments)
    return [t for t, cost in table.items() if cost == min(table.values())]


def whose_cheapest(suits, cases=scored):
    def draw(rng, size):
        drawn = cases(rng, size)
        arguments = drawn and (*drawn, *two_prices(rng))
        return arguments if arguments and suits(cheapest(*arguments)) else None

    return draw


def one_score(best):
    return len(best) == 1 and best[0] < np.inf


def nothing_flagged(rng, size):
    """At odd sizes, a score is just as cheap."""
    return whose_cheapest(lambda best: best[0] == np.inf and len(best) > size % 2)(rng, size)


def among_scores_only(y_true, scores, fp_cost, fn_cost):
    table = costs(y_true, scores, fp_cost, fn_cost)
    return min(sorted(scores, reverse=True), key=table.get)


def upwards_among_scores(y_true, scores, fp_cost, fn_cost):
    return min(sorted(scores), key=costs(y_true, scores, fp_cost, fn_cost).get)


def first_found(candidates):
    """A `cheapest_threshold` that tries `candidates(scores)` in that order."""
    return lambda y_true, scores, *prices: min(
        candidates(scores), key=costs(y_true, scores, *prices).get
    )


def dearest(*arguments):
    table = costs(*arguments)
    return max(table, key=table.get)


def even_steps(rng, size):
    """A PR curve with no tied scores, so that every gain in recall is the same."""
    drawn = scored(rng, size)
    return drawn and points_of(*drawn)


def uneven_steps(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    scores = [rng.randint(1, 4) for _ in range(size)]
    found = [score for actual, score in zip(y_true, scores, strict=True) if actual]
    uneven = len({found.count(score) for score in found}) > 1
    return points_of(y_true, scores) if uneven else None


def points_of(y_true, scores):
    counts = [cl.counts_at(y_true, scores, t) for t in sorted(set(scores), reverse=True)]
    return [c.recall for c in counts], [c.precision for c in counts]


def steps(recalls, precisions):
    return np.dot(np.diff(recalls, prepend=0), precisions)


def trapezoids(recalls, precisions):
    return np.dot(np.diff(recalls), np.add(precisions[1:], precisions[:-1]) / 2)


def cost_on_test(y_test, test_scores, threshold, fp_cost=10, fn_cost=1):
    return priced(cl.counts_at(y_test, test_scores, threshold), fp_cost, fn_cost)


def with_prices_swapped(fp_cost, fn_cost):
    """Chosen with the prices the wrong way round, and then billed at these."""

    def wrong(y_val, val_scores, y_test, test_scores):
        threshold = cl.best_threshold(y_val, val_scores, fp_cost=1, fn_cost=10).threshold
        return cost_on_test(y_test, test_scores, threshold, fp_cost, fn_cost)

    return wrong


scheme = Scheme(
    version=1,
    questions=[
        Number(
            "pr_point",
            "From the ROC plot to the PR plot",
            points=2,
            reread="When ROC flatters",
            hints=[
                "Turn the rates into counts. How many cracked welds are flagged, and how many "
                "sound ones?",
                "Recall runs across the plot, and you have been given it under another name. "
                "Precision runs up.",
            ],
            mistakes=[
                Mistake(
                    "PR axes swapped",
                    "You have both numbers, in the wrong order. Recall is the horizontal axis.",
                    wrong=lambda pr_point: pr_point[::-1],
                    reread=PR_CURVE,
                ),
                Mistake(
                    "FPR as 1 − precision",
                    "0.95 is the share of the sound welds that pass. Precision is the share of "
                    "the alarms that are real, so count the alarms of each kind.",
                    wrong=[0.9, 0.95],
                ),
                Mistake(
                    "Base rate ignored",
                    "Your precision would be right if half the welds were cracked. Apply each "
                    "rate to the size of its own class first.",
                    wrong=[0.9, 0.9 / 0.95],
                    reread="02_choosing_a_metric#Base rates",
                ),
                Mistake(
                    "Base rate ignored",
                    "The camera flags 90% of the cracks, but that does not make 90% of its "
                    "alarms cracks. Count the false alarms too.",
                    wrong=[0.9, 0.9],
                    reread="02_choosing_a_metric#Base rates",
                ),
                Mistake(
                    "Hits divided by false alarms",
                    "You divided the hits by the false alarms. Precision divides them by all the "
                    "alarms, true and false.",
                    wrong=[0.9, 180 / 2490],
                    reread="01_confusion_matrix#Precision",
                ),
                *(
                    Mistake(
                        "ROC point for PR point",
                        "These are still the two rates of the ROC plot. The PR plot keeps one of "
                        "them, and has precision in place of the other.",
                        wrong=point,
                        reread=PR_CURVE,
                    )
                    for point in ([0.05, 0.9], [0.9, 0.05])
                ),
            ],
        ),
        Number(
            "guessing_ap",
            "The average precision of guessing",
            reread=PR_CURVE,
            tolerance=0.005,
            hints=[
                "Flag a thousand patches at random. What share of them will be cotton? Would "
                "flagging more change that?"
            ],
            mistakes=[
                Mistake(
                    "PR baseline taken as 0.5",
                    "0.5 is what guessing gets for the ROC AUC. Random alarms are right half the "
                    "time only if half the cases are positive.",
                    wrong=0.5,
                ),
                Mistake(
                    "The wrong positive class",
                    "This is the share of the patches that are not cotton. The detector's alarms "
                    "are right only when they land on cotton.",
                    wrong=lambda guessing_ap: 1 - guessing_ap,
                ),
                Mistake(
                    "Guessing taken as never right",
                    "Even a random alarm sometimes lands on cotton. How often?",
                    wrong=0,
                ),
            ],
        ),
        Number(
            "search_ap",
            "Average precision by hand",
            points=2,
            reread=AP,
            hints=[
                "Go along the table from the highest score, and stop at each book about bees.",
                "At each stop, what share of the books so far is about bees? You should have "
                "four fractions to average.",
            ],
            mistakes=[
                *(
                    Mistake(
                        "Trapezoids for average precision",
                        STEPS,
                        wrong=first + trapezoids(BEE_RECALLS, BEE_PRECISIONS),
                    )
                    for first in (0, 1 / 4)
                ),
                Mistake(
                    "Precision averaged over every threshold",
                    "You averaged the precision at all eight books. Note it only where you find "
                    "a positive.",
                    wrong=np.mean(BEE_PRECISIONS),
                ),
                Mistake(
                    "Dividing by the total",
                    "You have the right precisions, but you divided by all eight books. Divide "
                    "by the number that you added up.",
                    wrong=lambda search_ap: search_ap / 2,
                ),
                Mistake(
                    "A sum for a mean",
                    "You have the right precisions. Now take their mean.",
                    wrong=lambda search_ap: search_ap * 4,
                ),
                Mistake(
                    "Precision at one threshold for AP",
                    "0.5 is the precision at a single threshold, such as the one that flags "
                    "every book. Average precision takes one for each positive.",
                    wrong=0.5,
                ),
            ],
        ),
        Function(
            "total_cost",
            "The cost at a threshold",
            points=3,
            reread=PRICE,
            inputs={
                "ordinary": between_scores,
                "ties": on_a_score,
                "fractional prices": small_change,
            },
            hints=[
                "Count the false alarms and the misses first. Right answers cost nothing.",
                "A false alarm is flagged and really 0. A miss is not flagged and really 1.",
            ],
            mistakes=[
                Mistake(
                    "Costs swapped",
                    SWAPPED,
                    wrong=bill(lambda c, fp_cost, fn_cost: priced(c, fn_cost, fp_cost)),
                ),
                Mistake("> for >=", AT_OR_ABOVE, wrong=bill(priced, np.greater), reread=THRESHOLDS),
                Mistake(
                    "Scores read the wrong way",
                    "You charge for the cases that the model gets right. Check which way you "
                    "compare: a high score is flagged.",
                    wrong=bill(priced, np.less),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "Threshold fixed at 0.5",
                    "You always cut at 0.5. Use the `threshold` that the function is given.",
                    wrong=bill(priced, lambda scores, _: np.greater_equal(scores, 0.5)),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "Prices fixed in the function",
                    "You use the lesson's prices, 1 and 5. Use the `fp_cost` and `fn_cost` that "
                    "the function is given.",
                    wrong=bill(lambda c, *_: priced(c, 1, 5)),
                ),
                Mistake(
                    "> for >=",
                    "A score that equals the threshold is neither flagged nor passed in your "
                    "code, so it is never charged for. It should be flagged: use `>=`.",
                    wrong=skipping_the_threshold,
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "Both errors priced the same",
                    "This is the number of errors. Multiply each kind by its own price.",
                    wrong=bill(lambda c, *_: c.fp + c.fn),
                ),
                Mistake(
                    "Expected cost for total cost",
                    "This is the expected cost of one case. The question asks for the total, so "
                    "do not divide by the number of cases.",
                    wrong=bill(lambda c, *prices: priced(c, *prices) / (c.tp + c.fp + c.fn + c.tn)),
                ),
                Mistake(
                    "Rates priced for counts",
                    "You put the prices on the two error rates. A bill is paid for each error, "
                    "so use the counts.",
                    wrong=bill(
                        lambda c, fp_cost, fn_cost: fp_cost * c.fpr + fn_cost * (1 - c.recall)
                    ),
                ),
                Mistake("Label looked up by value", BY_VALUE, wrong=labels_by_value),
            ],
        ),
        Number(
            "break_even",
            "A threshold from two prices",
            points=2,
            reread=CHEAPEST,
            hints=[
                "Call the chance of frost p. Heating is a waste with chance 1 − p. Not heating "
                "is a loss with chance p.",
                "Multiply each of those chances by its price, set the two equal, and solve for p.",
            ],
            mistakes=[
                Mistake(
                    "Costs swapped",
                    "This waits until frost is almost certain, although a frost is the dear "
                    "error. Dear misses push the threshold down.",
                    wrong=2100 / 2400,
                ),
                Mistake(
                    "Both errors priced the same",
                    "0.5 is the break-even point only when the two errors cost the same.",
                    wrong=0.5,
                ),
                *(
                    Mistake(
                        "Ratio of the costs for the threshold",
                        "This is one price divided by the other. Heating is wasted only on the "
                        "nights with no frost, so its price must be multiplied by 1 − p.",
                        wrong=ratio,
                    )
                    for ratio in (300 / 2100, 2100 / 300)
                ),
            ],
        ),
        Choice(
            "new_factory",
            "The threshold in a new place",
            points=2,
            reread=CHEAPEST,
            hints=[
                "Take the two changes one at a time. If every bill doubles, does a different one "
                "become the smallest?",
                "At the old threshold, what happens to the number of misses? And to the number "
                "of false alarms?",
            ],
            mistakes=[
                Mistake(
                    "Threshold moved the wrong way",
                    "A higher threshold trades false alarms for misses. At the old threshold, "
                    "which of the two has just become more common?",
                    wrong="A",
                ),
                Mistake(
                    "Prevalence left out of the cost",
                    "The ROC curve does stay the same, but the bill counts errors, not rates. "
                    "The same miss rate now means five times the misses.",
                    wrong=["C", 2],
                ),
                Mistake(
                    "Size of the costs taken for their ratio",
                    "Both prices doubled, so every threshold's bill doubled. That alone leaves "
                    "the cheapest one where it was.",
                    wrong=[1, 3],
                    reread=PRICE,
                ),
            ],
        ),
        Number(
            "floor_threshold",
            "The best precision above a floor",
            points=2,
            reread="A floor on recall",
            hints=[
                "Cross out the thresholds that break the promise.",
                "Work out the precision of every one that is left. Precision does not always "
                "fall as the threshold does.",
            ],
            mistakes=[
                Mistake(
                    "Precision taken to fall steadily",
                    "0.5 is the first threshold to keep the promise, but precision can rise "
                    "again further down. Work it out for the others that keep it.",
                    wrong=0.5,
                    reread=PR_CURVE,
                ),
                *(
                    Mistake(
                        "Floor ignored",
                        "The precision is good there, but how many of the 50 infected donations "
                        "are caught? The promise comes first.",
                        wrong=threshold,
                    )
                    for threshold in (0.8, 0.6)
                ),
                *(
                    Mistake(
                        "Recall maximised on its own",
                        "That keeps the promise with room to spare, and pays in false alarms. "
                        "Once the promise is kept, compare precisions.",
                        wrong=threshold,
                    )
                    for threshold in (0.3, 0.1)
                ),
                Mistake(
                    "The value for the threshold",
                    "This is a precision, and the right one. Give the threshold that it belongs "
                    "to.",
                    wrong=48 / 79,
                ),
            ],
        ),
        Function(
            "ap_from_curve",
            "Average precision from a curve",
            points=3,
            reread=AP,
            inputs={"ordinary": even_steps, "uneven steps": uneven_steps},
            hints=[
                "Sketch the example as steps. Each point adds a rectangle: how wide, and how tall?",
                "Keep the previous recall in a variable that starts at 0. A rectangle's width is "
                "the gain in recall.",
            ],
            mistakes=[
                *(
                    Mistake("Trapezoids for average precision", STEPS, wrong=wrong)
                    for wrong in (
                        trapezoids,
                        lambda r, p: trapezoids([0, *r], [1, *p]),
                        lambda r, p: trapezoids([0, *r], [p[0], *p]),
                        lambda r, p: trapezoids([0, *r], [0, *p]),
                    )
                ),
                Mistake(
                    "An end of the curve missing",
                    "You left out the first step, which runs from a recall of 0 to the first "
                    "recall in the list.",
                    wrong=lambda r, p: steps(r, p) - r[0] * p[0],
                ),
                Mistake(
                    "An end of the curve missing",
                    "Your first step starts from the last recall, because in Python "
                    "`recalls[-1]` is the end of the list. Start it from 0.",
                    wrong=lambda r, p: steps(r, p) - r[-1] * p[0],
                ),
                *(
                    Mistake(
                        "Each step at the earlier precision",
                        "You pair each gain in recall with the precision before it. Use the "
                        "precision at the threshold that made the gain.",
                        wrong=wrong,
                    )
                    for wrong in (
                        lambda r, p: steps(r, [1, *p[:-1]]),
                        lambda r, p: steps(r, [0, *p[:-1]]),
                    )
                ),
                Mistake(
                    "Precision averaged over every threshold",
                    "This is the plain mean of the precisions. Weigh each by the recall that it "
                    "gains, so that a threshold that finds nothing new counts for nothing.",
                    wrong=lambda r, p: np.mean(p),
                ),
                Mistake(
                    "Steps taken as equally wide",
                    "You count every rise in recall equally. When positives tie, one threshold "
                    "finds several at once, and its step is wider.",
                    wrong=lambda r, p: np.mean(np.asarray(p)[np.diff(r, prepend=0) > 0]),
                ),
                Mistake(
                    "Recall for the gain in recall",
                    "You multiply each precision by the whole recall so far. A step is only as "
                    "wide as the recall that it adds.",
                    wrong=lambda r, p: np.dot(r, p),
                ),
            ],
        ),
        Function(
            "cheapest_threshold",
            "The cheapest threshold",
            points=4,
            reread=CHEAPEST,
            inputs={
                "ordinary": whose_cheapest(one_score),
                "equally cheap": whose_cheapest(lambda best: len(best) > 1 and best[0] < np.inf),
                "flag nothing": nothing_flagged,
                "close scores": whose_cheapest(one_score, ties),
            },
            hints=[
                "Get `total_cost` right first. Then loop over the candidates, and remember the "
                "cheapest so far.",
                "Start from `np.inf` and go down. Change your mind only for a threshold that is "
                "strictly cheaper.",
            ],
            mistakes=[
                Mistake(
                    "Costs swapped",
                    f"{SWAPPED} If you call `total_cost`, check the order of its arguments.",
                    wrong=lambda y, s, fp_cost, fn_cost: cheapest(y, s, fn_cost, fp_cost)[0],
                    reread=PRICE,
                ),
                Mistake(
                    "> for >=",
                    f"{AT_OR_ABOVE} If you call `total_cost`, mend it there.",
                    wrong=lambda *arguments: cheapest(*arguments, np.greater)[0],
                    reread=THRESHOLDS,
                ),
                *(
                    Mistake(
                        "Tie between thresholds broken the wrong way",
                        "Your threshold is as cheap as any, but a higher one costs the same. Try "
                        "the candidates from the highest down, and keep the first of the "
                        "cheapest.",
                        wrong=first_found(candidates),
                    )
                    for candidates in (
                        lambda scores: [*sorted(scores), np.inf],
                        lambda scores: [np.inf, *sorted(scores)],
                        lambda scores: [*scores, np.inf],
                        lambda scores: [np.inf, *scores],
                        lambda scores: [*sorted(scores, reverse=True), np.inf],
                    )
                ),
                Mistake(
                    "Flagging nothing left out",
                    "Every score flags at least one case, and sometimes no alarm is worth its "
                    "price. Try `np.inf` too.",
                    wrong=among_scores_only,
                ),
                Mistake(
                    "Flagging nothing left out",
                    "Two things are missing. Try `np.inf` too, since sometimes no alarm is worth "
                    "its price. And when thresholds cost the same, keep the highest: you keep "
                    "the lowest.",
                    wrong=upwards_among_scores,
                ),
                Mistake(
                    "Both errors priced the same",
                    "Your threshold makes the fewest errors, whatever they cost. Use the two "
                    "prices.",
                    wrong=lambda y, s, *_: cheapest(y, s, 1, 1)[0],
                    reread=PRICE,
                ),
                Mistake(
                    "The value for the threshold",
                    "This is the lowest cost. Return the threshold that gives it.",
                    wrong=lambda *arguments: min(costs(*arguments).values()),
                ),
                Mistake(
                    "Cost maximised",
                    "You found the dearest threshold. With a cost, lower is better.",
                    wrong=dearest,
                ),
            ],
        ),
        Number(
            "reported_cost",
            "An honest cost",
            points=3,
            tolerance=0,
            reread=VALIDATION,
            hints=[
                "Spam is the positive class. Is a lost good email a false alarm, or a miss?",
                "One half chooses the threshold. The other half is only for measuring what that "
                "threshold costs.",
            ],
            mistakes=[
                Mistake(
                    "Threshold tuned on test data",
                    "This is the lowest cost that any threshold gets on the test half, so the "
                    "test half chose it. Choose on the validation half, and keep that threshold.",
                    wrong=lambda y_test, test_scores: (
                        cl.best_threshold(y_test, test_scores, fp_cost=10).value
                    ),
                ),
                Mistake(
                    "Threshold tuned on test data",
                    "This is what you get if both halves choose the threshold. The test half "
                    "must have no say in it.",
                    wrong=lambda emails: (
                        cl.best_threshold(
                            emails.y_true, emails.scores["logistic"], fp_cost=10
                        ).value
                    ),
                ),
                Mistake(
                    "Validation result reported",
                    "You chose on the right half, but this is the cost on that same half, luck "
                    "included. Measure the threshold on the test half.",
                    wrong=lambda y_val, val_scores: (
                        cl.best_threshold(y_val, val_scores, fp_cost=10).value
                    ),
                ),
                *(
                    Mistake(
                        "Costs swapped",
                        "You chose the threshold with the 10 on the misses. Spam is the positive "
                        "class, so a lost good email is a false alarm.",
                        wrong=with_prices_swapped(*prices),
                        reread=PRICE,
                    )
                    for prices in ((1, 10), (10, 1))
                ),
                Mistake(
                    "Threshold rounded",
                    "Your method is right, but you rounded the threshold, and a few emails "
                    "changed sides. Pass on the result's `.threshold` as it is.",
                    wrong=lambda y_test, test_scores, chosen: cost_on_test(
                        y_test, test_scores, round(chosen, 2)
                    ),
                ),
                Mistake(
                    "Threshold fixed at 0.5",
                    "This is the cost at 0.5, which suits errors that cost the same. Search for "
                    "a cheaper threshold first.",
                    wrong=lambda y_test, test_scores: cost_on_test(y_test, test_scores, 0.5),
                    reread=CHEAPEST,
                ),
                Mistake(
                    "The threshold for the value",
                    "This is the threshold, and the right one. Now find what it costs on cases "
                    "that did not choose it.",
                    wrong=lambda chosen: chosen,
                ),
            ],
        ),
        Written(
            "press_release",
            "Three flaws in a press release",
            hints=[
                "Picture 50,000 engines. How many are faulty, and how many alarms would an FPR "
                "of 0.01 raise?",
                "One of the three flaws makes the model look worse than it is.",
            ],
            rubric={
                "Says that a high AUC does not mean high precision when positives are rare": 1,
                "Gives the prevalence, 0.002, as the baseline of average precision": 1,
                "Says that choosing the threshold on the test set makes the 60% too hopeful": 1,
                "Asks for the cost on cases that had no part in choosing the threshold": 1,
            },
        ),
    ],
)
