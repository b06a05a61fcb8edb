import random
from itertools import islice

import pytest
from hypothesis import given

from spider_widget import Game, Position
from spider_widget.engine.hints import dead_ends, lookahead
from tests.support import A_DEAL, RANKS, filled, game_at, games


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0: KS QS JS; stock: TS..AS", "too_few_cards"),
        (f"0: KS..5S; stock: {A_DEAL}", "too_few_cards"),
        (f"0: 2C | KS..5S; stock: {A_DEAL}", None),
        (filled("0: 2C | 9H 8S; 1: 9D"), "no_progress"),
        (filled(f"0: 2C | 9H 8S; 1: 9D; stock: {A_DEAL}"), None),
        (filled("0: 2C | 9H 8S; 1: 9D; 2: TC"), None),
        (filled("0: 5S"), "no_progress"),
        ("0: KS..3S; 1: KH..2H", "no_progress"),
        ("0: AS KS..2S", None),
        ("completed: S", None),
    ],
)
def test_dead_ends(text, expected):
    game = game_at(text)
    assert game.dead_end == expected
    assert (game.hint() is None) == (expected is not None or game.status == "won")


def test_a_search_that_hits_its_limit_reports_no_dead_end(monkeypatch):
    monkeypatch.setattr(dead_ends, "MAX_TABLES", 0)
    assert game_at(filled("0: 3C | 6S 6H; 1: 7D")).dead_end is None
    assert game_at(filled("0: 3C | 7H 6S; 1: 7D")).dead_end == "no_progress"  # needs no search
    dead_ends.way_forward.cache_clear()


def progress_is_possible(start):
    def progress(position):
        return position.view.face_down, position.view.completed

    seen, todo = {start}, [start]
    for position in todo:  # nearest first, as a search in depth can wander for seconds
        for after in set(map(position.after, position.legal_moves())) - seen:
            if progress(after) != progress(start):
                return True
            seen.add(after)
            todo.append(after)
    return False


@given(games())
def test_the_shortcut_never_rules_out_progress_that_a_search_finds(game):
    visible = game.position._visible
    if any(path.is_irreversible for path in islice(lookahead.paths(visible), 300)):
        assert dead_ends.may_make_progress(visible)


def test_no_progress_agrees_with_brute_force():
    rng = random.Random(0)
    verdicts = []
    for _ in range(300):
        cards = iter(rng.choices([rank + suit for rank in RANKS for suit in "SH"], k=30))
        paths = [f"{n}: {'2C |' * (n < 2)} {next(cards)} {next(cards)}" for n in range(10)]
        position = Position.from_text("\n".join(paths))
        if len(position.legal_moves()) <= 3:
            verdicts.append(Game.from_position(position).dead_end)
            assert (verdicts[-1] is None) == progress_is_possible(position), position.to_text()
    assert set(verdicts) == {None, "no_progress"}
