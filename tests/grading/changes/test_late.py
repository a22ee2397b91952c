"""Everyone has 4 of 6 before any penalty."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from course_lib.grading.changes.values import read_moment
from course_lib.grading.intake.submissions import find_submissions
from course_lib.grading.lms._layouts import read_roster
from course_lib.grading.lms.upload import check_roster
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.run.resume import result_for
from course_lib.grading.store import GradingFolder
from tests.fixture_course.basic import course
from tests.fixture_course.plan import build_plan, write_course
from tests.grading.changes.changing import change, column, page, rows_of
from tests.grading.classroom import COLUMN, Student, gradebook, notebook, write_download
from tests.grading.graded import graded, grades, key, result

EARLY, LATE = Student(1, "Fixture", "A"), Student(2, "Fixture", "B", attempts=2, late=True)
CLASS = [EARLY, LATE, Student(3, "Fixture", "C", attempts=0)]
POLICY = "late penalty,,,1 mark an hour,"


def downloaded(path, lms, students=CLASS, due=None, roster=True):
    download = write_download(path / "download.zip", lms, students, lambda *_: notebook("x = 1"))
    folder = GradingFolder.create(path / "graded", key(), seed=7, due=due)
    found = find_submissions(download)
    if roster:
        (file := path / "gradebook.csv").write_bytes(gradebook(lms, students))
        title = None if lms == "moodle" else COLUMN
        found = check_roster(folder.path, found, assignment="01", roster=file, column=title)
    for one in found:
        folder.save(result_for(one, result("Fixture").outcome, digest="", scheme=""))
    return folder


def upload(folder):
    return (folder.path / "upload.csv").read_bytes()


def test_moodle_says_how_late_and_the_upload_has_the_penalty(tmp_path):
    folder = downloaded(tmp_path, "moodle")
    assert change(folder, "late penalty,,,25% a day,As in the syllabus").complete
    assert (column(folder), column(folder, "late penalty")) == (["4", "2.5"], ["0", "1.5"])
    assert column(folder, "auto") == ["4", "4"]
    assert upload(folder) == gradebook("moodle", CLASS, {EARLY: "66.67", LATE: "41.67"})
    told = page(folder, folder.stems()[1])
    assert "2 hours late: 1.5 marks off" in told and "As in the syllabus" in told
    assert "late" not in page(folder, folder.stems()[0])


@pytest.mark.parametrize(
    ("status", "seconds"),
    [
        ("Submitted for grading - Graded -  - ", 0),
        ("Submitted for grading - Extension granted until: Monday, 1 March 2027, 11:59 PM", 0),
        ("Submitted for grading - 1 day late - Graded", 86401),
        ("Submitted for grading - 1 day 3 hours late", 97201),
        ("Submitted for grading - 5 mins 3 secs late", 304),
        ("Zur Bewertung abgegeben - 2 Tage 1 Stunde zu spät", 176401),
        ("Remis pour évaluation - En retard de 2 heures 10 min", 7801),
        ("Submitted for grading - a bit late", None),
        ("No submission - Assignment is overdue by: 1 day", None),
        ("Lähetetty arvioitavaksi - 2 tuntia myöhässä", None),
    ],
)
def test_moodles_status(status, seconds):
    sheet = gradebook("moodle", [EARLY]).replace(b"Submitted for grading", f'"{status}"'.encode())
    (person,) = read_roster(sheet, "worksheet.csv").people
    assert person.late_by == (None if seconds is None else timedelta(seconds=seconds))


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ([], "2"),  # 65 minutes are parts of two hours
        (["grace,,,65 minutes,"], "4"),
        (["grace,,,1 hour 4 min,"], "2"),
        (["late cap,,,25.00%,"], "2.5"),
        (["due,,,10 October 2025 at 12:05,"], "3"),
        (["due,,,2025-10-10,"], "4"),
        (["clock,,,1 hour ahead,"], "3"),
        (["extension,,fix_002,1 hour,Ill"], "3"),
        (["extension,,2,10 Oct 2025 at 1:05 pm,Ill"], "4"),
        (["extension,,everyone,2 hours,Outage", "extension,,B Fixture,5 min,Ill"], "4"),
        (["handed in,,Fixture B,on time,"], "4"),
        (["handed in,,Fixture B,3 days late,"], "0"),
        (["handed in,,Fixture B,3 days late,", "adjust,,Fixture B,1,Kind"], "1"),
        (["adjust,,Fixture B,+5,Kind"], "6"),
        (["adjust,,Fixture B,-1,One", "adjust,,Fixture B,−2,Two"], "0"),
    ],
)
def test_the_policy_on_brightspaces_times(tmp_path, rows, total):
    folder = downloaded(tmp_path, "brightspace", due=datetime(2025, 10, 10, 12))
    assert change(folder, POLICY, *rows).complete
    assert column(folder) == ["4", total]


def test_blackboards_times_need_a_due_date_and_a_look_at_the_clock(tmp_path):
    folder = downloaded(tmp_path, "blackboard")
    assert "line 2: the due date is not known" in change(folder, POLICY).troubles[0]
    assert "line 3: “9/10/25” could be" in change(folder, POLICY, "due,,,9/10/25,").troubles[0]
    said = change(folder, POLICY, "due,,,10/10/2025 10:00,").text()
    assert column(folder) == ["4", "3"]
    assert "check in the LMS that fix_002 handed in on 10 October 2025 at 10:22" in said


def test_the_plans_due_date_counts_and_each_edition_is_penalised_on_its_own_maximum(tmp_path):
    root = write_course(tmp_path)
    before = build_plan(root, 'questions = ["broken"]').read_bytes()
    plan = 'questions = ["share_open", "broken"]\nearlier = [["broken"]]\n'
    after = build_plan(root, plan + "due = 2025-10-10T09:00:00+08:00").read_bytes()
    work = {EARLY: before, LATE: after}
    write_download(root / "in.zip", "brightspace", CLASS, lambda student, _: work[student])
    assert course("grade", "hw4", "in.zip", "--out", "graded", cwd=root).returncode == 0
    folder = GradingFolder(root / "graded")
    assert change(folder, "late penalty,,,10% an hour,").complete
    assert (column(folder), column(folder, "max")) == (["2.4", "2"], ["3", "4"])
    change(folder, "drop,share_open,,,")
    assert column(folder) == column(folder, "max") == ["3", "3"]


def test_canvas_does_not_say_how_late_so_a_row_is_added_to_fill_in(tmp_path):
    folder, path = downloaded(tmp_path, "canvas"), tmp_path / "graded/changes.csv"
    own = "change;question;student;value;reason\r\nlate penalty;;;1 mark an hour;Règle"
    path.write_bytes(own.encode("cp1252"))
    for _ in range(2):
        summary = write_reports(folder)
        assert "how late these were: bfixture_5002." in summary.troubles[0]
        assert path.read_bytes() == f"{own}\r\nhanded in;;bfixture_5002;;\r\n".encode("cp1252")
    assert "lose marks twice" in summary.text() and column(folder) == ["4", "4"]
    assert "yet to be taken off" in grades(folder)["bfixture_5002"]["notes"]
    assert not change(folder, POLICY, "handed in,,everyone,on time,").complete
    assert change(folder, POLICY, "handed in,,5002,90 minutes late,").complete
    assert column(folder) == ["4", "2"]


def test_a_plain_folder_is_asked_about_as_a_whole(tmp_path):
    folder = graded(tmp_path, *(result(f"{n:03}") for n in range(12)))
    assert "and 2 more" in change(folder, POLICY).troubles[0]
    assert rows_of(tmp_path / "changes.csv")[2:] == [["handed in", "", "everyone", "", ""]]
    rows = "handed in,,everyone,on time,", "handed in,,7,1 hour late,"  # as Excel saves 007
    assert change(folder, POLICY, *rows).complete
    assert column(folder) == ["4"] * 7 + ["3"] + ["4"] * 4


def test_moodle_without_its_worksheet_is_asked_about(tmp_path):
    folder = downloaded(tmp_path, "moodle", roster=False)
    assert "when these came: Fixture A (5001), Fixture B" in change(folder, POLICY).troubles[0]


def test_a_bad_extension_penalises_nobody_and_holds_the_upload(tmp_path):
    folder = downloaded(tmp_path, "moodle")
    write_reports(folder)
    before = upload(folder)
    summary = change(folder, POLICY, "give,why,,,", "extension,,Fixture Bee,1 day,Ill")
    assert column(folder) == ["6", "6"] and upload(folder) == before
    assert "feedback.zip are not brought up to date, and no late penalty" in summary.text()


@pytest.mark.parametrize("lms", ["moodle", "canvas", "brightspace"])
def test_a_namesake_is_never_guessed_even_if_one_handed_in_nothing(tmp_path, lms):
    folder = downloaded(tmp_path, lms, [EARLY, LATE, replace(CLASS[2], last="A")])
    assert "could be" in change(folder, "adjust,,Fixture A,1,Kind").troubles[0]
    assert column(folder) == ["4", "4"]


def test_a_student_who_has_handed_in_nothing_can_have_an_extension(tmp_path):
    folder = downloaded(tmp_path, "moodle")
    summary = change(folder, POLICY, "extension,,fix_003@example.org,1 week,Ill")
    assert summary.complete and "has handed in nothing yet" in summary.text()
    assert "no mark to adjust" in change(folder, "adjust,,Fixture C,1,Kind").troubles[0]


@pytest.mark.parametrize(
    "text",
    [
        "13 March 2027 at 17:30",
        "Saturday 13th March 2027, 5:30 p.m.",
        "March 13, 2027 5:30PM",
        "2027-03-13T17:30:00",
        "3/13/27 17:30",
        "13/03/2027 17:30",
        "13.03.2027 17:30",
        "13-Mar-27 17:30",
    ],
)
def test_dates_as_people_and_spreadsheets_write_them(text):
    assert read_moment(text) == datetime(2027, 3, 13, 17, 30)
    assert read_moment("01.03.2027") == date(2027, 3, 1)
