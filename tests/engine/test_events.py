"""`Game.on_event`. Those from a board are in tests/ui/test_callbacks.py."""

import pytest

from spider_widget import DEAL, Game, IllegalMoveError, Move, autoplay, bots


def test_each_kind_of_event_says_what_happened():
    game, events = Game(2, 7), []
    unsubscribe = game.on_event(events.append)
    step = game.move(1, 5)
    game.play("7>8 deal")
    with pytest.raises(IllegalMoveError) as refused:
        game.move(3, 3)
    game.seek(0)
    game.redo()
    game.restart()
    game.reset(1, 0)
    unsubscribe()
    game.deal()
    assert [(e.kind, e.by, [s.move for s in e.steps]) for e in events] == [
        ("play", "cell", [Move(1, 5, 1)]),
        ("play", "cell", [Move(7, 8, 1), DEAL]),
        ("refusal", "cell", []),
        ("undo", "cell", []),
        ("redo", "cell", [Move(1, 5, 1)]),
        ("restart", "cell", []),
        ("new_game", "cell", []),
    ]
    assert events[0].steps == events[4].steps == (step,)
    assert [e.refusal.message for e in events if e.refusal] == [str(refused.value)]
    assert events[2].view == events[1].view != events[3].view == Game(2, 7).view
    assert repr(events[1]) == "<Event: play by cell: 7>8:1 deal>"


def test_a_bots_moves_are_its_own():
    game, events = Game(1, 0), []
    game.on_event(events.append)
    autoplay(game, bots.greedy, max_moves=20)
    assert {event.by for event in events} == {"bot"}
    assert tuple(step.move for event in events for step in event.steps) == game.moves


def test_a_callback_may_play_and_the_others_still_hear_in_order():
    game, heard = Game(2, 7), []
    game.on_event(lambda event: event.kind == "play" and game.undo())
    game.on_event(lambda event: heard.append((event.kind, event.view.deals_left)))
    game.deal()
    assert heard == [("play", 4), ("undo", 5)]


def test_an_error_is_logged_and_stops_nothing(logged):
    game, events = Game(2, 7), []
    game.on_event(lambda event: 1 / 0)
    game.on_event(events.append)
    game.deal()
    assert (len(game.moves), len(events)) == (1, 1)
    assert "ZeroDivisionError" in "".join(logged())


@pytest.mark.parametrize("callback", [None, lambda: None, lambda a, b: None])
def test_a_callback_that_could_never_be_called_is_refused(callback):
    with pytest.raises(TypeError, match=r"def callback\(event\)"):
        Game().on_event(callback)
