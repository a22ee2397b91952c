import csv
import io
import json

import pytest

from course_lib.grading.intake.submissions import find_submissions
from course_lib.grading.lms.upload import Final, check_roster, write_upload
from tests.grading.classroom import zipped


class Desk:
    """Uploads without grading: each "notebook" holds its own mark out of 10."""

    def __init__(self, folder):
        self.out, self.download = folder / "out", folder / "download.zip"
        self.roster = folder / "gradebook.csv"

    def upload(self, roster, marks=None, unmarked=0, **options):
        if marks is not None:
            self.download.write_bytes(zipped({name: json.dumps(m) for name, m in marks.items()}))
        if roster is not None:
            self.roster.write_bytes(roster.encode() if isinstance(roster, str) else roster)
            options["roster"] = self.roster
        found = find_submissions(self.download)
        self.found = check_roster(self.out, found, assignment="01_confusion_matrix", **options)
        finals = [Final(s.student, s.identity, json.loads(s.read()), unmarked) for s in self.found]
        self.said = "\n".join(write_upload(self.out, finals, 10))
        return b"".join(path.read_bytes() for path in self.out.glob("upload.*"))

    def settle(self, answers):
        path = self.out / "matches.csv"
        header, *rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")))
        with path.open("w", encoding="utf-16", newline="") as file:
            filled = [[row[0], who, *row[2:]] for row, who in zip(rows, answers, strict=True)]
            csv.writer(file, delimiter=";").writerows([header, *filled])


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
