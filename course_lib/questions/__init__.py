"""The check in a student's notebook, and the parts that a marking scheme is made of.

docs/own-notebook.md shows how to write a scheme. Importing this package loads no solution
and no expected value.
"""

from course_lib.questions._checker import Checker
from course_lib.questions.scheme import Choice, Function, Mistake, Number, Scheme, Written

__all__ = ["Checker", "Choice", "Function", "Mistake", "Number", "Scheme", "Written"]
