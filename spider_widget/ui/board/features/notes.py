"""Goes from one of a game's notes to the next, and into a side line."""

from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.screens.common.side_line import SideLineScreen


class Notes(BoardFeature):
    @command(anywhere=True, is_help=True)
    def next_note(self) -> None:
        """After the last comes the first. As in a replay, the game's record stays whole."""
        store = self.board.stack.top.store
        numbers = [number for number, _ in store.history.notes] or [store.history.played]
        to = next((number for number in numbers if number > store.history.played), numbers[0])
        store.act(Author(Actor.REPLAY, store.author.id), lambda: store.seek(to))

    @command(anywhere=True, is_help=True, moves_cards=False)
    def side_line(self) -> None:
        stack = self.board.stack
        history = stack.top.store.history
        if history.note and history.note.line:
            stack.top.shared.stop_playback()
            stack.open(SideLineScreen(history, history.note, self.board.hooks), over=True)
