"""Writes a game as Python."""

from spider_widget.engine.history.history import History, Origin
from spider_widget.engine.rules.moves import Move


def write(history: History) -> str:
    return opening(history.origin) + moves(history)


def opening(origin: Origin) -> str:
    """The lines that make a game named `game`."""
    if origin.seed is None:
        start = f'Game.from_position("""\n{origin.position.to_text()}""")'
    else:
        start = f"Game(suits={origin.suits}, seed={origin.seed})"
    return f"from spider_widget import Game\n\ngame = {start}\n"


def moves(history: History, first: int = 0) -> str:
    """A line for each move that has been played, after the `first` few."""
    return "".join(_line_for(history.turn(n + 1)[0]) for n in range(first, history.played))


def _line_for(move: Move) -> str:
    if move.source is None:
        return "game.deal()\n"
    return f"game.move({move.source}, {move.target}, {move.count})\n"
