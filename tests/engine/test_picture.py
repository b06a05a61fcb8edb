from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from spider_widget import Game
from tests.support import game_at


@pytest.mark.parametrize("part", [lambda g: g, lambda g: g.position, lambda g: g.view])
def test_games_positions_and_views_display_as_a_picture_and_as_text(part):
    data, _ = DisplayFormatter().format(part(game_at("0: 2C 3C | QH 7S; completed: D")))
    assert "Q♥" in data["text/plain"]
    picture = ElementTree.fromstring(data["image/svg+xml"])
    used = [use.get("href").removeprefix("#spider-") for use in picture.findall(".//{*}use")]
    assert used[:6] == ["back", "back", "Q", "H", "7", "S"]
    assert ("courtK" in used, "C" in used) == (True, False)


def test_a_picture_holds_every_shape_that_it_refers_to():
    game = Game(4, 1)
    game.play("deal " * 5)
    picture = ElementTree.fromstring(game._repr_svg_())
    defined = {f"#{element.get('id')}" for element in picture.iter()}
    assert {use.get("href") for use in picture.findall(".//{*}use")} <= defined
