"""A notebook is marked on the numbers that its student saw, and on no others."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from course_lib.authoring.assignment import load_assignment
from course_lib.cli import main
from course_lib.grading.gradescope._results import results
from course_lib.grading.gradescope._users import ids_of_users, unless_own
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.result import Result
from course_lib.grading.run.grade_one import grade_one
from course_lib.grading.store import GradingFolder
from course_lib.grading.view._requests import Requests
from course_lib.judging.own_numbers import RECORD
from tests.fixture_course.basic import hand_in
from tests.fixture_course.own import TOP, Sitting, build_own, done, key_of, right_for
from tests.fixture_course.plan import build_plan
from tests.grading.graded import Window, grades

AUTOMATIC = ["red", "green", "blue", "doubled", "pick", "scale", "whole"]
ANN, BOB = "a1000001", "b2000002"


@pytest.fixture(scope="module")
def key(own_numbers):
    key = load_assignment(own_numbers / "solutions/hw4.ipynb").key(1)
    ours, theirs = (key_of(own_numbers, student) for student in (ANN, BOB))
    assert all(ours.question(n).expected != theirs.question(n).expected for n in AUTOMATIC[:5])
    return key


@pytest.fixture
def grade(key, sandboxes):
    return lambda sitting, *known: grade_one(key, sitting.saved(), sandboxes, known_ids=known)


def not_right(found):
    statuses = {name: found.answers[name].verdict.status for name in AUTOMATIC}
    return {name: status for name, status in statuses.items() if status != "right"}


@pytest.mark.parametrize("cleared", [False, True])
@pytest.mark.parametrize(
    ("student", "argument", "above"),
    [
        (ANN, "' A1000001 '", ""),
        ("1234", "1_234", ""),
        (ANN, "me", f'me = "x"\nme = "{ANN}"  # mine'),
    ],
)
def test_an_id_is_read_however_it_is_given(own_numbers, grade, student, argument, above, cleared):
    sitting = Sitting(own_numbers).type_id(argument, above).answer(right_for(own_numbers, student))
    found = grade(sitting.run().without(outputs=cleared, stamp=cleared))
    assert (not_right(found), found.notes, found.ids) == ({}, (), (student,))


def test_an_id_that_code_works_out_is_read_from_the_outputs(own_numbers, grade):
    found = grade(done(own_numbers, ANN).type_id('"a" + str(1000001)').run())
    assert (not_right(found), found.notes) == ({}, ())


def test_the_worked_notebook_is_one_students(own_numbers, key, sandboxes):
    found = grade_one(key, (own_numbers / "solutions/hw4.ipynb").read_bytes(), sandboxes)
    assert (not_right(found), found.notes) == ({}, ())


def test_a_mistake_is_named_in_the_students_own_numbers(own_numbers, grade):
    for student in (ANN, BOB, "c3"):
        own = key_of(own_numbers, student)
        factor = own.question("scale").pieces[0].source[-2]
        wrong = {
            "red": f"red = 1 / {own.question('red').expected}",
            "scale": f"def scale(x, by):\n    return x * {factor}",
        }
        answers = grade(done(own_numbers, student, **wrong)).answers
        for name in wrong:
            assert answers[name].verdict.mistakes == (own.question(name).mistakes[0].diagnosis,)


def test_a_deleted_first_cell_costs_nothing(own_numbers, grade):
    found = grade(done(own_numbers, ANN).without(first_cell=True))
    assert (not_right(found), found.ids, found.cells) == ({}, (ANN,), ())
    assert "has no student id" in found.notes[0]


@pytest.mark.parametrize("run_all", [False, True])
def test_an_id_changed_half_way_costs_nothing(own_numbers, grade, run_all):
    sitting = done(own_numbers, BOB, red=right_for(own_numbers, ANN)["red"])
    sitting.type_id(repr(ANN)).run().type_id(repr(BOB))
    cells = sitting.notebook["cells"]
    later = cells[cells.index(sitting.cell("## 2.")) :]
    found = grade(sitting.run(None if run_all else [sitting.first, *later]))
    assert (not_right(found), found.ids) == ({}, (BOB, ANN))
    assert f"`red` for “{ANN}”" in found.notes[0]


def test_a_choice_that_only_another_id_makes_right_goes_to_a_person(own_numbers, grade):
    sitting = done(own_numbers, ANN).type_id(repr(BOB))
    sitting.answer(right_for(own_numbers, BOB) | {"pick": right_for(own_numbers, ANN)["pick"]})
    assert not_right(grade(sitting.run())) == {"pick": "answered"}


@pytest.mark.parametrize("typed", ['""', '"a1000010"', repr(BOB)])
def test_work_on_a_students_known_id_survives_the_loss_of_it(own_numbers, grade, typed):
    found = grade(done(own_numbers, ANN).type_id(typed).without(outputs=True), "5001", ANN)
    assert not_right(found) == {}
    assert f"It was marked on the numbers that it used, for “{ANN}”" in found.notes[0]


def test_with_no_id_at_all_a_person_marks_what_could_be_right(own_numbers, grade):
    sitting = done(own_numbers, ANN, blue="blue = 77").without(outputs=True, first_cell=True)
    found = grade(sitting)
    held = dict.fromkeys(["red", "green", "pick"], "answered")
    assert (not_right(found), found.ids) == (held | {"blue": "wrong"}, ())
    assert found.slots["red"] == key_of(own_numbers, ANN).question("red").slot


def test_copied_answers_earn_nothing_under_ones_own_id(own_numbers, grade):
    found = grade(done(own_numbers, BOB, **right_for(own_numbers, ANN)), BOB, ANN)
    assert not_right(found) == dict.fromkeys(["red", "green", "blue", "pick"], "wrong")


def test_naming_every_id_does_not_try_every_variant(own_numbers, grade):
    sitting = done(own_numbers, BOB, **right_for(own_numbers, ANN))
    record = {"term": "2027 spring", "earlier": []}
    forged = [{"data": {RECORD: record | {"student": one}}} for one in [ANN, *"cdefg"]]
    sitting.first["outputs"] = [*forged, {"data": {RECORD: 7}}, {"data": []}, None]
    assert {"red", "green", "blue"} <= not_right(grade(sitting)).keys()


def test_numbers_that_an_edit_of_the_bank_changed_are_not_marked_silently(own_numbers, grade):
    sitting = done(own_numbers, ANN).without(stamp=True)
    sitting.cell('check.show("red")')["outputs"][0]["data"][RECORD]["numbers"] = "other"
    assert grade(sitting).notes[0].startswith("The numbers in `red` have changed")


def test_gradescope_says_when_the_id_is_not_the_students(own_numbers, key, grade, tmp_path):
    users = [{"email": "Ann@example.org", "sid": ANN.upper(), "id": 7}]
    (tmp_path / "submission_metadata.json").write_text(json.dumps({"users": users}))
    known = ids_of_users(tmp_path)
    assert known == (ANN, "ann@example.org", "ann")
    own, other = (grade(done(own_numbers, student), *known) for student in (ANN, BOB))
    assert unless_own(own, known) == []
    report = results(key, other, unless_own(other, known), "visible")
    assert report["score"] == 8
    assert f"“{BOB}” is not" in report["output"]


def test_course_check_uses_the_students_numbers(own_numbers, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(own_numbers)
    lost = done(own_numbers, ANN).type_id('""').without(outputs=True)
    hand_in(tmp_path, {"good": done(own_numbers, ANN).saved(), "lost": lost.saved()})
    assert [main(["check", str(tmp_path / f"{one}.ipynb")]) for one in ("good", "lost")] == [0, 1]
    assert "has no student id" in capsys.readouterr().out


def test_the_examples_in_changes_csv_accept_no_number_or_letter(key, tmp_path):
    write_reports(GradingFolder.create(tmp_path, key, seed=1))
    rows = csv.reader((tmp_path / "changes.csv").read_text("utf-8-sig").splitlines())
    values = {row[3] for row in rows if row[0] == "# accept"}
    assert values == {"TITLE OF A MISTAKE", "WORDS OF AN OPTION"}


def test_reports_ask_for_a_missing_id_until_a_person_has_marked(own_numbers, key, grade, tmp_path):
    found = grade(done(own_numbers, ANN).type_id('""').without(outputs=True, stamp=True))
    folder = GradingFolder.create(tmp_path, key, seed=1)
    folder.save(Result("lost", "lost", found))
    said = write_reports(folder).text()
    assert "lost: The notebook has no student id. Ask the student for it" in said
    assert "written" not in said and " ..." not in said
    held = [name for name, status in not_right(found).items() if status == "answered"]
    assert len(held) > 1
    for name in held:
        assert f"A person will mark `{name}`" in grades(folder)["lost"]["notes"]
        assert grades(folder)["lost"]["auto"] == "awaiting marks"
        Window(folder, name).give("lost", 1)
        said = write_reports(folder).text()
    assert "human look" not in said
    assert grades(folder)["lost"]["notes"].startswith("The notebook has no student id.")
    for report in ("grades.csv", "feedback/lost.html"):
        assert "A person will mark" not in (tmp_path / report).read_text("utf-8")


def test_an_earlier_edition_keeps_its_data_when_the_scene_has_moved(tmp_path, sandboxes):
    old = Sitting(build_own(tmp_path, ["doubled"])).answer({"doubled": "doubled = doubles.sum()"})
    settings = 'questions = ["advice", "doubled"]\nearlier = [["doubled"]]\nnumbers = "student"'
    key = load_assignment(build_plan(tmp_path, settings, top=TOP)).key(1)
    assert "✓ Right" in old.type_id(repr(ANN)).run().said_by('check("doubled")')
    found = grade_one(key, old.saved(), sandboxes)
    assert (found.edition, found.notes, found.answers["doubled"].verdict.points) == (1, (), 1)


def graded(notebooks, *flags):
    hand_in(Path("class"), notebooks)
    assert main(["grade", "hw4", "class", "--out", "graded", *flags]) == 0
    with Path("graded/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("numbers", ["term", "student"])
def test_a_class_is_marked_on_its_own_term(tmp_path, monkeypatch, capsys, numbers):
    def solved(term):
        build_own(tmp_path, ["red", "pick"], numbers, top=TOP.replace("spring", term))
        return json.loads((tmp_path / "solutions/hw4.ipynb").read_bytes())

    monkeypatch.chdir(tmp_path)
    spring, autumn = solved("spring"), solved("autumn")
    notebooks = {"a": spring, "unstamped": spring | {"metadata": {}}, "later": autumn}
    rows = graded({name: json.dumps(one).encode() for name, one in notebooks.items()})
    assert [rows[name]["auto"] for name in notebooks] == ["3", "3", ""]
    assert "2027 autumn" in rows["later"]["notes"]
    assert re.search("The plan has .*autumn.*, but .*spring", capsys.readouterr().out)


@pytest.fixture(scope="module")
def klass(own_numbers, tmp_path_factory):
    """Graded, in a folder that has since lost its course. Each file has its student's name."""
    root = shutil.copytree(own_numbers, tmp_path_factory.mktemp("class") / "course")
    ids = {name: f"{name[0]}{n}00000{n}".lower() for n, name in enumerate(["Ann", "Bob"], 1)}
    ids |= {name: f"x{n}" for n, name in enumerate(["Cy", "Di", "Ed", "Flo", "Gus", "Absent"])}
    copied = right_for(root, ANN)

    def slipping(student):
        own = key_of(root, student)
        oak = next(x for x, text in own.question("pick").options.items() if text == "Oak")
        red = f"red = 1 / {own.question('red').expected}"
        return done(root, student, red=red, pick=f"pick = {oak!r}")

    work = {
        "Ann": done(root, ANN),
        "Bob": done(root, BOB, **copied),
        "Cy": done(root, ids["Absent"]),
        "Di": slipping("typo"),
        "Ed": slipping(ids["Ed"]),
        "Flo": slipping(ids["Flo"]),
        "Gus": done(root, "lost").without(outputs=True, first_cell=True),
    }
    rows = "".join(f"{name},{one}\n" for name, one in ids.items())
    (root / "roster.csv").write_text(f"Name,ID\n{rows}")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        notebooks = {name: sitting.saved() for name, sitting in work.items()}
        rows = graded(notebooks, "--roster", "roster.csv", "--column", "Doors")
        stamps = [path.stat().st_mtime_ns for path in sorted(root.glob("graded/results/*"))]
        assert graded({}) == rows
        assert stamps == [p.stat().st_mtime_ns for p in sorted(root.glob("graded/results/*"))]
    return shutil.move(root / "graded", root.parent / "graded"), rows


def page(klass, name):
    return (Path(klass[0]) / name).read_text(encoding="utf-8")


def test_ids_are_checked_against_the_roster_and_cost_no_marks(klass):
    rows = klass[1]
    assert [rows[name]["auto"] for name in ("Ann", "Cy", "Di", "Ed")] == ["8", "8", "5", "5"]
    assert "belongs to Absent (x5) in the gradebook" in rows["Cy"]["notes"]
    assert "“typo” is not this student's" in rows["Di"]["notes"]
    assert all(rows[name]["notes"].startswith("The total") for name in ("Ann", "Ed", "Flo"))
    assert rows["Gus"]["red"] == "awaiting marks"


def test_copying_is_told_to_the_instructor_alone(klass):
    assert "right on the numbers of Ann." in klass[1]["Bob"]["notes"]
    assert "right on the numbers of Ann." in page(klass, "class.html")
    assert not re.search(f"Ann|{ANN}", page(klass, "feedback/Bob.html"))


def test_the_pages_name_the_course_and_count_mistakes_whatever_the_letter(klass):
    for name in ("class.html", "feedback/Ann.html"):
        assert "Doors &lt;101&gt; · The Lecturer" in page(klass, name)
        assert "Due Monday 1 March 2027" in page(klass, name)
    text = " ".join(re.sub("<[^>]*>", "", page(klass, "class.html")).split())
    assert "3 students in pick, such as ✗ Oak ✓ Gate" in text
    assert text.count("You divided") == 1


def test_a_marker_sees_each_students_own_question_and_guide(klass, own_numbers):
    requests = Requests(Path(klass[0]))
    opened = requests.open("advice")
    answer = next(one for one in opened["page"]["answers"] if one["student"] == "Ann")
    width = round(key_of(own_numbers, ANN).question("doubled").expected / 2 - 1)
    variant = opened["page"]["variants"][str(answer["slot"])]
    assert [(one["text"], one["points"]) for one in variant["criteria"]] == [(f"Quotes {width}", 2)]
    assert variant["guide"] == [("Model answer", f"Yes, {width} is.")]
    assert f"Is {width} wide?" in variant["asked"]
    assert f"Yes, {width} is." in page(klass, "marks.csv")
    unsure = [one["student"] for one in opened["page"]["answers"] if "No id" in one["verdict"]]
    assert unsure == ["Gus"]
    assert {"name": "red", "written": False, "todo": 1} in opened["questions"]


def test_the_review_deck_asks_and_answers_on_the_same_numbers(klass):
    assert main(["review", str(klass[0])]) == 0
    b, a = re.search(r"You divided (\d+) by (\d+)", page(klass, "review.html")).groups()
    assert re.search(rf">{a}</td>\s*<td[^>]*>{b}<", page(klass, "review.html"))
