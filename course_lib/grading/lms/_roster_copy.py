"""roster.json: the grading folder's copy of the gradebook, so marking can refresh the upload."""

import base64
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.versioned import load_versioned

FILE_NAME = "roster.json"
_VERSION = 2


@dataclass(frozen=True)
class KeptRoster:
    assignment: str
    name: str
    content: bytes
    column: str  # its header
    out_of: float | None  # as given with --out-of
    upload_digest: str = ""  # of the last upload.csv, to notice that somebody edited it
    # By student: the cell as it was exported, and the mark that the last upload put there.
    filled: dict[str, list[str]] = field(default_factory=dict)
    # By student: the highest mark in any upload since the last summary. Version 1 has none.
    highest: dict[str, str] | None = None
    marks_only_digest: str = ""  # as `upload_digest`

    def save(self, folder: Path) -> None:
        content = base64.b64encode(self.content).decode()
        stored = {"version": _VERSION, **asdict(self), "content": content}
        write_atomically(folder / FILE_NAME, json.dumps(stored, indent=1))


def kept_roster(folder: Path) -> KeptRoster | None:
    path = folder / FILE_NAME
    if not path.exists():
        return None
    try:
        stored = load_versioned(path.read_bytes(), _VERSION, path)
        return KeptRoster(**{**stored, "content": base64.b64decode(stored["content"])})
    except (ValueError, KeyError, TypeError):
        raise CourseError(f"{path} is damaged. Delete it and grade again with --roster.") from None
