"""Tells a notebook of clicks, and shows the errors of all its callbacks."""

from collections.abc import Callable
from functools import partial

from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.rules.cards import Card
from spider_widget.engine.rules.rules import COLUMNS
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.protocol.shapes import Notice
from spider_widget.ui.runtime.feature import command

ClickCallback = Callable[[int | None, int, Card | None], object]


class Callbacks(BoardFeature):
    _calls: tuple[ClickCallback, ...] = ()

    def on_click(self, callback: ClickCallback) -> Callable[[], None]:
        """Returns a function that unsubscribes."""

        def call(column: int | None, count: int, card: Card | None) -> None:
            if call in self._calls:
                self.board.store.call_back(callback, column, count, card)

        def unsubscribe() -> None:
            self._keep(tuple(each for each in self._calls if each is not call))

        self._keep((*self._calls, call))
        return partial(self.board.lock.run, unsubscribe)

    def _keep(self, calls: tuple[ClickCallback, ...]) -> None:
        self._calls, self.board.hears_clicks = calls, bool(calls)
        self.board.refresh()

    def notices(self) -> dict[str, Notice | None]:
        return {"failure": self.board.stack.bottom.shared.failure}

    @command(moves_cards=False)
    def click(self, column: int | None, count: int) -> None:
        """`count` is that of the card and those on it. It is 0 for the stock or an empty column."""
        view = self.board.game.view
        is_a_column = column in range(COLUMNS)
        cards = () if not is_a_column or column is None else view.columns[column]
        height = len(cards) + view.face_down[column or 0] if is_a_column else 0
        if not (is_a_column or column is None) or not min(height, 1) <= count <= height:
            raise ValueError("The board sent a click on a place that is not on the table.")
        card = cards[-count] if 0 < count <= len(cards) else None
        self.board.stack.bottom.shared.forget_failure()
        for call in self._calls:
            afterwards(partial(call, column, count, card))
