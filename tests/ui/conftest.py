import json

import pytest

from spider_widget import Game, SpiderWidget
from spider_widget.ui import scheduler


class Page:
    """Stands at the far end of a widget's comm, and keeps what is sent to it."""

    def __init__(self, shown):
        self.widget = SpiderWidget(shown) if isinstance(shown, Game) else shown
        self.messages = [{"method": "update", "state": self.widget.get_state()}]
        self.widget.comm.send = lambda data, buffers: self.messages.append(
            json.loads(json.dumps(data, allow_nan=False))
        )

    @property
    def snapshots(self):
        updates = [m["state"] for m in self.messages if m["method"] == "update"]
        return [update["state"] for update in updates if "state" in update]

    def deliver(self, data):
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def send(self, content):
        self.deliver({"method": "custom", "content": content})
        return self.messages[-1]["content"]

    def command(self, kind, **fields):
        revision = self.widget.state["revision"]
        return self.send({"id": "view-1", "type": kind, "revision": revision, **fields})


@pytest.fixture(scope="session")
def connect():
    return Page


class HandClock:
    """Takes the place of real time, and of threads. Nothing runs until `advance` is called."""

    def __init__(self):
        self.time = 0.0
        self.waiting = {}

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        key = object()
        self.waiting[key] = (self.time + seconds, callback)
        return lambda: self.waiting.pop(key, None)

    def advance(self, seconds=0.0):
        end = self.time + seconds
        while due := [key for key, (time, _) in self.waiting.items() if time <= end + 1e-9]:
            self.time, callback = self.waiting.pop(min(due, key=lambda key: self.waiting[key][0]))
            callback()
        self.time = end


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(scheduler, "clock", HandClock())
    return scheduler.clock
