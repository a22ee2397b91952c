from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 06: Trusting the number",
    intro="{count} questions on how far to trust a metric, and how far to trust a score. They go "
    "with [the lesson](../notebooks/06_trusting_the_number.ipynb) and get harder as you go. Allow "
    "about {minutes} minutes.",
    questions=[
        "cases_needed",
        "precision_interval",
        "narrower",
        "no_spread",
        "second_attempt",
        "resampled_recall",
        "middle",
        "lead_interval",
        "overlap",
        "brier_and_baseline",
        "reliability_point",
        "halved",
        "reply_to_manager",
    ],
)
