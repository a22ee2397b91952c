"""Grading, marking, merging, resubmitting and damage, in any order, against a plain model.

No person's mark is lost or changes its kind, and no uploaded grade falls without being named.
"""

import itertools
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from course_lib.grading.intake.submissions import Submission
from course_lib.grading.lms.upload import check_roster
from course_lib.grading.marks.journal import Journal
from course_lib.grading.marks.marks_file import answer_code
from course_lib.grading.reports.reports import write_reports
from tests.grading.graded import Window, graded, grades, key, result, save_table, table

STUDENTS, QUESTIONS = ("Fixture A", "Fixture B"), ("share", "why")
WORK = {  # how to make each file, and the automatic marks that it earns
    "good": ({}, {"precision": 3, "share": 1}),
    "reworded": ({"share": 0.6, "why": "Few are fragile."}, {"precision": 3, "share": 0}),
    "blank": ({"why": ""}, {"precision": 3, "share": 1, "why": 0}),
    "damaged": ({"problem": "It is cut off."}, None),
    "empty": ({"problem": "It is empty."}, None),
}
FILES = ("marks-history.jsonl", ".marks-history.spare", "marks.csv", "upload.csv", "grades.csv")

students, questions = st.sampled_from(STUDENTS), st.sampled_from(QUESTIONS)
works, marks = st.sampled_from(list(WORK)), st.sampled_from([0, 0.5, 1])
refreshes = st.sampled_from(["summary", "background", "later"])


class Given(NamedTuple):
    points: float | None
    comment: str  # no two are alike


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder = graded(self.root / "graded")
        self.work, self.given, self.copies = {}, {}, []
        self.comments = (f"Très bien, {n}" for n in itertools.count())
        self.said = set()  # every comment that a person has given
        self.cells, self.highest = {}, {}  # in the last upload, and in any since the last summary

    def teardown(self):
        try:
            if self.work:
                self.refresh("summary")
        finally:
            shutil.rmtree(self.root)

    def slot(self, student, question):
        """Marks in different slots have nothing to do with each other."""
        automatic = WORK[self.work[student]][1]
        if automatic is None:
            return student, question, f"by hand for {self.work[student]}"
        return student, question, "override" if question in automatic else "written"

    def decide(self, points):
        given = Given(points, "" if points is None else next(self.comments))
        self.said.add(given.comment)
        return given

    def hand_in(self, student, work):
        self.work[student] = work
        made = result(student, **WORK[work][0])
        self.folder.save(replace(made, digest=work, identity={"lms": "", "name": student}))

    def row_for(self, rows, student, question):
        whose = answer_code(key(), student, question)
        return next((row for row in rows if whose in row["id"]), None)

    @initialize(first=works, second=works)
    def grade(self, first, second):
        for student, work in zip(STUDENTS, (first, second), strict=True):
            self.hand_in(student, work)
        (self.root / "list.csv").write_text("Name,Mark\nFixture A,\nFixture B,\n", "utf-8")
        found = [Submission(s, s, s, identity={"lms": "", "name": s}) for s in STUDENTS]
        check_roster(self.folder.path, found, assignment="01", roster=self.root / "list.csv")
        self.refresh("summary")

    @rule(student=students, work=works, then=refreshes)
    def resubmit(self, student, work, then):
        self.hand_in(student, work)
        self.refresh(then)

    @rule(student=students, question=questions, points=marks | st.none(), then=refreshes)
    def mark_in_the_view(self, student, question, points, then):
        given = self.given[self.slot(student, question)] = self.decide(points)
        Window(self.folder, question).give(student, *given)
        self.refresh(then)

    @rule(student=students, question=questions, points=marks)
    def mark_in_the_sheet(self, student, question, points):
        self.refresh("background")
        rows = table(self.folder.path / "marks.csv")
        if row := self.row_for(rows, student, question):
            given = self.given[self.slot(student, question)] = self.decide(points)
            row.update(mark=points, comment=given.comment)
            save_table(self.folder.path / "marks.csv", rows)
            self.refresh("summary")

    @rule(student=students, question=questions)
    def send_a_copy(self, student, question):
        self.refresh("background")
        rows, slot = table(self.folder.path / "marks.csv"), self.slot(student, question)
        if row := self.row_for(rows, student, question):
            self.copies.append((rows, row, slot, self.given.get(slot)))

    @precondition(lambda self: self.copies)
    @rule(points=marks)
    def merge_a_copy(self, points):
        rows, row, slot, seen = self.copies.pop(0)
        given, standing = self.decide(points), self.given.get(slot)
        row.update(mark=points, comment=given.comment)
        save_table(self.root / "copy.csv", rows)
        disputed = standing != seen and standing.points is not None
        if not disputed:
            self.given[slot] = given
        assert self.refresh("summary", merge=[self.root / "copy.csv"]).complete
        if disputed and slot == self.slot(*slot[:2]):
            assert given.comment in grades(self.folder)[slot[0]]["notes"]

    @precondition(lambda self: self.said)
    @rule(name=st.sampled_from(FILES), percent=st.integers(0, 99))
    def cut_short(self, name, percent):
        self.cut(name, (self.folder.path / name).stat().st_size * percent // 100)

    @precondition(lambda self: any(given.comment for given in self.given.values()))
    @rule(lost=st.integers(1, 25))
    def cut_a_rearranged_sheet(self, lost):
        path = self.folder.path / "marks.csv"
        if rows := sorted(table(path), key=lambda row: row["mark"]):
            save_table(path, [{n: row[n] for n in ("id", "comment", "mark")} for row in rows])
            self.cut("marks.csv", path.stat().st_size - lost)

    def cut(self, name, size):
        path = self.folder.path / name
        path.write_bytes(path.read_bytes()[:size])
        troubles = self.refresh("summary").troubles
        if name == FILES[0]:
            assert "marks-history.jsonl was cut short" in troubles[0]
        if name == "marks.csv" and troubles:
            path.unlink()
        assert self.refresh("summary").complete

    def refresh(self, how, merge=()):
        if how == "later":
            return None
        summary = write_reports(self.folder, merge=merge, unread=how == "background")
        cells = {row["Name"]: row["Mark"] for row in table(self.folder.path / "upload.csv")}
        for student, cell in cells.items():
            total = self.check_marks(student)
            assert cell == (self.cells.get(student, "") if total is None else f"{total:g}")
            if not cell:
                continue
            highest = self.highest[student] = max(float(cell), self.highest.get(student, 0))
            if how == "summary":
                named = f"{student} from {highest:g} to {cell}"
                assert (named in summary.text()) == (float(cell) < highest)
                self.highest[student] = float(cell)
        self.cells = cells
        assert self.said == {mark.comment for mark in Journal(self.folder.path).marks}
        return summary

    def check_marks(self, student):
        """Returns the total that the student should have."""
        row, points = grades(self.folder)[student], dict(WORK[self.work[student]][1] or {})
        for question in QUESTIONS:
            slot = self.slot(student, question)
            given = self.given.get(slot, Given(None, ""))
            if given.points is not None:
                points[question] = given.points
            nothing = "awaiting marks" if slot[2] == "written" else ""
            assert row[question] == (f"{points[question]:g}" if question in points else nothing)
            overridden = given.points is not None and slot[2] != "written"
            assert (f"{question} overridden" in row["notes"]) == overridden
        return sum(points.values()) if points else None


TestTerm = Term.TestCase
TestTerm.settings = settings(max_examples=40, stateful_step_count=25)
