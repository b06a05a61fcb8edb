"""Spider Solitaire for Jupyter: play it by hand and from cells.

The names below are the public API. The modules inside this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import bots
from .bots.runner import Outcome, autoplay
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
    from .bots.evaluation import Report, evaluate
    from .gym import SpiderEnv
    from .solver.reviewing import Review, review
    from .solver.solution import Solution
    from .solver.solving import solve, winnable_seed
    from .teach.checking import CourseCheck
    from .teach.course import Course
    from .teach.goals import Goal
    from .teach.lesson import Lesson
    from .ui.tutorial import Tutorial
    from .ui.widget import SpiderWidget

__all__ = [
    "DEAL",
    "Card",
    "Course",
    "CourseCheck",
    "DeadEnd",
    "Game",
    "Goal",
    "Hint",
    "IllegalMoveError",
    "Lesson",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Refusal",
    "RefusalCode",
    "Report",
    "Review",
    "Solution",
    "SpiderEnv",
    "SpiderWidget",
    "Status",
    "Step",
    "Tutorial",
    "View",
    "autoplay",
    "bots",
    "evaluate",
    "review",
    "solve",
    "winnable_seed",
]


# Loaded on first use, so that the engine alone needs nothing but the standard library.
_HOMES = {
    "Course": ".teach.course",
    "CourseCheck": ".teach.checking",
    "Goal": ".teach.goals",
    "Lesson": ".teach.lesson",
    "Report": ".bots.evaluation",
    "Review": ".solver.reviewing",
    "Solution": ".solver.solution",
    "SpiderEnv": ".gym",
    "SpiderWidget": ".ui.widget",
    "Tutorial": ".ui.tutorial",
    "evaluate": ".bots.evaluation",
    "review": ".solver.reviewing",
    "solve": ".solver.solving",
    "winnable_seed": ".solver.solving",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
