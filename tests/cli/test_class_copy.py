"""The stock course, installed as well, does not bring its answers into a class's own copy."""

import pytest

from course_lib.cli import main
from course_lib.judging.key import read_key
from tests.questions.course import ROOT

CHECKS = "exercises/checks/01_confusion_matrix.json"


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(["release", "--out", str(tmp_path / "class"), "--no-answers"]) == 0
    return tmp_path / "class"


def test_a_copy_made_in_the_class_folder_has_its_checks_and_keeps_them(
    release, monkeypatch, capsys
):
    mine = release.parent / "mine"
    monkeypatch.chdir(release)
    assert main(["start", str(mine), "--no-launch"]) == 0
    assert read_key(mine / CHECKS).withholds_answers

    monkeypatch.chdir(mine)
    assert main(["start", "--no-launch"]) == 0
    assert "Nothing was updated: this copy has your class's own checks" in capsys.readouterr().out
    assert read_key(mine / CHECKS).withholds_answers

    monkeypatch.chdir(ROOT)
    assert main(["release", "--out", str(release)]) == 0  # after the deadline
    monkeypatch.chdir(release)
    assert main(["start", str(mine), "--no-launch"]) == 0
    assert not read_key(mine / CHECKS).withholds_answers
