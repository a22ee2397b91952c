from course_lib.authoring import Outline

outline = Outline(
    version=1,
    title="Assignment 00: Start here",
    intro="{count} short questions, to practise checking an answer and handing in. Allow five "
    "minutes.\n\nRun the next cell first. Then, for each question, replace the `...` with your "
    "answer, run that cell, and run the `check` cell under it. Checks and hints are free, so use "
    "them as often as you like.",
    instructions=False,
    questions=["share_right", "accuracy", "everyday_classifier"],
)
