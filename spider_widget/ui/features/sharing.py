"""Share or open: the game as text, as a page and as a picture, and a game that is pasted in."""

import re
import warnings
from typing import Literal

from spider_widget.engine.core.errors import NotationError
from spider_widget.engine.game import line, replay_page
from spider_widget.engine.game.game import picture_of
from spider_widget.engine.game.history import History, origin_at
from spider_widget.engine.positions.view import View
from spider_widget.journal.storage import Found
from spider_widget.messages.text import message_of, sentences, tr
from spider_widget.ui.core.feature import Feature, Later, command, later
from spider_widget.ui.core.way_back import resume, why_uncounted
from spider_widget.ui.protocol.messages import Answer

MAX_PASTED = 200_000
"""Enough for any game by hand. Reading it holds up the board."""
_UNKNOWN_CARDS = re.compile(
    r"^[^#\n]*[?\uff1f]|^\s*+(?:deals|unseen)", re.IGNORECASE | re.MULTILINE
)


class Sharing(Feature):
    @command(may_be_stale=True, moves_cards=False)
    def share(self) -> Answer:
        """Without a seed, the game's text would need its hidden cards, so it gives the table."""
        history = self.board.store.history
        is_dealt = history.origin.seed is not None
        return {"shared": line.write(history) if is_dealt else history.position.view.to_text()}

    @command(may_be_stale=True, moves_cards=False)
    def download(self, what: Literal["page", "picture"]) -> Answer:
        board = self.board
        if what == "page":
            text = str(replay_page.write(board.store.history, board.language))
            return {"file": {"name": "spider.html", "type": "text/html", "text": text}}
        text = picture_of(board.game, board.language)
        return {"file": {"name": "spider.svg", "type": "image/svg+xml", "text": text}}

    @command(may_be_stale=True)
    def open_text(self, text: str) -> Later:
        """A game of the player's own, which they have sent to themselves, is resumed."""
        board = self.board
        if board.behind:
            raise ValueError("A lesson or a review that is over a game cannot start another.")
        if len(text) > MAX_PASTED:
            raise ValueError(tr("That is too long to be a game."))
        try:
            history, was_shuffled = _read(text)
        except NotationError as error:
            raise ValueError(
                tr("That could not be opened. {cause}", cause=message_of(error))
            ) from None

        def put_on_the_board(own: Found | None) -> Answer:
            if own:
                return {"message": resume(board, own)}
            board.shared.stop_playback()
            board.store.replace(history)
            board.recorder.keep()
            if was_shuffled:
                return {"message": tr("Here is that table. Its unknown cards have been shuffled.")}
            return {"message": sentences(tr("Here is that game."), why_uncounted(history))}

        storage = board.shared.storage
        return later(
            lambda: storage.with_moves(history) if history.played else None, put_on_the_board
        )


def _read(pasted: str) -> tuple[History, bool]:
    text = line.unquoted(pasted)
    if not (line.is_a_table(text) and _UNKNOWN_CARDS.search(text)):
        return line.read(pasted), False
    with warnings.catch_warnings(action="ignore"):  # the board names the number of suits
        view = View.from_text(text)
    return History.starting_at(origin_at(view.sample())), True
