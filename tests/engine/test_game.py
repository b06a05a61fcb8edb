import itertools
import pickle
import random
import sys
import threading

import numpy as np
import pytest

from spider_widget import DEAL, Card, Game, IllegalMoveError, Move, NotationError, Position
from tests.support import game_at


@pytest.fixture
def game():
    return Game(suits=2, seed=7)


def test_a_drawn_seed_is_short_and_gives_the_same_deal_again():
    state = random.getstate()
    game = Game()
    assert (game.suits, 0 <= game.seed < 10**6) == (1, True)
    assert Game(1, game.seed).position == game.position
    assert random.getstate() == state


def test_steps_read_well(game):
    step = game.move(1, 5)
    assert (step.move, step.cards) == (Move(1, 5, 1), (Card(9, "H"),))
    assert repr(step) == "Moved 9♥ from column 1 onto 10♠ in column 5. Turned up Q♠."
    assert repr(game.deal()) == "Dealt Q♥ 2♥ 10♠ 5♠ 7♠ 4♥ 4♥ 8♠ 6♥ 4♠; 4 deals left."
    assert repr(game_at("0: KS..3S; 1: 2S AS").move(1, 0)) == (
        "Moved 2♠–A♠ from column 1 onto 3♠ in column 0. Completed a run of spades. The game is won."
    )


def test_the_repr_is_a_text_board():
    assert repr(game_at("0: 2C | TH 9H; 2: KS; completed: D")).splitlines() == [
        "Spider, 4 suits: playing, 0 moves, score 600",
        "0 deals left, runs completed: ♦",
        "  0    1    2    3    4    5    6    7    8    9",
        " ##        K♠",
        "10♥",
        " 9♥",
    ]


@pytest.mark.parametrize(
    "moves", ["1>5 deal", ["1>5 deal"], (Move(1, 5), "deal"), iter([Move(1, 5, 1), DEAL])]
)
def test_play_takes_strings_and_iterables(game, moves):
    game.play(moves)
    assert game.moves == (Move(1, 5, 1), DEAL)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda g: g.play("1>5 deal 0>0"), IllegalMoveError, r"^Move 3 of 3 \(0>0\): The cards"),
        (lambda g: g.play("1>5 oops"), NotationError, "'oops' is not a move"),
        (lambda g: g.play(["1>5", 3]), TypeError, "must be a Move or a string"),
        (lambda g: g.play(g.hint()), TypeError, "Use its .move"),
        (lambda g: g.play(None), TypeError, "must be a Move or a string"),
        (lambda g: g.play(itertools.repeat(DEAL)), ValueError, "At most 1,000,000 moves"),
        (lambda g: g.play(" " * 16_000_001), NotationError, "at most 16,000,000 characters"),
        (lambda g: g.move(1.0, 5), TypeError, "source must be an integer"),
        (lambda g: g.move(True, 5), TypeError, "source must be an integer"),
        (lambda g: g.move(None, None), TypeError, "source must be an integer"),
        (lambda g: g.move(1, "5"), TypeError, "target must be an integer"),
        (lambda g: g.move(1, np.array([5, 6])), TypeError, "target must be an integer"),
        (lambda g: g.move(1, 10**5000), IllegalMoveError, "There is no column"),
        (lambda g: g.move(1, 5, 1.5), TypeError, "count must be an integer"),
        (lambda g: g.seek(2), ValueError, "from 0 to 1"),
        (lambda g: g.seek(-1), ValueError, "from 0 to 1"),
        (lambda g: g.reset(suits=3), ValueError, "1, 2 or 4"),
        (lambda g: g.reset(seed=-1), ValueError, "0 or more"),
        (lambda g: g.reset(seed="7"), TypeError, "seed must be an integer"),
        (lambda g: g.reset(seed=10**1000), ValueError, "at most 1,000 digits"),
        (lambda g: g.subscribe(5), TypeError, "must be a function"),
        (lambda g: Game.from_position(g.view), TypeError, "Position or position text"),
        (lambda g: Position("0: KS"), TypeError, "from_text"),
        (lambda g: Move(1, None), TypeError, "target must be an integer"),
    ],
)
def test_bad_input_gets_a_clear_error_and_changes_nothing(game, call, error, message):
    game.deal()
    game.undo()
    calls = []
    game.subscribe(calls.append)
    with pytest.raises(error, match=message):
        call(game)
    assert (game.position, game.suits, game.seed, calls) == (Game(2, 7).position, 2, 7, [])
    assert game.redo()
    assert game.moves == (DEAL,)


def test_numpy_integers_are_accepted():
    game = Game(np.int64(2), np.uint32(7))
    move = game.move(np.int8(1), np.int64(5), np.int32(1)).move
    game.seek(np.int64(0))
    assert {type(n) for n in (game.suits, game.seed, move.source, move.count)} == {int}
    assert game.position == Game(2, 7).position


def test_a_new_move_drops_the_moves_to_redo(game):
    game.play("deal deal")
    game.seek(0)
    game.play("")
    game.seek(2)
    game.seek(0)
    game.move(1, 5)
    assert not game.redo()
    assert game.moves == (Move(1, 5, 1),)


@pytest.mark.parametrize("game", [Game(4), game_at("0: 2C | 9H; 1: TS")])
def test_restart_gives_the_very_same_cards(game):
    start, seed = game.position, game.seed
    game.play(game.legal_moves()[0])
    game.restart()
    assert (game.position, game.seed, game.moves, game.redo()) == (start, seed, (), False)


def test_reset_keeps_the_suits_and_the_subscribers(game):
    seeds = []
    game.subscribe(lambda changed: seeds.append(changed.seed))
    game.deal()
    game.reset(seed=0)
    assert (game.position, game.moves, seeds) == (Game(2, 0).position, (), [7, 0])


def test_a_copy_is_independent(game):
    game.play("1>5 deal")
    game.undo()
    calls = []
    game.subscribe(calls.append)
    twin = game.copy()
    assert twin.redo()
    twin.deal()
    assert (len(twin.moves), len(game.moves), calls) == (3, 1, [])


def test_subscribers_hear_each_change_once(game):
    heard = []
    unsubscribe = game.subscribe(lambda changed: heard.append(len(changed.moves)))
    game.undo()
    game.play("1>5 deal")
    game.undo()
    game.seek(1)
    game.redo()
    game.restart()
    unsubscribe()
    unsubscribe()
    game.deal()
    assert heard == [2, 1, 2, 0]


def test_a_subscriber_that_raises_harms_nothing(game, logged):
    heard = []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(heard.append)
    game.move(1, 5)
    assert (game.position, heard) == (game.start.after("1>5"), [game])
    assert "ZeroDivisionError" in "".join(logged())


def test_a_subscriber_may_play(game):
    game.subscribe(lambda changed: changed.deal() if len(changed.moves) == 1 else None)
    assert game.move(1, 5).move == Move(1, 5, 1)
    assert game.moves == (Move(1, 5, 1), DEAL)


def test_threads_never_see_half_a_change():
    game = game_at("0: 9S 8S; 1: 9H")
    seen = set()
    game.subscribe(lambda changed: seen.add(changed.position))

    def shuttle():
        for _ in range(500):
            game.play("0>1 1>0")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    threads = [threading.Thread(target=shuttle) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(interval)
    assert (game.score, seen) == (500 - 4000, {game.start})


def test_a_refusal_survives_a_trip_between_processes(game):
    with pytest.raises(IllegalMoveError) as raised:
        game.move(0, 0)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (again.code, str(again)) == ("same_column", str(raised.value))


def test_a_notebook_shows_only_the_users_lines_of_an_error():
    with pytest.raises(IllegalMoveError) as caught:
        Game(2, 7).play("0>1")
    place, message = caught.value._render_traceback_()
    assert place.startswith("In test_game.py, line ")
    assert place.endswith('Game(2, 7).play("0>1")')
    assert message == f"IllegalMoveError: {caught.value}"
