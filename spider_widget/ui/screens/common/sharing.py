"""The game as text, as a page and as a picture."""

from typing import Literal

from spider_widget.engine.formats import line, replay_page
from spider_widget.engine.history.headline import headline
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render import picture
from spider_widget.ui.protocol.shapes import Answer, Download
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.screen import ScreenFeature


class Sharing(ScreenFeature):
    @property
    def _history(self) -> History:
        """One who is reading a game's notes passes on all of it."""
        history = self.screen.store.history
        is_being_read = history.notes and history.notes[-1][0] >= history.played
        return history.at(history.length) if is_being_read else history

    @command(may_be_stale=True, moves_cards=False, gives=str)
    def share(self) -> Answer:
        """Without a seed, the game's text would need its hidden cards, so it gives the table."""
        history = self._history
        is_dealt = history.origin.seed is not None
        return {"data": line.write(history) if is_dealt else self.screen.game.view.to_text()}

    @command(may_be_stale=True, moves_cards=False, gives=Download)
    def download(self, what: Literal["page", "picture"]) -> Answer:
        history, language = self.screen.store.history, self.screen.hooks.language()
        if what == "page":
            text = str(replay_page.write(self._history, language))
            return {"data": Download(name="spider.html", type="text/html", text=text)}
        text = picture.draw(visible_state(history.position), headline(history), language)
        return {"data": Download(name="spider.svg", type="image/svg+xml", text=text)}
