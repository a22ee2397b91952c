"""Refuse the system calls that Landlock does not cover, through the system's libseccomp."""

import ctypes
import errno
import functools
import os

_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int argument
_CLONE_THREAD = 0x10000

_REFUSED = """
    socket connect bind io_uring_setup
    fork vfork execve execveat unshare setns
    ptrace process_vm_readv process_vm_writev pidfd_open pidfd_getfd pidfd_send_signal tkill
    setpriority ioprio_set sched_setscheduler sched_setparam sched_setattr
    memfd_create memfd_secret shmget shmat shmctl msgget msgsnd msgrcv msgctl
    semget semop semtimedop semctl mq_open mq_unlink fallocate
    truncate open_by_handle_at inotify_add_watch fanotify_init
    add_key keyctl request_key bpf perf_event_open userfaultfd syslog
"""
# These report success and do nothing, so that copying a file in the scratch folder still works.
_IGNORED = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat
    file_setattr
"""
# An older libseccomp lacks these names. Their numbers are the same on x86-64 and Arm.
_RECENT = {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466, "file_setattr": 469}


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
    )


@functools.cache
def library() -> ctypes.CDLL | None:
    try:
        found = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return None
    found.seccomp_init.restype = ctypes.c_void_p
    return found


def restrict_system_calls() -> bool:
    """No network, no new process, no touching another process. False if that cannot be had."""
    seccomp = library()
    if seccomp is None:
        return False
    context = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(name: str, when: _Comparison | None = None, code: int = errno.EPERM) -> None:
        number = _RECENT.get(name) or seccomp.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # else this architecture has no such call
            count, conditions = (1, ctypes.byref(when)) if when else (0, None)
            seccomp.seccomp_rule_add_array(context, _ERRNO | code, number, count, conditions)

    for name in _REFUSED.split():
        refuse(name)
    for name in _IGNORED.split():
        refuse(name, code=0)
    refuse("clone", _Comparison(0, _MASKED_EQUAL, _CLONE_THREAD, 0))
    refuse("clone3", code=errno.ENOSYS)  # its flags cannot be seen; libc falls back to clone
    refuse("socketpair", _Comparison(1, _MASKED_EQUAL, 2, 2))  # a datagram can go to any address
    refuse("prctl", _Comparison(0, _MASKED_EQUAL, _INT, 1))  # PR_SET_PDEATHSIG
    for name in ("kill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
        refuse(name, _Comparison(0, _NOT_EQUAL, os.getpid(), 0))
    for name in ("prlimit64", "sched_setaffinity"):
        refuse(name, _Comparison(0, _NOT_EQUAL, 0, 0))
    for command in (8, 15):  # F_SETOWN and F_SETOWN_EX send signals by another road
        refuse("fcntl", _Comparison(1, _MASKED_EQUAL, _INT, command))
    for request in (0x40086602, 0x401C5820, 0x8901, 0x8902):  # set a file's flags, or its owner
        refuse("ioctl", _Comparison(1, _MASKED_EQUAL, _INT, request))
    return bool(seccomp.seccomp_load(context) == 0)
