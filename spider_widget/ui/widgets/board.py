"""The base of the widgets."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.resources import files
from typing import Any, SupportsIndex

import anywidget
import traitlets

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Bot, Runner
from spider_widget.engine.game.game import Game, store_of, text_of
from spider_widget.engine.history.headline import headline
from spider_widget.engine.history.history import checked_moves
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.history.notes import Note
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render import picture
from spider_widget.engine.render.marks import Mark, as_marks, checked_caption, one_line
from spider_widget.engine.rules.moves import MovesLike, as_moves
from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.support.arguments import check_callback
from spider_widget.teach.course import lesson_texts
from spider_widget.teach.session.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.board.dispatch import reply_to
from spider_widget.ui.board.features import FEATURES
from spider_widget.ui.board.features.callbacks import Callbacks, ClickCallback
from spider_widget.ui.board.features.drawing import Drawing
from spider_widget.ui.board.features.settings import Settings, remembered
from spider_widget.ui.board.presenter import Presenter, Widget
from spider_widget.ui.protocol.page_words import page_words
from spider_widget.ui.protocol.shapes import Snapshot
from spider_widget.ui.runtime.keeper import Keeper
from spider_widget.ui.runtime.playback import checked_delay

from . import journals, notebook, reruns, stills
from .traits import Derived, Drawn, LanguageTag, LiveList

_STATIC = files("spider_widget.ui") / "static"
_SET_BY_PYTHON = {"disabled", "toolbar"}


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

    marks = Drawn[list[Mark]](
        lambda self: LiveList(self._presenter.feature(Drawing).marks, self._draw),
        lambda self, marks: self._draw(marks),
        "Arrows and highlights on the table. A change to the game clears them.",
    )
    caption = Drawn[str](
        lambda self: self._presenter.feature(Drawing).caption,
        lambda self, caption: self._write(caption),
        "A line of plain text over the table. A change to the game clears it.",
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
    strict = switch(False, "Begin games as strict ones, with no undo and no help.")
    disabled = switch(False, "Only follow the game, and take no move or command from the page.")
    toolbar = switch(True, "Show the buttons, the score and the slider.")

    _words = Derived(lambda self: page_words(self._language()), "The page's own messages.").tag(
        sync=True
    )
    _overlay = Derived(
        lambda self: self._overlay_snapshot(), "A lesson or a review in place of the game."
    ).tag(sync=True)
    _given: "traitlets.List[str]" = traitlets.List(
        help="The options that were set in Python, which outrank the player's settings."
    ).tag(sync=True)
    _settings = Derived(
        lambda self: dict(self._presenter.settings),
        "The settings that the journal has, which outrank those that the browser remembers.",
    ).tag(sync=True)
    _still = traitlets.Unicode(help="The CSS class of its still picture.").tag(sync=True)
    # The page writes each revision here, which is what makes marimo re-run dependent cells.
    _seen = traitlets.Int(0).tag(sync=True)

    _ANNOUNCED: tuple[str, ...] = ("status", "score", "move_count", "marks", "caption", "state")
    """The traits whose observers hear of each change to the game."""
    _observed: tuple[str, ...] = ()
    _is_open = False

    @contextmanager
    def _opening(
        self,
        game: Game,
        options: dict[str, Any],
        kept: journals.Kept,
        progress: Progress,
        tutor: Tutor | None = None,
    ) -> Iterator[Presenter]:
        """The constructor. A subclass does within it whatever else can fail."""
        if unknown := options.keys() - {*self.trait_names(), "model_id"}:
            raise TypeError(f"{type(self).__name__} has no option {min(unknown)!r}.")
        widget = Widget(self._send_trait, partial(getattr, self), self._language)
        written_in = tutor and not languages.is_chosen() and lesson_texts.language_of(tutor.course)
        given = {name for name, value in options.items() if value is not None}
        if languages.is_chosen():
            given.add("language")
        options = {**options, "_given": sorted(given & {*self.trait_names(option=True)})}
        settings = {} if options.get("disabled") else remembered(kept.settings)
        options |= {x: settings[x] for x in settings.keys() - given if self.has_trait(x)}
        if kept.is_personal and "language" in settings.keys() - given:
            languages.follow(languages.find(settings["language"]))
        if options.get("language") is None:
            options["language"] = (written_in or languages.default()).tag
        lock, storage = store_of(game).lock, kept.storage
        Keeper.save_all(storage.memory)
        with ExitStack() as if_it_fails:
            make = partial(Presenter, game, widget, FEATURES, storage.memory, progress, tutor)
            self._presenter = presenter = lock.run(make)
            presenter.feature(Settings).keep_in(kept.settings, settings, kept.is_personal)
            if_it_fails.callback(lock.run, presenter.close)
            super().__init__(**options, _still=f"sw-still-{secrets.token_hex(8)}")
            if_it_fails.callback(super().close)
            yield presenter
            if_it_fails.pop_all()
        self._is_open = True
        self.observe(self._on_option, self.trait_names(option=True))
        self._start_announcing()
        presenter.keeper.choose(storage, is_default=kept.is_default)
        lock.run(presenter.open)
        presenter.keeper.save()
        lock.run(presenter.deliver)
        reruns.note_new_board(presenter)
        stills.follow(self, lambda: stills.Still(self._still, self._scene()))
        self._stop_following_cells = notebook.after_each_cell(self._after_cell)
        self.on_msg(self._on_command)
        # ipykernel 7.4 reroutes a page's message to whichever shell last used the comm, which
        # would queue the player behind a running cell. Any thread will do for us, so opt out.
        # The hook is private: a kernel without it never looks here.
        self.comm._reply_subshell_for = lambda _data, chosen_by_page: chosen_by_page  # noqa: SLF001

    def __setattr__(self, name: str, value: object) -> None:
        """What the page writes does not come this way."""
        super().__setattr__(name, value)
        if self._is_open and name not in self._given and name in self.trait_names(option=True):
            self._given = [*self._given, name]

    def _act(self, action: Callable[[Presenter], object]) -> None:
        """For the methods that put something on the board."""
        if not self._is_open:
            raise ValueError(f"This widget is closed. Make a new {type(self).__name__}.")

        def act() -> None:
            action(self._presenter)
            self._presenter.stack.clear()
            self._presenter.deliver()

        self._presenter.lock.run(act)

    @property
    def game(self) -> Game:
        """The game on this board. New game and Restart change it in place."""
        return self._presenter.game

    def _draw(self, marks: object) -> None:
        self._presenter.lock.run(self._presenter.feature(Drawing).draw, as_marks(marks))

    def _write(self, caption: object) -> None:
        self._presenter.lock.run(self._presenter.feature(Drawing).write, checked_caption(caption))

    def on_click(self, callback: ClickCallback) -> Callable[[], None]:
        """Call a function when a card, an empty column or the stock is clicked, or chosen by key.

        It is called before any move that the click makes, and on a disabled board too.

        Args:
            callback: Called as `callback(column, count, card)`. `column` is None for the stock.
                `count` is that of the card and those that lie on it, or 0 for the stock or an
                empty column. `card` is the `Card`, or None if it is face down or there is none.
                If it raises an error, the board shows that.

        Returns:
            A function of no arguments that unsubscribes.

        Raises:
            TypeError: `callback` cannot be called so.
        """
        check_callback(callback, "column", "count", "card")
        return self._presenter.lock.run(self._presenter.feature(Callbacks).on_click, callback)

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

        def start(presenter: Presenter) -> None:
            if wanted is None:
                presenter.stack.bottom.shared.replay_from_start(seconds)
            else:
                presenter.stack.bottom.play_back(
                    checked_moves(game.position, wanted), seconds, Actor.REPLAY
                )

        self._act(start)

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
        self._act(lambda presenter: presenter.stack.bottom.play_back(runner, seconds, Actor.BOT))

    def stop(self) -> None:
        """End the game's replay or autoplay, whichever of its boards began it.

        Any other change to the game ends it too.
        """
        self._presenter.lock.run(lambda: self._presenter.stack.bottom.shared.stop_playback())

    def close(self) -> None:
        """Take the board off the page and stop following the game, which lives on."""
        if self._is_open:
            self._stop_following_cells()
            reruns.forget(self._presenter)
            stills.forget(self)
            self._presenter.lock.run(self._presenter.close)
            self._is_open = False
        super().close()

    def _on_option(self, change: dict[str, Any]) -> None:
        if self._is_open:
            self._presenter.lock.run(self._presenter.on_option, change["name"])

    def _language(self) -> Language:
        return languages.known()[self.language]

    # From the game to the page, and to observers

    def _snapshot(self) -> Snapshot:
        with self._presenter.lock.still:
            return self._presenter.snapshot()

    def _overlay_snapshot(self) -> Snapshot | None:
        with self._presenter.lock.still:
            return self._presenter.overlay_snapshot()

    def _send_trait(self, name: str) -> None:
        if self._is_open:
            self.send_state(name)

    def _after_cell(self) -> None:
        presenter = self._presenter
        if not presenter.is_outdated or presenter.keeper.saver.is_behind:
            presenter.keeper.save()
        presenter.lock.run(presenter.deliver)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        watched = [names] if names is traitlets.All or isinstance(names, str) else list(names)
        wanted = self._ANNOUNCED if traitlets.All in watched else (*self._observed, *watched)
        before, self._observed = self._observed, tuple(x for x in self._ANNOUNCED if x in wanted)
        if self._is_open and before != self._observed:
            self._start_announcing()
        super().observe(handler, watched, type)

    def _start_announcing(self) -> None:
        """Only observed traits are worked out after each change, as a snapshot costs many moves."""
        if self._observed:
            self._presenter.announce = self._announce
            self._announce()  # so that the first change has the right old value

    def _announce(self) -> None:
        for name in self._observed:
            self._presenter.store.call_back(getattr(type(self), name).announce, self)

    def _should_send_property(self, key: str, value: object) -> bool:
        """A private hook of ipywidgets. Without it, an observed state would go out unthrottled."""
        return key != "state" and bool(super()._should_send_property(key, value))

    # From the page

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the options that the page sets, and put right anything else that it writes.

        `read_only` does not stop a page from writing a trait.
        """
        accepted = {name: value for name, value in sync_data.items() if self._accepts(name, value)}
        super().set_state(accepted)
        with self._presenter.lock.still:
            self.send_state((sync_data.keys() - accepted.keys()) & set(self.keys))
        self._presenter.lock.run(self._presenter.deliver)

    def _accepts(self, name: str, value: object) -> bool:
        options = set() if self.disabled else {*self.trait_names(option=True)} - _SET_BY_PYTHON
        if name not in {*options, "_seen", "_view_count"}:
            return False
        trait: Any = self.traits()[name]
        try:
            trait.validate(self, value)
        except traitlets.TraitError:
            return False
        return True

    def _on_command(self, _widget: object, content: object, _buffers: object) -> None:
        if content == {"type": "still"}:
            stills.update(also=self._still)
        else:
            self.send(reply_to(self._presenter, content))

    # In a cell's output

    def __repr__(self) -> str:
        return text_of(self.game, self._language())

    def _caption(self) -> str:
        return self.caption

    def _scene(self) -> picture.Scene:
        """Only the board's own game, and so nothing else of the player's journal."""
        with self._presenter.lock.still:
            history, language = self._presenter.store.history, self._language()
            note, visible = history.note or Note(""), visible_state(history.position)
            marks, caption = (*note.marks, *self.marks), one_line(f"{note.text} {self._caption()}")
            return picture.Scene(visible, headline(history), language, marks, caption)

    def _repr_mimebundle_(self, **_kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = super()._repr_mimebundle_() if self._is_open else None
        data, metadata = view or ({"text/plain": repr(self)}, {})
        if view and stills.will_follow():
            return {**data, "text/plain": ""}, metadata
        return {**data, "image/svg+xml": picture.draw(*self._scene())}, metadata

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        _ipython_display_ = None  # that of ipywidgets 7 would leave out the picture
