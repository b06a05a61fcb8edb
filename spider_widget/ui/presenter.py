"""Joins a game and its features into the snapshot for one board."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spider_widget.bots.runner import Runner
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.disk.files import FileName
from spider_widget.engine.game.changes import Actor, Author, Change
from spider_widget.engine.game.game import Game, store_of
from spider_widget.journal.memory import Memory
from spider_widget.journal.recorder import Recorder
from spider_widget.messages.languages import Language
from spider_widget.messages.text import translated
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.course.progress import Progress
from spider_widget.teach.session.tutor import Tutor

from .features import python_panel
from .features.analysis import GameAnalysis
from .features.assistance import Assistance
from .features.autosave import Autosave
from .features.coaching import Coaching
from .features.hints import Hints
from .features.lessons import Lessons
from .features.live_judge import Meter
from .features.playback import Playback
from .features.results import Results
from .features.retry import Fault, Retry, fault_in
from .protocol.card_ids import CardTracker
from .protocol.messages import Snapshot
from .protocol.snapshot import table_state
from .publisher import Publisher
from .shared_game import SharedGame


class WidgetHooks(NamedTuple):
    """What a presenter needs of its widget."""

    send: Callable[[], None]
    """Takes the snapshot to the page."""
    send_coach_lesson: Callable[[], None]
    announce: Callable[[], None]
    """Tells observers in Python."""
    is_on: Callable[[str], bool]
    """Reads an option."""
    language: Callable[[], Language]


class Presenter:
    """It and its features run only under `lock`.

    There are four ways in, and each takes the lock: the widget's `_locked()`, the command table,
    the game's events and the scheduler's callbacks.
    """

    def __init__(
        self,
        game: Game,
        hooks: WidgetHooks,
        memory: Memory,
        tutor: Tutor | None = None,
        *,
        behind: "Presenter | None" = None,
        fault: Fault | None = None,
    ) -> None:
        """For a coach's lesson, or a `fault` to try again, `behind` presents the waiting game."""
        self.game = game
        self.store = store_of(game)
        self.shared: SharedGame = SharedGame.join(
            game,
            self.refresh,
            lambda: Recorder(game, memory, lambda: not (fault or (tutor and tutor.attempt))),
            behind.shared.scheduler if behind else None,
        )
        self.recorder = self.shared.past.recorder
        self.is_outdated = False
        scheduler = self.shared.scheduler
        self.lock = scheduler.lock
        self.publisher = Publisher(scheduler, self._publish)
        self.is_coach_lesson = behind is not None
        self.coach_lesson: Presenter | None = None
        self.results = Results()
        self.hints = Hints(game, scheduler, lambda: hooks.is_on("expert_hints"))
        self.assistance = Assistance(game, scheduler, self.refresh, self.play_back)
        self.analysis = GameAnalysis(game, scheduler, self.refresh)
        self.lessons: Lessons | Retry | None = None
        if tutor:
            self.lessons = Lessons(tutor, self.refresh, self.play_back, self.is_coach_lesson)
        elif fault:
            self.lessons = Retry(game, fault, scheduler, self.refresh, self.play_back)
        self._meter = Meter(scheduler, self.refresh)
        self._coaching = Coaching(game, scheduler, self.hints.expert, self.refresh)
        self._hooks = hooks
        self._tracker = CardTracker()
        self._autosave: Autosave | None = None
        self._own_playback: Playback | None = None
        self._latest: Snapshot | None = None
        self._refreshes = 0
        self._cause: str | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self.store.listen(self)

    def open(self) -> None:
        """Starts to tell the widget of changes, now that it is ready for them."""
        self._unsubscribe = self.store.subscribe(self._after_change)
        self.hints.expert()
        self._follow_chance()

    def close(self) -> None:
        self._stop_own_playback()
        self.assistance.cancel()
        self.analysis.stop()
        self._meter.follow(None)
        self._coaching.forget()
        if self.coach_lesson:
            self.show_coach_lesson(None)
        if self._unsubscribe:
            self._unsubscribe()
        if self.lessons:
            self.lessons.close()
        self.store.stop_listening(self)
        self.shared.leave(self.refresh)
        self.publisher.confirm(page_is_current=False)
        self.publisher.deliver()

    # The snapshot

    @property
    def serial(self) -> int:
        return self.store.revision + self._refreshes

    @property
    def is_real_game(self) -> bool:
        """In a lesson, a few cards with no run to make are no dead end, and a win no record."""
        return not (self.lessons and self.lessons.is_open)

    @property
    def language(self) -> Language:
        return self._hooks.language()

    @property
    def allows_compound(self) -> bool:
        return self.is_real_game and self._hooks.is_on("compound")

    def snapshot(self) -> Snapshot:
        if self._latest is None or self._latest["serial"] != self.serial:
            self._latest = translated(self._describe(), self.language)
        return self._latest

    def _describe(self) -> Snapshot:
        playback, solver = self.shared.playback, self.assistance.describe()
        ids = self._tracker.current(self.store.history)
        table = table_state(
            self.store, ids, is_real_game=self.is_real_game, allows_compound=self.allows_compound
        )
        is_playing = bool(playback and playback.is_moving)
        is_won = table["status"] == "won" and self.is_real_game
        is_own_win = is_won and self.recorder.player == "person"
        snapshot: Snapshot = {
            **table,
            "serial": self.serial,
            "cause": self._cause,
            "under_way": is_playing or bool(solver["working_on"]) or self._expert_is_working,
            "seconds": self.recorder.seconds,
            "winner": self.shared.turns.winner() if is_won else None,
            "code": self._code() if self._hooks.is_on("show_code") else None,
            "playback": playback.describe() if playback else None,
            "remark": (playback.remark if playback else None) or self.assistance.remark,
            "output": self.shared.output.text,
            "warning": (self._autosave and self._autosave.problem) or self.recorder.problem,
            "stats": self.shared.past.stats(table["suits"]) if is_own_win else None,
            "earlier": self.shared.past.earlier(),
            "is_outdated": self.is_outdated,
            "analysis": self.analysis.describe(),
            "meter": self._meter.describe(),
            "coach": self._coaching.describe(),
            "solver": solver,
            "course": None,
            "lesson": None,
        }
        if self.lessons:
            self.lessons.add_to(snapshot)
        return snapshot

    @property
    def _expert_is_working(self) -> bool:
        return self._coaching.is_thinking or self.analysis.is_working or self._meter.job.is_working

    def _code(self) -> str:
        lesson_start = self.lessons.opening_code() if self.lessons else None
        return python_panel.code_for(self.store.history, lesson_start)

    def refresh(self) -> None:
        """Shows news other than a change to the game."""
        self._refreshes += 1
        self._show()

    def deliver(self) -> None:
        """Makes sure that the page has the latest snapshots."""
        self.publisher.deliver()
        if self.coach_lesson:
            self.coach_lesson.deliver()

    def _show(self) -> None:
        if self._unsubscribe:
            self.publisher.request()
            self._hooks.announce()

    def _publish(self) -> None:
        if self._autosave:
            problem = self._autosave.problem
            self._autosave.flush()
            self._refreshes += self._autosave.problem != problem
        self._hooks.send()

    # The game's events

    def on_change(self, change: Change) -> None:
        self._cause = change.author.id
        self._tracker.on_change(change)
        self.assistance.on_change(change)
        if self.lessons:
            self.lessons.on_change(change)
            if self.shared.playback and self.lessons.bot_is_done(change):
                self.shared.playback.end()
        if self.is_real_game:
            self.results.note(self.store)
        self._coaching.on_change(change, watching=self._is_coached)
        is_own_game = self.is_real_game and self.recorder.player == "person"
        self.analysis.on_change(change, is_own_game=is_own_game, used_undo=self.recorder.used_undo)
        self._follow_chance()

    def _follow_chance(self) -> None:
        is_wanted = self.is_real_game and self._hooks.is_on("show_chance")
        self._meter.follow(self.game.view if is_wanted else None)

    def on_refusal(self, refusal: Refusal, author: Author) -> None:
        if self.lessons and self.lessons.is_open:
            self.lessons.on_refusal(refusal, author.actor)
        elif self._is_coached:
            self._coaching.on_refusal(refusal)

    @property
    def _is_coached(self) -> bool:
        return self.is_real_game and self._hooks.is_on("coach")

    def _after_change(self) -> None:
        self._latest = None  # an earlier subscriber may have read it before the autosave
        try:
            if self._autosave:
                self._autosave.on_change()
        finally:  # even after an interrupt, as publishing saves again
            self._show()

    # For the widget and the commands

    def on_option(self, option: str) -> None:
        if option not in ("show_code", "show_chance", "language"):
            self._coaching.forget()
        self._follow_chance()
        self.hints.expert()
        self.refresh()
        if self.coach_lesson:
            self.coach_lesson.refresh()

    def note_outdated(self) -> None:
        self.is_outdated = True
        self._stop_own_playback()  # which nobody is watching
        self.refresh()

    def keep_in(self, path: FileName) -> None:
        self._autosave = Autosave(self.game, path, self.shared.scheduler.now)

    def play_back(self, source: Iterable[Move] | Runner, delay: float, actor: Actor) -> Playback:
        self._own_playback = self.shared.play_back(source, delay, actor)
        return self._own_playback

    def _stop_own_playback(self) -> None:
        if self._own_playback is self.shared.playback:
            self.shared.stop_playback()

    def prepare_hint(self) -> Callable[[], object] | None:
        return self.hints.search() if self.is_real_game and not self.coach_lesson else None

    def _is_on_in_lesson(self, option: str) -> bool:
        return option == "show_code" and self._hooks.is_on(option)

    def show_coach_lesson(self, lesson_id: str | None) -> None:
        """Opens a built-in lesson in place of the game, which waits untouched. None closes it."""
        if lesson_id is None:
            self._show_over_game(None)
        else:
            tutor = Tutor(Course([find_lesson(Course.builtin(), lesson_id)]), Progress(None))
            self._show_over_game(tutor.game, tutor=tutor)

    def show_retry(self, number: int) -> None:
        """Likewise opens one of the analysis's worst decisions, to be tried again."""
        fault = fault_in(self.analysis.story.faults if self.analysis.story else (), number)
        self._show_over_game(fault.new_game(), fault=fault)

    def _show_over_game(
        self, game: Game | None, *, tutor: Tutor | None = None, fault: Fault | None = None
    ) -> None:
        send = self._hooks.send_coach_lesson
        previous, self.coach_lesson = self.coach_lesson, None
        if game is not None:
            hooks = self._hooks._replace(
                send=send, announce=lambda: None, is_on=self._is_on_in_lesson
            )
            self.coach_lesson = Presenter(game, hooks, Memory(), tutor, behind=self, fault=fault)
            self.coach_lesson.open()
        if previous:
            previous.close()  # which sends the new state of affairs
        else:
            send()
