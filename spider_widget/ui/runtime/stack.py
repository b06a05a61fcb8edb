"""The screens of one board. The lowest has the board's own game, and the top one is shown."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from .screen import Screen

_numbers = count(1)


class Overlay(NamedTuple):
    screen: Screen
    number: int
    """The page makes a new board for each."""
    then: Callable[[Any], object] | None


class Stack:
    def __init__(self, bottom: Screen, changed: Callable[[], None]) -> None:
        self.bottom = bottom
        self.overlays: list[Overlay] = []
        self._changed = changed

    @property
    def overlay(self) -> Overlay | None:
        """The top one."""
        return self.overlays[-1] if self.overlays else None

    @property
    def top(self) -> Screen:
        return self.overlays[-1].screen if self.overlays else self.bottom

    def open(
        self, screen: Screen, then: Callable[[Any], object] | None = None, *, over: bool = False
    ) -> None:
        """It takes the place of the overlays, or goes `over` them. `then` gets its result."""
        if not over:
            self.clear()
        self.overlays.append(Overlay(screen, next(_numbers), then))
        screen.open()

    def end(self, screen: Screen, result: object) -> None:
        if self.overlay and self.overlay.screen is screen:
            then = self._pop().then
            if then and result is not None:
                then(result)

    def clear(self) -> None:
        while self.overlays:
            self._pop()

    def _pop(self) -> Overlay:
        top = self.overlays.pop()
        top.screen.close()
        self._changed()
        return top

    def replace_bottom(self, screen: Screen) -> None:
        """With another screen for the same game."""
        old, self.bottom = self.bottom, screen
        screen.refreshes = old.refreshes  # so that the page sees its snapshots as later ones
        screen.open()
        old.close()
