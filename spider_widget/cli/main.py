"""Opens the example notebooks in JupyterLab, or only the board."""

import argparse
import logging
import os
import secrets
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from spider_widget.compiled import loading
from spider_widget.journal import places

from . import examples

_LAB_PORT, _PLAY_PORT = 8888, 8866
_PORTS_TO_TRY = 50
_LIBRARIES = {"jupyterlab": "JupyterLab", "voila": "Voila"}
_COMPILE = (
    "from spider_widget.expert import planning; planning.warm_up(); "
    "from spider_widget.solver import search; search.warm_up()"
)


def main() -> None:
    options = _parser().parse_args()
    _require("voila" if options.what else "jupyterlab")
    try:
        with _compiling():
            (_play if options.what else _open_the_examples)(options.port, not options.no_browser)
    except KeyboardInterrupt:
        pass
    except OSError as error:
        sys.exit(f"spider-widget: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "spider-widget", description="Spider Solitaire. Alone, this opens the example notebooks."
    )
    parser.add_argument("what", nargs="?", choices=["play"], help="open only the board")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=_port, help="the port to use; by default, a free one")
    parser.add_argument("--version", action="version", version=version("spider-widget"))
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("it must be a number from 0 to 65535")
    return int(text)


def _require(module: str) -> None:
    if not find_spec(module):
        sys.exit(
            f"spider-widget needs {_LIBRARIES[module]}, from Spider Widget's 'all' extra. "
            'In a clone of the project, run: pip install ".[all]"'
        )


@contextmanager
def _compiling() -> Iterator[None]:
    """Fills Numba's cache, in a process of its own so that the board stays quick meanwhile."""
    if not loading.is_installed():
        print("Reviews and practice need Numba, from Spider Widget's 'solver' extra.")
        yield
        return
    nowhere = subprocess.DEVNULL
    with subprocess.Popen([sys.executable, "-c", _COMPILE], stdout=nowhere, stderr=nowhere) as job:
        try:
            yield
        finally:
            job.kill()


def _open_the_examples(port: int | None, in_a_browser: bool) -> None:
    folder = places.examples_folder()
    examples.copy_to(folder)
    print(f"Your notebooks are in {folder / 'examples'}")
    _serve(folder, "/lab/tree/examples/Start_here.ipynb", port, _LAB_PORT, in_a_browser)


def _play(port: int | None, in_a_browser: bool) -> None:
    import nbformat

    print(f"Your games are kept in {places.own_path()}")
    cell = nbformat.v4.new_code_cell("from spider_widget.cli.play import board\nboard()")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[cell], metadata={"kernelspec": kernel, "title": "Spider"}
    )
    with tempfile.TemporaryDirectory(prefix="spider-", ignore_cleanup_errors=True) as folder:
        nbformat.write(notebook, Path(folder, "Spider.ipynb"))
        _serve(Path(folder), "/voila/render/Spider.ipynb", port, _PLAY_PORT, in_a_browser)


def _serve(folder: Path, page: str, port: int | None, usual: int, in_a_browser: bool) -> None:
    """Until Ctrl+C. Arguments outrank the user's Jupyter settings, which might open it wider."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # so that notebooks run in this very Python
    logging.captureWarnings(True)  # Voila turns on warnings that are meant for its developers
    import zmq
    from jupyter_server.serverapp import ServerApp

    encryption = "auto" if zmq.has("curve") else "disabled"
    token = secrets.token_hex(24)
    settings = {
        "ip": "127.0.0.1",
        "port": usual if port is None else port,
        "port_retries": _PORTS_TO_TRY if port is None else 0,
        "root_dir": folder,
        "base_url": "/",
        "default_url": page,
        "open_browser": in_a_browser,
        "allow_root": True,
        "log_level": "ERROR",
    }
    server = ServerApp.instance()
    # It is never on a command line, where other users of this computer could read it.
    server.initialize(
        [
            f"--IdentityProvider.token=t{token}",
            "--LabApp.log_level=ERROR",
            f"--MappingKernelManager.transport_encryption={encryption}",
            *(f"--ServerApp.{k}={v}" for k, v in settings.items()),
        ]
    )
    news = (
        f"Spider Widget is at http://127.0.0.1:{server.port}{page}?token=t{token}\n"
        "Keep this window open. To stop, press Ctrl+C here."
    )
    server.io_loop.add_callback(print, news, flush=True)  # by when it is listening
    # Jupyter itself ends its kernels on Ctrl+C only in a Unix terminal.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()
