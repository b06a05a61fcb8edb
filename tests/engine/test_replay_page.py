"""`Game.to_html`, as text. tests/browser/test_publishing.py plays it."""

import random
import re

from spider_widget import Game, Position, set_language
from tests.support import WON_GAMES


def test_a_long_game_is_a_small_page_that_any_encoding_can_save():
    draw = random.Random(0)
    record = next(each for each in WON_GAMES if each["suits"] == 4)
    game = Game(4, record["seed"])
    game.play(record["moves"].split()[:-12])
    while len(game.moves) < 300:
        game.play(draw.choice(game.legal_moves()))
    set_language("zh")
    try:
        page = game.to_html()
    finally:
        set_language("en")
    assert page.isascii()
    assert len(page) < 200_000
    assert set(re.findall(r"https?://[\w./]+", page)) == {"http://www.w3.org/2000/svg"}
    assert page._repr_html_().startswith("<div><spider-game ")


def test_it_holds_only_the_cards_that_showed():
    def page(hidden, stock):
        game = Game.from_position(
            Position.from_text(f"0: {hidden} 4H | 9S\n1: TS\n2: 5H\nstock: {stock}")
        )
        game.play("0>1 0>2")
        game.undo()
        return game.to_html()

    stock = "AD 2D 3D 4D 5D 6D 7D 8D 9D"
    assert page("KC QC", f"JC {stock}") == page("JC KC", f"{stock} QC")
