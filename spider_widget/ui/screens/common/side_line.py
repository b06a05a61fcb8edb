"""The screen of a note's side line. It is a copy, on which no hidden card ever shows."""

from spider_widget.engine.game.game import game_of
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.history.notes import SHOWS_A_CARD, Note, seen_moves
from spider_widget.engine.positions.position import turns_from, visible_state
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.i18n.text import NO_TEXT, Text, sentences, tr
from spider_widget.ui.protocol.shapes import Answer, Notice
from spider_widget.ui.protocol.table import arrow
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.screen import Face, Hooks, Screen


class SideLineScreen(Screen):
    mode = "review"

    def __init__(self, history: History, note: Note, hooks: Hooks) -> None:
        turns = turns_from(history.position, seen_moves(history.position, note))
        line = history._replace(notes=()).extended(turns, Actor.SOLUTION)
        super().__init__(game_of(line.at(history.played)), hooks)
        self._start, self._moves = history.played, note.line

    @property
    def _next(self) -> Move | None:
        return next(iter(self._moves[self.store.history.played - self._start :]), None)

    def _words(self) -> Text:
        history, move = self.store.history, self._next
        if move is None:
            return tr("The side line ends here.")
        said = move_to_make(visible_state(history.position).up, as_column_move(move))
        if history.played < history.length:
            return said
        return sentences(said, SHOWS_A_CARD)

    def face(self) -> Face:
        history, move = self.store.history, self._next
        notice = Notice(kind="note", title=NO_TEXT, text=self._words(), actions=("end_line",))
        if history.played < history.length:
            notice["actions"] = ("next_move",)
        return Face(marks=[arrow(history, move)] if move else (), notice=notice)

    @command()
    def seek(self, to: int) -> None:
        self.store.seek(max(to, self._start))

    @command()
    def undo(self) -> None:
        self.seek(self.store.history.played - 1)

    @command()
    def redo(self) -> None:
        self.seek(self.store.history.played + 1)

    @command(moves_cards=False)
    def hint(self, index: int) -> Answer:
        return {"message": self._words()}

    @command()
    def move(self, source: int, target: int, count: int | None) -> Answer:
        move = self._next
        return self.send(source, count) if move and move.target == target else self.deal()

    @command()
    def send(self, source: int, count: int | None) -> Answer:
        """A player may make the line's next move by hand."""
        move, played = self._next, self.store.history.played
        is_next = move and move.source == source and count in (None, move.count)
        return {} if is_next and self.store.seek(played + 1) else self.deal()

    @command()
    def deal(self) -> Answer:
        return {"error": "side_line", "message": self._words()}
