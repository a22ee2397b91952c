"""Delimited text as spreadsheets save it: any usual encoding, separator and line end."""

import codecs
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

SEPARATORS = "\t;,|"  # where two fit, the first: commas and pipes also occur in text
NOT_TEXT = (
    "is not a table of text, or is UTF-16 with no byte order mark. Save it as CSV UTF-8 or xlsx."
)
_UNICODE = ("utf_8", "utf_16", "utf_32")
_WESTERN = ("cp1252", "latin_1")  # Latin-1 takes the five bytes that Windows-1252 lacks
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    mark: bytes  # the byte order mark, if the file starts with one

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith(_UNICODE)

    def encode(self, text: str) -> bytes:
        """`text` as this file stores it. For the file's own text, the very same bytes."""
        return self.mark + text.encode(self.encoding)


def decode(content: bytes, code_pages: Sequence[str] = _WESTERN) -> Decoded:
    """Unicode if the bytes are valid as that, else the first code page that has them all."""
    from charset_normalizer import from_bytes

    mark = codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8)  # never text, whatever follows
    body = content[len(mark) :]
    # A sample of one byte, with no threshold, turns off the judging of how the text looks.
    # A table has too few words for that: a short one in UTF-8 can look better as Windows-1252.
    found = from_bytes(
        body,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=[*_UNICODE, *code_pages],
        preemptive_behaviour=False,
    )[0]
    # To write UTF-16 or UTF-32 back, Python must be told which way round the file had it.
    order = ("_le" if body[0] == 0xFF else "_be") if found.encoding in _UNICODE[1:] else ""
    encoding = found.encoding + order
    return Decoded(str(found), encoding, mark + ("\ufeff" * found.bom).encode(encoding))


def is_text(text: str) -> bool:
    start = text[:2000]
    return len(_CONTROL.findall(start)) <= max(2, len(start) / 50)


def separator_line(text: str) -> re.Match[str] | None:
    """Excel's first line `sep=;`. Group 1 is the separator."""
    return re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', text, re.IGNORECASE)
