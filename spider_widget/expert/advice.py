"""The expert as a source of hints: it gives its plan one `Idea` at a time."""

from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.rules import VisibleState
from spider_widget.engine.core.view import View
from spider_widget.engine.hints.adviser import Idea
from spider_widget.engine.hints.ideas import ideas_in, steps_of

from .bot import expert


class ExpertAdviser:
    """Keeps to a plan while the player follows it, since a new search might reverse a move."""

    def __init__(self) -> None:
        self._plan: dict[VisibleState, Idea] = {}

    def idea(self, view: View) -> Idea | None:
        """What the expert would do next, or None if it would resign."""
        visible = visible_state(view)._replace(completed=())  # a plan may complete runs on its way
        if visible not in self._plan:
            ideas = ideas_in(visible, expert(view) or ())
            self._plan = dict(step for start, idea in ideas for step in steps_of(start, idea))
        return self._plan.get(visible)
