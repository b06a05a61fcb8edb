"""The whole-window board on a phone and on a laptop: what the player needs is in sight."""

import pytest
from playwright.sync_api import expect

from spider_widget import Game, SpiderWidget
from tests import command_line
from tests.browser.board import Board
from tests.browser.sight import look
from tests.browser.windows import watched_page
from tests.support import LOST_GAME
from tests.ui.conftest import Page

PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}
CARDS_OUT_OF_SIGHT = """board => {
    const edge = board.querySelector(".sw-messages").getBoundingClientRect();
    const last = [...board.querySelectorAll(".sw-column")].flatMap(x => x.lastElementChild ?? []);
    const hidden = last.filter(card => card.getBoundingClientRect().top + 16 > edge.top);
    return hidden.length + board.scrollTop + (edge.bottom > innerHeight + 1);
}"""


@pytest.fixture
def address(tmp_path):
    with command_line.running(tmp_path, "play") as address:
        yield address


def paste(board, text):
    board.choose("Share or open")
    board.root.get_by_placeholder("Paste a game").fill(text)
    board.button("Open it").click()
    expect(board.status).to_contain_text("Here is that")
    board.button("Close panel").click()


def test_lessons_and_puzzles_fit_a_small_phone(browser, address):
    with watched_page(browser, **PHONE, reduced_motion="reduce") as page:
        page.goto(address)
        game = Board(page.locator(".sw-board").first)
        for name in ("Undo", "Redo", "Hint", "Menu"):
            box = game.button(name).bounding_box()
            assert (box["width"], box["height"], box["x"] + 44 <= 360) == (44, 44, True)
        game.button("Start the lessons").tap()
        board = Board(page.locator(".sw-board").nth(1))
        for later, count in (("Later lesson", 38), ("Later puzzle", 155)):
            for _ in range(count):
                heading = board.root.locator(".sw-heading small").last
                before = heading.inner_text()
                board.button(later).dispatch_event("click")
                expect(heading).not_to_have_text(before)
                board.rest()
                board.rest()
                assert board.root.evaluate(CARDS_OUT_OF_SIGHT) == 0, heading.inner_text()
            board.button("Hint").tap()
            expect(board.notice("lesson").get_by_role("button").first).to_be_in_viewport(ratio=1)
            look(board, f"phone-{later}")
            board.button("Course map").tap()
            # It opens under the finger, where so quick a tap would count as a double one.
            board.button("Puzzles").dispatch_event("click")
            board.root.locator(".sw-tile").first.dispatch_event("click")
            expect(board.button("Later puzzle")).to_be_visible()


def test_a_lesson_fits_a_phone_on_its_side(browser, address):
    with watched_page(browser, **PHONE | {"width": 640, "height": 360}) as page:
        page.goto(address)
        Board(page.locator(".sw-board")).button("Start the lessons").tap()
        board = Board(page.locator(".sw-board").nth(1))
        for number in range(2, 11):
            board.button("Later lesson").dispatch_event("click")
            expect(board.root.locator(".sw-heading small").last).to_contain_text(f"{number} of")
        board.rest()
        look(board, "phone-on-its-side")
        expect(board.card(3)).to_be_in_viewport(ratio=0.3)
        expect(board.button("Menu")).to_be_in_viewport(ratio=1)


def test_the_coach_and_a_review_answer_in_sight(browser, address):
    with watched_page(browser, **PHONE) as page:
        page.goto(address)
        game = Board(page.locator(".sw-board").first)
        paste(game, "Spider v1: 2 suits, seed 7: deal deal deal deal")
        game.tick("coach")
        game.stock.tap()
        expect(game.button("Take it back")).to_be_visible(timeout=120_000)
        bar = game.root.locator(".sw-messages")
        assert bar.evaluate("bar => bar.scrollHeight - bar.clientHeight") <= 1
        look(game, "phone-coach")
        game.choose("Review this game")
        board = Board(page.locator(".sw-board").nth(1))
        expect(board.button("Go to the worst mistake")).to_be_visible(timeout=120_000)
        expect(board.root.get_by_role("tab", name="Review")).to_be_in_viewport()
        rows = board.root.locator(".sw-mistakes button")
        for control in (rows.nth(1), board.button("Where did it go wrong?")):
            control.tap()
            expect(board.root.locator(".sw-messages")).to_be_in_viewport(ratio=1)
        look(board, "phone-review")


def test_a_laptop_shows_the_reviews_whole_list_and_its_answer(browser, address):
    with watched_page(browser, 1366, 650) as page:
        page.goto(address)
        game = Board(page.locator(".sw-board").first)
        paste(game, "Spider v1: 2 suits, seed 7: deal deal deal deal deal")
        game.choose("Review this game")
        board = Board(page.locator(".sw-board").nth(1))
        expect(board.button("Go to the worst mistake")).to_be_visible(timeout=120_000)
        last = board.root.locator(".sw-mistakes button").nth(4)
        expect(last).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 1366, "height": 480})
        last.click()
        expect(board.notice("review")).to_contain_text("Dealt too soon")
        expect(board.notice("review")).to_be_in_viewport(ratio=0.99)
        look(board, "laptop-review")
        board.rest()
        box = last.bounding_box()
        assert box["y"] + box["height"] <= board.notice("review").bounding_box()["y"] + 1


def test_help_counts_the_cards_and_a_lost_game_can_be_watched_as_the_expert_plays_it(
    browser, address
):
    with watched_page(browser, 1366, 650, reduced_motion="reduce") as page:
        page.goto(address)
        game = Board(page.locator(".sw-board").first)
        paste(game, "Spider v1: 4 suits, seed 7")
        game.choose("Help")
        spades = game.root.get_by_role("table", name="Face up").get_by_role("row").nth(1)
        before = spades.inner_text()
        game.stock.click()
        expect(spades).not_to_have_text(before, use_inner_text=True)
        assert game.violations() == []
        look(game, "cards-left")
        paste(game, f"Spider v1: 2 suits, seed 21: {LOST_GAME}")
        game.choose("Review this game")
        board = Board(page.locator(".sw-board").nth(1))
        expect(board.root.locator(".sw-summary")).to_contain_text("same deal", timeout=120_000)
        board.root.locator(".sw-mistakes button").first.click()
        look(board, "rematch")
        board.root.locator(".sw-showings button").first.click()
        board.button("Watch the expert play this deal").click()
        expect(board.moves).to_have_text("2")


def test_my_games_keeps_still_under_the_pointer_and_keeps_up(page, address, tmp_path):
    def play_elsewhere(seed):
        other = Page(SpiderWidget(Game(1, seed), journal=tmp_path / "spider-widget" / "spider.db"))
        other.play("deal")
        other.widget.close()

    page.goto(address)
    board = Board(page.locator(".sw-board"))
    board.choose("My games")
    expect(board.root.get_by_text("No games yet.")).to_be_visible()
    for seed in range(15):
        play_elsewhere(seed)
    rows = board.root.locator(".sw-games li")
    expect(rows).to_have_count(15)
    bin = rows.nth(12).get_by_role("button", name="Forget this game")
    bin.hover()
    box, row = bin.bounding_box(), rows.nth(12).bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 16, box["y"] + 16)
        page.wait_for_timeout(600)  # which is too long for a double click
    expect(board.button("Bring it back")).to_have_count(1)
    expect(board.button("Bring it back")).to_be_in_viewport(ratio=1)
    look(board, "forgotten")
    play_elsewhere(99)
    expect(rows).to_have_count(16)
    assert rows.nth(13).bounding_box() == pytest.approx(row, abs=1)
    board.button("Bring it back").click()
    expect(board.button("Resume")).to_have_count(16)


def test_a_group_that_is_picked_up_names_only_the_columns_that_take_all_of_it(page, address):
    page.goto(address)
    board = Board(page.locator(".sw-board"))
    paste(board, "0: 2C AC\n1: 2H\n2: 3S\n8: 2D\n" + "".join(f"{n}: KS\n" for n in "345679"))
    board.column(0).focus()
    page.keyboard.press("0")
    expect(board.status).to_contain_text("It can go to column 2. On its own, ")
    expect(board.status).to_contain_text("can go to column 1 or 8.")
