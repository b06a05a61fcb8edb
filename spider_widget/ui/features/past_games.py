"""Puts the journal on a board: when it is written, and what the page is told of it."""

from collections.abc import Callable

from spider_widget.engine.core.shuffle import SUIT_MODES
from spider_widget.engine.game.changes import Actor, Change, ChangeKind
from spider_widget.engine.game.history import History
from spider_widget.journal.journal import Journal
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.records import Summary
from spider_widget.ui.protocol.messages import GameList, ModeStats, PastGame
from spider_widget.ui.scheduler import Cancel, Scheduler

FLUSH_SECONDS = 0.5
"""The longest that a move waits to be written. The end of a cell writes it sooner."""
PLOTTED_GAMES = 30
MOVES_IN_A_WHOLE_GAME = 50


class PastGames:
    def __init__(
        self, recorder: Recorder, scheduler: Scheduler, refresh: Callable[[], None]
    ) -> None:
        self.recorder = recorder
        self._scheduler = scheduler
        self._refresh = refresh
        self._cancel_timer: Cancel | None = None
        self._file: str | None = None

    def keep_in(self, journal: Journal) -> None:
        self.recorder.keep_in(journal)
        self._file = journal.path.name
        self.flush_soon()
        self._refresh()

    def on_change(self, change: Change) -> None:
        if change.kind is ChangeKind.PLAY and change.author.actor is Actor.HAND:
            self.recorder.dismiss_earlier()  # the player has taken to this game
        self.recorder.on_change(change)
        self.flush_soon()

    def note_loss(self, history: History, loss: float) -> None:
        self.recorder.note_loss(history, loss)
        self.flush_soon()

    def flush_soon(self) -> None:
        if self.recorder.needs_flush and not self._cancel_timer:
            self._cancel_timer = self._scheduler.call_later(FLUSH_SECONDS, self.flush)

    def flush(self) -> None:
        self._stop_timer()
        if self.recorder.needs_flush:
            problem = self.recorder.problem
            self.recorder.flush()
            if self.recorder.problem != problem:
                self._refresh()

    def close(self) -> None:
        self._stop_timer()
        self.recorder.close()

    def _stop_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
        self._cancel_timer = None

    # For the page

    def earlier(self) -> PastGame | None:
        summary = self.recorder.earlier
        return summary and _describe(summary)

    def describe(self, limit: int) -> GameList:
        games = self.recorder.past_games(limit + 1)
        in_file = self.recorder.keys_in_journal()
        return {
            "not_in_file": [game.key for game in games if self._file and game.key not in in_file],
            "games": [_describe(game) for game in games[:limit]],
            "has_more": len(games) > limit,
            "current": self.recorder.key,
            "stats": [self.stats(suits) for suits in SUIT_MODES],
            "file": self._file,
        }

    def stats(self, suits: int) -> ModeStats:
        stats, games = self.recorder.stats(suits), self.recorder.results(suits)
        recent = games[-PLOTTED_GAMES:]
        losses = [round(100 * g.loss) for g in games if g.loss is not None and _is_whole(g)]
        return {
            "suits": suits,
            "played": stats.played,
            "won": stats.won,
            "won_unaided": stats.won_unaided,
            "streak": stats.streak,
            "best_streak": stats.best_streak,
            "best_score": stats.best_score,
            "recent": [{"score": game.score, "won": game.outcome == "won"} for game in recent],
            "losses": losses[-PLOTTED_GAMES:],
        }


def _is_whole(game: Summary) -> bool:
    """A game that was left early has had little time to lose anything."""
    return game.outcome != "unfinished" or game.length >= MOVES_IN_A_WHOLE_GAME


def _describe(game: Summary) -> PastGame:
    return {
        "key": game.key,
        "started": game.started,
        "suits": game.suits,
        "seed": None if game.seed is None else str(game.seed),
        "by_bot": game.player == "bot",
        "outcome": game.outcome,
        "is_unaided": game.is_unaided_win,
        "score": game.score,
        "moves": game.move_count,
        "length": game.length,
        "seconds": game.seconds,
        "loss": None if game.loss is None else round(100 * game.loss),
    }
