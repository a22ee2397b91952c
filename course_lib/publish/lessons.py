"""Find the lessons, and keep the outputs that are committed with them fresh and small."""

import base64
import hashlib
import io
import re
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from course_lib.publish.executing.execute import in_parallel, run_cells, with_outputs
from course_lib.publish.executing.outputs import Output, text_of
from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically
from course_lib.support.names import meant_by
from course_lib.support.notebook import (
    Cell,
    Notebook,
    dump_notebook,
    python_metadata,
    read_notebook,
    source_of,
)

_MOST_BYTES = 1_000_000
_WIDEST_PICTURE = 1600
_FOR_PUBLISHING = ("controls", "unshown", "seams")  # in an output's metadata


def lesson_paths(root: Path) -> list[Path]:
    return sorted(p for p in (root / "notebooks").glob("*.ipynb") if not p.name.startswith("."))


def choose_notebooks(root: Path, wanted: Sequence[str]) -> list[Path]:
    """Notebooks by path, folder, lesson number or lesson name. None wanted means every lesson."""
    lessons = lesson_paths(root)
    chosen = [path for word in wanted for path in _matching(word, lessons)] if wanted else lessons
    if not chosen:
        raise CourseError(f"There is no notebook in {root / 'notebooks'}. Name one by its path.")
    return list({path.resolve(): path for path in chosen}.values())


def refresh_lessons(root: Path, *, check: bool = False, only: Sequence[str] = ()) -> list[Path]:
    """Execute the lessons and save those that changed; with `check`, save nothing.

    Returns the lessons that were out of date. `only` holds lesson numbers, names or paths.
    """

    def refresh(path: Path, stop: threading.Event) -> bool:
        saved = read_notebook(path)
        fresh = _for_commit(with_outputs(saved, run_cells(saved, path, stop)), root)
        if _without_pixels(fresh) == _without_pixels(saved):
            return False
        text = dump_notebook(fresh)
        if (size := len(text.encode("utf-8", "replace"))) > _MOST_BYTES:
            raise CourseError(
                f"{path.name} would be {size / 1e6:.1f} MB with its outputs, and a lesson must "
                "stay under 1 MB. Show fewer or smaller pictures, or split the lesson."
            )
        if not check:
            if read_notebook(path) != saved:
                raise CourseError(f"{path.name} was saved during the build. Build again.")
            write_atomically(path, text)
        return True

    paths = choose_notebooks(root, only) if only else lesson_paths(root)
    results = list(in_parallel(refresh, paths))
    if errors := [str(result) for _, result in results if isinstance(result, CourseError)]:
        raise CourseError("\n\n".join(errors))
    return [path for path, stale in results if stale]


def _for_commit(executed: Notebook, root: Path) -> Notebook:
    """The notebook with nothing in it that belongs to one run or one machine."""
    taken: set[str] = set()
    cells = [_tidy_cell(cell, root, taken) for cell in executed["cells"]]
    metadata = {**executed["metadata"], **python_metadata()}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def without_machine_paths(text: str, root: Path) -> str:
    places = {root.resolve(): ".", Path(sys.prefix): "<python>", Path(sys.base_prefix): "<python>"}
    places |= {Path.home(): "~", Path(tempfile.gettempdir()): "<temporary>"}
    for place in sorted(places, key=lambda place: -len(str(place))):
        if len(place.parts) > 1:
            pattern = rf"(?<![\w/.]){re.escape(str(place))}(?![\w.-])"
            text = re.sub(pattern, places[place], text)
    return re.sub(r"ipykernel_\d+", "ipykernel", re.sub(r" at 0x[0-9a-fA-F]{6,}>", ">", text))


def _matching(word: str, lessons: list[Path]) -> list[Path]:
    path = Path(word)
    if path.is_file():
        return [path]
    named = meant_by(word, lessons)
    if found := named or (sorted(path.glob("[!.]*.ipynb")) if path.is_dir() else []):
        return found
    known = ", ".join(lesson.stem for lesson in lessons) or "none"
    raise CourseError(f"There is no notebook {word}. Give a path or a lesson's number ({known}).")


def _tidy_cell(cell: Cell, root: Path, taken: set[str]) -> Cell:
    source, identity = source_of(cell), str(cell.get("id") or "")
    while not identity or identity in taken:
        identity = hashlib.sha256(f"{identity}{source}".encode(errors="replace")).hexdigest()[:8]
    taken.add(identity)
    passing = ("execution", "ExecuteTime", "trusted")
    metadata = {key: value for key, value in cell["metadata"].items() if key not in passing}
    tidy = {**cell, "id": identity, "metadata": metadata, "source": _lines(source)}
    if "outputs" in cell:
        tidy["outputs"] = [_tidy_output(output, root) for output in cell["outputs"]]
    return tidy


def _tidy_output(output: Output, root: Path) -> Output:
    if output["output_type"] == "stream":
        return {**output, "text": _lines(without_machine_paths(text_of(output["text"]), root))}
    if output["output_type"] == "error":
        value = without_machine_paths(output["evalue"], root)
        return {**output, "evalue": value, "traceback": [f"{output['ename']}: {value}"]}
    data: dict[str, Any] = {}
    for kind, value in output["data"].items():
        if kind == "image/png":
            data[kind] = _smaller_png(text_of(value))
        elif kind.startswith("text/") or kind == "image/svg+xml":
            data[kind] = _lines(without_machine_paths(text_of(value), root))
        elif not kind.startswith("application/vnd."):  # widget views, explorers' tables
            data[kind] = value
    metadata = {
        key: value for key, value in output["metadata"].items() if key not in _FOR_PUBLISHING
    }
    return {**output, "data": data, "metadata": metadata}


def _smaller_png(encoded: str) -> str:
    """The picture in 256 colours, which is plenty for a plot and a third of the size."""
    from PIL import Image

    try:
        picture = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA")
    except (OSError, ValueError):
        return encoded
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    flat.thumbnail((_WIDEST_PICTURE, 4 * _WIDEST_PICTURE), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    flat.quantize(256, dither=Image.Dither.NONE).save(buffer, "PNG")
    return min(base64.b64encode(buffer.getvalue()).decode("ascii"), encoded.strip(), key=len)


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def _without_pixels(value: Any) -> Any:
    """Pictures differ by a pixel between machines and library versions; their alt text counts."""
    if isinstance(value, list):
        return [_without_pixels(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _without_pixels(item.get("alt") if isinstance(item, dict) else None)
        if key.startswith("image/")
        else _without_pixels(item)
        for key, item in value.items()
    }
