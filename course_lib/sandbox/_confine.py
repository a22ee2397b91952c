"""Have the Linux kernel hold this process in, for good. Call before starting any thread."""

import ctypes
import os
import resource
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from course_lib.sandbox._seccomp import restrict_system_calls
from course_lib.sandbox.limits import MEGABYTE, Limits

try:
    import landlockpy
except ImportError:  # a student's install, for `course check`
    landlockpy = None  # type: ignore[assignment]

_LIBC = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG = 1
_CAP_DAC_READ_SEARCH = 1 << 2
_UNTOUCHED_MEMORY = 1024  # MB of address space that libraries and threads reserve but do not use


def confine(readable: Sequence[str], listable: Sequence[str], limits: Limits) -> list[str]:
    """Allow the working folder and `readable`. Returns the mechanisms that took effect."""
    _limit_resources(limits)
    _drop_capabilities()
    _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    applied = {"Landlock": _restrict_files(readable, listable), "seccomp": restrict_system_calls()}
    return [name for name, in_force in applied.items() if in_force]


def _limit_resources(limits: Limits) -> None:
    """Hard ceilings behind the watchdog, which only looks now and then."""
    mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, mapped + int((limits.memory + _UNTOUCHED_MEMORY) * MEGABYTE)),
        (resource.RLIMIT_FSIZE, int(limits.disk * MEGABYTE) + 1),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OverflowError):  # the system's own ceiling is lower still
            resource.setrlimit(kind, (most, most))


def _drop_capabilities() -> None:
    """Root could lift its limits. It keeps only its way into a Python that another user owns."""
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    held = (ctypes.c_uint32 * 6)()
    _LIBC.capget(header, held)
    kept = held[0] & _CAP_DAC_READ_SEARCH
    _LIBC.capset(header, (ctypes.c_uint32 * 6)(kept, kept))


def _restrict_files(readable: Sequence[str], listable: Sequence[str]) -> bool:
    if landlockpy is None:
        return False
    access, scope = landlockpy.AccessFS, landlockpy.Scope
    read = access.READ_FILE | access.READ_DIR
    write = access.WRITE_FILE | access.TRUNCATE
    arrange = access.MAKE_REG | access.MAKE_DIR | access.REMOVE_FILE | access.REMOVE_DIR
    try:
        with landlockpy.Ruleset(scoped=scope.SIGNAL | scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path in (*readable, "/proc/self"):
                with suppress(FileNotFoundError, PermissionError):
                    rules.allow_path(path, read if Path(path).is_dir() else access.READ_FILE)
            for path in listable:
                rules.allow_path(path, access.READ_DIR)
            rules.allow_path(os.devnull, access.READ_FILE | write)
            rules.allow_path(".", read | write | arrange | access.REFER)
            rules.restrict()
    except (OSError, landlockpy.LandlockError):
        return False
    return True
