"""Measures the explanations of mistakes, on seeds that no tuning used.

python -m tools.benchmarks.mistakes --games 50
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spider_widget import Game, Move, View, analyze, bots
from spider_widget.analysis import chances
from spider_widget.analysis.decisions import decisions_in, judge
from spider_widget.analysis.explanations import explain
from spider_widget.engine.game.game import store_of
from tools.fitting.chance_games import decide

FIRST_SEED = 4_000_000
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
    shown: int
    """The length of the better plan, from the key move."""
    whole: int
    """The same, from the start of the decision."""
    experts: int
    stated_loss: float
    # On the fresh orders:
    loss: float
    won_back: float
    key_loss: float
    """What the key move lost by itself."""


def measured(suits: int, seed: int) -> tuple[float, list[Measured]]:
    """The seconds that a game's analysis takes, and its mistakes."""
    game, found = played(suits, seed), []
    began = time.perf_counter()
    analyze(game, progress=False)
    seconds = time.perf_counter() - began
    for judged in (judge(each, 1.0) for each in decisions_in(store_of(game).history)):
        if judged.verdict != "good":
            why, (_, view, moves) = explain(judged, 1.0), judged.decision
            lines = judged.best, moves, why.better, moves[: why.sound], moves[: why.sound + 1]
            best, made, better, before, after = (fresh_chance(view, line) for line in lines)
            lengths = len(why.plan), len(why.better), len(judged.best)
            losses = judged.loss, best - made, better - made, before - after
            found.append(Measured(why.kind, *lengths, *losses))
    return seconds, found


def fresh_chance(view: View, moves: Sequence[Move]) -> float:
    return chances.chance_after(view, chances.completed(view, moves, 1.0), FRESH_BATCHES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50, help="of two suits, and of four")
    options = parser.parse_args()
    # One game at a time, since `analyze` is timed and uses several cores.
    games = [measured(suits, FIRST_SEED + n) for n in range(options.games) for suits in (2, 4)]
    times, found = sorted(seconds for seconds, _ in games), [x for _, each in games for x in each]
    print(f"{len(found)} mistakes: {Counter(each.kind for each in found).most_common()}")
    for name in "shown", "whole", "experts":
        print(f"{name}: a median of {statistics.median(getattr(x, name) for x in found)} moves")
    shares = {
        "win back half of the fresh loss": [x.won_back >= x.loss / 2 for x in found],
        "win back half of the stated loss": [x.won_back >= x.stated_loss / 2 for x in found],
        "the expert's plan does that": [x.loss >= x.stated_loss / 2 for x in found],
        "the key move loses half of the fresh loss": [x.key_loss >= x.loss / 2 for x in found],
        "have a definite kind": [x.kind != "other" for x in found],
    }
    for name, holds in shares.items():
        print(f"{name}: {statistics.fmean(holds):.0%}")
    over = sum(each >= 10 for each in times)
    print(
        f"analyze: median {statistics.median(times):.1f} s, longest {times[-1]:.1f}, {over} over 10"
    )


if __name__ == "__main__":
    main()
