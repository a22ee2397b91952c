"""What CI insists on, and an instructor's own clone is free to do without."""

import os

import pytest


def ask_for(what):
    """Skip the test, and say what it lacks. In CI, fail it instead."""
    if os.environ.get("CI"):
        pytest.fail(what, pytrace=False)
    pytest.skip(what)
