import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import DEAL, Game, Move
from tests.support import A_DEAL, filled, game_at
from tools import protocol


def test_the_pages_types_are_those_of_python():
    assert protocol.TARGET.read_text("utf-8") == protocol.typescript(), "python -m tools.protocol"


def test_a_move_is_confirmed_by_a_snapshot_and_then_a_reply(connect):
    page = connect(Game(2, 7))
    reply = page.command("move", source=1, target=5, count=1)
    assert reply == {
        "id": "view-1",
        "revision": 1,
        "serial": page.snapshots[-1]["serial"],
        "clock": 0,
    }
    assert (page.snapshots[-1]["cause"], page.snapshots[-1]["move_count"]) == ("view-1", 1)
    page.widget.game.deal()
    assert page.widget.state["cause"] is None


def test_a_refusal_has_the_engines_words(connect):
    game = game_at(filled(f"3:; stock: {A_DEAL}"))
    reply = connect(game).command("deal")
    assert (reply["error"], reply["columns"]) == ("column_empty", [3])
    assert reply["message"] == game.why_not(DEAL).message


def test_a_stale_command_is_refused_even_if_the_cards_are_back_in_place(connect):
    page = connect(Game(2, 7))
    page.widget.game.deal()
    page.widget.game.undo()
    assert page.command("deal", revision=0)["error"] == "stale"
    assert (page.widget.game.moves, page.snapshots[-1]["revision"]) == ((), 2)


@pytest.mark.parametrize(
    ("text", "count", "move"),
    [
        ("0: 8S; 1: 9H; 2: 9S", 1, Move(0, 2, 1)),
        ("0: 8S; 1: 9S; 2: TS 9S", 1, Move(0, 2, 1)),
        ("0: 8S; 1: TH 9H; 2: 9D", 1, Move(0, 2, 1)),
        ("0: 2C 8S", 1, Move(0, 1, 1)),
        (filled("0: 9S 8S 7S; 4: 9H"), None, Move(0, 4, 2)),
    ],
)
def test_send_picks_the_best_target(connect, text, count, move):
    game = game_at(text)
    connect(game).command("send", source=0, count=count)
    assert game.moves == (move,)


@pytest.mark.parametrize(("typed", "seed"), [("7", 7), (" 007\n", 7), ("\ufeff７", 7)])  # noqa: RUF001
def test_seeds_as_people_type_them(connect, typed, seed):
    page = connect(Game())
    page.command("new_game", suits=4, seed=typed)
    assert (page.widget.game.suits, page.widget.game.seed) == (4, seed)


@pytest.mark.parametrize("typed", ["-1", "1.5", "1,000", "abc", "²", "9" * 1001])
def test_bad_seeds(connect, typed):
    page = connect(Game(2, 7))
    assert "is not a seed" in page.command("new_game", suits=4, seed=typed)["message"]
    assert page.widget.game.seed == 7


def test_the_clock_is_kept_until_the_game_starts_over(connect):
    page = connect(Game(2, 7))
    page.command("deal", clock=12.5)
    assert page.command("sync", clock=0)["clock"] == 12.5
    assert page.command("restart", clock=13)["clock"] == 0


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
FIELDS = ["id", "source", "target", "count", "to", "suits", "seed", "index", "clock"]
COMMANDS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["move", "send", "seek", "new_game", "hint", "?"]) | JUNK,
        "revision": st.just(0),
        **dict.fromkeys(FIELDS, st.integers(-1, 10) | JUNK),
    }
)


@given(COMMANDS | JUNK)
def test_any_message_is_answered_and_an_error_changes_nothing(connect, content):
    page = connect(Game(2, 7))
    reply = page.send(content)
    assert reply["revision"] == page.widget.state["revision"]
    if "error" in reply:
        assert (reply["revision"], bool(reply["message"])) == (0, True)


def test_compound_moves_are_opt_in(connect):
    page = connect(game_at(filled("0: 2C | 8S 7H; 1: 9D; 2: 8C; 3: 6S 5H; 4: 7D")))
    drop = {"source": 0, "target": 1, "count": 2}
    assert page.command("move", **drop)["error"] == "mixed_suits"
    assert "targets" not in page.widget.state["columns"][0][1]
    page.widget.compound = page.widget.coach = True
    assert page.widget.state["columns"][0][1]["targets"] == [
        {"column": 1, "in_suit": False, "compound": True}
    ]
    assert "1 more empty column" in page.command("move", source=3, target=4, count=2)["message"]
    assert "1 more empty column" in page.command("send", source=3, count=2)["message"]
    assert page.widget.state["play"]["coach"]["lesson"] == "mixed-suits"
    reply = page.command("move", **drop)
    assert [Move(**step) for step in reply["steps"]] == list(page.widget.game.moves)
