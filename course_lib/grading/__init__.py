"""Grading a class. Private: use the `course` command."""
