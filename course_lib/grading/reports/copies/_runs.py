"""An answer as overlapping runs of words or of code, which outlast a light disguise."""

import builtins
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Run = tuple[str, ...]
Span = tuple[int, int]
Sort = Literal["prose", "code"]

LENGTH: dict[Sort, int] = {"prose": 3, "code": 6}

# Scripts without spaces go by the character.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|[^\W{_UNSPACED}]+")
# Not Python's tokenizer, which gives up on broken code. Round brackets are a matter of taste.
_TOKEN = re.compile(
    r"""(?P<remark>\#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3})|(?P<text>"[^"\n]*"|'[^'\n]*')"""
    r"|(?P<name>[^\W\d]\w*)|\.[^\W\d]\w*|\d[\d.]*|[-+*/<>=!]=|[^\s();\\]"
)
_PYTHONS_OWN = frozenset([*keyword.kwlist, *dir(builtins)]) - {"_"}


@dataclass(frozen=True)
class Tokens:
    sort: Sort
    tokens: list[str]
    spans: list[Span]

    def runs(self) -> Iterator[Run]:
        return zip(*(self.tokens[n:] for n in range(LENGTH[self.sort])), strict=False)

    def covered_by(self, runs: frozenset[Run]) -> set[int]:
        """The places of the tokens that are in any of these."""
        starts = (place for place, run in enumerate(self.runs()) if run in runs)
        return {start + n for start in starts for n in range(LENGTH[self.sort])}


def words_in(text: str, *stretches: Span) -> Tokens:
    found = [word for stretch in stretches for word in _WORD.finditer(text, *stretch)]
    return Tokens("prose", [word[0].casefold() for word in found], [word.span() for word in found])


def prose_in(text: str) -> Tokens:
    return words_in(text, (0, len(text)))


def code_in(source: str) -> tuple[Tokens, Tokens]:
    """The code, with every name that a student could choose made the same; and its comments."""
    code, remarks = Tokens("code", [], []), []
    for found in _TOKEN.finditer(source):
        token, group = found[0], found.lastgroup
        if group == "remark":
            remarks.append(found.span())
        else:
            code.tokens.append(group if group and token not in _PYTHONS_OWN else token)
            code.spans.append(found.span())
    return code, words_in(source, *remarks)
