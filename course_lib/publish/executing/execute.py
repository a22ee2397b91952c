"""Execute notebooks, each on a fresh kernel, and name the cell that fails."""

import copy
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from course_lib.publish.executing.outputs import Output, without_kernel
from course_lib.support.errors import CourseError
from course_lib.support.notebook import Cell, Notebook, source_of, tags_of

_T = TypeVar("_T")
CELL_SECONDS = 600


def run_cells(
    notebook: Notebook,
    path: Path,
    stop: threading.Event | None = None,
    *,
    seconds: int = CELL_SECONDS,
    pictures: bool = True,
) -> list[list[Output]]:
    """Each code cell's outputs, from the folder of `path`. Explorers draw their `pictures` too."""
    cells = [(n, c) for n, c in enumerate(notebook["cells"], 1) if c.get("cell_type") == "code"]
    if not any(source_of(cell).strip() for _, cell in cells):
        return [[] for _ in cells]
    # nbformat would load this optional checker of addresses, which takes two seconds.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from course_lib.publish.executing._kernel import fresh_kernel  # slow, and often not needed

    stop = stop or threading.Event()
    with fresh_kernel(path.resolve().parent, stop, seconds=seconds, pictures=pictures) as kernel:
        for number, cell in cells:
            cause = kernel.run(source_of(cell), tags_of(cell))
            if stop.is_set():
                raise KeyboardInterrupt
            if cause:
                raise _failure(notebook, path, number, cause)
    return [without_kernel(cell.outputs, kernel.widget_state) for cell in kernel.nb.cells]


def with_outputs(notebook: Notebook, outputs: list[list[Output]]) -> Notebook:
    """A copy with these outputs, numbered from 1, and alt text for every picture."""
    notebook = copy.deepcopy(notebook)
    notebook["metadata"].pop("widgets", None)
    remaining, heading, count = iter(copy.deepcopy(outputs)), "", 0
    for cell in notebook["cells"]:
        heading = _last_heading(cell) or heading
        if cell.get("cell_type") != "code":
            continue
        ran = bool(source_of(cell).strip()) and "skip-execution" not in tags_of(cell)
        count += ran
        cell.update(outputs=next(remaining), execution_count=count if ran else None)
        for output in cell["outputs"]:
            _describe_picture(output, cell, heading)
    return notebook


def in_parallel(
    job: Callable[[Path, threading.Event], _T], paths: Sequence[Path]
) -> Iterator[tuple[Path, _T | CourseError]]:
    """Each path's result or error, in order, a job to a core. Ctrl-C stops the kernels."""
    stop = threading.Event()

    def attempt(path: Path) -> _T | CourseError:
        try:
            return job(path, stop)
        except CourseError as error:
            return error

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, 8))
    try:
        yield from zip(paths, pool.map(attempt, paths), strict=True)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _last_heading(cell: Cell) -> str:
    prose = source_of(cell) if cell.get("cell_type") == "markdown" else ""
    headings = re.findall(r"^#{1,6} +(.+)", re.sub(r"(?s)```.*?```", "", prose), re.MULTILINE)
    return str(headings[-1]).strip() if headings else ""


def _describe_picture(output: Output, cell: Cell, heading: str) -> None:
    metadata = output.get("metadata", {})
    titles = metadata.pop("figure_titles", "")
    for kind in ("image/png", "image/jpeg", "image/svg+xml", "image/gif"):
        if kind in output.get("data", {}):
            about = metadata.setdefault(kind, {})
            fallback = f"Figure: {heading}" if heading else "Figure"
            about["alt"] = str(
                cell["metadata"].get("alt") or about.get("alt") or titles or fallback
            )


def _failure(notebook: Notebook, path: Path, number: int, cause: str) -> CourseError:
    cells = notebook["cells"][:number]
    heading = next(filter(None, map(_last_heading, reversed(cells))), "")
    lines = source_of(cells[-1]).strip().splitlines()
    excerpt = "\n".join(f"    {line}" for line in lines[:6] + ["..."] * (len(lines) > 6))
    where = f"cell {number}" + (f' (under "{heading}")' if heading else "")
    return CourseError(
        f"{path.name}: {where} {cause[:800]}\n{excerpt}\n"
        "Mend the cell, or tag it raises-exception if the error is meant."
    )
