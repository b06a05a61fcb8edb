"""Takes the guide's pictures of the real product. From the project's root: python -m tools.pictures

The pictures of notebooks run the guide's own code, so that the two agree.
"""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from spider_widget import Game
from tests import command_line
from tests.browser import hosts
from tests.browser.board import Board
from tests.browser.notebook import Notebook, write_notebook
from tests.support import LOST_GAME, ROOT

GUIDE = ROOT / "docs" / "guide"
COMPILING_MS = 180_000
PAUSE_MS = 600
"""Long enough that two clicks are not a double click."""


def palette_of(sample: Image.Image, colours: int) -> Image.Image:
    # One method gets the large areas right, and the other the small bright ones.
    methods = (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE)
    halves = (sample.quantize(colours // 2, method).getpalette() or [] for method in methods)
    palette = Image.new("P", (1, 1))
    palette.putpalette([number for half in halves for number in half])
    return palette


def save(name: str, subject: Page | Locator, height: int | None = None) -> None:
    """With few colours, since the pictures ship in the wheel. `height` cuts off bare felt."""
    picture = Image.open(io.BytesIO(subject.screenshot(animations="disabled"))).convert("RGB")
    picture = picture.crop((0, 0, picture.width, height or picture.height))
    small = picture.quantize(palette=palette_of(picture, 96), dither=Image.Dither.NONE)
    small.save(GUIDE / "pictures" / f"{name}.png", optimize=True)


def code_in(page: str, words: str) -> str:
    """The first block of Python in a page of the guide that has `words`."""
    text = (GUIDE / page).read_text(encoding="utf-8")
    blocks: list[str] = re.findall(r"^```python\n(.*?)\n```", text, flags=re.M | re.S)
    return next(block for block in blocks if words in block)


def lost_game() -> Game:
    game = Game(suits=2, seed=21)
    game.play(LOST_GAME)
    return game


def paste(board: Board, game: Game) -> None:
    board.choose("Share or open")
    board.root.get_by_label("Paste a game here").fill(game.to_text())
    board.button("Open it").click()
    board.expect(game)
    if board.button("Close panel").is_visible():
        board.button("Close panel").click()


def review_on(page: Page) -> Board:
    return Board(page.locator('.sw-board[data-mode="review"]'))


def worst_mistake(review: Board) -> Locator:
    """Waits for the analysis."""
    mistakes: Locator = review.root.get_by_role("group", name="Mistakes, the worst first")
    worst = mistakes.get_by_role("button").first
    worst.wait_for(timeout=COMPILING_MS)
    return worst


def of_the_board(page: Page) -> None:
    board = Board(page.locator(".sw-board").first)
    board.button("Start the lessons").click()
    over = Board(page.locator(".sw-board").nth(1))
    over.rest()
    save("lesson", page, 280)
    over.button("Back to my game").click()

    paste(board, Game(suits=1, seed=3))
    board.button("Hint").click()
    board.status.get_by_text("Hint").wait_for()
    board.rest()
    save("hint", page, 360)

    paste(board, lost_game())
    board.button("How did I play?").click()
    review = review_on(page)
    worst_mistake(review).click()
    review.button("Show a better plan").wait_for()
    review.rest()
    save("review", page)
    review.button("Back to my game").click()

    hasty = Game(suits=2, seed=4)
    paste(board, hasty)
    for _ in range(2):
        board.play("deal")
        hasty.deal()
        board.expect(hasty)
        page.wait_for_timeout(PAUSE_MS)
    board.choose("Review this game")
    worst_mistake(review_on(page))
    review.button("Back to my game").click()
    board.choose("My games")
    board.button("Resume").first.wait_for()
    board.rest()
    save("games", page, 392)  # above the name of the temporary journal
    board.choose("Learn")
    board.button("Start practising").click()
    over.button("Back to my game").wait_for()
    over.rest()
    save("practice", page, 360)


def of_notebooks(notebook: Notebook) -> None:
    cell = notebook.page.locator(".jp-Cell").first
    notebook.run_cell(code_in("script.md", "SpiderWidget(game"))
    notebook.board().rest()
    save("notebook", cell, 380)

    notebook.run_cell(code_in("teach.md", "board.marks = "))
    notebook.board().root.locator(".sw-arrow").first.wait_for()
    notebook.board().rest()
    save("marks", notebook.board().root)

    notebook.run(code_in("teach.md", "handed_in.mkdir"))
    notebook.run_cell(code_in("teach.md", "tournament("))
    save("leaderboard", cell.locator(".jp-OutputArea-output", has=notebook.page.locator("table")))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, hosts.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 680})
        with command_line.running(Path(folder), "play") as address:
            page.goto(address)
            of_the_board(page)
        page.set_viewport_size({"width": 1100, "height": 1400})
        with hosts.jupyter(Path(folder)) as server:
            of_notebooks(Notebook(page, server).open(write_notebook(server.folder, [""])))


if __name__ == "__main__":
    main()
