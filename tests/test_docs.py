"""The manual's commands and examples run, and what it points to exists.

The examples of writing questions are run in tests/authoring/ and tests/bank/.
"""

import re
import shlex
import shutil
from pathlib import Path

import matplotlib
import pytest

import course_lib as cl
from course_lib.cli import _COMMANDS, _parser, main
from tests.fixture_course import alarms
from tests.grading import classroom
from tests.grading.view.markers import download
from tests.upkeep import ask_for

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXT = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
MANUAL = "\n".join(TEXT.values())
ASSIGNMENT = "01_confusion_matrix"
PLAN = """version = 1
lectures.week5.sections = ["01#Recall"]
assignments.hw4.questions = ["01"]
assignments.homework.questions = ["01"]
"""
PLANNED = {"week5", "hw4", "homework"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXT[page], re.DOTALL | re.MULTILINE)


def commands():
    """Every whole command in a code block or in backticks, as the words after `course`."""
    found = re.findall(r"(?m)(?:^|`)(?:course|python run\.py) ([a-z]+ [^`#\n]+)", MANUAL)
    return {tuple(shlex.split(line)) for line in found if line.split()[0] in _COMMANDS}


def is_complete(words):
    """Prose also mentions commands in part, as in `course grade 20`, or with placeholders."""
    if any(word.isupper() or word == "20" for word in words):
        return False
    return "--out" in words or words[0] not in ("grade", "release", "site", "slides", "gradescope")


@pytest.fixture
def predictions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = blocks("own-predictions.md", "text")
    for name, table in zip(("predictions.csv", "churn.csv"), tables, strict=True):
        Path(name).write_text(table, encoding="utf-8")


@pytest.fixture
def clone(predictions, tmp_path):
    """The fixture course, under the names that the manual's commands use."""
    for name in ("run.py", "pyproject.toml", "environment.yml", "LICENSE"):
        shutil.copy(ROOT / name, name)
    alarms.make_course(tmp_path, ASSIGNMENT)
    for target in ("notebooks/03_roc_curve.ipynb", "talk.ipynb"):
        Path(target).write_bytes(alarms.lesson(ASSIGNMENT))
    answers = {name: answer for name, (_, answer) in alarms.QUESTIONS.items()}
    answers["crack_recall"] = "crack_recall = 21 / (21 + 14)"  # for `course review` to find
    mistaken = classroom.notebook(alarms.IMPORTS, *answers.values())
    students = classroom.make_class(3)
    classroom.write_download(tmp_path / "submissions.zip", "canvas", students, lambda *_: mistaken)
    gradebook = classroom.gradebook("canvas", students)
    Path("gradebook.csv").write_bytes(
        gradebook.replace(classroom.COLUMN.encode(), b"Confusion matrix")
    )


def test_the_commands_run(clone, browser, monkeypatch, capsys):
    for command in ("_mark", "_start"):
        monkeypatch.setattr(f"course_lib.cli.{command}.open_jupyterlab", lambda *_: 0)
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))
    chosen = sorted(filter(is_complete, commands()), key=lambda w: (w[0] != "grade", w))
    assert {words[0] for words in chosen} >= set(_COMMANDS) - {"start"}
    for words in sorted(chosen, key=lambda words: bool(PLANNED & {*words})):
        if PLANNED & {*words}:
            Path("course.toml").write_text(PLAN, encoding="utf-8")
        if "--merge" in words:
            main(["split", words[1], "Ada"])
            marked = download(Path(words[1]), "Ada", lambda *_: 1)
            marked.replace(words[words.index("--merge") + 1])
        if words == ("build", "--check"):
            main(["build"])
        untouched_exercise = words[0] == "check"
        assert main(words) == int(untouched_exercise), (words, capsys.readouterr())
        if "--out" in words:
            assert Path(words[words.index("--out") + 1]).exists()
    assert "Precision for recall" in Path("graded/review.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["library.md", "explorers.md", "data.md", "own-predictions.md"])
def test_the_python_examples_run(page, predictions):
    matplotlib.use("agg")
    examples, namespace = blocks(page, "python"), {}
    assert examples
    for example in examples:
        exec(example, namespace)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXT[page]):
        path = PAGES[page].parent / (target or page)
        if path.suffix == ".ipynb" and not path.exists():
            ask_for(f"{page} links to {target}, which has left the course.")
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"docs/{page}" not in TEXT["README.md"]] == ["README.md"]


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_flag_is_in_the_manual(command, capsys):
    with pytest.raises(SystemExit):
        _parser(command).parse_args([command, "--help"])
    flags = set(re.findall(r"(?m)^  (--[a-z-]+)", capsys.readouterr().out))
    assert {flag for flag in flags if flag not in MANUAL} == set()


def test_every_public_name_is_in_the_manual():
    names = [
        n for module in (cl, cl.data, cl.plots, cl.widgets, cl.questions) for n in module.__all__
    ]
    assert [name for name in names if not re.search(rf"\b{name}\b", MANUAL)] == []
