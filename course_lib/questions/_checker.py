"""The check in a student's notebook."""

import contextlib
import difflib
import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_lib._errors import CourseError
from course_lib._locate import shipped_materials
from course_lib.questions import _render
from course_lib.questions._judge import calls_of, judge_all
from course_lib.questions._key import AnswerKey, QuestionKey, read_key
from course_lib.questions._observe import observe, remember_functions
from course_lib.questions._verdict import Verdict


class Checker:
    """Checks the answers in your notebook, and explains what is wrong with them.

        check = cl.Checker("01_confusion_matrix")
        check("precision")          # check one answer
        check.hint("precision")     # one more hint each time
        check.summary()             # how far you have got

    Checks and hints are free: nothing is recorded, and they cost no marks.
    """

    def __init__(self, assignment: str) -> None:
        try:
            self._key = find_key(str(assignment))
        except CourseError as error:
            raise ValueError(str(error)) from None
        self._namespace = sys._getframe(1).f_globals
        self._functions: dict[str, Any] = {}
        self._cells: dict[str, str] = {}  # the code that last set each answer
        self._hints_shown: dict[str, int] = {}
        self._checking = False
        if shell := _shell():
            shell.events.register("pre_run_cell", self._note_cell)
            shell.events.register("post_run_cell", self._remember)

    def __repr__(self) -> str:
        return f"Checker({self._key.assignment!r})"

    def __call__(self, name: str = "") -> None:
        """Check the answer called `name`."""
        if (question := self._question(name, "check")) and not self._checking:
            verdict = self._verdicts([question])[0]
            html = _render.verdict_html(verdict, lessons=_lessons_address())
            _show(_render.verdict_text(verdict), html)

    def hint(self, name: str = "") -> None:
        """Show one more hint for the question called `name`."""
        if not (question := self._question(name, "check.hint")):
            return
        hints = question.hints
        count = min(self._hints_shown.get(question.name, 0) + 1, len(hints))
        self._hints_shown[question.name] = count
        if not hints:
            _notice(f"There are no hints for {question.name}", [])
            return
        lines = [f"{number}. {hint}" for number, hint in enumerate(hints[:count], start=1)]
        more = ["Still stuck? Run this cell again for the next hint."] * (count < len(hints))
        _notice(f"Hint {count} of {len(hints)} for {question.name}", lines + more)

    def summary(self) -> None:
        """Check every answer, and show how far you have got."""
        if not self._checking:
            verdicts = self._verdicts(list(self._key.questions))
            _show(_render.summary_text(verdicts), _render.summary_html(verdicts))

    def _note_cell(self, info: Any) -> None:
        code = info.raw_cell or ""
        for question in self._key.questions:
            if re.search(rf"^\s*{question.name} *=(?!=)", code, re.MULTILINE):
                self._cells[question.name] = code

    def _remember(self, _result: object = None) -> None:
        names = [q.name for q in self._key.questions if q.kind == "function"]
        remember_functions(self._namespace, names, self._functions)

    def _verdicts(self, wanted: list[QuestionKey]) -> list[Verdict]:
        """Verdicts on `wanted`, judged together with any other answers that they call."""
        self._remember()
        self._checking = True  # an answer that itself calls check() must not start another
        try:
            seen = {question.name: self._observe(question) for question in wanted}
            called = {
                name
                for q in wanted
                for name in calls_of(q, seen[q.name], self._cells.get(q.name, ""))
            }
            others = [q for q in self._key.questions if q.name in called - set(seen)]
            seen |= {question.name: self._observe(question) for question in others}
        finally:
            self._checking = False
        key = replace(self._key, questions=(*wanted, *others))
        return judge_all(key, seen, cells=self._cells)[: len(wanted)]

    def _observe(self, question: QuestionKey) -> dict[str, Any]:
        return observe(question.probe(), self._namespace, functions=self._functions)

    def _question(self, name: object, command: str) -> QuestionKey | None:
        """The question that was meant. If there is none, say so."""
        by_name = {alias: q for q in self._key.questions for alias in q.names}
        asked = name if isinstance(name, str) else str(getattr(name, "__name__", ""))
        if question := by_name.get(asked.strip()):
            return question
        names = [question.name for question in self._key.questions]
        nearest = [*difflib.get_close_matches(asked, names, n=1), *names][0]
        _notice(
            f"There is no question called {asked[:60]}" if asked else "Which question?",
            [
                f'Give the question\'s name in quotes, as in `{command}("{nearest}")`.',
                "The questions are " + ", ".join(f"`{name}`" for name in names) + ".",
            ],
        )
        return None


def find_key(assignment: str) -> AnswerKey:
    """The public key from the course being worked in, else the one shipped with `course_lib`."""
    folders = [Path.cwd() / "checks", *(root / "exercises" / "checks" for root in _roots())]
    keys = {path.stem: path for folder in folders[::-1] for path in folder.glob("*.json")}
    if assignment not in keys:
        raise CourseError(
            f"There are no checks for {assignment!r}. There are checks for: "
            f"{', '.join(sorted(keys)) or 'nothing'}. For a new assignment, run `course build`."
        )
    return read_key(keys[assignment])


def _roots() -> list[Path]:
    return [Path.cwd(), *Path.cwd().parents, shipped_materials()]


def _lessons_address() -> str | None:
    """Where the lessons are, as a link from the student's notebook."""
    with contextlib.suppress(OSError):
        for root in _roots()[:3]:
            if (root / "notebooks").is_dir() and root in (Path.cwd(), *Path.cwd().parents):
                return Path(os.path.relpath(root / "notebooks")).as_posix()
    return None


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def _notice(headline: str, paragraphs: list[str]) -> None:
    _show("\n  ".join([headline, *paragraphs]), _render.notice_html(headline, paragraphs))


def _show(text: str, html: str) -> None:
    if _shell():
        from IPython.display import display

        display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = sys.stdout.encoding or "utf-8"  # a Windows code page has no tick
        print(text.encode(encoding, "replace").decode(encoding))
