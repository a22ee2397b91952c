"""Two students' answers to a question, cut into what they share and what they do not."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from course_lib.grading.reports.copies._runs import Run
from course_lib.grading.reports.copies._traits import LONGEST, Kind, Part, tokens_of
from course_lib.grading.result import Answer, Result

Pieces = tuple[tuple[str, bool], ...]  # text, and whether both have it


@dataclass(frozen=True)
class Exhibit:
    title: str
    written: bool
    wrong: str  # the odd number that both gave, if they did
    first: Pieces
    second: Pieces

    @property
    def size(self) -> int:
        """About what it adds to the page."""
        return sum(len(text) + 10 for text, _ in (*self.first, *self.second)) + 300


def exhibits(a: Result, b: Result, parts: Sequence[Part], runs: Sequence[Run]) -> Iterator[Exhibit]:
    for name, of_question in groupby(parts, lambda part: part.question):
        shared = {part.kind: frozenset(runs[n] for n in part.traits) for part in of_question}
        verdict = a.answers[name].verdict
        yield Exhibit(
            verdict.title,
            verdict.kind == "written",
            verdict.answer if "wrong" in shared else "",
            _pieces(a.answers[name], shared),
            _pieces(b.answers[name], shared),
        )


def _pieces(answer: Answer, shared: Mapping[Kind, frozenset[Run]]) -> Pieces:
    text = answer.source[:LONGEST]
    tokens = sorted(
        (span, place in covered)
        for kind, found in tokens_of(answer).items()
        for covered in [found.covered_by(shared.get(kind, frozenset()))]
        for place, span in enumerate(found.spans)
    )
    pieces, done = [], 0
    for is_shared, stretch in groupby(tokens, lambda token: token[1]):
        if is_shared:
            spans = [span for span, _ in stretch]
            start, end = spans[0][0], spans[-1][1]
            pieces += [(text[done:start], False), (text[start:end], True)]
            done = end
    return (*pieces, (text[done:] + " …" * (text != answer.source), False))
