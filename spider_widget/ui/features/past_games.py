"""My games: the past games and their statistics, and the way back to one."""

from spider_widget.analysis.kinds import KINDS
from spider_widget.engine.core.shuffle import SUIT_MODES
from spider_widget.journal import stats
from spider_widget.journal.records import Summary, is_strict
from spider_widget.journal.stats import Figures
from spider_widget.messages.text import sentences, tr
from spider_widget.teach.practice import weak_spots
from spider_widget.ui.core import way_back
from spider_widget.ui.core.feature import Feature, Later, Mode, command, later
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Answer, GameList, ModeStats, PastGame, Snapshot

PLOTTED_GAMES = 30


class PastGames(Feature):
    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._forgotten: list[Summary] = []

    def add_to(self, snapshot: Snapshot) -> None:
        front = self.board.behind or self.board
        storage, recorder, shown = front.shared.storage, front.recorder, front.shared.saver.shown
        if storage.is_named or not front.is_for_show:
            snapshot["warning"] = storage.main.problem
            snapshot["can_set_aside"] = storage.main.is_unusable and not storage.is_named
        if self.board.behind:
            return
        snapshot["taken"] = recorder.record.key if recorder.entry.is_taken else None
        is_offering = recorder.offer and snapshot["status"] == "playing" and not front.is_for_show
        if shown.earlier and is_offering:
            snapshot["earlier"] = _describe(shown.earlier)
        if shown.figures and snapshot["status"] == "won" and front.store.history.is_own:
            snapshot["stats"] = _mode_stats(shown.figures)
        if recorder.opened_with and front.mode is Mode.GAME and not front.is_for_show:
            why = way_back.why_uncounted(recorder.opened_with)
            snapshot["message"] = sentences(snapshot["message"], why)

    def answers(self, name: str) -> bool:
        return not self.board.behind or name == "set_aside"

    @command(may_be_stale=True, moves_cards=False)
    def list_games(self, limit: int) -> Later:
        return later(lambda: self._list(limit), _answer)

    def _list(self, limit: int) -> GameList:
        """It uses the disk."""
        storage, current, limit = (
            self.board.shared.storage,
            self.board.recorder.record.key,
            max(0, limit),
        )
        storage.main.flush()
        games, has_more = storage.recent(limit)
        analysed, file = storage.analysed(weak_spots.GAMES_NEEDED), storage.file
        spot = weak_spots.costliest(analysed)
        figures = [storage.main.read(stats.figures, x, current, PLOTTED_GAMES) for x in SUIT_MODES]
        return {
            "advice": sentences(spot.text if spot else None, weak_spots.trend(analysed)),
            "lesson": KINDS[spot.kind].lesson if spot else None,
            "not_in_file": [x.key for x in games if storage.home_of(x.key) is not storage.main],
            "games": [_describe(game) for game in games],
            "forgotten": _describe(self._forgotten[-1]) if self._forgotten else None,
            "has_more": has_more,
            "current": "" if self.board.recorder.entry.is_taken else current,
            "stats": [_mode_stats(each) for each in figures],
            "file": (file.path.name if storage.is_named else str(file.path)) if file else None,
        }

    @command(may_be_stale=True)
    def resume(self, key: str) -> Later:
        return later(
            lambda: self.board.shared.storage.find(key),
            lambda found: {"message": way_back.resume(self.board, found)},
        )

    @command(may_be_stale=True, moves_cards=False)
    def forget(self, key: str, limit: int) -> Later:
        storage = self.board.shared.storage
        if key == self.board.recorder.record.key:
            raise ValueError(tr("That game is on the board. Start another before you forget it."))

        def forget() -> GameList:
            if game := storage.summary(key):
                storage.forget(key)
                self._forgotten.append(game)
            return self._list(limit)

        return later(forget, self._tell_every_board)

    @command(may_be_stale=True, moves_cards=False)
    def bring_back(self, limit: int) -> Later:
        """The game that was forgotten last."""

        def bring_back() -> GameList:
            if self._forgotten:
                self.board.shared.storage.bring_back(self._forgotten.pop().key)
            return self._list(limit)

        return later(bring_back, self._tell_every_board)

    def _tell_every_board(self, listed: GameList) -> Answer:
        self.board.shared.refresh()
        return _answer(listed)

    @command(may_be_stale=True, moves_cards=False)
    def dismiss_earlier(self) -> None:
        self.board.shared.dismiss_earlier()
        self.board.shared.refresh()

    @command(may_be_stale=True, moves_cards=False)
    def set_aside(self) -> Later:
        """Only the player's own journal. A file that a cell has named is that cell's business."""
        storage = (self.board.behind or self.board).shared.storage

        def set_aside() -> Answer:
            try:
                aside = storage.file.set_aside() if storage.file and not storage.is_named else None
            except OSError as error:
                raise ValueError(tr("That did not work. {cause}", cause=error)) from None
            text = tr("That file is now {file}, and a new one keeps your games.", file=aside)
            return {"message": text} if aside else {}

        return later(set_aside, lambda answer: answer)


def _answer(listed: GameList) -> Answer:
    return {"game_list": listed}


def _mode_stats(figures: Figures) -> ModeStats:
    suits, every, strict, recent, losses = figures
    return {
        "suits": suits,
        "played": every.played,
        "won": every.won,
        "won_unaided": every.won_unaided,
        "strict_played": strict.played,
        "strict_won": strict.won,
        "streak": every.streak,
        "best_streak": every.best_streak,
        "best_score": every.best_score,
        "recent": [{"score": game.score, "won": game.outcome == "won"} for game in recent],
        "losses": [round(100 * loss) for loss in losses],
    }


def _describe(game: Summary) -> PastGame:
    return {
        "key": game.key,
        "started": game.started,
        "suits": game.suits,
        "seed": None if game.seed is None else str(game.seed),
        "player": game.player,
        "outcome": game.outcome,
        "is_unaided": game.is_unaided_win,
        "is_strict": game.strict == "counted" and (is_strict(game) or game.outcome != "won"),
        "score": game.score,
        "moves": game.move_count,
        "length": game.length,
        "seconds": game.seconds,
    }
