"""From what an instructor writes to keys and notebooks. Only this package loads a solution.

The names here are public, and are what `solutions/bank/` is written in: see
docs/writing-questions.md.
"""

from course_lib.authoring.asks import RIGHT, Ask, Code, Words, mistake
from course_lib.authoring.bank import SCENE_QUESTION, Objective, Story, question
from course_lib.authoring.outline import Outline

__all__ = [
    "RIGHT",
    "SCENE_QUESTION",
    "Ask",
    "Code",
    "Objective",
    "Outline",
    "Story",
    "Words",
    "mistake",
    "question",
]
