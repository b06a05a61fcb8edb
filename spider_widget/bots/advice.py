"""The expert as an adviser: its plan, an idea at a time."""

from ..engine.hints import Idea
from ..engine.ideas import ideas_in, steps_of
from ..engine.rules import Sight
from ..engine.view import View
from .expertise.asking import expert


class ExpertAdviser:
    """Keeps to a plan while the player follows it, as a fresh look might take a step back."""

    def __init__(self) -> None:
        self._plan: dict[Sight, Idea] = {}

    def idea(self, view: View) -> Idea | None:
        """What the expert would do next, or None if it would resign."""
        sight = view._sight._replace(completed=())  # which a plan may add to on its way
        if sight not in self._plan:
            ideas = ideas_in(sight, expert(view) or ())
            self._plan = dict(step for start, idea in ideas for step in steps_of(start, idea))
        return self._plan.get(sight)
