import os
import subprocess
import sys

import pytest

from tests.fixture_course.basic import NAME, work
from tests.grading.classroom import zipped


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_a_locale_that_cannot_spell_a_name_gets_a_cure_that_works(fixture_course, tmp_path):
    (tmp_path / "in.zip").write_bytes(zipped({"Fixture Schüler.ipynb": work()}))

    def grade(utf8):
        plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": utf8}
        words = ["grade", NAME, tmp_path / "in.zip", "--out", tmp_path / "out"]
        command = [sys.executable, "-m", "course_lib", *words]
        return subprocess.run(
            command, cwd=fixture_course, env=os.environ | plain, capture_output=True
        )

    refused = grade("0")
    assert refused.returncode == 2
    assert b"PYTHONUTF8" in refused.stderr
    assert b"Traceback" not in refused.stderr
    assert grade("1").returncode == 0
    assert "Fixture Schüler" in (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8")
