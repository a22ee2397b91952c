from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 01: The confusion matrix",
    intro="{count} questions on the four counts and what you can make from them. They go with [the "
    "lesson](../notebooks/01_confusion_matrix.ipynb) and get harder as you go. Allow about "
    "{minutes} minutes.",
    questions=[
        "blocked_payment",
        "crack_recall",
        "printed_precision",
        "four_counts",
        "precision",
        "specificity",
        "filter_fpr",
        "f1",
        "vendor_claim",
        "to_the_manager",
    ],
)
