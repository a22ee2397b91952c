"""An assignment is a solution notebook and the marking scheme beside it. Together they make keys.

This is the only module that runs a solution. Never call it in a process that will run, or be
forked to run, a student's code.
"""

import hashlib
import inspect
import textwrap
import traceback
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from course_lib.authoring import solution
from course_lib.authoring._cases import (
    are_fractions,
    make_cases,
    outcomes_of,
    slips_for,
)
from course_lib.judging import slips
from course_lib.judging.judge_value import label_of
from course_lib.judging.key import AnswerKey, Diagnosis, MistakeKey, QuestionKey, Section
from course_lib.judging.values import NAN, Plain, is_number, plain, show, steady, with_floats
from course_lib.questions.scheme import (
    Choice,
    Function,
    Mistake,
    Number,
    Question,
    Scheme,
    Written,
)
from course_lib.support.errors import CourseError
from course_lib.support.notebook import Notebook, read_notebook, source_of


@dataclass(frozen=True)
class Assignment:
    path: Path
    notebook: Notebook
    scheme: Scheme
    answers: dict[str, Any]  # the solution notebook's variables

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return solution.title_of(self.notebook) or self.name

    @cached_property
    def fingerprint(self) -> str:
        """Changes when marks or feedback could, but not with a comment or a question's wording."""
        key = self.key("fingerprint")
        bare = replace(key, questions=tuple(replace(q, prompt="") for q in key.questions))
        return hashlib.sha256(bare.dumps().encode()).hexdigest()[:16]

    def key(self, seed: str | int | None = None) -> AnswerKey:
        """The public key. With a seed, the grader's: hidden cases, prompts, rubrics and models."""
        keys = []
        for question in self.scheme.questions:
            try:
                keys.append(self._key_of(question, None if seed is None else str(seed)))
            except CourseError as error:
                raise CourseError(f"{self.name}, question {question.name}: {error}") from None
        return AnswerKey(self.name, self.title, tuple(keys))

    def _key_of(self, question: Question, seed: str | None) -> QuestionKey:
        answer = self._answer(question.name)
        prompt = solution.prompt_for(self.notebook, question.name)
        match question:
            case Function():
                parts = self._function(question, answer, seed)
            case Number():
                parts = self._number(question, steady(plain(answer)))
            case Choice():
                parts = self._choice(question, prompt)
            case Written():
                parts = _written(question, answer, private=seed is not None)
        return QuestionKey(
            name=question.name,
            title=question.title,
            hints=tuple(question.hints),
            reread=self._section(question.reread),
            prompt="" if seed is None else prompt,
            **parts,
        )

    def _answer(self, name: str) -> Any:
        if name not in self.answers:
            raise CourseError(f"{self.path.name} never defines `{name}`. Add the answer to it.")
        return self.answers[name]

    @cached_property
    def _floored(self) -> dict[str, Any]:
        return solution.with_floor_division(self.notebook, self.answers)

    def _function(self, question: Function, solution: Any, seed: str | None) -> dict[str, Any]:
        if not callable(solution):
            raise CourseError(f"in the solution it is {show(plain(solution))}, not a function.")
        cases = make_cases(question, solution, seed)
        inputs = [case.arguments for case in cases]
        known = [
            self._mistake(question, m, outcomes_of(m.wrong, inputs, f"the mistake {m.title!r}"))
            for m in question.mistakes
        ]
        return {
            "kind": "function",
            "points": question.points,
            "cases": tuple(cases),
            "parameters": tuple(inspect.signature(solution).parameters),
            "from_scratch": question.from_scratch,
            "mistakes": _joined(known, slips_for(cases, self._floored[question.name])),
        }

    def _number(self, question: Number, expected: Plain) -> dict[str, Any]:
        several = isinstance(expected, list) and len(expected) > 1
        if not all(map(is_number, expected if several else [expected])):
            raise CourseError(
                f"the solution fails its own question: {show(expected)} is not a number, or a "
                "list of two or more."
            )
        known = [self._mistake(question, m, [self._wrong_value(m)]) for m in question.mistakes]
        common = [MistakeKey(slips.ZERO_IS_ZERO, (0,))] if expected == NAN else []
        if are_fractions(expected):
            for slip, factor in ((slips.PERCENTAGE, 100), (slips.FLOORED, 0)):
                wrong = with_floats(expected, float(factor).__mul__)
                common.append(MistakeKey(slip, (steady(wrong),)))
        return {
            "kind": "number",
            "points": question.points,
            "expected": expected,
            "tolerance": question.tolerance,
            "length": len(expected) if several else None,
            "mistakes": _joined(known, common),
        }

    def _wrong_value(self, mistake: Mistake) -> Plain:
        wrong = mistake.wrong
        if callable(wrong):
            variables = [self._answer(name) for name in inspect.signature(wrong).parameters]
            try:
                wrong = wrong(*variables)
            except Exception as error:
                raise CourseError(
                    f"the mistake {mistake.title!r} fails with {type(error).__name__}: {error}"
                ) from None
        return steady(plain(wrong))

    def _choice(self, question: Choice, prompt: str) -> dict[str, Any]:
        options, reasons = solution.menus_in(prompt)
        if len(options) < 2 or len(reasons) == 1:
            raise CourseError(
                "the Markdown before the answer must list two or more options as `- **A.** text`, "
                "and any reasons as `- **1.** text`. Put the answer between the solution markers."
            )
        expected = [_label(self._answer(question.name), options, "the solution")]
        if reasons:
            reason = self._answer(f"{question.name}_reason")
            expected.append(_label(reason, reasons, "the solution"))
        known = []
        for mistake in question.mistakes:
            wrong = mistake.wrong if isinstance(mistake.wrong, list | tuple) else [mistake.wrong]
            labels = [_label(x, options | reasons, f"the mistake {mistake.title!r}") for x in wrong]
            known.append(self._mistake(question, mistake, labels))
        return {
            "kind": "choice",
            "points": question.points,
            "expected": expected,
            "options": options,
            "reasons": reasons,
            "mistakes": tuple(known),
        }

    def _mistake(self, question: Question, mistake: Mistake, gives: list[Any]) -> MistakeKey:
        section = self._section(mistake.reread or question.reread)
        return MistakeKey(Diagnosis(mistake.title, mistake.message, section), tuple(gives))

    def _section(self, reread: str | None) -> Section | None:
        """`"Heading"` is in the lesson named like the assignment; `"LESSON#Heading"` in another."""
        if not reread:
            return None
        lesson, _, heading = str(reread).partition("#")
        return Section(lesson, heading) if heading else Section(self.name, reread)


def _written(question: Written, model: Any, *, private: bool) -> dict[str, Any]:
    if not isinstance(model, str) or not model.strip():
        raise CourseError("the solution must set it to the model answer, as a string.")
    parts = {"kind": "written", "points": sum(question.rubric.values())}
    secrets = {
        "rubric": tuple(question.rubric.items()),
        "model_answer": textwrap.dedent(model).strip(),
    }
    return {**parts, **secrets} if private else parts


def _label(value: Any, menu: dict[str, str], who: str) -> str:
    label = label_of(plain(value), menu)
    if label is None:
        raise CourseError(f"{who} chooses {value!r}, but the question lists {', '.join(menu)}.")
    return label


def _joined(known: list[MistakeKey], slips: list[MistakeKey]) -> tuple[MistakeKey, ...]:
    """A scheme can reword one of the common slips by using its title."""
    titles = {mistake.diagnosis.title for mistake in known}
    return (*known, *(slip for slip in slips if slip.diagnosis.title not in titles))


def load_assignment(solution_path: Path) -> Assignment:
    """Run `solutions/NAME.ipynb` and read `solutions/NAME.py`. Problems are `CourseError`s."""
    path = solution_path.resolve()
    notebook = read_notebook(path)
    scheme = _read_scheme(path.with_suffix(".py"))
    for number, cell in enumerate(notebook["cells"], start=1):
        solution.stretches(source_of(cell), f"Cell {number} of {path.name}")
    return Assignment(path, notebook, scheme, solution.run_cells(notebook, path))


def _read_scheme(path: Path) -> Scheme:
    if not path.is_file():
        raise CourseError(
            f"{path.stem}.ipynb has no marking scheme: there is no {path.name} beside it. An "
            "assignment is a pair of files in solutions/; see docs/writing-questions.md."
        )
    variables: dict[str, Any] = {"__name__": "scheme", "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), variables)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f"{path.name}, line {lines[-1]}" if lines else path.name
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from None
    scheme = variables.get("scheme")
    if not isinstance(scheme, Scheme):
        raise CourseError(f"{path.name} must set `scheme = Scheme(version=1, questions=[...])`.")
    return scheme
