"""Where in a zip each student's feedback must be, for their LMS to hand it to them alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from course_lib.grading.csv_files import Cell
from course_lib.grading.lms._matches_file import MATCHES
from course_lib.grading.lms.class_list import ClassList, class_list
from course_lib.grading.lms.roster import Person

Form = Literal["page", "notebook", "zip"]

PAGE = "feedback.html"
_CANVAS_FORMS: dict[str, Form] = {
    r"\.ipynb(\.\w+)?$": "notebook",
    r"\.zip$": "zip",
    r"(?<!_text)(?<!_link)\.html?$": "page",  # those two were typed in, and have no attachment
}
_HOW = {
    "canvas": 'In Canvas, give it to "Re-Upload Submissions". Each upload adds another comment.',
    "moodle": 'In Moodle, give it to "Upload multiple feedback files in a zip".',
    "brightspace": 'In Brightspace, give it to "Add Feedback Files".',
    "blackboard": "Blackboard takes no files back in bulk, so attach or email each page.",
    "": "It is for no LMS, so attach or email each page.",
}
_UNCHECKED = (
    " If this is group work, first grade again with the grading worksheet as --roster: some "
    "Moodles take a group's number for a participant's."
)
_UNMATCHED = f"not matched to the gradebook; see {MATCHES}"


@dataclass(frozen=True)
class Sender:
    """Whose a result is, and where the download had it."""

    student: str
    file_stem: str
    source: str
    identity: Mapping[str, str]

    @property
    def lms(self) -> str:
        return self.identity.get("lms", "")

    @property
    def top(self) -> str:
        """The file or folder at the top of the download."""
        return self.source.partition("/")[0]


@dataclass(frozen=True)
class Address:
    path: str
    form: Form = "page"


@dataclass
class Addresses:
    how: str  # what the instructor does with the zip
    of: dict[str, list[Address]] = field(default_factory=dict)
    withheld: dict[str, str] = field(default_factory=dict)  # by student: why
    recipients: list[Sequence[Cell]] = field(default_factory=list)  # where no LMS will deliver


def addresses_for(folder: Path, senders: Sequence[Sender]) -> Addresses:
    listed = class_list(folder, {sender.student: sender.identity for sender in senders})
    in_moodle = listed is not None and listed.book.lms == "moodle"
    systems = Counter(sender.lms or ("moodle" if in_moodle else "") for sender in senders)
    lms = max(systems, key=lambda name: (systems[name], name), default="")
    worksheet = _Worksheet(listed, senders) if listed and in_moodle and lms == "moodle" else None
    numbers = Counter(sender.identity["id"] for sender in senders if lms and sender.lms == lms)
    addresses = Addresses(_HOW[lms] + _UNCHECKED * (lms == "moodle" and not worksheet))
    for sender in senders:
        people = listed.matches.found.get(sender.student, []) if listed else []
        found: list[Address] | str
        if listed and sender.student in listed.matches.left_out:
            found = f"left out in {MATCHES}"
        elif lms in ("", "blackboard"):
            found = [Address(f"{sender.file_stem}.html")]
            addresses.recipients += _recipients(found[0], sender, people)
        elif worksheet:
            found = worksheet.addresses(sender)
        elif sender.lms != lms:
            found = f"not from {lms.title()}'s download"
        elif lms == "canvas":
            found = _in_canvas(sender, people if listed and listed.book.lms == lms else [])
        elif numbers[sender.identity["id"]] > 1:  # as when a student's name changes
            found = "several submissions have this number"
        elif lms == "moodle":
            number = sender.identity["id"]
            found = [_in_moodle(sender, number)] if number else "its folder has no number"
        else:
            found = [Address(_in_brightspace(sender))]
        if isinstance(found, str):
            addresses.withheld[sender.student] = found
        else:
            addresses.of[sender.student] = found
    return addresses


def _recipients(address: Address, sender: Sender, people: Sequence[Person]) -> list[Sequence[Cell]]:
    return [
        (address.path, str(person), next((one for one in person.ids if "@" in one), ""))
        for person in {person.label: person for person in people}.values()
    ] or [(address.path, sender.student, "")]


def _in_canvas(sender: Sender, people: Sequence[Person]) -> list[Address] | str:
    """Canvas finds the attachment from the download's name, and gives ours that file's name."""
    numbers = {sender.identity["id"], sender.identity.get("or_id")}
    if people and sender.identity["name"] != "anon" and not numbers & {p.key for p in people}:
        return f"{MATCHES} says that it is not the work of whoever handed it in"
    for ending, form in _CANVAS_FORMS.items():
        if re.search(ending, sender.top, re.IGNORECASE):
            return [Address(sender.top, form)]
    return "Canvas returns only the kind of file that was handed in, which was no notebook or zip"


def _in_brightspace(sender: Sender) -> str:
    """Older downloads have files in place of folders. The date is not needed."""
    in_a_folder = "/" in sender.source and not sender.top.lower().endswith(".zip")
    folder = sender.top if in_a_folder else f"{sender.identity['id']} - {sender.identity['name']}"
    return f"{folder}/{PAGE}"


def _in_moodle(sender: Sender, number: str) -> Address:
    """The number must follow the first underscore. Before 4.1, one more must end the name."""
    name = re.sub(r"[_/\\]", " ", sender.identity.get("name") or sender.student).lstrip(". ")
    is_new = re.search(r"_assignsubmission_[a-z]+$", sender.top)
    return Address(f"{name}_{number}_assignsubmission_file{'' if is_new else '_'}/{PAGE}")


class _Worksheet:
    """In group work, some Moodles read a folder's number as a group's, and some as a participant's.

    So a group gets folders of both kinds, but none that either reading would give to others.
    """

    def __init__(self, listed: ClassList, senders: Sequence[Sender]) -> None:
        self._found = listed.matches.found
        self._participants = {person.key for person in listed.book.people}
        self._groups = {s.student: s.identity["id"] for s in senders if self._is_a_group(s)}
        numbered = {person for student in self._groups for person in self._found[student]}
        self._all_numbered = numbered >= set(listed.book.people)
        # Before 4.1, each member of a group had a folder of their own in the download.
        downloaded = any(s.lms == "moodle" and s.student in self._found for s in senders)
        grouped = any(person.group for person in listed.book.people)
        self._by_group = bool(self._groups) or (grouped and not downloaded)

    def _is_a_group(self, sender: Sender) -> bool:
        people = self._found.get(sender.student, [])
        if sender.lms != "moodle" or not people:
            return False
        return len(people) > 1 or bool(people[0].group and people[0].key != sender.identity["id"])

    def addresses(self, sender: Sender) -> list[Address] | str:
        members = [person.key for person in self._found.get(sender.student, [])]
        if not members:
            return _UNMATCHED
        if not self._by_group:
            return [_in_moodle(sender, number) for number in dict.fromkeys(members)]
        own = sender.identity["id"] if sender.lms == "moodle" else ""
        if not own:
            return "the download gives no number for this group"
        if own in self._participants and own not in members:
            return "its group's number is also another participant's, who might be given it"
        safe = [n for n in members if self._all_numbered and n not in self._groups.values()]
        return [_in_moodle(sender, number) for number in dict.fromkeys([own, *safe])]
