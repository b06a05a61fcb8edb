"""Moves and cards as players write them."""

import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import (
    DEAL,
    Card,
    Game,
    Lesson,
    Move,
    NotationError,
    Position,
    SpiderEnv,
    autoplay,
)
from spider_widget.engine.rules.moves import as_moves


@pytest.mark.parametrize(
    "text",
    [
        "3->7:2",
        "3 --> 7 : 2",
        "3=>7:2",
        "3→7:2",
        "3 ➡\ufe0f 7:2",
        "3–>7:2",
        "3 to 7:2",
        "dh2",
        "DH2",
        "dh:2",
    ],
)
def test_one_move(text):
    assert [Move.parse(text)] == as_moves(text) == [Move(3, 7, 2)]


def test_every_pair_of_letters():
    for source, first in enumerate("abcdefghij"):
        for target, second in enumerate("abcdefghij"):
            word = first + second
            assert as_moves(f"{word} {word}12") == [Move(source, target), Move(source, target, 12)]


@pytest.mark.parametrize(
    "text",
    [
        "1>5; deal; 0>2:2;",
        "1>5 / deal | 0>2:2",
        "1>5\uff0cdeal\u30010>2:2",
        "1 -> 5 - deal - 0 -> 2:2",
        "1>5, then deal, and then 0>2:2.",
        "1>5. Deal. 0>2:2.",
        "1. 1>5\r\n2. deal\r\n3. 0>2:2\r\n",
        "1) 1→5 2) deal 3) 0→2:2",
        "9: 1>5\n10: deal\n11: 0>2: 2",
        "1.bf 2.deal 3.ac2",
        "1. bf deal 2. ac2",
        "- 1>5\n* deal\n• ac2",
    ],
)
def test_lists_of_moves(text):
    assert as_moves(text) == [Move(1, 5), DEAL, Move(0, 2, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AH", "'AH' could be a card or two columns"),
        ("1>5 Jc", "'Jc' could be a card or two columns"),
        ("1>5>7", "more than one arrow"),
        ("1>5 -> 2>3", "more than one arrow"),
        ("1→5 → 2→3", "more than one arrow"),
        ("ac 2. bd", r"'2\.' could be a count"),
        ("1>5 (2) 3>4", r"'\(2\)' is not a move"),
        ("1. ac 2.", r"'2\.' is not a move"),
        ("1>5/2", "'2' is not a move"),
        ("1>5.2>3", "is not a move"),
        ("2:1>5", "'2:1>5' is not a move"),
        ("1>5 : x", "'1>5 : x' is not a move"),
        ("ak", "'ak' is not a move"),
        ("acbd", "'acbd' is not a move"),
        ("dea", "'dea' is not a move"),
        ("5<-1", "'5<-1' is not a move"),
        ("a\u0131", "is not a move"),
    ],
)
def test_unclear_moves_name_the_cause(text, message):
    with pytest.raises(NotationError, match=message):
        as_moves(text)


NUMBERS = st.integers(-2, 12)
SPACE = st.sampled_from(["", " ", "\n", " \t"])


@given(
    st.lists(
        st.tuples(
            st.builds(Move, NUMBERS, NUMBERS, st.none() | NUMBERS) | st.just(DEAL),
            SPACE,
            st.sampled_from([" ", ",", "\n", " , "]),
        )
    )
)
def test_plain_notation_keeps_its_meaning_with_any_spacing(items):
    text = "".join(
        str(move).replace(">", f"{space}>{space}").replace(":", f"{space}:{space}") + separator
        for move, space, separator in items
    )
    assert as_moves(text) == [move for move, _, _ in items]


@pytest.mark.parametrize("piece", [" ", "-", "- ", "1", "1. ", "1>", ": ", "#", "## ", "|", "a"])
def test_long_text_is_read_or_refused_at_once(piece):
    start = time.process_time()
    with pytest.raises(NotationError):
        as_moves("1>5 " + piece * 100_000 + "?")
    with pytest.raises(NotationError):
        Position.from_text("0: ## " + piece * 30_000 + "\n?")
    assert time.process_time() - start < 5  # quadratic reading would take minutes


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ((1, 5), [Move(1, 5)]),
        ((1, 5, 2), [Move(1, 5, 2)]),
        ((1, 5, None), [Move(1, 5)]),
        (tuple(np.array([1, 5])), [Move(1, 5)]),
        (((1, 5), (7, 8)), [Move(1, 5), Move(7, 8)]),
        (("1>5", "deal"), [Move(1, 5), DEAL]),
        ((Move(1, 5), (7, 8, 1), "deal"), [Move(1, 5), Move(7, 8, 1), DEAL]),
        ((), []),
    ],
)
def test_a_tuple_of_numbers_is_one_move_and_any_other_is_several(moves, expected):
    assert as_moves(moves) == expected


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ((1,), r"is \(source, target\) or"),
        ((1, 5, 7, 8), "several moves as a list"),
        ((1, "5"), "target must be an integer"),
        ((True, 5), "source must be an integer"),
        ([1, 5], r"a tuple such as \(3, 7\), not 1"),
        ([(None, None)], "A move must be"),
    ],
)
def test_bad_tuples(moves, message):
    with pytest.raises(TypeError, match=message):
        as_moves(moves)


def test_a_tuple_is_taken_wherever_a_move_is():
    game = Game(2, 7)
    assert (game.why_not((1, 5)), game.why_not((0, 1)).code) == (None, "king_needs_gap")
    assert game.compound_moves((1, 5)) == (Move(1, 5, 1),)
    assert game.position.after((1, 5, 1)) == game.position.after("1>5")
    assert SpiderEnv.to_action((1, 5, 1)) == SpiderEnv.to_action("1>5:1")
    answers = iter([(1, 5), [(7, 8, 1), "deal"], None])
    assert autoplay(game, lambda view: next(answers)) == "resigned"
    assert game.moves == (Move(1, 5, 1), Move(7, 8, 1), DEAL)
    texts = dict.fromkeys(["id", "title", "prompt", "try_prompt"], "Dig")
    lesson = Lesson(
        position="0: 4H | 9S\n1: TD", goal={"turn_up": 1}, solution=(0, 1), try_move=(1, 0), **texts
    )
    assert (lesson.solution, lesson.try_move) == ((Move(0, 1, 1),), Move(1, 0))


def test_outline_suits():
    assert [Card.parse(f"10{sign}") for sign in "♤♡♢♧"] == [Card(10, suit) for suit in "SHDC"]


@pytest.mark.parametrize(
    "text",
    [
        "0: 9♤ K♡ | 8♤ 7♤\ncompleted: ♢ ♧",
        "0: 9S; KH | 8S;7S;\ncompleted: D; C",
        "0: 9S/KH | 8S · 7S\ncompleted: D/C",
        "0: 9S - KH | 8S–7S\ncompleted: D, C",
        "A: 9S KH | 8S 7S\ncompleted: D C",
    ],
)
def test_cards_in_position_text(text):
    assert Position.from_text(text) == Position.from_text("0: 9S KH | 8S 7S\ncompleted: D C")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0: 9♠–5♠", "'9S-5S' could be two cards, or all"),
        ("0: 9S -", "dash may only stand between two cards"),
        ("0: -", "An empty column has nothing"),
        ("0: KS; 2: QS", "Give each column its own line"),
        ("b: KS", "'1:' was already given"),
    ],
)
def test_unclear_cards_name_the_cause(line, message):
    with pytest.raises(NotationError, match=f"Line 2: .*{message}"):
        Position.from_text(f"1: 9S\n{line}")


@pytest.mark.parametrize(
    "line",
    [
        "0: ## ## | 8S",
        "0: ## ## 8♠ 7♠",
        "0:##|8S",
        "0: ####|8S",
        "0: ##,##,8S",
        "0: ##",
        "0: KH ## | 8S",
        "0: KH | ## 8S",
        "0: ## | 8S  # a note",
        "0: KH ## | 8S  ## a note",
        "0: ## ## | 8X",
        "0: ## x5 | 8S",
        "stock: ## ## ##",
    ],
)
def test_a_face_down_sign_is_not_taken_for_a_comment(line):
    with pytest.raises(NotationError, match="Line 2: '##' shows a face-down card"):
        Position.from_text(f"1: 9S\n{line}")


@pytest.mark.parametrize(
    "text",
    [
        "## A title\n##\n########\n## 0: ## | 8S\n0: KS",
        "0: KS ## a note",
        "0: KS ## a note ##",
        "0: KS ## QS goes here",
        "0: KS ## was 9S | 8S",
        "0: KS ### QS",
        "0: KS ########",
        "0: KS # ## | 8S",
        "0: KS\n1: ## empty, for the QS",
        "0: KS\n1: # 9S | 8S",
    ],
)
def test_real_comments(text):
    assert Position.from_text(text) == Position.from_text("0: KS")
