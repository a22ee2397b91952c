"""Marks from the view and from a spreadsheet: nothing lost, nothing misread."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import openpyxl
import pytest

from course_lib.cli import main
from course_lib.grading.marks import book
from course_lib.grading.marks.mark import this_user
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.store import GradingFolder
from course_lib.support.errors import CourseError
from tests.grading.graded import (
    CRITERION,
    Window,
    graded,
    grades,
    key,
    result,
    row_with,
    save_table,
    table,
)

A, B = "Fixture A", "Fixture B"


def sheet(folder):
    return table(folder.path / "marks.csv")


def marks(folder, question="why"):
    summary = write_reports(folder)
    assert summary.complete, summary.text()
    return [grades(folder)[student][question] for student in (A, B)]


def test_the_sheet_shows_answers_and_the_rubric_but_no_names(folder):
    rows = sheet(folder)
    assert len(rows) == 2
    assert row_with(rows, "Almost")["answer"].endswith("\nSo “never” scores 99%.")
    assert CRITERION in rows[0]["guide"]
    assert "Fixture" not in str(rows)


def test_a_mark_is_in_the_sheet_at_once_and_reaches_grades_and_feedback(folder):
    Window(folder).give(A, 1.5, "Name a better metric.")
    assert row_with(sheet(folder), "Almost")["mark"] == "1.5"
    assert marks(folder) == ["1.5", "awaiting marks"]
    assert [grades(folder)[A][column] for column in ("written", "total")] == ["1.5", "5.5"]
    assert "Name a better metric." in (folder.path / f"feedback/{A}.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("separator", "encoding", "typed"),
    [
        (",", "utf-8", "1.5"),
        (",", "utf-8", "１．５"),
        (",", "utf-8", "1.5E+00"),
        (";", "cp1252", "1,5"),
        ("\t", "utf-16", " 1.50"),
        (",", "cp1252", "1,5/2"),
    ],
)
def test_a_sheet_as_excel_saves_it(folder, separator, encoding, typed):
    comment = "- Recall ≥ 0.9 🙂,=très bien"
    Window(folder).give(B, 2, comment)
    rows = [dict(reversed(row.items())) for row in reversed(sheet(folder))]
    row_with(rows, "Almost").update(mark=typed, comment="Très bien; voilà")
    save_table(folder.path / "marks.csv", rows, separator=separator, encoding=encoding)
    assert marks(folder) == ["1.5", "2"]
    answers = Window(folder).answers
    assert [answers[A]["comment"], answers[B]["comment"]] == ["Très bien; voilà", comment]
    if separator == ";":
        assert row_with(table(folder.path / "marks.csv", ";"), "Almost")["mark"] == "1,5"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mark": "3"}, "“3” is not a number from 0 to 2"),
        ({"mark": "-1"}, "not a number from 0 to 2"),
        ({"mark": "nan"}, "not a number from 0 to 2"),
        ({"mark": "1/3"}, "not a number from 0 to 2"),
        ({"mark": "01. Mai"}, "made it a date"),
        ({"mark": "1", "id": "1.2E+11"}, "the id “1.2E+11” is not one of ours"),
        ({"mark": "1", "id": "v1-bbbbbbbbbb-bbbbbb-none"}, "no answer in this grading folder"),
    ],
)
def test_a_bad_row_is_named_and_kept_while_the_others_count(folder, change, message):
    rows = sheet(folder)
    rows = [row_with(rows, "imbalance") | change | {"guide": ""}, row_with(rows, "Almost")]
    rows[1]["mark"] = "2"
    save_table(folder.path / "marks.csv", rows)
    typed = (folder.path / "marks.csv").read_bytes()
    (trouble,) = write_reports(folder).troubles
    assert trouble.startswith("marks.csv, line 2: ")
    assert message in trouble
    assert [grades(folder)[s]["why"] for s in (A, B)] == ["2", "awaiting marks"]
    assert (folder.path / "marks.csv").read_bytes() == typed
    assert main(["mark", str(folder.path), "--no-launch"]) == 1


def test_semicolons_are_recognised_when_every_line_of_text_has_a_comma(folder):
    rows = [row | {"answer": "One, two\n" * 9, "mark": ",5"} for row in sheet(folder)]
    save_table(folder.path / "marks.csv", rows, separator=";")
    assert marks(folder) == ["0.5", "0.5"]


def test_a_decimal_comma_typed_in_a_text_editor_is_not_read_as_two_cells(folder):
    path = folder.path / "marks.csv"
    path.write_bytes(path.read_bytes().replace(b'",,2,', b'",1,5,2,'))
    assert "not under their headings" in write_reports(folder).troubles[0]
    assert grades(folder)[A]["why"] == "awaiting marks"


def test_an_old_sheet_saved_over_newer_marks_loses_neither(folder):
    left_open = sheet(folder)
    window = Window(folder)
    window.give(A, 2)
    for typed in ("1", "0", "1"):
        row_with(left_open, "imbalance")["mark"] = typed
        save_table(folder.path / "marks.csv", left_open)
        assert marks(folder) == ["2", typed]
    Window(folder).give(B, 1.5)
    save_table(folder.path / "marks.csv", left_open)
    assert marks(folder) == ["2", "1.5"]
    assert grades(folder)[B]["notes"] == ""


@pytest.mark.parametrize(
    "words", ["DIR --merge a b", "DIR --merge a --merge b", "--merge a --merge b DIR"]
)
def test_several_files_merge_however_they_are_named(folder, tmp_path, words):
    given = {"DIR": str(folder.path)}
    for place, name in enumerate("ab"):
        rows, given[name] = sheet(folder), str(tmp_path / f"{name}.csv")
        rows[place]["mark"] = "1"
        save_table(tmp_path / f"{name}.csv", rows)
    assert main(["mark", "--no-launch", *(given.get(word, word) for word in words.split())]) == 0
    assert marks(folder) == ["1", "1"]


def test_marking_needs_a_folder(capsys):
    assert main(["mark", "--no-launch"]) == 2
    assert "Name the folder" in capsys.readouterr().err


def test_emailed_copies_merge_and_a_disagreement_is_flagged_until_settled(folder, tmp_path):
    rows, copy = sheet(folder), tmp_path / "marks.csv"
    Window(folder).give(A, 2)
    for row in rows:
        row.update(mark="1", comment="Thin.")
    save_table(copy, rows)
    merge = ["mark", str(folder.path), "--no-launch", "--merge", str(copy)]
    assert main(merge) == 0
    assert marks(folder) == ["2", "1"]
    assert "Another marker, in marks.csv, gave 1: “Thin.”" in grades(folder)[A]["notes"]
    Window(folder).give(A, 2)
    assert main(merge) == 0
    assert grades(folder)[A]["notes"] == ""


def test_an_emptied_cell_clears_a_mark_in_the_sheet_but_not_in_a_copy(folder, tmp_path):
    Window(folder).give(A, 2)
    rows = [row | {"mark": ""} for row in sheet(folder)]
    save_table(tmp_path / "copy.csv", rows)
    assert (
        "copy.csv has no new marks" in write_reports(folder, merge=[tmp_path / "copy.csv"]).text()
    )
    assert marks(folder)[0] == "2"
    save_table(folder.path / "marks.csv", rows)
    assert "1 changed or cleared an earlier one" in write_reports(folder).text()
    assert marks(folder)[0] == "awaiting marks"


def test_a_copy_may_come_back_as_a_workbook(folder, tmp_path):
    workbook, rows = openpyxl.Workbook(), sheet(folder)
    for row in [rows[0], *({**row, "mark": 0.5}.values() for row in rows)]:
        workbook.active.append(list(row))
    workbook.save(tmp_path / "marks.xlsx")
    write_reports(folder, merge=[tmp_path / "marks.xlsx"])
    assert marks(folder) == ["0.5", "0.5"]


def test_two_windows_on_one_answer_both_keep_their_say(folder):
    first, second = Window(folder), Window(folder)
    first.give(A, 2)
    second.give(A, 0)
    assert second.answers[A]["points"] == 2
    assert second.answers[A]["flags"] == [f"{this_user()}, in JupyterLab, gave 0."]
    second.give(A, 0)
    assert marks(folder)[0] == "0"
    assert grades(folder)[A]["notes"] == ""


def test_windows_saving_at_once_lose_nothing(tmp_path):
    students = [f"Fixture {n:02}" for n in range(16)]
    folder = graded(tmp_path, *map(result, students))

    def mark_all(some):
        window = Window(folder)
        return [window.give(student, 1) for student in some]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(mark_all, [students[n::4] for n in range(4)]))
    assert [row["mark"] for row in sheet(folder)] == ["1"] * 16


def test_an_override_needs_a_reason_in_the_view_and_in_the_sheet(folder):
    window = Window(folder, "precision")
    with pytest.raises(CourseError, match="needs a reason"):
        window.give(B, 2)
    with pytest.raises(CourseError, match="from 0 to 3"):
        window.give(B, 4, "Generous.")
    window.give(B, 2, "One name slipped.")
    assert marks(folder, "auto") == ["4", "2"]
    assert "precision overridden (One name slipped.)" in grades(folder)[B]["notes"]
    rows = sheet(folder)
    row_with(rows, "def precision")["comment"] = ""
    save_table(folder.path / "marks.csv", rows)
    assert "give the reason" in write_reports(folder).troubles[0]
    row_with(rows, "def precision")["mark"] = ""
    save_table(folder.path / "marks.csv", rows)
    assert marks(folder, "auto") == ["4", "0"]


def test_a_file_that_could_not_be_graded_can_be_marked_by_hand(folder):
    Window(folder, "precision").give("Fixture D", 3, "Shown in office hours.")
    write_reports(folder)
    assert grades(folder)["Fixture D"]["total"] == "3"


def test_marks_survive_a_regrade_and_are_flagged_where_the_answer_changed(folder):
    Window(folder).give(A, 2)
    Window(folder).give(B, 1)
    Window(folder, "precision").give(B, 1, "Nearly.")
    folder.save(result(A, why="Almost every package is ordinary.  So “never” scores 99%."))
    folder.save(result(B, why="A new answer."))
    assert marks(folder) == ["2", "1"]
    assert grades(folder)[A]["notes"] == ""
    assert "Look again at why." in grades(folder)[B]["notes"]
    assert "Look again at precision." in grades(folder)[B]["notes"]
    rows = sheet(folder)
    row_with(rows, "A new answer")["look again"] = "OK"
    save_table(folder.path / "marks.csv", rows)
    assert marks(folder) == ["2", "1"]
    assert "Look again at why." not in grades(folder)[B]["notes"]


def test_a_mark_given_to_text_that_a_regrade_has_just_replaced_is_flagged(folder):
    window = Window(folder)
    folder.save(result(A, why="A new answer."))
    window.give(A, 2)
    assert window.answers[A]["text"] == "A new answer."
    assert window.answers[A]["flags"] == ["The answer has changed since it was marked."]


def test_a_changed_scheme_caps_marks_and_reports_those_left_over(folder):
    Window(folder).give(A, 2)
    Window(folder, "share").give(A, 0, "Copied from the board.")
    function, _, why = key().questions
    smaller = replace(key(), questions=(function, replace(why, points=1)))
    folder = GradingFolder.create(folder.path, smaller, seed=7)
    assert "Not counted: 1 mark" in write_reports(folder).text()
    assert grades(folder)[A]["why"] == "1"
    assert "It got 2 of 2, and is now worth 1" in grades(folder)[A]["notes"]


@pytest.mark.parametrize("lost", ["marks.csv", "marks-history.jsonl"])
def test_either_file_alone_has_the_marks(folder, lost):
    Window(folder).give(A, 2)
    (folder.path / lost).unlink()
    assert marks(folder) == ["2", "awaiting marks"]


def test_a_save_cut_off_at_any_byte_spoils_no_other(folder):
    Window(folder).give(A, 2, "See {this}")
    path = folder.path / "marks-history.jsonl"
    line = path.read_bytes()
    path.write_bytes(line + b"\n".join(line[:end] for end in range(1, len(line) - 1)))
    Window(folder).give(B, 1)
    (folder.path / "marks.csv").unlink()
    assert marks(folder) == ["2", "1"]


def test_a_locked_sheet_delays_only_the_sheet(folder, monkeypatch):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as excel:
        excel.setattr(book, "write_atomically", refuse)
        assert "open in another program" in Window(folder).give(A, 2)["trouble"][0]
    assert marks(folder)[0] == row_with(sheet(folder), "Almost")["mark"] == "2"


def test_a_markers_own_column_is_kept_in_a_copy(folder):
    save_table(folder.path / "marks.csv", [row | {"mine": "ask"} for row in sheet(folder)])
    assert "marks-edited-1.csv" in write_reports(folder).text()
    assert table(folder.path / "marks-edited-1.csv")[0]["mine"] == "ask"


def test_newer_versions_are_refused(folder):
    save_table(folder.path / "marks.csv", [r | {"id": "v3" + r["id"][2:]} for r in sheet(folder)])
    with pytest.raises(CourseError, match="newer version"):
        write_reports(folder)
    (folder.path / "marks.csv").unlink()
    (folder.path / "marks-history.jsonl").write_text(json.dumps({"version": 3}), "utf-8")
    with pytest.raises(CourseError, match="newer version"):
        write_reports(folder)
