"""The expert plays a finished game's deal, seeing only what a player would."""

from functools import lru_cache
from typing import NamedTuple

from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import Text, tr, tr_plural

from . import chances


class Rematch(NamedTuple):
    moves: tuple[Move, ...]
    is_won: bool

    @property
    def words(self) -> Text:
        if not self.is_won:
            return tr("The expert, playing the same deal without peeking, lost it.")
        return tr_plural(
            "The expert, playing the same deal without peeking, won it in {count} move.",
            "The expert, playing the same deal without peeking, won it in {count} moves.",
            count=len(self.moves),
        )


@lru_cache(maxsize=8)
def rematch(start: Position, effort: float) -> Rematch:
    """Each plan shows a card or completes a run, so the game comes to an end."""
    position, moves = start, list[Move]()
    while position.status is Status.PLAYING and (plan := chances.plan_for(position.view, effort)):
        position = position.after(plan)
        moves += plan
    return Rematch(tuple(moves), position.status is Status.WON)
