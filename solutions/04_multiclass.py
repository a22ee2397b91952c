from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 04: More than two classes",
    intro="{count} questions on bigger matrices, and on what each average hides. They go with [the "
    "lesson](../notebooks/04_multiclass.ipynb) and get harder as you go. Allow about {minutes} "
    "minutes.",
    questions=[
        "glass_counts",
        "overall_accuracy",
        "class_b_rates",
        "class_b",
        "class_a",
        "micro_precision",
        "one_vs_rest",
        "land_recall",
        "macro_f1",
        "weighted_precision",
        "rare_faults",
        "survey_advice",
    ],
    earlier=[
        [
            *("glass_counts", "class_b", "class_a", "count_matrix", "one_vs_rest", "land_recall"),
            *("macro_f1", "weighted_precision", "rare_faults", "survey_advice"),
        ]
    ],
)
