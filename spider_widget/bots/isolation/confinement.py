"""Has Linux confine a bot's process and all that it starts, with Landlock and seccomp."""

import ctypes
import errno
import socket
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .family import MAX_DISK_BYTES

_ENOUGH = 6  # the version of Landlock that came with Linux 6.12, and stops signals
_NETWORK = ("socket", "connect", "io_uring_setup")
_SHARED_WITH_OTHERS = ("keyctl", "add_key", "request_key", "mq_open", "msgget", "semget", "shmget")
_BY_NUMBER = ("msgctl", "msgrcv", "msgsnd", "semctl", "semop", "semtimedop", "shmat", "shmctl")
# Landlock does not guard a file's mode, owner or attributes. Copying a file sets those, so the
# calls do nothing rather than fail. Nor may a process leave its group, by which it is found.
_IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat", "setsid", "setpgid"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
)
# fchmodat2, setxattrat, removexattrat and file_setattr, which libseccomp may not know by name.
_NEWER = (452, 463, 466, 469)
# Each with the argument that names a process, where 0 is the caller.
_ON_ITSELF_ONLY = {
    **dict.fromkeys(("prlimit64", "sched_setaffinity", "sched_setattr", "sched_setscheduler"), 0),
    **dict.fromkeys(("setpriority", "ioprio_set"), 1),
}
_CAPABILITIES_VERSION = 0x20080522


@cache
def version() -> int:
    """The version of Landlock, or 0 if this system lacks that or seccomp's library."""
    if sys.platform != "linux":
        return 0
    import py_landlock

    try:
        import pyseccomp  # noqa: F401 (it looks for the library)

        return int(py_landlock.get_abi_version())
    except (RuntimeError, py_landlock.LandlockError):
        return 0


def require() -> None:
    if version() < _ENOUGH:
        raise RuntimeError(
            "This computer cannot confine a bot, so a pupil's file could do whatever you can. That "
            "takes Linux 6.12 or later, with Landlock and libseccomp. Grade on such a system, or "
            "read the files first and pass trusted=True."
        )


def confine(readable: Iterable[str], writable: str) -> None:
    """Does as much as this system can. It must be called before any thread has started."""
    if sys.platform != "linux" or not version():
        return
    import resource

    from py_landlock import AccessFs, Landlock

    reading = AccessFs.READ_FILE | AccessFs.EXECUTE
    writing = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    rights = dict.fromkeys(readable, reading | AccessFs.READ_DIR)
    rights |= {writable: ~(AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK), "/dev/null": writing}
    # The C library keeps the locks of a process pool here.
    rights["/dev/shm"] = writing | AccessFs.MAKE_REG | AccessFs.REMOVE_FILE
    rules = Landlock(strict=False)
    for path, access in rights.items():
        if Path(path).exists():
            is_folder = Path(path).is_dir()
            rules.add_path_rule(path, access=access if is_folder else access & (reading | writing))
    rules.apply()
    resource.setrlimit(resource.RLIMIT_FSIZE, (2 * MAX_DISK_BYTES, 2 * MAX_DISK_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _give_up_privileges()
    _filter_calls()


def _give_up_privileges() -> None:
    """In a container, the teacher is often root."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, none):
        raise OSError(ctypes.get_errno(), "The bot's privileges could not be dropped.")


def _filter_calls() -> None:
    from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, Arg, SyscallFilter

    calls, refuse = SyscallFilter(ALLOW), ERRNO(errno.EPERM)
    for name in (*_NETWORK, *_SHARED_WITH_OTHERS, *_BY_NUMBER):
        calls.add_rule(refuse, name)
    # One of a pair of datagram sockets could still send to any local address.
    calls.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, socket.SOCK_DGRAM, socket.SOCK_DGRAM))
    for name, argument in _ON_ITSELF_ONLY.items():
        calls.add_rule(refuse, name, Arg(argument, NE, 0))
    for name in _IGNORED:
        calls.add_rule(ERRNO(0), name)
    for number in _NEWER:
        calls.add_rule(ERRNO(errno.ENOSYS), number)
    calls.load()
