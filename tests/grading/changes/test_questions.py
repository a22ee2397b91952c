"""A is right, with 4 of 6 so far; B wrote recall; C wrote no explanation; D's file is empty."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from course_lib.cli import main
from course_lib.grading.final.totals import final_totals
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.result import Answer, Findings, Result
from course_lib.grading.store import GradingFolder
from course_lib.judging.judge import judge_all
from course_lib.judging.key import AnswerKey, Diagnosis, MistakeKey, QuestionKey
from course_lib.judging.observe import observe
from course_lib.support.errors import CourseError
from tests.grading.changes.changing import change, column, page, rows_of
from tests.grading.graded import CRITERION, MODEL, RECALL, Window, graded, grades, result, table

SWAPPED, PERCENT = Diagnosis("Swapped", "Swapped."), Diagnosis("A percentage", "Times 100.")
CHOICE = QuestionKey(
    "pick", "choice", "Pick", 2, expected=["A", "1"], mistakes=(MistakeKey(SWAPPED, ("B", "2")),),
    options={"A": "Recall", "B": "Precision", "C": "Accuracy"},
    reasons={"1": "Misses", "2": "Alarms"},
)  # fmt: skip


def answered(path, question, *answers, editions=()):
    """A class of one question. An answer is its values and, with own numbers, then its slot."""
    key = AnswerKey("01_fixture", "Fixture", (question,), editions)
    folder = GradingFolder.create(path, key, seed=1)
    for number, answer in enumerate(answers):
        slots = {question.name: answer[-1]} if question.variants else {}
        seen = observe(question.probe(), dict(zip(question.names, answer, strict=False)))
        (verdict,) = judge_all(key.in_slots(slots), {question.name: seen}, {})
        findings = Findings({question.name: Answer(verdict)}, slots=slots)
        folder.save(Result(f"Fixture {number}", f"s{number}", findings))
    return folder


def test_the_file_is_written_once_and_each_example_in_it_works(folder):
    path = folder.path / "changes.csv"
    rows = rows_of(path)
    assert column(folder) == ["4", "0", "4", ""]
    examples = [row for row in rows[2:] if any(row[1:])]
    assert len(examples) == 15
    for row in (row for row in examples if "QUESTION" not in row):
        text = ",".join(row)[2:].replace("STUDENT", "Fixture A")
        text = text.replace("TITLE OF A MISTAKE", "Recall for precision")
        assert change(folder, text, "handed in,,everyone,on time,").complete
    assert len(rows_of(path)) == 3


def test_a_number_is_accepted_within_the_tolerance_and_undone_by_deleting_its_row(tmp_path):
    shares = [0.6, 0.6004, "'3/5'", "[0.6]", 0.61, "'0,6'", "..."]
    folder = graded(tmp_path, *(result(f"Fixture {n}", share=x) for n, x in enumerate(shares)))
    said = change(folder, 'accept,share,,"0,6",It was <ambiguous>', "accept,A share,,0.1,").text()
    assert column(folder, "share") == ["1", "1", "1", "1", "0", "0", "0"]
    assert "line 2: share accepts 0.6, which helps 4 students." in said
    assert "line 3: share accepts 0.1, which helps nobody." in said
    assert "accepted this answer. It was <ambiguous>" in page(folder, "Fixture 0")
    assert "Recall for precision" not in page(folder, "Fixture 0")
    assert "ambiguous" not in page(folder, "Fixture 4")
    change(folder)
    assert set(column(folder, "share")) == {"0"}


@pytest.mark.parametrize("typed", ['"[0.5, 2, nan]"', '"0,5; 2; undefined"', "0.5 2 nan"])
def test_a_list_is_accepted(tmp_path, typed):
    question = QuestionKey("three", "number", "Three", 1, expected=[1, 2, 3], length=3)
    nan = float("nan")
    folder = answered(tmp_path, question, [(0.5, 2, nan)], [[2, 0.5, nan]], [0.5])
    assert change(folder, f"accept,three,,{typed},").complete
    assert column(folder) == ["1", "0", "0"]


def test_a_mistake_is_accepted_in_one_question_only(folder):
    summary = change(folder, "accept,precision,,recall for Precision,")
    assert (column(folder, "precision")[1], column(folder, "share")[1]) == ("3", "0")
    assert [*summary.tally.mistakes()[0].questions] == ["share"]
    assert summary.tally.totals == [4, 3, 4]


def test_a_function_that_also_crashes_on_0_over_0_needs_both_accepted(tmp_path):
    folder = graded(
        tmp_path, result("Fixture A", RECALL.replace("hits /", "0 / sum(y_pred) + hits /"))
    )
    titles = [one.title for one in next(folder.results()).answers["precision"].verdict.mistakes]
    rows = [f"accept,precision,,{title}," for title in titles]
    assert len(rows) == 2
    for row in rows:
        assert "1 more made another mistake as well" in change(folder, row).text()
        assert column(folder, "precision") == ["0"]
    change(folder, *rows)
    assert column(folder, "precision") == ["3"]


@pytest.mark.parametrize(("together", "marks"), [(True, "0"), (False, "1")])
def test_of_two_faults_at_once_both_must_be_accepted(tmp_path, together, marks):
    one = result("Fixture A", share=60)
    verdict = replace(one.answers["share"].verdict, mistakes=(SWAPPED, PERCENT), together=together)
    answers = one.answers | {"share": Answer(verdict)}
    folder = graded(tmp_path, replace(one, outcome=Findings(answers)))
    change(folder, "accept,share,,Swapped,")
    assert column(folder, "share") == [marks]
    change(folder, "accept,share,,Swapped,", "accept,share,,A percentage,")
    assert column(folder, "share") == ["1"]


@pytest.mark.parametrize(
    ("value", "marks"),
    [
        ("b", "2 1 1 1 0"),
        ("Precision", "2 1 1 1 0"),
        ("B because 2", "0 2 1 0 0"),
        ("reason 2", "0 0 2 0 0"),
        ("Swapped", "2 2 2 1 0"),
    ],
)
def test_an_option_and_its_reason_each_earn_half(tmp_path, value, marks):
    folder = answered(tmp_path, CHOICE, ["B", 1], ["B", 2], ["A", 2], ["B", ...], ["C", 2])
    said = change(folder, f"accept,pick,,{value},").text()
    assert column(folder) == marks.split()
    assert ("only half marks for 2," in said) == (marks == "2 1 1 1 0")


def test_shuffled_options_are_accepted_by_their_words_and_never_by_letter(tmp_path):
    options = {"A": "Precision", "B": "Accuracy", "C": "Recall"}
    question = QuestionKey.among([CHOICE, replace(CHOICE, options=options, expected=["C", "1"])])
    folder = answered(tmp_path, question, ["B", 1, 0], ["B", 1, 1], ["A", 1, 1])
    assert "not the same option" in change(folder, "accept,pick,,B,").troubles[0]
    assert change(folder, "accept,pick,,Precision,").complete
    assert column(folder) == ["2", "0", "2"]


def test_own_numbers_are_accepted_by_mistake_and_never_by_value(tmp_path):
    question = QuestionKey.among(
        QuestionKey(
            "x", "number", "X", 1, expected=right, mistakes=(MistakeKey(SWAPPED, (wrong,)),)
        )
        for right, wrong in [(17, 29), (41, 53)]
    )
    folder = answered(tmp_path, question, [29, 0], [53, 1], [29, 1])
    assert "own numbers in x, so name a mistake" in change(folder, "accept,x,,29,").troubles[0]
    change(folder, "accept,x,,Swapped,")
    assert column(folder) == ["1", "1", "0"]


def test_a_question_that_is_given_awaits_nobody_and_its_marks_come_back(folder):
    Window(folder).give("Fixture A", 0.5, "Thin.")
    summary = change(folder, "give,why,,,Not covered in class")
    assert column(folder, "why") == ["2", "2", "2", ""]
    assert column(folder) == ["6", "2", "6", ""]
    assert (summary.tally.unmarked, table(folder.path / "marks.csv")) == (0, [])
    assert [student for student, *_ in summary.tally.concerns] == ["Fixture D"]
    assert not any(one["awaiting"] or one["flags"] for one in Window(folder).answers.values())
    assert "full marks for this question. Not covered in class" in page(folder, "Fixture C")
    assert "Almost every package" in page(folder, "Fixture A")
    assert "Marker's comment Thin." in page(folder, "Fixture A")
    Window(folder, "share").give("Fixture D", 1, "From the PDF.")
    write_reports(folder)
    assert column(folder)[3] == "3"
    change(folder)
    assert column(folder, "why")[:3] == ["0.5", "awaiting marks", "0"]


def test_a_dropped_question_is_gone_from_marks_and_maximum(folder):
    Window(folder).give("Fixture A", 1)
    summary = change(folder, "drop,why,,,It had a typo", "drop,share,,,")
    assert (column(folder), set(column(folder, "why"))) == (["3", "0", "3", ""], {""})
    assert set(column(folder, "max") + column(folder, "auto_max")) == {"3"}
    assert (summary.tally.unmarked, table(folder.path / "marks.csv")) == (0, [])
    assert [*summary.tally.questions] == ["precision"] and "Not counted" not in summary.text()
    assert "“Why accuracy fails”, was dropped for everyone. It had a typo" in page(
        folder, "Fixture A"
    )
    assert "Almost every package" not in page(folder, "Fixture A")
    assert (
        "no marks to earn"
        in change(folder, *(f"drop,{q},,," for q in ("why", "share", "precision"))).troubles[0]
    )
    change(folder)
    assert column(folder)[0] == "5"


def test_a_view_that_is_open_follows_the_changes(folder):
    window = Window(folder)
    change(folder, "drop,share,,,", "give,why,,,")
    listed = window.desk.open("why")["questions"]
    assert [(one["name"], one["todo"]) for one in listed] == [("why", 0), ("precision", 0)]


def test_a_question_worth_nothing_keeps_its_marks_and_feedback(folder):
    change(folder, "worth nothing,precision,,,")
    row = grades(folder)["Fixture A"]
    assert [row[name] for name in ("precision", "auto", "total", "max")] == ["3", "1", "1", "3"]
    assert "does not count in anyone's total" in page(folder, "Fixture B")
    assert "def precision" in page(folder, "Fixture B")


@pytest.mark.parametrize("row", ["accept,share,,0.6,", "give,share,,,"])
def test_an_override_stands_and_is_flagged_if_it_is_now_the_lower(tmp_path, row):
    folder = graded(tmp_path, result("Fixture A", share=0.6), result("Fixture B", share=0.6))
    window = Window(folder, "share")
    window.give("Fixture A", 0.5, "Half.")
    window.give("Fixture B", 1, "Fair.")
    summary = change(folder, row)
    assert column(folder, "share") == ["0.5", "1"]
    ((student, _, why),) = summary.tally.concerns
    assert student == "Fixture A" and "would give it 1, but the override of 0.5 stands" in why
    Window(folder, "share").give("Fixture A", 0.5, "Half.")
    summary = write_reports(folder)
    assert not summary.tally.concerns and "override still stands for Fixture A." in summary.text()


@pytest.mark.parametrize("which", ["1", "names the"])
def test_a_criterions_points_mark_again_those_who_were_ticked(folder, which):
    Window(folder).tick("Fixture A", 0)
    Window(folder).give("Fixture B", 1)
    summary = change(folder, f"criterion,why,,{which} = 2.5,It mattered most")
    assert (column(folder, "why"), column(folder, "max")[0]) == (["2.5", "1", "0", ""], "7.5")
    assert [student for student, *_ in summary.tally.concerns] == ["Fixture B", "Fixture D"]
    assert {row["out of"] for row in table(folder.path / "marks.csv")} == {"3.5"}
    assert f"Met {CRITERION} 2.5 of 2.5 ✗ Missed Gives a cure 0 of 1" in page(folder, "Fixture A")
    assert CRITERION not in page(folder, "Fixture B") and MODEL not in page(folder, "Fixture A")
    assert [total.total for total in final_totals(GradingFolder(folder.path))] == [6.5, 1, 4, None]
    write_reports(folder)  # which reads the new sum back from marks.csv
    change(folder, f"criterion,why,,{which} = 3,")
    assert column(folder, "why")[0] == "3"


@pytest.mark.parametrize("row", ["rubric,,,private,", "rubric,why,,Private,", "rubrik,,,private,"])
def test_a_private_rubric_stays_private_even_if_its_row_is_bad(folder, row):
    Window(folder).tick("Fixture A", 0)
    change(folder, row, "criterion,why,,Names = 2,")
    assert "1 of 2 criteria met" in page(folder, "Fixture A")
    assert "Names" not in page(folder, "Fixture A")


def test_a_released_folder_keeps_its_rubric_private_and_its_changes_through_a_regrade(
    tmp_path, monkeypatch
):
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/formats-1.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    folder = GradingFolder(Path("graded"))
    written = next(one for one in folder.key.questions if one.kind == "written")
    change(folder, f"give,{written.name},,,")
    before = column(folder)
    shutil.rmtree("graded/results")
    assert (
        main(["grade", "solutions/00_start_here.ipynb", "submissions.zip", "--out", "graded"]) == 0
    )
    assert column(folder) == before and set(column(folder, written.name)) == {f"{written.points:g}"}
    assert not GradingFolder(folder.path).rubric_shown


@pytest.mark.parametrize(
    ("row", "cure"),
    [
        ("acept,share,,0.6,", "Did you mean accept"),
        ("accept,shar,,0.6,", "precision, share, why"),
        ("accept,share,,60%,", "with no %"),
        ("accept,share,,03-May,", "Give a number"),
        ("accept,share,,0,6,Typed in an editor", "quotation marks"),
        ("accept,precision,,Recal,", "Recall for precision"),
        ("accept,why,,Anything,", "marked by a person"),
        ("give,share,Fixture A,,", "use “adjust”"),
        ("drop,precision,,,", "line 2 has “give”"),
        ("criterion,why,,3 = 1,", "2: Gives a cure"),
        ("criterion,why,,2,", "like 2 = 1.5"),
        ("criterion,share,,1 = 1,", "has no rubric"),
        ("adjust,,Fixture A,1,", "needs a reason"),
        ("adjust,,Fixtur A,1,Why", "Did you mean Fixture A"),
        ("adjust,,Fixture A,20,Why", "at most 6"),
        ("late penalty,,,10%,", "10% a day"),
        ("late cap,,,0.5,", "10% or 2 marks"),
        ("due,,,3/1/2027 23:59,", "3 January 2027 or 1 March 2027"),
        ("extension,,Fixture A,2,Ill", "2 days"),
        ("extension,,Fixture A,3 March 2027,Ill", "Add a row “due”"),
    ],
)
def test_a_bad_row_is_named_with_its_line_and_the_good_ones_count(folder, capsys, row, cure):
    trouble = change(folder, "give,precision,,,", row).troubles[0]
    assert trouble.startswith("changes.csv, line 3: ") and cure in trouble
    assert column(folder) == ["4", "3", "4", ""]
    assert (folder.path / "changes.csv").read_text(encoding="utf-8").endswith(f"{row}\n")
    assert main(["mark", str(folder.path), "--no-launch"]) == 1
    with pytest.raises(CourseError, match="line 3"):
        final_totals(GradingFolder(folder.path))


def test_an_empty_file_is_not_taken_for_no_changes(folder):
    (folder.path / "changes.csv").write_bytes(b"")
    assert "changes.csv is empty" in write_reports(folder).troubles[0]


def test_a_newer_file_is_refused(folder):
    with pytest.raises(CourseError, match="newer version"):
        change(folder, "version,,,2,")


def test_the_file_as_a_european_excel_saves_it(folder):
    text = "Änderungen\r\n\r\nValue;Change;Student;Question;Reason;Me\r\n0,6;Accept;;share;;x\r\n"
    text += "-12,50 %;adjust;fixture a;;Trop tôt, désolé;\r\n;;;;;\r\n"
    (folder.path / "changes.csv").write_bytes(text.encode("cp1252"))
    assert write_reports(folder).complete
    assert column(folder) == ["3.25", "1", "4", ""]
    assert "Adjusted down by 0.75 marks. Trop tôt, désolé" in page(folder, "Fixture A")
