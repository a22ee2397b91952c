"""The view in which people give marks."""
