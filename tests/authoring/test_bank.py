"""From a question of the bank to variants, notebooks and keys."""

import json

import pytest

from course_lib.authoring._blanks import exercise_from
from course_lib.authoring.assignment import load_assignment
from course_lib.authoring.audit import problems_with
from course_lib.cli import main
from course_lib.grading.run.grade_one import grade_one
from course_lib.publish.release import teaching_files
from course_lib.sandbox.host import Sandboxes
from course_lib.sandbox.limits import Limits
from course_lib.support.errors import CourseError
from course_lib.support.notebook import dump_notebook, source_of
from tests.fixture_course import basic
from tests.fixture_course.bank import NAME, QUESTIONS, build_bank, write_bank

SEEDS = [str(seed) for seed in range(40)]


def edited(old, new):
    assert QUESTIONS.count(old) == 1
    return QUESTIONS.replace(old, new)


def text_of(notebook):
    return "\n".join(map(source_of, notebook["cells"]))


def gives(question):
    return {m.diagnosis.title: m.gives[0] for m in question.mistakes}


def test_one_edit_reaches_the_prompt_the_answer_and_the_mistakes(tmp_path):
    assert load_assignment(write_bank(tmp_path)).key().question("share_open").expected == 0.3
    assignment = load_assignment(write_bank(tmp_path, edited("(3, 10)", "(8, 10)")))
    share, more = assignment.key().questions[:2]
    assert "Of 10 doors, 8 are open." in text_of(assignment.notebook)
    assert (share.expected, gives(share)["The others"], gives(share)["A count"]) == (0.8, 0.2, 8)
    assert share.mistakes[1].diagnosis.message == "You gave the 8 itself."
    assert more.options[more.expected[0]] == "Open"


def test_a_story_gives_all_its_questions_the_same_fair_givens(tmp_path):
    path, shares, orders = write_bank(tmp_path), set(), set()
    for seed in SEEDS:
        share, more = load_assignment(path, seed).key().questions[:2]
        assert more.options[more.expected[0]] == ("Open" if share.expected > 0.5 else "Shut")
        shares.add(share.expected)
        orders.add(tuple(more.options.values()))
    assert shares == {0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9}, "at 0.5 a mistake would look right"
    assert len(orders) == 6


def test_a_seed_gives_a_question_the_same_variant_in_any_assignment(tmp_path):
    def keys(listed):
        path = write_bank(tmp_path, listed=listed)
        return [load_assignment(path, seed).key().question("more_doors") for seed in SEEDS[:8]]

    assert keys(["more_doors"]) == keys(["half", "share_open", "more_doors"])


def test_a_variant_goes_through_the_grader(tmp_path):
    path = write_bank(tmp_path, listed=["share_open", "more_doors", "half"])
    ours, theirs = load_assignment(path, "1"), load_assignment(path)
    assert ours.key().question("share_open") != theirs.key().question("share_open")
    with Sandboxes(Limits()) as sandboxes:
        right, other, blank = (
            grade_one(ours.key(1), dump_notebook(notebook).encode(), sandboxes).answers
            for notebook in (
                ours.notebook,
                theirs.notebook,
                exercise_from(ours.notebook, ours.key()),
            )
        )
    assert {answer.verdict.status for answer in right.values()} == {"right"}
    assert other["share_open"].verdict.status == "wrong"
    assert {answer.verdict.status for answer in blank.values()} == {"not attempted"}


def test_a_scene_is_set_once_and_needs_come_along(tmp_path):
    assignment = load_assignment(write_bank(tmp_path, listed=["half", "more_doors", "share_open"]))
    text, key = text_of(assignment.notebook), assignment.key(1)
    assert [q.name for q in key.questions] == ["mean", "half", "more_doors", "share_open"]
    assert "Four questions. Allow about 15 minutes." in text
    assert "## 2. Half\n\nHalve question 1 on" in text
    assert "## 3. More\n\nOf 10 doors, 3 are open.\n\nWhich" in text
    assert "## 4. Open\n\nGo back to question 3. What share" in text
    assert text.count("doors = 10") == 1
    assert key.question("share_open").recap == "Of 10 doors, 3 are open."


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("import *", "import Asks", "bank/doors.py, line 2: ImportError"),
        ('"Why?", solution', '"Why?", tolerance=1, solution', "takes no tolerance="),
        ("def why():", "def why(:", "bank/doors.py, line 58: SyntaxError"),
        ("{g[0]} / doors", "{g[0]} / windows", "share_open, given (3, 10): the cell"),
        ("{g[0]} itself", "{g[7]} itself", "bank/doors.py, line 20: IndexError"),
        (", does=lambda f, c: 1 - f(c)", "", "say what the mistake 'The others' gives"),
        ("g[0] > 5 else", "g[0] > 1 else", "just one is RIGHT. Here 2 are"),
        (", needs=[mean]", "", "NameError"),
        ("def half():", "def halve():", "no question half. Did you mean halve?"),
        (
            '"Why?", solution',
            'f"Why {mean}?", solution',
            "why mentions mean. Add that to its needs",
        ),
        ("solution=mean,", "solution=mistake,", "its solution must begin `def mean(`"),
        ('/ doors",', '/ doors", formula=max, case=g,', "its formula gives 10, but its solution"),
        ("def why():", "def mean():", "already has a question called mean"),
        ("def why():", "def why(g):", "why must take one argument if"),
        ("original=(3, 10)", "original=[3, 10]", "the givens of doors are [3, 10]. Use tuples"),
        ("(rng.randint(1, 9), 10)", "[2, 10]", "the givens of doors are [2, 10]. Use tuples"),
        ('f"You gave', '"You gave', "share_open shows {g[0]} as it is"),
        ("RIGHT if g[0] == 5 else miscounted", '"No."', 'write options as {"text": RIGHT'),
        ("solution=mean,", 'solution="def mean(): ...",', "define the solution with `def`"),
        ("rng.randint(1, 9)", "5", "doors found no givens"),
    ],
)
def test_a_fault_in_the_bank_is_named(tmp_path, old, new, said):
    path = write_bank(tmp_path, edited(old, new), ["why", "share_open", "more_doors", "half"])
    with pytest.raises(CourseError) as error:
        for seed in (None, "1"):
            load_assignment(path, seed)
    assert said in str(error.value)


def test_a_question_may_not_overwrite_what_a_later_one_needs(tmp_path):
    clashing = edited('"Why?", solution', '"Why?", Code("doors = 2"), solution')
    assert load_assignment(write_bank(tmp_path, clashing, ["more_doors", "share_open", "why"]))
    with pytest.raises(CourseError, match="why overwrites `doors`, which share_open still needs"):
        load_assignment(write_bank(tmp_path, clashing, ["more_doors", "why", "share_open"]))


@pytest.mark.parametrize(
    ("between", "clashes"),
    [
        ("from numpy import log", True),
        ("from math import exp, log", False),
        ("def other():\n    from numpy import log", False),
    ],
)
def test_an_import_overwrites_only_if_it_brings_something_else(tmp_path, between, clashes):
    questions = edited('"Why?", solution', f'"Why?", Code({between!r}), solution')
    questions = questions.replace('Code(f"doors', 'Code("from math import log", f"doors')
    path = write_bank(tmp_path, questions, ["more_doors", "why", "share_open"])
    if clashes:
        with pytest.raises(CourseError, match="why overwrites `log`"):
            load_assignment(path)
    else:
        assert load_assignment(path)


def test_a_worked_notebook_that_is_out_of_date_stays_out_of_the_students_copy(tmp_path):
    build_bank(tmp_path)
    write_bank(tmp_path, edited("(3, 10)", "(8, 10)"))
    files = teaching_files(tmp_path)
    derived = [f"{NAME}.ipynb", f"checks/{NAME}.json", f"drills/{NAME}.json"]
    assert sorted(files) == [f"exercises/{name}" for name in derived]
    assert b"8 are open" in files[f"exercises/{NAME}.ipynb"]


def test_a_formula_that_is_not_the_solution_is_refused(tmp_path):
    wrong = edited("solution=mean,", "solution=mean, case=list, formula=max,")
    assignment = load_assignment(write_bank(tmp_path, wrong, ["mean"]))
    assert "formula and its solution disagree" in problems_with(assignment, tmp_path)[0]


def test_a_version_1_scheme_can_use_a_shared_mistake(tmp_path):
    write_bank(tmp_path)
    shared = 'Number("share", "A share", mistakes=[OTHERS.giving(0.25)])'
    scheme = (
        "from bank.doors import OTHERS\nfrom course_lib.questions import Number, Scheme\n"
        f"scheme = Scheme(version=1, questions=[{shared}])"
    )
    path = tmp_path / "solutions/10_mine.ipynb"
    path.write_bytes(basic.notebook(basic.code("share = 0.75")))
    path.with_suffix(".py").write_text(scheme)
    assert gives(load_assignment(path).key().question("share"))["The others"] == 0.25


def test_typing_into_a_worked_notebook_is_neither_ignored_nor_lost(tmp_path, monkeypatch, capsys):
    path = build_bank(tmp_path)
    monkeypatch.chdir(tmp_path)
    built = path.read_text("utf-8")
    assert "course build` writes" not in (tmp_path / "exercises" / path.name).read_text("utf-8")
    path.write_text(built.replace("3 / doors", "4 / doors"), "utf-8")
    assert main(["grade", NAME, str(path), "--out", "graded"]) == 2
    assert "has been edited, but it is made from" in capsys.readouterr().err
    assert main(["build"]) == 0
    assert path.read_text("utf-8") == built
    assert "4 / doors" in next(tmp_path.glob("kept-answers/*.ipynb")).read_text("utf-8")
    assert json.loads(built)["metadata"]["course"]["assignment"] == NAME


def test_the_build_keeps_the_teaching_tables_true(tmp_path, monkeypatch):
    build_bank(tmp_path)
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "docs/teaching.md"
    page.parent.mkdir()
    page.write_text("Mine\n<!-- course build writes the objectives -->\nold\n<!-- end -->\nToo\n")
    assert [main(["build", "--check"]), main(["build"]), main(["build", "--check"])] == [1, 0, 0]
    lines = page.read_text("utf-8").splitlines()
    assert (lines[0], lines[-1]) == ("Mine", "Too")
    assert "| 09 | count | `share_open`, `more_doors`, *`why`* | `mean`, `half` |" in lines
