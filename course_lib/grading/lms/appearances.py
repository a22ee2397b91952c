"""Who is in one grading folder, and what about each of them holds beyond that assignment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.grading.lms._filling import is_excused, is_hidden
from course_lib.grading.lms._matches_file import MATCHES
from course_lib.grading.lms._matching import Identity
from course_lib.grading.lms._notes import CANVAS_PREVIEW, options
from course_lib.grading.lms.class_list import ClassList, class_list
from course_lib.grading.lms.roster import Person, Roster, headed

MISSING, EXCUSED, UNMATCHED = "missing", "excused", "not matched"


@dataclass(eq=False)
class Appearance:
    """One person in one folder, or a submission that nobody there could be found for."""

    folder: Path
    name: str
    # By kind: "username", "email", "id" (the university's), or the LMS whose number it is.
    ids: dict[str, str] = field(default_factory=dict)
    submission: str = ""
    absence: str = ""  # why no submission counts
    listed: bool = False  # in the folder's gradebook
    doubt: str = ""  # why this cannot be joined to anybody
    note: str = ""


def appearances_in(
    folder: Path, identities: Mapping[str, Identity], assignment: str
) -> tuple[list[Appearance], list[str]]:
    """Also the submissions that the instructor left out."""
    listed = class_list(folder, identities)
    if listed is None:
        return [_unlisted(folder, *one, assignment) for one in identities.items()], []
    found = list(_listed(folder, listed, identities))
    for student, candidates in listed.matches.doubtful.items():
        found.append(one := _unlisted(folder, student, identities[student], assignment))
        one.note = f"Not in the gradebook of {folder}."
        if candidates:
            one.name, one.ids, one.note = student, {}, ""
            one.doubt = f"Could be {options(candidates)}: say who in {folder / MATCHES}."
    return found, listed.matches.left_out


def _listed(
    folder: Path, listed: ClassList, identities: Mapping[str, Identity]
) -> Iterator[Appearance]:
    book, matches = listed.book, listed.matches
    work = {p.label: student for student, people in matches.found.items() for p in people}
    doubted = {p.label for people in matches.doubtful.values() for p in people}
    hidden = is_hidden(book, listed.column)
    columns = {kind: headed(book.header, kind) for kind in ("username", "email", "id")}
    for label, person in {person.label: person for person in book.people}.items():
        student = work.get(label, "")
        if person.names == CANVAS_PREVIEW and not student:
            continue
        ids = _ids_in(book, person, columns)
        one = Appearance(folder, " ".join(person.names), ids, student, listed=True)
        if not (one.name or ids):
            one.name, one.doubt = str(person), f"Anonymous in {folder}."
        if not hidden and is_excused(person, listed.column):
            one.absence = EXCUSED
        elif not student:
            one.absence = UNMATCHED if label in doubted else MISSING
        elif len({member.label for member in matches.found[student]}) == 1:
            if identities[student].get("lms") == "brightspace":
                one.ids = _lasting_ids(identities[student]) | ids
            if student in matches.teams:
                one.note = f"{student} in {folder} may be a group's work: see {MATCHES} there."
        yield one


def _ids_in(book: Roster, person: Person, columns: Mapping[str, list[int]]) -> dict[str, str]:
    """A participant's number in Moodle is for one assignment, so it is not among them."""
    ids = {}
    for kind, places in columns.items():
        if book.lms == "moodle":
            places = [i for i in places if not person.row[i].startswith(book.anonymous)]
        elif book.lms == "canvas":
            places = [i for i in places if book.header[i].upper() != "ID"]
        if texts := [text for i in places if (text := person.row[i].lstrip("#'"))]:
            ids[kind] = texts[0]
    own = {"canvas": "canvas", "blackboard": "username"}.get(book.lms)
    return ids | ({own: person.key} if own else {})


def _unlisted(folder: Path, student: str, identity: Identity, assignment: str) -> Appearance:
    lms, name = identity.get("lms", ""), identity.get("name", student)
    one = Appearance(folder, name, _lasting_ids(identity), student)
    if lms == "blackboard":
        one.name = ""
    elif lms == "canvas" and name == "anon":
        one.name, one.ids, one.doubt = student, {}, f"Anonymous in {folder}."
    elif not lms:
        one.name = name.replace(assignment, "").strip("_-. ") or name
    return one


def _lasting_ids(identity: Identity) -> dict[str, str]:
    match identity.get("lms"):
        case "canvas":  # with two readings, the number may be the end of a group's name
            return {"perhaps" if "or_id" in identity else "canvas": identity["id"]}
        case "blackboard":
            return {"username": identity["id"]}
        case "brightspace":  # the number after the hyphen is the assignment's
            return {"brightspace": identity["id"].partition("-")[0]}
    return {}
