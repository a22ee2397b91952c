"""A fresh Jupyter kernel of this Python, whatever kernel a notebook names."""

import json
import os
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from course_lib.support.errors import CourseError
from course_lib.support.files import write_atomically

Message = dict[str, Any]
_HELPER = "__import__('importlib').import_module('course_lib.publish.executing._inside_kernel')"
# Loading the debugger, which a build never uses, is half of a kernel's start.
_LAUNCH = """import sys
sys.modules["debugpy"] = None
from ipykernel.kernelapp import launch_new_instance
launch_new_instance()"""
_LONGEST_SOCKET_PATH = 80


class KernelStoppedError(Exception):
    """A cell never finished. The message completes the sentence "The cell ..."."""


class Kernel:
    def __init__(self, manager: Any, client: Any, scratch: Path, stop: threading.Event) -> None:
        self._manager, self._client, self._scratch, self._stop = manager, client, scratch, stop

    def run(self, code: str, *, seconds: float, silent: bool = False) -> Iterator[Message]:
        """Everything that the kernel broadcasts while it runs `code`."""
        request = self._client.execute(code, silent=silent, allow_stdin=False, stop_on_error=False)
        deadline = time.monotonic() + seconds
        while not self._stop.is_set():
            if time.monotonic() > deadline:
                raise KernelStoppedError(f"was still running after {seconds:g} seconds")
            try:
                message = self._client.get_iopub_msg(timeout=0.25)
            except queue.Empty:
                if not self._manager.is_alive():
                    raise KernelStoppedError("ended the Python process") from None
                continue
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["content"].get("execution_state") == "idle":
                return
            yield message
        raise KeyboardInterrupt

    def files_read(self) -> list[str] | None:
        """What the code has read so far; None if it ran a program or used the network."""
        report = self._scratch / "read.json"
        try:
            list(self.run(f"{_HELPER}.report({str(report)!r})", seconds=60, silent=True))
            read = json.loads(report.read_text(encoding="utf-8"))
        except (KernelStoppedError, OSError, ValueError):  # a full disk cuts the report short
            return None
        return read and [path for path in read if not path.startswith(str(self._scratch))]


@contextmanager
def fresh_kernel(folder: Path, stop: threading.Event, *, pictures: bool) -> Iterator[Kernel]:
    """A kernel working in `folder`, without the user's IPython profile.

    `pictures` says whether explorers draw their still pictures too.
    """
    from jupyter_client.kernelspec import KernelSpec
    from jupyter_client.manager import KernelManager

    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        manager = KernelManager(connection_file=str(scratch / "kernel.json"))
        if os.name == "posix" and len(name) < _LONGEST_SOCKET_PATH:
            manager.transport, manager.ip = "ipc", str(scratch / "k")  # no race for ports
        manager._kernel_spec = KernelSpec(argv=_command(), language="python")
        log = scratch / "log.txt"
        with log.open("wb") as sink:
            environment = _environment(scratch, pictures)
            manager.start_kernel(cwd=folder, env=environment, stdout=sink, stderr=sink)
        client = manager.client()
        try:
            client.start_channels(stdin=False, hb=False, control=False)
            try:
                client.wait_for_ready(timeout=180)
            except RuntimeError:
                write_atomically(scratch / "room", bytes(10_000))  # a full disk says so here
                said = log.read_text(encoding="utf-8", errors="replace").strip()[-600:]
                raise CourseError(
                    f"Python's Jupyter kernel did not start. Reinstall ipykernel.\n{said}"
                ) from None
            kernel = Kernel(manager, client, scratch, stop)
            list(kernel.run(f"{_HELPER}.prepare(get_ipython())", seconds=180, silent=True))
            yield kernel
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _command() -> list[str]:
    return [
        *(sys.executable, "-P", "-c", _LAUNCH, "-f", "{connection_file}"),
        "--HistoryManager.enabled=False",
        "--InlineBackend.figure_formats=retina",
    ]


def _environment(scratch: Path, pictures: bool) -> dict[str, str]:
    return {
        **os.environ,
        "COURSE_PUBLISH": "pictures" if pictures else "live",
        "IPYTHONDIR": str(scratch),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYTHONHASHSEED": "0",
    }
