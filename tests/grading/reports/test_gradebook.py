"""`course gradebook`: who is who across grading folders, and what their row says."""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from course_lib.cli import main
from course_lib.grading.reports.reports import write_reports
from tests.grading.classroom import COLUMN, LMSS, gradebook, make_class, write_download
from tests.grading.graded import RECALL, save_table, table
from tests.grading.lms.downloads import change, grade, settle, work, worksheet

FOUR, THREE, ZERO = work(), work(share=0.1), work(function=RECALL, share=0.6)
ONE, TWO = "hw1 (out of 6)", "hw2 (out of 6)"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def folder(name, files, roster=None, **options):
    return grade(Path(name), files, roster, **{"assignment": name, **options})


def joined(*folders):
    assert main(["gradebook", *(folders or ("hw1", "hw2")), "--out", "term.csv"]) == 0
    return table(Path("term.csv"))


def marks(rows):
    return sorted((row["student"], row[ONE], row[TWO]) for row in rows)


def moodle(**work_of):
    return {f"{who}_assignsubmission_file/w.ipynb": content for who, content in work_of.items()}


@pytest.mark.parametrize("systems", [*zip(LMSS, LMSS, strict=True), ("canvas", "moodle")], ids=str)
def test_a_class_with_namesakes_has_one_row_each(systems):
    students = make_class(14)
    for name, lms in zip(("hw1", "hw2"), systems, strict=True):
        download = write_download(
            Path("d.zip"), lms, students, lambda s, _: THREE if s.number % 2 else FOUR
        )
        column = None if lms == "moodle" else COLUMN
        made = folder(name, download, gradebook(lms, students), column=column)
        if lms == "brightspace":
            lines = [f"{s.name} ({s.lms_id}-777),{s.username}\n" for s in students[:2]]
            (made.path / "matches.csv").write_text("submission,who\n" + "".join(lines), "utf-8")
    rows = joined()
    found = {(row.get("username") or row["email"])[:7]: (row[ONE], row[TWO]) for row in rows}
    assert len(rows) == len(students)
    assert found == {
        s.username: (str(4 - s.number % 2) if s.attempts else "missing",) * 2 for s in students
    }
    assert not any(row["notes"] for row in rows)


def test_moodles_numbers_change_hands_and_a_group_is_its_members():
    first = worksheet((1, "Twin", "a@x", ""), (2, "Twin", "b@x", ""), (3, "Cy", "c@x", ""))
    folder("hw1", moodle(Twin_1=FOUR, Twin_2=THREE, Cy_3=ZERO), first)
    second = worksheet(
        (1, "Di", "c@x", "Owls"), (2, "Twin", "a@x", "Owls"), (3, "Twin", "b@x", "L")
    )
    folder("hw2", moodle(Owls_9=THREE, L_8=FOUR), second)
    rows = {row["email"]: (row[ONE], row[TWO], row["total"], row["notes"]) for row in joined()}
    assert rows == {
        "a@x": ("4", "3", "7", ""),
        "b@x": ("3", "4", "7", ""),
        "c@x": ("0", "3", "3", "Also under the name Di."),
    }


def test_with_names_alone_namesakes_stay_apart_and_it_is_said(capsys):
    folder("hw1", moodle(Twin_1=FOUR, Twin_2=THREE, Ann_3=FOUR))
    folder("hw2", moodle(Twin_3=FOUR, Ann_1=THREE))
    rows = joined()
    assert marks(rows) == [
        ("Ann", "4", "3"),
        ("Twin", "3", "not found"),
        ("Twin", "4", "not found"),
        ("Twin", "not found", "4"),
    ]
    assert rows[0]["notes"] == "Joined by name alone."
    assert rows[3]["notes"] == "May be the same person as Twin (1) in hw1 or Twin (2) in hw1."
    assert "Check who is who on 3 rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    "names",
    [
        ("twin_{}_7{}_w.ipynb", "twin_LATE_{}_8{}_w.ipynb"),
        (
            "{}-70 - Twin - May {}, 2025 105 PM/w.ipynb",
            "{}-80 - Twin - May {}, 2025 105 PM/w.ipynb",
        ),
        (
            "A_t{}_attempt_2025-10-0{}-10-22-00_w.ipynb",
            "B_t{}_attempt_2025-11-0{}-10-22-00_w.ipynb",
        ),
    ],
    ids=["canvas", "brightspace", "blackboard"],
)
def test_the_downloads_own_ids_keep_namesakes_apart(names):
    folder("hw1", {names[0].format(1, 1): FOUR, names[0].format(2, 2): ZERO})
    folder("hw2", {names[1].format(1, 2): THREE, names[1].format(2, 1): FOUR})
    assert sorted((r[ONE], r[TWO], r["notes"]) for r in joined()) == [
        ("0", "4", ""),
        ("4", "3", ""),
    ]


def test_anonymous_participants_are_joined_to_nobody():
    for name in ("hw1", "hw2"):
        folder(name, moodle(Participant_1=FOUR), "Identifier,Grade\nParticipant 1,\n")
    assert [(row["student"], row["notes"]) for row in joined()] == [
        ("Participant 1", "Anonymous in hw1."),
        ("Participant 1", "Anonymous in hw2."),
    ]


def test_one_name_with_two_ids_is_two_rows_that_point_at_each_other():
    folder("hw1", {"twin_1_71_w.ipynb": FOUR})
    folder("hw2", {"twin_2_72_w.ipynb": FOUR})
    assert [row["notes"][-9:] for row in joined()] == ["twin (2).", "twin (1)."]


def test_an_id_that_is_only_a_row_number_joins_nobody():
    files = {"Ann.ipynb": FOUR, "Bob.ipynb": ZERO}
    folder("hw1", files, "ID,Name\n1,Ann\n2,Bob\n")
    folder("hw2", files, "ID,Name\n1,Bob\n2,Ann\n")
    rows = joined()
    assert len(rows) == 4
    assert all("May be the same person" in row["notes"] for row in rows)


def test_a_file_named_with_a_username_or_the_assignment():
    folder("hw1", {"a1.ipynb": FOUR, "Bo B.ipynb": ZERO}, "Name,Username\nAnn,a1\nBo B,b2\n")
    folder("hw2", {"A1.ipynb": THREE, "hw2_b_bo.ipynb": FOUR})
    assert marks(joined()) == [("Ann", "4", "3"), ("Bo B", "0", "4")]


def test_an_unmatched_submission_is_nobodys_until_it_is_settled():
    book = "Name,Username\nTwin,t1\nTwin,t2\n"
    folder("hw1", {"t1.ipynb": FOUR, "t2.ipynb": THREE}, book)
    second = folder("hw2", {"Twin.ipynb": FOUR}, book)
    rows = joined()
    assert [row[TWO] for row in rows] == ["not matched", "not matched", "4"]
    assert "Could be Twin (t1) or Twin (t2)" in rows[2]["notes"]
    settle(second, "Twin", "t2")
    assert marks(joined()) == [("Twin", "3", "4"), ("Twin", "4", "missing")]


def test_what_is_not_a_mark_is_never_a_zero(capsys):
    book = "Name,ID,hw1\nA,1,\nB,2,\nC,3,\nD,4,EX\nE,5,\n"
    folder(
        "hw1",
        {"A.pdf": "", "B.ipynb": work("Few are fragile."), "E.ipynb": ZERO},
        book,
        column="hw1",
    )
    columns = ONE, "total", "max", "incomplete"
    assert [[row[name] for name in columns] for row in joined("hw1")] == [
        ["could not be graded", "", "6", "hw1 (could not be graded)"],
        ["4 so far", "4", "6", "hw1 (awaiting marks)"],
        ["missing", "", "6", "hw1 (missing)"],
        ["excused", "", "0", ""],
        ["0", "0", "6", ""],
    ]
    assert "1 could not be graded, 1 awaiting marks, 1 missing" in capsys.readouterr().out


def test_a_mistake_recurs_across_questions_or_assignments():
    once = work(share=0.6)
    folder("hw1", {"A.ipynb": ZERO, "B.ipynb": once, "C.ipynb": once})
    folder("hw2", {"A.ipynb": FOUR, "B.ipynb": once, "C.ipynb": THREE})
    assert [row["recurring mistakes"] for row in joined()] == [
        "“Recall for precision” ×2 (hw1: precision, share).",
        "“Recall for precision” ×2 (hw1: share; hw2: share).",
        "",
    ]


def test_sections_share_a_column_and_nothing_counts_twice():
    folder("one", {"A.ipynb": FOUR, "C.ipynb": FOUR}, assignment="hw1")
    folder("two", {"B.ipynb": THREE, "C.ipynb": ZERO}, assignment="hw1")
    rows = joined("one", "two", "./one/../one")
    assert [(row[ONE], row["total"]) for row in rows] == [("4", "4"), ("3", "3"), ("4 or 0", "")]


def test_a_name_is_no_formula():
    folder("hw1", {"=1+1.ipynb": FOUR})
    assert joined("hw1")[0]["student"] == "'=1+1"


def test_only_its_own_untouched_file_is_replaced(capsys):
    made = folder("hw1", {"A.ipynb": FOUR})
    joined("hw1")
    made.save(replace(made.result("A"), student="B", file_stem="B", identity={}))
    assert len(joined("hw1")) == 2
    for name, why in [("term.csv", "has been edited"), ("lms.csv", "was not written by")]:
        Path(name).write_bytes(b"Mine")
        assert main(["gradebook", "hw1", "--out", name]) == 2
        assert (why in capsys.readouterr().err, Path(name).read_bytes()) == (True, b"Mine")


@pytest.mark.parametrize(
    ("words", "why"), [("hw1 --out t.xlsx", "is a CSV"), ("hw1 . --out t.csv", "not a grading")]
)
def test_bad_arguments(words, why, capsys):
    folder("hw1", {"A.ipynb": FOUR})
    assert main(["gradebook", *words.split()]) == 2
    assert why in capsys.readouterr().err
    assert not list(Path().glob("t.*"))


def test_a_folder_from_the_release():
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/formats-1.zip") as archive:
        archive.extractall()
    rows = joined("graded")
    assert sorted(row["total"] for row in rows) == ["3", "3", "4", "5"]
    assert len({row["username"] for row in rows}) == 4


def test_changes_after_the_deadline_count(capsys):
    files = {"a_LATE_1_71_w.ipynb": FOUR, "b_2_72_w.ipynb": ZERO, "c_LATE_3_73_w.ipynb": FOUR}
    made = folder("hw1", files)
    rows = ["accept,share,,0.6,", "late penalty,,,1 mark a day,", "handed in,,a_1,30 hours late,"]
    change(made, *rows, "adjust,,b_2,2,Agreed")
    assert [(row[ONE], row["incomplete"], row["recurring mistakes"]) for row in joined("hw1")] == [
        ("2", "", ""),
        ("3", "", ""),
        ("4 so far", "hw1 (lateness unknown)", ""),
    ]
    change(made, "adjust,,nobody,2,Agreed")
    assert main(["gradebook", "hw1", "--out", "other.csv"]) == 2
    assert "nobody" in capsys.readouterr().err


def test_a_mark_that_cannot_be_read_is_named(capsys):
    write_reports(folder("hw1", {"A.ipynb": work("Few are fragile.")}))
    save_table(Path("hw1/marks.csv"), [r | {"mark": "two"} for r in table(Path("hw1/marks.csv"))])
    assert main(["gradebook", "hw1", "--out", "term.csv"]) == 1
    assert "hw1: marks.csv" in capsys.readouterr().out
