"""How a board's use of its journal grows with the journal, and what recording costs a move."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from spider_widget import Game, Journal, SpiderWidget, autoplay, bots
from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.movers import Actor
from spider_widget.journal import games, takeover
from spider_widget.journal.database import Database, FileDatabase
from spider_widget.journal.records import Effort, Record
from tests.ui.conftest import Page

SIZES = (100, 100_000)
DEALS = 20
ROUNDS = 9


def fill(path: Path, size: int) -> None:
    """Whole games by `greedy`, taken for a person's, each many times over under another seed."""
    memory = Database()
    for seed in range(DEALS):
        autoplay(game := Game(2, seed), bots.greedy)
        history = store_of(game).history._replace(movers=((0, Actor.HAND),))
        memory.write(games.add, Record.new(history, Effort()))
    rows = memory.read(takeover.copy_games, "1").games

    def add_all(tables: Connection) -> None:
        for n in range(size):
            about = {"key": str(n), "started": n, "updated": n, "seed": str(n)}
            games.insert(tables, rows[n % DEALS] | about)

    FileDatabase(path).write_or_raise(add_all)


def median_seconds(work: Callable[[], object], first: Callable[[], object] = list) -> float:
    times = []
    for _ in range(ROUNDS):
        first()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def back_and_forth(game: Game) -> None:
    for _ in range(500):
        game.undo()
        game.deal()


def measure(folder: str, size: int) -> dict[str, float]:
    path, numbers = Path(folder, f"{size}.db"), count()
    fill(path, size)
    print(f"{size:,} games: {path.stat().st_size / 1e6:.1f} MB")
    copies = iter([shutil.copy(path, Path(folder, f"{size}-{n}.db")) for n in range(ROUNDS)])
    page, bare = Page(SpiderWidget(suits=2, seed=10**9, journal=path)), Game(2, 10**9)
    page.press("deal")

    def write_elsewhere() -> None:
        page.press("undo")
        FileDatabase(path).write_or_raise(lambda x: games.note_help(x, str(next(numbers))))

    found = {
        "a board opens": median_seconds(lambda: SpiderWidget(journal=next(copies)).close()),
        "a move by hand, written, after another kernel's write": median_seconds(
            lambda: page.press("deal"), write_elsewhere
        ),
        "My games, with its statistics": median_seconds(lambda: page.press("list_games", limit=20)),
        "Journal(path).to_records()": median_seconds(lambda: Journal(path).to_records()),
        "1,000 changes from a cell": median_seconds(lambda: back_and_forth(page.widget.game)),
        "the same with no board": median_seconds(lambda: back_and_forth(bare)),
    }
    page.widget.close()
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(folder, size) for size in SIZES)
    for name in small:
        print(f"{name}: {small[name] * 1000:.1f} ms and {large[name] * 1000:.1f} ms")


if __name__ == "__main__":
    main()
