"""Measures the expert: its wins, its CPU time for a game and for a decision, and its plans' length.

python -m tools.benchmarks.expert --suits 4 --games 1000 --effort 1

With --luck it also gives the wins less the luck of the cards. That has the same mean and about half
the noise, so it is the figure by which to compare two experts.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence

from joblib import Parallel, delayed

from spider_widget import Game, Move, Report, View, autoplay, bots
from spider_widget.engine.positions.exports import Row
from tools.fitting import chance_games


def play(suits: int, seed: int, effort: float, with_luck: bool) -> Row:
    game, seconds = Game(suits, seed), []
    plans: list[Sequence[Move]] = []
    bots.expert(game.view, 0.01)  # loading is not a decision

    def timed(view: View) -> Sequence[Move] | None:
        began = time.process_time()
        plan = bots.expert(view, effort)
        seconds.append(time.process_time() - began)
        plans.extend([plan] if plan else [])
        return plan

    outcome = autoplay(game, timed)
    won = outcome == "won"
    played = "", list(map(chance_games.text, plans)), won
    luck = sum(chance_games.lucks(suits, seed, played)) if with_luck else 0
    lengths = list(map(len, plans))
    return {"won": won, "luck": luck, "outcome": outcome, "seconds": seconds, "lengths": lengths}


def measure(suits: int, seeds: range, effort: float, jobs: int, with_luck: bool) -> None:
    games = Parallel(jobs)(delayed(play)(suits, seed, effort, with_luck) for seed in seeds)
    seconds = [each for game in games for each in game["seconds"]]
    lengths = [each for game in games for each in game["lengths"]]
    wins = [sum(game["lengths"]) for game in games if game["won"]] or [0]
    print(f"{suits} suits, effort {effort:g}, seeds {seeds[0]} to {seeds[-1]}")
    print(" ", Report(tuple(games), interrupted=False))
    if with_luck:
        earned = [game["won"] - game["luck"] for game in games]
        error = 1.96 * statistics.pstdev(earned) / len(games) ** 0.5
        print(f"  less luck: {statistics.fmean(earned):.1%} ± {error:.1%}")
    print(" ", dict(Counter(game["outcome"].value for game in games)))
    print(
        f"  CPU: {sum(seconds) / len(games):.2f} s a game; for a decision, 99th percentile "
        f"{statistics.quantiles(seconds, n=100)[-1]:.3f} s, longest {max(seconds):.3f} s"
    )
    print(
        f"  moves: median {statistics.median(wins):.0f} in a win; in a plan, median "
        f"{statistics.median(lengths):.0f}, longest {max(lengths)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--effort", type=float, nargs="+", default=[1])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--luck", action="store_true", help="which takes a third longer")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.games)
    for suits in options.suits:
        for effort in options.effort:
            measure(suits, seeds, effort, options.jobs, options.luck)


if __name__ == "__main__":
    main()
