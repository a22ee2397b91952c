"""Files that were cut short: the damage is named, and no mark is lost or changed."""

import pytest

from course_lib.cli import main
from course_lib.grading.marks.mark import this_user
from course_lib.grading.reports.reports import write_reports
from tests.grading.graded import Window, grades, result, row_with, save_table, table

A, B = "Fixture A", "Fixture B"
COMMENT = "Très bien mais court"


def given(folder):
    return [
        (Window(folder).answers[s]["points"], Window(folder).answers[s]["comment"]) for s in (A, B)
    ]


@pytest.mark.parametrize("spare", [True, False], ids=["spare", "no spare"])
@pytest.mark.parametrize("lines", [0, 0.5, 2, 2.9, 3.5])
def test_a_history_cut_short(folder, capsys, lines, spare):
    for student, points in [(A, 0), (B, 1), (A, 2), (B, None)]:
        Window(folder).give(student, points)
    path = folder.path / "marks-history.jsonl"
    whole, n = path.read_bytes().splitlines(keepends=True), int(lines)
    path.write_bytes(b"".join(whole[:n]) + whole[n][: int(len(whole[n]) * (lines - n))])
    if not spare:
        (folder.path / ".marks-history.spare").unlink()
    refresh = ["mark", str(folder.path), "--no-launch"]
    assert main(refresh) == 1
    assert "marks-history.jsonl was cut short" in capsys.readouterr().out
    assert main(refresh) == 0
    assert given(folder) == [(2, ""), (None, "")]
    assert grades(folder)[A]["notes"] == ""


def test_both_histories_without_their_last_line_break(folder):
    Window(folder).give(A, 2)
    for name in ("marks-history.jsonl", ".marks-history.spare"):
        (folder.path / name).write_bytes((folder.path / name).read_bytes().rstrip())
    Window(folder).give(B, 1)
    (folder.path / "marks.csv").unlink()
    assert given(folder) == [(2, ""), (1, "")]


def test_a_mark_put_back_from_the_sheet_keeps_its_flag(folder):
    Window(folder).give(A, 2)
    folder.save(result(A, why="A new answer."))
    write_reports(folder)
    for name in ("marks-history.jsonl", ".marks-history.spare"):
        (folder.path / name).unlink()
    assert "marks-history.jsonl was missing" in write_reports(folder).text()
    assert "has changed since it was marked" in grades(folder)[A]["notes"]


def test_a_sheet_from_another_copy_of_the_folder_is_a_rival_and_no_damage(folder):
    Window(folder).give(A, 2)
    rows = table(folder.path / "marks.csv")
    one = row_with(rows, "Almost")
    one.update(mark="1", id=one["id"][:-12] + "b" * 12)
    save_table(folder.path / "marks.csv", rows)
    assert write_reports(folder).complete
    assert grades(folder)[A]["why"] == "2"
    assert f"{this_user()}, in marks.csv, gave 1" in grades(folder)[A]["notes"]


@pytest.mark.parametrize(
    "columns",
    [("id", "mark", "comment", "question"), ("id", "comment", "mark"), ("comment", "mark", "id")],
    ids=" ".join,
)
def test_a_sheet_cut_at_any_byte_of_its_last_row(folder, columns):
    for student in (A, B):
        Window(folder).give(student, 1.5, COMMENT)
    path, history = folder.path / "marks.csv", folder.path / "marks-history.jsonl"
    save_table(path, [{name: row[name] for name in columns} for row in table(path)])
    content, before = path.read_bytes().rstrip(), history.read_bytes()
    for end in range(content.rindex(b"\n") + 2, len(content) - len("why")):
        path.write_bytes(content[:end])
        (trouble,) = write_reports(folder).troubles
        assert trouble.startswith("marks.csv, line 3")
        assert history.read_bytes() == before


def test_a_short_row_clears_nothing_but_may_leave_out_empty_cells(folder):
    Window(folder).give(A, 2)
    path = folder.path / "marks.csv"
    a, b = (row_with(table(path), text)["id"] for text in ("Almost", "imbalance"))
    path.write_text(f"id,mark,comment\n{b},1\n{a}\n", encoding="utf-8")
    (trouble,) = write_reports(folder).troubles
    assert trouble.startswith("marks.csv, line 3: this row stops early")
    assert given(folder) == [(2, ""), (1, "")]


def test_a_whole_sheet_needs_no_last_line_break(folder):
    path = folder.path / "marks.csv"
    save_table(path, [row | {"mark": "1"} for row in table(path)])
    path.write_bytes(path.read_bytes().rstrip())
    assert write_reports(folder).complete
    assert given(folder) == [(1, ""), (1, "")]
