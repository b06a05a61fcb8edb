"""Measures the explanations of mistakes, on seeds that no tuning used.

python -m tools.benchmarks.mistakes
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spider_widget import Game, Move, View, advise, analyze, bots
from spider_widget.analysis import chances
from spider_widget.engine.hints.ideas import LONG, steps_in
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import as_moves
from tools.fitting.chance_games import decide

FIRST_SEED = 5_000_000
OTHER_EFFORT = 2
FRESH_BATCHES = range(20, 26)
"""96 orders of the unseen cards, which the analysis never uses."""
SLIPS = 0.08
MOST_MOVES = 2000


def played(suits: int, seed: int) -> Game:
    """By `greedy` or a weak expert in turn, either of which now and then makes any legal move."""
    game, draw = Game(suits, seed), random.Random(seed)

    def player(view: View) -> Move | tuple[Move, ...] | None:
        if len(game.moves) >= MOST_MOVES:  # plans that are cut short can go round in circles
            return None
        plan = bots.expert(view, 0.02) if seed % 3 == 0 else bots.greedy(view)
        if plan and draw.random() < SLIPS:
            return draw.choice(view.legal_moves())
        return plan[:4] if isinstance(plan, tuple) else plan

    while game.status == "playing":
        before = len(game.moves)
        decide(game, player)
        if len(game.moves) == before:
            break
    return game


class Measured(NamedTuple):
    kind: str
    principle: str | None
    length: int
    """Of the better plan, from the key move."""
    aims: int
    stated: tuple[float, float]
    """The chances before the key move, and after it."""
    advised: tuple[float, float]
    """The same from `advise`, at another effort, so that its noise is not the very same."""
    is_worse: bool
    """Whether `advise` rates the key move below the better plan."""
    # On the fresh orders:
    key_loss: float
    won_back: float


def measured(suits: int, seed: int) -> tuple[float, list[Measured]]:
    """The seconds that a game's analysis takes, and its mistakes."""
    game, found = played(suits, seed), []
    began = time.perf_counter()
    rows = analyze(game, progress=False).to_records()
    seconds = time.perf_counter() - began
    for row in (row for row in rows if row["key_move"]):
        sound = row["key_move"] - 1 - row["position"]
        key, plan = as_moves(row["played"])[sound], as_moves(row["better"])[sound:]
        game.seek(row["key_move"] - 1)
        view, advice = game.view, advise(game, plans=[key, plan])
        blamed, better = (each.win_chance for each in advice.yours)
        assert (advice.win_chance, blamed) == (row["chance_before"], row["chance_after"])
        deeper = advise(game, OTHER_EFFORT, plans=[key])
        best, made, instead = (fresh_chance(view, line) for line in ([], [key], plan))
        found.append(
            Measured(
                row["kind"],
                row["principle"],
                len(plan),
                len(steps_in(visible_state(view), plan)),
                (row["chance_before"], row["chance_after"]),
                (deeper.win_chance, deeper.yours[0].win_chance),
                blamed < better,
                best - made,
                instead - made,
            )
        )
    return seconds, found


def fresh_chance(view: View, moves: Sequence[Move]) -> float:
    return chances.chance_after(view, chances.completed(view, moves, 1.0), FRESH_BATCHES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--decisions", type=int, default=200, help="how many marked ones to find")
    options, times, found = parser.parse_args(), list[float](), list[Measured]()
    # One game at a time, since `analyze` is timed and uses several cores.
    while len(found) < options.decisions:
        seconds, more = measured(2 + 2 * (len(times) % 2), FIRST_SEED + len(times) // 2)
        times.append(seconds)
        found += more
    print(f"{len(found)} mistakes in {len(times)} games: {Counter(x.kind for x in found)}")
    print(f"the better plan has a median of {statistics.median(x.length for x in found)} moves")
    gaps = [abs(a - b) for x in found for a, b in zip(x.stated, x.advised, strict=True)]
    shares = {
        "figures within 5 points of advise at the other effort": [gap <= 0.05 for gap in gaps],
        "advise rates the blamed move below the better plan": [x.is_worse for x in found],
        "so do the fresh orders": [x.won_back > 0 for x in found],
        "the key move loses half of what is stated, on those": [
            x.key_loss >= (x.stated[0] - x.stated[1]) / 2 for x in found
        ],
        "the plan wins back half of that loss": [x.won_back >= x.key_loss / 2 for x in found],
        "have a definite kind": [x.kind != "other" for x in found],
        "have a principle": [x.principle is not None for x in found],
        "long plans with 2 to 4 aims": [2 <= x.aims <= 4 for x in found if x.length > LONG],
    }
    for name, holds in shares.items():
        print(f"{name}: {sum(holds)} of {len(holds)}, {statistics.fmean(holds):.0%}")
    print(f"analyze: median {statistics.median(times):.1f} s, longest {max(times):.1f}")


if __name__ == "__main__":
    main()
