"""The game as text, as a page and as a picture."""

from typing import Literal

from spider_widget.engine.formats import line, replay_page
from spider_widget.engine.game.game import picture_of
from spider_widget.ui.protocol.shapes import Answer, Download
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.screen import ScreenFeature


class Sharing(ScreenFeature):
    @command(may_be_stale=True, moves_cards=False, gives=str)
    def share(self) -> Answer:
        """Without a seed, the game's text would need its hidden cards, so it gives the table."""
        history = self.screen.store.history
        is_dealt = history.origin.seed is not None
        return {"data": line.write(history) if is_dealt else history.position.view.to_text()}

    @command(may_be_stale=True, moves_cards=False, gives=Download)
    def download(self, what: Literal["page", "picture"]) -> Answer:
        screen, language = self.screen, self.screen.hooks.language()
        if what == "page":
            text = str(replay_page.write(screen.store.history, language))
            return {"data": Download(name="spider.html", type="text/html", text=text)}
        text = picture_of(screen.game, language)
        return {"data": Download(name="spider.svg", type="image/svg+xml", text=text)}
