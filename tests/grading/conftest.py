import pytest

from course_lib.grading.reports.reports import write_reports
from tests.grading.graded import RECALL, graded, result


@pytest.fixture
def folder(tmp_path):
    """A is right; B wrote recall; C wrote no explanation; D's file is empty."""
    folder = graded(
        tmp_path / "graded",
        result("Fixture A", why="Almost every package is ordinary.\nSo “never” scores 99%."),
        result("Fixture B", RECALL, 0.6, why="Because of the imbalance; use recall, not accuracy."),
        result("Fixture C", why=""),
        result("Fixture D", problem="d.ipynb is empty."),
    )
    write_reports(folder)
    return folder
