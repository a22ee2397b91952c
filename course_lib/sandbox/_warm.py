"""The warm parent: import the big libraries once, then fork a child for each request.

It is a fresh interpreter with a scrubbed environment. All it is ever sent is a list of libraries
and a socket that it never reads, so a child inherits nothing about the assignment or the class.
"""

import gc
import os
import socket
import sys
import traceback
from contextlib import suppress

from course_lib.sandbox import _child, _confine, _seccomp
from course_lib.sandbox.libraries import preload


def main() -> None:
    requests = socket.socket(fileno=os.dup(0))
    _seccomp.library()
    while True:
        libraries, channels, _, _ = socket.recv_fds(requests, 4096, 1)
        if not channels:
            break
        preload(libraries.decode().split())
        gc.freeze()  # so that a child's collector does not copy every page
        if os.fork() == 0:
            try:
                os.setsid()
                os.dup2(channels[0], 0)
                os.dup2(channels[0], 1)
                requests.close()
                os.closerange(3, 2**16)
                _child.serve(_confine.confine)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        os.close(channels[0])
        _reap(os.WNOHANG)
    _reap(0)
    sys.stderr.flush()
    os._exit(0)  # tearing the libraries down would keep the instructor waiting


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
