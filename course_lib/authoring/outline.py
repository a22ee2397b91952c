"""What `solutions/NAME.py` holds for an assignment from the bank: a short list of questions."""

from collections.abc import Sequence
from dataclasses import dataclass

OUTLINE_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Outline:
    """`version` is that of this format: write 1.

    In `intro`, `{count}` is the number of questions in words, and `{minutes}` their time.
    `instructions` adds the usual list of how to answer. `earlier` holds the lists of questions
    that students were handed before this one, oldest first: each is an edition, and a notebook is
    graded on its own.
    """

    version: int
    title: str
    questions: Sequence[str]
    intro: str = "{count} questions. Allow about {minutes} minutes."
    instructions: bool = True
    earlier: Sequence[Sequence[str]] = ()

    def __post_init__(self) -> None:
        if self.version != OUTLINE_VERSION:
            raise ValueError(
                f"this course_lib reads outlines of version {OUTLINE_VERSION}, not "
                f"{self.version!r}. If the outline is newer, update course_lib."
            )
        for names in self.editions:
            usable = isinstance(names, list | tuple) and all(isinstance(n, str) for n in names)
            if not (usable and names):
                raise ValueError(
                    'write questions=["robot", "f1"], and earlier=[["robot"]]: a list of names, '
                    "and a list of such lists."
                )
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(f"{twice} is listed twice. Take one out.")

    @property
    def editions(self) -> list[Sequence[str]]:
        return [*self.earlier, self.questions]
