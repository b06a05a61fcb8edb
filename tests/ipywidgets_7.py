"""A pytest plugin for `tests/run --lowest`, so that tests can hear what a widget sends.

Outside a kernel, ipywidgets 8 sends to a dummy comm, but ipywidgets 7 sends nothing.
"""

from ipywidgets.widgets import widget


class CommWithKernel(widget.Comm):
    kernel = object()


widget.Comm = CommWithKernel


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "ignore::DeprecationWarning:ipywidgets.*")
