"""Where the kernel does not confine student code, have Python itself refuse the same things.

This stops accidents, and gives honest work the same marks on every system. It is not security:
code that sets out to get round it can.
"""

import errno
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

_REFUSED = {
    *("os.fork", "os.forkpty", "os.exec", "os.spawn", "os.posix_spawn", "os.system"),
    *("os.startfile", "subprocess.Popen", "_winapi.CreateProcess", "os.kill", "os.killpg"),
    *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("socket.gethostbyname", "os.symlink", "os.link"),
}
_CHANGES = {"os.remove", "os.rmdir", "os.mkdir", "os.rename", "os.truncate", "shutil.rmtree"}
_CHANGES |= {"os.chmod", "os.chown", "os.utime"}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def guard(readable: Sequence[str], private: Sequence[str]) -> None:
    """No process, no network, no writing outside the working folder, no reading `private`."""
    scratch = _prefixes([str(Path.cwd()), os.devnull])
    allowed, hidden = scratch + _prefixes(readable), _prefixes(private)

    def check(path: Any, *, writing: bool) -> None:
        if isinstance(path, str | bytes | os.PathLike):
            (place,) = _prefixes([os.fsdecode(path)])
            secret = place.startswith(hidden) and not place.startswith(allowed)
            if secret or (writing and not place.startswith(scratch)):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            check(arguments[0], writing=bool(arguments[2] & _WRITING))
        elif event in _REFUSED:
            _refuse()
        elif event in _CHANGES:
            for path in arguments[:2]:
                check(path, writing=True)

    sys.addaudithook(audit)
    if sys.platform != "win32":  # multiprocessing's way in, which raises no audit event
        import _posixsubprocess

        _posixsubprocess.fork_exec = _refuse


def _prefixes(paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(os.path.normcase(os.path.realpath(p)).rstrip(os.sep) + os.sep for p in paths)


def _refuse(*_: Any) -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
