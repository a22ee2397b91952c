"""changes.csv as it is first written: headings, and an example of each change."""

from pathlib import Path

from course_lib.grading.changes.sheet import CHANGES, COLUMNS, VERSION
from course_lib.grading.changes.values import A_DATE
from course_lib.grading.csv_files import table_bytes
from course_lib.judging.key import AnswerKey
from course_lib.support.files import write_atomically


def write_template(folder: Path, key: AnswerKey) -> None:
    """Unless the file is there. No cell has a comma, so it survives a spreadsheet that wants ;."""
    if (folder / CHANGES).exists():
        return
    first = {question.kind: question.name for question in reversed(key.questions)}
    number, choice, function, written = (
        first.get(kind, "QUESTION") for kind in ("number", "choice", "function", "written")
    )
    accepting: list[tuple[str, ...]] = [
        ("# Accept a number or an option. Or accept a mistake by its title in class.html.",),
        ("# accept", number, "", "0.25", "The wording allowed this reading"),
        ("# accept", choice, "", "B because 2"),
    ]
    if any(question.variants for question in key.questions):
        accepting = [
            ("# Each student has their own numbers. Accept a mistake by its title in class.html.",),
            ("# accept", number, "", "TITLE OF A MISTAKE", "The wording allowed this reading"),
            ("# accept", choice, "", "WORDS OF AN OPTION"),
        ]
    rows = [
        COLUMNS,
        ("version", "", "", str(VERSION)),
        ("# Add a row for each change. Save as CSV. Then run: course mark FOLDER --no-launch",),
        ("# Rows that start with # do nothing. Students read reasons. Delete a row to undo it.",),
        ("# Name questions and students as grades.csv does. An id or email address also works.",),
        (),
        *accepting,
        ("# accept", function, "", "TITLE OF A MISTAKE"),
        ("# Give everyone full marks. Or drop it. Or keep its feedback but do not count it.",),
        ("# give", number),
        ("# drop", number),
        ("# worth nothing", number),
        ("# Make the first criterion worth 2. Have the rubric's wording shown or private.",),
        ("# criterion", written, "", "1 = 2"),
        ("# rubric", "", "", "private"),
        (),
        ("# Late work. Part of a day counts as a day. A percentage is of the maximum mark.",),
        ("# late penalty", "", "", "10% a day"),
        ("# grace", "", "", "15 minutes"),
        ("# late cap", "", "", "50%"),
        ("# due", "", "", A_DATE),
        ("# One student. An extension or an adjustment needs a reason.",),
        ("# extension", "", "STUDENT", "2 days", "Agreed on Monday"),
        ("# adjust", "", "STUDENT", "2", "Found a slip in the notes"),
        ("# handed in", "", "STUDENT", "3 hours late"),
        (),
    ]
    padded = [[*row, *[""] * (len(COLUMNS) - len(row))] for row in rows]
    write_atomically(folder / CHANGES, table_bytes(padded))
