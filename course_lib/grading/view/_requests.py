"""What the marking view asks for, and the answers it gets, as plain JSON."""

from contextlib import AbstractContextManager
from pathlib import Path

from course_lib.grading.changes.rulings import not_dropped
from course_lib.grading.changes.sheet import CHANGES
from course_lib.grading.marks.book import MarkBook, open_book
from course_lib.grading.marks.line import Line
from course_lib.grading.marks.mark import Mark, this_user
from course_lib.grading.marks.marks_file import answer_code, sheet_row
from course_lib.grading.marks.rubric import added_up
from course_lib.grading.marks.split import read_split
from course_lib.grading.marks.totals import handed, line_of
from course_lib.grading.result import Result
from course_lib.grading.store import GradingFolder
from course_lib.grading.view._messages import Message, id_of, page, update
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.support.errors import CourseError


class Requests:
    """Every request starts from the files, so other markers and regrades are always taken in."""

    def __init__(self, path: Path) -> None:
        self.folder = GradingFolder(path)
        self._read(self._stamp_now())
        self._sent: dict[str, dict[str, Message]] = {}  # to each window, by answer

    @property
    def questions(self) -> list[str]:
        return list(self._handed)

    def book(self) -> AbstractContextManager[MarkBook]:
        return open_book(self._fresh_folder(), lambda: self._results)

    def lines_of(self, name: str, book: MarkBook) -> list[Line]:
        return [line_of(*pair, book.history) for pair in self._handed[name].values()]

    def open(self, name: str | None) -> Message:
        """One question's answers: by default, the first with work left."""
        with self.book() as book:
            lines, key = self._lines(book), self.folder.key
            progress = _progress(key, lines)
            by_urgency = sorted(progress, key=lambda q: (not q["todo"], not q["written"]))
            question = key.question(name if name in lines else by_urgency[0]["name"])
            markers = read_split(self.folder.path).get(question.name, {})
            shown = page(key, question, self.lines_of(question.name, book), markers)
            return {"page": shown, "questions": progress, "trouble": book.troubles}

    def save(self, request: Message) -> Message:
        """Returns these answers' state, and that of any others that this window has not seen."""
        with self.book() as book:
            book.history.record(*(self._mark(request, one) for one in request["answers"]))
            lines, key = self._lines(book), self.folder.key
            rows = (sheet_row(key, line) for column in lines.values() for line in column)
            book.write_sheet(row for row in rows if row)
            touched = (line for line in lines[request["question"]] if line.mark or line.flags)
            states = {id_of(key, line): update(key, line) for line in touched}
            sent, self._sent[request["window"]] = self._sent.get(request["window"], {}), states
            own = {one["id"] for one in request["answers"]}
            return {
                "answers": {n: x for n, x in states.items() if n in own or sent.get(n) != x},
                "questions": _progress(key, lines),
                "trouble": book.troubles,
            }

    def _mark(self, request: Message, answer: Message) -> Mark:
        pair = self._handed.get(request["question"], {}).get(answer["id"])
        if pair is None:
            raise CourseError("A regrade or a change has removed this answer. Run the cell again.")
        (result, question), source = pair, f"JupyterLab#{request['window']}"
        whose, ticks = (result.student, question.name), tuple(map(tuple, request["ticks"]))
        said = request["points"], request["comment"].strip(), request["seen"]
        mark = Mark(*whose, *said, source, answer["base"], marker=this_user(), ticks=ticks)
        try:
            mark = added_up(mark, question.rubric, question.points)
        except ValueError:
            raise CourseError(f"Give a mark from 0 to {question.points:g}.") from None
        if mark.lacks_a_reason:
            raise CourseError("Overriding an automatic mark needs a reason.")
        return mark

    def _lines(self, book: MarkBook) -> dict[str, list[Line]]:
        """By question. Untouched automatic marks are left out."""
        return {
            name: [
                line_of(result, question, book.history)
                for result, question in pairs.values()
                if question.kind == "written"
                or book.history.of(result.student, name)
                or (question.story and Line(result, question).for_a_marker)
            ]
            for name, pairs in self._handed.items()
        }

    def _read(self, stamp: list[int]) -> None:
        """The results and, by question, who was handed it and in which variant."""
        key, self._stamp, self._results = self.folder.key, stamp, list(self.folder.results())
        self._handed: dict[str, dict[str, tuple[Result, QuestionKey]]] = {
            question.name: {} for question in not_dropped(key)
        }
        for result in self._results:
            for question in handed(result, key):
                whose = answer_code(key, result.student, question.name)
                self._handed[question.name][whose] = result, question

    def _stamp_now(self) -> list[int]:
        patterns = "grading.json", CHANGES, "results/[!.]*.json"
        files = [file for pattern in patterns for file in self.folder.path.glob(pattern)]
        return [file.stat().st_mtime_ns for file in files]

    def _fresh_folder(self) -> GradingFolder:
        if (stamp := self._stamp_now()) != self._stamp:
            self.folder = GradingFolder(self.folder.path)
            self._read(stamp)
        return self.folder


def _progress(key: AnswerKey, lines: dict[str, list[Line]]) -> list[Message]:
    """Written questions first, as the view lists them."""
    return [
        {
            "name": question.name,
            "written": question.kind == "written",
            "todo": sum(bool(line.awaiting or line.flags) for line in lines[question.name]),
        }
        for question in sorted(not_dropped(key), key=lambda question: question.kind != "written")
    ]
