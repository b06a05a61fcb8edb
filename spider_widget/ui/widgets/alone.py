"""The board of `spider-widget play`, which has a page of its own and no notebook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.i18n.languages import Language
from spider_widget.ui.board import way_back
from spider_widget.ui.board.features.learn import Learn

from . import journals
from .widget import SpiderWidget

Message = dict[str, Any]
"""As on a Jupyter widget's comm: an "update" has a `state`, and a "custom" has a `content`."""


class BoardAlone(SpiderWidget):
    """It puts back what the player last had on the table, or welcomes a newcomer."""

    def __init__(self, post: Callable[[Message], None]) -> None:
        """`post` takes a message to every page."""
        self._post, self._has_had_a_page = post, False
        journals.note_one_person()
        super().__init__()
        board = self._presenter
        table, found = way_back.last_table(board.keeper.storage)
        self.strict = bool(table and table.strict)
        board.store.act(Author(Actor.HAND), lambda: way_back.lay(board, table, found))
        board.keeper.save()
        board.feature(Learn).greet(newcomers_too=True)

    @contextmanager
    def welcoming(self, language: Language) -> Iterator[Message]:
        """Gives a new page's first message. Nothing changes until the block ends.

        The first page's language is taken, unless the player has chosen one.
        """
        if not (self._has_had_a_page or "language" in self._settings):
            self.set_state({"language": language.tag})
        self._has_had_a_page = True
        with self._presenter.lock.still:
            yield {"method": "update", "state": self.get_state()}

    def receive(self, message: object) -> None:
        match message:
            case {"method": "update", "state": dict(state)}:
                self.set_state(state)
                self.send_state(state.keys() & set(self.keys))  # for the other pages
            case {"method": "custom", "content": content}:
                self._on_command(self, content, None)

    def send(self, content: object, buffers: object = None) -> None:
        self._post({"method": "custom", "content": content})

    def send_state(self, key: Any = None) -> None:
        if state := self.get_state(key):
            self._post({"method": "update", "state": state})

    def close(self) -> None:
        super().close()
        journals.flush()
