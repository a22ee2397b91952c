"""Find each student's notebook in what was handed in."""
