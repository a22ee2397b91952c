"""The capstone's first look at the county's job, and a project of the student's own."""

from functools import partial

import numpy as np

import course_lib as cl
from course_lib.authoring import RIGHT, Ask, Code, Objective, Words, mistake, question

from . import mistakes as m
from .county import DAMP, JOB
from .givens import labelled
from .multiclass import TN_MISTAKES, TP_TWICE, diagonal, fold, other_classes
from .precision_recall import trapezoids
from .sections import AP, AXES, FLOOR, FOLD, PR_CURVE, PRECISION, RECALL, TRAP, VALIDATION

LESSON = "07_your_own_model"
STATE = Objective(LESSON, "state a use, a rule and a baseline")
BRING = Objective(LESSON, "bring the earlier lessons to one problem")
CHOOSE = Objective(LESSON, "choose a threshold")
DEFEND = Objective(LESSON, "report with intervals, and defend it")

USE = "State the use"
BASELINE = "Start with the baseline"
OTHER_HALF = mistake(
    "The test half opened early",
    "You used patches from the test half. It stays shut until the threshold has been chosen.",
    reread=VALIDATION,
)


@question(USE, "From a use to a rule", STATE, minutes=3, points=2, reread=USE, story=JOB)
def survey_rule(job):
    limit = f"The {100 - job.percent} in 100 is a share of"
    accuracy = m.ACCURACY_TRUSTED.saying(
        "Most patches are not damp, so a model can be right about most of them and still miss "
        "nearly all the damp ones. The county's limit is not about all the patches.",
        reread=TRAP,
    )
    precision = m.PRECISION_FOR_RECALL.saying(
        "Precision is a share of the visits. The county's limit is on patches that never get one.",
        reread=RECALL,
    )
    balance = m.F1_AS_BEST.saying(
        "The county did not ask for a balance. It set a limit on one kind of error, and the best "
        "F1 may break it.",
        reread=FLOOR,
    )
    return Ask.choice(
        "Before you look at any result, write down the rule. Which one says what the county asked "
        "for?",
        options={
            "The highest accuracy that any threshold gives": accuracy,
            f"Precision of at least {job.floor:.2f}, then the fewest missed patches": precision,
            f"Recall of at least {job.floor:.2f}, then the fewest false alarms": RIGHT,
            "The highest F1 score that any threshold gives": balance,
        },
        reasons={
            f"{limit} the patches that are visited": precision,
            f"{limit} the patches that are damp": RIGHT,
            f"{limit} all the patches there are": accuracy,
            "Both errors matter, so they should be weighed equally": balance,
        },
        recap=job.recap,
        hints=[
            f"“{100 - job.percent} in every 100 of them”: of which patches? And which kind of "
            "error is a wasted visit?"
        ],
    )


def share_damp(job):
    y_val, _ = job.scored()
    return f"Of the {len(y_val):,} patches in the validation half, {np.sum(y_val)} are damp."


@question(
    BASELINE,
    "Two baselines",
    STATE,
    minutes=4,
    points=2,
    reread=BASELINE,
    story=JOB,
    practice=False,
)
def baselines(job):
    y_val, _ = job.scored()
    damp, share = np.sum(y_val), np.mean(y_val)
    return Ask.number(
        Words(
            "With no model, the county can visit nobody or visit everybody. On the validation "
            "half, what is the **accuracy** of visiting nobody, and what is the **precision** of "
            "visiting everybody? Give a list of the two, in that order.",
            paper=f"{share_damp(job)} With no model, the county can visit nobody or visit "
            "everybody. What is the **accuracy** of visiting nobody, and what is the "
            "**precision** of visiting everybody?",
        ),
        blanks=["accuracy", "precision"],
        by_hand=[f"share_damp = {np.sum(y_val)} / {len(y_val)}", "[1 - share_damp, share_damp]"],
        solution="[1 - np.mean(y_val), np.mean(y_val)]",
        tolerance=0.002,
        recap=f"{job.recap} {share_damp(job)}",
        hints=[
            "Visiting nobody is predicting 0 for every patch. Which patches does that get right?",
            "Both answers follow from one number: the share of the patches that are damp.",
        ],
        mistakes=[
            m.WRONG_POSITIVE.saying(
                "These are the right numbers in the wrong places. Damp soil is the rare class, so "
                "visiting nobody is usually right.",
                lambda baselines: baselines[::-1],
                reread=BASELINE,
            ),
            m.RECALL_FOR_PRECISION.saying(
                "Visiting everybody finds all the damp soil, but that is its recall. Its "
                "precision is the share of those visits that find any.",
                lambda baselines: [baselines[0], 1],
                reread=PRECISION,
            ),
            m.COIN_BASELINE.saying(
                "Neither baseline tosses a coin. Each gives every patch the same answer, so its "
                "score depends on how common damp soil is.",
                [0.5, 0.5],
            ),
            mistake(
                "Accuracy taken to count only the positives",
                "Visiting nobody finds no damp soil, but it is right about every other patch, and "
                "accuracy counts those too.",
                lambda baselines: [0, baselines[1]],
                reread=TRAP,
            ),
        ],
        rarer=[
            m.RATIO_FOR_SHARE.saying(
                "You divided the damp patches by the others. Precision divides them by all the "
                "visits.",
                [1 - share, share / (1 - share)],
            ),
            m.COUNT_FOR_FRACTION.giving([len(y_val) - damp, damp]),
            m.WRONG_POSITIVE.saying(
                "Your second number is the share of the visits that are wasted. Precision is the "
                "share that find damp soil.",
                [1 - share, 1 - share],
                reread=PRECISION,
            ),
            m.PRECISION_MISREAD.saying(
                "Visiting everybody wastes many visits, but some of them do find damp soil.",
                [1 - share, 0],
                reread=PRECISION,
            ),
            mistake(
                "No model taken to make no errors",
                "Visiting nobody raises no false alarm, but it misses every damp patch, and "
                "accuracy counts those.",
                [1, share],
            ),
            OTHER_HALF.giving(
                lambda land: [np.mean(land.y_true != DAMP), np.mean(land.y_true == DAMP)]
            ),
        ],
    )


def both_damp_kinds(*labels):
    c = cl.binary_counts(*(np.isin(column, [DAMP, f"very {DAMP}"]) for column in labels))
    return [c.tp, c.fp, c.fn, c.tn]


@question(
    "Read the matrix",
    "One class out of six",
    BRING,
    minutes=6,
    points=2,
    reread=FOLD,
    story=JOB,
    practice=False,
)
def damp_counts(job):
    c = job.six_kinds.one_vs_rest(DAMP)
    rows, kinds = job.six_kinds.counts, job.six_kinds.labels
    return Ask.number(
        Words(
            "Left to itself, the forest gives each patch the likeliest of the six kinds. The next "
            "cell shows how that goes on the validation half.",
            paper="Left to itself, the forest gives each patch the likeliest of six kinds of land. "
            f"This is how that goes on the validation half.\n\n{labelled(job.six_kinds)}",
        ),
        Words(
            "Fold the matrix into damp grey soil against the rest. Give the four counts as a list: "
            "`[TP, FP, FN, TN]`.",
            paper="Fold the matrix into damp grey soil against the rest, and give the four counts.",
        ),
        Code(
            f'six_kinds = cl.confusion_matrix(kind_val, land.y_pred["forest"][{job.val}], '
            "labels=land.labels)",
            "six_kinds",
            paper="",
        ),
        blanks=["TP", "FP", "FN", "TN"],
        by_hand=[
            f"row, column = {c.tp + c.fn}, {c.tp + c.fp}  # the totals for damp grey soil",
            f"[{c.tp}, column - {c.tp}, row - {c.tp}, {c.total} - row - column + {c.tp}]",
        ],
        working=["damp = six_kinds.one_vs_rest(DAMP)"],
        solution="[damp.tp, damp.fp, damp.fn, damp.tn]",
        tolerance=0,
        varied=partial(fold, rows, kinds.index(DAMP)),
        recap=labelled(job.six_kinds),
        hints=[
            "Find the row and the column for damp grey soil. Read the axes: which one holds the "
            "patches that really are damp?",
            f"The four counts must add up to all {c.total:,} patches.",
        ],
        mistakes=[
            m.FP_FN_SWAPPED.saying(
                "Your two kinds of error have changed places. A damp patch that was given another "
                "label is a miss, FN.",
                reread=AXES,
            ).when(swapped=True),
            m.DIAGONAL_TN.saying(
                "Your TN has only the other kinds that were labelled correctly. Cotton taken for "
                "stubble is a true negative too: it is not damp soil, and was not called so."
            ).when(tn=diagonal),
            m.TP_AMONG_ERRORS.saying(
                "You added up the whole row and the whole column. Leave out the cell where they "
                "cross: those patches were right."
            ).when(with_tp=True),
            m.OTHER_ORDER.saying(
                "These are the right counts in scikit-learn's order, which starts with TN. The "
                "question asks for TP first.",
                [c.tn, c.fp, c.fn, c.tp],
                reread="01_confusion_matrix#The same with scikit-learn",
            ),
        ],
        rarer=[
            TP_TWICE,
            *TN_MISTAKES,
            *other_classes(kinds, DAMP, lambda i: lambda: fold(rows, i)),
            m.OTHER_CLASS.saying(
                "You count very damp grey soil as positive too. It is another kind of land.",
                lambda kind_val, land: both_damp_kinds(
                    kind_val, land.y_pred["forest"][job.rows[0]]
                ),
            ),
        ],
    )


@question(
    "Spot the error",
    "An average for one class",
    BRING,
    minutes=4,
    points=2,
    reread="04_multiclass#Choosing an average",
    story=JOB,
    needs=[damp_counts],
)
def sales_pitch(job):
    floor, matrix = f"{job.floor:.2f}", job.six_kinds
    damp, weighted = matrix.one_vs_rest(DAMP), f"{matrix.accuracy:.2f}"
    macro = np.mean([matrix.one_vs_rest(kind).recall for kind in matrix.labels])
    enough = damp.recall >= job.floor
    weighting = m.WEIGHTS_AS_CURE.saying(
        "Weighting follows the big classes: weighted recall is just the accuracy. It can hide a "
        "small class that does badly."
    )
    unchecked = mistake(
        "A claim rejected without checking it",
        "The maker's argument is a poor one, but the labels may be good enough all the same. Work "
        f"out the recall of damp grey soil, and compare it with {floor}.",
        reread=FOLD,
    )
    curve = mistake(
        "A curve taken to be needed for one rate",
        "A curve shows every threshold. For the labels as they come, one row of the matrix has "
        "all that you need.",
        reread=FOLD,
    )
    return Ask.choice(
        f"The forest's maker points at the same matrix: *\"Its weighted recall is {weighted}, and "
        f"weighting corrects for the rare classes. That is well above your {floor}, so use the "
        'labels as they come."*',
        f"The {weighted} is correct. On these patches, do those labels keep the county's promise?",
        why=f"The recall for damp soil is {damp.tp} / {damp.tp + damp.fn} = "
        f"{damp.recall:.3f}, and the promise is {floor}.",
        options={
            "No, they find too little damp soil": unchecked if enough else RIGHT,
            "Yes, they find enough of the damp soil": RIGHT if enough else weighting,
            "The matrix does not have enough to tell": curve,
        },
        reasons={
            f"The macro recall has to reach {floor}": mistake(
                "An average for the class that matters",
                f"The macro recall is about {macro:.2f}, and it would pass too. Five kinds of "
                "land that the county never asked about are holding it up.",
            ),
            "A weighted average lifts up the rare classes": weighting,
            "Only an ROC curve can show what the recall is": curve,
            f"One class's recall has to reach {floor}": RIGHT,
        },
        recap=f"{job.recap} In the forest's matrix of six kinds of land, {damp.tp} of the "
        f"{damp.tp + damp.fn} damp patches are labelled damp.",
        hints=["Work out the recall for damp grey soil alone, from its own counts."],
    )


def ranking(y_true, scores):
    return [cl.roc_auc(y_true, scores), cl.average_precision(y_true, scores)]


def with_trapezoids(y_val, logistic_val):
    """As `auc(recall, precision)` in scikit-learn, whose curve starts at (0, 1)."""
    pr = cl.pr_curve(y_val, logistic_val)
    recall, precision = np.append(0, pr.recall), np.append(1, pr.precision)
    area = np.dot(np.diff(recall), (precision[1:] + precision[:-1]) / 2)
    return [cl.roc_auc(y_val, logistic_val), area]


@question(
    "Is there any signal?",
    "The AUC and the average precision",
    BRING,
    minutes=4,
    points=2,
    reread=AP,
    story=JOB,
)
def logistic_ranking(job):
    in_scikit_learn = "03_roc_curve#The same with scikit-learn"

    def with_second(second):
        return lambda logistic_ranking, y_val, logistic_val: [
            logistic_ranking[0],
            second(y_val, logistic_val),
        ]

    return Ask.number(
        "Each model gives every patch a score. For the **logistic** model on the validation half, "
        "give a list of two numbers: the AUC, and then the average precision. Use any tool you "
        "like.",
        solution="[cl.roc_auc(y_val, logistic_val), cl.average_precision(y_val, logistic_val)]",
        tolerance=0.0005,
        recap=job.recap,
        hints=["`cl.roc_auc` and `cl.average_precision` both take the truth, and then the scores."],
        mistakes=[
            m.HARD_LABELS.saying(
                "You turned the scores into 0s and 1s first, which throws the ranking away. Both "
                "metrics need the scores themselves.",
                lambda y_val, logistic_val: ranking(y_val, (logistic_val >= 0.5) * 1),
                reread=in_scikit_learn,
            ),
            m.HARD_LABELS.saying(
                "You used the model's labels, which have thrown the ranking away. Both metrics "
                "need the scores themselves.",
                lambda y_val, land: ranking(
                    y_val, (land.y_pred["logistic"][job.rows[0]] == DAMP) * 1
                ),
                reread=in_scikit_learn,
            ),
            m.ONE_MINUS_AUC.saying(
                "Your scores point the wrong way. A high score in `logistic_val` already means "
                "damp.",
                lambda y_val, logistic_val: ranking(y_val, -logistic_val),
            ),
            m.TRAPEZOIDS.saying(
                "Your AUC is right. Your second number joins the PR curve's points with slanted "
                "lines, but average precision uses steps.",
                with_trapezoids,
            ),
            mistake(
                "The other model",
                "These are the forest's numbers. The question asks about `logistic_val`.",
                lambda y_val, forest_val: ranking(y_val, forest_val),
            ),
            m.PAIR_REVERSED.saying("You have both numbers. Put the AUC first."),
        ],
        rarer=[
            m.PLAIN_MEAN.saying(
                "Your second number is the plain mean of the curve's precisions. Average "
                "precision weighs each by the recall that it gains.",
                with_second(lambda *scored: np.mean(cl.pr_curve(*scored).precision)),
                with_second(lambda *scored: np.mean([*cl.pr_curve(*scored).precision, 1])),
            ),
            m.ONE_PRECISION.saying(
                "Your second number is the precision at 0.5 alone. Average precision looks at "
                "every threshold.",
                with_second(lambda *scored: cl.counts_at(*scored, 0.5).precision),
            ),
            m.TRAPEZOIDS.giving(
                with_second(
                    lambda *scored: trapezoids((pr := cl.pr_curve(*scored)).recall, pr.precision)
                )
            ),
            m.ACCURACY_INSTEAD.saying(
                "Your first number is the accuracy at 0.5. The AUC looks at every threshold.",
                lambda logistic_ranking: [
                    job.counts(0.5, "logistic").accuracy,
                    logistic_ranking[1],
                ],
            ),
            OTHER_HALF.giving(
                lambda land, column: ranking(
                    land.y_true == DAMP, land.scores["logistic"][:, column]
                )
            ),
        ],
    )


@question(
    "Two numbers, one model",
    "Reading an average precision",
    BRING,
    minutes=3,
    points=2,
    reread=PR_CURVE,
    story=JOB,
    needs=[logistic_ranking],
)
def ranking_verdict(job):
    auc, ap = ranking(*job.scored("logistic"))
    half = m.PR_BASELINE_HALF.saying(
        "0.5 is the baseline of the AUC. Random visits find damp soil half the time only if half "
        "the land is damp."
    )
    agree = mistake(
        "AUC and AP expected to agree",
        "They are areas under different curves. The ROC curve divides the false alarms by all the "
        "negatives, and there are a great many of those.",
        reread="05_costs_and_thresholds#When ROC flatters",
    )
    return Ask.choice(
        Words(
            f"The two numbers of question {logistic_ranking} are far apart. What does the average "
            "precision say about the logistic model?",
            paper="Those two numbers are far apart. What does the average precision say about the "
            "model?",
        ),
        why=f"Guessing gets the share that is damp, {np.mean(job.scored()[0]):.2f}. The "
        f"model's {ap:.2f} is far above that.",
        options={
            "It is about as good as guessing": half,
            "It is far better than guessing": RIGHT,
            "One of the numbers must be wrong": agree,
        },
        reasons={
            "Guessing would get about the share that is damp": RIGHT,
            "Guessing would get about a half, as it does for the AUC": half,
            "Both numbers are areas, so they should be nearly the same": agree,
        },
        recap=f"A model looks for damp soil. {share_damp(job)} There its AUC is {auc:.2f}, and "
        f"its average precision is {ap:.2f}.",
        hints=[
            "If the surveyors picked patches at random, what would their precision be? Compare "
            "that with visiting every patch."
        ],
    )


@question("Your own model", "Your own use and rule", STATE, minutes=10, reread=USE)
def my_use():
    return Ask.written(
        "Take a job that you choose, from its first sentence to its report. Start from one of "
        "these:",
        "- **A file** of your own predictions, read with `cl.read_predictions`.\n"
        "- **A model** that you train with scikit-learn, as in the lesson.\n"
        "- **The course's scores** for another job: `cl.data.spam()`, or one kind of block in "
        "`cl.data.page_blocks()`.",
        "**(a)** Before you work anything out, state the use in a few sentences. Where do the "
        "data come from, and what is the positive class? What happens after a miss, and after a "
        "false alarm? What is your rule for the threshold?",
        needs_computer=True,
        solution="I will use the forest's scores in cl.data.spam() as a filter for a small firm, "
        "with spam as the positive class. A miss puts one spam in the inbox, and costs a few "
        "seconds. A false alarm hides a customer's email in a folder that nobody reads, which is "
        "far worse. So my rule is a precision of at least 0.99, and then the highest recall that "
        "I can get.",
        hints=[
            "A good rule names a metric and a number, so that someone else could apply it without "
            "asking you anything."
        ],
        rubric={
            "Names the data, the job and the positive class": 1,
            "Says what follows a miss and a false alarm, and which is worse": 1,
            "Gives a rule that follows from that, and that a constant answer could not win": 2,
        },
    )


@question(None, "Defend your own model", DEFEND, minutes=50, reread="Defend it", needs=[my_use])
def my_defence():
    return Ask.written(
        "**(b)** Do the work here, in as many cells as you like: split the cases, find a "
        "baseline, choose the threshold, and then open the test set once. Use new names for your "
        "variables, so that your answers above stay as they are.",
        Code("# Your own work goes here."),
        "**(c)** Defend your model in one or two paragraphs, for a reader who has not seen your "
        "code. Say how you chose the threshold and on what data. Give the test result with its "
        "counts, an interval and a baseline. Say whether your rule was met, and what you still do "
        "not know.",
        "Type the numbers into the text, because whoever marks it will not have your files. A "
        "model that falls short, honestly reported, can earn full marks.",
        solution="Losing a customer's email is far worse than seeing a spam, so I asked for a "
        "precision of 0.99 and then the best recall. I took every second email as a validation "
        "set, where that rule gave a threshold of 0.87. I froze it before I looked at the other "
        "2,298 emails.\n\n"
        "On those, the filter flagged 674, of which 670 were spam: a precision of 0.994 (95% "
        "Wilson interval 0.985 to 0.998). It caught 670 of the 923 spams, a recall of 0.73 (0.70 "
        "to 0.75), and hid 4 of the 1,375 good emails. With no filter, no good mail is lost and "
        "all 923 spams get through. The estimate meets my rule, but the interval reaches below "
        "0.99, so I cannot be sure without more emails. These date from the 1990s, and about 40% "
        "of them are spam. Today's spam looks different, and an inbox with less of it would see a "
        "lower precision, so I would test on the firm's own mail.",
        hints=[
            "Read the defence in the lesson, and find its answer to each of the five questions.",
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
    )
