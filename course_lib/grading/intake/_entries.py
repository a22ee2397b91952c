"""The files in a folder or zip, listed without unpacking anything or following any link."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from course_lib.sandbox.limits import MEGABYTE
from course_lib.support.errors import CourseError
from course_lib.support.spreadsheet import decode

MAX_ZIP_FILES = 100_000
MAX_STUDENT_ZIP_BYTES = 250 * MEGABYTE

_CLUTTER = {
    "__macosx",
    "__pycache__",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_LISTED_FILE = b"PK\1\2"
_NOT_A_FILE = "is a link or special file, and was not followed. Ask for the notebook itself."

_OpenMember = Callable[[zipfile.ZipInfo], IO[bytes]]


@dataclass(frozen=True)
class Entry:
    """A file, or with no `opener` and no `problem` a folder."""

    parts: tuple[str, ...]
    size: int = 0
    modified: float = 0
    opener: Callable[[], IO[bytes]] | None = None
    problem: str | None = None

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_folder(self) -> bool:
        return self.opener is None and self.problem is None

    def refusal(self, limit: int) -> str | None:
        """Why this file will not be read, if that is known without opening it."""
        if self.problem:
            return f"{self.path} {self.problem}"
        if self.size > limit:
            return (
                f"{self.path} is {self.size / MEGABYTE:,.1f} MB, over the size limit of "
                f"{limit / MEGABYTE:g} MB. Ask for the notebook alone, with its outputs cleared."
            )
        return None

    def read(self, limit: int) -> bytes:
        if (refusal := self.refusal(limit)) or self.opener is None:
            raise CourseError(refusal or f"{self.path} is a folder.")
        try:
            with self.opener() as file:
                content = file.read(self.size + 1)  # a zip may lie about sizes
        except (OSError, *_DAMAGE) as error:
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise CourseError(f"Cannot read {self.path}: {cause}. Download it again.") from None
        if len(content) > self.size:
            raise CourseError(f"{self.path} changed while it was being read. Grade again.")
        return content


def file_entry(path: Path, parts: tuple[str, ...]) -> Entry:
    status = path.stat()
    return Entry(_tidy(parts), status.st_size, status.st_mtime, lambda: path.open("rb"))


def folder_entries(
    folder: Path, ignore: Collection[Path], above: tuple[str, ...] = ()
) -> Iterator[Entry]:
    for name in sorted(os.listdir(folder)):  # noqa: PTH208
        path, parts = folder / name, _tidy((*above, name))
        if _is_clutter(parts) or path in ignore:
            continue
        try:
            mode = path.lstat().st_mode
            if stat.S_ISREG(mode):
                yield file_entry(path, parts)
            elif stat.S_ISDIR(mode):
                yield Entry(parts)
                yield from folder_entries(path, ignore, parts)
            else:
                yield Entry(parts, problem=_NOT_A_FILE)
        except OSError as error:
            yield Entry(parts, problem=f"cannot be read: {error.strerror}.")


def zip_entries(path: Path) -> list[Entry]:
    archive = _open_zip(path, path.name)
    return _members(archive, archive.open)


def inner_entries(entry: Entry) -> list[Entry]:
    """What is in a zip that a student handed in."""
    members = _members(_inner_zip(entry), partial(_open_inner, entry))
    return [replace(member, parts=(*entry.parts, *member.parts)) for member in members]


@lru_cache(maxsize=2)  # a class's zips are never all in memory
def _inner_zip(entry: Entry) -> zipfile.ZipFile:
    content = entry.read(MAX_STUDENT_ZIP_BYTES)
    _limit_files(content.count(_LISTED_FILE), entry.path)  # listing millions would take minutes
    return _open_zip(io.BytesIO(content), entry.path)


def _open_inner(entry: Entry, info: zipfile.ZipInfo) -> IO[bytes]:
    return _inner_zip(entry).open(info)


def _open_zip(source: Path | IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(source)
    except _DAMAGE:
        raise CourseError(f"{name} is damaged or is not a zip. Download it again.") from None
    _limit_files(len(archive.infolist()), name)
    return archive


def _limit_files(count: int, name: str) -> None:
    if count > MAX_ZIP_FILES:
        raise CourseError(
            f"{name} holds more than the limit of {MAX_ZIP_FILES:,} files. Zip only the notebooks."
        )


def _members(archive: zipfile.ZipFile, open_member: _OpenMember) -> list[Entry]:
    entries = (_member(info, open_member) for info in archive.infolist())
    return [entry for entry in entries if entry.parts and not _is_clutter(entry.parts)]


def _member(info: zipfile.ZipInfo, open_member: _OpenMember) -> Entry:
    name = _member_name(info).replace("\\", "/")
    steps = re.sub(r"^[A-Za-z]:/", "", name).split("/")
    parts = _tidy([step for step in steps if step not in ("", ".", "..")])
    if name.endswith("/"):
        return Entry(() if ".." in steps else parts)
    if ".." in steps or re.match(r"([A-Za-z]:)?/", name):
        problem = "has a path that leads out of its zip, and was not opened."
    elif stat.S_ISLNK(info.external_attr >> 16):
        problem = _NOT_A_FILE
    elif info.flag_bits & _ENCRYPTED:
        problem = "is locked with a password. Ask for it without one."
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python cannot unpack the other methods a little at a time, so no size limit would hold.
        problem = "is compressed in an unusual way. Unzip it yourself and grade the folder."
    else:
        return Entry(parts, info.file_size, _timestamp(info), partial(open_member, info))
    return Entry(parts, problem=problem)


def _member_name(info: zipfile.ZipInfo) -> str:
    """Many programs store names as UTF-8 without saying so, and Windows uses a DOS code page."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # zipfile found a Unicode name elsewhere in the entry
            return decode(info.filename.encode("cp437"), ["cp850"]).text
    return info.filename


def _timestamp(info: zipfile.ZipInfo) -> float:
    try:
        return datetime(*info.date_time, tzinfo=UTC).timestamp()
    except ValueError:
        return 0


def _tidy(parts: Sequence[str]) -> tuple[str, ...]:
    """One spelling for each name (macOS splits accents off), and nothing a terminal obeys."""
    return tuple(
        re.sub(
            r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]",
            lambda match: f"%{ord(match[0]) & 0xFF:02X}",
            unicodedata.normalize("NFC", part),
        )
        for part in parts
    )


def _is_clutter(parts: tuple[str, ...]) -> bool:
    *folders, name = (part.lower() for part in parts)
    hidden = name.startswith(".") and (name.startswith(("._", ".~")) or ".ipynb" not in name[1:])
    return hidden or name in _CLUTTER or any(f in _CLUTTER or f[0] == "." for f in folders)
