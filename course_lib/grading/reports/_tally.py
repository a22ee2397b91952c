"""What a class got right and wrong, counted one student at a time."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from course_lib.grading.changes.rulings import not_dropped, ruling_of
from course_lib.grading.marks.totals import Line, Standing, Total, maximum
from course_lib.grading.reports._example import Example, example_for
from course_lib.grading.reports._grades import concerns
from course_lib.grading.reports._markers import Markers
from course_lib.judging.key import AnswerKey, Diagnosis, QuestionKey
from course_lib.judging.verdict import Verdict


@dataclass
class QuestionTally:
    question: QuestionKey
    standings: Counter[Standing] = field(default_factory=Counter)
    points: float = 0

    @property
    def worth_nothing(self) -> bool:
        return bool(ruling_of(self.question).worth_nothing)

    @property
    def share(self) -> float | None:
        """The share of its marks that the class earned, once every answer has a mark."""
        possible = self.standings.total() * self.question.points
        return self.points / possible if possible and not self.standings["awaiting"] else None


@dataclass
class Variant:
    """One way of making a mistake: an explanation, and the results that it explains."""

    question: QuestionKey
    diagnosis: Diagnosis
    example: Example | None
    students: int = 0
    gave: Counter[str] = field(default_factory=Counter)  # on the example's input

    @property
    def results(self) -> list[str]:
        return [result for result, _ in self.gave.most_common()]


@dataclass
class MistakeTally:
    """A named mistake. A student who made it in several questions counts once."""

    title: str
    students: int = 0
    questions: Counter[str] = field(default_factory=Counter)
    _made: dict[Hashable, tuple[QuestionKey, Diagnosis, Verdict]] = field(default_factory=dict)
    _times: Counter[Hashable] = field(default_factory=Counter)

    def add(self, question: QuestionKey, diagnosis: Diagnosis, verdict: Verdict) -> None:
        way = question.name, question.slot, diagnosis, verdict.signature, verdict.answer
        self._made.setdefault(way, (question, diagnosis, verdict))
        self._times[way] += 1
        self.questions[question.name] += 1

    def variants(self) -> list[Variant]:
        """Commonest first. A slip with no fixed result is shown by its commonest result.

        So is a number or a choice for which each student has their own numbers and letters.
        """
        variants: dict[Hashable, Variant] = {}
        for way, times in self._times.most_common():
            question, diagnosis, verdict = self._made[way]
            is_own = question.story and question.kind != "function"
            if is_own and (shown := variants.get(question.name)):
                shown.students += times
                continue
            example = example_for(question, diagnosis, verdict)
            asked = repr((example.arguments, example.right)) if example and example.known else ""
            which = question.name if is_own else (question.name, diagnosis, asked)
            variant = variants.setdefault(which, Variant(question, diagnosis, example))
            if example and (asked or not variant.students):
                variant.gave[example.wrong] += times
            variant.students += times
        return sorted(variants.values(), key=lambda variant: -variant.students)


@dataclass
class UnknownTally:
    """Wrong answers to a question that behave alike and match no known mistake."""

    question: str
    stem: str  # of the student with the shortest such answer
    length: int
    students: int = 0


class Tally:
    def __init__(self, key: AnswerKey) -> None:
        self.key = key
        self.markers = Markers()
        self.reworded: Counter[tuple[str, str]] = Counter()  # by question and criterion
        self.students = self.late = self.unmarked = self.earlier = 0
        self.totals: list[float] = []
        self.concerns: list[tuple[str, str, str]] = []  # student, file stem, why
        self.questions = {one.name: QuestionTally(one) for one in not_dropped(key)}
        self._mistakes: dict[str, MistakeTally] = {}
        self._unknown: dict[tuple[str, int, str], UnknownTally] = {}

    def add(self, total: Total) -> None:
        result = total.result
        self.students += 1
        self.late += result.late
        self.unmarked += total.unmarked
        if (scaled := total.out_of(maximum(self.key))) is not None:
            self.totals.append(round(scaled, 3))
        self.earlier += bool(self.key.editions) and total.result.outcome.edition not in (
            None,
            self.key.latest,
        )
        if found := concerns(total):
            self.concerns.append((result.student, result.file_stem, " ".join(found)))
        lines = total.lines if scaled is not None else []
        for title in {title for line in lines for title in self._add_line(line)}:
            self._mistakes[title].students += 1

    def mistakes(self) -> list[MistakeTally]:
        return sorted(self._mistakes.values(), key=lambda m: (-m.students, m.title))

    def unknown(self) -> list[UnknownTally]:
        """Those that more than one student gave, commonest first."""
        shared = [group for group in self._unknown.values() if group.students > 1]
        return sorted(shared, key=lambda group: (-group.students, group.question))

    def _add_line(self, line: Line) -> list[str]:
        """Returns the titles of the mistakes in it."""
        if line.points is None and not line.awaiting:
            return []
        name, stem, answer = line.question.name, line.result.file_stem, line.answer
        self.questions[name].standings[line.standing] += 1
        self.questions[name].points += line.points or 0
        self.markers.add(line)
        self.reworded.update((name, one.text) for one in line.criteria if one.reworded)
        if answer is None or answer.verdict.status != "wrong" or line.standing == "right":
            return []
        verdict = answer.verdict
        named = {diagnosis.title: diagnosis for diagnosis in reversed(verdict.mistakes)}
        for title, diagnosis in named.items():
            mistake = self._mistakes.setdefault(title, MistakeTally(title))
            mistake.add(line.question, diagnosis, verdict)
        ran = verdict.groups or verdict.answer  # answers that could not be run share nothing
        if ran and not verdict.mistakes:
            this = UnknownTally(name, stem, len(line.text))
            slot = 0 if verdict.kind == "function" else line.question.slot
            group = self._unknown.setdefault((name, slot, verdict.signature), this)
            group.students += 1
            if this.length < group.length:
                group.stem, group.length = stem, this.length
        return list(named)
