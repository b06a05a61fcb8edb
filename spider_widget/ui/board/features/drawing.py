"""The marks and the caption that a notebook puts on the board."""

from spider_widget.engine.history.changes import Change
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.marks import Mark, check_fit, one_line
from spider_widget.engine.render.page_marks import for_a_page
from spider_widget.i18n.text import NO_TEXT, verbatim
from spider_widget.ui.board.presenter import BoardFeature


class Drawing(BoardFeature):
    marks: tuple[Mark, ...] = ()
    caption = ""

    def draw(self, marks: tuple[Mark, ...]) -> None:
        check_fit(visible_state(self.board.game.position), marks)
        if marks != self.marks:
            visible = visible_state(self.board.game.position)
            self.marks, self.board.marks = marks, [for_a_page(visible, each) for each in marks]
            self.board.refresh()

    def write(self, caption: str) -> None:
        if caption != self.caption:
            self.caption, self.board.caption = caption, verbatim(one_line(caption))
            self.board.refresh()

    def on_change(self, change: Change) -> None:
        self.marks, self.caption, self.board.marks, self.board.caption = (), "", (), NO_TEXT
