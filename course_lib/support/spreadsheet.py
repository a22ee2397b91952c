"""Delimited text as spreadsheets save it: any usual encoding, separator and line end."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

_MARKS = {  # UTF-32 first: its mark begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    mark: bytes

    def encode(self, text: str) -> bytes:
        """`text` as this file stores it. For the file's own text, the very same bytes."""
        return self.mark + text.encode(self.encoding)


def decode(content: bytes) -> Decoded:
    """Never fails: what is not Unicode is read as Windows-1252, or failing that Latin-1."""
    mark = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    body = content[len(mark) :]
    for encoding in (_MARKS.get(mark) or _unmarked_encoding(body[:2000]), "cp1252"):
        try:
            return Decoded(body.decode(encoding), encoding, mark)
        except UnicodeDecodeError:
            continue
    return Decoded(body.decode("latin-1"), "latin-1", mark)


def _unmarked_encoding(start: bytes) -> str:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 8 <= len(start):
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"


def find_separator(text: str) -> tuple[str, int]:
    """The separator, and where the table starts: after Excel's `sep=` line, if there is one."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1], declared.end()
    sample = text[:200_000]
    return max("\t;,|", key=lambda separator: _regularity(sample, separator)), 0


def _regularity(sample: str, separator: str) -> tuple[float, int]:
    """What share of the first rows split into the same number of cells, and that number.

    A share, because the wrong separator turns a cell with line breaks into several rows.
    """
    try:
        rows = list(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 50))
    except csv.Error:
        rows = []
    widths = Counter(len(row) for row in rows if len(row) > 1)
    only_one_column = (0, int(separator == ","))
    shares = ((count / len(rows), width) for width, count in widths.items())
    return max(shares, default=only_one_column)
