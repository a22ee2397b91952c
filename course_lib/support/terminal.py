"""Words for the terminal. Students' text must not steer it."""

import shlex
import subprocess
import sys
from pathlib import Path


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_typed(*words: str | Path) -> str:
    """A command that can be pasted into this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(map(str, words))
