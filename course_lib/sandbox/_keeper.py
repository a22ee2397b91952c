"""Outlive the grader, however it ends, just long enough to clear up after it.

The grader writes `+PID` when a student's process starts and `-PID` when it has ended.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil


def main() -> None:
    running = {}
    for line in sys.stdin:
        pid = int(line[1:])
        if line.startswith("+"):
            with suppress(psutil.Error):
                running[pid] = psutil.Process(pid)
        else:
            running.pop(pid, None)
    for process in running.values():
        kill(process, family=True)
    psutil.wait_procs(running.values(), timeout=2)
    remove(Path(sys.argv[1]))


def kill(process: psutil.Process, *, family: bool) -> None:
    """End a student's process. `family` says that it could have started others."""
    victims = [process]
    if family:
        with suppress(psutil.Error):
            victims += process.children(recursive=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
    for victim in victims:
        with suppress(psutil.Error):
            victim.kill()


def remove(folder: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
