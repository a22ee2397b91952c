"""What a class got right and wrong, counted one student at a time."""

from collections import Counter
from dataclasses import dataclass, field

from course_lib.grading._marking._totals import Line, Standing, Total
from course_lib.grading._reporting._grades import concerns
from course_lib.questions._key import AnswerKey, Diagnosis, QuestionKey


@dataclass
class QuestionTally:
    question: QuestionKey
    standings: Counter[Standing] = field(default_factory=Counter)
    points: float = 0

    @property
    def share(self) -> float | None:
        """The share of its marks that the class earned, once every answer has a mark."""
        possible = self.standings.total() * self.question.points
        return self.points / possible if possible and not self.standings["awaiting"] else None


@dataclass
class MistakeTally:
    """A named mistake. A student who made it in several questions counts once."""

    title: str
    students: int = 0
    questions: Counter[str] = field(default_factory=Counter)
    examples: dict[str, tuple[Diagnosis, str]] = field(default_factory=dict)  # with a file stem

    @property
    def question(self) -> str:
        """Where it was made most."""
        return self.questions.most_common(1)[0][0]

    @property
    def diagnosis(self) -> Diagnosis:
        return self.examples[self.question][0]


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
        self.students = self.late = self.unmarked = 0
        self.totals: list[float] = []
        self.concerns: list[tuple[str, str, str]] = []  # student, file stem, why
        self.questions = {question.name: QuestionTally(question) for question in key.questions}
        self._mistakes: dict[str, MistakeTally] = {}
        self._unknown: dict[tuple[str, str], UnknownTally] = {}

    def add(self, total: Total) -> None:
        result = total.result
        self.students += 1
        self.late += result.late
        self.unmarked += total.unmarked
        if total.total is not None:
            self.totals.append(total.total)
        if found := concerns(total):
            self.concerns.append((result.student, result.file_stem, " ".join(found)))
        for title in {title for line in total.lines for title in self._add_line(line)}:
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
        if answer is None or answer.verdict.status != "wrong" or line.standing == "right":
            return []
        verdict = answer.verdict
        for diagnosis in verdict.mistakes:
            mistake = self._mistakes.setdefault(diagnosis.title, MistakeTally(diagnosis.title))
            mistake.questions[name] += 1
            if name not in mistake.examples or len(verdict.mistakes) == 1:
                mistake.examples[name] = diagnosis, stem
        ran = verdict.groups or verdict.answer  # answers that could not be run share nothing
        if ran and not verdict.mistakes:
            this = UnknownTally(name, stem, len(line.text))
            group = self._unknown.setdefault((name, verdict.signature), this)
            group.students += 1
            if this.length < group.length:
                group.stem, group.length = stem, this.length
        return [diagnosis.title for diagnosis in verdict.mistakes]
