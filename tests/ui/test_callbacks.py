"""`on_click`, events from a board, errors in callbacks, and a board that is only watched."""

import pytest

from spider_widget import Card, Game, SpiderWidget, bots
from tests.support import game_at
from tools.protocol import COMMANDS


@pytest.mark.parametrize("disabled", [False, True])
def test_a_click_gives_its_place_and_never_a_hidden_card(connect, disabled):
    page, clicks = connect(SpiderWidget(game_at("0: 4H | 9S 8S"), disabled=disabled)), []
    assert not page.shown["hears_clicks"]
    unsubscribe = page.widget.on_click(lambda *click: clicks.append(click))
    assert page.shown["hears_clicks"]
    for column, count in [(0, 1), (0, 2), (0, 3), (1, 0), (None, 0)]:
        page.press("click", column=column, count=count)
    for column, count in [(0, 0), (0, 4), (1, 1), (10, 0), (-1, 0), (None, 1)]:
        assert page.command("click", column=column, count=count)["error"] == "bad_command"
    unsubscribe()
    page.press("click", column=0, count=1)
    cards = [(0, 1, Card(8, "S")), (0, 2, Card(9, "S"))]
    assert clicks == [*cards, (0, 3, None), (1, 0, None), (None, 0, None)]
    assert not page.shown["hears_clicks"]


def test_what_a_click_draws_is_sent_before_the_reply_with_no_timer(connect, clock):
    page = connect(Game(2, 7))

    def answer(column, count, card):
        page.widget.caption = "Thinking"
        page.widget.caption = f"That is {card}"

    page.widget.on_click(answer)
    reply = page.press("click", column=1, count=1)
    assert (page.snapshots[-1]["caption"], page.snapshots[-1]["serial"]) == (
        "That is 9H",
        reply["serial"],
    )
    with pytest.raises(TypeError, match=r"callback\(column, count, card\)"):
        page.widget.on_click(lambda click: None)


def test_events_say_who_acted_and_a_review_makes_none(connect, clock):
    page, events = connect(Game(2, 7)), []
    page.widget.game.on_event(lambda event: events.append((event.kind, event.by)))
    page.command("send", source=0, count=1)
    page.command("move", source=0, target=1, count=1)
    page.play("1>5")
    page.press("review")
    page.press("undo")
    page.play("deal")
    page.press("leave")
    page.press("undo")
    page.widget.replay("1>9")
    clock.advance(5)
    page.widget.autoplay(bots.greedy, max_moves=1)
    clock.advance(5)
    by_hand = [(kind, "hand") for kind in ("refusal", "refusal", "play", "undo")]
    assert events == [*by_hand, ("play", "replay"), ("play", "bot")]


def broken(*_):
    return [][1]


@pytest.mark.parametrize(
    "listen",
    [
        lambda board: board.on_click(broken),
        lambda board: board.game.on_event(broken),
        lambda board: board.game.subscribe(broken),
    ],
)
def test_an_error_in_a_callback_shows_until_the_next_thing_goes_well(connect, logged, listen):
    page = connect(Game(2, 7))
    unsubscribe = listen(page.widget)
    page.play("deal")
    page.press("click", column=0, count=1) if page.shown["hears_clicks"] else None
    failure = page.snapshots[-1]["notices"].get("failure")
    assert failure["text"] == "IndexError: list index out of range"
    assert failure["detail"].startswith("In broken, line ")
    assert failure["detail"].endswith(": return [][1]")
    unsubscribe()
    page.play("deal")
    assert (page.snapshots[-1]["notices"].get("failure"), len(logged())) == (None, 1)


def test_an_observer_that_fails_at_every_snapshot_does_not_loop(connect, logged):
    page = connect(Game(2, 7))
    page.widget.observe(broken, "state")
    page.play("deal")
    assert page.snapshots[-1]["notices"].get("failure")["title"] == "Error in your code"
    assert len(logged()) == 2


def test_a_disabled_board_takes_nothing_from_the_page_and_still_follows(connect):
    game = Game(2, 7)
    game.deal()
    page = connect(game)
    page.press("review")
    page.widget.disabled = True
    assert page.widget._overlay is None
    names = COMMANDS.keys() - {"sync", "click", "earlier_code"}
    assert {page.command(name)["error"] for name in names} == {"disabled"}
    page.command("sync", clock=99)
    page.deliver({"method": "update", "state": {"disabled": False, "show_chance": True}})
    assert (page.widget.disabled, page.widget.show_chance) == (True, False)
    game.deal()
    assert (page.shown["move_count"], page.shown["play"]["seconds"]) == (2, 0)
    page.widget.disabled = False
    page.press("undo")
    assert len(game.moves) == 1
