"""Games in which to compare stated chances with what happens.

The expert plays each to its end. Half begin with weaker play, so that there are the untidy and the
nearly lost positions that people reach, which the expert alone seldom does.
"""

import random
import statistics
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from joblib import Memory, Parallel, delayed

from spider_widget import Game, Move, View, bots
from spider_widget.analysis import calibration, chances
from spider_widget.analysis.endings import ending_of
from spider_widget.bots.runner import Bot
from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.expert.rollouts import roll_out

MOST_WEAK_DECISIONS = 30
LUCK_SAMPLES = 12

PlayedGame: TypeAlias = tuple[str, list[str], bool]
"""The weak player's moves, each of the expert's plans, and whether the game was won."""


def play(suits: int, seed: int) -> PlayedGame:
    game, draw = Game(suits, seed), random.Random(seed)
    if seed % 2:
        carelessness = draw.random() / suits
        for _ in range(draw.randint(1, MOST_WEAK_DECISIONS)):
            decide(game, bots.random_bot if draw.random() < carelessness else bots.greedy)
    opening, plans = text(game.moves), []
    while game.status == "playing" and (plan := bots.expert(game.view)):
        game.play(plan)
        plans.append(text(plan))
    return opening, plans, game.status == "won"


def decide(game: Game, bot: Bot) -> None:
    """Lets the bot play until a card shows, or it resigns."""
    hidden = len(game.view.unseen)
    while len(game.view.unseen) == hidden and game.status == "playing" and (plan := bot(game.view)):
        game.play(plan)


def text(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def estimates(suits: int, seed: int, game: PlayedGame) -> list[tuple[float, calibration.Stage]]:
    """For every other plan of the expert's: the estimate before its correction, and the stage."""
    opening, plans, _ = game
    bots.expert(Game().view, 0.01)  # loads it
    replay, found = Game(suits, seed), []
    replay.play(opening)
    for number, plan in enumerate(plans):
        view, played = replay.view, len(replay.moves)
        replay.play(plan)
        ending = ending_of(visible_state(view), replay.moves[played:])
        if number % 2 == 0 and ending.shows_cards:
            found.append((chances.first_estimate(view, ending, 1), calibration.stage_of(view)))
    return found


def quick_value(view: View) -> float:
    """The network's estimate, after one small search."""
    return roll_out(visible_state(view), False, unseen_codes(view), 1, range(1))[0]


def lucks(suits: int, seed: int, game: PlayedGame) -> list[float]:
    """For each plan, how much better its cards were than cards drawn at random.

    The true cards are one more random draw, so this averages exactly zero, however poor the value.
    """
    opening, plans, _ = game
    replay, draw, found = Game(suits, seed), random.Random(seed), []
    replay.play(opening)
    for plan in plans:
        *moves, last = plan.split()
        replay.play(moves)
        before = replay.view
        replay.play(last)
        luck = 0.0
        # With more cards hidden than a move can show, each draw leaves some to search with.
        if len(before.unseen) > (12 if last == "deal" else 2) and before.reveals(last):
            draws = (before.sample(draw).after(last).view for _ in range(LUCK_SAMPLES))
            luck = quick_value(replay.view) - statistics.fmean(map(quick_value, draws))
        found.append(luck)
    return found


class Case(NamedTuple):
    estimate: float
    stage: calibration.Stage
    won: bool
    later_luck: float
    """Taking this from `won` keeps the mean, and removes most of the noise."""


def cases(
    suits: int, seeds: Iterable[int], jobs: int, cache: str | None = None
) -> list[list[Case]]:
    """A list of them for each game. `cache` is a folder to keep the slow parts in."""
    memory = Memory(cache, verbose=0)
    cached_play, cached_estimates, cached_lucks = map(memory.cache, (play, estimates, lucks))

    def of_game(seed: int) -> list[Case]:
        game = cached_play(suits, seed)
        luck = cached_lucks(suits, seed, game)
        return [
            Case(estimate, stage, game[-1], sum(luck[2 * number :]))
            for number, (estimate, stage) in enumerate(cached_estimates(suits, seed, game))
        ]

    return list(Parallel(jobs)(delayed(of_game)(seed) for seed in seeds))
