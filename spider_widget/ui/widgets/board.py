"""The base of the widgets."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.resources import files
from typing import Any, SupportsIndex

import anywidget
import traitlets

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Bot, Runner
from spider_widget.engine.core.moves import MovesLike, as_moves
from spider_widget.engine.disk.files import FileName
from spider_widget.engine.game.changes import Actor
from spider_widget.engine.game.game import Game, picture_of, store_of, text_of
from spider_widget.engine.game.history import checked_moves
from spider_widget.journal.journal import Journal
from spider_widget.messages import languages
from spider_widget.messages.languages import Language
from spider_widget.teach.course import lesson_texts
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.features.playback import checked_delay
from spider_widget.ui.presenter import Presenter, WidgetHooks
from spider_widget.ui.protocol.commands import TABLE
from spider_widget.ui.protocol.messages import Snapshot
from spider_widget.ui.protocol.page_words import page_words

from . import notebook, reruns
from .traits import Derived, LanguageTag

_logger = logging.getLogger("spider_widget")
_STATIC = files("spider_widget.ui") / "static"
ANNOUNCED = ("status", "score", "move_count")
"""The traits whose observers hear of each change to the game."""


def switch(default: bool, help: str) -> "traitlets.Bool[bool, bool | int]":
    return traitlets.Bool(default, help=help).tag(sync=True, option=True)


class Board(anywidget.AnyWidget):
    """What `SpiderWidget` and `Tutorial` share: the traits, and the line to the page."""

    # As traits, not paths: anywidget would watch a path, and so keep closed widgets alive.
    _esm = traitlets.Unicode((_STATIC / "widget.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_STATIC / "widget.css").read_text("utf-8")).tag(sync=True)

    state = Derived(lambda self: self._snapshot(), "What the page draws.").tag(sync=True)
    status = Derived(lambda self: self.game.status, '"playing", "won" or "lost".')
    score = Derived(lambda self: self.game.score, "The game's score.")
    move_count = Derived(
        lambda self: store_of(self.game).history.played, "How many moves have been played."
    )

    theme = traitlets.Enum(
        ["auto", "light", "dark"], "auto", help='"auto" follows the notebook.'
    ).tag(sync=True, option=True)
    language = LanguageTag(help='A tag such as "de".').tag(sync=True, option=True)
    four_color = switch(False, "Blue diamonds and green clubs.")
    animate = switch(True, "Whether cards glide and turn.")
    show_code = switch(False, "Show the Python for the game on the board.")
    coach = switch(False, "Explain refusals, and remark on slips.")
    compound = switch(False, "Carry mixed sequences by single moves.")
    expert_hints = switch(False, "Take advice from the expert bot.")
    show_chance = switch(False, "Show a live meter of the chance of a win.")

    _words = Derived(lambda self: page_words(self._language()), "The page's own messages.").tag(
        sync=True
    )
    _coach_lesson = Derived(
        lambda self: self._coach_lesson_snapshot(), "The lesson that the coach has opened."
    ).tag(sync=True)
    # The page writes each revision here, which is what makes marimo re-run dependent cells.
    _seen = traitlets.Int(0).tag(sync=True)

    _ANNOUNCED: tuple[str, ...] = ANNOUNCED
    _state_is_observed = False
    _is_open = False

    @contextmanager
    def _opening(
        self,
        game: Game,
        options: dict[str, Any],
        journal: FileName | None,
        tutor: Tutor | None = None,
    ) -> Iterator[Presenter]:
        """The constructor. A subclass does within it whatever else can fail."""
        if unknown := options.keys() - {*self.trait_names(), "model_id"}:
            raise TypeError(f"{type(self).__name__} has no option {min(unknown)!r}.")
        hooks = WidgetHooks(
            send=partial(self._send_trait, "state"),
            send_coach_lesson=partial(self._send_trait, "_coach_lesson"),
            announce=self._announce,
            is_on=partial(getattr, self),
            language=self._language,
        )
        if options.get("language") is None:
            written_in = lesson_texts.language_of(tutor.course) if tutor else None
            options = {**options, "language": (written_in or languages.default()).tag}
        with store_of(game).lock, ExitStack() as if_it_fails:
            self._presenter = presenter = Presenter(game, hooks, reruns.memory(), tutor)
            self._outputs = notebook.Outputs(self._repr_mimebundle_)
            if_it_fails.callback(presenter.close)
            super().__init__(**options)
            if_it_fails.callback(super().close)
            if journal is not None:
                presenter.shared.past.keep_in(Journal(journal))
            yield presenter
            if_it_fails.pop_all()
            self._announce()
            self._is_open = True
            presenter.open()
        reruns.note_new_board(presenter)
        self._stop_following_cells = notebook.after_each_cell(self._after_cell)
        self.on_msg(self._on_command)
        # ipykernel 7.4 reroutes a page's message to whichever shell last used the comm, which
        # would queue the player behind a running cell. Any thread will do for us, so opt out.
        # The hook is private: a kernel without it never looks here.
        self.comm._reply_subshell_for = lambda _data, chosen_by_page: chosen_by_page  # noqa: SLF001

    @contextmanager
    def _locked(self, *, must_be_open: bool = False) -> Iterator[Presenter]:
        with self._presenter.lock:
            if must_be_open and not self._is_open:
                raise ValueError(f"This widget is closed. Make a new {type(self).__name__}.")
            yield self._presenter

    @property
    def game(self) -> Game:
        """The game on this board. New game and Restart change it in place."""
        return self._presenter.game

    def replay(self, moves: MovesLike | None = None, delay: float = 0.5) -> None:
        """Play moves at a pace that one can watch. This returns at once, and the board plays on.

        Args:
            moves: The moves to play from here. Without them, the game so far, from its start.
            delay: Seconds between moves, from 0 to 3,600.

        Raises:
            IllegalMoveError: One of the moves would be refused. None is played.
            ValueError: A move cannot be read, `delay` is out of range, or the widget is closed.

        Example:
            >>> from spider_widget import SpiderWidget
            >>> board = SpiderWidget(suits=2, seed=7)
            >>> board.replay("1>5 7>8 deal", delay=1)
            >>> board.stop()
        """
        seconds, game = checked_delay(delay), self.game
        wanted = None if moves is None else as_moves(moves)
        with self._locked(must_be_open=True) as presenter:
            if wanted is None:
                presenter.shared.replay_from_start(seconds)
            else:
                presenter.play_back(checked_moves(game.position, wanted), seconds, Actor.REPLAY)

    def autoplay(
        self, bot: Bot, delay: float = 0.5, *, max_moves: SupportsIndex = DEFAULT_MAX_MOVES
    ) -> None:
        """Let a bot play from here. This returns at once, and the board plays on.

        What the bot prints, and any error that it raises, is shown on the board.

        Args:
            bot: A function from a `View` to a move, several moves, or None to resign.
            delay: Seconds between moves, from 0 to 3,600.
            max_moves: The bot is stopped after so many moves.

        Raises:
            TypeError: `bot` cannot be called.
            ValueError: A number is out of range, or the widget is closed.
        """
        runner, seconds = Runner(bot, max_moves), checked_delay(delay)
        with self._locked(must_be_open=True) as presenter:
            presenter.play_back(runner, seconds, Actor.BOT)

    def stop(self) -> None:
        """End the game's replay or autoplay, whichever of its boards began it.

        Any other change to the game ends it too.
        """
        with self._locked() as presenter:
            presenter.shared.stop_playback()

    def close(self) -> None:
        """Take the board off the page and stop following the game, which lives on."""
        if self._is_open:
            self._stop_following_cells()
            reruns.forget(self._presenter)
            with self._locked() as presenter:
                presenter.close()
                self._is_open = False
        super().close()

    @traitlets.observe("coach", "compound", "expert_hints", "show_chance", "show_code", "language")
    def _on_option(self, change: dict[str, Any]) -> None:
        if self._is_open:
            with self._locked() as presenter:
                presenter.on_option(change["name"])
                if change["name"] == "language":
                    presenter.deliver()
                    self._send_trait("_words")

    def _language(self) -> Language:
        return languages.known()[self.language]

    # From the game to the page, and to observers

    def _snapshot(self) -> Snapshot:
        with self._locked() as presenter:
            return presenter.snapshot()

    def _coach_lesson_snapshot(self) -> Snapshot | None:
        with self._locked() as presenter:
            return presenter.coach_lesson.snapshot() if presenter.coach_lesson else None

    def _send_trait(self, name: str) -> None:
        if self._is_open:
            self.send_state(name)

    def _after_cell(self) -> None:
        with self._locked() as presenter:
            presenter.shared.past.flush()
            presenter.deliver()
            self._outputs.update(presenter.store.revision)

    def _announce(self) -> None:
        # A snapshot costs far more than a move, so one is made only for whoever will look at it.
        for name in (*self._ANNOUNCED, *["state"] * self._state_is_observed):
            try:
                self.set_trait(name, getattr(self, name))
            except Exception:
                _logger.exception("An observer of %s raised an error. The change stands.", name)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        watched = [names] if names is traitlets.All or isinstance(names, str) else list(names)
        if not self._state_is_observed and ("state" in watched or traitlets.All in watched):
            self._state_is_observed = True
            if self._is_open:
                self._announce()  # so that the first change has the right old value
        super().observe(handler, watched, type)

    def _should_send_property(self, key: str, value: object) -> bool:
        """A private hook of ipywidgets. Without it, an observed state would go out unthrottled."""
        return key != "state" and bool(super()._should_send_property(key, value))

    # From the page

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the options that the page sets, and put right anything else that it writes."""
        accepted = {name: value for name, value in sync_data.items() if self._accepts(name, value)}
        with self._locked():
            super().set_state(accepted)
            self.send_state((sync_data.keys() - accepted.keys()) & set(self.keys))

    def _accepts(self, name: str, value: object) -> bool:
        if name not in {*self.trait_names(option=True), "_seen", "_view_count"}:
            return False
        trait: Any = self.traits()[name]
        try:
            trait.validate(self, value)
        except traitlets.TraitError:
            return False
        return True

    def _on_command(self, _widget: object, content: object, _buffers: object) -> None:
        self._outputs.note_live_page()
        self.send(TABLE.answer(self._presenter, content))

    # In a cell's output

    def __repr__(self) -> str:
        return text_of(self.game, self._language())

    def _repr_mimebundle_(self, **kwargs: Any) -> notebook.Bundle:
        view = super()._repr_mimebundle_(**kwargs) if self._is_open else None
        data, metadata = view or ({"text/plain": repr(self)}, {})
        picture = picture_of(self.game, self._language())
        return {**data, "image/svg+xml": picture}, metadata

    def _ipython_display_(self, **_kwargs: Any) -> None:
        with self._locked() as presenter:
            self._outputs.show(presenter.store.revision)
