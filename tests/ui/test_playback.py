import asyncio
import sys
import threading

import pytest

from spider_widget import DEAL, Game, IllegalMoveError, SpiderWidget, bots, evaluate


def test_a_replay_returns_at_once_and_plays_a_move_a_tick(clock):
    widget = SpiderWidget(suits=2, seed=7)
    widget.replay("1>5 deal", delay=0.2)
    clock.advance(0.19)
    assert (widget.move_count, widget.state["playback"]["moves_left"]) == (0, 2)
    clock.advance(0.01)
    assert (widget.move_count, widget.state["playback"]["moves_left"]) == (1, 1)
    clock.advance(0.2)
    clock.advance(1)
    assert (widget.move_count, widget.state["playback"], clock.waiting) == (2, None, {})


def test_replaying_the_game_itself_loses_no_move_if_stopped(clock):
    widget = SpiderWidget(suits=2, seed=7)
    widget.game.play("1>5 deal deal")
    widget.game.undo()
    widget.replay()
    assert widget.state["playback"]["moves_left"] == 2
    clock.advance(0.5)
    widget.stop()
    clock.advance(0.5)
    assert widget.move_count == 1
    widget.game.seek(3)
    assert widget.game.moves[1:] == (DEAL, DEAL)


def test_pause_step_and_speed(connect, clock):
    page = connect(Game(2, 7))
    page.widget.replay([DEAL] * 5, delay=1)
    counts = []
    for actions in (["pause"], ["step", "step"], ["resume"]):
        for action in actions:
            page.command("playback", action=action)
        clock.advance(2)
        counts.append(page.widget.move_count)
    page.command("playback", action="speed", speed=4)
    page.command("playback", action="speed", speed=0)
    clock.advance(0.25)
    assert (counts, page.widget.move_count) == ([0, 2, 4], 5)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda page: page.command("move", source=1, target=5, count=1),
        lambda page: page.widget.game.move(1, 5),
        lambda page: page.command("playback", action="stop"),
        lambda page: page.widget.close(),
    ],
)
def test_anyone_can_take_over(connect, clock, interrupt):
    page = connect(Game(2, 7))
    page.widget.autoplay(lambda view: DEAL)
    interrupt(page)
    clock.advance(1.5)
    assert (DEAL in page.widget.game.moves, page.widget.state["playback"]) == (False, None)


def test_a_move_made_while_the_bot_thinks_wins(clock):
    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(lambda view: widget.game.move(1, 5) and DEAL)
    clock.advance(1.5)
    assert widget.move_count == 1


@pytest.mark.parametrize(
    ("bot", "remark"),
    [
        (lambda view: [], "The bot resigned."),
        (lambda view: None, "The bot resigned by returning None, though it could still deal."),
        (lambda view: 1 / 0, "The bot stopped. ZeroDivisionError: division by zero"),
        (lambda view: sys.exit("Bye"), "The bot stopped. SystemExit: Bye"),
        (lambda view: "0>0", "The bot stopped. The cards are already"),
    ],
)
def test_the_board_says_why_a_bot_stopped(clock, bot, remark):
    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(bot)
    clock.advance(0.5)
    assert widget.state["remark"].startswith(remark)
    assert widget.state["playback"] is None
    widget.game.deal()
    assert widget.state["remark"] is None


def forgets(view):
    view.legal_moves()


def breaks_a_rule(view):
    return "0>1"


def dithers(view):
    return "1>5" if view.columns[1][-1].rank == 9 else "5>9" if view.columns[5][1:] else "9>5"


@pytest.mark.parametrize("bot", [forgets, breaks_a_rule, dithers])
def test_a_watched_bot_is_told_what_a_measured_one_is(clock, bot):
    [row] = evaluate(bot, suits=2, seeds=[7], progress=False).to_records()
    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(bot)
    clock.advance(100)
    why, where = widget.state["remark"].split("\n")
    assert why.endswith(row["reason"].rpartition(" (")[0])
    assert where.endswith(f"line {bot.__code__.co_firstlineno}: def {bot.__name__}(view):")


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
def test_bad_arguments_start_nothing(clock, call, error):
    widget = SpiderWidget(suits=2, seed=7)
    widget.game.deal()
    with pytest.raises(error):
        call(widget)
    clock.advance(5)
    assert (widget.move_count, widget.state["playback"]) == (1, None)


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


def test_a_game_has_one_playback_and_any_of_its_boards_stops_it(clock):
    game, asked = Game(2, 7), []
    old, new = SpiderWidget(game), SpiderWidget(game)
    old.autoplay(lambda view: asked.append("old") or DEAL)
    clock.advance(0.5)
    new.autoplay(lambda view: asked.append("new") or DEAL)
    clock.advance(1)
    assert asked == ["old", "new", "new"]
    assert old.state["playback"] == new.state["playback"] is not None
    old.stop()
    clock.advance(5)
    assert (len(game.moves), new.state["playback"]) == (3, None)


def test_a_bots_prints_and_traceback_go_to_its_board(clock, capsys):
    def clumsy(view):
        print("deals left:", view.deals_left)
        return DEAL if view.deals_left == 5 else [][0]

    widget = SpiderWidget(suits=2, seed=7)
    widget.autoplay(clumsy)
    clock.advance(1)
    print("from a cell")
    output = widget.state["output"]
    assert output.startswith("deals left: 5\ndeals left: 4\nTraceback")
    assert (output.count("File "), "in clumsy" in output) == (1, True)
    assert capsys.readouterr() == ("from a cell\n", "")


def test_cells_still_print_after_a_bot_has_played(clock, capsys):
    SpiderWidget(suits=2, seed=7).autoplay(bots.greedy)
    clock.advance(1)
    for _ in range(2):
        # As IPython 9 does around each cell.
        write = sys.stdout.write
        sys.stdout.write = lambda text, write=write: write(text)
        print("from a cell")
        sys.stdout.write = write
    assert capsys.readouterr().out == "from a cell\n" * 2


def test_the_page_is_told_to_ask_while_moves_are_to_come(connect, clock):
    page = connect(Game(2, 7))
    page.widget.replay("deal deal")
    assert page.widget.state["under_way"]
    clock.advance(1)
    page.messages.clear()  # as Colab drops what a background thread sends
    page.command("sync", seen=0)
    [latest] = page.snapshots
    assert (latest["move_count"], latest["under_way"]) == (2, False)
    page.command("sync", seen=latest["serial"])
    assert page.snapshots == [latest]
