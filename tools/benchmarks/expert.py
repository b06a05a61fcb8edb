"""Measures the expert: its wins, its CPU time for a game and for a decision, and its plans' length.

python -m tools.benchmarks.expert --suits 4 --games 1000 --effort 1

With --luck it also gives the wins less the luck of the cards. That has the same mean and about half
the noise, so it is the figure by which to compare two experts. It gives the network's chance at
each deal too, less the luck so far, which shows where in the game one of them draws ahead.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence

from joblib import Parallel, delayed

from spider_widget import Game, Move, Report, View, autoplay, bots
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.expert.rollouts import roll_out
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
    texts = list(map(chance_games.text, plans))
    lucks = chance_games.lucks(suits, seed, ("", texts, won)) if with_luck else []
    earned = earnings(Game(suits, seed), texts, lucks) if with_luck else []
    costs = {"seconds": seconds, "lengths": list(map(len, plans))}
    return {"won": won, "earned": earned, "outcome": outcome, **costs}


def earnings(game: Game, plans: list[str], lucks: list[float]) -> list[float]:
    """The chance at each deal, and then the result, each less the luck so far."""
    found, deals = [], game.view.deals_left
    for number, plan in enumerate(plans):
        *moves, last = plan.split()
        game.play(moves)
        if last == "deal":
            table, unseen = visible_state(game.view), unseen_codes(game.view)
            chances = roll_out(table, True, unseen, 1, range(chance_games.LUCK_SAMPLES))
            found.append(statistics.fmean(chances) - sum(lucks[:number]))
        game.play(last)
    return found + [(game.status == "won") - sum(lucks)] * (deals + 1 - len(found))


def mean_text(shares: Sequence[float]) -> str:
    error = 1.96 * statistics.pstdev(shares) / len(shares) ** 0.5
    return f"{statistics.fmean(shares):.1%} ± {error:.1%}"


def measure(suits: int, seeds: range, effort: float, jobs: int, with_luck: bool) -> None:
    games = Parallel(jobs)(delayed(play)(suits, seed, effort, with_luck) for seed in seeds)
    seconds = [each for game in games for each in game["seconds"]]
    lengths = [each for game in games for each in game["lengths"]]
    wins = [sum(game["lengths"]) for game in games if game["won"]] or [0]
    print(f"{suits} suits, effort {effort:g}, seeds {seeds[0]} to {seeds[-1]}")
    print(" ", Report(tuple(games), interrupted=False))
    if with_luck:
        *at_deals, at_end = map(mean_text, zip(*(game["earned"] for game in games), strict=True))
        print(f"  less luck: {at_end}; at each deal: {', '.join(at_deals)}")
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
    parser.add_argument("--luck", action="store_true", help="which takes a little longer")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.games)
    for suits in options.suits:
        for effort in options.effort:
            measure(suits, seeds, effort, options.jobs, options.luck)


if __name__ == "__main__":
    main()
