"""How long a journal of 10,000 games takes to open, and what recording costs a move."""

import statistics
import tempfile
import time
from pathlib import Path

from spider_widget import Game, Journal, autoplay, bots
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.engine.game.game import store_of
from spider_widget.journal import table
from spider_widget.journal.memory import Memory
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.records import Effort, Record

GAMES = 10_000
DEALS = 20
ROUNDS = 9


class Board:
    def __init__(self, path):
        self.game = Game(2, DEALS)
        self.recorder = Recorder(self.game, Memory())
        self.recorder.keep_in(Journal(path))
        self.on_change = self.recorder.on_change
        store_of(self.game).listen(self)

    def move_and_flush(self):
        self.game.undo()
        with store_of(self.game).changed_by(Author(Actor.HAND)):
            self.game.deal()
        self.recorder.flush()


def fill(path):
    """Whole games by `greedy`, each many times over. Returns their mean length."""
    games = [Game(2, seed) for seed in range(DEALS)]
    for game in games:
        autoplay(game, bots.greedy)
    with table.opened(path, write=True) as rows:
        for number in range(GAMES):
            history = store_of(games[number % DEALS]).history
            rows.put(Record.new(history, "person", Effort()), None)
    return statistics.mean(len(game.moves) for game in games)


def median_seconds(work):
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def shuffle_back_and_forth(game):
    for _ in range(500):
        game.undo()
        game.deal()


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spider.db")
        length = fill(path)
        print(f"{GAMES:,} games of {length:.0f} moves: {path.stat().st_size / 1e6:.1f} MB")
        board, bare = Board(path), Game(2, DEALS)
        for name, work in {
            "open, and to_records()": lambda: Journal(path).to_records(),
            "open, and stats(2)": lambda: Journal(path).stats(2),
            "open, and load(id)": lambda: Journal(path).load(GAMES // 2),
            "a board opens it, with its statistics": lambda: Board(path).recorder.stats(2),
            "an open board's statistics": lambda: board.recorder.stats(2),
            "a move, written to the disk": board.move_and_flush,
            "1,000 changes, recorded": lambda: shuffle_back_and_forth(board.game),
            "1,000 changes, with no board": lambda: shuffle_back_and_forth(bare),
        }.items():
            print(f"{name}: {median_seconds(work) * 1000:.1f} ms")
        board.recorder.close()


if __name__ == "__main__":
    main()
