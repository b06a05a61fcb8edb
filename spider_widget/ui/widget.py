"""The live board."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, SupportsIndex, TypeVar

import anywidget
import traitlets

from ..engine.game import Game
from . import commands
from .card_ids import CardTracker
from .snapshot import Json, snapshot
from .throttle import Throttle

_T = TypeVar("_T")
_STATIC = files(__package__) / "static"
_PAGE_MAY_WRITE = {"theme", "four_color", "animate", "_seen", "_view_count"}
_LONGEST_ID = 64
_LONGEST_CLOCK = 10**9


class _Derived(traitlets.TraitType[_T, _T]):
    """A read-only trait that is worked out from the game when read, so it is never behind."""

    def __init__(self, read: Callable[["SpiderWidget"], _T], help: str) -> None:
        super().__init__(read_only=True, help=help)
        self._read = read

    def get(self, obj: Any, cls: object = None) -> _T:
        return self._read(obj)


class SpiderWidget(anywidget.AnyWidget):
    """A live board for a `Game`. Hands and cells move the same cards.

    Give it a game, or `suits` and `seed` for a new one. Options are traits, and can be passed
    here too: `theme`, `four_color` and `animate`.
    """

    # As traits, not paths: anywidget would watch a path, and so keep closed widgets alive.
    _esm = traitlets.Unicode((_STATIC / "widget.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_STATIC / "widget.css").read_text("utf-8")).tag(sync=True)

    state = _Derived(lambda self: self._snapshot(), "What the page draws.").tag(sync=True)
    status = _Derived(lambda self: self.game.status, '"playing", "won" or "lost".')
    score = _Derived(lambda self: self.game.score, "The game's score.")
    move_count = _Derived(lambda self: self.game._played, "How many moves have been played.")

    theme = traitlets.Enum(
        ["auto", "light", "dark"], "auto", help='"auto" follows the notebook.'
    ).tag(sync=True)
    four_color = traitlets.Bool(False, help="Blue diamonds and green clubs.").tag(sync=True)
    animate = traitlets.Bool(True, help="Whether cards glide and turn.").tag(sync=True)

    # The page writes each revision here, which is what makes marimo re-run dependent cells.
    _seen = traitlets.Int(0).tag(sync=True)

    _state_is_observed = False
    _unsubscribe: Callable[[], None] | None = None

    def __init__(
        self,
        game: Game | None = None,
        *,
        suits: SupportsIndex = 1,
        seed: SupportsIndex | None = None,
        **options: Any,
    ) -> None:
        if game is None:
            game = Game(suits, seed)
        elif not isinstance(game, Game):
            raise TypeError(
                f"game must be a Game, not {type(game).__name__}. Use SpiderWidget(suits=...) "
                "for a new deal, or Game.from_position() for a position."
            )
        elif suits != 1 or seed is not None:
            raise TypeError("Give either a game, or suits and a seed for a new one, but not both.")
        if unknown := options.keys() - {*self.trait_names(), "model_id"}:
            raise TypeError(f"SpiderWidget has no option {min(unknown)!r}.")
        self._game = game
        self._tracker = CardTracker()
        self._latest: Json = {}
        self._cause: str | None = None
        self._clock = (game._round, 0.0)
        self._throttle = Throttle(lambda: self.send_state("state"), game._lock)
        with game._lock:
            super().__init__(**options)
            self._announce()
            self._unsubscribe = game.subscribe(self._on_change)
        self.on_msg(self._on_command)

    @property
    def game(self) -> Game:
        """The game on this board. New game and Restart change it in place."""
        return self._game

    def close(self) -> None:
        """Take the board off the page and stop following the game, which lives on."""
        if self._unsubscribe:
            self._unsubscribe()
        super().close()

    # From the game to the page, and to observers

    def _snapshot(self) -> Json:
        game = self._game
        with game._lock:
            if self._latest.get("revision") != game._revision:
                self._latest = snapshot(game, self._tracker.current(game), self._cause)
            return self._latest

    def _on_change(self, _: Game) -> None:
        self._throttle.request()
        self._announce()

    def _announce(self) -> None:
        # A snapshot costs far more than a move, so one is made only for whoever will look at it.
        for name in ("status", "score", "move_count", *["state"] * self._state_is_observed):
            self.set_trait(name, getattr(self, name))

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        watched = traitlets.parse_notifier_name(names)
        if not self._state_is_observed and ("state" in watched or traitlets.All in watched):
            self._state_is_observed = True
            if self._unsubscribe:
                self._announce()  # so that the first change has the right old value
        super().observe(handler, names, type)

    def _should_send_property(self, key: str, value: object) -> bool:
        return key != "state" and bool(super()._should_send_property(key, value))

    # From the page

    def set_state(self, sync_data: Json) -> None:
        """Take the options that the page sets, and put right anything else that it writes."""
        accepted = {name: value for name, value in sync_data.items() if self._accepts(name, value)}
        with self._game._lock:
            super().set_state(accepted)
            self.send_state((sync_data.keys() - accepted.keys()) & set(self.keys))

    def _accepts(self, name: str, value: object) -> bool:
        if name not in _PAGE_MAY_WRITE:
            return False
        try:
            self.traits()[name]._validate(self, value)
        except traitlets.TraitError:
            return False
        return True

    def _on_command(self, _widget: object, content: object, _buffers: object) -> None:
        command = content if isinstance(content, dict) else {}
        name = command.get("id")
        name = name if isinstance(name, str) and len(name) <= _LONGEST_ID else None
        game = self._game
        with game._lock:
            self._note_clock(command)
            if command.get("type") == "sync":
                self.send_state("state")
                reply: Json = {}
            else:
                reply = self._carry_out(command, name)
            clock = self._clock[1] if self._clock[0] == game._round else 0.0
            self.send({"id": name, "revision": game._revision, "clock": clock, **reply})

    def _carry_out(self, command: Json, name: str | None) -> Json:
        self._throttle.flush()
        self._cause = name
        try:
            return commands.carry_out(self._game, command)
        finally:
            self._throttle.flush()
            self._cause = None

    def _note_clock(self, command: Json) -> None:
        """The page runs the clock; it is kept here to outlast a reload."""
        match command:
            case {"clock": int(seconds) | float(seconds), "revision": self._game._revision}:
                if 0 < seconds < _LONGEST_CLOCK:
                    self._clock = max(self._clock, (self._game._round, float(seconds)))

    # Where there is no live widget

    def __repr__(self) -> str:
        return repr(self._game)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "image/svg+xml": self._game._repr_svg_()}, metadata
