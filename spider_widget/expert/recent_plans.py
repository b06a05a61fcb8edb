"""Keeps the expert to its plan when a caller plays part of it and asks again.

A new search from partway along might choose to go back, and the caller would then go round for
ever. Following what is kept always leads on, since a newer plan replaces an older one all the way
to its end.
"""

import threading
from collections import OrderedDict

from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move

_MOST_VIEWS = 20_000  # enough for a thousand games at once, in about 15 MB


class RecentPlans:
    def __init__(self) -> None:
        self._rests: OrderedDict[tuple[View, float], tuple[Move, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def rest(self, view: View, effort: float) -> tuple[Move, ...] | None:
        """What is left of the latest plan that passes through `view`, if one does."""
        with self._lock:
            return self._rests.get((view, effort))

    def add(self, view: View, effort: float, plan: tuple[Move, ...]) -> None:
        with self._lock:
            for played, move in enumerate(plan[:-1], 1):
                view = view.after(move)
                self._rests[view, effort] = plan[played:]
                self._rests.move_to_end((view, effort))
            while len(self._rests) > _MOST_VIEWS:
                self._rests.popitem(last=False)
