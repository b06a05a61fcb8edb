"""Films docs/play.gif in JupyterLab. From the project's root: python -m tools.film

Animations are stepped by hand, so that the film is smooth on any machine.
"""

import io
import json
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from spider_widget import Course, Game, Move
from tests.browser import hosts
from tests.browser.board import Board
from tests.browser.notebook import PANEL, Notebook, write_notebook
from tests.support import ROOT, WON_GAMES
from tools.pictures import lost_game, palette_of, review_on, worst_mistake

FRAME_MS = 50
MOVES_BY_HAND = 3
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 99999; pointer-events: none; width: 22px;
        height: 22px; margin: -11px; border: 2px solid #000; border-radius: 50%; background: #fffa`;
    const follow = (e) => Object.assign(dot.style, { left: `${e.x}px`, top: `${e.y}px` });
    addEventListener("pointermove", follow, true);
}"""
STEP = """(board, ms) => {
    const moving = board.getAnimations({ subtree: true });
    for (const animation of moving) {
        const time = animation.currentTime + ms;
        if (time < animation.effect.getComputedTiming().endTime) animation.currentTime = time;
        else animation.finish();
    }
    return moving.length;
}"""


class Camera:
    def __init__(self, board: Board, clip: dict[str, float]) -> None:
        self.board, self.page, self.clip = board, board.page, clip
        self.frames: list[tuple[Image.Image, int]] = []
        self.at = (clip["x"] + clip["width"] / 2, clip["y"] + clip["height"] * 0.8)

    def shoot(self, ms: int = FRAME_MS) -> None:
        picture = Image.open(io.BytesIO(self.page.screenshot(clip=self.clip)))
        self.frames.append((picture.convert("RGB"), ms))

    def settle(self, hold: int = 250) -> None:
        while self.board.root.evaluate(STEP, FRAME_MS):
            self.shoot()
        self.shoot(hold)

    def glide(self, x: float, y: float, frames: int = 8) -> None:
        (x0, y0), self.at = self.at, (x, y)
        for frame in range(1, frames + 1):
            share = 1 - (1 - frame / frames) ** 2
            self.page.mouse.move(x0 + (x - x0) * share, y0 + (y - y0) * share)
            self.shoot()

    def drag(self, move: Move) -> None:
        x, y = self.board.grip(move.source, move.count)
        self.glide(x, y, frames=6)
        self.page.mouse.down()
        self.glide(self.board.spot(move.target)[0], self.board.grip(move.target)[1] + 30)
        self.shoot(200)
        self.page.mouse.up()

    def press(self, button: Locator) -> None:
        box = button.bounding_box()
        assert box is not None
        self.glide(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        button.click()

    def hold(self, ms: int) -> None:
        """One long frame, after everything has come to rest."""
        self.page.wait_for_timeout(500)
        self.board.root.evaluate(STEP, 60_000)
        self.shoot(ms)

    def save(self, path: Path) -> None:
        pictures, durations = zip(*self.frames, strict=True)
        stills = [picture for picture, ms in self.frames if ms > 1000]
        width, height = stills[0].size
        sample = Image.new("RGB", (width, height * len(stills)))
        for number, still in enumerate(stills):
            sample.paste(still, (0, height * number))
        palette = palette_of(sample, 112)
        first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def film_play(notebook: Notebook, game: Game, moves: list[Move]) -> Camera:
    page = notebook.page
    notebook.run(
        f"from spider_widget import *\ngame = Game.from_json({json.dumps(game.to_json())})"
    )
    page.add_style_tag(content=".jp-OutputArea-output { max-height: 560px }")
    notebook.run_cell("SpiderWidget(game)")
    board = notebook.board()
    board.rest()
    page.evaluate(POINTER)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    camera = Camera(board, page.locator(".jp-WindowedPanel-outer").bounding_box())
    board.rest = lambda: None  # the clock has been stopped
    camera.shoot(700)
    for move in moves:
        camera.drag(move)
        game.play(move)
        board.expect(game)
        camera.settle()
    camera.press(board.button("Hint"))
    board.status.get_by_text("Hint").wait_for()
    camera.settle(900)
    page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
    camera.shoot(900)
    notebook.command("notebook:run-cell")
    hint = game.hint()
    assert hint is not None
    game.play(hint.move)
    board.expect(game)
    camera.settle(1500)
    return camera


def film_review(notebook: Notebook, camera: Camera) -> None:
    game = lost_game()
    notebook.run(f"game = Game.from_json({game.to_json()!r})")
    notebook.run_cell("SpiderWidget(game)")
    camera.board.expect(game)
    to_the_top(camera)
    camera.hold(1200)
    camera.press(camera.board.button("How did I play?"))
    camera.board = review = review_on(notebook.page)
    worst = worst_mistake(review)
    camera.hold(1800)
    camera.press(worst)
    review.button("Show a better plan").wait_for()
    camera.hold(3500)


def film_lesson(notebook: Notebook, camera: Camera) -> None:
    lesson = Course.builtin().lessons[0]
    notebook.run_cell("Tutorial()")
    notebook.page.get_by_text(lesson.title).first.wait_for()
    camera.board = board = notebook.board()
    board.rest = lambda: None
    to_the_top(camera)
    camera.hold(2000)
    for move in lesson.solution:
        camera.drag(Move.parse(str(move)))
    board.button("Next lesson").wait_for()
    camera.hold(2500)


def to_the_top(camera: Camera) -> None:
    camera.page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")


def main() -> None:
    record = next(record for record in WON_GAMES if record["suits"] == 2)
    game = Game(record["suits"], record["seed"])
    game.play(record["moves"])
    first_run = next(row["number"] for row in game.to_records() if row["runs"])
    moves = list(game.moves[first_run - MOVES_BY_HAND : first_run])
    game.seek(first_run - MOVES_BY_HAND)
    played = Game(game.suits, game.seed)
    played.play(game.moves)
    with (
        tempfile.TemporaryDirectory() as folder,
        hosts.chromium() as browser,
        hosts.jupyter(Path(folder)) as server,
    ):
        page = browser.new_page(viewport={"width": 1130, "height": 800})
        name = write_notebook(server.folder, ["", "game.play(game.hint().move)"])
        notebook = Notebook(page, server).open(name)
        camera = film_play(notebook, played, moves)
        notebook.page.evaluate(f"{PANEL}.model.sharedModel.deleteCell(1)")
        film_review(notebook, camera)
        film_lesson(notebook, camera)
        camera.save(ROOT / "docs" / "play.gif")


if __name__ == "__main__":
    main()
