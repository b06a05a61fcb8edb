"""My games: the past games and their statistics, and the way back to one."""

from collections.abc import Callable
from pathlib import Path

from spider_widget.analysis.kinds import KINDS
from spider_widget.engine.core.shuffle import SUIT_MODES
from spider_widget.journal.archive import Removed
from spider_widget.journal.records import Summary
from spider_widget.journal.stats import counted, stats_of, strictly
from spider_widget.messages.text import sentences, tr
from spider_widget.teach.practice import weak_spots
from spider_widget.ui.core.feature import Feature, Mode, command
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Answer, ModeStats, PastGame, Snapshot

PLOTTED_GAMES = 30
MOVES_IN_A_WHOLE_GAME = 50


class PastGames(Feature):
    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._forgotten: list[Removed] = []

    def is_wanted(self) -> bool:
        return not self.board.behind

    def keep_in(self, path: Path) -> None:
        """Call it without the lock."""
        shared = self.board.shared
        self.board.own_journal = shared.saver.keep_in(path)
        self.board.lock.run(shared.save_soon)
        shared.refresh()

    def add_to(self, snapshot: Snapshot) -> None:
        board, earlier = self.board, self.board.recorder.earlier
        snapshot["warning"] = board.shared.saver.problem
        if earlier and snapshot["status"] == "playing":
            snapshot["earlier"] = _describe(earlier)
        if snapshot["status"] == "won" and board.mode is Mode.GAME and board.store.is_own:
            snapshot["stats"] = self._stats(snapshot["suits"])

    def _catch_up(self) -> Callable[[], object]:
        """With this game's latest moves, and with what other kernels have written."""
        return self.board.shared.save

    @command(may_be_stale=True, moves_cards=False, prepare=_catch_up)
    def list_games(self, limit: int) -> Answer:
        recorder, journal, limit = self.board.recorder, self.board.journal, max(0, limit)
        games = recorder.archive.resumable(journal)
        shown, last = games[:limit], self._forgotten[-1:]
        counted_games = recorder.archive.counted(journal)
        spot = weak_spots.costliest(counted_games)
        return {
            "game_list": {
                "advice": sentences(spot.text if spot else None, weak_spots.trend(counted_games)),
                "lesson": KINDS[spot.kind].lesson if spot else None,
                "not_in_file": [
                    game.key for game in shown if journal and not journal.has(game.key)
                ],
                "games": [_describe(game) for game in shown],
                "forgotten": _describe(last[0].record.summary()) if last else None,
                "has_more": len(games) > limit,
                "current": recorder.key,
                "stats": [self._stats(suits) for suits in SUIT_MODES],
                "file": journal.path.name if journal else None,
            }
        }

    @command(may_be_stale=True, prepare=_catch_up)
    def resume(self, key: str) -> Answer:
        self.board.shared.stop_playback()
        self.board.recorder.resume(key)
        if self.board.recorder.record.strict == "ended":
            return {"message": tr("Here is that game again. It no longer counts as a strict game.")}
        return {"message": tr("Here is that game again, as it was left.")}

    @command(may_be_stale=True, moves_cards=False, prepare=_catch_up)
    def forget(self, key: str, limit: int) -> Answer:
        self._forgotten.append(self.board.recorder.forget(key))
        self.board.shared.refresh()
        return self.list_games(limit)

    @command(may_be_stale=True, moves_cards=False, prepare=_catch_up)
    def bring_back(self, limit: int) -> Answer:
        """The game that was forgotten last."""
        if self._forgotten:
            self.board.recorder.archive.put_back(self._forgotten.pop())
        self.board.shared.refresh()
        return self.list_games(limit)

    @command(may_be_stale=True, moves_cards=False)
    def dismiss_earlier(self) -> None:
        self.board.recorder.dismiss_earlier()
        self.board.shared.refresh()

    def _stats(self, suits: int) -> ModeStats:
        recorder = self.board.recorder
        games = counted(recorder.archive.counted(self.board.journal), suits)
        stats = stats_of(games, under_way=recorder.key)
        strict = stats_of(strictly(games))
        recent = games[-PLOTTED_GAMES:]
        losses = [round(100 * g.loss) for g in games if g.loss is not None and _is_whole(g)]
        return {
            "suits": suits,
            "played": stats.played,
            "won": stats.won,
            "won_unaided": stats.won_unaided,
            "strict_played": strict.played,
            "strict_won": strict.won,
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
        "is_strict": game.counts_as_strict and (game.strict == "won" or game.outcome != "won"),
        "score": game.score,
        "moves": game.move_count,
        "length": game.length,
        "seconds": game.seconds,
    }
