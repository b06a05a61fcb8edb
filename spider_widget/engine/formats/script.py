"""Writes a game as Python."""

from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.history import History


def line_for(move: Move) -> str:
    """The call that plays `move` on a game named `game`."""
    if move.source is None:
        return "game.deal()"
    return f"game.move({move.source}, {move.target}, {move.count})"


def write(history: History) -> str:
    origin, moves = history.origin, (move for move, _ in history.played_turns())
    if origin.seed is None:
        start = f'Game.from_position("""\n{origin.position.to_text()}""")'
    else:
        start = f"Game(suits={origin.suits}, seed={origin.seed})"
    lines = ["from spider_widget import Game", "", f"game = {start}", *map(line_for, moves)]
    return "\n".join(lines) + "\n"
