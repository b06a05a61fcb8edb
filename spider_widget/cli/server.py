"""Serves one page, and joins each of its tabs to one board by a WebSocket."""

import asyncio
import html
import json
import secrets
import socket
from importlib.resources import files
from typing import Any

from tornado import httpserver, web, websocket

from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import tr
from spider_widget.ui.widgets.alone import BoardAlone

_PAGE = files("spider_widget.ui") / "static" / "alone.html"
_PING_SECONDS = 30
"""A tab that has stopped reading is then dropped, and connects again when it wakes."""
_REFUSAL = tr("This address does not open the board. Run spider-widget play again to open it.")


class _Table:
    """The board, and the tabs that show it."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.tabs: set[_Tab] = set()
        self.board = BoardAlone(self._send)

    def _send(self, message: dict[str, Any]) -> None:
        """Any thread may call it, and messages keep their order."""
        if self.tabs:
            self._loop.call_soon_threadsafe(self.write, list(self.tabs), json.dumps(message))

    def write(self, tabs: list["_Tab"], text: str) -> None:
        for tab in tabs:
            if tab.ws_connection and not tab.ws_connection.is_closing():
                # A tab that closes meanwhile is no error.
                tab.write_message(text).add_done_callback(lambda sent: sent.exception())


class _Guarded(web.RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        request, token = self.request, self.get_query_argument("token", "")
        own_origin = f"http://{request.host}"
        if not (
            request.host_name in ("127.0.0.1", "localhost")
            and request.headers.get("Origin", own_origin) == own_origin
            and secrets.compare_digest(token.encode(), self.settings["token"].encode())
        ):
            self.send_error(403)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish(html.escape(_REFUSAL.into(self.language())))

    def language(self) -> Language:
        """The first of the browser's that we have. Browsers list them in order."""
        wanted = self.request.headers.get("Accept-Language", "").split(",")
        found = (languages.nearest(each.partition(";")[0]) for each in wanted)
        return next(filter(None, found), languages.ENGLISH)


class _Nothing(_Guarded):
    def prepare(self) -> None:
        self.send_error(404)


class _Page(_Guarded):
    def get(self) -> None:
        self.finish(_PAGE.read_bytes())


class _Tab(_Guarded, websocket.WebSocketHandler):
    def initialize(self, table: _Table) -> None:
        self._table = table

    def open(self, *args: str, **kwargs: str) -> None:
        table = self._table
        with table.board.welcoming(self.language()) as opening:
            table.write([self], json.dumps(opening))
            table.tabs.add(self)

    def on_message(self, message: str | bytes) -> None:
        try:
            content = json.loads(message)
        except (ValueError, RecursionError):
            self.close(1007)
        else:
            self._table.board.receive(content)

    def on_close(self) -> None:
        self._table.tabs.discard(self)


def serve(sockets: list[socket.socket], token: str) -> None:
    """Until Ctrl+C, which asyncio lets fall only between messages."""
    asyncio.run(_serve(sockets, token))


async def _serve(sockets: list[socket.socket], token: str) -> None:
    table = _Table()
    application = web.Application(
        [("/", _Page), ("/board", _Tab, {"table": table})],
        default_handler_class=_Nothing,
        token=token,
        websocket_ping_interval=_PING_SECONDS,
        log_function=lambda _: None,
    )
    server = httpserver.HTTPServer(application, max_body_size=0)
    server.add_sockets(sockets)
    try:
        await asyncio.Event().wait()
    except asyncio.CancelledError:
        server.stop()
        table.tabs.clear()
        table.board.close()
