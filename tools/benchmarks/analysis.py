"""Shows whether the analysis tells the truth, on seeds that no fitting used.

python -m tools.benchmarks.analysis chances players blunders speed
"""

import argparse
import math
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import ParamSpec

from joblib import Parallel, delayed

from spider_widget import Game, advise, analyze, autoplay, bots
from spider_widget.analysis import calibration
from spider_widget.bots.runner import Bot
from spider_widget.engine.positions.exports import Row
from tools.fitting import chance_games

FIRST_SEED = 2_000_000
ENOUGH_GAMES = 100  # for a tenth of the range to count
PLAYERS: dict[str, Bot] = {
    "random_bot": bots.random_bot,
    "greedy": bots.greedy,
    "expert, effort 0.1": partial(bots.expert, effort=0.1),
    "expert": bots.expert,
    "expert, effort 3": partial(bots.expert, effort=3),
}
PLAYOUTS = 60  # of each plan of a blunder
PLAYOUT_BOT = partial(bots.expert, effort=0.05)

P = ParamSpec("P")


def mean_and_margin(values: list[float]) -> tuple[float, float]:
    """With the half width of its 95% interval."""
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / math.sqrt(len(values))


def chances(options: argparse.Namespace) -> None:
    seeds = range(options.first, options.first + (options.games or 500))
    for suits in options.suits:
        games = chance_games.cases(suits, seeds, options.jobs, options.cache)
        # Each case's error and later luck, by the tenth of its chance and then by its game
        tenths: dict[int, dict[int, list[tuple[float, float]]]]
        tenths, squares = defaultdict(lambda: defaultdict(list)), []
        for number, game in enumerate(games):
            for estimate, stage, won, later_luck in game:
                chance = calibration.corrected(estimate, stage)
                tenths[min(9, int(10 * chance))][number].append((won - chance, later_luck))
                squares.append((won - chance) ** 2)
        print(f"{suits} suits: Brier {statistics.fmean(squares):.3f}. Won less stated:")
        for tenth, by_game in sorted(tenths.items()):
            plain = [[error for error, _ in game] for game in by_game.values()]
            adjusted = [[error - luck for error, luck in game] for game in by_game.values()]
            remark = " (too few)" if len(by_game) < ENOUGH_GAMES else ""
            print(
                f"  from {10 * tenth}%: {in_points(plain)}, or less the later luck "
                f"{in_points(adjusted)}, in {len(by_game)} games{remark}",
                flush=True,
            )


def in_points(by_game: list[list[float]]) -> str:
    """The mean and its 95% interval, which allows for the cases of a game sharing its result."""
    cases = sum(map(len, by_game))
    error = sum(map(sum, by_game)) / cases
    margin = 1.96 * math.hypot(*(sum(each) - error * len(each) for each in by_game)) / cases
    return f"{100 * error:+.1f} ± {100 * margin:.1f}"


def analysed(name: str, suits: int, seed: int) -> tuple[Game, list[Row]]:
    game = Game(suits, seed)
    autoplay(game, PLAYERS[name])
    return game, analyze(game, progress=False).to_records()


def players(options: argparse.Namespace) -> None:
    seeds = range(options.first, options.first + (options.games or 40))
    for suits in options.suits:
        for name in options.players:
            found = Parallel(options.jobs)(delayed(analysed)(name, suits, seed) for seed in seeds)
            games = [rows for _, rows in found]
            rows = [row for game in games for row in game]
            loss, luck = (
                mean_and_margin([100 * sum(row[key] for row in game) for game in games])
                for key in ("loss", "luck")
            )
            print(
                f"{suits} suits, {name}: loss {loss[0]:.1f} ± {loss[1]:.1f} a game and "
                f"{100 * statistics.fmean(row['loss'] for row in rows):.2f} a decision, luck "
                f"{luck[0]:+.1f} ± {luck[1]:.1f}, {dict(Counter(row['verdict'] for row in rows))}, "
                f"{in_doubt(games)}",
                flush=True,
            )


def in_doubt(games: list[list[Row]]) -> str:
    """The quartiles of the figure that gives the level of play, over games that get one."""
    losses = [[row["loss"] for row in rows if 0.05 < row["win_chance"] < 0.95] for rows in games]
    means = [100 * statistics.fmean(each) for each in losses if len(each) >= 5]
    if len(means) < 2:
        return "too few games in doubt"
    quartiles = ", ".join(f"{each:.2f}" for each in statistics.quantiles(means, method="inclusive"))
    return f"loss a decision in doubt, in {len(means)} games: {quartiles}"


def played_out(suits: int, seed: int) -> tuple[float, float, float] | None:
    """For one of the blunders in a game of a careless `greedy`: its loss, and each plan's wins."""
    game, draw = Game(suits, seed), random.Random(seed)
    while game.status == "playing":
        before = len(game.moves)
        chance_games.decide(game, bots.random_bot if draw.random() < 0.1 else bots.greedy)
        if len(game.moves) == before:
            break
    rows = [r for r in analyze(game, progress=False).to_records() if r["verdict"] == "blunder"]
    if not rows:
        return None
    row, wins = draw.choice(rows), Counter[str]()
    game.seek(row["position"])
    for _ in range(PLAYOUTS):
        guess = game.view.sample(draw)
        for plan in ("best", "played"):
            playout = Game.from_position(guess)
            playout.play(row[plan])
            wins[plan] += autoplay(playout, PLAYOUT_BOT) == "won"
    return row["loss"], wins["best"] / PLAYOUTS, wins["played"] / PLAYOUTS


def blunders(options: argparse.Namespace) -> None:
    seeds = range(options.first, options.first + (options.games or 20))
    for suits in options.suits:
        found = Parallel(options.jobs)(delayed(played_out)(suits, seed) for seed in seeds)
        found = list(filter(None, found))
        print(
            f"{suits} suits: the suggested plan is ahead in "
            f"{sum(best > played for _, best, played in found)} of {len(found)} blunders; stated "
            f"loss {statistics.fmean(100 * loss for loss, _, _ in found):.0f}, played out "
            f"{statistics.fmean(100 * (best - played) for _, best, played in found):.0f}",
            flush=True,
        )


def seconds(function: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> float:
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def speed(options: argparse.Namespace) -> None:
    """On whole games that differ from the expert's, and with nothing cached."""
    seeds = range(options.first, options.first + (options.games or 10))
    for suits in options.suits:
        analyses, advice = [], []
        for seed in seeds:
            game, other = Game(suits, seed), Game(suits, seed + len(seeds))
            autoplay(game, PLAYOUT_BOT)
            analyses.append(seconds(analyze, game, progress=False))
            while other.status == "playing" and (plan := PLAYOUT_BOT(other.view)):
                if len(other.moves) % 4 == 0:
                    advice.append(seconds(advise, other))
                other.play(plan)
        print(
            f"{suits} suits: analyze {statistics.median(analyses):.1f} s (longest "
            f"{max(analyses):.1f}), advise {statistics.median(advice):.2f} s ({max(advice):.2f})",
            flush=True,
        )


def main() -> None:
    parts = {part.__name__: part for part in (chances, players, blunders, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=PLAYERS)
    parser.add_argument("--games", type=int, help="each part has its own default")
    parser.add_argument("--first", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cache", help="a folder that keeps the games of this expert")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options)


if __name__ == "__main__":
    main()
