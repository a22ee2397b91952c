"""The late policy, how late each student was, and what that costs them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from course_lib.grading.changes import values
from course_lib.grading.changes.sheet import BadRowError, Row, Sheet
from course_lib.grading.changes.values import Amount, length_text, moment_text
from course_lib.grading.final._students import Student, Students
from course_lib.grading.marks.totals import Remark
from course_lib.support.wording import counted

POLICY = ("due", "late penalty", "late cap", "grace", "clock")
ABOUT_LATENESS = (*POLICY, "handed in", "extension")
EVERYONE = "everyone"
ON_TIME = timedelta()
_NO_DUE = f"the due date is not known. Add a row “due”, with a value like {values.A_DATE}."


@dataclass(frozen=True)
class Policy:
    row: Row
    rate: Amount
    unit: str
    grace: timedelta
    cap: Amount | None

    def units(self, late_by: timedelta) -> int:
        """Any part of one counts. Past the grace, they count from the deadline itself."""
        return math.ceil(late_by / values.UNITS[self.unit]) if late_by > self.grace else 0

    def cost(self, late_by: timedelta, maximum: float) -> float:
        cost = self.units(late_by) * self.rate.marks(maximum)
        return min(cost, self.cap.marks(maximum)) if self.cap else cost

    def __str__(self) -> str:
        grace = f", unless within {length_text(self.grace)}" if self.grace else ""
        cap = f", up to {self.cap}" if self.cap else ""
        return f"{self.rate} for each {self.unit} or part of one{grace}{cap}"


class Lateness:
    """Bad rows go into the sheet. While there may be one, nobody is penalised."""

    def __init__(self, sheet: Sheet, students: Students, due: date | None) -> None:
        self._sheet, self.students = sheet, students
        self.due = values.as_deadline(due) if due else None
        self.clock = timedelta()  # how far the download's times are ahead of the due date's
        self.rows: dict[str, Row] = {}  # of the policy, by change
        self.asked: dict[str, Row] = {}  # each “handed in”, by student
        self._told: dict[str, timedelta] = {}
        self.extensions: dict[str, tuple[Row, timedelta]] = {}
        self.absent: list[Row] = []  # about students who have handed in nothing
        self.policy = self._read_policy()
        for row in sheet.of("handed in", "extension"):
            with sheet.reading(row):
                self._read_own(row)
        undated = not (self.due or "due" in self.rows)
        if self.policy and undated and any(map(self.goes_by_its_name, students.all.values())):
            with sheet.reading(self.policy.row):
                raise BadRowError(_NO_DUE)
        if sheet.may_lack(*ABOUT_LATENESS):
            self.policy = None

    def goes_by_its_name(self, student: Student) -> bool:
        return student.handed_in is not None and student.name not in self._told

    def goes_by_the_lms(self, student: Student) -> bool:
        """Which has a due date of its own."""
        listed = any(person.late_by is not None for person in student.people)
        return student.name not in self._told and (listed or student.lms == "canvas")

    def late_by(self, student: Student) -> timedelta | None:
        """Before any extension. None if nobody has said."""
        if student.name in self._told:
            return self._told[student.name]
        if student.handed_in and self.due:
            return max(ON_TIME, student.handed_in - self.clock - self.due)
        if listed := [person.late_by for person in student.people if person.late_by is not None]:
            return min(listed)
        if student.marked_late:
            return None
        return ON_TIME if student.lms == "canvas" else self._told.get(EVERYONE)

    def unknown(self) -> list[Student]:
        students = self.students.all.values() if self.policy else ()
        return [student for student in students if self.late_by(student) is None]

    def of(
        self, name: str, earned: float | None, maximum: float
    ) -> tuple[float | None, list[Remark]]:
        """The marks that it costs, and what to tell the student."""
        own = [self.extensions[who] for who in (name, EVERYONE) if who in self.extensions]
        row, extra = max(own, key=lambda one: one[1], default=(None, ON_TIME))
        remarks = [Remark(f"Extension of {length_text(extra)}.", row.reason)] if row else []
        if not (policy := self.policy) or earned is None:
            return None, remarks
        if (late_by := self.late_by(self.students.all[name])) is None:
            return None, [*remarks, Remark("Any late penalty has yet to be taken off.")]
        if not late_by:
            return 0, remarks
        late = f"Handed in {length_text(late_by)} late"
        if late_by <= extra + policy.grace:
            within = "extension" if late_by <= extra else "grace period"
            return 0, [*remarks, Remark(f"{late}, which is within the {within}: no penalty.")]
        if extra:
            late += f", which is {length_text(late_by - extra)} past the extension"
        cost = min(earned, round(policy.cost(late_by - extra, maximum), 2))
        what = f"{late}: {counted(cost, 'mark')} off. The penalty is {policy}."
        return cost, [*remarks, Remark(what, " ".join(self._reasons(name)))]

    def _reasons(self, name: str) -> Iterable[str]:
        rows = [*self.rows.values(), *filter(None, [self.asked.get(name)])]
        return dict.fromkeys(row.reason for row in rows if row.reason)

    def _read_policy(self) -> Policy | None:
        rate, grace, cap = None, timedelta(), None
        for row in self._sheet.of(*POLICY):
            with self._sheet.reading(row):
                if (first := self.rows.setdefault(row.change, row)) is not row:
                    raise BadRowError(f"line {first.line} gives “{row.change}” too. Delete one.")
                if row.change == "due":
                    self.due = values.as_deadline(values.read_moment(row.value))
                elif row.change == "late penalty":
                    rate = values.read_rate(row.value)
                elif row.change == "grace":
                    grace = _length(row.value, "15 minutes")
                elif row.change == "clock":
                    self.clock = _offset(row.value)
                elif (cap := values.read_amount(row.value)).size < 0:
                    raise BadRowError("a cap is the most that can be taken off. Leave out the -.")
        return Policy(self.rows["late penalty"], *rate, grace, cap) if rate else None

    def _read_own(self, row: Row) -> None:
        to_all = row.student.casefold() == EVERYONE
        name = EVERYONE if to_all else self.students.meant_by(row.student)
        length = self._extension(row.value) if row.change == "extension" else self._when(row.value)
        if name is None:
            self.absent.append(row)
        elif row.change == "extension":
            if name in self.extensions:
                first = self.extensions[name][0].line
                raise BadRowError(f"line {first} gives {name} an extension too. Keep one.")
            self.extensions[name] = row, length or ON_TIME
        elif length is None:
            self.asked.setdefault(name, row)
        elif name in self._told:
            raise BadRowError(f"line {self.asked[name].line} is about {name} too. Delete one.")
        elif to_all and length:
            raise BadRowError(
                "for everyone it can only be “on time”. Give late students a row each."
            )
        else:
            self.asked[name], self._told[name] = row, length

    def _extension(self, text: str) -> timedelta:
        if (length := values.length_in(text)) is None:
            until = values.as_deadline(values.read_moment(text, "2 days, or "))
            length = until - self._due()
        if length <= ON_TIME:
            raise BadRowError(f"“{text}” is not after the due date. Give a later one.")
        return length

    def _when(self, text: str) -> timedelta | None:
        """None while the question is unanswered."""
        if not text:
            return None
        if values.folded(text) == "on time":
            return ON_TIME
        if (length := values.length_in(text.casefold().removesuffix("late"))) is not None:
            return length
        moment = values.read_moment(text, "on time, or 3 hours late, or ")
        if not isinstance(moment, datetime):
            example = moment_text(values.as_deadline(moment))
            raise BadRowError(f"“{text}” has no time of day. Write it like {example}.")
        return max(ON_TIME, moment - self._due())

    def _due(self) -> datetime:
        if self.due is None:
            bad = self.rows.get("due")
            raise BadRowError(
                f"it needs the due date, so mend line {bad.line}." if bad else _NO_DUE
            )
        return self.due


def _length(text: str, example: str) -> timedelta:
    if (length := values.length_in(text)) is None:
        raise BadRowError(f"“{text[:40]}” is not a length of time. Write it like {example}.")
    return length


def _offset(text: str) -> timedelta:
    size, _, way = text.casefold().rpartition(" ")
    if way not in ("ahead", "behind") or (length := values.length_in(size)) is None:
        raise BadRowError(
            "say how the download's times differ from the due date's clock, like 5 hours ahead "
            "or 1 hour behind."
        )
    return length if way == "ahead" else -length
