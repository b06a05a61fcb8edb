import itertools

import pytest

from spider_widget import DEAL, Game, IllegalMoveError, View, autoplay, bots
from tests.support import filled, game_at


def test_greedy_plays_the_same_game_as_the_hints():
    by_bot, by_hints = Game(2, 1), Game(2, 1)
    autoplay(by_bot, bots.greedy)
    while hint := by_hints.hint():
        by_hints.play(hint.move)
    assert by_bot.moves == by_hints.moves


@pytest.mark.parametrize("seed", range(10))
def test_random_bot_is_reproducible_and_never_loops(seed):
    first, second = Game(4, seed), Game(4, seed)
    assert autoplay(first, bots.random_bot) in ("lost", "resigned")
    autoplay(second, bots.random_bot)
    assert first.moves == second.moves
    assert first.view.deals_left == 0


@pytest.mark.parametrize(
    ("text", "bot", "outcome", "moves"),
    [
        ("0: KS..2S; 1: AS", lambda view: "1>0", "won", 1),
        (filled("0: 9C | 4S; 1: 5H"), lambda view: view.legal_moves()[0], "lost", 1),
        ("0: KS", lambda view: None, "resigned", 0),
        ("0: KS", lambda view: [], "resigned", 0),
        ("0: KS", lambda view: "0>1 1>0", "looped", 98),
        ("0: KS", lambda view: ["0>1", "1>0"] * 100, "move_limit", 101),
    ],
)
def test_how_a_bots_game_ends(text, bot, outcome, moves):
    game = game_at(text)
    assert (autoplay(game, bot, max_moves=101), len(game.moves)) == (outcome, moves)


def test_a_bot_is_given_a_view_and_its_errors_are_raised():
    game, given = Game(2, 7), []
    answers = iter([DEAL, "deal 0>0"])
    with pytest.raises(IllegalMoveError, match="Move 2 of 2"):
        autoplay(game, lambda view: given.append(view) or next(answers))
    assert (game.moves, {type(view) for view in given}) == ((DEAL,), {View})
    with pytest.raises(ValueError, match="At most"):
        autoplay(game, lambda view: itertools.repeat(DEAL))
