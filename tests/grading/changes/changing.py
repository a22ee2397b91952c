"""Write changes.csv, refresh, and read what a student is told."""

import csv

from bs4 import BeautifulSoup

from course_lib.grading.reports.reports import write_reports
from tests.grading.graded import grades

HEADINGS = "change,question,student,value,reason"


def change(folder, *rows):
    """The rows start on line 2. Returns the summary."""
    (folder.path / "changes.csv").write_text("\n".join([HEADINGS, *rows, ""]), encoding="utf-8")
    return write_reports(folder)


def column(folder, name="total"):
    return [row[name] for row in grades(folder).values()]


def page(folder, stem):
    html = (folder.path / "feedback" / f"{stem}.html").read_text(encoding="utf-8")
    return " ".join(BeautifulSoup(html, "html.parser").main.get_text(" ").split())


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
