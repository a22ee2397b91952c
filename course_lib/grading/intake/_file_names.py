"""What the name of a file in a bulk download says about who handed it in, and when."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

_CANVAS = re.compile(
    r"(?:(?P<first>LATE_)?anon_(?P<code>[A-Za-z0-9]{5})|(?P<name>.*?)_(?P<late>(?:LATE|late)_)?"
    r"(?!20\d\d_1?\d_[0-3]?\d\D)"  # a date in a name of the student's own
    r"(?P<id>[1-9]\d*))_"
    r"(?:(?P<attachment>[1-9]\d*)_(?:(?P<third>[1-9]\d{0,17})_)?.+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?")
_BLACKBOARD = re.compile(
    r"(?P<label>[^_]*_.+?)_(?:attempt|poging|intento|tentative|tentativa|[Vv]ersuch)_"
    r"(?P<time>\d{4}(?:-\d\d){5})(?P<rest>.*)"
)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+-\d+) ?- ?(?P<name>.+?) ?- (?P<time>[^-]*\d{4}.*|\d{4}-.*)")
_BRIGHTSPACE_UNDATED = re.compile(r"(?P<id>\d+-\d+) - (?P<name>.+?) ?- (?P<time>.+)")
_MONTHS = (  # how each starts in English, French, Spanish, Portuguese, Dutch and German
    *("jan|ene", "f[eé][bv]", "m[aä]r|maa|mrt", "a[pvb]r", "ma[yi]|mei", "jun|juin", "jul|juil"),
    *("au|ao|ago", "se", "o[cku]t", "nov", "d[eéi][cz]"),
)
_NOTEBOOK_OR_OTHER_SUFFIX = re.compile(r"(?<=.)(\.ipynb(\.\w+)?|\.tar\.\w+|\.\w{1,5})$", re.I)


@dataclass(frozen=True)
class Origin:
    """`student` depends on no classmate, so a namesake who hands in later cannot change it."""

    student: str
    identity: dict[str, str] = field(default_factory=dict)
    attempt: int = 0  # a later attempt has a larger number
    late: bool = False
    time: datetime | None = None  # to the minute, in a time zone that the name does not give


def plain_origin(name: str, is_folder: bool) -> Origin:
    student = name if is_folder else _NOTEBOOK_OR_OTHER_SUFFIX.sub("", name)
    return Origin(student, {"lms": "", "name": student})


def lms_origin(
    name: str, usernames: Mapping[str, str] | None = None, *, is_folder: bool = False
) -> Origin | None:
    """Read the name of a file or folder at the top of a download."""
    if match := _MOODLE.fullmatch(name):
        who, number = match["name"], match["id"] or ""  # the default group has no number
        identity = {"lms": "moodle", "name": who, "id": number}
        return Origin(f"{who} ({number})" if number else who, identity)
    if match := _BLACKBOARD.fullmatch(name):
        username = (usernames or {}).get(match["label"], match["label"])
        identity = {"lms": "blackboard", "id": username, "label": match["label"]}
        attempt = int(match["time"].replace("-", ""))
        return Origin(username, identity, attempt, time=_time(attempt // 100))
    if match := _BRIGHTSPACE.fullmatch(name) or _BRIGHTSPACE_UNDATED.fullmatch(name):
        identity = {"lms": "brightspace", "name": match["name"], "id": match["id"]}
        attempt = _moment(match["time"])
        return Origin(f"{match['name']} ({match['id']})", identity, attempt, time=_time(attempt))
    if (match := _CANVAS.fullmatch(name)) and not is_folder:
        who, number = match["name"] or "", match["id"] or match["code"]
        late = bool(match["first"] or match["late"]) or who == "LATE_anon"
        who = "anon" if match["code"] or who == "LATE_anon" else who
        identity = {"lms": "canvas", "name": who, "id": number}
        if match["third"] and not (late or match["code"]):
            identity["or_id"] = match["attachment"]  # in group_2_103_7002, 2 is part of the name
        attempt = int(match["attachment"] or 0) * 10**18 + int(match["third"] or 0)
        return Origin(f"{who}_{number}".lstrip("_"), identity, attempt, late)
    return None


def is_receipt(name: str) -> bool:
    """Whether this is the text file that Blackboard adds to every attempt."""
    match = _BLACKBOARD.fullmatch(name)
    return match is not None and match["rest"] == ".txt"


def blackboard_usernames(names: Iterable[str], receipts: Mapping[str, str]) -> dict[str, str]:
    """Part each `title_username`, either of which may hold underscores.

    A receipt's first line ends with the username in brackets. Without any, the title is what
    all the names start with.
    """
    labels = {match["label"] for name in names if (match := _BLACKBOARD.fullmatch(name))}
    titles = set()
    for name, text in receipts.items():
        match, stated = _BLACKBOARD.fullmatch(name), re.match(r".*\((.+)\)\s*$", text, re.M)
        if match and stated and match["label"].endswith(f"_{stated[1]}"):
            titles.add(match["label"].removesuffix(stated[1]))
    shared = os.path.commonprefix(sorted(labels))  # noqa: RUF071 (these are not paths)
    in_order = [*sorted(titles, key=len, reverse=True), shared[: shared.rfind("_") + 1]]
    return {
        label: next(label.removeprefix(title) for title in in_order if label.startswith(title))
        for label in labels
    }


def _time(digits: int) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(str(digits), "%Y%m%d%H%M")
    return None


def _moment(text: str) -> int:
    """Brightspace's `Oct 10, 2025 1022 AM`, or a regional form of it, as a sortable number or 0."""
    text = text.split(" - ")[0].lower().replace(" de ", " ")
    clock = r"\D+?(\d{1,2})[:_.h ]?(\d\d)(?:\d\d)?\s*(?:([ap])\.?m)?"
    with suppress(ValueError):
        if match := re.match(r"(\d{4})-(\d\d)-(\d\d)" + clock, text):
            year, month, day, hour, minute, half = match.groups()
        elif match := re.match(r"(\d\d?)?\W*([^\W\d]+)\W*(\d\d?)?\W+(\d{4})" + clock, text):
            before, name, after, year, hour, minute, half = match.groups()
            months = (n for n, start in enumerate(_MONTHS, 1) if re.match(start, name))
            month, day = next(months, 0), before or after or 1
        else:
            return 0
        hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
        return int(f"{datetime(int(year), int(month), int(day), hours, int(minute)):%Y%m%d%H%M}")
    return 0
