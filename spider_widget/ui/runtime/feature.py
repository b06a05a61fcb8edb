"""The unit that screens and boards are made of, and the commands that the page sends to it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from spider_widget.engine.game.lock import GameLock
from spider_widget.engine.history.changes import Author, Change
from spider_widget.engine.rules.errors import Refusal
from spider_widget.ui.protocol.shapes import Answer

from .scheduler import Job

_T = TypeVar("_T")


class Owner(Protocol):
    lock: GameLock

    def refresh(self) -> None:
        """Shows news other than a change to the game."""


class Feature:
    """Override what you need. It all runs under the game's lock, so it must be quick.

    A feature hears nothing, and answers no command, unless it is on. It never writes to a
    snapshot: its owner asks it for what it has to show.
    """

    is_on = False

    def __init__(self, owner: Owner) -> None:
        self.job = Job(owner.lock, owner.refresh)
        """For slow work. It is cancelled when the feature is turned off."""

    @property
    def is_working(self) -> bool:
        return self.job.is_working

    def is_wanted(self) -> bool:
        return True

    def start(self) -> None:
        """It has been turned on."""

    def stop(self) -> None:
        """It has been turned off, or its owner has closed."""

    def on_change(self, change: Change) -> None:
        """The game has changed. This must not change it again."""

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        """A move was refused."""

    def on_option(self, option: str) -> None:
        """One of the board's options has changed."""


@dataclass(frozen=True)
class End:
    """What a screen's command returns to close that screen. Whoever opened it gets the result."""

    result: object = None


@dataclass(frozen=True)
class Later:
    """What a command returns if it needs the disk, or has other slow work. `later` makes one."""

    work: Callable[[], Any]
    finish: Callable[[Any], Answer | End | None]


def later(work: Callable[[], _T], finish: Callable[[_T], Answer | End | None]) -> Later:
    """`work` runs without the game's lock. Then `finish` gets its result, as the command's rest."""
    return Later(work, finish)


Result = Answer | End | Later | None
_Method = TypeVar("_Method", bound=Callable[..., Result])


class Command(NamedTuple):
    fields: list[inspect.Parameter]
    may_be_stale: bool
    moves_cards: bool
    is_help: bool
    anywhere: bool
    gives: Any


def command(
    *,
    may_be_stale: bool = False,
    moves_cards: bool = True,
    is_help: bool = False,
    anywhere: bool = False,
    gives: object = None,
) -> Callable[[_Method], _Method]:
    """Lets the page call a method, by its name and with its arguments as the fields.

    Its changes to the game count as made by hand. A `ValueError` is shown to the player.

    Args:
        may_be_stale: Run it even if the game has changed since the page sent it.
        moves_cards: Whether the page must distrust its legal moves until the reply.
        is_help: Refuse it in a strict game.
        anywhere: For a board's feature: answer it from a screen over the game, too.
        gives: The type of its answer's `data`, if that has any.
    """

    def declare(method: _Method) -> _Method:
        _, *fields = inspect.signature(method).parameters.values()
        about = may_be_stale, moves_cards, is_help, anywhere, gives
        vars(method)["command"] = Command(fields, *about)
        return method

    return declare


def _commands_of(kind: type) -> dict[str, Command]:
    methods = inspect.getmembers_static(kind, inspect.isfunction)
    return {name: vars(each)["command"] for name, each in methods if "command" in vars(each)}


commands_of: Callable[[type], dict[str, Command]] = cache(_commands_of)
_Feature = TypeVar("_Feature", bound=Feature)


class Features:
    """Those of one owner. No two have the same command, so their order decides nothing."""

    def __init__(self) -> None:
        self.on: list[Feature] = []
        self._all: list[Feature] = []
        self._by_command: dict[str, Feature] = {}

    def add(self, feature: _Feature) -> _Feature:
        for name in commands_of(type(feature)):
            if self._by_command.setdefault(name, feature) is not feature:
                raise TypeError(f"Two features have the command {name!r}.")
        self._all.append(feature)
        return feature

    def with_command(self, name: str) -> Feature | None:
        feature = self._by_command.get(name)
        return feature if feature and feature.is_on else None

    def arrange(self, *, is_open: bool = True) -> None:
        """Turns on the features that are wanted, and turns off the rest."""
        self.on = [each for each in self._all if is_open and each.is_wanted()]
        for feature in self._all:
            was_on, feature.is_on = feature.is_on, feature in self.on
            if was_on and not feature.is_on:
                feature.job.cancel()
                feature.stop()
            elif feature.is_on and not was_on:
                feature.start()

    def on_change(self, change: Change) -> None:
        for feature in self.on:
            feature.on_change(change)

    def on_option(self, option: str) -> None:
        self.arrange()
        for feature in self.on:
            feature.on_option(option)
