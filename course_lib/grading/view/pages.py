"""The marking view as one web page for each marker, with their answers in it and no names."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment

from course_lib.grading.marks import returned
from course_lib.grading.marks.line import Line
from course_lib.grading.marks.mark import code
from course_lib.grading.marks.split import (
    MARKERS,
    SPLIT,
    Split,
    deal,
    identical,
    read_split,
    write_split,
)
from course_lib.grading.store import GradingFolder
from course_lib.grading.view import _messages
from course_lib.grading.view._requests import Requests
from course_lib.grading.view._sources import script, source
from course_lib.support.errors import CourseError
from course_lib.support.files import remove_file, write_atomically
from course_lib.support.wording import counted, did_you_mean

Lines = dict[str, list[Line]]  # by question


def split_marking(path: Path, markers: Sequence[str], questions: Sequence[str]) -> list[str]:
    """Deal these questions' answers, or all, and write the pages. Returns what to say."""
    requests = Requests(path)
    with requests.book() as book:
        folder, before = requests.folder, read_split(path)
        lines = {name: requests.lines_of(name, book) for name in requests.questions}
        lines = {name: some for name, some in lines.items() if any(x.for_a_marker for x in some)}
        _refuse_others(questions, list(lines))
        known = {one.casefold(): one for held in before.values() for one in held.values()}
        markers = [known.get(one.casefold(), one) for one in markers]
        split = {name: dict(held) for name, held in before.items()}
        for name in questions or lines:
            deal(split, lines[name], markers, folder.seed)
        shares = {one: _share(one, split, lines) for one in [*markers, *known.values()]}
        if not any(shares.values()):
            raise CourseError("Every written answer has a mark, so there is nothing to split.")
        write_split(path, split)
        said = [*book.troubles]
        for marker, share in shares.items():
            file = path / MARKERS / f"marker-{marker}.html"
            if share:
                write_atomically(file, _page(folder, marker, share))
                said.append(f"{file}: {_to_do(share)}")
            else:
                remove_file(file)
    if idle := [marker for marker in markers if not shares[marker]]:
        said.append(
            f"Nothing is left for {', '.join(idle)}. To deal again from the start, merge the marks "
            f"given so far and delete {path / SPLIT}."
        )
    return said + _moved(before, split)


def _refuse_others(asked: Sequence[str], written: Sequence[str]) -> None:
    if not written:
        raise CourseError("This class has no written answers, so there is nothing to split.")
    for name in asked:
        if name not in written:
            raise CourseError(
                f"There are no written answers to {name!r}.{did_you_mean(name, written)} "
                f"Give --question one of: {', '.join(written)}."
            )


def _share(marker: str, split: Split, lines: Lines) -> Lines:
    theirs = {
        name: [x for x in lines[name] if x.for_a_marker and held.get(x.result.student) == marker]
        for name in lines
        if (held := split.get(name))
    }
    return {name: some for name, some in theirs.items() if some}


def _to_do(share: Lines) -> str:
    left = {
        n: len(identical(x for x in some if x.awaiting or x.flags)) for n, some in share.items()
    }
    return ", ".join(f"{count} to mark in {name}" for name, count in left.items())


def _moved(before: Split, split: Split) -> list[str]:
    lost = Counter(
        marker
        for name, held in before.items()
        for student, marker in held.items()
        if split[name][student] != marker
    )
    return [
        f"{counted(count, 'unmarked answer')} went from {marker} to the others. If {marker} has "
        "marked some of them, merge those too: any that differ are flagged."
        for marker, count in lost.items()
    ]


def _page(folder: GradingFolder, marker: str, share: Lines) -> str:
    key = folder.key
    pages = [_messages.page(key, key.question(name), some, {}) for name, some in share.items()]
    for page in pages:
        page["answers"] = [answer | {"student": ""} for answer in page["answers"]]
    packet = {
        "heading": {"version": returned.VERSION, "assignment": key.assignment, "marker": marker},
        "folder": code(str(folder.seed)),
        "pages": pages,
    }
    template = Environment(autoescape=True).from_string(source("alone.html.j2"))
    return template.render(
        title=key.title,
        marker=marker,
        packet=packet,
        script=script("alone.js"),
        style=source("view.css"),
    )
