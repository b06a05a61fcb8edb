"""How often following the hints wins, and how long a hint takes."""

import statistics
import time

from spider_widget import Game

SEEDS = range(500)


def follow_hints(game: Game, seconds: list[float]) -> bool:
    while True:
        start = time.perf_counter()
        hint = game.hint()
        seconds.append(time.perf_counter() - start)
        if hint is None:
            return game.status == "won"
        game.play(hint.move)


def main() -> None:
    for suits in (1, 2, 4):
        seconds: list[float] = []
        wins = sum(follow_hints(Game(suits, seed), seconds) for seed in SEEDS)
        mean, worst = statistics.mean(seconds), max(seconds)
        p99 = statistics.quantiles(seconds, n=100)[-1]
        print(
            f"suits={suits}: won {wins} of {len(SEEDS)}; a hint takes {mean * 1000:.1f} ms on "
            f"average, {p99 * 1000:.1f} ms at the 99th percentile, {worst * 1000:.1f} ms at most"
        )


if __name__ == "__main__":
    main()
