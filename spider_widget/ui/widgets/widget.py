"""The live board for an ordinary game."""

from typing import Any, Literal, SupportsIndex

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.positions.exports import Row
from spider_widget.support.files import FileName
from spider_widget.teach.session.progress import Progress
from spider_widget.ui.board.features.autosave import Autosave
from spider_widget.ui.board.features.learn import Learn
from spider_widget.ui.board.features.results import Results

from . import journals
from .board import Board
from .traits import showing_options


@showing_options
class SpiderWidget(Board):
    """A live board for a `Game`. Hands and cells move the same cards.

    The options, from `theme` on, are traits: they can be set and observed at any time.

    Args:
        game: The game to show. Without it, the board deals one from `suits` and `seed`.
        suits: 1, 2 or 4.
        seed: Picks the deal. Without it, the deal is a random one.
        autosave: A file to keep the game in. If it exists, the game is resumed from it. If you
            asked for another deal, the file's game moves to a file beside it.
        journal: By default, what is played by hand is kept in the player's own journal. Name a
            file to keep every game there instead, or give False to write nothing.
        theme: "light", "dark", or "auto" to follow the notebook.
        language: "en", "es", "de" or "zh". By default, that of `set_language`.
        four_color: Blue diamonds and green clubs.
        animate: Whether cards glide and turn.
        show_code: Show the Python for the game on the board.
        coach: Explain refusals, and remark on slips.
        compound: Carry a mixed-suit sequence by making its single moves.
        expert_hints: Take hints and coaching from the expert bot.
        show_chance: Show a live meter of the chance of a win.
        strict: Begin games as strict ones, with no undo and no help, and a record of their own.
        disabled: Only follow the game, and take no move or command from the page.
        toolbar: Show the buttons, the score and the slider.
        **options: Those of any ipywidgets widget, such as `layout`.

    Raises:
        TypeError: There is both a game and `suits` or `seed`, or an unknown option.
        ValueError: `suits` or `seed` is out of range, `autosave` holds another game, or
            `journal` is not a journal.
        OSError: `autosave` or `journal` cannot be read or written.

    Example:
        >>> board = SpiderWidget(suits=2, seed=7)
        >>> step = board.game.move(1, 5)
        >>> board.move_count
        1
    """

    def __init__(
        self,
        game: Game | None = None,
        *,
        suits: SupportsIndex = 1,
        seed: SupportsIndex | None = None,
        autosave: FileName | None = None,
        journal: FileName | Literal[False] | None = None,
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
        kept, is_free = journals.for_board(journal), not store_of(game).is_chosen
        with self._opening(game, options, kept, Progress(kept.storage.main)) as presenter:
            if autosave is not None:  # last of all that can fail, as it may change the game
                presenter.feature(Autosave).keep_in(autosave)
        if is_free and not (presenter.is_for_show or presenter.store.history.length):
            presenter.feature(Learn).greet(newcomers_too=False)

    def to_records(self) -> list[Row]:
        """A row for each game that was won or lost on this board, by anyone.

        Returns:
            Dicts with `suits`, `seed`, `won`, `score`, `runs` and `move_count`.
        """
        with self._presenter.lock.still:
            return self._presenter.feature(Results).to_records()
