"""The base of the screens: a game on the table, with its features and its part of the snapshot."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from spider_widget.bots.runner import Runner
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.lock import GameLock
from spider_widget.engine.history.card_ids import CardTracker
from spider_widget.engine.history.changes import Author, Change
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.render.page_marks import Mark
from spider_widget.engine.rules.errors import Refusal
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import Text
from spider_widget.ui.protocol import shapes
from spider_widget.ui.protocol.shapes import Mode, PlaybackAction
from spider_widget.ui.protocol.table import table_state

from .feature import End, Feature, Features, command
from .playback import Playback
from .shared_game import SharedGame


class Hooks(NamedTuple):
    """All that a screen knows of its board."""

    lock: GameLock
    is_on: Callable[[str], bool]
    """Reads an option."""
    language: Callable[[], Language]
    show: Callable[["Screen"], None]
    """Is told that a screen has something new."""
    confirm: Callable[["Screen", bool], None]
    """Is told whether the page has that screen's latest snapshot."""


class Face(NamedTuple):
    """What a screen shows beside the cards."""

    marks: Sequence[Mark] = ()
    message: Text | None = None
    """In place of the words about the last move."""
    remark: Text | None = None
    """In place of the playback's."""
    notice: shapes.Notice | None = None
    solver: shapes.SolverState | None = None
    meter: shapes.MeterState | None = None
    play: shapes.PlayState | None = None
    review: shapes.ReviewState | None = None
    lesson: shapes.LessonState | None = None
    course: shapes.CourseState | None = None


class Screen:
    """It runs only within `lock.run`, or to read, under `lock.still`.

    A subclass adds its features, has a `hint` command, and says in `face` what it shows.
    """

    mode: ClassVar[Mode]

    def __init__(self, game: Game, hooks: Hooks) -> None:
        self.game, self.store, self.hooks = game, store_of(game), hooks
        self.lock = self.store.lock = hooks.lock  # a new game, over the board's own, takes its lock
        self.shared = SharedGame.join(game, self.refresh)
        self.features = Features()
        self.cause: str | None = None
        self.refreshes = 0
        self._is_open = False
        self._was_strict = False
        self._tracker = CardTracker()
        self._own_playback: Playback | None = None

    def face(self) -> Face:
        raise NotImplementedError

    @property
    def is_strict(self) -> bool:
        return False

    def note_help(self) -> None:
        """The player has been given a hint, or has asked the solver or the expert."""

    def code_opening(self) -> str | None:
        """Python that leads to the start of the game, if its seed or its cards will not do."""
        return None

    def open(self) -> None:
        self._is_open = True
        self.store.listen(self)
        self._was_strict = self.is_strict
        self.features.arrange()
        self.refresh()

    def close(self) -> None:
        self.stop_own_playback()
        self._is_open = False
        self.features.arrange(is_open=False)
        self.store.stop_listening(self)
        self.shared.leave(self.refresh)

    @property
    def serial(self) -> int:
        return self.store.revision + self.refreshes

    @property
    def is_working(self) -> bool:
        """Whether another snapshot will follow unasked."""
        playback = self.shared.playback
        return bool(playback and playback.is_moving) or any(x.is_working for x in self.features.on)

    @property
    def allows_compound(self) -> bool:
        return self.mode != "lesson" and self.hooks.is_on("compound")

    def table(self) -> shapes.TableState:
        ids, is_lesson = self._tracker.current(self.store.history), self.mode == "lesson"
        return table_state(
            self.store, ids, is_lesson=is_lesson, allows_compound=self.allows_compound
        )

    def refresh(self) -> None:
        """Shows news other than a change to the game. Call it with or without the lock."""
        self.lock.run(self._refresh)

    def _refresh(self) -> None:
        self.refreshes += 1
        self._show()

    def _show(self) -> None:
        if self._is_open:
            if self._was_strict != self.is_strict:
                self._was_strict = not self._was_strict
                self.features.arrange()
            self.hooks.show(self)

    def on_change(self, change: Change) -> None:
        self.cause = change.author.id
        self._tracker.on_change(change)
        self.features.on_change(change)
        self._show()

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        for feature in self.features.on:
            feature.on_refusal(refusal, author)

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        self._own_playback = self.shared.play_back(source, delay, actor)
        return self._own_playback

    def stop_own_playback(self) -> None:
        if self._own_playback is self.shared.playback:
            self.shared.stop_playback()

    @command(may_be_stale=True, moves_cards=False)
    def sync(self, seen: int = -1) -> None:
        """Sends the snapshot, unless `seen` is its serial."""
        self.hooks.confirm(self, seen == self.serial)

    @command(may_be_stale=True, moves_cards=False)
    def playback(self, action: PlaybackAction, speed: float = 1) -> None:
        if self.shared.playback:
            self.shared.playback.control(action, speed)

    @command(may_be_stale=True, moves_cards=False)
    def leave(self) -> End:
        return End()


class ScreenFeature(Feature):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.screen = screen
