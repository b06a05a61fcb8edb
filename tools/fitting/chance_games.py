"""Games in which to compare stated chances with what happens.

The expert plays each to its end. Half begin with weaker play, so that there are the untidy and the
nearly lost positions that people reach, which the expert alone seldom does.
"""

import random

from joblib import Memory, Parallel, delayed

from spider_widget import Game, bots
from spider_widget.analysis import calibration, chances
from spider_widget.analysis.endings import ending_of
from spider_widget.engine.core.position import visible_state

MOST_WEAK_DECISIONS = 30


def play(suits, seed):
    """The weak player's moves, each of the expert's plans, and whether the game was won."""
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


def decide(game, bot):
    """Lets the bot play until a card shows, or it resigns."""
    hidden = len(game.view.unseen)
    while len(game.view.unseen) == hidden and game.status == "playing" and (plan := bot(game.view)):
        game.play(plan)


def text(moves):
    return " ".join(map(str, moves))


def estimates(suits, seed, game):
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


def results(suits, seeds, jobs, cache=None):
    """For each game, its estimates and whether it was won. `cache` is a folder to keep them in."""
    memory = Memory(cache, verbose=0)
    cached_play, cached_estimates = memory.cache(play), memory.cache(estimates)

    def result(seed):
        game = cached_play(suits, seed)
        return cached_estimates(suits, seed, game), game[-1]

    return Parallel(jobs)(delayed(result)(seed) for seed in seeds)
