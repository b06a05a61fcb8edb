"""What all the screens of one game have in common, on whichever boards they are."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from spider_widget.bots.places import in_words, place_of_error
from spider_widget.bots.runner import Runner, describe_error
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import Author, Change, Listener
from spider_widget.engine.history.movers import PERSONS, Actor
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import NO_TEXT, tr
from spider_widget.ui.protocol.shapes import Notice

from .bot_output import BotOutput
from .bot_thread import STUCK
from .gestures import Gestures
from .playback import Playback


class SharedGame(Listener):
    """Lives from when a game's first screen is made until its last one closes."""

    _of_game: ClassVar[dict[Game, "SharedGame"]] = {}

    def __init__(self, game: Game) -> None:
        self.game = game
        self._store = store = store_of(game)
        self.playback: Playback | None = None
        """The newest. It stays after its end, for its remark, until the game moves on."""
        self.output = BotOutput()
        self.gestures = Gestures()
        self._screens: list[Callable[[], None]] = []
        """Each is called when there is news other than a change to the game."""
        self.failure: Notice | None = None
        """The last error in a user's callback, until the player's next move or click."""
        self._is_showing_failure = False
        store.on_failure = self._show_failure
        store.listen(self)

    @classmethod
    def join(cls, game: Game, screen: Callable[[], None]) -> "SharedGame":
        shared = cls._of_game[game] = cls._of_game.get(game) or cls(game)
        shared._screens.append(screen)  # noqa: SLF001 (this class's own)
        return shared

    def leave(self, screen: Callable[[], None]) -> None:
        self._screens.remove(screen)
        if not self._screens:
            self.stop_playback()
            self._store.stop_listening(self)
            self._store.on_failure = None
            del self._of_game[self.game]

    def refresh(self) -> None:
        for refresh in self._screens.copy():
            refresh()

    def on_change(self, change: Change) -> None:
        self.gestures.on_change(change)
        playback = self.playback
        if playback and not playback.made(change) and not playback.give_way():
            self.playback = None
        if change.starts_over:
            self.output = BotOutput()
        if self.failure and change.author.actor in PERSONS:
            self.failure = None

    # Errors in callbacks, which hosts would show in a log that few people open

    def _show_failure(self, error: Exception) -> None:
        if self._is_showing_failure:  # which an observer hears of, and may fail at again
            return
        title = tr("Error in your code")
        notice: Notice = {
            "kind": "warning",
            "title": title,
            "text": describe_error(error),
            "actions": (),
        }
        if place := place_of_error(error):
            notice["detail"] = in_words(place)
        self.failure, self._is_showing_failure = notice, True
        try:
            self.refresh()
        finally:
            self._is_showing_failure = False

    def _show_stuck(self) -> None:
        self.failure = {"kind": "warning", "title": NO_TEXT, "text": STUCK, "actions": ()}
        self.refresh()

    def forget_failure(self) -> None:
        if self.failure:
            self.failure = None
            self.refresh()

    # Playbacks

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        """Starts a playback, in place of any that any board has started."""
        if self.playback:
            self.playback.end()
        self.output = BotOutput()
        self.playback = playback = Playback(
            self.game, source, delay, actor, self.output, self.refresh, self._show_stuck
        )
        self.refresh()
        return playback

    def stop_playback(self) -> None:
        if self.playback and self.playback.is_active:
            self.playback.control("stop")

    def replay_from_start(self, delay: float) -> None:
        moves, store = self.game.moves, self._store
        store.act(Author(Actor.REPLAY), lambda: store.seek(0))
        self.play_back(moves, delay, Actor.REPLAY)
