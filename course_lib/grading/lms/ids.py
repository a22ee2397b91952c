"""The ids that the kept gradebook gives each student, any of which they may have typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.grading.lms._matching import Identity
from course_lib.grading.lms.class_list import class_list
from course_lib.judging.own_numbers import ids_among


@dataclass(frozen=True)
class ListedIds:
    of: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by submission
    owners: Mapping[str, str] = field(default_factory=dict)  # by id, whether or not they handed in


def listed_ids(folder: Path, identities: Mapping[str, Identity]) -> ListedIds:
    """Empty if the grading folder has no gradebook."""
    if (listed := class_list(folder, identities)) is None:
        return ListedIds()
    return ListedIds(
        {
            student: ids_among(text for person in people for text in person.ids)
            for student, people in listed.matches.found.items()
        },
        {one: str(person) for person in listed.book.people for one in ids_among(person.ids)},
    )
