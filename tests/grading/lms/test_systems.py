"""What each LMS does in its own way: groups, hidden columns, statuses and kinds of file."""

import pytest

from course_lib.grading.intake.submissions import find_submissions
from course_lib.support.errors import CourseError

ENGLISH = (
    "Identifier,Full name,Status,{}Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
)
GERMAN = (
    "ID,Vollständiger Name,Status,{}Bewertung,{},Bewertung kann geändert werden,"
    "Zuletzt geändert (Bewertung)\n"
)
CANVAS = "Student,ID,SIS User ID,Homework (7)\nPoints Possible,,,10\n"
BLACKBOARD = "Last Name,Username,HW [Total Pts: 10 {}] |7\nFixture,fix,{}\n"
BLACKBOARD_WORK = {"HW_fix_attempt_2025-10-10-10-22-00_w.ipynb": 3}


def moodle(marks):
    return {f"{prefix}_assignsubmission_file/w.ipynb": mark for prefix, mark in marks.items()}


def canvas(marks):
    return CANVAS + "".join(f'"Number{n}, Fixture",{n},,{mark}\n' for n, mark in marks.items())


def teams(header, groups, marks):
    return header + "".join(
        f"Participant {n},Fixture {'ABCDEF'[n - 1]},Submitted,{group},{mark},10,Yes,-\n"
        for n, (group, mark) in enumerate(zip(groups, marks, strict=True), 1)
    )


@pytest.mark.parametrize(
    "header", [ENGLISH.format("Group,"), GERMAN.format("Gruppe,", "Bestwertung")], ids=["en", "de"]
)
def test_every_member_of_a_moodle_group_gets_its_mark(desk, header):
    groups = ["Team 1.1", "R&D: a_b", "Team 1.1", "Team 11", "Default group", "Idle"]
    marks = moodle({"Team 1.1_2": 1, "Ramp;D a b_6": 2, "Team 11_1": 3, "Default group": 4})
    upload = desk.upload(teams(header, groups, [""] * 6), marks)
    assert upload.decode() == teams(header, groups, [1, 2, 1, 3, 4, ""])
    assert "No submission, cell left alone (1):\n  Fixture F" in desk.said


@pytest.mark.parametrize("heading", ["Group,", "Ryhmä,"])
def test_a_moodle_number_never_counts_against_its_name(desk, heading):
    header, groups = ENGLISH.format(heading), ["Owls", "Owls", "Larks"]
    sheet = teams(header, groups, [""] * 3)
    assert desk.upload(sheet, moodle({"Renamed_3": 7})).decode() == sheet
    assert "Renamed (3) could be Fixture C (Participant 3), but the names differ" in desk.said
    desk.settle(["1; Fixture B"])
    assert desk.upload(None).decode() == teams(header, groups, [7, 7, ""])


@pytest.mark.parametrize("prefix", ["Participant_1", "Owls-Fixture A_1", "A, Fixture_1"])
def test_moodles_other_names_for_one_participant(desk, prefix):
    sheets = [teams(ENGLISH.format("Group,"), ["Owls"] * 2, [mark, ""]) for mark in ("", 7)]
    assert desk.upload(sheets[0], moodle({prefix: 7})).decode() == sheets[1]


def test_the_default_group_keeps_the_name_that_its_marks_are_stored_under(desk):
    stored = "Default group_assignsubmission_file"
    desk.upload("Name\nFixture\n", moodle({"Default group": 7}))
    (found,) = find_submissions(desk.download, stems={stored: stored})
    assert (found.student, found.identity["name"]) == (stored, "Default group")


@pytest.mark.parametrize(
    ("header", "draft", "late", "no"),
    [
        (ENGLISH.format(""), "Draft (not submitted)", "Submitted - 1 day late", "No"),
        (GERMAN.format("", "Bestwertung"), "Entwurf", "Abgegeben - 1 Tag später", "Nein"),
    ],
    ids=["en", "de"],
)
def test_moodles_drafts_locks_lateness_and_second_upload(desk, header, draft, late, no):
    rows = f"Participant 1,Fixture A,{draft},,10,-,-\nParticipant 2,Fixture B,{late},,10,{no},-\n"
    desk.upload(header + rows, moodle({"Fixture A_1": 1, "Fixture B_2": 2}))
    assert "never submitted (1):\n  Fixture A" in desk.said
    assert "until unlocked (1):\n  Fixture B" in desk.said
    assert [found.late for found in desk.found] == [False, True]
    assert 'Tick "Allow updating records that have been modified more recently' in desk.said


@pytest.mark.parametrize(
    "header",
    [
        ENGLISH.format("").replace("Maximum Grade", "Scale"),
        GERMAN.format("", "Skala"),
        GERMAN.format("", "Asteikko"),
    ],
    ids=["en", "de", "unknown"],
)
def test_a_moodle_scale_is_refused_with_its_cause(desk, header):
    with pytest.raises(CourseError, match=r"on a scale \(Low, High\).* type to Point"):
        desk.upload(header + 'Participant 1,F,-,,"Low\nHigh",-,-\n', moodle({"F_1": 1}))


def test_canvas_hides_anonymous_work_until_it_is_posted(desk):
    assert desk.upload(canvas({1: "N/A", 2: "N/A"}), {"anon_aB3dE_70_w.ipynb": 3}) == b""
    assert "Post them in Canvas first" in desk.said
    assert "matches.csv" not in desk.said


def test_one_canvas_na_is_not_an_excuse(desk):
    desk.upload(canvas({1: "N/A", 2: ""}), {"number1fixture_1_70_w.ipynb": 3})
    assert "Not assigned in Canvas (N/A), cell left alone (1)" in desk.said


def test_a_canvas_group_whose_name_ends_in_a_number(desk):
    marks = {"lab_9_31_700_w.ipynb": 1, "lab_9_31_701_a.ipynb": 3}
    marks |= {"number32fixture_32_33_2025_w.ipynb": 4}
    upload = desk.upload(canvas({31: "", 32: "", 33: "", 34: ""}), marks)
    assert upload.decode() == canvas({31: 3, 32: 4, 33: "", 34: ""})
    assert "only one member has its mark (1):\n  lab_9: Number31" in desk.said
    desk.settle(["31; 33;34"])
    assert desk.upload(None).decode() == canvas({31: 3, 32: 4, 33: 3, 34: 3})
    assert "group" not in desk.said.replace(str(desk.out), "")


def test_a_canvas_name_that_fits_two_students_waits(desk):
    book = canvas({9: "", 31: ""})
    assert desk.upload(book, {"lab_9_31_700_w.ipynb": 3}).decode() == book
    assert "could be Number9, Fixture (9) or Number31, Fixture (31)" in desk.said


@pytest.mark.parametrize(
    ("members", "said"), [("1; 99", "not in the gradebook"), ("1; 2", "another submission")]
)
def test_a_group_with_a_wrong_member_waits(desk, members, said):
    book = canvas({1: "", 2: "", 3: ""})
    desk.upload(book, {"owls_1_70_w.ipynb": 3, "number2fixture_2_71_w.ipynb": 4})
    desk.settle([members])
    assert b"1,,\n" in desk.upload(None)
    assert said in desk.said


def test_blackboard_gets_back_the_kind_of_file_that_it_gave(desk):
    before, after = (BLACKBOARD.format("Score", mark) for mark in ("", 3))
    assert desk.upload(before, BLACKBOARD_WORK).decode() == after
    desk.roster = desk.roster.with_suffix(".xls")
    desk.upload(before.replace(",", "\t").encode("utf-16"))
    assert [path.name for path in desk.out.glob("upload.*")] == ["upload.xls"]
    assert (desk.out / "upload.xls").read_text("utf-16") == after.replace(",", "\t")
    assert "upload-marks-only.xls," in desk.said
    assert "Do not upload" not in desk.said


@pytest.mark.parametrize("shown", ["Percentage", "Prozentsatz", "Letter", "Complete/Incomplete"])
def test_a_blackboard_column_that_does_not_show_points(desk, shown):
    desk.upload(BLACKBOARD.format(shown, ""), BLACKBOARD_WORK)
    assert f'Blackboard shows "HW" as {shown}, and these marks are points' in desk.said


def test_a_broken_file_undoes_neither_the_last_upload_nor_a_grade_typed_in_the_lms(desk):
    name = "number1fixture_1_70_w.ipynb"
    desk.upload(canvas({1: 2}), {name: 9}, column="Homework")
    assert desk.upload(canvas({1: 2}), {name: None}).decode() == canvas({1: 9})
    assert "Fixture (1), still 9" in desk.said
    assert desk.upload(canvas({1: 5})).decode() == canvas({1: 5})


def test_every_fall_is_named_once_however_many_there_are(desk):
    book = "Username\n" + "".join(f"fix{n}\n" for n in range(30))
    desk.upload(book, {f"fix{n}.ipynb": 9 for n in range(30)})
    desk.upload(None, {f"fix{n}.ipynb": 8 for n in range(29)})
    assert all(f"fix{n} from 9 to 8" in desk.said for n in range(29))
    assert "fix29 from 9 to no mark" in desk.said
    desk.upload(None)
    assert "Lower" not in desk.said
