"""Runs the `spider-widget` command for a user whose home is a temporary folder."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

FOLDERS = (
    *("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"),
    *("JUPYTER_CONFIG_DIR", "IPYTHONDIR"),
)
MODULE = (sys.executable, "-P", "-m", "spider_widget.cli")
QUIETLY = ("--no-browser", "--port=0")


def environment(home, **variables):
    own = dict.fromkeys(FOLDERS, str(home)) | {"SPIDER_WIDGET_JOURNAL": ""}
    return os.environ | own | variables


def fake_browser(home):
    """A value for $BROWSER, and a function that waits for the next link that it is given."""
    script, links = home / "browser", home / "links"
    script.write_text(f'#!/bin/sh\necho "$1" >> {links}\n')
    script.chmod(0o700)

    def next_link():
        deadline = time.monotonic() + 60
        while not (links.exists() and links.read_text()) and time.monotonic() < deadline:
            time.sleep(0.005)
        link = links.read_text().strip()
        links.unlink()
        return link

    return str(script), next_link


def get(address, **headers):
    """The response, with its `text`. A redirect is not followed."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=60)
    connection.request("GET", f"{parts.path}?{parts.query}".rstrip("?"), headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


@contextmanager
def started(home, *arguments, program=MODULE, **variables):
    """Gives its process and its address. At the end it must stop cleanly, and leave no process."""
    with subprocess.Popen(
        [*program, *arguments],
        cwd=home,
        env=environment(home, **variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:
        try:
            said = ""
            while "Ctrl+C" not in said and (line := command.stdout.readline()):
                said += line
            address = re.search(r"http://127\.0\.0\.1:\S+", said)
            assert address, said
            process = psutil.Process(command.pid)
            listening = [x for x in process.net_connections() if x.status == psutil.CONN_LISTEN]
            assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
            yield process, address[0]
            children = process.children(recursive=True)
            command.send_signal(signal.SIGINT)
            rest, _ = command.communicate(timeout=60)
            # Python ends with the signal if that came within an `exec`, as in many an import, even
            # though it was caught. An uncaught one would also print a traceback.
            assert command.returncode == 0 or (command.returncode, rest) == (-signal.SIGINT, ""), (
                rest
            )
            assert not re.search("Traceback|WARNING|Warning|LabApp", said + rest), said + rest
            assert psutil.wait_procs(children, timeout=20)[1] == []
        finally:
            command.terminate()


@contextmanager
def running(home, *arguments, **options):
    """Gives its address, on any free port."""
    with started(home, *arguments, *QUIETLY, **options) as (_, address):
        yield address
