"""Shuffle the hidden cards, and nothing that a player or the page is given changes."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_widget import Game, Move, Position, SpiderWidget, bots
from tests.support import games, with_hidden_cards_shuffled


def everything_shown(page):
    game = page.widget.game
    tried = [Move(s, t, n) for s in range(10) for t in range(10) for n in (None, 1, 2, 7)]
    shown = [(repr(thing), thing._repr_svg_()) for thing in (game, game.position, game.view)]
    shown += [pickle.dumps(game.view), game.hints(), game.dead_end, game.legal_moves()]
    shown += [game.view.to_dict(), game.view.to_records(), game.view.to_numpy().tolist()]
    shown += [game.to_records(), bots.greedy(game.view), bots.random_bot(game.view)]
    shown += [game.why_not(move) for move in tried]
    for index in range(3):
        page.command("hint", index=index)
    page.command("send", source=0, count=30)
    page.command("sync")
    del page.messages[0]["state"]["layout"], page.messages[0]["state"]["_still"]  # random names
    return shown, page.messages


@settings(max_examples=30)
@given(games(), st.integers())
def test_no_output_depends_on_where_the_hidden_cards_lie(connect, game, seed):
    shuffled = with_hidden_cards_shuffled(game.position, random.Random(seed))
    assert shuffled != game.position or len(game.view.unseen) < 10
    real, other = (connect(Game.from_position(p.to_text())) for p in (game.position, shuffled))
    assert everything_shown(real) == everything_shown(other)


def test_card_ids_stay_blind_as_cards_move_turn_up_and_turn_back(connect):
    text = "0: {} 4H | 9S\n1: {} | TS\nstock: 2C 2C 2C 2C 2C 2C 2C 2C 2C {}"
    pages = [
        connect(Game.from_position(text.format(*hidden)))
        for hidden in (["AS", "KH", "7D"], ["7D", "AS", "KH"])
    ]
    for page in pages:
        page.command("move", source=0, target=1, count=1)
        page.command("undo")
    assert everything_shown(pages[0]) == everything_shown(pages[1])
    assert [card.get("face") for card in pages[0].snapshots[-1]["columns"][0]] == [None, None, "9S"]


@pytest.mark.parametrize("seed", range(2))
def test_a_review_the_meter_the_coach_and_sharing_tell_nothing_either(connect, clock, seed):
    game = Game(4, seed)
    start = game.start
    game.deal()
    shuffled = with_hidden_cards_shuffled(game.position, random.Random(seed))
    # The same ten cards are dealt, onto other hidden ones, and before another stock.
    before = [line.rsplit(" ", 1)[0] for line in shuffled.to_text().splitlines()[:10]]
    stock = " ".join(map(str, (*start.stock[:10], *shuffled.stock)))
    other = Position.from_text("\n".join([*before, f"stock: {stock}"]))
    assert (other.view, other != start) == (start.view, True)

    def sent(position):
        options = {"show_chance": True, "coach": True, "show_code": True}
        page = connect(SpiderWidget(Game.from_position(position), **options))
        page.play("deal")
        clock.advance(1)
        seen = [page.shown]
        page.press("review")
        clock.advance(1)
        page.press("look", to=0)
        clock.advance(1)
        seen += [page.shown | {"overlay": 0}, page.press("share")["data"]]
        seen += [page.press("download", what=what)["data"] for what in ("page", "picture")]
        assert all(each["meter"]["chance"] for each in seen[:2])
        assert seen[1]["review"]["analysis"]["points"]
        return [each | {"serial": 0} if isinstance(each, dict) else each for each in seen]

    assert sent(start) == sent(other)
