"""`spider-widget` alone: opens the example notebooks in JupyterLab."""

import os
import secrets
import shutil
import signal
import sys
from importlib.util import find_spec
from pathlib import Path

from spider_widget.journal import places

from . import browser, examples, warm_up

_PAGE = "/lab/tree/examples/Start_here.ipynb"
_USUAL_PORT, _PORTS_TO_TRY = 8888, 50


def run(port: int | None, in_a_browser: bool) -> None:
    """Until Ctrl+C."""
    if not find_spec("jupyterlab"):
        sys.exit(
            "spider-widget needs JupyterLab, from Spider Widget's 'all' extra. "
            'In a clone of the project, run: pip install ".[all]"'
        )
    folder = places.examples_folder()
    examples.copy_to(folder)
    print(f"Your notebooks are in {folder / 'examples'}")
    empty_folder = _leave_out_the_users_settings(folder)
    try:
        with warm_up.meanwhile():
            _serve(folder, port, in_a_browser)
    finally:
        shutil.rmtree(empty_folder, ignore_errors=True)


def _leave_out_the_users_settings(folder: Path) -> str:
    """Any of them might stop the server or open it wider. Only JupyterLab's looks are kept.

    Returns the temporary folder that Jupyter then makes in place of the user's.
    """
    from jupyter_core.paths import jupyter_config_dir

    looks = Path(jupyter_config_dir(), "lab", "user-settings")
    for name in [name for name in os.environ if name.startswith("JUPYTER")]:
        del os.environ[name]
    os.environ.update(
        JUPYTER_NO_CONFIG="1",
        JUPYTER_PREFER_ENV_PATH="1",  # so that notebooks run in this very Python
        JUPYTERLAB_SETTINGS_DIR=str(looks),
        JUPYTERLAB_WORKSPACES_DIR=str(folder / ".workspaces"),
    )
    return jupyter_config_dir()


def _serve(folder: Path, port: int | None, in_a_browser: bool) -> None:
    import zmq
    from jupyter_server.serverapp import ServerApp
    from traitlets.config import Config

    token = secrets.token_hex(24)
    settings = Config(
        ServerApp={
            "ip": "127.0.0.1",
            "port": _USUAL_PORT if port is None else port,
            "port_retries": _PORTS_TO_TRY if port is None else 0,
            "root_dir": str(folder),
            "default_url": _PAGE,
            "allow_root": True,
            "log_level": "ERROR",
            "jpserver_extensions": {"jupyterlab": True, "jupyter_server_terminals": True},
        },
        IdentityProvider={"token": token},
        MappingKernelManager={"transport_encryption": "auto" if zmq.has("curve") else "disabled"},
        LabApp={
            "log_level": "ERROR",
            # These three would ask the internet.
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    )
    server = ServerApp.instance(config=settings)
    server.initialize([])
    address = f"http://127.0.0.1:{server.port}{_PAGE}?token={token}"
    server.io_loop.add_callback(browser.announce, address, in_a_browser)  # by when it is listening
    # Jupyter itself ends its kernels on Ctrl+C only in a Unix terminal.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()
