"""A grading folder for a download, with made-up results in place of running anything."""

import json
from dataclasses import replace

from course_lib.grading.intake.submissions import find_submissions
from course_lib.grading.lms.upload import check_roster
from course_lib.grading.result import Findings
from course_lib.grading.run.resume import result_for
from course_lib.grading.store import GradingFolder
from tests.grading.classroom import zipped
from tests.grading.graded import key, result


def work(why="", **answers):
    """What `graded.result` takes, in a file."""
    return json.dumps({"why": why, **answers})


def grade(out, download, roster=None, *, assignment="hw", **options):
    """`download` is a zip, or the files for one. It is gone afterwards."""
    if isinstance(download, dict):
        files, download = download, out.with_name("download.zip")
        download.write_bytes(zipped(files))
    folder = GradingFolder.create(out, replace(key(), assignment=assignment), seed=7)
    if roster is not None:
        options["roster"] = out.with_name("export.csv")
        options["roster"].write_bytes(roster.encode() if isinstance(roster, str) else roster)
    for one in check_roster(out, find_submissions(download), assignment=assignment, **options):
        if one.problem:
            outcome = Findings(problem=one.problem)
        else:
            outcome = result("Fixture", **json.loads(one.read())).outcome
        folder.save(result_for(one, outcome, digest="", scheme=""))
    download.unlink()
    return folder


def worksheet(*people):
    """Each is a number, a name, an email address and a group."""
    header = "Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade)\n"
    return header + "".join(f"Participant {n},{a},{b},{c},,10,-\n" for n, a, b, c in people)


def settle(folder, submission, who):
    text = f"submission,who\n{submission},{who}\n"
    (folder.path / "matches.csv").write_text(text, encoding="utf-8")


def change(folder, *rows):
    lines = ["change,question,student,value,reason", "version,,,1,", *rows]
    (folder.path / "changes.csv").write_text("\n".join(lines), encoding="utf-8")
