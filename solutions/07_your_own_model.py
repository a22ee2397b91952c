from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 07: Your own model",
    intro="The capstone: twelve questions that carry one job from its first sentence to its "
    "report, and then a project of your own. It follows the steps of [the "
    "lesson](../notebooks/07_your_own_model.ipynb) and draws on the whole course. Allow about 75 "
    "minutes for the questions, and an hour for the project.",
    questions=[
        "survey_rule",
        "baselines",
        "damp_counts",
        "sales_pitch",
        "logistic_ranking",
        "ranking_verdict",
        "threshold_for",
        "field_report",
        "wasted_visits",
        "reported_recall",
        "promise",
        "drier_precision",
        "my_use",
        "my_defence",
    ],
)
