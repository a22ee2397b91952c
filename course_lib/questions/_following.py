"""Follow a student's kernel cell by cell, and try their answers as the grader would."""

import re
import sys
from dataclasses import replace
from typing import Any

from course_lib.judging.counted import Cell, Trial
from course_lib.judging.drafts import Drafts
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.judging.observe import Namespace
from course_lib.judging.tutoring import advice_here
from course_lib.judging.verdict import Advice
from course_lib.support.errors import describe, failed_line

_CURES = {  # a number's cell gets a diagnosis
    "function": " Mend the line that its error points to, and run it again.",
    "choice": " The letter goes in quotes, and each name has a line of its own.",
}


class Follower:
    def __init__(self, key: AnswerKey, namespace: Namespace) -> None:
        self.cells: dict[int, Cell] = {}  # by run, from 1
        self._namespace = namespace
        self._drafts = Drafts(namespace, key.function_names, key.value_names)
        self._runs: dict[str, list[int]] = {}  # by Jupyter's id for a cell
        self._errors: dict[int, dict[str, str]] = {}  # by run
        self._drafts.note()
        if ipython := shell():
            ipython.events.register("pre_run_cell", self._before)
            ipython.events.register("post_run_cell", self._after)

    def trial(self, question: QuestionKey) -> Trial:
        self._drafts.note()
        trial = Trial.of(question, self._drafts.described(question.names))
        while not trial.is_over:
            trial.seen.append(self._drafts.observe(question.probe(), len(trial.seen)))
        return (question.kind != "written" and self._failed_attempt(trial)) or trial

    def advice(self, trial: Trial, sound: list[str]) -> Advice:
        """On a wrong function. `sound` are the answers that it calls and that are right."""
        with self._drafts.as_it_was(trial.question.names, trial.counted):
            return advice_here(trial.question, trial.counts, self._namespace, sound)

    def code_of(self, trial: Trial) -> str:
        return "\n".join(self.cells[run].code for run in trial.runs if run in self.cells)

    def _failed_attempt(self, trial: Trial) -> Trial | None:
        """In place of no answer, or of one left over from before the cell was edited."""
        name = trial.question.name
        assigns = rf"(?:\w+, *)*{name}(?:, *\w+)* *=(?!=)"
        start = rf"def +{name}\b" if trial.question.kind == "function" else assigns
        sets = re.compile(rf"(?m)^{start}.*")
        last = max((run for run, cell in self.cells.items() if sets.search(cell.code)), default=0)
        if last not in self._errors or last in trial.runs:
            return None
        is_edited = any({last, *trial.runs} <= set(runs) for runs in self._runs.values())
        seen = self._errors[last]
        # A value that is set to what it was leaves no trace, so see whether Python got that far.
        below = sets.split(self.cells[last].code)[-1]
        got_past = seen["failed_line"] and seen["failed_line"] in below.splitlines()
        if trial.runs and (got_past or not is_edited):
            return None
        lost = f"The cell that sets `{name}` failed with {seen['error'].rstrip('.')}."
        lost += _CURES.get(trial.question.kind, "")
        return replace(Trial.of(trial.question, [{"runs": [last]}]), seen=[seen | {"lost": lost}])

    def _before(self, info: Any) -> None:
        run, code, cell = len(self.cells) + 1, info.raw_cell or "", _cell_id(info)
        self.cells[run] = Cell("this cell", code, is_known=bool(cell))
        runs = self._runs.setdefault(cell, []) if cell else []
        self._drafts.begin(run, code, redoes=set(runs))
        runs.append(run)

    def _after(self, result: Any = None) -> None:
        self._drafts.note()
        if run := len(self.cells):
            errors = (getattr(result, f"error_{when}_exec", None) for when in ("before", "in"))
            for error in filter(None, errors):
                self._errors[run] = {"error": describe(error), "failed_line": failed_line(error)}
            count = getattr(result, "execution_count", None)
            label = f"cell [{count}]" if count else "a cell"
            self.cells[run] = self.cells[run]._replace(label=label)


def _cell_id(info: Any) -> Any:
    if sys.platform == "emscripten":  # JupyterLite's kernel does not pass it on to IPython
        return shell().kernel.get_parent().get("metadata", {}).get("cellId")
    return getattr(info, "cell_id", None)


def shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
