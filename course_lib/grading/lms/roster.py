"""Who is in an exported gradebook, and which of its columns can take a mark."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from course_lib.grading.editable_table import EditableTable, Record

HEADINGS = {  # as `squash` spells them
    "first": "firstname|first|givenname|forename|vorname|prenom|nombre|voornaam",
    "last": "lastname|last|surname|familyname|nachname|nomdefamille|apellidos?|achternaam",
    "name": "student|students|name|fullname|studentname|nom|nomcomplet|nombrecompleto|naam",
    "username": "username|user|login|loginid|sisloginid|netid|benutzername|anmeldename",
    "id": "id|identifier|userid|sisuserid|integrationid|orgdefinedid|sid|idnumber|idnummer|"
    "student(id|number|no)|matrikelnummer|matriculationnumber|numeroetudiant",
    "email": "(e?mail|courriel)(address|adresse)?|adressedecourriel",
}
_NOT_A_PERSON = {"", "average", "mean", "total"}


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    title: str  # the header without what the LMS added to it
    maximum: float | None = None
    shown_as: str = ""  # the LMS's word for what it shows there, if that is not points


@dataclass(frozen=True)
class Person:
    row: Record
    names: tuple[str, ...]  # the parts of the name, in the file's order
    key: str  # what this LMS's file names call them, if anything
    ids: tuple[str, ...]  # every id, username and email address
    group: str = ""  # where one member hands in for all
    late: bool = False
    late_by: timedelta | None = None  # nothing for work on time; None if the file does not say
    draft: bool = False
    locked: bool = False

    @property
    def label(self) -> str:
        """The same on each of a student's rows. Without ids, two rows are two people."""
        return str(self) if self.ids else f"{self} (line {self.row.line})"

    def __str__(self) -> str:
        name, ids = " ".join(self.names), self.ids[:1]
        return f"{name} ({ids[0]})" if name and ids else name or ids[0]


@dataclass(frozen=True)
class Roster:
    sheet: EditableTable
    lms: str  # "" for a plain class list
    header: Record
    people: tuple[Person, ...]
    columns: tuple[Column, ...]
    anonymous: str = ""  # what the download calls everyone when names are hidden


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in plain if not "\u0300" <= c <= "\u036f" and c not in "'’")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def squash(text: str) -> str:
    return "".join(words(text))


def headed(header: Record, *kinds: str) -> list[int]:
    return [
        index
        for kind in kinds
        for index, cell in enumerate(header.cells)
        if re.fullmatch(HEADINGS[kind], squash(cell))
    ]


def people_in(
    header: Record, body: Sequence[Record], key: int | None = None, names: Sequence[int] = ()
) -> tuple[Person, ...]:
    parts = headed(header, "first", "last")
    whole = headed(header, "name")[:1]
    if not names:  # beside "Vorname" or "Prénom", "Name" and "Nom" are the family name
        names = parts if len(parts) > 1 else parts + whole
    id_columns = ([] if key is None else [key]) + headed(header, "username", "id", "email")
    people = []
    for row in body:
        ids = tuple(dict.fromkeys(text for i in id_columns if (text := row[i].lstrip("#'"))))
        name = tuple(row[i] for i in names if row[i])
        if squash("".join(name + ids)) not in _NOT_A_PERSON and (key is None or row[key]):
            people.append(Person(row, name, "" if key is None else row[key], ids))
    return tuple(people)
