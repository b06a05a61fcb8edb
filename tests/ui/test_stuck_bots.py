"""A watched bot that never returns. These use real threads."""

import threading
import time

import pytest

from spider_widget import SpiderWidget
from spider_widget.ui.runtime import bot_thread, playback


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(bot_thread, "GRACE_SECONDS", 0.05)
    monkeypatch.setattr(playback, "SLOW_SECONDS", 0.05)


@pytest.mark.parametrize(
    "end", [SpiderWidget.stop, SpiderWidget.close, lambda board: board.game.deal()]
)
def test_an_endless_loop_is_pointed_out_and_then_ended(end):
    ended = threading.Event()

    def bot(view):
        try:
            while True:
                time.sleep(0.001)
        finally:
            ended.set()

    board = SpiderWidget(seed=1)
    board.autoplay(bot, delay=0)
    wait_until(lambda: "Take over ends it" in (board.state["remark"] or ""))
    end(board)
    assert ended.wait(60)
    assert board.state["remark"] is None


def test_a_bot_that_cannot_be_ended_is_said_to_be_stuck(caplog):
    gate, board = threading.Event(), SpiderWidget(seed=1)
    board.autoplay(lambda view: gate.wait(), delay=0)
    try:
        wait_until(lambda: board.state["remark"])
        board.stop()
        wait_until(lambda: board.state["notices"].get("failure"))
    finally:
        gate.set()
    assert "restart the kernel" in board.state["notices"].get("failure")["text"]
    assert "restart the kernel" in caplog.text
