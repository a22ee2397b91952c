"""Files that the first release wrote still open, whole. Never edit formats-1.zip.

It holds a scheme, a student's copy with an answered exercise, and a grading folder for a class
of fixtures with a roster, settled namesakes, written marks and an override.
"""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from course_lib.cli import main

SOLUTION = "solutions/00_start_here.ipynb"
ANSWERS = Path("my-course/exercises/00_start_here.ipynb")


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("formats-1.zip")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def marks():
    with Path("graded/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row | {"notes": ""} for row in csv.DictReader(file)]


@pytest.mark.parametrize(
    "command",
    [["mark", "graded", "--no-launch"], ["grade", SOLUTION, "submissions.zip", "--out", "graded"]],
    ids=["refreshed", "regraded"],
)
def test_a_grading_folder_gives_the_same_marks_and_upload(command):
    before, upload = marks(), Path("graded/upload.csv").read_bytes()
    assert sorted(row["total"] for row in before) == ["3", "3", "4", "5"]
    for derived in ("graded/grades.csv", "graded/upload.csv", "graded/feedback/*.html"):
        for path in Path().glob(derived):
            path.unlink()
    if command[0] == "grade":
        for path in Path().glob("graded/results/*.json"):
            path.unlink()
    assert main(command) == 0
    assert (marks(), Path("graded/upload.csv").read_bytes()) == (before, upload)
    pages = "".join(p.read_text(encoding="utf-8") for p in Path().glob("graded/feedback/*.html"))
    assert "Très bien" in pages and "A percentage was allowed in class." in pages


def test_the_marking_notebook_opens_its_view(monkeypatch, capsys):
    monkeypatch.chdir("graded")
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    for cell in json.loads(Path("marking.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), {})
    assert len(shown) == 1, capsys.readouterr().out


def test_a_students_notebook_passes_its_checks_and_survives_an_update():
    work = ANSWERS.read_bytes()
    assert main(["check", str(ANSWERS)]) == 0
    assert main(["start", "my-course", "--no-launch"]) == 0
    assert ANSWERS.read_bytes() == work
