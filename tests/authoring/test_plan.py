"""Assignments that an instructor's `course.toml` picks."""

import json

import pytest

from course_lib.authoring import exercises
from course_lib.authoring.assignment import load_assignment
from course_lib.authoring.plan import read_plan
from course_lib.cli import main
from course_lib.grading.result import Findings
from course_lib.grading.run.handout import changed_since
from course_lib.judging.key import read_key
from course_lib.publish.planned.account import account_of
from course_lib.publish.planned.running_order import running_orders
from course_lib.publish.release import teaching_files
from course_lib.support.errors import CourseError
from course_lib.support.notebook import read_notebook, source_of
from tests.fixture_course import alarms
from tests.fixture_course.basic import course, hand_in, results_in
from tests.fixture_course.plan import PAIR, build_plan, write_course, write_plan


@pytest.fixture
def root(tmp_path):
    return write_course(tmp_path)


def text_of(root, name="hw4"):
    return "\n".join(map(source_of, read_notebook(root / f"exercises/{name}.ipynb")["cells"]))


def headings(root):
    return [line[3:] for line in text_of(root).splitlines() if line.startswith("## ")]


def points(root):
    return {q.name: q.points for q in read_key(root / "exercises/checks/hw4.json").questions}


def test_questions_bring_what_they_need_and_are_numbered_in_order(root):
    build_plan(root, 'questions = ["more_doors", "half", "share_open", "mean"]')
    assert headings(root) == ["1. More", "2. Mean", "3. Half", "4. Open", "Hand in"]
    assert "Halve question 2" in text_of(root)
    assert "Go back to question 1." in text_of(root)
    assert "Four questions. Allow about 15 minutes." in text_of(root)


def test_an_own_question_brings_its_story_and_the_answers_that_it_uses(root):
    build_plan(root, 'questions = ["why", "broken"]')
    assert headings(root) == [
        *("1. Why", "The house", "2. Panes", "3. Broken", "not a heading", "Hand in")
    ]
    assert points(root) == {"why": 2, "panes": 1, "broken": 2}
    text = text_of(root)
    assert PAIR not in text
    assert "Assignment 08" not in text
    assert "3 / panes" not in text
    key = load_assignment(root / "solutions/hw4.ipynb").key("seed")
    assert key.question("broken").prompt.startswith("## 3. Broken\n")


def test_an_own_question_leaves_behind_what_it_does_not_use(root):
    build_plan(root, 'questions = ["08#whole"]')
    assert points(root) == {"whole": 1}
    assert "One question." in text_of(root)


def test_what_an_own_question_calls_by_number_comes_along_and_is_renumbered(root):
    solution = build_plan(root, 'questions = ["verdict"]')
    assert headings(root) == ["The house", "1. Whole", "2. Your verdict", "Hand in"]
    assert "for question 2." in text_of(root)
    assert "See question 1." in text_of(root)
    assert "Four questions" not in text_of(root)
    assert "Cut from your own notebook: whole, verdict." in account_of(load_assignment(solution))
    solution = build_plan(root, 'questions = ["whole"]')
    assert "for another question." in text_of(root)
    assert "Cut from" not in account_of(load_assignment(write_plan(root, 'questions = ["08"]')))


def test_a_number_stands_for_a_whole_assignment(root):
    build_plan(root, 'questions = ["9", "08_windows", "why"]')
    assert [*points(root)] == [
        *("share_open", "more_doors", "why", "panes", "broken", "whole", "verdict")
    ]


def test_points_can_be_changed_and_a_rubric_keeps_its_shares(root):
    settings = 'questions = ["half", "verdict"]\npoints = { mean = 1.5, verdict = 10 }'
    solution = build_plan(root, settings)
    assert points(root) == {"mean": 1.5, "half": 4, "whole": 1, "verdict": 10}
    rubric = load_assignment(solution).key("seed").question("verdict").rubric
    assert rubric == (("Decides", 3.33), ("Says why", 6.67))


def test_the_notebook_names_the_course_and_the_due_date_as_text(root):
    top = 'title = "ML <b> for $5"\ninstructor = "Fixture *Lecturer*"'
    build_plan(root, 'questions = ["why"]\ndue = 2027-03-01T23:59:00+08:00', top=top)
    text = text_of(root)
    assert "ML &#60;b&#62; for <span>&#36;</span>5 · Fixture &#42;Lecturer&#42;" in text
    assert "**Due Monday 1 March 2027, 23:59 (UTC+08:00).**" in text


@pytest.mark.parametrize(
    ("due", "words"),
    [
        ("2027-03-01", "Monday 1 March 2027"),
        ("2027-03-01 09:05:00", "Monday 1 March 2027, 09:05"),
        ("2027-03-01T09:05:00Z", "Monday 1 March 2027, 09:05 (UTC)"),
    ],
)
def test_due_dates(root, due, words):
    write_plan(root, f'questions = ["why"]\ndue = {due}')
    assert read_plan(root).assignments["hw4"].due_in_words == words


def test_only_a_new_term_draws_new_numbers(root):
    def answer(top, numbers="term"):
        settings = f'questions = ["share_open"]\nnumbers = "{numbers}"'
        return load_assignment(write_plan(root, settings, top)).key().questions[0].expected

    terms = [f'term = "{year}"' for year in range(2027, 2035)]
    assert len({answer(term) for term in terms}) > 2
    assert [answer(f'{term}\ntitle = "Renamed"') for term in terms] == [*map(answer, terms)]
    assert {answer(term, "fixed") for term in terms} == {0.3}


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ('questions = ["share_opne"]', "no question share_opne. Did you mean share_open?"),
        ('questions = ["08#brokn"]', "Did you mean broken?"),
        ('questions = ["Why"]', "Did you mean why?"),
        ('question = ["why"]', "no setting question here. Did you mean questions?"),
        ('title = "A"', "it has no questions"),
        ('questions = "why"', 'Write questions = ["crack_recall", "f1"]'),
        ("questions = [8]", 'Write questions = ["crack_recall", "f1"]'),
        ("questions = [“why”]", 'straight "quotes"'),
        ('questions = ["why"]\npoints = { wh = 2 }', "does not ask. Did you mean why?"),
        ('questions = ["why"]\npoints = { why = 0 }', "numbers above 0"),
        ('questions = ["why"]\nnumbers = "students"', '"fixed" or "term" or "student"'),
        ('questions = ["why"]\ndue = "1 March"', "with no quotes"),
        ('questions = ["why"]\nfiles = ["churn.csv"]', "which is not there"),
        ('questions = ["why"]\nfiles = ["solutions"]', "Name each of its files"),
        ('questions = ["why"]\nfiles = ["exercises/a.csv"]', "Move the file"),
        ('questions = ["why"]\nfiles = ["a/x.csv", "b/X.csv"]', "need different names"),
        ('questions = ["why"]\n[assignments.HW4]', "same name as hw4's"),
        ('questions = ["why"]\n[assignments."../x"]', "Begin it with a letter"),
        ('questions = ["why"]\n[lecture.one]', "Did you mean lectures?"),
    ],
)
def test_a_faulty_plan_is_told_its_cause_and_cure(root, settings, told):
    with pytest.raises(CourseError) as error:
        build_plan(root, settings)
    assert told in str(error.value)
    assert not (root / "exercises").exists()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "version = 1"),
        ("version = 2\nnovelty = 1", "newer version"),
        ('version = 1\n[assignments.a]\nquestions = ["why"]\nnumbers = "term"', "names no term"),
        ('version = 1\n[[assignments]]\nquestions = ["why"]', r"\[assignments.NAME\]"),
    ],
)
def test_a_faulty_top(root, text, told):
    (root / "course.toml").write_text(text)
    with pytest.raises(CourseError, match=told):
        read_plan(root)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_plan_reads_however_it_was_saved(root, encoding):
    (root / "course.toml").write_bytes('version = 1\r\ntitle = "Métriques"\r\n'.encode(encoding))
    assert read_plan(root).title == "Métriques"


def test_a_name_with_two_meanings_is_not_guessed(root):
    for file in root.glob(f"solutions/{PAIR}.*"):
        file.write_bytes(file.read_bytes().replace(b"verdict", b"why"))
    with pytest.raises(CourseError, match="could be bank#why or 08_windows#why"):
        build_plan(root, 'questions = ["why"]')
    with pytest.raises(CourseError, match="two of its questions have an answer called why"):
        build_plan(root, 'questions = ["bank#why", "08#why"]')
    build_plan(root, 'questions = ["08#why"]')
    assert points(root) == {"whole": 1, "why": 3}


def test_students_get_the_plans_assignments_and_files_and_no_others(root):
    for change in exercises.changes_for(root, exercises.solutions_in(root)):
        exercises.apply(root, change)
    (root / "churn.csv").write_bytes(b"a\r\n\xe9\r\n")
    write_plan(root, 'questions = ["why"]\nfiles = ["churn.csv"]')
    files = teaching_files(root)
    assert {name for name in files if name.startswith("exercises/")} == {
        f"exercises/{name}"
        for name in ("hw4.ipynb", "checks/hw4.json", "churn.csv", "drills/09_doors.json")
    }
    assert files["exercises/churn.csv"] == b"a\r\n\xe9\r\n"


def test_a_data_file_follows_its_original_and_never_replaces_somebodys_own(root):
    original, copy = root / "churn.csv", root / "exercises/churn.csv"
    for text in ("one", "two"):
        original.write_text(text)
        build_plan(root, 'questions = ["why"]\nfiles = ["churn.csv"]')
        assert copy.read_text() == text
    assert not (root / "kept-answers").exists()
    copy.write_text("typed here")
    build_plan(root, 'questions = ["why"]\nfiles = ["churn.csv"]')
    assert (root / "kept-answers/churn-1.csv").read_text() == "typed here"
    build_plan(root, 'questions = ["why"]')
    assert original.exists()
    assert not copy.exists()


def test_a_renamed_assignment_leaves_nothing_behind(root):
    build_plan(root, 'questions = ["why"]')
    build_plan(root, 'questions = ["why"]', name="hw5")
    left = {change.path.relative_to(root).as_posix() for change in exercises.leftovers(root)}
    assert left == {"exercises/hw4.ipynb", "exercises/checks/hw4.json", "solutions/hw4.ipynb"}


def test_a_class_is_graded_by_the_plans_name_on_the_edition_that_each_was_handed(root):
    before = build_plan(root, 'questions = ["broken"]\nnumbers = "term"').read_bytes()
    settings = 'questions = ["share_open", "broken"]\nearlier = [["broken"]]\nnumbers = "term"'
    after = build_plan(root, settings).read_bytes()
    blank = json.dumps(read_notebook(root / "exercises/hw4.ipynb")).encode()
    hand_in(root / "in", {"fixture_a": before, "fixture_b": after, "fixture_c": blank})
    done = course("grade", "hw4", "in", "--out", "graded", cwd=root)
    assert done.returncode == 0, done.stderr
    earned = {
        name: {question: answer.verdict.points for question, answer in result.answers.items()}
        for name, result in results_in(root / "graded").items()
    }
    assert earned == {
        "fixture_a": {"panes": 1, "broken": 2},
        "fixture_b": {"share_open": 1, "panes": 1, "broken": 2},
        "fixture_c": {"share_open": 0, "panes": 0, "broken": 0},
    }


def test_the_list_has_minutes_and_points_and_needs_no_working_plan(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    write_plan(root, 'questions = ["mistyped"]')
    assert main(["list"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["2", "4", "number", "half", "Half", "a", "mean", "mean"] in lines
    assert ["~5", "2", "number", "broken", "Broken", "panes"] in lines
    assert main(["list", "9"]) == 0
    assert "broken" not in capsys.readouterr().out
    assert main(["list", "7"]) == 2
    assert "There are: 08_windows, 09_doors." in capsys.readouterr().err


def test_building_a_homework_changes_no_file_that_came_with_the_clone(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    for folder in ("docs", "notebooks"):
        (root / folder).mkdir(exist_ok=True)
    (root / "docs/teaching.md").write_text("<!-- course build writes the plan -->\n<!-- end -->")
    write_plan(root, 'questions = ["mean"]')
    before = {path: path.read_bytes() for path in root.rglob("*.*") if path.is_file()}
    assert main(["build", "hw4"]) == 0
    assert before == {path: path.read_bytes() for path in before}
    assert "For yours alone" not in capsys.readouterr().out
    assert main(["build"]) == 0
    assert "For yours alone: course build hw4" in capsys.readouterr().out


def test_the_build_says_what_came_along(root):
    solution = write_plan(root, 'questions = ["half"]\npoints = { half = 1 }')
    assert account_of(load_assignment(solution)) == (
        "hw4: 2 questions, 4 points, about 7 minutes.\n"
        "  Brought along, as other questions need them: mean."
    )


def test_a_solution_in_an_own_question_s_words_is_not_handed_out(root):
    path = root / f"solutions/{PAIR}.ipynb"
    hidden = r"Mend them?\n### BEGIN SOLUTION\n## Why\nThe secret.\n### END SOLUTION"
    path.write_bytes(path.read_bytes().replace(b"Mend them?", hidden.encode()))
    build_plan(root, 'questions = ["verdict"]')
    assert "Mend them?" in text_of(root) and "secret" not in text_of(root)


def test_the_build_says_how_to_keep_what_students_may_already_have(root):
    (root / "churn.csv").write_text("one")
    build_plan(root, 'questions = ["why"]\nfiles = ["churn.csv"]')
    (root / "churn.csv").write_text("two")
    solution = write_plan(root, 'questions = ["why", "mean"]\nfiles = ["churn.csv"]')
    account = account_of(load_assignment(solution))
    assert 'add: earlier = [["why"]]' in account
    assert "churn.csv has changed" in account
    write_plan(root, 'questions = ["why", "mean"]\nearlier = [["why"]]')
    assert "changed" not in account_of(load_assignment(solution))


def test_the_grader_says_when_a_file_or_the_questions_have_changed_since_handing_out(root):
    def notes():
        return " ".join(changed_since(handed, {}, load_assignment(solution).key(), Findings()))

    (root / "churn.csv").write_text("one")
    solution = build_plan(root, 'questions = ["why"]\nfiles = ["churn.csv"]')
    handed = read_notebook(root / "exercises/hw4.ipynb")
    assert notes() == ""
    (root / "churn.csv").write_text("two")
    assert "`churn.csv` has changed since this notebook was handed out" in notes()
    write_plan(root, 'questions = ["why", "mean"]')
    assert '`earlier = [["why"]]`' in notes()


def test_the_build_names_questions_on_sections_that_no_lecture_has(tmp_path):
    alarms.write_sources(tmp_path)
    settings = 'questions = ["10"]\n[lectures.one]\nsections = ["10#Precision"]'
    assignment = load_assignment(write_plan(tmp_path, settings))
    account = account_of(assignment, running_orders(tmp_path, read_plan(tmp_path)))
    assert "crack_recall (Recall)" in account
    assert "(Precision)" not in account
