"""Times `Course.from_games` on a weak player's games, and checks its lessons."""

import random
import time
from collections import Counter

from spider_widget import Course, Game, Move, View, autoplay, bots

FIRST_SEED = 6_000_000
GAMES = 30
SLIPS = 0.25


def weak_game(suits: int, seed: int) -> Game:
    """By `greedy`, except that a quarter of its plans give way to any legal move."""
    game, draw = Game(suits, seed), random.Random(seed)

    def player(view: View) -> Move | tuple[Move, ...] | None:
        plan = bots.greedy(view)
        return draw.choice(view.legal_moves()) if plan and draw.random() < SLIPS else plan

    autoplay(game, player, max_moves=300)
    return game


if __name__ == "__main__":
    for suits in (1, 2, 4):
        games = [weak_game(suits, FIRST_SEED + n) for n in range(GAMES)]
        start = time.perf_counter()
        course = Course.from_games(games)
        taken, pars = time.perf_counter() - start, sorted(each.par for each in course.lessons)
        print(f"{suits} suits: {course} in {taken:.0f} s, of par {pars[0]} to {pars[-1]}.")
        print(" ", course.check(), dict(Counter(each.chapter for each in course.lessons)))
