"""Small turns of phrase that many messages share."""

import difflib
import re
from collections.abc import Iterable

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"


def series(words: Iterable[str], conjunction: str) -> str:
    """Such as "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def nearest(word: str, names: Iterable[str]) -> list[str]:
    folded = {name.casefold(): name for name in names}
    near = difflib.get_close_matches(word.casefold(), folded)
    near += [name for name in folded if len(word) > 2 and word.casefold() in name]
    return [folded[name] for name in [*dict.fromkeys(near)][:3]]


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """A sentence with a space before it, or nothing if no name is near."""
    listed = " or ".join(nearest(word, names))
    return f" Did you mean {listed}?" if listed else ""


def as_markdown(text: str) -> str:
    """Plain text that a notebook shows as it is. A formula cannot span elements, hence the span."""
    escaped = re.sub(
        r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|(?<!\w)#", lambda mark: f"&#{ord(mark[0])};", text
    )
    return escaped.replace("$", "<span>&#36;</span>")
