"""Cards, moves and positions as values and as text."""

import pytest

from spider_widget import DEAL, Card, Game, Move, NotationError, Position
from tests.support import A_DEAL, DATA, expand

CLEAN = "0: 9S KH | TS 7D\n1: KC\nstock: 4S 5H AS 2H 3S 9H TS JH QS 6S\ncompleted: S H\n"


@pytest.mark.parametrize("text", ["TS", "ts", "10S", "10s", "10♠", "T♠\ufe0f", " TS\n"])
def test_card_spellings(text):
    card = Card.parse(text)
    assert (card.rank, card.suit, str(card)) == (10, "S", "TS")


@pytest.mark.parametrize("text", ["", "S", "1S", "11S", "TX", "ST", "TS TS", "T\u017f"])
def test_bad_cards(text):
    with pytest.raises(NotationError, match="is not a card"):
        Card.parse(text)


@pytest.mark.parametrize(("rank", "suit"), [(0, "S"), (14, "S"), (1, "X"), (1, ""), (1, "SH")])
def test_impossible_cards(rank, suit):
    with pytest.raises(ValueError, match="must be"):
        Card(rank, suit)


@pytest.mark.parametrize("value", [Card(1, "H"), Move(3, 7), Move(3, 7, 2), DEAL])
def test_values_paste_back_as_code_and_cannot_be_changed(value):
    assert {eval(repr(value)), type(value).parse(str(value))} == {value}
    with pytest.raises(AttributeError):
        setattr(value, value.__slots__[0], 5)


@pytest.mark.parametrize("text", ["3>7:2", " 3 > 7 : 2 ", "3>7: 2\r\n"])
def test_move_spellings(text):
    assert Move.parse(text) == Move(3, 7, 2)


@pytest.mark.parametrize(
    "text", ["", "3", "3>", "3-7", "3>7:", "a>b", "3>7 deal", "1>" + "9" * 5000]
)
def test_bad_moves(text):
    with pytest.raises(NotationError, match="is not a move") as raised:
        Move.parse(text)
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize(
    "text", ["1>5 deal", "1>5,DEAL", "\ufeff 1 > 5 : 1 ,\r\n Deal\n", "1>5\xa0deal"]
)
def test_move_list_spellings(text):
    game = Game(2, 7)
    game.play(text)
    assert game.moves == (Move(1, 5, 1), DEAL)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("TS", "10S"),
        CLEAN.replace("S", "♠").replace("H", "♥\ufe0f").replace("D", "♦").replace("C", "♣"),
        CLEAN.replace("S ", "S, ").replace("H ", "H,"),
        CLEAN.replace(" | ", "|").replace(": ", " :"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n  " + CLEAN.replace("\n", "  \n\n    "),
        "\ufeff" + CLEAN,
        "# a title: with | marks\n" + CLEAN.replace("\n", " # a note\n"),
        "\n".join(reversed(CLEAN.splitlines())),
        CLEAN.replace("1: KC", "1: | KC\n2:"),
    ],
)
def test_position_spellings(text):
    assert Position.from_text(text) == Position.from_text(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cards"),
        ("0: # nothing", "no cards"),
        ("0: KS;; 1: XS", "Line 3: 'XS' is not a card"),
        ("KS QS", "Line 1: .* must begin with a column number"),
        ("0: KS\n10: KS", "Line 2: .* from 0 to 9"),
        ("stok: KS", "Line 1: 'stok: KS' must begin"),
        ("0: KS; 0: QS", "Line 2: '0:' was already given on line 1"),
        ("0: KS | QS | JS", "Line 1: .* at most one '\\|'"),
        ("0: KS |", "Line 1: The last card of a column is always face up"),
        ("0: KS..AS", "Line 1: A run from King to Ace would have left"),
        ("0: KS; stock: AS", "Line 2: The stock has 1 card\\."),
        ("stock: " + f"{A_DEAL} " * 6, "Line 1: The stock has 60 cards"),
        ("completed: X", "Line 1: 'X' is not a suit"),
        ("0: AS; completed: S S S S S S S S", "Line 2: That makes 105 cards"),
        (" " * 100_001, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_positions_name_the_line_and_the_cause(text, message):
    with pytest.raises(NotationError, match=message):
        Position.from_text(expand(text))


def test_stored_position_text_still_opens_whole():
    position = Position.from_text((DATA / "position_v1.txt").read_text(encoding="utf-8"))
    assert position.to_text() == (
        "0: 9S KH | 8S 7S\n1: KS\n2:\n3: TD 9C\n4:\n5:\n6:\n7:\n8:\n9:\n"
        "stock: 4S 5H AS 2H 3S 9H TS JH QS 6S\ncompleted: S H\n"
    )
