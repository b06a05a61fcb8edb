"""Who made each move of a game. A `History` holds this, and saves and journals store it."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from enum import Enum
from itertools import pairwise
from operator import itemgetter
from typing import Literal

from spider_widget.support.arguments import quote


class Actor(Enum):
    """The values are the words that files use."""

    HAND = "hand"
    """A person, on a board."""
    CELL = "cell"
    """Any code that calls the game's methods."""
    BOT = "bot"
    REPLAY = "replay"
    SOLUTION = "solver"
    """The solver or a lesson, showing the way."""
    PASTE = "paste"
    """Whoever played a game that came as text."""


PERSONS = (Actor.HAND, Actor.CELL)
"""A person only watches the moves of the other actors."""

Movers = tuple[tuple[int, Actor], ...]
"""For each stretch of moves by one actor: how many moves come before it, and that actor."""

Player = Literal["person", "bot", "shared"]

_START = itemgetter(0)
_STRETCH = re.compile(f"({'|'.join(each.value for each in Actor)}) ([1-9][0-9]{{0,8}})")


def first(movers: Movers, count: int) -> Movers:
    """Those of the first `count` moves."""
    if movers and movers[-1][0] >= count:
        return movers[: bisect_left(movers, count, key=_START)]
    return movers


def mover_of(movers: Movers, number: int) -> Actor:
    """Moves are numbered from 1."""
    return movers[bisect_left(movers, number, key=_START) - 1][1]


def player_of(movers: Movers) -> Player:
    """Whose game those moves make. One move by a computer, or from a paste, decides it."""
    others = {actor for _, actor in movers if actor not in PERSONS}
    return "person" if not others else "shared" if others == {Actor.PASTE} else "bot"


def has_hand(movers: Movers) -> bool:
    return any(actor is Actor.HAND for _, actor in movers)


def is_yours(movers: Movers) -> bool:
    """Whether it is a person's to come back to: their own, or another's that they played on."""
    others = [number for number, (_, actor) in enumerate(movers) if actor not in PERSONS]
    return not others or has_hand(movers[others[0] :])


def write(movers: Movers, length: int) -> list[str]:
    """As in ["hand 12", "bot 30"], for `length` moves in all."""
    stretches = pairwise([*movers, (length, Actor.CELL)])
    return [f"{actor.value} {end - start}" for (start, actor), (end, _) in stretches]


def read(stretches: Iterable[str], length: int) -> Movers:
    """Raises a `ValueError` unless they account for exactly `length` moves."""
    movers, count = [], 0
    for text in stretches:
        if not (found := _STRETCH.fullmatch(text)):
            raise ValueError(f"{quote(text)} is not a mover and a count, such as 'hand 12'.")
        movers.append((count, Actor(found[1])))
        count += int(found[2])
    if count != length:
        raise ValueError(f"It counts {count:,} moves, but there are {length:,}.")
    return tuple(movers)
