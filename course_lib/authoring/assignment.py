"""Load an assignment: an outline of the bank's questions, or a version 1 notebook and scheme.

This runs solutions. Never call it in a process that runs a student's code, or is forked to.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_lib.authoring import solution
from course_lib.authoring._worked_notebook import lay_out
from course_lib.authoring.bank import bank_importable, blamed_on, load_bank
from course_lib.authoring.outline import Outline
from course_lib.authoring.variant import Variant
from course_lib.judging.key import AnswerKey
from course_lib.questions.scheme import Scheme
from course_lib.support.errors import CourseError
from course_lib.support.notebook import Notebook, read_notebook, source_of


@dataclass(frozen=True)
class Assignment:
    path: Path  # of the worked notebook
    title: str
    notebook: Notebook
    variants: Sequence[Variant]  # of every edition
    editions: tuple[tuple[str, ...], ...] = ()  # their names, if there is more than one
    outline: Outline | None = None  # if there is one, the worked notebook is derived

    @property
    def name(self) -> str:
        return self.path.stem

    def key(self, seed: str | int | None = None) -> AnswerKey:
        """The public key. With a seed, the grader's: hidden cases, prompts, rubrics and models."""
        keys = []
        for variant in self.variants:
            try:
                keys.append(variant.key(None if seed is None else str(seed)))
            except CourseError as error:
                name = variant.question.name
                raise CourseError(f"{self.name}, question {name}: {error}") from None
        return AnswerKey(self.name, self.title, tuple(keys), self.editions)


def load_assignment(solution_path: Path, numbers: str | None = None) -> Assignment:
    """Read `solutions/NAME.py`, and run the solutions. Problems are `CourseError`s.

    `numbers` is the seed of the bank's variants. Without it, they have their original givens.
    """
    path = solution_path.resolve().with_suffix(".ipynb")
    written = _read(path.with_suffix(".py"))
    if isinstance(written, Outline):
        return _from_the_bank(path, written, numbers)
    return _from_a_pair(path, written)


def _from_the_bank(path: Path, outline: Outline, numbers: str | None) -> Assignment:
    bank = load_bank(path.parent)
    try:
        with blamed_on(path.parent):
            laid_out = [
                lay_out(path.stem, outline, edition, [bank[name] for name in names], numbers)
                for edition, names in enumerate(outline.editions, 1)
            ]
    except CourseError as error:
        raise CourseError(f"{path.stem}: {error}") from None
    variants: dict[str, Variant] = {}
    for _, edition in reversed(laid_out):
        variants |= {v.question.name: v for v in edition if v.question.name not in variants}
    names = tuple(tuple(v.question.name for v in edition) for _, edition in laid_out)
    notebook, editions = laid_out[-1][0], names if outline.earlier else ()
    return Assignment(path, outline.title, notebook, [*variants.values()], editions, outline)


def _from_a_pair(path: Path, scheme: Scheme) -> Assignment:
    notebook = read_notebook(path)
    for number, cell in enumerate(notebook["cells"], start=1):
        solution.stretches(source_of(cell), f"Cell {number} of {path.name}")
    answers = solution.run_cells(notebook, path)
    code = [source for _, source in solution.code_cells(notebook)]
    prompts = ((q, solution.prompt_for(notebook, q.name)) for q in scheme.questions)
    variants = [
        Variant(question, path.stem, answers, code, solution.menus_in(prompt), prompt)
        for question, prompt in prompts
    ]
    return Assignment(path, solution.title_of(notebook) or path.stem, notebook, variants)


def _read(path: Path) -> Outline | Scheme:
    if not path.is_file():
        read_notebook(path.with_suffix(".ipynb"))  # if that is missing too, say so instead
        raise CourseError(
            f"{path.stem}.ipynb has no marking scheme: there is no {path.name} beside it. An "
            "assignment of your own is a pair of files in solutions/; see docs/own-notebook.md. "
            "To remove the assignment, delete this notebook too."
        )
    variables: dict[str, Any] = {"__name__": "scheme", "__file__": str(path)}
    with bank_importable(path.parent), blamed_on(path.parent):
        exec(compile(path.read_bytes(), str(path), "exec"), variables)
    written = variables.get("scheme", variables.get("outline"))
    if not isinstance(written, Outline | Scheme):
        raise CourseError(
            f"{path.name} must set `outline = Outline(version=1, ...)`, or "
            "`scheme = Scheme(version=1, questions=[...])`."
        )
    return written
