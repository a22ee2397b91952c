"""The stock course, installed as well, does not bring its answers into a class's own copy."""

import pytest

from course_lib.cli import main
from course_lib.judging.key import read_key
from tests.fixture_course.alarms import NAME

CHECKS = f"exercises/checks/{NAME}.json"


@pytest.fixture
def release(own_course, tmp_path, monkeypatch):
    monkeypatch.setattr("course_lib.cli._start.shipped_materials", lambda: own_course)
    assert main(["release", "--out", str(tmp_path / "class"), "--no-answers"]) == 0
    return tmp_path / "class"


def test_a_copy_made_in_the_class_folder_has_its_checks_and_keeps_them(
    own_course, release, monkeypatch, capsys
):
    mine = release.parent / "mine"
    monkeypatch.chdir(release)
    assert main(["start", str(mine), "--no-launch"]) == 0
    assert read_key(mine / CHECKS).withholds_answers

    monkeypatch.chdir(mine)
    assert main(["start", "--no-launch"]) == 0
    assert "Nothing was updated: this copy has your class's own checks" in capsys.readouterr().out
    assert read_key(mine / CHECKS).withholds_answers

    monkeypatch.chdir(own_course)
    assert main(["release", "--out", str(release)]) == 0  # after the deadline
    monkeypatch.chdir(release)
    assert main(["start", str(mine), "--no-launch"]) == 0
    assert not read_key(mine / CHECKS).withholds_answers
