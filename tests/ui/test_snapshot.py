from hypothesis import given
from hypothesis import strategies as st

from spider_widget import DEAL, Game, Move, SpiderWidget
from tests.support import games


@given(games())
def test_a_snapshot_lists_exactly_the_legal_moves(game):
    state = SpiderWidget(game).state
    listed = [
        Move(source, target["column"], len(cards) - row)
        for source, cards in enumerate(state["columns"])
        for row, card in enumerate(cards)
        for target in card.get("targets", [])
    ]
    assert set(listed + [DEAL] * state["can_deal"]) == set(game.legal_moves())


@given(games(), st.lists(st.tuples(st.integers(0, 500), st.integers(0, 50)), max_size=8))
def test_an_id_stays_with_its_card_through_any_history(game, jumps):
    widget, faces = SpiderWidget(game), {}
    for place, choice in [(len(game.moves), 0), *jumps]:
        game.seek(place % (len(game.moves) + 1))
        if legal := game.legal_moves():
            game.play(legal[choice % len(legal)])
        state = widget.state
        cards = [card for pile in state["columns"] + state["completed"] for card in pile]
        assert sorted([card["id"] for card in cards] + state["stock"]) == list(range(104))
        for card in cards:
            if "face" in card:
                assert faces.setdefault(card["id"], card["face"]) == card["face"]


def test_a_seed_goes_as_text():
    assert SpiderWidget(Game(1, 2**70 + 1)).state["seed"] == str(2**70 + 1)
