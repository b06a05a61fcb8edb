"""Spider Solitaire for Jupyter: play it by hand and from cells.

To learn the game or to play it, end a notebook cell with one of these:

    from spider_widget import SpiderWidget, Tutorial

    Tutorial()             # lessons on the rules, strategy and scripting
    SpiderWidget(suits=1)  # a live board; its `game` attribute is a Game

A `Game` also works without a board. Columns are numbered 0 to 9 from the left.

    >>> from spider_widget import Game
    >>> game = Game(suits=1, seed=0)
    >>> while hint := game.hint():
    ...     game.play(hint.move)
    >>> game.status
    'won'

Where to look next, with `help()` or Shift+Tab:

    Game, Move, View, Position     play from code, and inspect the cards
    Arrow, Highlight               draw on a board, or on the picture of `to_svg`
    advise, analyze                win chances, best plans, and skill apart from luck (`solver`)
    Journal                        the games that boards have kept, and your statistics
    bots, autoplay, evaluate       write a bot, and measure its win rate
    tournament                     rank a folder of bots on the same secret deals
    solve, review, winnable_seed   find a win, or the move that lost it (the `solver` extra)
    Course, Lesson, Goal           write lessons
    set_language                   Spanish, German or Chinese, in place of English
    SpiderEnv                      train an agent with Gymnasium (the `gym` extra)
    policy_bot, demonstrations     a trained policy as a bot, and a bot's games as arrays

The names in `__all__` are the public API. The modules inside this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import bots
from .bots.runner import Outcome, autoplay
from .engine.game.events import Event
from .engine.game.game import Game, read_games
from .engine.hints.adviser import Hint
from .engine.hints.dead_ends import DeadEnd
from .engine.history.notes import Note
from .engine.history.step import Step
from .engine.positions.position import Position
from .engine.positions.view import View
from .engine.render.marks import Arrow, Highlight
from .engine.rules.cards import Card
from .engine.rules.errors import IllegalMoveError, NotationError, Refusal, RefusalCode
from .engine.rules.moves import DEAL, Move
from .engine.rules.rules import Status
from .i18n.languages import set_language

if TYPE_CHECKING:
    from .analysis.advice import Advice, Plan, advise
    from .analysis.game_analysis import Analysis, analyze
    from .bots.comparison import Comparison
    from .bots.evaluation import evaluate
    from .bots.report import Report
    from .environments.policies import demonstrations, policy_bot
    from .gym import SpiderEnv
    from .journal.journal import Journal
    from .journal.stats import Stats
    from .solver.hindsight import Review, review
    from .solver.solution import Solution, SolveStatus
    from .solver.solve import solve, winnable_seed
    from .teach.course.checking import CourseCheck
    from .teach.course.course import Course
    from .teach.course.goals import Goal
    from .teach.course.lesson import Lesson
    from .tournaments.tournament import Tournament, tournament
    from .ui.widgets.tutorial import Tutorial
    from .ui.widgets.widget import SpiderWidget

__version__ = "0.3.0"  # pyproject.toml reads it from here

__all__ = [
    "DEAL",
    "Advice",
    "Analysis",
    "Arrow",
    "Card",
    "Comparison",
    "Course",
    "CourseCheck",
    "DeadEnd",
    "Event",
    "Game",
    "Goal",
    "Highlight",
    "Hint",
    "IllegalMoveError",
    "Journal",
    "Lesson",
    "Move",
    "NotationError",
    "Note",
    "Outcome",
    "Plan",
    "Position",
    "Refusal",
    "RefusalCode",
    "Report",
    "Review",
    "Solution",
    "SolveStatus",
    "SpiderEnv",
    "SpiderWidget",
    "Stats",
    "Status",
    "Step",
    "Tournament",
    "Tutorial",
    "View",
    "advise",
    "analyze",
    "autoplay",
    "bots",
    "demonstrations",
    "evaluate",
    "policy_bot",
    "read_games",
    "review",
    "set_language",
    "solve",
    "tournament",
    "winnable_seed",
]


# Loaded on first use, so that the engine alone needs nothing but the standard library.
_LAZY_IMPORTS = {
    "Advice": ".analysis.advice",
    "Analysis": ".analysis.game_analysis",
    "Comparison": ".bots.comparison",
    "Course": ".teach.course.course",
    "CourseCheck": ".teach.course.checking",
    "Goal": ".teach.course.goals",
    "Journal": ".journal.journal",
    "Lesson": ".teach.course.lesson",
    "Plan": ".analysis.advice",
    "Report": ".bots.report",
    "Review": ".solver.hindsight",
    "Solution": ".solver.solution",
    "SolveStatus": ".solver.solution",
    "SpiderEnv": ".gym",
    "SpiderWidget": ".ui.widgets.widget",
    "Stats": ".journal.stats",
    "Tournament": ".tournaments.tournament",
    "Tutorial": ".ui.widgets.tutorial",
    "advise": ".analysis.advice",
    "analyze": ".analysis.game_analysis",
    "demonstrations": ".environments.policies",
    "evaluate": ".bots.evaluation",
    "policy_bot": ".environments.policies",
    "review": ".solver.hindsight",
    "solve": ".solver.solve",
    "tournament": ".tournaments.tournament",
    "winnable_seed": ".solver.solve",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY_IMPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_IMPORTS[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
