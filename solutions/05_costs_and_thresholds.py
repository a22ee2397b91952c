from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 05: Costs and thresholds",
    intro="{count} questions that take you from a curve to a decision. They go with [the "
    "lesson](../notebooks/05_costs_and_thresholds.ipynb) and get harder as you go. Allow about "
    "{minutes} minutes.",
    questions=[
        "pr_point",
        "guessing_ap",
        "search_ap",
        "total_cost",
        "break_even",
        "new_factory",
        "floor_threshold",
        "ap_from_curve",
        "cheapest_threshold",
        "reported_cost",
        "press_release",
    ],
)
