"""Shows a replay or a bot's game as it goes, and lets the player control it."""

from spider_widget.ui.core.feature import Feature, command
from spider_widget.ui.protocol.messages import PlaybackAction, Snapshot


class Watching(Feature):
    def add_to(self, snapshot: Snapshot) -> None:
        snapshot["output"] = self.board.shared.output.text
        if playback := self.board.shared.playback:
            snapshot["playback"], snapshot["remark"] = playback.describe(), playback.remark
            snapshot["under_way"] |= playback.is_moving

    @command(may_be_stale=True, moves_cards=False)
    def playback(self, action: PlaybackAction, speed: float = 1) -> None:
        if self.board.shared.playback:
            self.board.shared.playback.control(action, speed)
