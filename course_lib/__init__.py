"""Classification metrics that you can read, and the course built on them."""

__version__ = "1.0.0"
