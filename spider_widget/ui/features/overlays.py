"""Opens a built-in lesson or a review in place of the game, and goes back to the game."""

from collections.abc import Callable

from spider_widget.engine.game.game import game_of
from spider_widget.messages.text import tr
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.course.progress import Progress
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.core.feature import Feature, Mode, command
from spider_widget.ui.core.reviewed import Reviewed
from spider_widget.ui.protocol.messages import Opening


class Overlays(Feature):
    def _read_the_course(self) -> Callable[[], object]:
        return Course.builtin

    @command(may_be_stale=True, moves_cards=False, prepare=_read_the_course)
    def study(self, lesson: str) -> None:
        tutor = Tutor(Course([find_lesson(Course.builtin(), lesson)]), Progress(None))
        self.board.open_overlay(tutor.game, tutor=tutor)

    def _catch_up(self) -> Callable[[], object]:
        return self.board.shared.save

    @command(may_be_stale=True, moves_cards=False, prepare=_catch_up)
    def review(self, key: str | None = None, opening: Opening | None = None) -> None:
        """Of the past game with that key, or else of the game as it stands."""
        board, recorder = self.board, self.board.recorder
        if board.behind or (key is None and board.mode is not Mode.GAME):
            raise ValueError(tr("A lesson is not analysed. Play a real game first."))
        recorder.settle()
        record = recorder.find(recorder.key if key is None else key)
        is_unplayed = key is None and board.is_strict and not record.history.length
        if is_unplayed or record.summary().is_strict_and_going:
            raise ValueError(tr("A strict game can be reviewed once it is over."))
        history = board.store.history if key is None else record.line
        line = history.cut(history.played)
        reviewed = Reviewed(record, line, board.store.round if key is None else None, opening)
        reviewed.revision = board.store.revision
        board.shared.stop_playback()
        board.open_overlay(game_of(line.at(0) if opening == "replay" else line), reviewed=reviewed)

    @command(may_be_stale=True, moves_cards=False)
    def leave(self) -> None:
        (self.board.behind or self.board).close_overlay(only_the_top=True)
