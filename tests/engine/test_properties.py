from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from spider_widget import DEAL, Card, Move, NotationError, Position
from tests.support import games


def all_cards(view):
    runs = [Card(rank, suit) for suit in view.completed for rank in range(1, 14)]
    return Counter([*view.unseen, *runs, *(card for cards in view.columns for card in cards)])


@given(games())
def test_cards_are_conserved(game):
    view = game.view
    assert all_cards(view) == all_cards(game.start.view)
    assert len(view.unseen) == sum(view.face_down) + 10 * view.deals_left


@given(games())
def test_undo_and_redo_are_exact(game):
    moves = game.moves
    positions = [game.start]
    for move in moves:
        positions.append(positions[-1].after(move))
    for played in reversed(range(len(moves))):
        assert game.undo()
        assert game.position == positions[played]
        assert game.score == 500 - played + 100 * len(game.view.completed)
    assert not game.undo()
    for position in positions[1:]:
        assert game.redo()
        assert game.position == position
    assert not game.redo()
    assert game.moves == moves


@given(games())
def test_why_not_agrees_with_legal_moves(game):
    view, legal = game.view, game.legal_moves()
    pairs = [(source, target) for source in range(-1, 11) for target in range(-1, 11)]
    tried = [*(Move(*pair, count) for pair in pairs for count in range(15)), DEAL]
    assert tuple(move for move in tried if view.why_not(move) is None) == legal
    for pair in pairs:
        fitting = [move for move in legal if (move.source, move.target) == pair]
        assert (view.why_not(Move(*pair)) is None) == bool(fitting)
        if fitting:
            assert game.position.after(Move(*pair)) == game.position.after(fitting[-1])


@given(games())
def test_text_round_trips(game):
    again = Position.from_text(game.position.to_text())
    assert (again, hash(again)) == (game.position, hash(game.position))
    assert tuple(Move.parse(str(move)) for move in game.moves) == game.moves


PIECES = [*"0129:|>#,-\n\r SHkt♠²٣", "10", "stock", "completed", "deal", "AS", "0: "]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_parses_or_raises_a_notation_error(text):
    for parse, write in [
        (Card.parse, str),
        (Move.parse, str),
        (Position.from_text, Position.to_text),
    ]:
        try:
            value = parse(text)
        except NotationError:
            continue
        assert parse(write(value)) == value
