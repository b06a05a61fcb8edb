"""My games: the past games and their statistics, and the way back to one."""

import time

from spider_widget.analysis.kinds import KINDS
from spider_widget.engine.rules.shuffle import SUIT_MODES
from spider_widget.i18n.text import Text, sentences, tr, tr_plural
from spider_widget.journal import games as journal_games
from spider_widget.journal import stats
from spider_widget.journal.records import Summary, is_strict
from spider_widget.journal.storage import Storage
from spider_widget.teach.practice import weak_spots
from spider_widget.ui.board import way_back
from spider_widget.ui.board.presenter import BoardFeature, Presenter
from spider_widget.ui.board.way_back import TAKEN
from spider_widget.ui.protocol.shapes import Answer, GameList, Notice, PastGame
from spider_widget.ui.protocol.table import mode_stats, warning
from spider_widget.ui.runtime.feature import Later, command, later

PLOTTED_GAMES = 30


class PastGames(BoardFeature):
    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._forgotten: list[Summary] = []
        """They keep their rows while the list is open, and the last of them even longer."""

    def warnings(self) -> list[Notice]:
        storage = self.board.keeper.storage
        problem = storage.main.problem
        if not problem or (self.board.is_for_show and not storage.is_named):
            return []
        can_set_aside = storage.main.is_unusable and not storage.is_named
        return [warning(problem, "set_aside") if can_set_aside else warning(problem)]

    def notices(self) -> dict[str, Notice | None]:
        board, keeper = self.board, self.board.keeper
        if keeper.recorder.entry.is_taken:
            title, key = tr("Out of date"), keeper.recorder.record.key
            taken = Notice(kind="stuck", title=title, text=TAKEN, actions=("play_here",), key=key)
            return {"taken": taken}
        game = keeper.saver.shown.earlier if keeper.recorder.offer else None
        # The offer would crowd out a playback's words.
        is_idle = board.game.status == "playing" and not board.stack.bottom.shared.playback
        return {"earlier": _offer(game) if game and is_idle and not board.is_for_show else None}

    @command(may_be_stale=True, moves_cards=False, gives=GameList)
    def list_games(self, limit: int, is_opening: bool = False) -> Later:
        if is_opening:
            del self._forgotten[:-1]
        return later(lambda: self._list(limit), _answer)

    def _list(self, limit: int) -> GameList:
        """It uses the disk."""
        storage, recorder = self.board.keeper.storage, self.board.keeper.recorder
        current = recorder.record.key
        storage.main.flush()
        games, has_more = storage.recent(max(0, limit))
        forgotten = [game for game in self._forgotten if not storage.summary(game.key)]
        analysed = storage.analysed(weak_spots.GAMES_NEEDED)
        spot = weak_spots.costliest(analysed)
        figures = [storage.main.read(stats.figures, x, current, PLOTTED_GAMES) for x in SUIT_MODES]
        return {
            "advice": sentences(spot.text if spot else None, weak_spots.trend(analysed)),
            "lesson": KINDS[spot.kind].lesson if spot else None,
            "not_in_file": [x.key for x in games if storage.home_of(x.key) is not storage.main],
            "games": [_describe(game) for game in journal_games.newest_first([*games, *forgotten])],
            "forgotten": [game.key for game in forgotten],
            "has_more": has_more,
            "current": "" if recorder.entry.is_taken else current,
            "stats": [mode_stats(each) for each in figures],
            "where": _where(storage),
        }

    @command(may_be_stale=True)
    def resume(self, key: str) -> Later:
        return later(
            lambda: self.board.keeper.storage.find(key),
            lambda found: {"message": way_back.resume(self.board, found)},
        )

    @command(may_be_stale=True, moves_cards=False, gives=GameList)
    def forget(self, key: str, limit: int) -> Later:
        storage = self.board.keeper.storage
        if key == self.board.keeper.recorder.record.key:
            raise ValueError(tr("That game is on the board. Start another before you forget it."))

        def forget() -> GameList:
            if game := storage.summary(key):
                storage.home_of(key).write(journal_games.forget, key, time.time())
                self._forgotten.append(game)
            return self._list(limit)

        return later(forget, self._tell_every_board)

    @command(may_be_stale=True, moves_cards=False, gives=GameList)
    def bring_back(self, key: str, limit: int) -> Later:
        def bring_back() -> GameList:
            self.board.keeper.storage.home_of(key).write(journal_games.bring_back, key)
            self._forgotten = [game for game in self._forgotten if game.key != key]
            return self._list(limit)

        return later(bring_back, self._tell_every_board)

    def _tell_every_board(self, listed: GameList) -> Answer:
        self.board.keeper.refresh()
        return _answer(listed)

    @command(may_be_stale=True, moves_cards=False)
    def dismiss_earlier(self) -> None:
        self.board.keeper.recorder.offer = False
        self.board.keeper.refresh()

    @command(may_be_stale=True, moves_cards=False, anywhere=True)
    def set_aside(self) -> Later:
        """Only the player's own journal. A file that a cell has named is that cell's business."""
        storage = self.board.keeper.storage

        def set_aside() -> Answer:
            try:
                aside = storage.file.set_aside() if storage.file and not storage.is_named else None
            except OSError as error:
                raise ValueError(tr("That did not work. {cause}", cause=error)) from None
            text = tr("That file is now {file}, and a new one keeps your games.", file=aside)
            return {"message": text} if aside else {}

        return later(set_aside, lambda answer: answer)


def _answer(listed: GameList) -> Answer:
    return {"data": listed}


def _where(storage: Storage) -> Text:
    if not (file := storage.file):
        return tr("These games are kept only until Python stops.")
    name = file.path.name if storage.is_named else file.path
    return file.problem or tr("Your games are kept in {file}.", file=name)


def _offer(game: Summary) -> Notice:
    deal, moves = tr_plural("{count} suit", "{count} suits", count=game.suits), game.move_count
    if game.seed is not None:
        deal = tr("{suits}, seed {seed}", suits=deal, seed=game.seed)
    played = tr_plural("{count} move", "{count} moves", count=moves)
    if more := game.length - moves:
        played = tr_plural(
            "{count} move and {more} to redo",
            "{count} moves and {more} to redo",
            count=moves,
            more=more,
        )
    title = tr("Your earlier game is kept")
    text = tr("{deal}, with {moves}.", deal=deal, moves=played)
    return Notice(kind="note", title=title, text=text, actions=("resume",), key=game.key)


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
        "is_forfeited": game.forfeited,
        "score": game.score,
        "moves": game.move_count,
        "length": game.length,
        "seconds": game.seconds,
    }
