import math

import pytest

from spider_widget import DEAL, Game, Move, Solution, review, solve
from spider_widget.solver import hindsight, search
from spider_widget.solver.solution import SolveStatus
from tests.support import WON_GAMES, game_at

# Completing the spades too soon leaves too few cards to deal onto.
TRAP = "0: KS..2S; 1: AS; 2: KH..JH; stock: TH..AH"


def check_line(game, found):
    game = game.copy()
    game.seek(found.last_winnable)
    game.play(found.winning_line)
    assert game.status == "won"


def test_the_losing_move_is_found():
    game = game_at(TRAP)
    game.play("2>3:1 1>4 4>0 3>5 5>6")
    before = game.to_json()
    found = review(game, threads=1)
    assert (found.last_winnable, found.played, found.lost_from) == (2, Move(4, 0, 1), 3)
    assert found.proved_lost
    assert found.winning_move == found.winning_line[0] != found.played
    assert repr(found) == (
        f"This game could still be won after move 2, by playing {found.winning_move}. "
        "Move 3 (4>0:1) lost it. This is hindsight: it uses the hidden cards."
    )
    statuses = {row["position"]: row["status"] for row in found.to_records()}
    assert (statuses[2], statuses[3]) == ("solved", "unsolvable")
    assert game.to_json() == before
    check_line(game, found)


def test_a_very_long_history_takes_few_searches():
    game = game_at(TRAP)
    game.play("1>4 4>1 " * 5000 + "1>0 " + "2>3 3>2 " * 5000)
    found = review(game)
    assert (found.last_winnable, found.proved_lost) == (10_000, True)
    assert len(found.to_records()) < 20


def test_a_won_game_needs_no_search():
    record = WON_GAMES[0]
    game = Game(record["suits"], record["seed"])
    game.play(record["moves"])
    found = review(game, time_limit=0)
    assert (found.last_winnable, found.played, found.winning_move) == (len(game.moves), None, None)
    assert repr(found) == "This game is won."


@pytest.mark.parametrize("moves", ["", "1>4"])
def test_a_game_that_is_still_winnable(moves):
    game = game_at(TRAP)
    game.play(f"{moves} 2>3:1")
    game.undo()
    found = review(game)
    assert (found.last_winnable, found.played) == (len(game.moves), None)
    assert not found.proved_lost
    assert repr(found).startswith("This game can still be won, in ")
    check_line(game, found)


def test_a_game_that_was_never_winnable():
    game = game_at("0: KS QS JS; stock: TS..AS")
    game.play("0>1 1>2")
    found = review(game)
    assert (found.last_winnable, found.proved_lost, found.winning_line) == (None, True, ())
    assert repr(found).startswith("This game could not be won, even from the start.")


def test_without_time_nothing_is_claimed():
    found = review(Game(4, 0), time_limit=0)
    assert (found.last_winnable, found.proved_lost, found.to_records()) == (None, False, [])
    assert "there may be one" in repr(found)


def review_seeing_only(game, known, monkeypatch):
    """A review by a search that answers only for the positions in `known`, and soon gives up."""
    solve(Game(1, 0))  # loads the solver
    real = search.search

    def limited(position, rounds, *limits):
        if rounds.stop > 6:
            monkeypatch.setattr(hindsight._Bisection, "_has_time", lambda _: False)
        return (
            real(position, rounds, *limits) if position in known else Solution(SolveStatus.UNKNOWN)
        )

    monkeypatch.setattr(search, "search", limited)
    return review(game, math.inf, 1)


def test_unknown_is_never_called_lost(monkeypatch):
    game = game_at(TRAP)
    game.play("1>0 2>3")
    found = review_seeing_only(game, {game.start, game.position}, monkeypatch)
    assert (found.last_winnable, found.proved_lost, found.lost_from) == (0, False, 2)
    assert (
        "No win was found after move 1 (1>0:1), but there may be one. After move 2 there is none."
    ) in repr(found)


def test_a_move_that_keeps_the_win_is_not_blamed(monkeypatch):
    game = game_at(TRAP)
    game.play([solve(game, threads=1).moves[0], "1>9"])
    found = review_seeing_only(game, {game.start}, monkeypatch)
    assert found.last_winnable == 2
    check_line(game, found)


def test_a_real_game_thrown_away():
    game = Game(4, 0)
    line = solve(game, threads=1).moves
    game.play(line[: line.index(DEAL)])
    game.play("deal " * 5)
    found = review(game, time_limit=1)
    assert line.index(DEAL) < found.last_winnable < found.lost_from
    check_line(game, found)


def test_only_a_game_can_be_reviewed():
    with pytest.raises(TypeError, match="not a Position"):
        review(Game().position)
    with pytest.raises(ValueError, match="time_limit"):
        review(Game(), time_limit=-1)
