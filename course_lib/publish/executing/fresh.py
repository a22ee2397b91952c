"""Execute a notebook, unless nothing that could change its outputs has changed since last time."""

import datetime
import functools
import hashlib
import itertools
import os
import re
import site
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import course_lib
from course_lib.publish.cache import digest, recall, remember
from course_lib.publish.executing.execute import run_cells, with_outputs
from course_lib.support.notebook import Notebook, read_notebook, source_of, tags_of

_NEVER_DATA = {".ipynb", ".html", ".pdf", ".pptx", ".pyc"}  # unless Python is seen to open one
_MOST_NEIGHBOURS = 1000
_LARGEST_HASHED = 1_000_000


def executed(
    path: Path, stop: threading.Event | None = None, *, reuse: bool = True, pictures: bool = False
) -> Notebook:
    """The notebook at `path` with the outputs that running it now would give."""
    notebook = read_notebook(path)
    name, key = f"run-{digest(path.resolve(), pictures)}", _key(notebook, path.resolve().parent)
    last = recall(name) if reuse else None
    if last and last["key"] == key and all(_state(Path(f)) == s for f, s in last["read"].items()):
        return with_outputs(notebook, last["outputs"])
    run = run_cells(notebook, path, stop, pictures=pictures)
    if run.files_read is None:
        remember(name, None)
    else:
        read = {file: _state(Path(file)) for file in run.files_read if not _is_installed(file)}
        remember(name, {"key": key, "read": read, "outputs": run.outputs})
    return with_outputs(notebook, run.outputs)


def _key(notebook: Notebook, folder: Path) -> str:
    """Compiled code opens files unseen, so the notebook's neighbours count as read."""
    code = [(source_of(c), tags_of(c)) for c in notebook["cells"] if c.get("cell_type") == "code"]
    neighbours = [(p, _state(p)) for p in itertools.islice(_files(folder), _MOST_NEIGHBOURS)]
    reads_environment = any(re.search(r"environ|getenv|%env", source) for source, _ in code)
    environment = sorted(os.environ.items()) if reads_environment else os.environ.get("PYTHONPATH")
    runner = [
        _state(Path(__file__).with_name(f"{n}.py")) for n in ("execute", "_kernel", "outputs")
    ]
    return digest(code, neighbours, environment, runner, _libraries(), datetime.date.today())


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in itertools.islice(os.walk(folder), _MOST_NEIGHBOURS):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.suffix not in _NEVER_DATA)


def _state(path: Path) -> str:
    """Changes whenever the file does, or the list of a folder's files."""
    try:
        if path.is_dir():
            return digest(sorted(entry.name for entry in path.iterdir()))
        status = path.stat()
        if path.is_file() and status.st_size <= _LARGEST_HASHED:
            return hashlib.sha256(path.read_bytes()).hexdigest()
    except (OSError, ValueError):
        return "absent"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if path.is_file() else ""


@functools.cache
def _library_folders() -> tuple[str, ...]:
    standard = str(Path(os.__file__).parent)
    return (standard, *site.getsitepackages(), site.getusersitepackages())


def _is_installed(file: str) -> bool:
    """Such a file changes only with its library's version, or is the system's own."""
    if Path(course_lib.__file__).parent in Path(file).parents and not file.endswith(".pyc"):
        return False
    return file.startswith((*_library_folders(), "/proc/", "/sys/")) or "__pycache__" in file


def _libraries() -> list[str]:
    versions = [entry.name for f in _library_folders() for entry in Path(f).glob("*.*-info")]
    return [sys.executable, sys.version, *sorted(versions)]
