"""The board in JupyterLab: frame rate, time to confirm a move, a burst of moves, and size."""

import statistics
import tempfile
import time
from pathlib import Path

from spider_widget import Game
from tests.browser import hosts
from tests.browser.notebook import KERNEL, Notebook, write_notebook
from tests.browser.test_faults import BURST
from tests.support import RANKS, ROOT, WON_GAMES

RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const note = time => window.frameTimes && frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""
RECORD_CONFIRMATIONS = """board => {
    window.waits = [];
    const moves = board.querySelector("[data-moves]");
    let since, before;
    const drop = () => { [since, before] = [performance.now(), moves.textContent] };
    board.addEventListener("pointerup", drop, true);
    new MutationObserver(() => {
        if (moves.textContent === before || since === undefined) return;
        waits.push(performance.now() - since);
        since = undefined;
    }).observe(moves, { childList: true });
}"""
BARE_ROUND_TRIP = f"""async () => {{
    const start = performance.now();
    await {KERNEL}.requestKernelInfo();
    return performance.now() - start;
}}"""


def drag(lab: Notebook) -> None:
    cards = [rank + suit for suit in "SHDC" * 2 for rank in reversed(RANKS)]
    rest = [f"{n + 1}: {' '.join(cards[12:][n::9])}" for n in range(9)]
    board, _ = lab.show_position(";".join([f"0: {' '.join(cards[:12])}", *rest]))
    board.lift(0, count=12)
    left, right = board.spot(0), board.spot(9)
    lab.page.evaluate(RECORD_FRAMES)
    for end in [right, left] * 3:
        lab.page.mouse.move(*end, steps=100)
    times = lab.page.evaluate("() => { const all = frameTimes; frameTimes = null; return all }")
    lab.page.mouse.up()
    rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
    print(f"dragging 12 cards with 104 face up: {rate:.1f} frames a second")


def confirm(lab: Notebook, options: str = "") -> None:
    record = WON_GAMES[2]
    board, twin = lab.show_deal(record["suits"], record["seed"], options)
    board.root.evaluate(RECORD_CONFIRMATIONS)
    bare = []
    for move in record["moves"].split():
        board.play(move)
        twin.play(move)
        time.sleep(0.3)  # asking the page now would take processor time from what is measured
        board.rest()
        bare.append(lab.page.evaluate(BARE_ROUND_TRIP))
    board.expect(twin)
    for name, waits in [
        ("drop to confirmation", lab.page.evaluate("waits")),
        ("bare request", bare),
    ]:
        median, p95 = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        print(f"{name}, {len(waits)} times: median {median:.0f} ms, 95th percentile {p95:.0f} ms")


def burst(lab: Notebook) -> None:
    twin = Game(4, 1)
    exec(BURST, {"game": twin})
    board, _ = lab.show_deal(4, 1)
    start = time.perf_counter()
    lab.run(BURST)
    board.expect(twin)
    print(f"20,000 scripted moves shown after {time.perf_counter() - start:.1f} s")


def main() -> None:
    size = sum(path.stat().st_size for path in (ROOT / "spider_widget/ui/static").iterdir())
    print(f"bundle, with styles and art: {size / 1000:.0f} KB")
    with (
        tempfile.TemporaryDirectory() as folder,
        hosts.jupyter(Path(folder)) as server,
        hosts.chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        lab = Notebook(page, server).open(write_notebook(server.folder, [""]))
        for measure in (drag, burst, confirm):
            measure(lab)
        print("with the meter and the coach:")
        lab.run("advise(game)")  # loads the expert
        confirm(lab, "show_chance=True, coach=True")


if __name__ == "__main__":
    main()
