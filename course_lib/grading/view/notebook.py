"""The notebook that `course mark` opens. Old ones must keep working, so it is one call."""

from contextlib import suppress
from pathlib import Path

from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.notebook import Notebook, dump_notebook, read_notebook, source_of

NOTEBOOK = "marking.ipynb"
VERSION = 1
_CALL = "from course_lib.grading import mark; mark()  # Press Shift+Enter to start marking"


def write_notebook(folder: Path) -> Path:
    """Clears the dead view of an earlier sitting. A notebook with anyone's own cells is kept."""
    path = folder / NOTEBOOK
    if not path.exists() or _is_untouched(path):
        write_atomically(path, dump_notebook(_notebook()))
    return path


def _is_untouched(path: Path) -> bool:
    with suppress(CourseError):
        sources = [source_of(cell).strip() for cell in read_notebook(path)["cells"]]
        return [source for source in sources if source] == [_CALL]
    return False


def _notebook() -> Notebook:
    cell = {"cell_type": "code", "id": "mark", "metadata": {}, "source": _CALL}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "course": {"version": VERSION},
        },
        "cells": [{**cell, "execution_count": None, "outputs": []}],
    }
