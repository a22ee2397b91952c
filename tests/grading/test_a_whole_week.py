"""A simulated class of 300, from the LMS's download to the marks and feedback that it takes back.

The three markers work at their own pages in a browser. Every final mark is worked out here again,
from the automatic marks, the keys that were pressed and the rows of changes.csv.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import groupby

import numpy as np
import pytest
from bs4 import BeautifulSoup

import course_lib as cl
from course_lib.cli import main
from course_lib.grading.marks.journal import Journal
from tests.grading import classroom, cohort
from tests.grading.graded import table
from tests.grading.lms.importers import canvas_delivers, imported, moodle_delivers
from tests.grading.view.markers import answers_of, merge, page_of

ASSIGNMENT, WRITTEN, ACCEPTED = "01_confusion_matrix", "to_the_manager", "crack_recall"
GENEROSITY = {"Marker One": 0.7, "Marker Two": 0.7, "Marker Harsh": 0.45}
CRITERIA = (2, 1, 1, 1)  # once changes.csv has doubled the first
RING = range(100, 111)  # the ten of them who hand in work hand in the same notebook
OTHER_READING = f"{ACCEPTED} = 21 / 35"


def text_of(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def mark_at_the_page(page, graded, marker):
    """Returns which criteria were ticked for each text, and the file that is sent back."""
    rng, ticked, keys = random.Random(marker), {}, ""
    for _, same in groupby(answers_of(graded, marker), key=lambda answer: answer["twin"]):
        met = [rng.random() < GENEROSITY[marker] for _ in CRITERIA]
        ticked[" ".join(next(same)["text"].split())] = met
        keys += ("".join(key for key, is_ in zip("asdf", met, strict=True) if is_) or "x") + "\n"
    page.goto(page_of(graded, marker).as_uri())
    page.locator(".rubric button").first.wait_for()
    page.keyboard.type(keys)
    page.locator(".count", has_text="All done").wait_for()
    with page.expect_download() as event:
        page.locator("#download").click()
    event.value.save_as(sent := graded.parent / event.value.suggested_filename)
    return ticked, sent


def answer_in(work, question):
    names = {"cl": cl, "np": np}
    with suppress(Exception):  # as a few students' cells do
        exec(work[question], names)
    return names.get(question)


@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_a_class_of_300_from_download_to_upload(lms, page, tmp_path, capsys):
    graded, students = tmp_path / "graded", classroom.make_class(300)
    works = dict(zip(students, cohort.honest_class(ASSIGNMENT, 300, seed=16), strict=True))
    for student in students:
        if student.number in RING:
            works[student] = works[students[RING[0] - 1]]
        elif student.number % 10 == 0:
            works[student] = works[student] | {ACCEPTED: OTHER_READING}
    handed_in = [student for student in students if student.attempts]
    late = [student for student in handed_in if student.late]
    download, export = tmp_path / "submissions.zip", tmp_path / "export.csv"
    classroom.write_download(
        download, lms, students, lambda student, _: cohort.notebook(ASSIGNMENT, works[student])
    )
    export.write_bytes(classroom.gradebook(lms, students))

    def rows():
        found = table(graded / "grades.csv")
        by_id = {int(re.findall(r"\d+", row["student"])[-1]): row for row in found}
        return {student: by_id[student.lms_id] for student in handed_in}

    def refresh(*changes):
        with (graded / "changes.csv").open("a", encoding="utf-8") as file:
            file.writelines(f"{row}\n" for row in changes)
        capsys.readouterr()
        return merge(graded), capsys.readouterr().out

    # Monday: grade, and deal the written answers.
    solution = cohort.ROOT / "solutions" / f"{ASSIGNMENT}.ipynb"
    grade = ["grade", str(solution), str(download), "--out", str(graded), "--roster", str(export)]
    assert main([*grade, *["--column", classroom.COLUMN] * (lms == "canvas")]) == 0
    automatic = rows()
    results = {path: path.read_bytes() for path in (graded / "results").iterdir()}
    assert main(["split", str(graded), *GENEROSITY]) == 0

    # Tuesday to Thursday: three people mark.
    ticked, sent = {}, []
    for marker in GENEROSITY:
        theirs, file = mark_at_the_page(page, graded, marker)
        assert ticked.keys().isdisjoint(theirs)
        ticked |= theirs
        sent.append(file)
    assert merge(graded, *sent) == 0
    shares = Counter(mark.marker for mark in Journal(graded).marks)
    assert shares.keys() == GENEROSITY.keys() and min(shares.values()) > 70

    # Friday: second thoughts, and the late work.
    extended, adjusted = late[0], handed_in[4]
    status, said = refresh(
        f"accept,{ACCEPTED},,0.6,The table could be read both ways",
        f"criterion,{WRITTEN},,1 = 2,",
        "late penalty,,,10% a day,",
        f"extension,,{automatic[extended]['student']},1 day,Agreed on Monday",
        f"adjust,,{automatic[adjusted]['student']},-1,A part was missing",
    )
    if lms == "canvas":  # its download says that work is late, and not how late
        assert automatic[late[1]]["student"] in said and "handed in" in said
        status, said = refresh(
            *(f"handed in,,{automatic[s]['student']},2 hours late," for s in late)
        )
    assert status == 0, said
    assert {path: path.read_bytes() for path in results} == results

    most, final, deserved = 26, rows(), {}
    for student in handed_in:
        met = ticked.get(" ".join(str(answer_in(works[student], WRITTEN)).split()), [False] * 4)
        total = float(automatic[student]["auto"])
        total += sum(p for p, is_ in zip(CRITERIA, met, strict=True) if is_)
        total += answer_in(works[student], ACCEPTED) == pytest.approx(0.6)
        total = max(0, total - 0.1 * most * (student.late and student != extended))
        deserved[student] = total - (student == adjusted)
    assert {s: float(row["total"]) for s, row in final.items()} == pytest.approx(deserved)

    column = {"canvas": f"{classroom.COLUMN} (71)", "moodle": "Grade"}[lms]
    cells = imported(lms, (graded / "upload-marks-only.csv").read_bytes())
    uploaded = {int(who.split()[-1]): float(mark) for (who, _), mark in cells.items() if who}
    assert {title for _, title in cells} == {column}
    scaled = {s.lms_id: mark * classroom.OUT_OF[lms] / most for s, mark in deserved.items()}
    assert uploaded == pytest.approx(scaled, abs=0.0051)

    if lms == "canvas":
        attachments = {(str(s.lms_id), str(99_998 + s.attempts)): "work" for s in handed_in}
        delivered = canvas_delivers(graded / "feedback.zip", attachments)
    else:
        numbers = {str(s.lms_id): [str(s.lms_id)] for s in students}
        delivered = moodle_delivers(graded / "feedback.zip", numbers)
    assert delivered.keys() == {str(student.lms_id) for student in handed_in}
    for student in handed_in:
        (content,) = delivered[str(student.lms_id)].values()
        ids = set(re.findall(r"[_(](5[0-3]\d\d)\b", content.decode()))
        assert ids == {str(student.lms_id)}
    for student, words in [
        (extended, "Agreed on Monday"),
        (adjusted, "A part was missing"),
        (students[9], "The table could be read both ways"),
        (students[RING[0] - 1], "Explains precision in the railway"),
    ]:
        assert words in next(iter(delivered[str(student.lms_id)].values())).decode()

    overview = BeautifulSoup((graded / "class.html").read_bytes(), "html.parser")
    assert re.search(r"Marker Harsh gives [\d.]+ less", text_of(str(overview.find(id="markers"))))
    most_alike = text_of(str(overview.select_one("#alike .alike")))
    named = {student for student in handed_in if final[student]["student"] in most_alike}
    assert named == {student for student in handed_in if student.number in RING}

    assert main(["gradebook", str(graded), "--out", str(tmp_path / "term.csv")]) == 0
    totals = sorted(float(row["total"]) for row in table(tmp_path / "term.csv") if row["total"])
    assert [total for total in totals if total] == pytest.approx(
        sorted(total for total in deserved.values() if total)
    )
