"""Sends the user's browser to an address that holds a secret.

Other users of the computer can read a browser's command line, and a sandboxed browser cannot read
a hidden file. So the browser is given a link that works once, and leads to the real address.
"""

import secrets
import time
import webbrowser
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

from spider_widget.support import threads

LINK_SECONDS = 120


def announce(address: str, in_a_browser: bool) -> None:
    print(f"Spider Widget is at {address}")
    print("Keep this window open. To stop, press Ctrl+C here.", flush=True)
    if in_a_browser:
        threads.try_to_start(lambda: send_to(address), "spider-link", daemon=True)


def send_to(address: str) -> None:
    """Returns once the browser has come, has failed to start, or has taken too long."""
    path, deadline = f"/{secrets.token_urlsafe()}", time.monotonic() + LINK_SECONDS

    class Link(BaseHTTPRequestHandler):
        timeout = 1  # as browsers open connections that they may never use

        def do_GET(self) -> None:
            nonlocal deadline
            if not secrets.compare_digest(self.path.encode(), path.encode()):
                self.send_error(404)
                return
            deadline = 0
            self.send_response(303)
            self.send_header("Location", address)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    def start_browser() -> None:
        nonlocal deadline
        if not webbrowser.open(f"http://127.0.0.1:{server.server_address[1]}{path}"):
            deadline = 0

    # An HTTPServer would ask the network for this computer's name.
    with TCPServer(("127.0.0.1", 0), Link) as server:
        server.timeout = 0.2
        threads.try_to_start(start_browser, "spider-browser", daemon=True)  # some never return
        while time.monotonic() < deadline:
            server.handle_request()
