"""Checked random play beside python-chess, and the memory that history takes."""

import random
import statistics
import time
import tracemalloc
from collections.abc import Callable

import chess

from spider_widget import Game

MOVES = 5_000
LONGEST_GAME = 300
ROUNDS = 41


def play_spider(rng: random.Random, finished: list[Game] | None = None) -> int:
    played = 0
    while played < MOVES:
        game = Game(suits=4, seed=rng.randrange(10**6))
        for _ in range(LONGEST_GAME):
            if not (legal := game.legal_moves()):
                break
            game.play(rng.choice(legal))
            played += 1
        if finished is not None:
            finished.append(game)
    return played


def play_chess(rng: random.Random) -> int:
    played = 0
    while played < MOVES:
        board = chess.Board()
        for _ in range(LONGEST_GAME):
            if not (legal := list(board.legal_moves)):
                break
            board.push(rng.choice(legal))
            played += 1
    return played


def rate(play: Callable[[random.Random], int], seed: int) -> float:
    start = time.perf_counter()
    return play(random.Random(seed)) / (time.perf_counter() - start)


def main() -> None:
    rounds = [(rate(play_spider, seed), rate(play_chess, seed)) for seed in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Spider Widget: {ours:,.0f} moves a second")
    print(f"python-chess {chess.__version__}: {theirs:,.0f} moves a second")
    print(f"ratio: {ours / theirs:.1f}")

    tracemalloc.start()
    finished: list[Game] = []
    played = play_spider(random.Random(0), finished)
    print(f"history: {tracemalloc.get_traced_memory()[0] / played:,.0f} bytes a move")


if __name__ == "__main__":
    main()
