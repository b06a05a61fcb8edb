"""Sends the start of a long game's Python, which a snapshot leaves out."""

from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.protocol.shapes import Answer, Code
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.screens.common import code


class Python(BoardFeature):
    @command(may_be_stale=True, anywhere=True, moves_cards=False, gives=Code)
    def earlier_code(self) -> Answer:
        return {"data": code.earlier_part(self.board.stack.top)}
