"""Starts real notebook hosts on loopback, and a Chromium to visit them with."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

STARTUP_SECONDS = 90
LAB_OPTIONS = [
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]

EXCEPTIONS = ".exceptions.log"
LOG_EXCEPTIONS = """
import logging as _logging
_handler = _logging.FileHandler({path!r}, delay=True)
_handler.addFilter(lambda record: record.exc_info)
_logging.getLogger("spider_widget").handlers += [_handler, _logging.lastResort]
"""


@dataclass
class Server:
    url: str
    token: str
    folder: Path


@contextmanager
def chromium():
    """The Chromium named by $CHROMIUM or found on PATH, or else Playwright's own."""
    # The headless shell is Chromium without its own toolbars, which cost a second for each window.
    on_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("CHROMIUM") or on_path
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@contextmanager
def serve(folder, arguments, python=sys.executable):
    """Run `python -m *arguments` in `folder`, with settings of its own, until the block ends.

    "{port}" and "{token}" in an argument are filled in.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(8), folder)
    private = (
        "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR JUPYTERLAB_SETTINGS_DIR "
        "JUPYTERLAB_WORKSPACES_DIR IPYTHONDIR XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME"
    )
    environment = os.environ | {name: str(folder / f".{name}") for name in private.split()}
    startup = folder / ".IPYTHONDIR" / "profile_default" / "startup"
    startup.mkdir(parents=True, exist_ok=True)
    script = LOG_EXCEPTIONS.format(path=str(folder / EXCEPTIONS))
    (startup / "log_exceptions.py").write_text(script)
    environment["SPIDER_WIDGET_JOURNAL"] = str(folder / ".data" / "spider.db")
    environment["MARIMO_SKIP_UPDATE_CHECK"] = "1"
    environment["PATH"] = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    command = [python, "-m", *(word.format(port=port, token=server.token) for word in arguments)]
    log = folder / ".server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        _wait_for(server.url, process, log)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
    # A board logs its own exceptions and goes on, so a test may never notice one.
    assert not (folder / EXCEPTIONS).exists(), (folder / EXCEPTIONS).read_text()


def jupyter(folder, app="jupyterlab", python=sys.executable):
    common = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port={port}",
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token={token}",
    ]
    settings = folder / ".JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    own = LAB_OPTIONS if app == "jupyterlab" else ["--expose-app-in-browser"]
    return serve(folder, [app, *common, *own], python)


def _wait_for(url, process, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{url}/favicon.ico", timeout=5).close()
        except urllib.error.HTTPError:
            return
        except OSError:
            time.sleep(0.2)
        else:
            return
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
