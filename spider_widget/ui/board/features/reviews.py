"""Opens a review over the board's own game, and carries Play on from here back to it."""

from functools import partial

from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.i18n.text import tr
from spider_widget.journal.records import Record, bars_help, has_same_moves
from spider_widget.journal.storage import Found
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.protocol.shapes import Opening
from spider_widget.ui.runtime.feature import Later, command, later
from spider_widget.ui.screens.review.screen import InPlay, PlayOn, ReviewScreen, Subject


class Reviews(BoardFeature):
    @command(may_be_stale=True, moves_cards=False)
    def review(self, key: str | None = None, opening: Opening | None = None) -> Later:
        """Of the past game with that key, or else of the game as it stands."""
        board = self.board
        if key is None and board.stack.bottom.mode != "game":
            raise ValueError(tr("A lesson is not analysed. Play a real game first."))
        return later(
            lambda: None if key is None else board.keeper.storage.find(key).record,
            lambda past: self._open(past, opening),
        )

    def _open(self, past: Record | None, opening: Opening | None) -> None:
        board, keeper, store = self.board, self.board.keeper, self.board.store
        recorder, on_board = keeper.recorder, keeper.recorder.record
        record, history = past or on_board, past.line if past else store.history
        # Any game of the same deal shows the cards of the one on the board.
        is_its_deal = record.history.origin == on_board.history.origin
        is_going = recorder.is_strict and on_board.summary().outcome == "unfinished"
        if bars_help(record.summary()) or (is_going and is_its_deal):
            raise ValueError(tr("A strict game can be reviewed once it is over."))
        round_ = None if past else store.round

        def is_in_play() -> bool:
            is_it = round_ == store.round or record.key == recorder.record.key
            return is_it and not recorder.entry.is_taken

        def in_play() -> InPlay:
            is_same = round_ == store.round and has_same_moves(history, store.history)
            has_moved_on = not (past or is_same)
            return InPlay(store.history, recorder.record, is_in_play(), has_moved_on)

        def load() -> Found | None:
            is_needed = record.history.length and not is_in_play()
            return keeper.storage.find(record.key) if is_needed else None

        def note_help() -> None:
            keeper.note_help(None if is_in_play() else record.key)

        line = history.cut(history.played)
        subject = Subject(record, line, in_play, load, note_help, keeper.note_analysis)
        board.stack.bottom.shared.stop_playback()
        board.stack.open(ReviewScreen(subject, opening, board.hooks), self._play_on)

    def _play_on(self, result: PlayOn) -> None:
        history, past, has_helped, has_counted = result
        store, keeper, name = self.board.store, self.board.keeper, self.board.store.author.id
        if past:
            keeper.recorder.resume(past)
        elif history.origin != store.history.origin:
            store.start(history.origin)
        shared = min(history.played, history.turns_shared_with(store.history))
        # As in a replay, the record stays whole until a move is made from there.
        store.act(Author(Actor.REPLAY, name), partial(store.seek, shared))
        for number in range(shared + 1, history.played + 1):
            store.play([history.turn(number)[0]], Author(history.mover(number), name))
        keeper.recorder.keep()
        if not has_counted and (has_helped or shared < history.played):
            keeper.note_help()
        keeper.recorder.offer = False
        self.board.refresh()
