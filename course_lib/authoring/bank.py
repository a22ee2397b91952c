"""The question bank: `solutions/bank/`, in which each question is one object."""

import contextlib
import importlib
import importlib.machinery
import importlib.util
import inspect
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from course_lib.authoring.asks import Ask
from course_lib.authoring.data_files import beside_data, states_of_data
from course_lib.support.errors import CourseError
from course_lib.support.names import ELECTIVES, say_taken
from course_lib.support.wording import did_you_mean

PACKAGE = "bank"
_ASIDE = "elective#"  # before the name of a question that has given way
_MENTION = "⟦{}⟧"  # stands for a question's number until the assignment is laid out
MENTION = re.compile(_MENTION.format(r"(\w*)"))
SCENE_QUESTION = _MENTION.format("")  # in `again`, the number of the one that set the scene


@dataclass(frozen=True)
class Objective:
    """What the student `can` do after a lesson."""

    lesson: str
    can: str


@dataclass(frozen=True, eq=False)
class Story:
    """Givens that several questions share: today's `original`, and a way to `draw` others.

    `draw(rng)` returns hashable givens, or None to draw again. `scene(givens)` is the paragraphs
    and `Code` that open the story's first question, or a section of their own with a `heading`.
    """

    name: str
    original: Hashable = None
    draw: Callable[[Random], Hashable] | None = None
    scene: Callable[[Any], Sequence[str]] | None = None
    _: KW_ONLY
    heading: str | None = None
    questions: list["BankQuestion"] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        require_hashable(self.original, self.name)


def require_hashable(givens: object, whose: str) -> None:
    try:
        hash(givens)
    except TypeError:
        raise CourseError(
            f"the givens of {whose} are {givens}. Use tuples in place of lists and dictionaries."
        ) from None


@dataclass(frozen=True, eq=False)
class BankQuestion:
    """In a prompt, `f"question {other}"` becomes the number that `other` has in the assignment."""

    name: str
    heading: str | None
    title: str
    objective: Objective
    minutes: float
    points: float
    reread: str | None
    needs: Sequence["BankQuestion"]
    story: Story
    ask: Callable[..., Ask]
    practice: bool = True

    def __post_init__(self) -> None:
        self.story.questions.append(self)

    @property
    def solutions(self) -> Path | None:
        """The folder that holds its bank."""
        above = Path(self.ask.__code__.co_filename).parents
        return next((folder.parent for folder in above if folder.name == PACKAGE), None)

    @property
    def is_elective(self) -> bool:
        return self.objective.lesson in ELECTIVES

    def __format__(self, _: str) -> str:
        return _MENTION.format(self.name)

    def on(self, story: Story, name: str) -> "BankQuestion":
        """The same question under another name, about another story's givens."""
        return replace(self, story=story, name=name)


def question(
    heading: str | None,
    title: str,
    objective: Objective,
    *,
    minutes: float,
    points: float = 1,
    reread: str | None = None,
    needs: Sequence[BankQuestion] = (),
    story: Story | None = None,
    original: Hashable = None,
    draw: Callable[[Random], Hashable] | None = None,
    practice: bool = True,
) -> Callable[[Callable[..., Ask]], BankQuestion]:
    """Make a question of a function from givens to an `Ask`. Its name is the answer's.

    `heading` is in the notebook, and `title` in feedback. The givens are a shared `story`'s, or
    else its own `original` and `draw`; with neither, the function takes no argument. `needs` are
    the questions whose answers it uses, or that it mentions. `practice=False` keeps it out of
    the drills.
    """
    if story and (draw or original is not None):
        raise ValueError(f"{title}: give either a story, or original= and draw=.")
    if draw and original is None:
        raise ValueError(f"{title}: draw= needs the original= givens too.")

    def make(ask: Callable[..., Ask]) -> BankQuestion:
        name, told = ask.__name__, story or Story(ask.__name__, original, draw)
        if isinstance(ask.__globals__.get(name), BankQuestion):
            raise ValueError(f"this file already has a question called {name}. Rename one.")
        if len(inspect.signature(ask).parameters) != (told.original is not None):
            raise ValueError(
                f"{name} must take one argument if it has original= or story=, and none otherwise."
            )
        return BankQuestion(
            name, heading, title, objective, minutes, points, reread, needs, told, ask, practice
        )

    return make


class Bank(dict[str, BankQuestion]):
    """By name. If an elective's question and an instructor's share one, it is the instructor's."""

    def add(self, new: BankQuestion) -> None:
        old = self.setdefault(new.name, new)
        if old is new:
            return
        own, ours = (new, old) if old.is_elective else (old, new)
        if own.is_elective or not ours.is_elective or self.get(_ASIDE + new.name, ours) is not ours:
            raise CourseError(f"The bank has two questions called {new.name}. Rename one.")
        self[new.name], self[_ASIDE + new.name] = own, ours

    def name_of(self, question: BankQuestion) -> str:
        """The name that picks it."""
        return _ASIDE * (self.get(_ASIDE + question.name) is question) + question.name

    def asked_in(self, assignment: str, name: str) -> BankQuestion:
        """An elective's assignment keeps its own question, whoever else has the name."""
        is_aside = assignment in ELECTIVES and _ASIDE + name in self
        return self[_ASIDE * is_aside + name]

    def meant_by(self, name: str, *, within: str = "") -> BankQuestion:
        """As `asked_in`, but says so if an elective's question has given way."""
        if _ASIDE + name in self and within not in ELECTIVES:
            say_taken(name, "own question", _ASIDE + name)
        return self.asked_in(within, name)

    def __missing__(self, name: str) -> BankQuestion:
        raise CourseError(f"The bank has no question {name}.{did_you_mean(str(name), self)}")


@contextlib.contextmanager
def bank_importable(solutions: Path) -> Iterator[None]:
    """Let `import bank` find this folder's, as its files and the plan's data now are."""
    folder = solutions.absolute() / PACKAGE
    sources = [(path, path.read_bytes()) for path in sorted(folder.rglob("*.py"))]
    stamp = sources, states_of_data(folder.parent)
    if sources and getattr(sys.modules.get(PACKAGE), "_stamp", None) != stamp:
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]
        importlib.invalidate_caches()
        spec = importlib.machinery.ModuleSpec(PACKAGE, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
        vars(sys.modules[PACKAGE])["_stamp"] = stamp
    # Python would not notice a second edit within the second, and would run the old bytecode.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with beside_data(folder.parent):
            yield
    finally:
        sys.dont_write_bytecode = before


def load_bank(solutions: Path) -> Bank:
    """Every question in `solutions/bank/`, in the order of its files."""
    bank, solutions = Bank(), solutions.absolute()
    with bank_importable(solutions), blamed_on(solutions):
        for module in pkgutil.iter_modules([str(solutions / PACKAGE)]):
            for value in vars(importlib.import_module(f"{PACKAGE}.{module.name}")).values():
                if isinstance(value, BankQuestion):
                    bank.add(value)
    return bank


@contextlib.contextmanager
def blamed_on(solutions: Path) -> Iterator[None]:
    """Turn an error in an instructor's code into a message that names its file and line."""
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        theirs = [(Path(file), line) for file, line in places if solutions in Path(file).parents]
        where = "".join(
            f"{file.relative_to(solutions).as_posix()}, line {line}: " for file, line in theirs[-1:]
        )
        raise CourseError(f"{where}{type(error).__name__}: {error}") from None
