"""Printing never costs a command its work: not with `| head`, nor with a name's odd letters."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any

_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class _Steady:
    """A stream that, once nobody is reading, throws the rest away."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        stream.reconfigure(errors="replace")  # a Windows code page lacks most names' letters
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._or_nowhere():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._or_nowhere():
            self._stream.flush()

    @contextlib.contextmanager
    def _or_nowhere(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            nowhere = os.open(os.devnull, os.O_WRONLY)  # or Python would try again as it exits
            os.dup2(nowhere, self._stream.fileno())
            os.close(nowhere)
            if error.errno not in _READER_HAS_GONE:
                raise OSError(error.errno, error.strerror, "the printed output") from error


@contextlib.contextmanager
def steady_output() -> Iterator[None]:
    usual = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = (_Steady(s) if isinstance(s, io.TextIOWrapper) else s for s in usual)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            print(end="", flush=True)
        sys.stdout, sys.stderr = usual
