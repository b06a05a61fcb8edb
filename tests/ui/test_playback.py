import asyncio
import threading

import pytest

from spider_widget import DEAL, Game, IllegalMoveError, SpiderWidget, bots
from spider_widget.ui.features import playback


@pytest.fixture
def timers(monkeypatch):
    """Takes the place of the clock: holds each (seconds, callback) until `tick` runs it."""
    waiting = []
    monkeypatch.setattr(playback, "call_later", lambda *timer: waiting.append(timer))
    return waiting


def tick(timers, times=1):
    for _ in range(times):
        due, timers[:] = timers[:], []
        for _, callback in due:
            callback()


def test_a_replay_returns_at_once_and_plays_a_move_a_tick(timers):
    widget = SpiderWidget(suits=2, seed=7)
    widget.replay("1>5 deal", delay=0.2)
    assert (widget.move_count, timers[0][0], widget.state["playback"]["moves_left"]) == (0, 0.2, 2)
    tick(timers)
    assert (widget.move_count, widget.state["playback"]["moves_left"]) == (1, 1)
    tick(timers)
    assert (widget.move_count, widget.state["playback"], timers) == (2, None, [])


def test_replaying_the_game_itself_loses_no_move_if_stopped(timers):
    widget = SpiderWidget(suits=2, seed=7)
    widget.game.play("1>5 deal deal")
    widget.game.undo()
    widget.replay()
    assert widget.state["playback"]["moves_left"] == 2
    tick(timers)
    widget.stop()
    tick(timers)
    assert widget.move_count == 1
    widget.game.seek(3)
    assert widget.game.moves[1:] == (DEAL, DEAL)


def test_pause_step_and_speed(connect, timers):
    page = connect(Game(2, 7))
    page.widget.replay([DEAL] * 5, delay=1)
    counts = []
    for actions in (["pause"], ["step", "step"], ["resume"]):
        for action in actions:
            page.command("playback", action=action)
        tick(timers, 2)
        counts.append(page.widget.move_count)
    page.command("playback", action="speed", speed=4)
    page.command("playback", action="speed", speed=0)
    assert (counts, timers[-1][0]) == ([0, 2, 4], 0.25)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda page: page.command("move", source=1, target=5, count=1),
        lambda page: page.widget.game.move(1, 5),
        lambda page: page.command("playback", action="stop"),
        lambda page: page.widget.close(),
    ],
)
def test_anyone_can_take_over(connect, timers, interrupt):
    page = connect(Game(2, 7))
    page.widget.autoplay(lambda view: DEAL)
    interrupt(page)
    tick(timers, 3)
    assert (DEAL in page.widget.game.moves, page.widget.state["playback"]) == (False, None)


def test_a_move_made_while_the_bot_thinks_wins(timers):
    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(lambda view: widget.game.move(1, 5) and DEAL)
    tick(timers, 3)
    assert widget.move_count == 1


@pytest.mark.parametrize(
    ("bot", "remark"),
    [
        (lambda view: None, "The bot resigned."),
        (lambda view: 1 / 0, "The bot stopped. ZeroDivisionError: division by zero"),
        (lambda view: "0>0", "The bot stopped. IllegalMoveError: The cards are already"),
    ],
)
def test_the_board_says_why_a_bot_stopped(timers, bot, remark):
    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(bot)
    tick(timers)
    assert widget.state["remark"].startswith(remark)
    assert widget.state["playback"] is None
    widget.game.deal()
    assert widget.state["remark"] is None


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda widget: widget.replay("deal 0>0"), IllegalMoveError),
        (lambda widget: widget.replay("deal", delay=-1), ValueError),
        (lambda widget: widget.replay(delay=float("nan")), ValueError),
        (lambda widget: widget.replay("deal", delay="1"), TypeError),
        (lambda widget: widget.autoplay("greedy"), TypeError),
    ],
)
def test_bad_arguments_start_nothing(timers, call, error):
    widget = SpiderWidget(suits=2, seed=7)
    widget.game.deal()
    with pytest.raises(error):
        call(widget)
    assert (widget.move_count, timers) == (1, [])


def test_a_bot_wins_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    async def watch():
        widget, won = SpiderWidget(suits=1, seed=0), asyncio.Event()
        widget.observe(lambda _: won.set(), "status")
        widget.autoplay(bots.greedy, delay=0)
        await asyncio.wait_for(won.wait(), 60)
        return widget.status

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert asyncio.run(watch()) == "won"
