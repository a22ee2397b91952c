"""Every stored file has a version. One from a later release is refused, never half understood."""

import json
from pathlib import Path
from typing import Any

from course_lib.support.errors import CourseError


def refuse_newer(version: int, latest: int, what: str | Path) -> None:
    if version > latest:
        raise CourseError(f"{what} is from a newer version of the course. Update course_lib.")


def load_versioned(content: str | bytes, latest: int, what: str | Path) -> dict[str, Any]:
    """A JSON object's fields, without "version". Raises ValueError if it is damaged."""
    fields = json.loads(content)
    if not isinstance(fields, dict) or not isinstance(fields.get("version"), int | float):
        raise ValueError(f"{what} has no version.")
    refuse_newer(fields.pop("version"), latest, what)
    return fields
