"""Joins a game and a list of features into the snapshot for one board."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from spider_widget.bots.runner import Runner
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.game.card_ids import CardTracker
from spider_widget.engine.game.changes import NEW_GAME, Author, Change
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.game.movers import Actor
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.journal.database import Database
from spider_widget.journal.storage import Storage
from spider_widget.messages.languages import Language
from spider_widget.messages.text import NO_TEXT, translated
from spider_widget.teach.session.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.protocol.messages import Snapshot
from spider_widget.ui.protocol.snapshot import blank_snapshot, table_state

from .expert import Expert
from .feature import Feature, Mode
from .playback import Playback
from .practice_round import PracticeRound
from .publisher import Publisher
from .reviewed import Reviewed
from .shared_game import SharedGame

_Feature = TypeVar("_Feature", bound=Feature)


class WidgetHooks(NamedTuple):
    """What a presenter needs of its widget."""

    send: Callable[[], None]
    """Takes the snapshot to the page."""
    send_overlay: Callable[[], None]
    send_settings: Callable[[], None]
    is_on: Callable[[str], bool]
    """Reads an option."""
    language: Callable[[], Language]


class Presenter:
    """It and its features run only within `lock.run`, or to read, under `lock.still`.

    There are four ways in: the widget, the command table, the game's events and the scheduler.
    """

    def __init__(
        self,
        game: Game,
        hooks: WidgetHooks,
        kinds: Sequence[type[Feature]],
        storage: Storage,
        progress: Progress,
        *,
        tutor: Tutor | None = None,
        reviewed: Reviewed | None = None,
        practice: PracticeRound | None = None,
        behind: "Presenter | None" = None,
    ) -> None:
        self.game = game
        self.store = store_of(game)
        self.lock = self.store.lock
        self.tutor = tutor
        self.reviewed = reviewed
        self.practice = practice
        self.progress = progress
        self.is_strict = False
        self.behind = behind
        """If this is an overlay, the board whose game waits behind it."""
        self.overlay: Presenter | None = None
        """A lesson or a review that is shown in place of the game."""
        self.covered: Presenter | None = None
        """If this is a lesson that was opened from a review, that review."""
        self.is_outdated = False
        self.announce: Callable[[], None] | None = None
        """Tells observers in Python, if there are any. It is called without the lock."""
        self.is_on, self.send_settings = hooks.is_on, hooks.send_settings
        self.shared = SharedGame.join(game, self, storage, lambda: self.mode is Mode.GAME)
        self.recorder = self.shared.recorder
        self.publisher = Publisher(self.lock, self._save, hooks.send)
        self.expert = Expert(self.lock)
        self._hooks = hooks
        self._tracker = CardTracker()
        self._own_playback: Playback | None = None
        self._latest: Snapshot | None = None
        self._refreshes = 0
        self._cause: str | None = None
        self._is_open = False
        self._all_features = [kind(self) for kind in kinds]
        self.features: list[Feature] = []
        """Those that are on."""
        self._followers: list[Callable[[Change], None]] = []
        self.store.listen(self)

    def open(self) -> None:
        """Starts the features, and tells the widget of changes, now that it is ready for them."""
        self._is_open = True
        self.arrange()
        self.shared.refresh()  # as its `strict` option is for all the game's boards

    def close(self) -> None:
        self._stop_own_playback()
        self.close_overlay()
        self._is_open = False
        for feature in self.features:
            feature.job.cancel()
            feature.stop()
        self._refreshes += 1
        self.store.stop_listening(self)
        self.shared.leave(self)
        self.publisher.confirm(page_is_current=False)
        self.publisher.deliver()

    # Modes and features

    @property
    def mode(self) -> Mode:
        if self.reviewed:
            return Mode.REVIEW
        return Mode.LESSON if self.practice or (self.tutor and self.tutor.attempt) else Mode.GAME

    @property
    def wants_strict(self) -> bool:
        return self._is_open and self.is_on("strict") and not self.behind

    @property
    def is_for_show(self) -> bool:
        """If so, it keeps nothing in the player's own journal, and offers nothing from it."""
        return not self._is_open or self.is_on("disabled") or not self.is_on("toolbar")

    def feature(self, kind: type[_Feature]) -> _Feature:
        """For the widget. Features do not know one another."""
        return next(each for each in self._all_features if isinstance(each, kind))

    def arrange(self) -> None:
        """Turns on the features that are wanted, and turns off the rest."""
        self.is_strict = self.recorder.is_strict
        before = self.features
        self.features = [each for each in self._all_features if each.is_wanted()]
        self._followers = [
            each.on_change
            for each in self.features
            if type(each).on_change is not Feature.on_change
        ]
        for feature in self._all_features:
            if feature in before and feature not in self.features:
                feature.job.cancel()
                feature.stop()
            elif feature in self.features and feature not in before:
                feature.start()

    def on_option(self, option: str) -> None:
        if option == "strict":
            self.shared.refresh()
            afterwards(self.shared.save)  # which finds out whether the deal has been seen
        if option == "disabled" and self.is_on(option):
            self.close_overlay()  # which the player could no longer leave
        self.arrange()
        for feature in self.features:
            feature.on_option(option)
        self.refresh()
        if self.overlay:
            self.overlay.on_option(option)

    @property
    def allows_compound(self) -> bool:
        return self.mode is not Mode.LESSON and self.is_on("compound")

    def adviser(self) -> ExpertAdviser | None:
        """The expert, if its advice is wanted and it is ready."""
        return self.expert.if_ready(self.game.view) if self.is_on("expert_hints") else None

    # The snapshot

    @property
    def serial(self) -> int:
        return self.store.revision + self._refreshes

    @property
    def language(self) -> Language:
        return self._hooks.language()

    def snapshot(self) -> Snapshot:
        if self._latest is None or self._latest["serial"] != self.serial:
            self._latest = translated(self._describe(), self.language)
        return self._latest

    def _describe(self) -> Snapshot:
        ids, is_lesson = self._tracker.current(self.store.history), self.mode is Mode.LESSON
        snapshot = blank_snapshot(
            table_state(self.store, ids, is_lesson=is_lesson, allows_compound=self.allows_compound)
        )
        snapshot["mode"] = self.mode.value
        snapshot["serial"], snapshot["cause"] = self.serial, self._cause
        snapshot["is_overlay"] = self.behind is not None
        snapshot["is_outdated"] = (self.behind or self).is_outdated
        if self.is_on("disabled") and not snapshot["history_length"]:
            snapshot["message"] = NO_TEXT  # which would say how to move
        for feature in self.features:
            snapshot["under_way"] |= feature.job.is_working
            feature.add_to(snapshot)
        return snapshot

    def refresh(self) -> None:
        """Shows news other than a change to the game. Call it with or without the lock."""
        self.lock.run(self._refresh)

    def _refresh(self) -> None:
        self._refreshes += 1
        self._show()
        if self.overlay:  # which shows this board's warning too
            self.overlay.refresh()

    def deliver(self) -> None:
        """Makes sure that the page has the latest snapshots."""
        self.publisher.deliver()
        if self.overlay:
            self.overlay.deliver()

    def _show(self) -> None:
        if self._is_open:
            if self.is_strict != self.recorder.is_strict:
                self.arrange()
            self.publisher.request()
            if self.announce:
                afterwards(self.announce)

    def _save(self) -> None:
        for feature in self.features:
            feature.save()

    # The game's events

    def on_change(self, change: Change) -> None:
        self._cause = change.author.id
        self._tracker.on_change(change)
        if change.kind is NEW_GAME and self._is_open:  # which may begin or end a lesson
            self.arrange()
        for follow in self._followers:
            follow(change)
        if self.overlay:  # which says what playing on would do to this game
            self.overlay.refresh()
        self._show()

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        for feature in self.features:
            feature.on_refusal(refusal, author)

    # For the widget and the features

    def note_outdated(self) -> None:
        self.is_outdated = True
        self._stop_own_playback()  # which nobody is watching
        self.close_overlay()
        self.refresh()

    def note_help(self) -> None:
        """A review counts once at most, and only against a game that is still going."""
        reviewed, front = self.reviewed, self.behind
        if not (reviewed and front):
            self.recorder.note_help()
        elif not reviewed.has_helped:
            reviewed.has_helped = True
            if reviewed.is_going:
                is_on_the_board = reviewed.round == front.store.round
                front.recorder.note_help(None if is_on_the_board else reviewed.record.key)
                front.shared.save_soon()
            self.refresh()

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        self._own_playback = self.shared.play_back(source, delay, actor)
        return self._own_playback

    def _stop_own_playback(self) -> None:
        if self._own_playback is self.shared.playback:
            self.shared.stop_playback()

    def open_practice(self, practice: PracticeRound) -> None:
        self.open_overlay(Game.from_position(practice.exercise.position), practice=practice)

    def open_overlay(
        self,
        game: Game,
        *,
        tutor: Tutor | None = None,
        reviewed: Reviewed | None = None,
        practice: PracticeRound | None = None,
    ) -> None:
        """Shows another game, which must be new, in place of this one, which waits untouched."""
        front = self.behind or self
        if not (tutor and self.reviewed):
            front.close_overlay()
        covered, hooks = front.overlay, front._hooks  # noqa: SLF001 (this class's own)
        store_of(game).lock = self.lock
        front.overlay = Presenter(
            game,
            hooks._replace(send=hooks.send_overlay),
            [type(each) for each in self._all_features],
            Storage(Database()),
            self.progress,
            tutor=tutor,
            reviewed=reviewed,
            practice=practice,
            behind=front,
        )
        front.overlay.covered = covered
        front.overlay.open()
        front.overlay.deliver()

    def close_overlay(self, *, only_the_top: bool = False) -> None:
        while previous := self.overlay:
            self.overlay = previous.covered
            previous.close()  # which sends the new state of affairs
            if only_the_top:
                break
