"""ipykernel 7.0 cannot send from a thread that lacks the context of a cell."""

import os

import pytest
from jupyter_client import KernelManager

from tests import venvs
from tests.support import ROOT

REPLAY = """
from spider_widget import SpiderWidget
widget = SpiderWidget(suits=2, seed=7)
widget.replay("1>5 7>8 deal", delay=0.3)
"""


@pytest.fixture(params=["7.0.0", "7.0.1"])
def kernel(request, tmp_path):
    python = venvs.make(tmp_path / "env", f"ipykernel=={request.param}", ROOT)
    manager = KernelManager(connection_file=str(tmp_path / "kernel.json"))
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.start_kernel(cwd=tmp_path, env=os.environ | {"IPYTHONDIR": str(tmp_path)})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=90)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.slow
def test_a_replay_goes_on_after_its_cell(kernel):
    kernel.execute(REPLAY)
    shown = []
    while 3 not in shown:
        message = kernel.get_iopub_msg(timeout=60)
        assert message["msg_type"] not in ("error", "stream"), message["content"]
        if message["msg_type"] == "comm_msg":
            shown.append(message["content"]["data"]["state"]["state"]["move_count"])
    assert shown == sorted(shown)
    assert len(set(shown)) > 2
