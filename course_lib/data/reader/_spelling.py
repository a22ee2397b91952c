"""Tell when two cells name the same class, and when one looks like a slip of the keyboard."""

import re
import unicodedata
from itertools import takewhile
from typing import Any

from course_lib.data.reader._header import text_of
from course_lib.data.reader.numbers import readings

Key = int | float | str

_BOOLEANS = {  # as Excel writes them in the countries whose CSV files have semicolons, too
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], 1),
    **dict.fromkeys(["false", "falsch", "faux", "falso", "onwaar"], 0),
}
YES_NO = {"yes": 1, "y": 1, "no": 0, "n": 0}
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060]")
_MARKUP = re.compile(r"(\*\*?|__|`|'|\")(.+)\1|<(\w+)>(.+)</\3>")


def tidy(cell: Any) -> str:
    """The cell's text without stray spaces, invisible characters and garbling such as "cafÃ©"."""
    from ftfy import fix_text

    kept = {"uncurl_quotes": False, "fix_character_width": False, "fix_latin_ligatures": False}
    text = fix_text(text_of(cell), None, unescape_html=True, **kept)
    return " ".join(_INVISIBLE.sub("", text).split())


def key_of(cell: Any) -> Key:
    """Equal for all spellings of a class: 1, 1.0 and TRUE; "not spam" and "Not_Spam."."""
    text = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    if marked := _MARKUP.fullmatch(text):
        text = marked[2] or marked[4]
    if re.fullmatch(r"[+-]?\d{1,18}", text):
        return int(text)
    if re.fullmatch(r"[-+−]?[\d.,]+(e[+-]\d+)? ?%?", text) and (found := readings(text)):
        value = min(found.values(), key=abs)  # as a label, 1.000 is 1
        if abs(value) < 1e15:
            return int(value) if value.is_integer() else value
    text = re.sub(r"(?<=\w)[ _-]+(?=[^\W\d])|(?<=[^\W\d])(?:[ _]+|-)(?=\d)", " ", text)
    return re.sub(r"(?<=\w)\.$", "", text)


def as_boolean(key: Key) -> Key:
    return _BOOLEANS.get(key, key) if isinstance(key, str) else key


def is_slip(word: str, meant: str) -> bool:
    """Whether `word` is `meant` but for one wrong, lost, extra or swapped letter."""
    if abs(len(word) - len(meant)) > 1 or max(len(word), len(meant)) < 4:
        return False
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(word, meant, strict=False))))
    a, b = word[same:], meant[same:]
    numbered = re.findall(r"\d+|\b\w\b|[+#-]", word) != re.findall(r"\d+|\b\w\b|[+#-]", meant)
    if numbered or len(a) == len(b) == 1:  # "type 1" and "type 2", "gradeA" and "gradeB"
        return False
    return a[1:] in (b[1:], b) or a == b[1:] or a == b[1::-1] + b[2:]


def bare(word: str) -> str:
    """Without accents and spaces. Labels that differ only in these may or may not be one class."""
    return re.sub("[\u0300-\u036f ]", "", unicodedata.normalize("NFD", word))
