"""`Game.to_html` and `to_svg`, in a page with no kernel and in a notebook."""

from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.board import Board, picture_of
from tests.browser.sight import look
from tests.support import WON_GAMES


def test_two_games_on_one_page_step_and_play_with_no_network(page, tmp_path):
    record = WON_GAMES[-1]
    won, short = Game(record["suits"], record["seed"]), Game(2, 7)
    won.play(record["moves"])
    short.play("1>5 7>8 deal")
    (tmp_path / "post.html").write_text(won.to_html() + short.to_html(), encoding="cp1252")
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "post.html").as_uri())
    first, second = (Board(page.locator(".sw-board").nth(n)) for n in range(2))

    second.button("Next move").click()
    expect(second.status).to_have_text(repr(Game(2, 7).move(1, 5)))
    second.button("Play the moves").click()
    expect(second.status).to_contain_text("Dealt")
    expect(second.button("Play the moves")).to_be_visible()
    assert second.picture() == picture_of(short)

    first.button("To the end").click()
    expect(first.status).to_contain_text("The game is won.")
    for played in range(len(won.moves) - 1, -1, -17):
        first.root.get_by_role("slider").fill(str(played))
        won.seek(played)
        assert first.picture() == picture_of(won)
    page.keyboard.press("ArrowRight")
    won.redo()
    assert first.picture() == picture_of(won)
    page.set_viewport_size({"width": 1000, "height": 1300})
    look(first, "published")
    page.set_viewport_size({"width": 320, "height": 640})
    first.rest()
    first.rest()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert (requests, errors) == ([page.url], [])
    assert first.violations() == []


def test_both_display_in_a_notebook(lab):
    board = lab.show("game = Game(2, 7)\ngame.deal()\ngame.to_html()")
    board.button("Next move").click()
    expect(board.status).to_contain_text("Dealt")
    lab.run_cell(
        """Game(2, 7).to_svg(
    [Arrow("1>5", "mixed", "tomato"), Arrow("1>9", "same suit"), Arrow("3>7", "three", "navy"),
     Arrow("7>2", "two", "green"), Arrow(DEAL, "or deal"), Highlight(0, 2, "stuck", "skyblue")],
    "The 9♥ fits on both 10s. Choose its own suit, and the two can move together. " * 2)"""
    )
    picture = lab.page.locator(".jp-RenderedSVG img")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 600
    look(picture, "picture")
