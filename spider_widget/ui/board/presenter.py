"""Joins a board's screens and its own features into the snapshots for the page."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import NEW_GAME, Change, Listener
from spider_widget.engine.render.page_marks import Mark, with_lanes
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import NO_TEXT, Text, translated
from spider_widget.journal.database import Database
from spider_widget.teach.session.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.protocol.shapes import Notice, Snapshot
from spider_widget.ui.protocol.table import note_shown
from spider_widget.ui.runtime.feature import Feature, Features
from spider_widget.ui.runtime.keeper import Keeper
from spider_widget.ui.runtime.publisher import Publisher, Versions
from spider_widget.ui.runtime.screen import Hooks, Screen
from spider_widget.ui.runtime.stack import Stack
from spider_widget.ui.screens.common import code, solver
from spider_widget.ui.screens.lesson import describe
from spider_widget.ui.screens.lesson.screen import LessonScreen
from spider_widget.ui.screens.play.screen import PlayScreen


class Widget(NamedTuple):
    """What a presenter needs of its widget."""

    send: Callable[[str], None]
    """Takes a trait to the page."""
    is_on: Callable[[str], bool]
    language: Callable[[], Language]


class BoardFeature(Feature):
    """It follows the board's own game, whichever screen is on top."""

    def __init__(self, board: "Presenter") -> None:
        super().__init__(board)
        self.board = board

    def warnings(self) -> list[Notice]:
        """They show on every screen."""
        return []

    def notices(self) -> dict[str, Notice | None]:
        """For the board's own game, each under a name that no other feature uses."""
        return {}

    def save(self) -> None:
        """Writes to the disk, without the lock, before each snapshot goes out."""


_Feature = TypeVar("_Feature", bound=BoardFeature)


class Presenter(Listener):
    """It runs only within `lock.run`, or to read, under `lock.still`.

    There are four ways in: the widget, the page's commands, the game's events and the scheduler.
    """

    def __init__(
        self,
        game: Game,
        widget: Widget,
        kinds: Sequence[type[BoardFeature]],
        memory: Database,
        progress: Progress,
        tutor: Tutor | None,
    ) -> None:
        self.game, self.store, self.progress, self.tutor = game, store_of(game), progress, tutor
        self.lock = self.store.lock
        self.hooks = Hooks(self.lock, widget.is_on, widget.language, self._show, self._confirm)
        self.is_outdated = False
        self.announce: Callable[[], None] | None = None
        """Tells observers in Python, if there are any. It is called without the lock."""
        self.marks: Sequence[Mark] = ()
        self.caption: Text = NO_TEXT
        """The notebook draws these two on the board's own game."""
        self.hears_clicks = False
        self.settings: dict[str, object] = {}
        """Those that the player's journal has."""
        self.keeper = Keeper.join(game, self, memory, lambda: not self._is_in_a_lesson)
        self.features = Features()
        self._by_kind = {kind: self.features.add(kind(self)) for kind in kinds}
        self._publisher: Publisher | None = None
        self._send = widget.send
        self._latest: dict[bool, Snapshot] = {}
        self.store.listen(self)
        self.stack = Stack(self._own_screen(), self._request)

    def feature(self, kind: type[_Feature]) -> _Feature:
        """For the widget. Features do not know one another."""
        feature = self._by_kind[kind]
        assert isinstance(feature, kind)
        return feature

    def open(self) -> None:
        """Call it once the widget's options can be read."""
        self._publisher = Publisher(self.lock, self._versions, self._save, self._send)
        self.features.arrange()
        self.stack.bottom.open()
        self.keeper.refresh()  # as its `strict` option is for all the game's boards

    def close(self) -> None:
        self.stack.clear()
        self.features.arrange(is_open=False)
        self.stack.bottom.close()
        self.stack.bottom.refreshes += 1
        self.deliver()
        self._publisher = None
        self.store.stop_listening(self)
        self.keeper.leave(self)

    # The screen of its own game

    @property
    def _is_in_a_lesson(self) -> bool:
        return bool(self.tutor and self.tutor.attempt)

    def _own_screen(self) -> Screen:
        """A tutorial's game is a lesson at one time, and a real game at another."""
        if self.tutor and self._is_in_a_lesson:
            return LessonScreen(self.tutor, self.hooks, way_out=None)
        return PlayScreen(self.game, self.hooks, self.keeper)

    def on_change(self, change: Change) -> None:
        if change.kind is NEW_GAME and self._is_in_a_lesson != (self.stack.bottom.mode == "lesson"):
            self.stack.replace_bottom(self._own_screen())
        self.features.on_change(change)
        if self.stack.overlays:  # a review says what playing on would do to this game
            self.stack.overlays[0].screen.refresh()

    # Options

    @property
    def wants_strict(self) -> bool:
        return self._publisher is not None and self.hooks.is_on("strict")

    @property
    def is_for_show(self) -> bool:
        """If so, it keeps nothing in the player's own journal, and offers nothing from it."""
        is_on = self.hooks.is_on
        return self._publisher is None or is_on("disabled") or not is_on("toolbar")

    def note_help(self) -> None:
        if self.tutor and self.tutor.deal:
            self.tutor.deal.note_help()

    def on_option(self, option: str) -> None:
        if option == "strict":
            afterwards(self.keeper.save)  # which finds out whether the deal has been seen
            self.keeper.refresh()
        if option == "disabled" and self.hooks.is_on(option):
            self.stack.clear()  # which the player could no longer leave
        for screen in self._screens:
            screen.features.on_option(option)
        self.features.on_option(option)
        self.refresh()

    def note_outdated(self) -> None:
        self.is_outdated = True
        self.stack.bottom.stop_own_playback()  # which nobody is watching
        self.stack.clear()
        self.refresh()

    # Delivery

    @property
    def _screens(self) -> list[Screen]:
        return [self.stack.bottom, *(each.screen for each in self.stack.overlays)]

    def refresh(self) -> None:
        """Shows news other than a change to the game. Call it with or without the lock."""
        self.lock.run(self._refresh)

    def _refresh(self) -> None:
        if self.keeper.recorder.entry.is_taken:
            self.stack.bottom.shared.stop_playback()
        for screen in self._screens:
            screen.refresh()

    def deliver(self) -> None:
        """Makes sure that the page has the latest of everything. Only the ways in call it."""
        if self._publisher:
            self._publisher.deliver()

    def _request(self) -> None:
        if self._publisher:
            self._publisher.request()

    def _show(self, screen: Screen) -> None:
        self._request()
        if self.announce and screen is self.stack.bottom:
            afterwards(self.announce)

    def _confirm(self, screen: Screen, is_current: bool) -> None:
        if self._publisher:
            trait = "state" if screen is self.stack.bottom else "_overlay"
            self._publisher.confirm(trait, page_is_current=is_current)

    def _versions(self) -> Versions:
        overlay = self.stack.overlay
        return {
            "state": self.stack.bottom.serial,
            "_overlay": overlay and (overlay.number, overlay.screen.serial),
            "_words": self.hooks.language().tag,
            "_settings": [*self.settings.items()],
        }

    def _save(self) -> None:
        for feature in self._by_kind.values():
            feature.save()

    # The snapshots

    def snapshot(self) -> Snapshot:
        return self._snapshot_of(self.stack.bottom, 0)

    def overlay_snapshot(self) -> Snapshot | None:
        overlay = self.stack.overlay
        return self._snapshot_of(overlay.screen, overlay.number) if overlay else None

    def _snapshot_of(self, screen: Screen, overlay: int) -> Snapshot:
        latest = self._latest.get(overlay > 0)
        if not latest or (latest["overlay"], latest["serial"]) != (overlay, screen.serial):
            latest = translated(self._describe(screen, overlay), self.hooks.language())
            self._latest[overlay > 0] = latest
        return latest

    def _describe(self, screen: Screen, overlay: int) -> Snapshot:
        """Each key has one source."""
        table, face, playback = screen.table(), screen.face(), screen.shared.playback
        features, is_own = self._by_kind.values(), not overlay
        offers = [pair for each in features for pair in each.notices().items()] if is_own else []
        note, noted = note_shown(screen.store.history)
        notices = [*sorted(offers, key=itemgetter(0)), ("note", face.notice or note)]
        is_silent = self.hooks.is_on("disabled") and not table["history_length"]
        course = describe.course(self.tutor) if self.tutor and is_own else None
        return {
            **table,
            "message": NO_TEXT if is_silent or face.notice else face.message or table["message"],
            "mode": screen.mode,
            "overlay": overlay,
            "serial": screen.serial,
            "cause": screen.cause,
            "under_way": screen.is_working,
            "is_outdated": self.is_outdated or (is_own and self.keeper.recorder.entry.is_taken),
            "code": code.code_for(screen) if self.hooks.is_on("show_code") else None,
            "playback": playback.describe() if playback else None,
            "remark": face.remark or (playback.remark if playback else None),
            "output": screen.shared.output.text,
            "marks": with_lanes([*(face.marks or noted), *(self.marks if is_own else ())]),
            "caption": self.caption if is_own else NO_TEXT,
            "hears_clicks": self.hears_clicks and is_own,
            "warnings": sorted((x for each in features for x in each.warnings()), key=str),
            "notices": {name: notice for name, notice in notices if notice},
            "solver": face.solver or solver.idle(),
            "meter": face.meter,
            "play": face.play,
            "review": face.review,
            "lesson": face.lesson,
            "course": face.course or course,
        }
