"""Puts another game on the board: a new deal, or one that is pasted in."""

from spider_widget.engine.formats import line
from spider_widget.engine.game.game import Game
from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.history import History, origin_at
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.positions import view_text
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.errors import NotationError, unreadable
from spider_widget.engine.rules.shuffle import MAX_SEED_DIGITS
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.journal.storage import Found
from spider_widget.support.arguments import quote, visible_text
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.board.way_back import resume
from spider_widget.ui.protocol.shapes import Answer
from spider_widget.ui.runtime.feature import Later, command, later
from spider_widget.ui.screens.play.screen import why_uncounted

MAX_PASTED = 200_000
"""Enough for any game by hand. Reading it holds up the board."""


class NewGames(BoardFeature):
    @command()
    def new_game(self, suits: int, seed: str, daily: bool = False) -> Answer:
        if daily:
            self.board.game.reset(suits, Game.daily(suits).seed)
            return {"message": tr("This is the deal of the day. Everyone gets these cards today.")}
        self.board.game.reset(suits, _typed_seed(seed))
        return {}

    @command(may_be_stale=True)
    def open_text(self, text: str) -> Later:
        """A game of the player's own, which they have sent to themselves, is resumed."""
        board = self.board
        if len(text) > MAX_PASTED:
            raise ValueError(tr("That is too long to be a game."))
        try:
            history, said = _read(text)
        except NotationError as error:
            raise unreadable(tr("That could not be opened."), error) from None

        def put_on_the_board(own: Found | None) -> Answer:
            store = board.store
            if own:
                message = resume(board, own)
                store.set_notes(
                    store.history._replace(notes=history.notes).with_notes_of(store.history).notes
                )
            else:
                store.replace(history)
                board.keeper.recorder.keep()
                message = said
            if history.notes:  # so that they are read from the first
                store.act(
                    Author(Actor.REPLAY, store.author.id), lambda: store.seek(history.notes[0][0])
                )
            return {"message": message}

        storage = board.keeper.storage
        return later(
            lambda: storage.with_moves(history) if history.played else None, put_on_the_board
        )


def _read(pasted: str) -> tuple[History, Text]:
    """The game, and what to say of it."""
    text = line.unquoted(pasted)
    if line.is_a_game(text) or not view_text.is_meant(text):
        history = line.read(pasted)
        return history, sentences(tr("Here is that game."), why_uncounted(history))
    visible, unseen, doubts = view_text.read(text, None)
    said = sentences(tr("Here is that table. Its unknown cards have been shuffled."), *doubts)
    return History.starting_at(origin_at(View(visible, unseen).sample())), said


def _typed_seed(typed: str) -> int | None:
    text = visible_text(typed, "A seed").strip()
    if not text:
        return None
    if not text.isdecimal():
        raise ValueError(
            tr(
                "{text} is not a seed. Type a whole number from 0 up, in digits alone, "
                "or leave it empty for any deal.",
                text=quote(text),
            )
        )
    if len(text) > MAX_SEED_DIGITS:
        raise ValueError(
            tr("That is not a seed: it is over {limit} digits long.", limit=MAX_SEED_DIGITS)
        )
    return int(text)
