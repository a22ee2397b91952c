import os
import subprocess
import sys

import pytest

from tests.grading.classroom import zipped
from tests.questions.course import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_a_locale_that_cannot_spell_a_name_gets_a_cure_that_works(tmp_path):
    work = (ROOT / "exercises" / "01_confusion_matrix.ipynb").read_bytes()
    (tmp_path / "in.zip").write_bytes(zipped({"Fixture Schüler.ipynb": work}))

    def grade(utf8):
        plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": utf8}
        words = ["grade", "01", tmp_path / "in.zip", "--out", tmp_path / "out"]
        command = [sys.executable, "-m", "course_lib", *words]
        return subprocess.run(command, cwd=ROOT, env=os.environ | plain, capture_output=True)

    refused = grade("0")
    assert refused.returncode == 2
    assert b"PYTHONUTF8" in refused.stderr
    assert b"Traceback" not in refused.stderr
    assert grade("1").returncode == 0
    assert "Fixture Schüler" in (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8")
