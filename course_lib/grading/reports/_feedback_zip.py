"""feedback.zip: every feedback page, in the layout that the download's LMS takes back."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from course_lib import __version__
from course_lib.grading.csv_files import keep_copy, table_bytes
from course_lib.grading.lms.addresses import PAGE, Addresses, Form, Sender, addresses_for
from course_lib.grading.reports._feedback_notebook import feedback_notebook
from course_lib.support.errors import CourseError
from course_lib.support.files import checksum, remove_file, write_atomically
from course_lib.support.versioned import load_versioned
from course_lib.support.wording import counted

FEEDBACK_ZIP = "feedback.zip"
RECIPIENTS = "recipients.csv"
_VERSION = 1


def write_feedback_zip(
    folder: Path, pages: Iterable[tuple[Sender, str]], *, marked: bool = True
) -> list[str]:
    """Returns what the instructor should be told: how to send it, only once all is `marked`."""
    path, pages = folder / FEEDBACK_ZIP, list(pages)
    before = path.read_bytes() if path.exists() else b""
    ours, notices = _if_ours(before, path), []
    if before and not ours:
        copy = keep_copy(path, before)
        notices.append(f"{path.name} was not as grading left it, so it is kept as {copy.name}.")
    try:
        addresses = addresses_for(folder, [sender for sender, _ in pages])
    except CourseError:
        remove_file(path)  # it could not be kept up to date
        raise
    files: dict[str, tuple[Form, str]] = {
        address.path: (address.form, page)
        for sender, page in pages
        for address in addresses.of.get(sender.student, ())
    }
    if addresses.recipients:
        table = table_bytes([("file", "student", "email"), *addresses.recipients])
        files[RECIPIENTS] = "page", table.decode()
    if not files:
        remove_file(path)
    elif content := _packed(files, ours):
        write_atomically(path, content, durable=False)
    elif addresses.recipients and not addresses.withheld:
        return []  # nothing is new, and there is no upload to remind them of
    return [*(_about(path, addresses) if marked else ()), *notices]


def _about(path: Path, addresses: Addresses) -> list[str]:
    lines = []
    if addresses.of:
        listed = f" {RECIPIENTS} in it says whose each is." if addresses.recipients else ""
        lines.append(
            f"{path}: feedback on {counted(len(addresses.of), 'submission')}. "
            f"{addresses.how}{listed}"
        )
    if addresses.withheld:
        lines.append(f"Not in {path.name}, so send these from feedback/ yourself:")
        for why in dict.fromkeys(addresses.withheld.values()):
            students = [student for student, own in addresses.withheld.items() if own == why]
            lines.append(f"  {', '.join(students)}: {why}.")
    return lines


def _page(page: str) -> bytes:
    return page.encode("utf-8", "replace")


def _zipped(page: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        _add(archive, PAGE, _page(page))
    return buffer.getvalue()


_MAKERS: dict[Form, Callable[[str], bytes]] = {
    "page": _page,
    "notebook": feedback_notebook,
    "zip": _zipped,
}


def _packed(files: Mapping[str, tuple[Form, str]], earlier: zipfile.ZipFile | None) -> bytes | None:
    """None if `earlier` is up to date. Each file's comment says what it was made from."""
    sources = {
        name: checksum(_page(__version__ + p))[:16].encode() for name, (_, p) in files.items()
    }
    had = {member.filename: member.comment for member in earlier.infolist()} if earlier else {}
    if had == sources:
        return None
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, (form, page) in files.items():
            same = earlier and form == "notebook" and had.get(name) == sources[name]
            content = earlier.read(name) if earlier and same else _MAKERS[form](page)
            _add(archive, name, content, sources[name])
        archive.comment = f'{{"version": {_VERSION}, "files": "{_seal(archive)}"}}'.encode()
    return buffer.getvalue()


def _add(archive: zipfile.ZipFile, name: str, content: bytes, comment: bytes = b"") -> None:
    member = zipfile.ZipInfo(name)  # with a fixed date, so the same pages give the same zip
    member.comment, member.external_attr = comment, 0o644 << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)


def _seal(archive: zipfile.ZipFile) -> str:
    return checksum(ascii([(one.filename, one.CRC) for one in archive.infolist()]).encode())


def _if_ours(content: bytes, path: Path) -> zipfile.ZipFile | None:
    """The zip, if it is whole and nobody has changed it."""
    with suppress(zipfile.BadZipFile, zlib.error, ValueError, EOFError, NotImplementedError):
        archive = zipfile.ZipFile(io.BytesIO(content))
        stated = load_versioned(archive.comment, _VERSION, path).get("files")
        if stated == _seal(archive) and archive.testzip() is None:
            return archive
    return None
