"""The grading folder: `grading.json` for the run, and `results/STEM.json` for each student."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from course_lib.grading.changes.questions import changed_key
from course_lib.grading.changes.sheet import Sheet, read_changes
from course_lib.grading.result import Result
from course_lib.judging.key import AnswerKey
from course_lib.support.errors import CourseError
from course_lib.support.files import remove_file, write_atomically
from course_lib.support.versioned import load_versioned

VERSION = 2  # 1 had no editions
_UNFINISHED = ".unfinished"


class DamagedFileError(CourseError):
    """A file of the grading folder is not as the grader wrote it."""


class GradingFolder:
    """A folder that `course grade` has written to. Use `create` to make or refresh one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = path / "grading.json"
        if not file.is_file():
            raise CourseError(
                f"{path} is not a grading folder: it has no grading.json. "
                "Give the folder that you gave to `course grade --out`."
            )
        self._cure = "It holds the secret seed: restore it, or grade into a new folder."
        run = _read(file, self._cure)
        try:
            self.assignment = str(run["assignment"])
            self.seed = int(run["seed"])
            self.scheme = str(run["scheme"])  # a digest of the key
            self.isolation = str(run["isolation"])  # a sentence or two for the instructor
            self._key = run["key"]
            # Version 1 promised that students never see a rubric.
            self.rubric_shown = bool(run.get("rubric_shown"))  # unless changes.csv says otherwise
            due = str(run.get("due", ""))  # the plan's
            self.due = (datetime if "T" in due else date).fromisoformat(due) if due else None
        except (KeyError, TypeError, ValueError):
            raise DamagedFileError(f"{file} is damaged. {self._cure}") from None

    @classmethod
    def create(
        cls,
        path: Path,
        key: AnswerKey,
        *,
        seed: int,
        scheme: str = "",
        isolation: str = "",
        rubric_shown: bool = True,
        due: date | None = None,
    ) -> "GradingFolder":
        run = {
            "assignment": key.assignment,
            "seed": str(seed),  # as text, since many JSON tools round large numbers
            "scheme": scheme,
            "isolation": isolation,
            "rubric_shown": rubric_shown,
            "due": due.isoformat() if due else "",
            "key": key.to_json(),
        }
        _write(path / "grading.json", run)
        return cls(path)

    @cached_property
    def whole_key(self) -> AnswerKey:
        """The grader's key: every edition, with hidden cases, rubrics and model answers."""
        return AnswerKey.from_json(self._key)

    @cached_property
    def key(self) -> AnswerKey:
        """The part of it that this class was handed, as changes.csv has changed it.

        Ask for it once the results are in.
        """
        editions, mistakes = set(), defaultdict[str, set[str]](set)
        for result in self.readable_results():
            editions.add(result.outcome.edition)
            for name, answer in result.answers.items():
                mistakes[name].update(mistake.title for mistake in answer.verdict.mistakes)
        handed = self.whole_key.covering(filter(None, editions))
        return changed_key(handed, self.changes, mistakes, rubric_shown=self.rubric_shown)

    @cached_property
    def changes(self) -> Sheet:
        """As they were when first asked for. Open the folder again to see later ones."""
        return read_changes(self.path)

    @contextmanager
    def grading(self) -> Iterator[None]:
        """The folder counts as `unfinished` until this block has run to its end."""
        (self.path / _UNFINISHED).touch()
        yield
        remove_file(self.path / _UNFINISHED)

    @property
    def unfinished(self) -> bool:
        return (self.path / _UNFINISHED).exists()

    def stems(self) -> list[str]:
        names = (file.stem for file in (self.path / "results").glob("[!.]*.json"))
        return sorted(names, key=lambda stem: (stem.casefold(), stem))

    def results(self) -> Iterator[Result]:
        """In order of file name, read one at a time."""
        return map(self.result, self.stems())

    def result(self, stem: str) -> Result:
        file = self.result_path(stem)
        cure = "Run `course grade` again to replace it."
        try:
            return Result.from_json(_read(file, cure))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise DamagedFileError(f"{file} is damaged. {cure}") from None

    def readable_results(self) -> Iterator[Result]:
        return filter(None, map(self.readable_result, self.stems()))

    def readable_result(self, stem: str) -> Result | None:
        with suppress(FileNotFoundError, DamagedFileError):
            return self.result(stem)
        return None

    def save(self, result: Result) -> None:
        _write(self.result_path(result.file_stem), result.to_json())

    def result_path(self, stem: str) -> Path:
        return self.path / "results" / f"{stem}.json"


def _write(file: Path, data: dict[str, Any]) -> None:
    write_atomically(file, json.dumps({"version": VERSION, **data}, ensure_ascii=False) + "\n")


def _read(file: Path, cure: str) -> dict[str, Any]:
    try:
        return load_versioned(file.read_bytes(), VERSION, file)
    except ValueError:
        raise DamagedFileError(f"{file} is damaged. {cure}") from None
