"""`spider-widget play`: one program for each journal, at the same address each time."""

import hashlib
import json
import os
import secrets
import socket
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from platformdirs import user_state_path
from tornado.netutil import bind_sockets

from spider_widget.compiled import loading
from spider_widget.journal import places
from spider_widget.support import files

from . import browser, warm_up

_USUAL_PORT = 8866


class Address(NamedTuple):
    port: int
    token: str

    def __str__(self) -> str:
        return f"http://127.0.0.1:{self.port}/?token={self.token}"


def run(port: int | None, in_a_browser: bool) -> None:
    """Until Ctrl+C. If the program is running already, this only opens its page."""
    with ExitStack() as until_the_end:
        address, sockets = _claim(_address_file(until_the_end), port, until_the_end)
        if not sockets:
            print(f"Spider Widget is running already, at {address}", flush=True)
            if in_a_browser:
                browser.send_to(str(address))
            return
        print(f"Your journal is {places.own_path()}")
        until_the_end.enter_context(warm_up.meanwhile())
        browser.announce(str(address), in_a_browser)
        from . import server  # only now, so that it loads while the browser starts

        server.serve(sockets, address.token)
    if loading.is_loading():  # Python would wait for the compiler, and all is saved
        os._exit(0)


def _address_file(until_the_end: ExitStack) -> Path:
    """In a folder that only this user can read."""
    folder = user_state_path("spider-widget", appauthor=False) / "play"
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):  # the game can still be played, at a new address each time
        folder = Path(until_the_end.enter_context(tempfile.TemporaryDirectory()))
    return folder / hashlib.sha256(bytes(places.own_path())).hexdigest()[:16]


def _claim(
    file: Path, port: int | None, until_the_end: ExitStack
) -> tuple[Address, list[socket.socket]]:
    """There are no sockets if another process has the address. A lock ends with its process."""
    with FileLock(file.with_suffix(".starting")):
        address = Address(_USUAL_PORT, secrets.token_hex(24))
        with suppress(OSError, ValueError, TypeError):
            address = Address(*json.loads(file.read_bytes()))
        try:
            until_the_end.enter_context(FileLock(file.with_suffix(".running"), timeout=0))
        except Timeout:
            return address, []
        try:
            sockets = bind_sockets(address.port if port is None else port, "127.0.0.1")
        except OSError as error:
            if port is not None:
                raise OSError(f"Port {port} cannot be used: {error.strerror}.") from None
            # Open pages now offer the old token to whoever has that port.
            sockets, address = bind_sockets(0, "127.0.0.1"), Address(0, secrets.token_hex(24))
        address = address._replace(port=sockets[0].getsockname()[1])
        files.write(file, json.dumps(address))
        return address, sockets
