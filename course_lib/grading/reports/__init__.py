"""What a grading run writes for people to read. `_reports` puts it together."""
