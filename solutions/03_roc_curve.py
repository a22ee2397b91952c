from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 03: The ROC curve",
    intro="{count} questions that take you from one threshold to the whole curve and its area. "
    "They go with [the lesson](../notebooks/03_roc_curve.ipynb) and get harder as you go. Allow "
    "about {minutes} minutes.",
    questions=[
        "recall_at_60",
        "predict",
        "roc_point",
        "die_guesser",
        "loan_auc",
        "filter_auc",
        "low_auc",
        "auc",
        "roc_points",
        "crossing_curves",
        "which_threshold",
    ],
)
