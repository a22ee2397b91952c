"""The file of marks that a marker's page downloads. `view/alone.js` writes it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from course_lib.grading.marks.mark import Ticks
from course_lib.support.versioned import load_versioned

VERSION = 1


@dataclass(frozen=True)
class Returned:
    """One mark. `whose`, `seen` and `base` are as in a row of marks.csv."""

    whose: str
    seen: str
    base: str
    points: float | None
    ticks: Ticks
    comment: str
    time: datetime

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Returned":
        """Raises ValueError."""
        try:
            texts = [data[name] for name in ("id", "seen", "base", "comment")]
            whose, seen, base, comment = map(str.strip, texts)
            points = None if data["points"] is None else float(data["points"])
            ticks = tuple((str(name), bool(met)) for name, met in data["ticks"])
            time = datetime.fromisoformat(data["time"]).astimezone()
        except (KeyError, TypeError, ValueError):
            raise ValueError("it is damaged. Ask the marker to download the file again.") from None
        return cls(whose, seen, base, points, ticks, comment, time)


def read_returned(content: bytes, name: str, assignment: str) -> tuple[str, list[Any]]:
    """The marker, and the marks as JSON. Raises ValueError."""
    try:
        data = load_versioned(content, VERSION, name)
        marker, of, marks = data["marker"].strip(), data["assignment"], list(data["marks"])
    except (AttributeError, KeyError, TypeError, ValueError):
        raise ValueError(
            f"{name} is cut short, or is not a file of marks. Ask the marker to press "
            "“Download my marks” on their page, and to send you that file."
        ) from None
    if of != assignment:
        raise ValueError(f"{name} has marks for {of}, and this folder is for {assignment}.")
    return marker, marks
