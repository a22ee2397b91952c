"""Which row of the gradebook each submission belongs to. Nothing here guesses."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from course_lib.grading.lms.roster import Person, Roster, squash, words

NOBODY = "none"
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac_roman", "utf-8")
_NO_ACCENT_TO_DROP = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)

Identity = Mapping[str, str]
_Index = dict[str, list[Person]]


@dataclass(frozen=True)
class Matches:
    found: dict[str, list[Person]]  # one person's rows, or those of a group's members
    doubtful: dict[str, list[Person]]  # who each could be; nobody, if the list is empty
    left_out: list[str]
    contested: set[str]  # doubtful only because another submission is for the same person
    teams: list[str]  # found, but under a name that is not the one student's


class _Reading(NamedTuple):
    people: list[Person]
    sure: bool


def _one_of(people: list[Person]) -> _Reading:
    return _Reading(people, len({person.label for person in people}) == 1)


class Directory:
    """The gradebook's people, by id and by name."""

    def __init__(self, roster: Roster, assignment: str) -> None:
        from ftfy import fix_encoding  # a double click in Excel turns Zoë into ZoÃ«

        self._roster, self._assignment = roster, assignment
        self._keys: _Index = defaultdict(list)
        self._ids: _Index = defaultdict(list)
        self._names: _Index = defaultdict(list)
        self._groups: _Index = defaultdict(list)
        for person in roster.people:
            name = " ".join(person.names)
            logins = [text.partition("@")[0] for text in person.ids]
            for index, keys in (
                (self._keys, [loose_id(person.key)]),
                (self._ids, map(loose_id, (person.key, *person.ids, *logins))),
                (self._names, name_keys(name) + name_keys(fix_encoding(name))),
                (self._groups, map(_as_a_folder, (person.group, fix_encoding(person.group)))),
            ):
                for key in set(filter(None, keys)):
                    index[key].append(person)

    def with_id(self, text: str, index: _Index | None = None) -> list[Person]:
        """`007` and `7` are one id, for Excel drops zeros, unless the gradebook has both."""
        people = (self._ids if index is None else index).get(loose_id(text), [])
        exact = [p for p in people if text.lstrip("#") in (p.key, *p.ids)]
        return exact or people

    def named(self, name: str) -> list[Person]:
        keys = {
            key for spelling in self._spellings(name) for key in name_keys(spelling, both=False)
        }
        people = dict.fromkeys(p for key in sorted(keys) for p in self._names.get(key, []))
        return sorted(people, key=lambda person: person.row.line)

    def meant_by(self, who: str) -> _Reading:
        """One student, or a group's members with semicolons between them."""
        members = [_one_of(self._called(part.strip())) for part in who.split(";") if part.strip()]
        people = list(dict.fromkeys(person for member in members for person in member.people))
        return next((one for one in members if not one.sure), _Reading(people, bool(people)))

    def _called(self, who: str) -> list[Person]:
        """An id, a name, `line 12`, or a suggestion pasted whole: `Jane Doe (jdoe)`."""
        if pasted := re.fullmatch(r"[^()]*\(([^()]+)\)", who):
            who = pasted[1]
        on_line = [p for p in self._roster.people if who.lower() == f"line {p.row.line}"]
        return on_line or self.with_id(who) or self.named(who)

    def read(self, identity: Identity, accents_kept: bool) -> _Reading:
        """Within one LMS the number decides: a namesake with another is somebody else."""
        if identity.get("lms") == self._roster.lms == "moodle":
            return self._in_moodle(identity["name"], identity["id"])
        if identity.get("lms") == self._roster.lms == "canvas":
            keys = filter(None, (identity["id"], identity.get("or_id")))
            people = [person for key in keys for person in self.with_id(key, self._keys)]
            return _one_of([p for p in people if self.agrees(p, identity["name"])] or people)
        return _one_of(self._candidates(identity, accents_kept))

    def agrees(self, person: Person, name: str) -> bool:
        """`name` may say more, as older Moodles' `Team Red-Jane Doe` does."""
        own = set(words(" ".join(person.names)))
        return bool(own and own <= set(words(name))) or person in self.named(name)

    def _in_moodle(self, name: str, key: str) -> _Reading:
        """Groups and participants are numbered apart, so a number counts only with its name."""
        spellings = sorted({_as_a_folder(spelling) for spelling in self._spellings(name)})
        if members := [person for one in spellings for person in self._groups.get(one, [])]:
            return _Reading(members, len({person.group for person in members}) == 1)
        people = self.with_id(key, self._keys)
        hidden = squash(name).endswith(squash(self._roster.anonymous))
        agreed = [p for p in people if hidden or self.agrees(p, name) or not (p.names or p.group)]
        return _one_of(agreed) if agreed else _Reading(people, sure=False)

    def _candidates(self, identity: Identity, accents_kept: bool) -> list[Person]:
        lms, name, key = (identity.get(part, "") for part in ("lms", "name", "id"))
        if lms == "blackboard":
            return self._with_username(key, identity.get("label", ""))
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
        """The name as each code page stores it. A few names cannot show which one a file has."""
        file = self._roster.sheet.file
        stored = [] if file.is_unicode else [name.encode(page, "replace") for page in _CODE_PAGES]
        legible = (text for text in stored if 4 * text.count(b"?") <= len(name))
        return {name, *(text.decode(file.encoding, "replace") for text in legible)}


def loose_id(text: str) -> str:
    text = text.strip().lstrip("#'").casefold()
    number = re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", text)
    return number[1] if number else text


def _as_a_folder(group: str) -> str:
    """A group's name without what Moodle drops or changes when it names the group's folder."""
    return re.sub(r"""[\s_&<>"`|':\\/]|amp;""", "", unicodedata.normalize("NFC", group))


def name_keys(name: str, both: bool = True) -> list[str]:
    """Its words in any order; and run together, as Canvas writes `lastfirst`."""
    parts = [word.translate(_NO_ACCENT_TO_DROP) for word in words(name)]
    turns = range(len(parts) if both else 1)
    return [" ".join(sorted(parts)), *("".join(parts[i:] + parts[:i]) for i in turns)]


def _accented(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", unicodedata.normalize("NFC", name).casefold()))


def match(
    roster: Roster, identities: Mapping[str, Identity], assignment: str, settled: Mapping[str, str]
) -> Matches:
    """`settled` is what the instructor said: who a submission is from, or NOBODY."""
    directory = Directory(roster, assignment)
    accents_kept = any(not identity.get("name", "").isascii() for identity in identities.values())
    readings, left_out = {}, []
    for student, identity in identities.items():
        if not (who := settled.get(student, "")):
            readings[student] = directory.read(identity, accents_kept)
        elif squash(who) == NOBODY:
            left_out.append(student)
        else:
            readings[student] = directory.meant_by(who)
    sure = {student: people for student, (people, sure) in readings.items() if sure}
    claims = Counter(label for people in sure.values() for label in {p.label for p in people})
    found = {s: people for s, people in sure.items() if all(claims[p.label] == 1 for p in people)}
    return Matches(
        found=found,
        doubtful={s: reading.people for s, reading in readings.items() if s not in found},
        left_out=left_out,
        contested=sure.keys() - found.keys(),
        teams=[
            student
            for student, people in found.items()
            if identities[student].get("lms") == roster.lms == "canvas"
            and not (
                settled.get(student) or directory.agrees(people[0], identities[student]["name"])
            )
        ],
    )
