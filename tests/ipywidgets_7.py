"""A pytest plugin for `tests/run --lowest`, so that tests can hear what a widget sends.

Outside a kernel, ipywidgets 8 sends to a dummy comm, but ipywidgets 7 sends nothing.
"""

from comm import DummyComm
from ipywidgets.widgets import widget


class CommWithKernel(DummyComm):
    kernel = object()


def pytest_configure():
    widget.Comm = CommWithKernel
