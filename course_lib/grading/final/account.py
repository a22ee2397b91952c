"""What each row of changes.csv did, and what the instructor has yet to say."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from course_lib.grading.changes.rulings import ruling_of
from course_lib.grading.changes.sheet import CHANGES, Row, add_rows
from course_lib.grading.changes.values import A_DATE, length_text, moment_text
from course_lib.grading.final._lateness import ABOUT_LATENESS, EVERYONE, Lateness
from course_lib.grading.final.totals import Finals
from course_lib.grading.marks.totals import Line, Total, maximum
from course_lib.grading.store import GradingFolder
from course_lib.judging.key import QuestionKey
from course_lib.support.wording import counted

_NAMED = 10
Said = Iterator[tuple[Row, str]]


class Account:
    def __init__(self, folder: GradingFolder, finals: Finals) -> None:
        self._folder, self._finals = folder, finals
        self._helped: Counter[Row] = Counter()
        self._halved: Counter[Row] = Counter()
        self._not_enough: Counter[Row] = Counter()
        self._held_down: dict[Row, list[str]] = defaultdict(list)
        self._answers: Counter[tuple[str, str]] = Counter()  # by question, and what is so of them
        self._penalised = 0
        self._adjusted: dict[str, Total] = {}

    def add(self, total: Total) -> None:
        self._penalised += bool(total.penalty)
        if total.result.student in self._finals.adjustments:
            self._adjusted[total.result.student] = total
        for line in total.lines:
            self._add_line(line)

    def _add_line(self, line: Line) -> None:
        for row in line.raised_by:
            if line.held_down:
                self._held_down[row].append(line.result.student)
            else:
                self._helped[row] += 1
                self._halved[row] += line.standing == "partly"
        verdict = line.as_graded.verdict if line.as_graded else None
        if verdict and not line.raised_by:
            titles = [mistake.title for mistake in verdict.mistakes]
            self._not_enough.update(a.row for a in line.ruling.accepted if a.mistake in titles)
        facts = {
            "ticked": line.criteria,
            "typed": line.given is not None and not line.criteria,
            "awaiting": line.awaiting,
            "too long": verdict and verdict.status == "wrong" and verdict.answer.endswith("…"),
        }
        self._answers.update((line.question.name, fact) for fact, so in facts.items() if so)

    def notices(self) -> list[str]:
        said = [one for question in self._finals.key.questions for one in self._about(question)]
        said += self._about_adjustments()
        if lateness := self._finals.lateness:
            said += self._about_lateness(lateness)
        for row in self._folder.changes.of("rubric"):
            seen = "see" if "shown" in row.value.casefold() else "do not see"
            said.append((row, f"students {seen} the wording of {row.question or 'the rubrics'}."))
        faults = self._folder.changes.faults
        said.sort(key=lambda one: one[0].line)
        lines = [f"  line {row.line}: {text}" for row, text in said if row.line not in faults]
        return [f"From {CHANGES}:", *lines] if lines else []

    def troubles(self) -> list[str]:
        """The bad rows, or else who needs a row, which is then added for them."""
        sheet, lateness = self._folder.changes, self._finals.lateness
        if problems := sheet.problems:
            more = len(problems) - _NAMED
            waits = sheet.of("late penalty") and sheet.may_lack(*ABOUT_LATENESS)
            return [
                *problems[:_NAMED],
                *[f"{more} more rows of {CHANGES} need mending."] * (more > 0),
                f"Until {CHANGES} is mended, the uploads and feedback.zip are not brought "
                f"up to date{', and no late penalty is taken off' if waits else ''}.",
            ]
        if not (lateness and (unknown := lateness.unknown())):
            return []
        late = [student.name for student in unknown if student.marked_late]
        others = [student.name for student in unknown if not student.marked_late]
        as_one = len(others) > _NAMED
        wanted = [*late, *([EVERYONE] if as_one else others)]
        rows = [Row(0, "handed in", student=name) for name in wanted if name not in lateness.asked]
        added = not rows or add_rows(self._folder.path, rows)
        lines = [f"The download does not say how late these were: {_some(late)}."] * bool(late)
        lines += [f"The download does not say when these came: {_some(others)}."] * bool(others)
        lines.append(
            "Until you say, their marks have no late penalty, in the upload too. In "
            f"{CHANGES}, {'fill in their' if added else 'give each of them one of the'} “handed "
            f"in” rows, with a value such as: on time; 3 hours late; {A_DATE}."
        )
        if as_one:
            lines.append("Say “on time” for everyone, and add a row for each student who was not.")
        return lines + [f"  handed in,,{row.student},," for row in rows if not added]

    def _about(self, question: QuestionKey) -> Said:
        ruling, name = ruling_of(question), question.name
        for accepted in ruling.accepted:
            text = f"{name} accepts {accepted}, {self._effect(accepted.row)}"
            if others := self._not_enough[accepted.row]:
                text += f" {others} more made another mistake as well, which is not accepted."
            elif not (self._helped[accepted.row] or self._held_down[accepted.row]):
                text += " Check it against the wrong answers in class.html."
            if halved := self._halved[accepted.row]:
                text += (
                    f" That is only half marks for {halved}, whose reason is not accepted. To "
                    "accept one, add a row with a value like B because 2."
                )
            if accepted.numbers and (long := self._answers[name, "too long"]):
                text += f" Not compared, since too long: {counted(long, 'answer')}. Use overrides."
            yield accepted.row, text
        if ruling.given:
            yield ruling.given, f"everyone is given {name}, {self._effect(ruling.given)}"
        out_of = f"Marks are out of {maximum(self._finals.key):g}."
        if ruling.dropped:
            yield ruling.dropped, f"{name} is dropped. {out_of}"
        if ruling.worth_nothing:
            left = self._answers[name, "awaiting"]
            unmarked = f" You can still mark its {counted(left, 'unmarked answer')}." * bool(left)
            yield ruling.worth_nothing, f"{name} is worth nothing. {out_of}{unmarked}"
        for one in ruling.reweighed:
            start = textwrap.shorten(question.rubric[one.place][0], 50, placeholder="…")
            text = (
                f"“{start}” is worth {one.after:g}, not "
                f"{one.before:g}, so {name} is out of {question.points:g}. That re-marks "
                f"{counted(self._answers[name, 'ticked'], 'answer')}."
            )
            if typed := self._answers[name, "typed"]:
                text += f" It leaves {counted(typed, 'mark')} typed as a number."
            yield one.row, text

    def _effect(self, row: Row) -> str:
        helped, held = self._helped[row], self._held_down[row]
        text = f"which helps {counted(helped, 'student') if helped else 'nobody'}."
        return text + f" A lower override still stands for {_some(held)}." * bool(held)

    def _about_adjustments(self) -> Said:
        for name, total in self._adjusted.items():
            for row, amount in self._finals.adjustments[name]:
                if total.total is None:
                    yield row, f"{name} has no mark to adjust until you mark the file by hand."
                else:
                    marks = f"{round(amount.marks(total.maximum), 2):+g}"
                    yield row, f"{name} gets {marks}, and has {total.total:g} of {total.maximum:g}."

    def _about_lateness(self, lateness: Lateness) -> Said:
        for row in lateness.absent:
            yield row, f"{row.student} has handed in nothing yet."
        for name, (row, length) in lateness.extensions.items():
            yield row, f"{name} has an extension of {length_text(length)}."
        sheet, policy = self._folder.changes, lateness.policy
        if policy is None:
            if not sheet.may_lack(*ABOUT_LATENESS):
                for row in sheet.of(*ABOUT_LATENESS)[:1]:
                    yield row, "there is no row “late penalty”, so lateness costs nothing."
            return
        students = lateness.students.all.values()
        text = f"late work loses {policy}. Students penalised: {self._penalised}."
        if any(student.lms == "canvas" for student in students):
            text += " If Canvas has a late policy too, turn one off, or they lose marks twice."
        named = [s for s in students if lateness.goes_by_its_name(s)]
        times = [(s.handed_in - lateness.clock, s.name) for s in named if s.handed_in]
        if times and lateness.due:
            moment, name = max(times)
            text += (
                f" It was due on {moment_text(lateness.due)}. The download's times have no time "
                f"zone, so check in the LMS that {name} handed in on {moment_text(moment)}. "
                "If not, set a row “clock”, with a value like 5 hours ahead."
            )
        yield policy.row, text
        if "due" in lateness.rows and any(map(lateness.goes_by_the_lms, students)):
            yield (
                lateness.rows["due"],
                "the LMS says who is late by its own due date, which this row does not move. "
                "To give more time, add an extension for everyone.",
            )


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + f" and {more} more" * (more > 0)
