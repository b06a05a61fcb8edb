"""How long a journal of 10,000 games takes to open, and what recording costs a move."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from spider_widget import Game, Journal, Stats, autoplay, bots
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.engine.game.game import store_of
from spider_widget.journal import table
from spider_widget.journal.memory import Memory
from spider_widget.journal.records import Effort, Record
from spider_widget.journal.stats import counted, stats_of
from spider_widget.ui.core.shared_game import SharedGame

GAMES = 10_000
DEALS = 20
ROUNDS = 9


class Board:
    def __init__(self, path: Path | str) -> None:
        self.game = Game(2, DEALS)
        self._shared = SharedGame(self.game, Memory(), lambda: True)
        self.saver = self._shared.saver
        self._journal = self.saver.keep_in(Journal(path).path)

    def stats(self) -> Stats:
        return stats_of(counted(self._shared.recorder.archive.counted(self._journal), 2))

    def move_and_save(self) -> None:
        self.game.undo()
        store_of(self.game).act(Author(Actor.HAND), self.game.deal)
        self.saver.save()


def fill(path: Path) -> float:
    """Whole games by `greedy`, each many times over. Returns their mean length."""
    games = [Game(2, seed) for seed in range(DEALS)]
    for game in games:
        autoplay(game, bots.greedy)
    with table.opened(path, write=True) as rows:
        for number in range(GAMES):
            history = store_of(games[number % DEALS]).history
            rows.put(Record.new(history, "person", Effort()), None)
    return statistics.mean(len(game.moves) for game in games)


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def shuffle_back_and_forth(game: Game) -> None:
    for _ in range(500):
        game.undo()
        game.deal()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spider.db")
        length = fill(path)
        print(f"{GAMES:,} games of {length:.0f} moves: {path.stat().st_size / 1e6:.1f} MB")
        # Boards with one file share what they have read of it.
        copies = iter([shutil.copy(path, Path(folder, f"{n}.db")) for n in range(ROUNDS)])
        board, bare = Board(path), Game(2, DEALS)
        cases: dict[str, Callable[[], object]] = {
            "open, and to_records()": lambda: Journal(path).to_records(),
            "open, and stats(2)": lambda: Journal(path).stats(2),
            "open, and load(id)": lambda: Journal(path).load(GAMES // 2),
            "a board opens it, with its statistics": lambda: Board(next(copies)).stats(),
            "an open board's statistics": board.stats,
            "a move, written to the disk": board.move_and_save,
            "1,000 changes, recorded": lambda: shuffle_back_and_forth(board.game),
            "1,000 changes, with no board": lambda: shuffle_back_and_forth(bare),
        }
        for name, work in cases.items():
            print(f"{name}: {median_seconds(work) * 1000:.1f} ms")
        board.saver.close()


if __name__ == "__main__":
    main()
