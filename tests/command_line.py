"""Runs the `spider-widget` command for a user whose home is a temporary folder."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil

FOLDERS = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "JUPYTER_CONFIG_DIR", "IPYTHONDIR")
MODULE = (sys.executable, "-m", "spider_widget.cli")


@contextmanager
def running(home, *arguments, program=MODULE):
    """Gives its address. At the end it must stop cleanly on Ctrl+C, and leave no process."""
    with subprocess.Popen(
        [*program, *arguments, "--no-browser", "--port=0"],
        cwd=home,
        env=os.environ | dict.fromkeys(FOLDERS, str(home)) | {"SPIDER_WIDGET_JOURNAL": ""},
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
            yield address[0]
            children = process.children(recursive=True)
            command.send_signal(signal.SIGINT)
            rest, _ = command.communicate(timeout=60)
            assert command.returncode == 0, rest
            assert not re.search("Traceback|WARNING|Warning|LabApp", said + rest), said + rest
            assert psutil.wait_procs(children, timeout=20)[1] == []
        finally:
            command.terminate()
