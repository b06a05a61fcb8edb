import json

import pytest

from spider_widget import Game, SpiderWidget
from spider_widget.engine.rules.moves import as_moves
from spider_widget.ui.runtime import scheduler
from spider_widget.ui.widgets.alone import BoardAlone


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

    @property
    def shown(self):
        """The snapshot of the board in front: a review's, if one is open."""
        return self.widget._overlay or self.widget.state

    def press(self, kind, **fields):
        """A command to the board in front, which must not be refused."""
        board = "overlay" if self.widget._overlay else None
        reply = self.command(kind, **{"board": board, "revision": self.shown["revision"], **fields})
        assert "error" not in reply, reply
        return reply

    def play(self, moves):
        for move in as_moves(moves):
            if move.source is None:
                self.press("deal")
            else:
                self.press("move", source=move.source, target=move.target, count=move.count)

    def listed(self):
        """My games, newest first."""
        games = self.command("list_games", limit=99)["data"]["games"]
        return [(g["player"], g["outcome"], g["moves"]) for g in games]

    def key(self, number):
        return self.command("list_games", limit=99)["data"]["games"][number]["key"]


def board_alone():
    """The board of `spider-widget play`, with its messages put on its comm for a `Page`."""
    made = []
    made.append(BoardAlone(lambda data: made and made[0].comm.send(data, None)))
    return made[0]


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
        while any(time <= end + 1e-9 for time, _ in self.waiting.values()):
            self.fire_one()
        self.time = end

    def fire_one(self):
        self.time, callback = self.waiting.pop(min(self.waiting, key=lambda x: self.waiting[x][0]))
        callback()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(scheduler, "clock", HandClock())
    return scheduler.clock
