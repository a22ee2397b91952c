"""The upload that holds only who is who and our column."""

import pytest

from course_lib.support.errors import CourseError
from tests.grading.classroom import COLUMN, LMSS, OUT_OF, gradebook, make_class, write_download
from tests.grading.lms.importers import imported

STUDENTS = make_class(14)[2:]


def short(desk):
    (path,) = desk.out.glob("upload-marks-only.*")
    return path.read_bytes()


@pytest.mark.parametrize("lms", LMSS)
def test_an_import_sets_our_marks_and_nothing_else(desk, lms):
    write_download(desk.download, lms, STUDENTS, lambda s, _: "null" if s.number == 5 else "4")
    desk.upload(gradebook(lms, STUDENTS), column=None if lms == "moodle" else COLUMN)
    cells = imported(lms, short(desk))
    marked = [s for s in STUDENTS if s.attempts and s.number != 5]
    who = {
        "canvas": "{0.lms_id}",
        "moodle": "Participant {0.lms_id}",
        "blackboard": "{0.username}",
        "brightspace": "#{0.username}",
    }[lms]
    mark = f"{OUT_OF[lms] * 0.4:g}"
    assert [(one, cell) for (one, _), cell in cells.items()] == [
        (who.format(s), mark) for s in marked
    ]
    assert {title.startswith((COLUMN, "Grade")) for _, title in cells} == {True}
    assert f"Import {desk.out / 'upload-marks-only.csv'}" in desk.said


def test_a_worksheet_in_another_language_keeps_its_date_and_its_dialect(desk):
    header = "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert (Bewertung);Kommentar"
    book = f"{header}\r\nTeilnehmer/in1;Fixture;Abgegeben;;10,00;Ja;-;Alt\r\n"
    desk.upload(book.encode("cp1252"), {"Fixture_1_assignsubmission_file/w.ipynb": 7.5})
    expected = "ID;Bewertung;Zuletzt geändert (Bewertung)\r\nTeilnehmer/in1;7,5;-\r\n"
    assert short(desk) == expected.encode("cp1252")


def test_canvas_keeps_its_id_columns_and_drops_notes_and_the_maximum(desk):
    who = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section"
    book = f"{who},Notes,HW (7)\nPoints Possible,,,,,,,,,10\nA,F,1,007,a,i,r,S,Old,\n"
    desk.upload(book, {"af_1_70_w.ipynb": 3})
    assert short(desk).decode() == f"{who},HW (7)\nA,F,1,007,a,i,r,S,3\n"


def test_the_mark_of_an_earlier_upload_is_not_sent_again(desk):
    desk.upload("Name,Room\nA,1\nB,2\n", {"a.ipynb": 3, "b.ipynb": 4}, column="HW")
    assert desk.upload(None, {"a.ipynb": None, "b.ipynb": 5}).endswith(b"A,1,3\nB,2,5\n")
    assert short(desk) == b"Name,HW\nB,5\n"


def test_it_is_kept_if_edited_and_never_taken_for_the_export(desk):
    desk.upload("Name,Mark\nA,\n", {"a.ipynb": 3})
    desk.upload("Name,Mark\nA,\n", {"a.ipynb": 4})
    assert not list(desk.out.glob("*edited*"))
    desk.roster = desk.out / "upload-marks-only.csv"
    with pytest.raises(CourseError, match="Move it"):
        desk.upload("Edited")
    desk.upload(None)
    assert (desk.out / "upload-marks-only-edited-1.csv").read_bytes() == b"Edited"
    assert short(desk) == b"Name,Mark\nA,4\n"
