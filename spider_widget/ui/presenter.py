"""Stands between a game and the page: says what to show, and answers what is asked."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from spider_widget.bots.runner import Runner
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.formats.files import FileName
from spider_widget.engine.game.game import Game
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.teach.session.coach import Coach

from .features.assistance import Inquiries
from .features.autosave import Autosave
from .features.hints import Hinter
from .features.playback import Playback
from .features.results import Results
from .protocol import commands
from .protocol.card_ids import CardTracker
from .protocol.snapshot import Json, snapshot
from .throttle import Throttle

WATCHING_DELAY = 0.5
_LONGEST_ID = 64
_LONGEST_CLOCK = 10**9


class Outlet(NamedTuple):
    """What a presenter needs of its widget."""

    send: Callable[[], None]
    """Takes the snapshot to the page."""
    announce: Callable[[], None]
    """Tells observers in Python."""
    is_on: Callable[[str], bool]
    """Reads an option."""


class Presenter:
    """Its methods are called with the game's lock held."""

    def __init__(self, game: Game, outlet: Outlet) -> None:
        self.results = Results()
        self._outlet = outlet
        self._coach = Coach(game)
        self._inquiries = Inquiries(
            game, self._touch, partial(self.play_back, delay=WATCHING_DELAY)
        )
        self._hinter = Hinter(game)
        self._game = game
        self._autosave: Autosave | None = None
        self._tracker = CardTracker()
        self._throttle = Throttle(self._publish, game._lock)
        self._playback: Playback | None = None
        self._latest: Json = {}
        self._touches = 0  # changes to the snapshot other than those to the game
        self._cause: str | None = None
        self._clock = (game._round, 0.0)
        self._unsubscribe: Callable[[], None] | None = None

    def follow(self) -> None:
        self._unsubscribe = self._game.subscribe(self._on_change)
        self._game._refusal_listeners.append(self._on_refusal)
        self._expert()

    def snapshot(self) -> Json:
        if self._latest.get("serial") != self._serial:
            self._latest = self._describe()
        return self._latest

    @property
    def _serial(self) -> int:
        return self._game._revision + self._touches

    @property
    def _is_real_game(self) -> bool:
        """In a lesson, a few cards with no run to make are no dead end, and a win no record."""
        return True

    @property
    def _assists(self) -> bool:
        return self._is_real_game and self._outlet.is_on("compound")

    def _describe(self) -> Json:
        game, playback = self._game, self._playback
        remark = self._coach.remark if self._outlet.is_on("coach") else None
        return snapshot(
            game, self._tracker.current(game), real_game=self._is_real_game, assisted=self._assists
        ) | {
            "serial": self._serial,
            "cause": self._cause,
            "playback": playback and playback.describe(),
            "remark": (playback and playback.remark()) or self._inquiries.remark,
            "warning": self._autosave and self._autosave.problem,
            "record": self.results.describe(),
            "coach": remark and remark._asdict(),
            "solver": self._inquiries.describe(),
            "course": None,
            "lesson": None,
        }

    def on_option(self) -> None:
        self._coach.remark = None
        self._expert()
        self._touch()

    def _expert(self) -> ExpertAdviser | None:
        """The expert, if it is wanted and ready. Asking is what gets it ready."""
        return self._hinter.expert() if self._outlet.is_on("expert_hints") else None

    def _on_refusal(self, refusal: Refusal) -> None:
        if self._outlet.is_on("coach"):
            self._coach.on_refusal(refusal)
            self._touch()

    def _on_change(self, game: Game) -> None:
        if self._is_real_game:
            self.results.note(game)
        played_back = self._playback is not None and self._playback.made_last_change
        self._inquiries.on_change(played_back=played_back)
        watching = self._outlet.is_on("coach") and self._is_real_game and not played_back
        self._coach.on_change(self._expert(), watching=watching)
        self._latest = {}  # an earlier subscriber may have had it made too soon
        try:
            if self._autosave:
                self._autosave.on_change()
        finally:  # even after an interrupt, as publishing saves again
            self._throttle.request()
            self._outlet.announce()

    def keep_in(self, path: FileName) -> None:
        self._autosave = Autosave(self._game, path)
        self._touch()

    def _touch(self) -> None:
        self._touches += 1
        self._throttle.request()
        self._outlet.announce()

    def _publish(self) -> None:
        if self._autosave:
            self._autosave.flush()
            if self._autosave.problem != self.snapshot()["warning"]:
                self._touches += 1
        self._outlet.send()

    def play_back(self, source: Iterable[Move] | Runner, delay: float) -> None:
        self.stop()
        self._playback = Playback(self._game, source, delay, self._touch)
        self._touch()

    def stop(self) -> None:
        if self._playback:
            self._playback.control({"action": "stop"})

    def close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
            self._game._refusal_listeners.remove(self._on_refusal)
            self._unsubscribe = None
        self.stop()
        self._inquiries.cancel()
        self._throttle.flush()
        if self._autosave:
            self._autosave.flush()

    def answer(self, content: object) -> Json:
        command = content if isinstance(content, dict) else {}
        name = command.get("id")
        name = name if isinstance(name, str) and len(name) <= _LONGEST_ID else None
        self._note_clock(command)
        reply: Json = {}
        if command.get("type") == "sync":
            self._publish()
        elif command.get("type") != "playback":
            reply = self._carry_out(command, name)
        elif self._playback:
            self._playback.control(command)
        game = self._game
        clock = self._clock[1] if self._clock[0] == game._round else 0.0
        return {
            "id": name,
            "revision": game._revision,
            "serial": self._serial,
            "clock": clock,
            **reply,
        }

    def _carry_out(self, command: Json, name: str | None) -> Json:
        self._throttle.flush()
        self._cause = name
        try:
            return commands.guarded(self._game, lambda: self._act(command))
        finally:
            self._throttle.flush()
            self._cause = None

    def _act(self, command: Json) -> Json:
        game = self._game
        match command:
            # A question is about the game as it stands, even if a playback has just moved it on.
            case {"type": "cancel"}:
                self._inquiries.cancel()
            case {"type": "ask", "question": str(question)}:
                self.stop()
                self._inquiries.ask(question)
            case {"type": "watch"}:
                self.stop()
                self._inquiries.watch_expert()
            case _ if command.get("revision") != game._revision:
                return commands.STALE
            case {"type": "hint", "index": int(index)}:
                return self._hinter.hint(index, by_expert=self._outlet.is_on("expert_hints"))
            case {"type": "new_game", "suits": int(suits), "winnable": True}:
                self.stop()
                self._inquiries.deal_winnable(suits)
            case _:
                real_game, assisted = self._is_real_game, self._assists
                return commands.carry_out(game, command, real_game=real_game, assisted=assisted)
        return {}

    def _note_clock(self, command: Json) -> None:
        """The page runs the clock; it is kept here to outlast a reload."""
        match command:
            case {"clock": int(seconds) | float(seconds), "revision": self._game._revision}:
                if 0 < seconds < _LONGEST_CLOCK:
                    self._clock = max(self._clock, (self._game._round, float(seconds)))
