"""Opens a built-in lesson or a review in place of the game, and goes back to the game."""

from spider_widget.engine.game.game import game_of
from spider_widget.journal.records import Record, bars_help
from spider_widget.messages.text import tr
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.core.feature import Feature, Later, Mode, command, later
from spider_widget.ui.core.reviewed import Reviewed
from spider_widget.ui.protocol.messages import Opening


class Overlays(Feature):
    @command(may_be_stale=True, moves_cards=False)
    def study(self, lesson: str) -> Later:
        """It does not move the player's place in the lessons."""

        def open_it(course: Course) -> None:
            wanted = find_lesson(course, lesson)
            tutor = Tutor(Course([wanted]), self.board.progress, wanted)
            self.board.open_overlay(tutor.game, tutor=tutor)

        def load() -> Course:
            self.board.progress.load()
            return Course.builtin()

        return later(load, open_it)

    @command(may_be_stale=True, moves_cards=False)
    def review(self, key: str | None = None, opening: Opening | None = None) -> Later:
        """Of the past game with that key, or else of the game as it stands."""
        board = self.board
        if board.behind or (key is None and board.mode is not Mode.GAME):
            raise ValueError(tr("A lesson is not analysed. Play a real game first."))
        return later(
            lambda: None if key is None else board.shared.storage.find(key).record,
            lambda past: self._review(past, opening),
        )

    def _review(self, past: Record | None, opening: Opening | None) -> None:
        board, on_board = self.board, self.board.recorder.record
        record = past or on_board
        # Any game of the same deal shows the cards of the one on the board.
        is_its_deal = record.history.origin == on_board.history.origin
        is_going = on_board.summary().outcome == "unfinished"
        if bars_help(record.summary()) or (board.is_strict and is_going and is_its_deal):
            raise ValueError(tr("A strict game can be reviewed once it is over."))
        history = past.line if past else board.store.history
        line = history.cut(history.played)
        reviewed = Reviewed(record, line, None if past else board.store.round, opening)
        reviewed.revision = board.store.revision
        board.shared.stop_playback()
        board.open_overlay(game_of(line.at(0) if opening == "replay" else line), reviewed=reviewed)

    @command(may_be_stale=True, moves_cards=False)
    def leave(self) -> None:
        (self.board.behind or self.board).close_overlay(only_the_top=True)
