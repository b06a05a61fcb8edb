"""The games that puzzles are looked for in."""

from collections.abc import Iterator
from typing import NamedTuple

from spider_widget import Position, bots

FIRST_SEED = 3_000_000
ROTA = (
    *[(bots.random_bot, 2)] * 14,
    *[(bots.random_bot, 4)] * 10,
    *[(bots.random_bot, 1)] * 4,
    (bots.greedy, 2),
    (bots.greedy, 4),
)
"""The bot and the suits for each seed in turn.

Greedy games have the empty columns. Random ones are quick, and their tangles make long puzzles.
"""


class Source(NamedTuple):
    """A moment in a game."""

    suits: int
    seed: int
    moves_played: int
    position: Position


def sources(seed: int) -> Iterator[Source]:
    """Each position of the seed's game in which the bot makes a new plan."""
    bot, suits = ROTA[(seed - FIRST_SEED) % len(ROTA)]
    position, played = Position.shuffled(suits, seed), 0
    while position.status == "playing" and (plan := bot(position.view)):
        yield Source(suits, seed, played, position)
        for move in plan:
            position, played = position.after(move), played + 1
