"""Marks given by people: where they are kept, and the view in which they are given."""
