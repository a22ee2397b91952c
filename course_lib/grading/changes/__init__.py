"""changes.csv: what the instructor decides after the deadline, and what that does to questions."""
