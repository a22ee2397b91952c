"""Scores that a leak has flattered, and what weights and copies do to a model."""

from typing import NamedTuple

from course_lib.authoring import RIGHT, Ask, Objective, mistake, question

from . import mistakes as m
from .cross_validation import F1_INSTEAD, LESSON
from .givens import WORDS
from .sections import PRECISION

SPOT = Objective(LESSON, "spot a leak")
WEIGH = Objective(LESSON, "weigh class weights against a threshold")
LEAKAGE = "Leakage"
WEIGHTS = "Class weights, or a threshold"

WRONG_CLASS_SCALED = mistake(
    "The wrong class scaled",
    "You shrank the false alarms. They are honest payments, which were never copied.",
)
OTHER_CLASS_WEIGHTED = mistake(
    "Weight given to the other class",
    "You weighted the machines that did not fail. The weight is on the failures.",
)


class Study(NamedTuple):
    """Which step leaks, if any: "genes", "copies", "patients" or "none"."""

    leak: str
    patients: int
    kept: int

    @classmethod
    def draw(cls, rng):
        leak = rng.choice(["genes", "copies", "patients", "none"])
        return cls(leak, rng.randrange(120, 300, 20), rng.choice([10, 20, 25, 30, 40, 50]))


@question(
    "Where is the leak?",
    "Finding a leak",
    SPOT,
    minutes=4,
    points=2,
    reread=LEAKAGE,
    original=Study("genes", patients=160, kept=30),
    draw=Study.draw,
)
def spot_the_leak(s):
    def unless(leak, known):
        return RIGHT if s.leak == leak else known

    inside = mistake(
        "A step inside the turn taken for a leak",
        "The genes are chosen afresh in each turn, from its training folds alone.",
    )
    grouped = mistake(
        "Grouped folds taken for a leak",
        "Both of a patient's samples are in one fold, so they are always held out together.",
    )
    trusted = mistake(
        "Cross-validation trusted to stop a leak",
        "Cross-validation protects only what happens inside a turn. Check each step: could the "
        "held-out fold, or something just like it, have had a hand in the training?",
    )
    copied_inside = inside.saying("Only training samples are copied, so no copy is ever held out.")
    genes, copies = unless("genes", inside), unless("copies", copied_inside)
    patients, sound = unless("patients", grouped), unless("none", trusted)

    keep = f"keeps the {s.kept} genes that best match the labels"
    copy = "makes five copies of each positive sample"
    split = "makes five folds, with a patient's two samples in the same fold"
    first, in_a_turn = {
        "genes": (f"{keep}. Then it {split}", copy),
        "copies": (f"{copy}. Then it {split}, and deals out the copies at random", keep),
        "patients": ("deals out the samples at random into five folds", f"{keep}, {copy},"),
        "none": (split, f"{keep}, {copy},"),
    }[s.leak]
    return Ask.choice(
        f"A lab has two blood samples from each of {s.patients} patients, and measures 8,000 "
        "genes in every sample. It wants to spot a rare illness in new patients.",
        f"First it {first}. In each turn, using only the training folds, it {in_a_turn} and fits "
        "a model. It reports the mean AUC on the held-out folds.",
        "Which step, if any, makes that AUC too hopeful?",
        options={
            "Choosing the genes": genes,
            "Copying the positives": copies,
            "The way each patient's two samples are split": patients,
            "No step does": sound,
        },
        reasons={
            "A held-out sample has an exact copy in the training folds": copies,
            "The held-out labels helped to decide what the model sees": genes,
            "A held-out sample has its patient's other sample in training": patients,
            "Nothing from a held-out fold has a hand in the training": sound,
        },
        why={
            "genes": "The genes were chosen before the split, with the help of every label.",
            "copies": "The copies were made before the split, so they land on both sides of it.",
            "patients": "Most patients have one sample held out while the other is trained on.",
            "none": "Patients stay in one fold, and every step that learns is inside the turn.",
        }[s.leak],
        hints=[
            "Picture one held-out sample. Has its label, a copy of it, or its patient had any "
            "part in building the model?"
        ],
    )


def copied_counts(rng):
    """Copies of each positive, and the real TP, FP and FN."""
    tp = rng.randint(6, 30)
    fp = rng.choice([40, 50, 60, 80, 100, 120, 200]) - tp
    return rng.choice([4, 5, 6, 8, 10]), tp, fp, rng.randint(2, 12)


@question(
    "Without the copies",
    "Precision on oversampled cases",
    SPOT,
    minutes=4,
    points=2,
    reread=LEAKAGE,
    original=(10, 18, 42, 6),
    draw=copied_counts,
)
def precision_without_copies(given):
    copies, tp, fp, fn = given
    reported = copies * tp / (copies * tp + fp)
    return Ask.number(
        "A team oversampled its test set by mistake: every fraud is in it "
        f"{WORDS[copies]} times, and every honest payment once. The model was trained on other "
        f"payments. On this test set it has TP = {copies * tp}, FP = {fp} and FN = {copies * fn}, "
        f"so the team reports a precision of {reported:.2f}.",
        "What is its precision on the real payments, with each counted once?",
        working=[f"found = {copies * tp} / {copies}  # only the frauds were copied"],
        solution=f"found / (found + {fp})",
        hints=[
            "Which of the counts are frauds, and so were multiplied by the copying?",
            "Undo the copying in those counts, and work out the precision again.",
        ],
        mistakes=[
            m.BASE_RATE_IGNORED.saying(
                "That is the precision with the copies, and dividing every count alike leaves it "
                "as it was. The copies swelled the hits and not the false alarms, which are "
                "honest payments. Shrink only the hits.",
                reported,
            ),
            mistake(
                "Precision scaled like a count",
                "You divided the precision by the number of copies. Divide the hits, both above "
                "and below the line.",
                reported / copies,
            ),
            WRONG_CLASS_SCALED.giving(copies * tp / (copies * tp + fp / copies)),
            m.RECALL_FOR_PRECISION.giving(tp / (tp + fn), reread=PRECISION),
            m.HITS_OVER_ALARMS.giving(tp / fp),
        ],
        rarer=[
            mistake(
                "Copies added, not taken away",
                "You multiplied the hits by the number of copies. The counts that you were given "
                "already hold the copies.",
                copies**2 * tp / (copies**2 * tp + fp),
            ),
            mistake(
                "Copies subtracted",
                "You took a few hits away. Every fraud was copied, so the hits are that many "
                "times too large.",
                *((copies * tp - n) / (copies * tp - n + fp) for n in (copies, copies - 1)),
            ),
            mistake(
                "Copies counted one out",
                "Count the copies again. The number of times that a fraud is in the test set "
                "includes the original.",
                *(copies * tp / (copies * tp + n * fp) for n in (copies - 1, copies + 1)),
            ),
            mistake(
                "Copies undone only below the line",
                "You shrank the hits below the line, but not above it. They are the same hits in "
                "both places.",
                copies * tp / (tp + fp),
            ),
            m.OVER_TOTAL.saying(
                "You divided by the missed frauds as well. Precision looks only at the payments "
                "that were flagged.",
                tp / (tp + fp + fn),
                tp / (tp + fp + copies * fn),
                reread=PRECISION,
            ),
            m.RECALL_FOR_PRECISION.giving(tp / (tp + copies * fn), reread=PRECISION),
            F1_INSTEAD.giving(2 * tp / (2 * tp + fp + fn), reread=PRECISION),
        ],
    )


def alike_machines(rng):
    """The weight, and how many of a group of machines fail and do not."""
    weight, failed = rng.choice([3, 4, 5, 6, 8, 9, 10]), rng.randint(2, 12)
    return weight, failed, rng.choice([20, 25, 30, 40, 50, 60, 80, 100]) - failed


@question(
    "What the weights promise",
    "A probability under class weights",
    WEIGH,
    minutes=4,
    points=2,
    reread=WEIGHTS,
    original=(9, 4, 46),
    draw=alike_machines,
)
def weighted_chance(given):
    weight, failed, sound = given
    machines = failed + sound
    return Ask.number(
        f"In the training data, {machines} machines have just the same readings, and {failed} of "
        "them failed. A decision tree puts these machines in a group of their own. It gives each "
        "one, as its probability of failing, the share of the group that failed.",
        f"The tree is trained again with class weights: a machine that failed now counts "
        f"{WORDS[weight]} times, and any other once. The group stays the same. What probability "
        "does the tree give these machines now?",
        working=[
            f"failed = {weight} * {failed}  # as the weights count them",
            f"others = {machines} - {failed}  # these count once",
        ],
        solution="failed / (failed + others)",
        hints=[
            "A weight is like that many copies. Count the group again with the copies in it.",
            "The copies add to the failures, and also to the size of the group.",
        ],
        mistakes=[
            mistake(
                "Weights taken to leave probabilities alone",
                "That is the real share, which the plain tree gives. The weighted tree counts "
                "each failure several times.",
                failed / machines,
            ),
            mistake(
                "Weight left out of the total",
                "You weighted the failures above the line, but not below it. The group has grown "
                "too.",
                weight * failed / machines,
            ),
            mistake(
                "Weighted cases counted once more",
                "You added the weighted failures to the whole group, which already holds them "
                "once. Add them to the machines that did not fail.",
                weight * failed / (weight * failed + machines),
            ),
            OTHER_CLASS_WEIGHTED.giving(failed / (failed + weight * sound)),
            mistake(
                "The threshold for the probability",
                "That is the threshold that would do the weights' job. The question asks what "
                "the tree says about this group.",
                1 / (1 + weight),
            ),
        ],
        rarer=[
            OTHER_CLASS_WEIGHTED.saying(
                "You put the weight on the whole group, failures and all. It is on the failures "
                "alone, and any other machine counts once.",
                failed / (failed + weight * machines),
                failed / (weight * machines),
            ),
            m.RATIO_FOR_SHARE.saying(
                "You divided the failures by the other machines, which gives odds. A probability "
                "is out of the whole group, weighted failures included.",
                weight * failed / sound,
                failed / sound,
            ),
            mistake(
                "Weight only in the total",
                "You weighted the failures below the line, but not above it. They count the same "
                "in both places.",
                failed / (weight * failed + sound),
            ),
            mistake(
                "Weight added, not multiplied",
                "You added the weight once. Each machine that failed counts that many times.",
                (failed + weight) / (machines + weight),
                (failed + weight) / machines,
            ),
            mistake(
                "Weight taken for extra copies",
                "Count the copies again. The weight is how many times a failure counts in all, "
                "itself included.",
                *(n * failed / (n * failed + sound) for n in (weight + 1, weight - 1)),
            ),
            mistake(
                "The weights alone for the probability",
                "That would hold if the group had as many failures as other machines. Use its "
                "counts as well as the weights.",
                weight / (weight + 1),
            ),
            mistake(
                "Weights taken to even out every group",
                "Weights do not make every group an even bet. Count this one again, with each "
                "failure weighted.",
                0.5,
            ),
        ],
    )


class Report(NamedTuple):
    """Recalls and the prevalence are in percent."""

    illness: str
    prevalence: int
    before: int
    after: int

    @classmethod
    def draw(cls, rng):
        illness = rng.choice(["sepsis", "diabetes", "kidney disease", "pneumonia"])
        return cls(illness, rng.randint(3, 9), rng.randint(21, 39), rng.randint(91, 98))


@question(
    "Review the report",
    "Reviewing a model's report",
    WEIGH,
    minutes=10,
    reread=WEIGHTS,
    original=Report("sepsis", prevalence=5, before=28, after=96),
    draw=Report.draw,
)
def review_the_report(r):
    return Ask.written(
        "A colleague sends you this.",
        f"> Only {r.prevalence}% of our patients have {r.illness}, and my first model's recall "
        f"was {r.before}%. So I copied the ill patients until the classes were equal, and then ran "
        f"five-fold cross-validation. Recall is now {r.after}%! The doctors can start telling "
        "patients the model's probabilities.",
        f"Reply in a short paragraph. Why can the {r.after}% not be trusted, and how should it "
        "have been measured? What is wrong with the probabilities? What would you try in place "
        "of the copies?",
        solution="You made the copies before the split, so a held-out patient has copies in the "
        f"training folds, and the model may just be recognising them. The {r.after}% is likely to "
        "be too high. Split first, copy only within the training folds, and measure on the real "
        "patients, with precision beside recall. Even then the probabilities will be too high, "
        f"because the model learned that half of all patients are ill, and only {r.prevalence}% "
        "are. I would keep the first model and lower its threshold, choosing it by "
        "cross-validation from the costs of the two errors. That raises recall and leaves the "
        "probabilities alone.",
        hints=[
            "Where are the copies of a held-out patient? And how common does the model now think "
            "the illness is?"
        ],
        rubric={
            "Says that copies of one patient are in both the training and the held-out folds": 1,
            "Says to split first, and to copy only within the training folds": 1,
            "Says that the probabilities will be too high for real patients": 1,
            "Proposes lowering the threshold of the model that was trained without copies": 1,
        },
    )
