"""Run code that may never finish, without signals, so that it works in any kernel on any system."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

_WALL_FACTOR = 5  # for code that sleeps; a busy machine must not look like an endless loop
_IMPORT_SECONDS = 60


class OutOfTime(BaseException):
    """Raised inside code that took too long. `except Exception` does not catch it."""


def run_patiently(work: Callable[[Callable[[], object]], None], seconds: float) -> bool:
    """Run `work(tick)` in a thread, and say whether it finished.

    It is stopped when `seconds` of processor time pass with no call of `tick`.
    """
    started = [time.process_time(), time.monotonic()]
    stopping = threading.Event()

    def tick() -> None:
        if stopping.is_set():
            raise OutOfTime
        started[:] = time.process_time(), time.monotonic()

    def run() -> None:
        try:  # noqa: SIM105 (a late OutOfTime could land inside contextlib.suppress itself)
            work(tick)
        except OutOfTime:
            pass

    thread = threading.Thread(target=run, daemon=True)
    begun = time.monotonic()
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.02)
            frame = sys._current_frames().get(thread.ident or 0)
            if is_importing(frame) and time.monotonic() - begun < _IMPORT_SECONDS:
                tick()  # importing scikit-learn is slow, and half an import would break it
            used, waited = time.process_time() - started[0], time.monotonic() - started[1]
            if used > seconds or waited > seconds * _WALL_FACTOR:
                break
        return not thread.is_alive()
    finally:  # also when the student interrupts the kernel
        stopping.set()
        _stop(thread)


def is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None


def _stop(thread: threading.Thread) -> None:
    """Insist, because a bare `except:` may swallow the first tries. A sleeper stops on waking."""
    for _ in range(50):
        if not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OutOfTime)
        )
        thread.join(0.02)
