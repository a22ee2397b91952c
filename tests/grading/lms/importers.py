"""What each LMS does with a file that it is given, as its source or its manual has it.

Moodle: mod/assign/feedback/{file/importziplib,offline/importgradeslib}.php.
Canvas: app/models/abstract_assignment.rb and lib/gradebook_importer.rb.
"""

import csv
import io
import re
import zipfile


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def moodle_delivers(path, numbers, *, before_4_1=False):
    """`numbers` has the people for each number that this Moodle knows: participants' or groups'."""
    given = {}
    for name, content in files_in(path).items():
        folder, _, file = name.partition("/")
        words = folder.split("_", 4)
        if len(words) >= 4 + before_4_1 and words[2:4] == ["assignsubmission", "file"]:
            for person in numbers.get(words[1], ()):
                given.setdefault(person, {})[file] = content
    return given


def canvas_delivers(path, attachments, groups=()):
    """`attachments` maps (user, attachment) to its own name, which the feedback is given."""
    given = {}
    for name, content in files_in(path).items():
        name = next((name[len(g) + 1 :] for g in groups if name.startswith(f"{g}_")), name)
        words = [word for word in name.split("_") if word != "LATE"]
        ids = tuple(words[1:3] if words[0] == "anon" else [w for w in words if w.isdigit()][:2])
        if ids in attachments and not words[-1].startswith("link"):
            given.setdefault(ids[0], {})[attachments[ids]] = content
    return given


def brightspace_delivers(path, dropbox):
    given = {}
    for name, content in files_in(path).items():
        if found := re.fullmatch(rf"(\d+)-{dropbox} - [^/]+/([^/]+)", name):
            given.setdefault(found[1], {})[found[2]] = content
    return given


def imported(lms, content):
    """Every cell that an import would set, by who and heading."""
    text = content.decode("utf-16" if lms == "blackboard" else "utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text), delimiter="\t" if lms == "blackboard" else ",")
    assert all(len(row) == len(header) for row in rows)
    if lms == "canvas":
        assert header[:2] == ["Student", "ID"]
        section = 4 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 2
        assert header[section] == "Section"
        who, set_here = "ID", header[section + 1 :]
    elif lms == "moodle":
        assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
        who, set_here = "Identifier", {"Grade", "Feedback comments"} & set(header)
    elif lms == "blackboard":
        who, set_here = "Username", [title for title in header if re.search(r"\|\d+$", title)]
    else:
        assert [row[-1] for row in [header, *rows]] == ["End-of-Line Indicator", *"#" * len(rows)]
        assert header[:2] == ["OrgDefinedId", "Username"]
        who, set_here = "Username", header[2:-1]
    return {
        (row[header.index(who)], title): row[header.index(title)]
        for row in rows
        for title in set_here
    }
