"""Every answer is in the window and covers no card, from the examples' own first screens."""

import shutil

import pytest
from playwright.sync_api import expect

from spider_widget import Course, Game
from tests.browser.board import Board
from tests.browser.notebook import NEW_PLAYER, PANEL, Notebook, write_notebook
from tests.browser.sight import assert_in_sight, cards_keep_still, words_of
from tests.browser.windows import watched_page
from tests.support import ROOT

LESSONS = Course.builtin().lessons
WINDOWS = [(1366, 650, "light"), (1920, 950, "dark"), (390, 720, "dark")]
COMPILING = 120_000


@pytest.fixture(scope="module", params=WINDOWS, ids=lambda each: "{}x{}".format(*each))
def window(request, browser, lab_server):
    width, height, theme = request.param
    with watched_page(browser, width, height, reduced_motion="reduce") as page:
        lab = Notebook(page, lab_server).open(write_notebook(lab_server.folder, [""]))
        if width > 800:
            page.evaluate("jupyterapp.shell.expandLeft()")
        page.evaluate("light => { document.body.dataset.jpThemeLight = light }", theme == "light")
        yield lab
        lab.shut_down()


@pytest.fixture
def example(window, tmp_path):
    """Opens an example and runs its first cell as its words say. It does not scroll a laptop."""
    lab, page = window, window.page

    def open_example(name, command="notebook:run-cell-and-select-next"):
        folder = lab.server.folder / tmp_path.name
        folder.mkdir()
        shutil.copy(ROOT / "examples" / name, folder)
        lab.shut_down()
        page.evaluate(f"{PANEL}.dispose()")
        lab.open_in_place(f"{folder.name}/{name}")
        lab.run(NEW_PLAYER)
        page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
        lab.command(command)
        board = Board(page.locator(".sw-board"))
        if page.viewport_size["width"] < 800:
            scroll_past(board, 0)
        return lab, board

    return open_example


def scroll_past(board, pixels):
    """Scroll until so much of the board's top is out of view."""
    board.root.evaluate(
        """(board, pixels) => {
            const scroller = board.closest(".jp-WindowedPanel-outer");
            // A new board scrolls itself into the window, until it hears the player's wheel.
            window.dispatchEvent(new WheelEvent("wheel"));
            scroller.scrollTop +=
                board.getBoundingClientRect().top - scroller.getBoundingClientRect().top + pixels;
        }""",
        pixels,
    )
    board.rest()


def test_a_game(example):
    lab, board = example("01_play.ipynb", "notebook:run-all-cells")
    lab.run("game.reset(1, 0)")
    board.expect(Game(1, 0))
    with cards_keep_still(board):
        board.button("Hint").click()
        expect(board.status).to_contain_text("Hint (1 of")
        assert_in_sight(board, board.status, board.button("Menu"))
        board.drag(3, 4)
        expect(board.status).to_have_text(Game(1, 0).why_not("3>4:1").message)
        assert_in_sight(board, board.status)
    board.choose("My games")
    expect(
        board.root.locator(".sw-games li b").or_(board.root.get_by_text("No games yet")).first
    ).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Escape")
    board.choose("Help")
    board.rest()
    expect(board.button("Can I still win?")).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("n")
    board.rest()
    expect(board.button("Start game")).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Escape")

    with cards_keep_still(board):
        lab.run("game.reset(2, 23)\nwhile hint := game.hint(): game.play(hint.move)")
        expect(board.banner).to_contain_text("Dead end")
        assert_in_sight(board, words_of(board.banner), board.button("Play another"))
    board.button("How did I play?").click()
    review = Board(lab.page.locator(".sw-board").nth(1))
    review.button("Where did it go wrong?").click()
    answer = review.notice("assistance")
    expect(answer).to_contain_text("could still be won", timeout=COMPILING)
    review.button("Back to my game").scroll_into_view_if_needed()
    assert_in_sight(review, words_of(answer), review.button("Go back there"))
    review.button("Back to my game").click()
    expect(words_of(board.banner)).to_be_visible()
    lab.page.keyboard.press("Escape")
    expect(board.banner).to_have_count(0)

    lab.run("game.reset(2, 7)")
    for pixels in (44, 70, 250):
        scroll_past(board, pixels)
        with cards_keep_still(board):
            lab.page.keyboard.press("h")
            expect(board.status).to_contain_text("Hint")
            assert_in_sight(board, board.status)


def test_the_lessons(example):
    lab, board = example("00_learn.ipynb")
    with cards_keep_still(board):
        board.button("Hint").click()
        assert_in_sight(board, words_of(board.banner))
        board.click(6)
        expect(board.banner).to_contain_text("Passed")
        assert_in_sight(board, words_of(board.banner), board.button("Next lesson"))
    board.button("Next lesson").dblclick(delay=60)
    expect(board.root).to_contain_text(LESSONS[1].title)
    expect(board.status).to_contain_text("Drag cards")
    with cards_keep_still(board):
        board.drag(4, 2)
        assert_in_sight(board, words_of(board.banner))

    scroll_past(board, 0)
    lab.run("from spider_widget import autoplay")
    # On a phone, and for scripting, verdicts go in the message bar. A long one may move the cards.
    for lesson in LESSONS if lab.page.viewport_size["width"] < 800 else LESSONS[-1:]:
        lab.run(f"tutorial.go_to({lesson.id!r})")
        expect(board.root).to_contain_text(lesson.title)
        with cards_keep_still(board):
            lab.run(
                "autoplay(tutorial.game, lambda _: tutorial.lesson.solution, tutorial.lesson.par)"
            )
            expect(board.banner).to_contain_text("Passed")

    lab.run("tutorial.game.restart()")
    expect(board.moves).to_have_text("0")
    for _ in range(3):
        board.button("Hint").click()
    board.root.get_by_label("Speed").select_option("16")
    expect(board.banner).to_contain_text("That was the solution", timeout=COMPILING)
    if lab.page.viewport_size["width"] < 800:
        scroll_past(board, 0)
    assert_in_sight(board, board.banner.locator("pre"), board.button("Try again"))
