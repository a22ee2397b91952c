"""A made-up class, with the bulk download and the gradebook that each LMS would give for it.

students = make_class(200)
write_download(folder / "download.zip", "canvas", students, lambda student, latest: b"...")
(folder / "gradebook.csv").write_bytes(gradebook("canvas", students))
"""

import csv
import io
import json
import unicodedata
import zipfile
from dataclasses import dataclass

LMSS = ("canvas", "moodle", "blackboard", "brightspace")
COLUMN = "Homework 1"
OUT_OF = {"canvas": 25, "moodle": 100, "blackboard": 50, "brightspace": 12.5}
_FAMILIES = ("Élève", "Schüler", "O'Sample", "Student-Double", "Uczeń", "学生", "de la Muestra")


@dataclass(frozen=True)
class Student:
    number: int
    first: str
    last: str
    attempts: int = 1  # 0 for a student who handed in nothing
    late: bool = False
    namesake: bool = False

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def username(self):
        return f"fix_{self.number:03}"

    @property
    def student_id(self):
        return f"{self.number:07}"

    @property
    def lms_id(self):
        return 5000 + self.number


def make_class(size):
    """Numbers 1 and 2, 41 and 42 ... share a name. Some are late, try twice or hand in nothing."""
    students = []
    for number in range(1, size + 1):
        named_as = number - (number % 40 == 2)
        students.append(
            Student(
                number,
                "Fixture",
                f"{_FAMILIES[named_as % len(_FAMILIES)]} {named_as:03}",
                attempts=0 if number % 13 == 0 or number == 42 else 1 + (number % 9 == 0),
                late=number % 11 == 0 and number % 13 != 0,
                namesake=number % 40 in (1, 2) and named_as < size,
            )
        )
    return students


def notebook(*sources):
    """The bytes of a notebook with these code cells."""
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": s} for s in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_download(path, lms, students, work):
    """`work(student, latest)` gives a notebook's bytes; `latest` is False for an earlier try."""
    files = {"index.html": "<html></html>"} if lms == "brightspace" else {}
    for student in students:
        for attempt in reversed(range(student.attempts)):
            latest = attempt == student.attempts - 1
            if latest or lms != "moodle":  # Moodle's download has only the latest
                files |= _files(lms, student, attempt, work(student, latest))
    path.write_bytes(zipped(files))
    return path


def _files(lms, student, attempt, content):
    if lms == "canvas":
        name = "".join(c for c in (student.last + student.first).lower() if c.isalnum())
        late = "_LATE" if student.late else ""
        attachment = 99_999 + attempt  # one more digit, so that text order is not time order
        return {f"{name}{late}_{student.lms_id}_{attachment}_work{'-1' * attempt}.ipynb": content}
    if lms == "moodle":
        name = unicodedata.normalize("NFD", student.name.replace("'", ""))
        return {f"{name}_{student.lms_id}_assignsubmission_file/work.ipynb": content}
    if lms == "blackboard":
        stem = f"Homework_1_{student.username}_attempt_2025-10-{9 + attempt:02}-10-22-00"
        receipt = f"Name: {student.name} ({student.username})\r\nAssignment: Homework_1\r\n"
        return {f"{stem}.txt": receipt, f"{stem}_work.ipynb": content}
    when = ("Oct 10, 2025 1022 AM", "Oct 10, 2025 105 PM")[attempt]
    return {f"{student.lms_id}-777 - {student.name} - {when}/work.ipynb": content}


def gradebook(lms, students, marks=None):
    """The exported file. With `marks` ({student: text}), the file that should be uploaded."""
    marks = marks or {}
    text = io.StringIO()
    if lms == "canvas":
        header = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Homework 1 (71),Final Score"
        rows = [
            header.split(","),
            ["", "", "", "", "", "", "Manual Posting", ""],
            ["    Points Possible", "", "", "", "", "10.00", "25.00", "(read only)"],
        ]
        for s in students:
            who = [f"{s.last}, {s.first}", s.lms_id, s.student_id, s.username, "A"]
            rows.append([*who, "7.50", marks.get(s, ""), "75.00"])
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue().encode("utf-8")
    if lms == "moodle":
        header = (
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
            "Last modified (submission),Last modified (grade),Feedback comments"
        )
        rows = [header.split(",")]
        for s in students:
            status = "Submitted for grading" + " - 2 hours late" * s.late
            status = status if s.attempts else "No submission - Assignment is overdue by: 1 day"
            who = [f"Participant {s.lms_id}", s.name, f"{s.username}@example.org", status]
            when = "Friday, 10 October 2025, 10:22 AM"
            rows.append([*who, marks.get(s, ""), "100.00", "Yes", when, "-", ""])
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue().encode("utf-8-sig")
    if lms == "blackboard":
        header = (
            "Last Name,First Name,Username,Student ID,Total [Total Pts: up to 60 Score] |69,"
            "Quiz [Total Pts: 10 Score] |70,Homework 1 [Total Pts: 50 Score] |71"
        )
        rows = [header.split(",")]
        for s in students:
            mark = marks.get(s, "Needs Grading" if s.attempts else "")
            rows.append([s.last, s.first, s.username, s.student_id, "7.50", "7.50", mark])
        csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
        return ("\ufeff" + text.getvalue()).encode("utf-16-le")
    header = (
        "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,"
        "Homework 1 Points Grade <Numeric MaxPoints:12.5 Weight:10>,End-of-Line Indicator"
    )
    rows = [header.split(",")]
    for s in students:
        who = [f"#{s.student_id}", f"#{s.username}", s.last, s.first]
        rows.append([*who, "7.5", marks.get(s, ""), "#"])
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
