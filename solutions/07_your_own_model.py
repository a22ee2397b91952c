"""Marking scheme for assignment 07."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written

THRESHOLDS = "03_roc_curve#Scores and thresholds"
FOLD = "04_multiclass#One class against the rest"
PR_CURVE = "05_costs_and_thresholds#The precision-recall curve"
FLOOR = "05_costs_and_thresholds#A floor on recall"
VALIDATION = "05_costs_and_thresholds#Choose on validation, report on test"
NEGATIVES = "01_confusion_matrix#Specificity and the false positive rate"
REPORT = "Report with intervals"
AT_OR_ABOVE = "A score that equals the threshold is flagged too. Compare with `>=`, not `>`."


def scored(rng, size):
    y_true = [rng.randint(0, 1) for _ in range(size)]
    scores = [hundredths / 100 for hundredths in rng.sample(range(1, 100), size)]
    return (y_true, scores) if 0 < sum(y_true) < size else None


def close_scores(rng, size):
    """Few different scores, so that cases share them. At odd sizes they are 0.0001 apart."""
    start = rng.randint(1000, 9000)
    few = [(start + i) / 10_000 for i in range(4)] if size % 2 else [0.0, 0.3, 0.6, 1.0]
    return rng.choices(few, k=size) if size != 8 else [0.0] * size  # every case ruled out


def ties(rng, size):
    """A positive and a negative share a score."""
    y_true, scores = [rng.randint(0, 1) for _ in range(size)], close_scores(rng, size)
    shared = len(set(zip(y_true, scores, strict=True))) > len(set(scores))
    return (y_true, scores) if shared else None


def with_floor(met_exactly, cases=scored):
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
        values = {t: getattr(cl.binary_counts(y_true, flags(scores, t)), metric) for t in scores}
        return pick((t for t, value in values.items() if meets(value, floor)), default=None)

    return wrong


def nearest_recall(y_true, scores, floor):
    downwards = sorted(scores, reverse=True)
    return min(downwards, key=lambda t: abs(cl.counts_at(y_true, scores, t).recall - floor))


def between_scores(rng, size):
    drawn, threshold = scored(rng, size), rng.randint(2, 8) / 10
    suits = drawn and threshold not in drawn[1] and threshold < max(drawn[1])
    return (*drawn, threshold) if suits else None


def on_a_score(rng, size):
    drawn = ties(rng, size)
    return drawn and (*drawn, rng.choice(drawn[1]))


def above_every_score(rng, size):
    drawn = scored(rng, size)
    return drawn and (*drawn, round(max(drawn[1]) + 0.01, 2))


def shares(formula, flags=np.greater_equal):
    """A wrong `field_report`, written in terms of the counts."""
    return lambda y_true, scores, threshold: formula(
        cl.binary_counts(y_true, flags(scores, threshold))
    )


def right_shares(c):
    return c.recall, 1 - c.precision, c.specificity


def size_of(c):
    return c.tp + c.fp + c.fn + c.tn


def ranking(y_true, scores):
    return [cl.roc_auc(y_true, scores), cl.average_precision(y_true, scores)]


def with_trapezoids(y_val, logistic_val):
    """As `auc(recall, precision)` in scikit-learn, whose curve starts at (0, 1)."""
    pr = cl.pr_curve(y_val, logistic_val)
    recall, precision = np.append(0, pr.recall), np.append(1, pr.precision)
    area = np.dot(np.diff(recall), (precision[1:] + precision[:-1]) / 2)
    return [cl.roc_auc(y_val, logistic_val), area]


def by_the_rule(y_true, scores):
    return cl.best_threshold(y_true, scores, by="precision", min_recall=0.85)


def for_each_model(count):
    """A wrong `wasted_visits`, which is `count(y_val, scores)` for each model."""
    return lambda y_val, logistic_val, forest_val: [
        count(y_val, scores) for scores in (logistic_val, forest_val)
    ]


def with_rounded_threshold(places):
    return for_each_model(
        lambda y, s: cl.counts_at(y, s, round(by_the_rule(y, s).threshold, places)).fp
    )


def with_interval(successes, trials):
    interval = cl.wilson_interval(successes, trials)
    return [interval.estimate, interval.low, interval.high]


def recall_of(counts):
    return with_interval(counts.tp, counts.tp + counts.fn)


def on_all_cases(tested):
    return with_interval(round(tested.recall * size_of(tested)), size_of(tested))


def precision_at(prevalence, counts):
    hits = prevalence * counts.recall
    return hits / (hits + (1 - prevalence) * counts.fpr)


scheme = Scheme(
    version=1,
    questions=[
        Choice(
            "survey_rule",
            "From a use to a rule",
            points=2,
            reread="State the use",
            hints=[
                "“15 in every 100 of them”: of which patches? And which kind of error is a "
                "wasted visit?"
            ],
            mistakes=[
                Mistake(
                    "Accuracy trusted under imbalance",
                    "Most patches are not damp, so a model can be right about most of them and "
                    "still miss nearly all the damp ones. The county's limit is not about all "
                    "the patches.",
                    wrong=["A", 3],
                    reread="02_choosing_a_metric#The accuracy trap",
                ),
                Mistake(
                    "Precision for recall",
                    "Precision is a share of the visits. The county's limit is on patches that "
                    "never get one.",
                    wrong=["B", 1],
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "F1 taken as the best balance",
                    "The county did not ask for a balance. It set a limit on one kind of error, "
                    "and the best F1 may break it.",
                    wrong=["D", 4],
                    reread=FLOOR,
                ),
            ],
        ),
        Number(
            "baselines",
            "Two baselines",
            points=2,
            tolerance=0.002,
            reread="Start with the baseline",
            hints=[
                "Visiting nobody is predicting 0 for every patch. Which patches does that get "
                "right?",
                "Both answers follow from one number: the share of `y_val` that is 1.",
            ],
            mistakes=[
                Mistake(
                    "The wrong positive class",
                    "These are the right numbers in the wrong places. Damp soil is the rare "
                    "class, so visiting nobody is usually right.",
                    wrong=lambda baselines: baselines[::-1],
                ),
                Mistake(
                    "Recall for precision",
                    "Visiting everybody finds all the damp soil, but that is its recall. Its "
                    "precision is the share of those visits that find any.",
                    wrong=lambda baselines: [baselines[0], 1],
                    reread="01_confusion_matrix#Precision",
                ),
                Mistake(
                    "Baseline taken as a coin toss",
                    "Neither baseline tosses a coin. Each gives every patch the same answer, so "
                    "its score depends on how common damp soil is.",
                    wrong=[0.5, 0.5],
                ),
                Mistake(
                    "Accuracy taken to count only the positives",
                    "Visiting nobody finds no damp soil, but it is right about every other "
                    "patch, and accuracy counts those too.",
                    wrong=lambda baselines: [0, baselines[1]],
                    reread="02_choosing_a_metric#The accuracy trap",
                ),
            ],
        ),
        Number(
            "damp_counts",
            "One class out of six",
            points=2,
            tolerance=0,
            reread=FOLD,
            hints=[
                "Find the row and the column for damp grey soil. Read the axes: which one holds "
                "the patches that really are damp?",
                "The four counts must add up to all 3,218 patches.",
            ],
            mistakes=[
                Mistake(
                    "FP and FN swapped",
                    "Your two kinds of error have changed places. A damp patch that was given "
                    "another label is a miss, FN.",
                    wrong=lambda damp: [damp.tp, damp.fn, damp.fp, damp.tn],
                    reread="01_confusion_matrix#Always read the axes",
                ),
                Mistake(
                    "TN from the diagonal only",
                    "Your TN has only the other kinds that were labelled correctly. Cotton taken "
                    "for stubble is a true negative too: it is not damp soil, and was not called "
                    "so.",
                    wrong=lambda damp, six_kinds: [
                        damp.tp,
                        damp.fp,
                        damp.fn,
                        np.trace(six_kinds.counts) - damp.tp,
                    ],
                ),
                Mistake(
                    "TP counted among the errors",
                    "You added up the whole row and the whole column. Leave out the cell where "
                    "they cross: those patches were right.",
                    wrong=lambda damp: [damp.tp, damp.fp + damp.tp, damp.fn + damp.tp, damp.tn],
                ),
                Mistake(
                    "Counts in another order",
                    "These are the right counts in scikit-learn's order, which starts with TN. "
                    "The question asks for TP first.",
                    wrong=lambda damp: [damp.tn, damp.fp, damp.fn, damp.tp],
                    reread="01_confusion_matrix#The same with scikit-learn",
                ),
            ],
        ),
        Choice(
            "sales_pitch",
            "An average for one class",
            points=2,
            reread="04_multiclass#Choosing an average",
            hints=["Work out the recall from your four counts in question 3."],
            mistakes=[
                Mistake(
                    "Weighting taken to correct imbalance",
                    "Weighting follows the big classes: weighted recall is just the accuracy. It "
                    "can hide a small class that does badly.",
                    wrong=["B", 2],
                    reread="04_multiclass#Weighted average",
                ),
                Mistake(
                    "A curve taken to be needed for one rate",
                    "A curve shows every threshold. For the labels as they come, one row of the "
                    "matrix has all that you need.",
                    wrong=["C", 3],
                    reread=FOLD,
                ),
                Mistake(
                    "An average for the class that matters",
                    "The macro recall is about 0.90, and it would pass too. Five kinds of land "
                    "that the county never asked about are holding it up.",
                    wrong=1,
                ),
            ],
        ),
        Number(
            "logistic_ranking",
            "The AUC and the average precision",
            tolerance=0.0005,
            points=2,
            reread="05_costs_and_thresholds#Average precision",
            hints=[
                "`cl.roc_auc` and `cl.average_precision` both take the truth, and then the scores."
            ],
            mistakes=[
                Mistake(
                    "Hard labels given to ROC",
                    "You turned the scores into 0s and 1s first, which throws the ranking away. "
                    "Both metrics need the scores themselves.",
                    wrong=lambda y_val, logistic_val: ranking(y_val, (logistic_val >= 0.5) * 1),
                    reread="03_roc_curve#The same with scikit-learn",
                ),
                Mistake(
                    "Hard labels given to ROC",
                    "You used the model's labels, which have thrown the ranking away. Both "
                    "metrics need the scores themselves.",
                    wrong=lambda y_val, land, DAMP: ranking(
                        y_val, (land.y_pred["logistic"][::2] == DAMP) * 1
                    ),
                    reread="03_roc_curve#The same with scikit-learn",
                ),
                Mistake(
                    "1 − AUC",
                    "Your scores point the wrong way. A high score in `logistic_val` already "
                    "means damp.",
                    wrong=lambda y_val, logistic_val: ranking(y_val, -logistic_val),
                    reread="03_roc_curve#AUC as a chance",
                ),
                Mistake(
                    "Trapezoids for average precision",
                    "Your AUC is right. Your second number joins the PR curve's points with "
                    "slanted lines, but average precision uses steps.",
                    wrong=with_trapezoids,
                ),
                Mistake(
                    "The other model",
                    "These are the forest's numbers. The question asks about `logistic_val`.",
                    wrong=lambda y_val, forest_val: ranking(y_val, forest_val),
                ),
                Mistake(
                    "Pair in the wrong order",
                    "You have both numbers. Put the AUC first.",
                    wrong=lambda logistic_ranking: logistic_ranking[::-1],
                ),
            ],
        ),
        Choice(
            "ranking_verdict",
            "Reading an average precision",
            points=2,
            reread=PR_CURVE,
            hints=[
                "If the surveyors picked patches at random, what would their precision be? Look "
                "back at question 2."
            ],
            mistakes=[
                Mistake(
                    "PR baseline taken as 0.5",
                    "0.5 is the baseline of the AUC. Random visits find damp soil half the time "
                    "only if half the land is damp.",
                    wrong=["A", 2],
                ),
                Mistake(
                    "AUC and AP expected to agree",
                    "They are areas under different curves. The ROC curve divides the false "
                    "alarms by all the negatives, and there are a great many of those.",
                    wrong=["C", 3],
                    reread="05_costs_and_thresholds#When ROC flatters",
                ),
            ],
        ),
        Function(
            "threshold_for",
            "The highest threshold above a floor",
            points=4,
            reread=FLOOR,
            inputs={
                "ordinary": with_floor(met_exactly=False),
                "floor met exactly": with_floor(met_exactly=True),
                "ties": with_floor(met_exactly=False, cases=ties),
            },
            hints=[
                "Try each score as the threshold, from the highest down, and work out the recall.",
                "Recall can only rise as you go down, so you can stop at the first threshold "
                "that is good enough.",
            ],
            mistakes=[
                Mistake("> for >=", AT_OR_ABOVE, wrong=search(flags=np.greater), reread=THRESHOLDS),
                Mistake(
                    "Floor taken as strict",
                    "You pass over a threshold whose recall equals `min_recall`. “At least” "
                    "includes it, so compare with `>=`.",
                    wrong=search(meets=np.greater),
                ),
                Mistake(
                    "Recall maximised on its own",
                    "You return the lowest score, which flags everything. It keeps any promise "
                    "about recall, with the most false alarms possible. Start from the highest.",
                    wrong=search(pick=min),
                ),
                Mistake(
                    "Precision for recall",
                    "You put the floor on precision. Recall divides the hits by the actual "
                    "positives.",
                    wrong=search(metric="precision"),
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "Thresholds tried out of order",
                    "You return the first score in the list that is good enough, but the list is "
                    "in no order. Sort it first, from the highest down.",
                    wrong=search(pick=lambda fitting, default: next(fitting, default)),
                ),
                Mistake(
                    "Floor taken as a target",
                    "You take the recall nearest to `min_recall`, even when it is below. A floor "
                    "must be reached.",
                    wrong=nearest_recall,
                ),
                Mistake(
                    "Floor fixed in the function",
                    "You always aim for a recall of 0.85. Use the `min_recall` that the function "
                    "is given.",
                    wrong=lambda y, s, _: search()(y, s, 0.85),
                ),
                Mistake(
                    "The value for the threshold",
                    "This is the recall that you reach. Return the threshold that gives it.",
                    wrong=lambda y, s, floor: cl.counts_at(y, s, search()(y, s, floor)).recall,
                ),
            ],
        ),
        Function(
            "field_report",
            "Metrics from plain words",
            points=4,
            reread="01_confusion_matrix#Four ways a prediction can turn out",
            inputs={"ordinary": between_scores, "ties": on_a_score, "undefined": above_every_score},
            hints=[
                "Count TP, FP, FN and TN first. A visit is a flagged patch.",
                "In “the share of the …”, the words that follow name the denominator. All three "
                "are different.",
            ],
            mistakes=[
                Mistake(
                    "FPR as 1 − precision",
                    "Your second number is the false positive rate, a share of the patches that "
                    "are not damp. The county asked for a share of the visits.",
                    wrong=shares(lambda c: (c.recall, c.fpr, c.specificity)),
                    reread=NEGATIVES,
                ),
                Mistake(
                    "Precision misread",
                    "Your second number is the precision: the share of the visits that were "
                    "worth it. The county asked about the rest of them.",
                    wrong=shares(lambda c: (c.recall, c.precision, c.specificity)),
                    reread="01_confusion_matrix#Precision",
                ),
                Mistake(
                    "Precision for recall",
                    "Your first number is a share of the visits. It should be a share of the "
                    "damp patches.",
                    wrong=shares(lambda c: (c.precision, 1 - c.precision, c.specificity)),
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "NPV for specificity",
                    "Your third number is a share of the patches that get no visit. It should be "
                    "a share of the patches that are not damp.",
                    wrong=shares(lambda c: (c.recall, 1 - c.precision, c.npv)),
                    reread=NEGATIVES,
                ),
                Mistake(
                    "Specificity and FPR swapped",
                    "Your third number is the share of the other patches that do get a visit. "
                    "The county asked how many do not.",
                    wrong=shares(lambda c: (c.recall, 1 - c.precision, c.fpr)),
                    reread=NEGATIVES,
                ),
                Mistake(
                    "FP and FN swapped",
                    "Your two kinds of error have changed places. A wasted visit is a false "
                    "positive, and a damp patch with no visit is a false negative.",
                    wrong=shares(lambda c: (c.precision, 1 - c.recall, c.npv)),
                ),
                Mistake(
                    "Dividing by the total",
                    "You divided by all the patches. Each share has its own denominator.",
                    wrong=shares(lambda c: np.divide([c.tp, c.fp, c.tn], size_of(c))),
                ),
                Mistake(
                    "> for >=",
                    AT_OR_ABOVE,
                    wrong=shares(right_shares, np.greater),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "One NaN for several numbers",
                    "With no visits you return a single NaN. Only the second share is 0/0, so "
                    "still return all three.",
                    wrong=shares(lambda c: right_shares(c) if c.tp + c.fp else np.nan),
                    reread="01_confusion_matrix#When the denominator is zero",
                ),
                Mistake(
                    "0/0 spreads to the other shares",
                    "With no visits, only the second share is 0/0. The other two still have "
                    "patches to count.",
                    wrong=shares(lambda c: right_shares(c) if c.tp + c.fp else [np.nan] * 3),
                    reread="01_confusion_matrix#When the denominator is zero",
                ),
            ],
        ),
        Number(
            "wasted_visits",
            "Two models under one rule",
            points=3,
            tolerance=0,
            reread="Choose the threshold",
            hints=[
                "Find a threshold for each model, with `min_recall` at 0.85. They will not be "
                "the same.",
                "`cl.counts_at` gives the four counts at a threshold. Which of them is a wasted "
                "visit?",
            ],
            mistakes=[
                Mistake(
                    "Threshold fixed at 0.5",
                    "These are the false alarms at 0.5, where neither model keeps the promise. "
                    "Find each one's threshold first.",
                    wrong=for_each_model(lambda y, s: cl.counts_at(y, s, 0.5).fp),
                ),
                Mistake(
                    "FP and FN swapped",
                    "These are the misses. A wasted visit goes to a patch that is flagged and "
                    "not damp.",
                    wrong=for_each_model(lambda y, s: by_the_rule(y, s).counts.fn),
                    reread="01_confusion_matrix#Four ways a prediction can turn out",
                ),
                *(
                    Mistake(
                        "Threshold rounded",
                        "You seem to have rounded a threshold, and a few patches changed sides. "
                        "Keep it in a variable, and pass it on as it is.",
                        wrong=with_rounded_threshold(places),
                    )
                    for places in (2, 3)
                ),
                Mistake(
                    "> for >=",
                    AT_OR_ABOVE,
                    wrong=for_each_model(
                        lambda y, s: cl.binary_counts(y, s > by_the_rule(y, s).threshold).fp
                    ),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "All alarms for false alarms",
                    "These are all the visits. Count only those that find no damp soil.",
                    wrong=for_each_model(lambda y, s: np.sum(s >= by_the_rule(y, s).threshold)),
                ),
                Mistake(
                    "One threshold for two models",
                    "You used the forest's threshold for both. Each model's scores have their "
                    "own scale, so each needs its own.",
                    wrong=lambda y_val, logistic_val, forest_val, frozen: [
                        cl.counts_at(y_val, s, frozen).fp for s in (logistic_val, forest_val)
                    ],
                ),
                Mistake(
                    "Pair in the wrong order",
                    "You have both counts. Put the logistic model's first.",
                    wrong=lambda wasted_visits: wasted_visits[::-1],
                ),
            ],
        ),
        Number(
            "reported_recall",
            "The recall for the report",
            points=3,
            reread=REPORT,
            hints=[
                "The threshold comes from the validation half, and the counts from the test half.",
                "`cl.wilson_interval` takes the damp patches found, and the damp patches there "
                "were. Its result has `.estimate`, `.low` and `.high`.",
            ],
            mistakes=[
                Mistake(
                    "Threshold tuned on test data",
                    "A recall that only just clears 0.85 is a sign that these same cases chose "
                    "the threshold. Choose it on the validation half, and only measure on the "
                    "test half.",
                    wrong=lambda y_test, forest_test: recall_of(
                        by_the_rule(y_test, forest_test).counts
                    ),
                    reread=VALIDATION,
                ),
                Mistake(
                    "Validation result reported",
                    "This is the recall on the validation half, which the threshold was chosen "
                    "to pass. Measure it on the test half.",
                    wrong=lambda y_val, forest_val: recall_of(
                        by_the_rule(y_val, forest_val).counts
                    ),
                    reread=VALIDATION,
                ),
                Mistake(
                    "Wrong denominator for an interval",
                    "Your estimate is right, but the interval is too narrow: it rests on all the "
                    "test patches. Recall looks only at the damp ones.",
                    wrong=on_all_cases,
                    reread="06_trusting_the_number#An interval for a rate",
                ),
                Mistake(
                    "> for >=",
                    f"You have lost the patches that sit exactly on the threshold. {AT_OR_ABOVE} "
                    "If you rounded the threshold, use it as it is.",
                    wrong=lambda y_test, forest_test, frozen: recall_of(
                        cl.binary_counts(y_test, forest_test > frozen)
                    ),
                    reread=THRESHOLDS,
                ),
                Mistake(
                    "Precision for recall",
                    "This is the precision, out of the visits. Recall is out of the damp patches.",
                    wrong=lambda tested: with_interval(tested.tp, tested.tp + tested.fp),
                    reread="01_confusion_matrix#Recall",
                ),
                Mistake(
                    "Threshold fixed at 0.5",
                    "This is the recall at 0.5. Use the threshold that you found for the forest "
                    "in question 9.",
                    wrong=lambda y_test, forest_test: recall_of(
                        cl.counts_at(y_test, forest_test, 0.5)
                    ),
                    reread="Choose the threshold",
                ),
                Mistake(
                    "One threshold for two models",
                    "You used the logistic model's threshold on the forest's scores. Use the "
                    "forest's own.",
                    wrong=lambda y_val, logistic_val, y_test, forest_test: recall_of(
                        cl.counts_at(
                            y_test, forest_test, by_the_rule(y_val, logistic_val).threshold
                        )
                    ),
                    reread="Choose the threshold",
                ),
            ],
        ),
        Choice(
            "promise",
            "What the test lets you claim",
            points=2,
            reread=REPORT,
            hints=["Draw your interval from question 10 on a line, and mark 0.85 on it."],
            mistakes=[
                Mistake(
                    "Validation result reported",
                    "The threshold was chosen to pass on the validation half, so passing there "
                    "proves nothing. Only the test half had no say.",
                    wrong=["A", 1],
                    reread=VALIDATION,
                ),
                Mistake(
                    "An estimate taken as exact",
                    "The estimate does fall short, but it comes from one draw of patches. Does "
                    "the interval rule out a true recall of 0.85?",
                    wrong=["B", 2],
                    reread="06_trusting_the_number#An interval for a rate",
                ),
                Mistake(
                    "Threshold tuned on test data",
                    "Lowering the threshold may be wise, but then the test half has helped to "
                    "choose it. You would need fresh patches before you could say yes.",
                    wrong=["C", 4],
                    reread=VALIDATION,
                ),
            ],
        ),
        Number(
            "drier_precision",
            "Precision in a drier county",
            points=3,
            tolerance=0.003,
            reread="02_choosing_a_metric#Base rates",
            hints=[
                "You need `.recall` and `.fpr` from the test counts of question 10.",
                "Picture 10,000 patches in the drier county. How many damp ones get a visit, and "
                "how many others?",
            ],
            mistakes=[
                Mistake(
                    "Base rate ignored",
                    "This is the precision in the first county. With fewer damp patches there "
                    "are fewer hits, and about as many false alarms.",
                    wrong=lambda tested: tested.precision,
                ),
                Mistake(
                    "Base rate ignored",
                    "This is the share of the damp patches that get a visit. The question turns "
                    "it round: what share of the visits find a damp patch?",
                    wrong=lambda tested: tested.recall,
                ),
                Mistake(
                    "Base rate ignored",
                    "This would be right if half the land were damp. Multiply each rate by the "
                    "size of its own class first.",
                    wrong=lambda tested: precision_at(0.5, tested),
                ),
                Mistake(
                    "FPR as 1 − precision",
                    "This is the specificity, a share of the patches that are not damp. You need "
                    "a share of the visits.",
                    wrong=lambda tested: tested.specificity,
                    reread=NEGATIVES,
                ),
                Mistake(
                    "Hits divided by false alarms",
                    "You divided the hits by the false alarms. Divide them by all the visits, "
                    "useful and wasted.",
                    wrong=lambda hits, false_alarms: hits / false_alarms,
                    reread="01_confusion_matrix#Precision",
                ),
                Mistake(
                    "Validation result reported",
                    "Your method is right, but these look like the rates on the validation half. "
                    "Use those from the test half.",
                    wrong=lambda y_val, forest_val: precision_at(
                        0.02, by_the_rule(y_val, forest_val).counts
                    ),
                    reread=VALIDATION,
                ),
            ],
        ),
        Written(
            "my_use",
            "Your own use and rule",
            reread="State the use",
            hints=[
                "A good rule names a metric and a number, so that someone else could apply it "
                "without asking you anything."
            ],
            rubric={
                "Names the data, the job and the positive class": 1,
                "Says what follows a miss and a false alarm, and which is worse": 1,
                "Gives a rule that follows from that, and that a constant answer could not win": 2,
            },
        ),
        Written(
            "my_defence",
            "Defend your own model",
            reread="Defend it",
            hints=[
                "Read the defence in the lesson, and find its answer to each of the five "
                "questions.",
                "For the limits, ask where your cases came from, and how next year's might differ.",
            ],
            rubric={
                "Chooses the threshold by the stated rule, on cases outside the test set": 2,
                "Gives test counts and metrics that suit the use, for both kinds of error": 2,
                "Gives an interval, on the metric's own denominator": 1,
                "Compares the result with a baseline": 1,
                "Says whether the rule was met, and claims no more than the interval allows": 2,
                "Names a limit of these data or this model, and what it could change": 2,
            },
        ),
    ],
)
