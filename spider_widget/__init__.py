"""Spider Solitaire for Jupyter: play it by hand and from cells.

The names below are the public API. The modules inside this package are private.
"""

from typing import TYPE_CHECKING

from .engine.cards import Card
from .engine.dead_ends import DeadEnd
from .engine.errors import IllegalMoveError, NotationError, Refusal, RefusalCode
from .engine.game import Game
from .engine.hints import Hint
from .engine.moves import DEAL, Move
from .engine.position import Position
from .engine.rules import Status
from .engine.step import Step
from .engine.view import View

if TYPE_CHECKING:
    from .ui.widget import SpiderWidget

__all__ = [
    "DEAL",
    "Card",
    "DeadEnd",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Refusal",
    "RefusalCode",
    "SpiderWidget",
    "Status",
    "Step",
    "View",
]


def __getattr__(name: str) -> object:
    # On first use, so that the engine alone loads no notebook library.
    if name == "SpiderWidget":
        from .ui.widget import SpiderWidget

        return SpiderWidget
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
