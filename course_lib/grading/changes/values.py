"""Amounts, lengths of time and dates, as people type them and as spreadsheets save them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from course_lib.grading.changes.sheet import BadRowError
from course_lib.grading.editable_table import number
from course_lib.support.wording import counted

A_DATE = "1 March 2027 at 23:59"  # with the "at", a spreadsheet leaves it as it is
END_OF_DAY = time(23, 59)
UNITS = {
    "week": timedelta(weeks=1),
    "day": timedelta(days=1),
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
}
_SHORT = {"w": "week", "d": "day", "h": "hour", "hr": "hour", "min": "minute"}
_LENGTH = r"(\d{1,4}(?:[.,]\d+)?) ?([a-z]+?)s?\b(?:,? (?:and )?|$)"
_CLOCK = re.compile(r"(?:,? at |,? |t)(\d\d?):(\d\d)(?::\d\d)? ?(?:([ap])\.?m\.?)?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y", "%d %B %y")


@dataclass(frozen=True)
class Amount:
    size: float
    is_percent: bool

    def marks(self, maximum: float) -> float:
        return self.size * maximum / 100 if self.is_percent else self.size

    def __str__(self) -> str:
        return f"{self.size:g}% of the maximum" if self.is_percent else counted(self.size, "mark")


def folded(text: str) -> str:
    """Its words, without case or punctuation."""
    return " ".join(re.findall(r"\w+", _plain(text)))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().lstrip("'")
    return " ".join(re.sub("[−–]", "-", text).split())


def decimal(text: str) -> float | None:
    text = re.sub(r"^(-?)(?=[.,]\d)", r"\g<1>0", _plain(text).removeprefix("+"))
    return None if re.search(r"\d \d", text) else number(text)


def read_amount(text: str, *, bare: bool = False) -> Amount:
    """`10%` or `2 marks`; or a `bare` number of marks."""
    found = re.fullmatch(r"(.*?) ?(%|percent|marks?|points?|)", _plain(text))
    if not found or (size := decimal(found[1])) is None or not (found[2] or bare):
        raise BadRowError(f"“{text[:40]}” is not an amount. Write it like 10% or 2 marks.")
    amount = Amount(size, found[2] in ("%", "percent"))
    if amount.is_percent and abs(size) > 100:
        raise BadRowError(f"“{text[:40]}” is more than all the marks. Give 100% at most.")
    return amount


def read_rate(text: str) -> tuple[Amount, str]:
    """The amount, and the unit of time that costs it."""
    found = re.fullmatch(rf"(.+?)(?: (?:an?|per|each) | ?/ ?)({'|'.join(UNITS)})", _plain(text))
    if not found or (amount := read_amount(found[1])).size < 0:
        raise BadRowError(
            f"“{text[:40]}” is not a late penalty. Write it like 10% a day, or 1 mark an hour."
        )
    return amount, found[2]


def length_in(text: str) -> timedelta | None:
    """`2 days`, `1.5 hours` or `1 day 3 hours`."""
    text = _plain(text)
    if not re.fullmatch(f"(?:{_LENGTH})+", text):
        return None
    parts = [(size, _SHORT.get(unit, unit)) for size, unit in re.findall(_LENGTH, text)]
    if any(unit not in UNITS for _, unit in parts):
        return None
    return sum((float(size.replace(",", ".")) * UNITS[unit] for size, unit in parts), timedelta())


def read_moment(text: str, otherwise: str = "") -> datetime | date:
    """A day, with its time if it has one. `otherwise` is what else the cell could have held."""
    plain = _WEEKDAY.sub("", _plain(text))
    clock = _CLOCK.search(plain)
    written = plain[: clock.start()] if clock else plain
    forms: tuple[str, ...] = _DAYS
    if re.fullmatch(r"\d\d?([-/.])\d\d?\1(\d\d){1,2}", written):
        orders = ["%d %m"] if "." in written else ["%d %m", "%m %d"]
        forms = tuple(f"{order} {year}" for order in orders for year in ("%Y", "%y"))
    days = set()
    for form in forms:
        with suppress(ValueError):
            parts = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", written)
            days.add(datetime.strptime(" ".join(re.findall(r"\w+", parts)), form).date())
    if len(days) > 1:
        first, second = (f"{day.day} {day:%B %Y}" for day in sorted(days))
        raise BadRowError(
            f"“{text}” could be {first} or {second}. Write it like {A_DATE}, with the “at”, "
            "which a spreadsheet leaves alone."
        )
    with suppress(KeyError, ValueError):
        day = days.pop()
        if not clock:
            return day
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
        return datetime.combine(day, time(hour, int(clock[2])))
    raise BadRowError(f"“{text[:40]}” cannot be read. Write it like {otherwise}{A_DATE}.")


def as_deadline(moment: date) -> datetime:
    """On the clock of the place. A day with no time lasts to its end."""
    if isinstance(moment, datetime):
        return moment.replace(tzinfo=None)
    return datetime.combine(moment, END_OF_DAY)


def moment_text(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y at %H:%M}"


def length_text(length: timedelta) -> str:
    hours, minutes = divmod(int(length.total_seconds() // 60), 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(size, unit) for size, unit in parts if size) or "under a minute"
