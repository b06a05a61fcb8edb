"""Configures JupyterLite, and has it build the pages."""

import json
import sys
from pathlib import Path

from jupyterlite_core.constants import SHARE_LABEXTENSIONS
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from .programs import run
from .runtime import Python

# The page's half of a widget comes from the same wheel as Python's half, so that they match.
WIDGET_EXTENSIONS = ("anywidget", "jupyterlab-widgets")
# The kernel reaches the browser's storage through a service worker, which plain HTTP forbids.
# JupyterLite then runs as usual, and says nothing of the files that it is going to lose.
HTTP_WARNING = """
<dialog id="spider-http-warning" style="max-width: 30em; font: 16px/1.5 sans-serif">
  <p><strong>Your progress will not be kept here.</strong> This address does not begin with
  https://, so Python can neither open the site's files nor keep its own. You can still play.
  Ask your teacher for an https:// link.</p>
  <form method="dialog"><button>Continue</button></form>
</dialog>
<script>if (!isSecureContext) document.getElementById("spider-http-warning").showModal()</script>
"""


def build(work: Path, python: Python) -> Path:
    """Builds from the `files` and `static` folders in `work`, and gives the finished folder."""
    kernel = Path(sys.prefix, SHARE_LABEXTENSIONS, PYODIDE_KERNEL_NPM_NAME)
    extensions = [kernel, *(python.wheels[name] for name in WIDGET_EXTENSIONS)]
    site = work / "_output"
    options = {
        "lite_dir": str(work),
        "output_dir": str(site),
        "contents": ["files"],
        "ignore_contents": [],  # by default, it drops names such as lib/ and Untitled.ipynb
        "ignore_sys_prefix": True,
        "federated_extensions": [str(path) for path in extensions],
        "no_sourcemaps": True,
    }
    kernel_settings = {
        "disablePyPIFallback": True,
        # Loaded at the start, so that an import works from anywhere, a teacher's module included.
        "loadPyodideOptions": {"packages": list(python.wheels)},
    }
    page = {
        "appName": "Spider Widget",
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel_settings},
    }
    _write(work / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    _write(
        work / "jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    )
    run("build the pages", sys.executable, "-m", "jupyterlite_core", "build", cwd=work)
    for app in site.glob("*/index.html"):
        html = app.read_text(encoding="utf-8")
        app.write_text(html.replace("</body>", f"{HTTP_WARNING}</body>"), encoding="utf-8")
    return site


def _write(path: Path, settings: dict[str, object]) -> None:
    path.write_text(json.dumps(settings), encoding="utf-8")
