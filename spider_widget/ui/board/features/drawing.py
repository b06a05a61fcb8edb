"""The marks and the caption that a notebook puts on the board."""

from spider_widget.engine.history.changes import Change
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.marks import Arrow, Mark, check_fit, in_words, one_line
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import NO_TEXT, verbatim
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.protocol import shapes
from spider_widget.ui.protocol.table import pointer


class Drawing(BoardFeature):
    marks: tuple[Mark, ...] = ()
    caption = ""

    def draw(self, marks: tuple[Mark, ...]) -> None:
        check_fit(visible_state(self.board.game.position), marks)
        if marks != self.marks:
            visible = visible_state(self.board.game.position)
            self.marks, self.board.marks = marks, [_for_the_page(visible, each) for each in marks]
            self.board.refresh()

    def write(self, caption: str) -> None:
        if caption != self.caption:
            self.caption, self.board.caption = caption, verbatim(one_line(caption))
            self.board.refresh()

    def on_change(self, change: Change) -> None:
        self.marks, self.caption, self.board.marks, self.board.caption = (), "", (), NO_TEXT


def _for_the_page(visible: VisibleState, mark: Mark) -> shapes.Mark:
    looks: shapes.Looks = {
        "label": verbatim(one_line(mark.label)),
        "color": mark.color,
        "name": in_words(visible, mark),
    }
    if isinstance(mark, Arrow):
        return {"kind": "advice", "move": pointer(visible, mark.move), "looks": looks}
    return {"kind": "highlight", "column": mark.column, "count": mark.count, "looks": looks}
