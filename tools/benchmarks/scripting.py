"""The speed of `evaluate` on two cores, of a report's moves as rows, and of long saves."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec

from spider_widget import Game, bots, evaluate

GAMES = 40
ROUNDS = 7

P = ParamSpec("P")


def seconds(function: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def main() -> None:
    ratios = []
    for _ in range(ROUNDS):
        one, two = (
            seconds(evaluate, bots.greedy, seeds=range(GAMES), n_jobs=n, progress=False)
            for n in (1, 2)
        )
        ratios.append(one / two)
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"evaluate: {statistics.median(ratios):.2f} times faster on two cores ({spread})")

    report = evaluate(bots.greedy, seeds=range(1000), n_jobs=-1, progress=False)
    moves = sum(row["move_count"] for row in report.to_records())
    taken = statistics.median(seconds(report.to_move_records) for _ in range(ROUNDS))
    print(f"to_move_records: {taken:.2f} s for {moves:,} moves of {report.games:,} games")
    print(f"  or {taken * 150_000 / moves:.2f} s at 150 moves a game")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        for length in (10_000, 100_000, 1_000_000):
            game = Game.from_position("0: 9S 8S\n1: 9H")
            game.play(["0>1", "1>0"] * (length // 2))
            saving, loading = seconds(game.save, path), seconds(Game.load, path)
            print(f"{length:,} moves: saved in {saving:.3f} s, loaded in {loading:.2f} s")


if __name__ == "__main__":
    main()
