"""The live board for an ordinary game."""

from functools import partial
from typing import Any, SupportsIndex

from spider_widget.engine.formats.exports import Row
from spider_widget.engine.formats.files import FileName
from spider_widget.engine.game.game import Game
from spider_widget.ui.presenter import Presenter

from .board import Board


class SpiderWidget(Board):
    """A live board for a `Game`. Hands and cells move the same cards.

    Give it a game, or `suits` and `seed` for a new one. With `autosave`, the game is kept in that
    file, and resumed from it if it exists. Options are traits, and can be passed here too:
    `theme`, `four_color`, `animate`, `show_code`, `coach`, `compound` and `expert_hints`.
    """

    def __init__(
        self,
        game: Game | None = None,
        *,
        suits: SupportsIndex = 1,
        seed: SupportsIndex | None = None,
        autosave: FileName | None = None,
        **options: Any,
    ) -> None:
        if game is None:
            game = Game(suits, seed)
        elif not isinstance(game, Game):
            raise TypeError(
                f"game must be a Game, not {type(game).__name__}. Use SpiderWidget(suits=...) "
                "for a new deal, or Game.from_position() for a position."
            )
        elif suits != 1 or seed is not None:
            raise TypeError("Give either a game, or suits and a seed for a new one, but not both.")
        with game._lock:
            super().__init__(game, partial(Presenter, game), options)
            try:
                if autosave is not None:  # last of all that can fail, as it may change the game
                    self._presenter.keep_in(autosave)
            except BaseException:
                self.close()
                raise
            self._follow()

    def to_records(self) -> list[Row]:
        """A row for each game that was won or lost on this board."""
        with self._game._lock:
            return self._presenter.results.to_records()
