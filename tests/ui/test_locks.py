"""No user's code and no disk runs under a game's lock, and cancelled work really stops."""

import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from contextlib import closing

import pytest

from spider_widget import Game, Journal, SpiderWidget, advise
from spider_widget.analysis import chances
from spider_widget.engine.game.game import store_of
from spider_widget.journal import database
from spider_widget.ui.runtime.scheduler import Job
from tests.support import ROOT, warning_in

SCOREBOARD = """
import time
from spider_widget import SpiderWidget, bots

a, b = SpiderWidget(seed=1), SpiderWidget(seed=2)
seen = []
def scoreboard(_):
    time.sleep(0.001)
    seen.append((a.to_records(), b.to_records(), a.state, b.state))
a.observe(scoreboard, "score"); b.observe(scoreboard, "score")
a.autoplay(bots.random_bot, delay=0); b.autoplay(bots.random_bot, delay=0)
while len(seen) < 60 and (a.state["playback"] or b.state["playback"]):
    time.sleep(0.01)
a.close(); b.close()
assert len(seen) >= 10, seen
"""
CROSSED_PLAY = """
import threading
from spider_widget import Game

games = [Game.from_position("0: KS") for _ in range(2)]
both_are_inside, inside = threading.Barrier(2), threading.local()
def follow(game):
    if not vars(inside).setdefault("is", False):
        vars(inside)["is"] = True
        both_are_inside.wait()
        games[game is games[0]].play("1>2")
for game in games:
    game.subscribe(follow)
threads = [threading.Thread(target=game.play, args=["0>1"]) for game in games]
[thread.start() for thread in threads], [thread.join() for thread in threads]
assert [len(game.moves) for game in games] == [2, 2]
"""
AUDITED = """
import os, sys, time
from spider_widget import Game, SpiderWidget, Tutorial, bots
from spider_widget.compiled import loading
from spider_widget.engine.game.game import store_of
from tests.ui.conftest import Page

loading.is_installed = lambda: False
os.chdir(folder := sys.argv[1])
games, under_lock, outside = [Game(1, 0)], [], []
def note(what):
    (under_lock if any(store_of(g).lock.is_held() for g in games) else outside).append(what)
def audit(event, arguments):
    if event in ("open", "sqlite3.connect") and folder in str(arguments[0]):
        note(event)
sys.addaudithook(audit)
board = SpiderWidget(games[0], journal="a.db", autosave="a.json")
tutorial = Tutorial(progress="p.json", journal="b.db")
games.append(tutorial.game)
for widget in board, tutorial:
    widget.observe(lambda _: note("observer"))
    widget.game.subscribe(lambda _: note("subscriber"))
    page = Page(widget)
    page.press("hint", index=0)
    page.deliver({"method": "update", "state": {"coach": not widget.coach}})
    widget.game.reset(1, 3)
    page.play("deal deal")
    page.press("restart")
    page.press("review", key=page.key(0))
    page.press("play_on")
    widget.autoplay(lambda view: note("bot") or bots.greedy(view), delay=0, max_moves=3)
    while widget.state["playback"]:
        time.sleep(0.01)
    widget.close()
assert not under_lock, under_lock
assert set(outside) == {"open", "sqlite3.connect", "observer", "subscriber", "bot"}, set(outside)
"""


@pytest.mark.parametrize(
    "code", [SCOREBOARD, CROSSED_PLAY, AUDITED], ids=["scoreboard", "crossed play", "audited"]
)
def test_no_users_code_and_no_disk_runs_under_a_lock(code, tmp_path):
    """In a process of its own, which a deadlock cannot take the other tests down with."""
    if "tests.ipywidgets_7" in sys.modules:
        code = f"import tests.ipywidgets_7\n{code}"
    command = [sys.executable, "-c", code, tmp_path]
    result = subprocess.run(command, cwd=ROOT, timeout=100, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_busy_journal_is_waited_for_only_briefly_and_is_written_once_it_is_free(
    connect, clock, tmp_path, monkeypatch
):
    path = tmp_path / "spider.db"
    page = connect(SpiderWidget(seed=1, journal=path))
    monkeypatch.setattr(database, "WAIT_SECONDS", 10**6)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for _ in range(2):
            page.press("deal")
            clock.advance(1)
        assert (page.listed(), warning_in(page.shown)) == ([("person", "unfinished", 2)], None)
    clock.advance(2)
    assert [row["move_count"] for row in Journal(path).to_records()] == [2]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    assert condition()


def test_a_job_uses_one_thread_and_answers_only_the_latest():
    lock, gate, begun, answers = store_of(Game()).lock, threading.Event(), [], []
    job = Job(lock, lambda: None)

    def start(number):
        lock.run(
            job.start, lambda: (begun.append(number), gate.wait(60), number)[2], answers.append
        )

    start(0)
    wait_for(lambda: begun)
    for number in range(1, 50):
        start(number)
    gate.set()
    wait_for(lambda: answers)
    assert (begun, answers, job.is_working) == ([0, 49], [49], False)


def test_cancelling_stops_the_experts_search_and_caches_nothing():
    game = Game(4, 12345)
    advise(Game(1, 0), 0.01)  # which loads the expert
    lock, ends = store_of(game).lock, []
    job = Job(lock, lambda: None)

    def work():
        lock.run(job.cancel)
        try:
            ends.append(chances.outlook(game.view, 1.0))
        except CancelledError:
            ends.append("cancelled")

    lock.run(job.start, work, ends.append)
    wait_for(lambda: ends)
    assert (ends, bool(chances.outlook(game.view, 1.0).plan)) == (["cancelled"], True)
