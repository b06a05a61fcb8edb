"""The expert as a source of hints: it gives its plan one `Idea` at a time."""

from spider_widget.engine.hints.adviser import Idea
from spider_widget.engine.hints.ideas import hints_along
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.rules import VisibleState

from .bot import new_plan


class ExpertAdviser:
    """Keeps to a plan while the player follows it, since a new search might reverse a move.

    Only `think` is slow. It replaces the plan in one step, so it needs no lock.
    """

    def __init__(self) -> None:
        self._plan: dict[VisibleState, Idea | None] = {}

    def knows(self, view: View) -> bool:
        return _key(view) in self._plan

    def think(self, view: View) -> None:
        """Makes a plan for `view`, unless the last one covers it."""
        if self.knows(view):
            return
        steps = dict(hints_along(_key(view), new_plan(view) or ()))
        self._plan = {_key(view): None, **steps}

    def idea(self, view: View) -> Idea | None:
        """What the expert would do next. None if it would resign, or has not thought about it."""
        return self._plan.get(_key(view))


def _key(view: View) -> VisibleState:
    return visible_state(view)._replace(completed=())  # a plan may complete runs on its way
