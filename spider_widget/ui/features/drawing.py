"""The marks and the caption that a notebook puts on the board."""

from spider_widget.engine.core.rules import VisibleState
from spider_widget.engine.game.changes import Change
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.marks import Arrow, Mark, check_fit, in_words, one_line
from spider_widget.messages.text import verbatim
from spider_widget.ui.core.feature import Feature
from spider_widget.ui.protocol import messages
from spider_widget.ui.protocol.snapshot import pointer


class Drawing(Feature):
    marks: tuple[Mark, ...] = ()
    caption = ""

    def draw(self, marks: tuple[Mark, ...]) -> None:
        check_fit(visible_state(self.board.game.position), marks)
        if marks != self.marks:
            self.marks = marks
            self.board.refresh()

    def write(self, caption: str) -> None:
        if caption != self.caption:
            self.caption = caption
            self.board.refresh()

    def on_change(self, change: Change) -> None:
        self.marks, self.caption = (), ""

    def add_to(self, snapshot: messages.Snapshot) -> None:
        visible = visible_state(self.board.game.position)
        snapshot["marks"] += [_for_the_page(visible, mark) for mark in self.marks]
        snapshot["caption"] = verbatim(one_line(self.caption))


def _for_the_page(visible: VisibleState, mark: Mark) -> messages.Mark:
    looks: messages.Looks = {
        "label": verbatim(one_line(mark.label)),
        "color": mark.color,
        "name": in_words(visible, mark),
    }
    if isinstance(mark, Arrow):
        return {"kind": "advice", "move": pointer(visible, mark.move), "looks": looks}
    return {"kind": "highlight", "column": mark.column, "count": mark.count, "looks": looks}
