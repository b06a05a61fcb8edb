import random
from itertools import product

import pytest

from spider_widget import DEAL, Game, IllegalMoveError, Move, Position
from spider_widget.engine.hints.compound import possible_compounds
from tests.support import A_DEAL, RANKS, column, filled, game_at


@pytest.mark.parametrize(
    ("text", "move", "moves"),
    [
        ("0: 2C | 8S 7H 6H; 1: 9D; 2:", "0>1", "0>2:2 0>1:1 2>1:2"),
        ("0: 2C | 8S 7H 6H; 1: 9D; 2: 8C", "0>1", "0>2:2 0>1:1 2>1:2"),
        ("0: 8S 7H 6S; 1: 9D; 2: 7C; 3:", "0>1", "0>2:1 0>3:1 0>1:1 3>1:1 2>1:1"),
        ("0: 8S 7H 6S; 1:; 2:", "0>1:3", "0>1:1 0>2:1 1>2:1 0>1:1 2>0:1 2>1:1 0>1:1"),
        ("0: 8S 7S; 1: 9D", "0>1", "0>1:2"),
    ],
    ids=["a gap", "a spare card", "both", "source and target as gaps", "no need"],
)
def test_the_moves(text, move, moves):
    assert " ".join(map(str, game_at(filled(text)).compound_moves(move))) == moves


@pytest.mark.parametrize(
    ("text", "move", "code", "message"),
    [
        ("0: 8S 7H; 1: 9D; 2: QD", "0>1", "mixed_suits", r"8♠–7♥ .* 1 more empty column\."),
        ("0: 2C | 8S 7H 6S 5H 4S; 1: 9D; 2:", "0>1", "mixed_suits", "2 more empty columns"),
        ("0: 3S 2H AH; 1: 4D; 2: KH..3H", "0>1", "mixed_suits", "1 more empty column"),
        ("0: 8S 7H; 1: 5D; 2:", "0>1:2", "wrong_rank", "needs a 9"),
        ("0: 8S 6H; 1: 9D; 2:", "0>1", "not_in_sequence", "one rank at a time"),
    ],
)
def test_refusals(text, move, code, message):
    with pytest.raises(IllegalMoveError, match=message) as error:
        game_at(filled(text)).view.compound_moves(move)
    assert error.value.code == code


def test_a_deal_is_itself():
    assert game_at(filled(f"stock: {A_DEAL}")).compound_moves("deal") == (DEAL,)


def test_thirteen_parts_go_through_four_gaps():
    cards = " ".join(rank + "SH"[n % 2] for n, rank in enumerate(reversed(RANKS)))
    game = game_at(filled(f"0: 2C | {cards}; 1:; 2:; 3:; 4:; 5:", card="AD"))
    game.play(game.compound_moves("0>1:13"))
    assert (column(game, 0), column(game, 1)) == ("2C", cards)


def fewest_by_brute_force(start, cards):
    """Breadth first, moving only `cards`, until they are the end of column 1."""
    layer, seen = {start}, {start}
    for depth in range(100):
        views = {position: position.view.columns for position in layer}
        if not layer or any(columns[1][-len(cards) :] == cards for columns in views.values()):
            return depth if layer else None
        layer = {
            position.after(move)
            for position, columns in views.items()
            for move in position.legal_moves()
            if columns[move.source][-move.count] in cards
        } - seen
        seen |= layer
    raise AssertionError


def test_it_agrees_with_brute_force():
    rng, outcomes = random.Random(1), set()
    for gaps, _ in product(range(3), range(25)):
        length = rng.randint(2, 5)
        sequence = " ".join(rank + rng.choice("SH") for rank in "87654"[:length])
        under = rng.choice(["", "KC |", "7C", "6C"])
        helpers = [""] * gaps + [rank + "C" for rank in rng.sample("8765", rng.randint(0, 2))]
        lines = [f"0: {under} {sequence}", f"1: {rng.choice(['9C', ''])}"]
        text = filled("; ".join(lines + [f"{n}: {card}" for n, card in enumerate(helpers, 2)]))
        start = Position.from_text(text.replace(";", "\n"))
        cards, game = start.view.columns[0][-length:], Game.from_position(start)
        listed = (0, 1, length) in possible_compounds(start._visible)
        try:
            moves = game.compound_moves(Move(0, 1, length))
        except IllegalMoveError:
            moves = None
        else:
            game.play(moves)
            assert game.view.columns[1][-length:] == cards
            assert game.view.columns[2:] == start.view.columns[2:]
        assert (moves and len(moves)) == fewest_by_brute_force(start, cards), text
        is_idle = not under and not start.view.columns[1]
        assert listed == (moves is not None and len(moves) > 1 and not is_idle)
        outcomes.add(moves is None)
    assert outcomes == {True, False}
