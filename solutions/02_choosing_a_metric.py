from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 02: Choosing a metric",
    intro="{count} questions on what each metric rewards, and which one to trust for a job. They "
    "go with [the lesson](../notebooks/02_choosing_a_metric.ipynb) and get harder as you go. "
    "Allow about {minutes} minutes.",
    questions=[
        "baseline_accuracy",
        "photo_search",
        "chance_infected",
        "robot",
        "balanced_accuracy",
        "precision_at",
        "fbeta",
        "screening_rule",
        "even_classes",
        "accurate_failure",
    ],
)
