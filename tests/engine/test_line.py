"""A game as text for a chat: `Game.to_text` and `Game.from_text`."""

import contextlib
import html
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import Game, NotationError
from tests.support import DATA, game_at, games

LINE = (DATA / "line_v1.txt").read_text("utf-8").strip()
GAME = Game(2, 7)
GAME.play("1>5 7>8 deal")


def is_same(game, other):
    return (game.start, game.seed, game.moves) == (other.start, other.seed, other.moves)


def test_version_1_is_written_and_read():
    assert GAME.to_text() == LINE
    assert is_same(Game.from_text(LINE), GAME)
    assert Game(1, 0).to_text() == "Spider v1: 1 suit, seed 0, 0 moves"


AROUND = [("", ""), ('"', '"'), ("“", "”"), ("`", "`"), ("```text\n", "\n```"), ("**", "**")]


@given(
    games(),
    st.integers(12, 80),
    st.sampled_from(["", "> ", ">> ", "> > ", "  ", "&gt; "]),
    st.sampled_from(AROUND),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_game_reads_the_same_however_it_is_wrapped_and_quoted(game, width, mark, around, end):
    text = game.to_text()
    if game.seed is not None:
        text = textwrap.fill(text, width, break_long_words=False)
    quoted = textwrap.indent(text.join(around), mark).replace("\n", end)
    assert is_same(Game.from_text(quoted), game)


@pytest.mark.parametrize(
    "text",
    [
        html.escape(LINE),
        f"Ada: look at this! {LINE}.",
        f"Sam: try this “{LINE}” lol",
        LINE.upper().replace(" ", "\xa0"),
        *(f"Spider v1: 2 suits, seed 7: {a}1>5, 7>8, deal{b}" for a, b in ["[]", "()", "{}", "<>"]),
        "Spider v1 2 suits seed 7 moves: ['1>5', '7>8', 'deal']",
        "Spider v1: 2 suits, seed 7: 1. 1->5 2. 7->8 3. deal",
        "\ufeff" + GAME.to_json(),
    ],
)
def test_other_spellings(text):
    assert is_same(Game.from_text(text), GAME)


def test_position_text_and_a_game_that_began_from_it():
    game = game_at("0: 4H | 9S; 1: TS")
    assert is_same(Game.from_text(textwrap.indent(game.start.to_text(), "> ")), game)
    game.play("[0>1]")
    assert is_same(Game.from_text(game.to_text()), game)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a game"),
        ("1>5 7>8 deal", "not a game"),
        (LINE[:-5], "moves is 3, but it has 2. Was it cut short"),
        (LINE.replace("v1", "v3"), "newer format version 3"),
        (LINE.replace("2 suits", "3 suits"), "1, 2 or 4"),
        (LINE.replace("7>8", "7>7"), "Move 2 of 3"),
        (LINE.replace("seed", "deal"), "must go on as in"),
        (LINE.replace("7>8:1", "7>8:1 oops"), "is not a move"),
        (GAME.to_json()[:-40], "cut short"),
        (GAME.view.to_text(), "View.from_text"),
    ],
)
def test_anything_else_names_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Game.from_text(text)


@given(st.sampled_from([LINE, GAME.to_json(), GAME.start.to_text()]), st.data())
def test_damage_gives_a_game_or_a_notation_error(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 5))
        text = (
            text[:at]
            + data.draw(st.text(max_size=4) | st.sampled_from('>:[{"9-'))
            + text[at + cut :]
        )
    game = GAME
    with contextlib.suppress(NotationError):
        game = Game.from_text(text)
    assert is_same(Game.from_text(game.to_text()), game)
