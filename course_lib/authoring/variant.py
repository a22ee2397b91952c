"""One question with its numbers settled and its solution run, and the key that follows from it."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from course_lib.authoring._cases import are_fractions, make_cases, outcomes_of, slips_for
from course_lib.authoring._further import FurtherFunctions, FurtherNumbers
from course_lib.authoring.solution import with_floor_division
from course_lib.judging import slips
from course_lib.judging.judge_value import label_of
from course_lib.judging.key import Diagnosis, MistakeKey, QuestionKey, Section
from course_lib.judging.values import NAN, Plain, is_number, plain, show, steady, with_floats
from course_lib.questions.scheme import Choice, Function, Mistake, Number, Question, Written
from course_lib.support.errors import CourseError
from course_lib.support.notebook import Cell


@dataclass(frozen=True)
class Variant:
    """A question of the bank has one for each seed. A version 1 question has just the one."""

    question: Question
    lesson: str
    answers: Mapping[str, Any]  # the variables, once the solution has run
    code: Sequence[str]  # the cells that made them
    menus: tuple[dict[str, str], dict[str, str]] = field(default_factory=lambda: ({}, {}))
    prompt: str = ""
    recap: str = ""
    numbers: str = ""
    cells: Sequence[Cell] = ()  # what a notebook gives the student, if it is from the bank
    safe_hints: bool = False  # the bank's are; a scheme's were written to be withheld
    formula: Callable[..., Any] | None = None  # the function that shared mistakes distort
    further: FurtherNumbers | FurtherFunctions | None = None  # if it is from the bank

    def key(self, seed: str | None = None) -> QuestionKey:
        """The public key. With a seed, the grader's: hidden cases, prompt, rubric and model."""
        question = self.question
        answer = self._answer(question.name)
        match question:
            case Function():
                parts = self._function(question, answer, seed)
            case Number():
                parts = self._number(question, steady(plain(answer)))
            case Choice():
                parts = self._choice(question)
            case Written():
                parts = _written(question, answer, private=seed is not None)
        key = QuestionKey(
            name=question.name,
            title=question.title,
            hints=tuple(question.hints),
            safe_hints=self.safe_hints and isinstance(question, Number | Choice),
            reread=self._section(question.reread),
            numbers=self.numbers,
            prompt="" if seed is None else self.prompt,
            recap="" if seed is None else self.recap,
            **parts,
        )
        match self.further:
            case FurtherNumbers():
                return self.further.added_to(key, lambda m: self._known_number(question, m))
            case FurtherFunctions():
                return self.further.added_to(key)
        return key

    def worth(self, points: float | None) -> "Variant":
        """For these points, if any are given. A rubric's criteria keep their shares."""
        question = self.question
        if points is None:
            return self
        if not isinstance(question, Written):
            return replace(self, question=replace(question, points=points))
        total = sum(question.rubric.values())
        rubric = {text: round(part * points / total, 2) for text, part in question.rubric.items()}
        largest = max(rubric, key=rubric.__getitem__)
        rubric[largest] = round(rubric[largest] + points - sum(rubric.values()), 9)
        return replace(self, question=replace(question, rubric=rubric))

    def _answer(self, name: str) -> Any:
        if name not in self.answers:
            raise CourseError(f"the solution never defines `{name}`. Add the answer to it.")
        return self.answers[name]

    def _function(self, question: Function, solution: Any, seed: str | None) -> dict[str, Any]:
        if not callable(solution):
            raise CourseError(f"in the solution it is {show(plain(solution))}, not a function.")
        cases = make_cases(question, solution, seed)
        floored = with_floor_division(self.code, self.answers)[question.name]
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
            "mistakes": _joined(known, slips_for(cases, floored)),
        }

    def _number(self, question: Number, expected: Plain) -> dict[str, Any]:
        several = isinstance(expected, list) and len(expected) > 1
        if not all(map(is_number, expected if several else [expected])):
            raise CourseError(
                f"the solution fails its own question: {show(expected)} is not a number, or a "
                "list of two or more."
            )
        known = [self._known_number(question, mistake) for mistake in question.mistakes]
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

    def _known_number(self, question: Question, mistake: Mistake) -> MistakeKey:
        wrong = mistake.wrong
        if callable(wrong):
            try:
                wrong = from_variables(wrong, self.answers)
            except Exception as error:
                raise CourseError(
                    f"the mistake {mistake.title!r} fails with {type(error).__name__}: {error}"
                ) from None
        return self._mistake(question, mistake, [steady(plain(wrong))])

    def _choice(self, question: Choice) -> dict[str, Any]:
        options, reasons = self.menus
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
        """`"Heading"` is in the question's own lesson; `"LESSON#Heading"` in another."""
        if not reread:
            return None
        lesson, _, heading = str(reread).partition("#")
        return Section(lesson, heading) if heading else Section(self.lesson, reread)


def _written(question: Written, model: Any, *, private: bool) -> dict[str, Any]:
    if not isinstance(model, str) or not model.strip():
        raise CourseError("the solution must set it to the model answer, as a string.")
    parts = {"kind": "written", "points": round(sum(question.rubric.values()), 9)}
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


def from_variables(function: Callable[..., Any], variables: Mapping[str, Any]) -> Any:
    """Call it with the notebook's variables that its parameters name."""
    names = inspect.signature(function).parameters
    if missing := [name for name in names if name not in variables]:
        raise NameError(f"the solution never defines `{missing[0]}`. Add it, or rename it.")
    return function(*(variables[name] for name in names))
