"""Spider Solitaire for Jupyter: play it by hand and from cells.

The names below are the public API. The modules inside this package are private.
"""

from .engine.cards import Card
from .engine.errors import IllegalMoveError, NotationError, Refusal, RefusalCode
from .engine.game import Game
from .engine.moves import DEAL, Move
from .engine.position import Position
from .engine.rules import Status
from .engine.step import Step
from .engine.view import View

__all__ = [
    "DEAL",
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Refusal",
    "RefusalCode",
    "Status",
    "Step",
    "View",
]
