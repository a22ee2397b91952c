"""Which row of the gradebook each submission belongs to. Nothing here guesses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from course_lib.grading._lms._roster import Person, Roster, squash, words

NOBODY = "none"
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac_roman", "utf-8")
_NO_ACCENT_TO_DROP = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)

Identity = Mapping[str, str]
_Index = dict[str, list[Person]]


@dataclass(frozen=True)
class Matches:
    found: dict[str, list[Person]]  # one person, who may be listed on several rows
    doubtful: dict[str, list[Person]]  # who each could be; nobody, if the list is empty
    left_out: list[str]


class Directory:
    """The gradebook's people, by id and by name."""

    def __init__(self, roster: Roster, assignment: str) -> None:
        self._roster, self._assignment = roster, assignment
        self._keys: _Index = defaultdict(list)
        self._ids: _Index = defaultdict(list)
        self._names: _Index = defaultdict(list)
        for person in roster.people:
            logins = [text.partition("@")[0] for text in person.ids]
            for index, keys in (
                (self._keys, [_loose_id(person.key)]),
                (self._ids, map(_loose_id, (person.key, *person.ids, *logins))),
                (self._names, _name_keys(" ".join(person.names))),
            ):
                for key in set(filter(None, keys)):
                    index[key].append(person)

    def with_id(self, text: str, index: _Index | None = None) -> list[Person]:
        """`007` and `7` are one id, for Excel drops zeros, unless the gradebook has both."""
        people = (self._ids if index is None else index).get(_loose_id(text), [])
        exact = [p for p in people if text.lstrip("#") in (p.key, *p.ids)]
        return exact or people

    def named(self, name: str) -> list[Person]:
        keys = {
            key for spelling in self._spellings(name) for key in _name_keys(spelling, both=False)
        }
        people = dict.fromkeys(p for key in sorted(keys) for p in self._names.get(key, []))
        return sorted(people, key=lambda person: person.row.line)

    def meant_by(self, who: str) -> list[Person]:
        """An id, a name, `line 12`, or a suggestion pasted whole: `Jane Doe (jdoe)`."""
        if pasted := re.fullmatch(r"[^()]*\(([^()]+)\)", who):
            who = pasted[1]
        on_line = [p for p in self._roster.people if who.lower() == f"line {p.row.line}"]
        return on_line or self.with_id(who) or self.named(who)

    def candidates(self, identity: Identity, accents_kept: bool) -> list[Person]:
        lms, name, key = (identity.get(part, "") for part in ("lms", "name", "id"))
        if lms == "blackboard":
            return self._with_username(key, identity.get("label", ""))
        if lms == self._roster.lms and lms in ("canvas", "moodle"):
            return self.with_id(key, self._keys)  # a namesake with another id is somebody else
        if not lms:
            name = name.replace(self._assignment, "").strip("_-. ") or name
        people = self.named(name)
        if len(people) > 1 and accents_kept:
            people = [
                p for p in people if _accented(" ".join(p.names)) == _accented(name)
            ] or people
        if not lms:
            return list(dict.fromkeys(self.with_id(name) + people)) or self._named_with_id(name)
        confirmed = [p for p in self.with_id(key.partition("-")[0]) if p in people]
        return confirmed or people or self._named_with_id(name)

    def _with_username(self, username: str, label: str) -> list[Person]:
        index = self._keys if self._roster.lms == "blackboard" else self._ids
        if people := self.with_id(username, index):
            return people
        # With no receipts, a start that all usernames share was taken for part of the title.
        longer = [label[match.end() :] for match in re.finditer("_", label)]
        return [p for u in longer if len(u) > len(username) for p in self.with_id(u, index)]

    def _named_with_id(self, text: str) -> list[Person]:
        """`Jane Doe jdoe` or `123456_Doe_Jane`: a name and an id that agree."""
        return [
            person
            for token in dict.fromkeys(re.split(r"[\s_()]+", text))
            for person in self.with_id(token)
            if person in self.named(text.replace(token, "", 1)) or not person.names
        ]

    def _spellings(self, name: str) -> set[str]:
        """The name, and what it became if Excel saved the gradebook in some other code page."""
        encoding = self._roster.sheet.file.encoding
        stored = [name.encode(page, "replace") for page in _CODE_PAGES]
        if encoding.startswith("utf"):  # opened as Windows-1252 by a double click, then saved
            return {name, stored[-1].decode("cp1252", "replace")}
        legible = (text for text in stored if 4 * text.count(b"?") <= len(name))
        return {name, *(text.decode(encoding, "replace") for text in legible)}


def _loose_id(text: str) -> str:
    text = text.strip().lstrip("#'").casefold()
    number = re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", text)
    return number[1] if number else text


def _name_keys(name: str, both: bool = True) -> list[str]:
    """Its words in any order; and run together, as Canvas writes `lastfirst`."""
    parts = [word.translate(_NO_ACCENT_TO_DROP) for word in words(name)]
    turns = range(len(parts) if both else 1)
    return [" ".join(sorted(parts)), *("".join(parts[i:] + parts[:i]) for i in turns)]


def _accented(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", unicodedata.normalize("NFC", name).casefold()))


def one_person(people: Iterable[Person]) -> bool:
    """A student in two sections may have two rows; without ids, two rows are two people."""
    return len({(person.names, person.ids or person.row.line) for person in people}) == 1


def match(
    roster: Roster, identities: Mapping[str, Identity], assignment: str, settled: Mapping[str, str]
) -> Matches:
    """`settled` is what the instructor said: an id, a full name or NOBODY for a submission."""
    directory = Directory(roster, assignment)
    accents_kept = any(not identity.get("name", "").isascii() for identity in identities.values())
    possible, left_out = {}, []
    for student, identity in identities.items():
        if not (who := settled.get(student, "")):
            possible[student] = directory.candidates(identity, accents_kept)
        elif squash(who) == NOBODY:
            left_out.append(student)
        else:
            possible[student] = directory.meant_by(who)
    claims = defaultdict(list)
    for student, people in possible.items():
        if one_person(people):
            claims[people[0].names, people[0].ids or people[0].row.line].append(student)
    certain = {students[0] for students in claims.values() if len(students) == 1}
    return Matches(
        found={student: people for student, people in possible.items() if student in certain},
        doubtful={
            student: people for student, people in possible.items() if student not in certain
        },
        left_out=left_out,
    )
