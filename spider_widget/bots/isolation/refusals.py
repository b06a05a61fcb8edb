"""Refuses, in plain words, what a bot's Python code may not do, and remembers having done so.

It works on every system, so a pupil's check fails where the teacher's would. It stops only
careless code: the guard against any other is `confinement`.
"""

import inspect
import os
import socket
import sys
from collections.abc import Iterable
from typing import Any

from spider_widget.bots.places import Place, place_of_own_call

_READS = ("open", "os.listdir", "os.scandir")
_CHANGES = ("os.remove", "os.rmdir", "os.mkdir", "os.rename", "os.truncate", "os.chmod", "os.utime")
_NETWORK = ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname")
_EVENTS = frozenset((*_READS, *_CHANGES, *_NETWORK, "os.kill"))
_WRITING = os.O_WRONLY | os.O_RDWR
_LOCAL_SOCKETS = (-1, getattr(socket, "AF_UNIX", -1))
_SHARED_ARRAYS = "/dev/shm/pym-"  # of multiprocessing


class Refusals:
    def __init__(self, readable: Iterable[str], writable: str) -> None:
        self.first: tuple[str, Place] | None = None
        """Since it was last cleared. A library's own probing, which it copes with, is left out."""
        self._writable = (_plain(writable), _plain(os.devnull), _SHARED_ARRAYS)
        self._readable = (*self._writable, *map(_plain, readable))
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and (message := self._objection(event, arguments)):
            if not self.first and (place := place_of_own_call(inspect.currentframe())):
                self.first = message, place
            raise PermissionError(message)

    def _objection(self, event: str, arguments: tuple[Any, ...]) -> str:
        if event in _NETWORK:
            is_local = event == "socket.__new__" and arguments[1] in _LOCAL_SOCKETS
            return "" if is_local else "A bot may not use the network."
        if event == "os.kill":
            is_its_own = sys.platform == "win32" or os.getpgid(max(arguments[0], 1)) == os.getpgrp()
            return "" if is_its_own else "A bot may not signal another program."
        changes = event in _CHANGES or (event == "open" and bool(arguments[2] & _WRITING))
        for path in arguments[: 2 if event == "os.rename" else 1]:
            if not isinstance(path, str | bytes | os.PathLike):
                continue  # a file that is open already
            if not _plain(path).startswith(self._writable if changes else self._readable):
                verb = "change" if changes else "open"
                return f"A bot may not {verb} {os.fsdecode(path)}, which is outside its own folder."
        return ""


def _plain(path: "str | bytes | os.PathLike[str]") -> str:
    return os.path.normcase(os.path.realpath(os.fsdecode(path))) + os.sep
