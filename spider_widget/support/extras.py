"""What to say when a feature needs a library that is not installed."""

import sys

from spider_widget.i18n.text import Text, tr

# By extra. Numba has no build for Pyodide, and Gymnasium imports what Pyodide lacks.
_NOT_IN_BROWSER = {"solver": "Numba", "gym": "Gymnasium"}


def _in_browser() -> bool:
    return sys.platform == "emscripten"


def can_install(extra: str) -> bool:
    """Whether the extra could work in this Python at all, installed or not."""
    return not (_in_browser() and extra in _NOT_IN_BROWSER)


def missing(feature: str, library: str, extra: str) -> ImportError:
    if not _in_browser():
        return ImportError(
            f"{feature} needs {library}, which comes with Spider Widget's '{extra}' extra. "
            f'In a clone of the project, run: pip install ".[{extra}]"'
        )
    if library in _NOT_IN_BROWSER.values():
        return ImportError(
            f"{feature} cannot run in the browser's Python, because {library} does not work there. "
            "It runs where Spider Widget is installed on a computer."
        )
    return ImportError(
        f"{feature} needs {library}, which this site's Python has not loaded. "
        f"Whoever builds the site can add it with: --package {library.lower()}"
    )


def solver_is_missing() -> Text:
    """The same for a player, on a board."""
    if can_install("solver"):
        return tr(
            "This needs Numba, which comes with Spider Widget's 'solver' extra. "
            'In a clone of the project, run: pip install ".[solver]"'
        )
    return tr(
        "This cannot run in the browser's Python, because Numba does not work there. "
        "It runs where Spider Widget is installed on a computer."
    )
