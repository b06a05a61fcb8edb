"""Share or open, and the options that outrank the browser's settings."""

import json
import random

from spider_widget import Game, SpiderWidget, Tutorial
from tests.journal.boards import WIN
from tests.support import with_hidden_cards_shuffled


def test_a_pasted_win_is_not_the_players_but_their_own_game_is(connect):
    page = connect(Game(1, 0))
    page.play(WIN[:2])
    own = page.press("share")["data"]
    page.press("new_game", suits=2, seed="")
    page.press("open_text", text=own)
    assert page.widget.move_count == 2
    assert {player for player, *_ in page.listed()} == {"person"}
    page.press("open_text", text=f"Spider v1: 1 suit, seed 0: {' '.join(WIN)}")
    assert (page.widget.status, page.listed()[0][:2]) == ("won", ("shared", "won"))


def test_a_table_with_unknown_cards_is_shuffled_and_said_to_be(connect):
    page, view = connect(Game()), Game(4, 3).view
    reply = page.press("open_text", text=view.to_text())
    assert ("shuffled" in reply["message"], page.widget.game.view) == (True, view)
    reply = page.press("open_text", text=Game(4, 3).start.to_text())
    assert (reply["message"], page.widget.game.start) == ("Here is that game.", Game(4, 3).start)


def test_what_cannot_be_opened_changes_nothing(connect):
    page = connect(SpiderWidget(seed=1, language="de"))
    for text, words in [
        ("hello", "kein Spiel"),
        ("0: ?? 5X", "nicht öffnen"),
        ("x" * 10**6, "zu lang"),
    ]:
        assert words in page.command("open_text", text=text)["message"]
    assert (page.widget.game.seed, page.shown["revision"]) == (1, 0)


def test_nothing_that_is_shared_tells_a_hidden_card(connect):
    def sent(position):
        page = connect(Game.from_position(position))
        replies = [page.press("download", what=what)["data"] for what in ("page", "picture")]
        return json.dumps([page.press("share")["data"], replies])

    start = Game(4, 3).start
    assert sent(start) == sent(with_hidden_cards_shuffled(start, random.Random(0)))


def test_the_page_is_told_which_options_python_has_set(connect, monkeypatch):
    monkeypatch.setattr("spider_widget.i18n.languages._chosen", None)
    assert Tutorial()._given == []
    page = connect(SpiderWidget(coach=False, layout={"width": "400px"}))
    page.deliver({"method": "update", "state": {"theme": "dark", "_given": []}})
    page.widget.four_color = False
    assert (page.widget._given, page.widget.theme) == (["coach", "four_color"], "dark")
