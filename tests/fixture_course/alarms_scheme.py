"""The marking scheme of the fixture assignment in alarms.py."""

import numpy as np

import course_lib as cl
from course_lib.questions import Choice, Function, Mistake, Number, Scheme, Written


def labels(wanted=lambda c: True, ones=(0.5, 0.5)):
    """Inputs whose counts are `wanted`. `ones` is the chance of a 1 in each of the two lists."""

    def draw(rng, size):
        y_true, y_pred = ([int(rng.random() < chance) for _ in range(size)] for chance in ones)
        return (y_true, y_pred) if wanted(cl.binary_counts(y_true, y_pred)) else None

    return draw


def of_counts(formula):
    return lambda y_true, y_pred: formula(cl.binary_counts(y_true, y_pred))


scheme = Scheme(
    version=1,
    questions=[
        Choice("blocked_payment", "Name the error", points=2),
        Number(
            "crack_recall",
            "Recall from counts",
            reread="Recall",
            mistakes=[Mistake("Precision for recall", "This is precision.", wrong=21 / 35)],
        ),
        Number("printed_precision", "Precision from counts"),
        Function("four_counts", "The four counts", points=2, inputs={"ordinary": labels()}),
        Function(
            "precision",
            "Precision from labels",
            points=4,
            reread="Precision",
            inputs={
                "ordinary": labels(lambda c: c.tp > 0),
                "no hits": labels(lambda c: c.tp == 0 and c.fp > 0, ones=(0.2, 0.3)),
                "undefined": labels(ones=(0.5, 0)),
            },
            hints=["Look at the alarms.", "The top is TP.", "The bottom is `sum(y_pred)`."],
            mistakes=[
                Mistake(
                    "Recall for precision",
                    "This is recall: you divided by the actual positives.",
                    wrong=of_counts(lambda c: c.recall),
                )
            ],
        ),
        Function(
            "specificity",
            "Specificity from labels",
            inputs={"ordinary": labels(lambda c: c.tn > 0 and c.fp > 0)},
        ),
        Number("filter_fpr", "A false positive rate"),
        Function(
            "f1",
            "F1 from labels",
            points=4,
            inputs={
                "ordinary": labels(lambda c: c.tp > 0),
                "no hits": labels(lambda c: c.tp == 0 and c.fp + c.fn > 0, ones=(0.25, 0.25)),
                "undefined": labels(ones=(0, 0)),
            },
            mistakes=[
                Mistake(
                    "Undefined for 0",
                    "With errors and no true positives, F1 is 0.",
                    wrong=of_counts(lambda c: c.f1 if c.tp else np.nan),
                )
            ],
        ),
        Choice("vendor_claim", "A vendor's claim", points=2),
        Written("to_the_manager", "In plain words", rubric={"Says what each number is about": 2}),
    ],
)
