"""The base of the widgets."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from importlib.resources import files
from typing import Any, SupportsIndex, TypeVar

import anywidget
import traitlets

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Bot, Runner
from spider_widget.engine.core.moves import Move, as_moves
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import checked_moves
from spider_widget.ui.features.coach_lesson import Detour
from spider_widget.ui.features.playback import checked_delay
from spider_widget.ui.presenter import Outlet, Presenter
from spider_widget.ui.protocol.snapshot import Json

_logger = logging.getLogger("spider_widget")
_T = TypeVar("_T")
_STATIC = files("spider_widget.ui") / "static"
_OPTIONS = ("theme", "four_color", "animate", "show_code", "coach", "compound", "expert_hints")
_PAGE_MAY_WRITE = {*_OPTIONS, "_seen", "_view_count"}


class Derived(traitlets.TraitType[_T, _T]):
    """A read-only trait that is worked out from the game when read, so it is never behind."""

    def __init__(self, read: Callable[[Any], _T], help: str) -> None:
        super().__init__(read_only=True, help=help)
        self._read = read

    def get(self, obj: Any, cls: object = None) -> _T:
        return self._read(obj)


class Board(anywidget.AnyWidget):
    """What `SpiderWidget` and `Tutorial` share: the traits, and the line to the page."""

    # As traits, not paths: anywidget would watch a path, and so keep closed widgets alive.
    _esm = traitlets.Unicode((_STATIC / "widget.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_STATIC / "widget.css").read_text("utf-8")).tag(sync=True)

    state = Derived(lambda self: self._snapshot(), "What the page draws.").tag(sync=True)
    status = Derived(lambda self: self.game.status, '"playing", "won" or "lost".')
    score = Derived(lambda self: self.game.score, "The game's score.")
    move_count = Derived(lambda self: self.game._played, "How many moves have been played.")

    theme = traitlets.Enum(
        ["auto", "light", "dark"], "auto", help='"auto" follows the notebook.'
    ).tag(sync=True)
    four_color = traitlets.Bool(False, help="Blue diamonds and green clubs.").tag(sync=True)
    animate = traitlets.Bool(True, help="Whether cards glide and turn.").tag(sync=True)
    show_code = traitlets.Bool(False, help="Show Python for moves made by hand.").tag(sync=True)
    coach = traitlets.Bool(False, help="Explain refusals, and remark on slips.").tag(sync=True)
    compound = traitlets.Bool(False, help="Carry mixed sequences by single moves.").tag(sync=True)
    expert_hints = traitlets.Bool(False, help="Take advice from the expert bot.").tag(sync=True)

    _detour_state = Derived(lambda self: self._detour_snapshot(), "The coach's lesson.").tag(
        sync=True
    )
    # The page writes each revision here, which is what makes marimo re-run dependent cells.
    _seen = traitlets.Int(0).tag(sync=True)

    _ANNOUNCED: tuple[str, ...] = ("status", "score", "move_count")
    _state_is_observed = False
    _is_open = False

    def __init__(
        self, game: Game, presenter: Callable[[Outlet], Presenter], options: dict[str, Any]
    ) -> None:
        """A subclass does whatever else can fail, and then calls `_follow`."""
        if unknown := options.keys() - {*self.trait_names(), "model_id"}:
            raise TypeError(f"{type(self).__name__} has no option {min(unknown)!r}.")
        self._game = game
        self._presenter = presenter(
            Outlet(lambda: self.send_state("state"), self._announce, partial(getattr, self))
        )
        self._detour = Detour(game, lambda: self.send_state("_detour_state"))
        super().__init__(**options)

    def _follow(self) -> None:
        self._announce()
        self._presenter.follow()
        self._is_open = True
        self.on_msg(self._on_command)
        # ipykernel 7.4 reroutes a page's message to whichever shell last used the comm, which
        # would queue the player behind a running cell. Any thread will do for us, so opt out.
        self.comm._reply_subshell_for = lambda _data, chosen_by_page: chosen_by_page

    @traitlets.observe("coach", "compound", "expert_hints")
    def _on_option(self, _change: object) -> None:
        with self._game._lock:
            if self._is_open:
                self._presenter.on_option()

    @property
    def game(self) -> Game:
        """The game on this board. New game and Restart change it in place."""
        return self._game

    def replay(
        self, moves: Move | str | Iterable[Move | str] | None = None, delay: float = 0.5
    ) -> None:
        """Play `moves` from here, `delay` seconds apart; or, with none, the game from its start.

        This checks every move and then returns, while the board plays on.
        """
        seconds, game = checked_delay(delay), self._game
        wanted = None if moves is None else as_moves(moves)
        with game._lock:
            self._check_open()
            if wanted is None:
                wanted = list(game.moves)
                game.seek(0)
            self._presenter.play_back(checked_moves(game.position, wanted), seconds)

    def autoplay(
        self, bot: Bot, delay: float = 0.5, *, max_moves: SupportsIndex = DEFAULT_MAX_MOVES
    ) -> None:
        """Let `bot` play from here, a move every `delay` seconds. This returns at once."""
        runner, seconds = Runner(bot, max_moves), checked_delay(delay)
        with self._game._lock:
            self._check_open()
            self._presenter.play_back(runner, seconds)

    def stop(self) -> None:
        """End a replay or an autoplay. So does any other change to the game."""
        with self._game._lock:
            self._presenter.stop()

    def close(self) -> None:
        """Take the board off the page and stop following the game, which lives on."""
        if self._is_open:
            with self._game._lock:
                self._presenter.close()
                self._detour.close()
            self._is_open = False
        super().close()

    def _check_open(self) -> None:
        if not self._is_open:
            raise ValueError(f"This widget is closed. Make a new {type(self).__name__}.")

    # From the game to the page, and to observers

    def _snapshot(self) -> Json:
        with self._game._lock:
            return self._presenter.snapshot()

    def _detour_snapshot(self) -> Json | None:
        with self._game._lock:
            return self._detour.snapshot()

    def _announce(self) -> None:
        # A snapshot costs far more than a move, so one is made only for whoever will look at it.
        for name in (*self._ANNOUNCED, *["state"] * self._state_is_observed):
            try:
                self.set_trait(name, getattr(self, name))
            except Exception:
                _logger.exception("An observer of %s raised an error. The change stands.", name)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        watched = traitlets.parse_notifier_name(names)
        if not self._state_is_observed and ("state" in watched or traitlets.All in watched):
            self._state_is_observed = True
            if self._is_open:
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
        with self._game._lock:
            if isinstance(content, dict) and content.get("type") == "detour":
                reply = self._detour.answer(content)
            else:
                reply = self._presenter.answer(content)
            if reply:
                self.send(reply)

    # Where there is no live widget

    def __repr__(self) -> str:
        return repr(self._game)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "image/svg+xml": self._game._repr_svg_()}, metadata
