"""Follow docs/writing-questions.md on a copy of the bank."""

import re
import shutil
from pathlib import Path

import course_lib as cl
from course_lib.authoring.assignment import load_assignment
from course_lib.cli import main

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "writing-questions.md").read_text(encoding="utf-8")
QUESTION, OUTLINE, *MORE = re.findall(r"(?s)```python\n(.*?)```", GUIDE)
OTHERS = ["fewer_misses", "npv", "safe_enough", "cleared", "flagged"]


def test_a_question_is_written_in_one_place_and_named_in_a_list(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "solutions/bank", tmp_path / "solutions/bank")
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path)
    Path("solutions/bank/my_questions.py").write_text("\n".join([QUESTION, *MORE]), "utf-8")
    Path("solutions/20_quiz.py").write_text(OUTLINE.replace('"]', f'", *{OTHERS}]'), "utf-8")
    assert main(["build", "20"]) == 0
    exercise = Path("exercises/20_quiz.ipynb").read_text(encoding="utf-8")
    assert "the answer to question 4 be high" in exercise
    assert "Go back to the scanner of question 8. How many does it flag?" in exercise
    for name, answer, said in [
        ("scanner_npv", "10 / 150", "the chance that it is not harmless"),
        ("scanner_npv", "140 / 200", "You divided by all the cases"),
        ("fewer_misses", "'B'", "That flags fewer bags"),
        ("npv", "lambda tn, fn: tn / fn", "You divided one part by the other"),
    ]:
        exec(f"{name} = {answer}\ncl.Checker('20_quiz')({name!r})", {"cl": cl})
        assert said in capsys.readouterr().out
    keys = [load_assignment(Path("solutions/20_quiz.py"), seed).key() for seed in "123"]
    names = [q.name for q in keys[0].questions]
    assert names == ["crack_recall", "four_counts", "f1", "scanner_npv", *OTHERS]
    assert len({key.question("scanner_npv").expected for key in keys}) == 3
