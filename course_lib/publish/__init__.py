"""Exercises, slides, web pages and the students' copy. Private: use the `course` command."""
