"""The error that a command reports without a traceback."""


class CourseError(Exception):
    """Something the user can put right. The message names the cause and the cure."""
