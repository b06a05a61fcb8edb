"""The public `Journal`, which opens the file that boards write."""

from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import SupportsIndex, TypeVar

from spider_widget.engine.game.game import Game, game_of
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.rules import shuffle
from spider_widget.support import files
from spider_widget.support.arguments import integer, quote

from . import connection, games, mistakes, places, stats
from .database import FileDatabase
from .games import KEPT
from .records import Summary, iso_time
from .stats import Stats

_ID_LIMIT = 2**63
_T = TypeVar("_T")


class Journal:
    """The games that boards have kept.

    Each call reads the file afresh, and only `delete` changes it. There is nothing to close.

    Args:
        path: The file, as given to `SpiderWidget(journal=path)`. By default, it is the player's
            own. If it does not exist yet, the journal has no games.

    Raises:
        NotationError: The file is not a journal, is damaged, or is from a newer release.
        OSError: The file cannot be read, or its folder does not exist.

    Example:
        >>> Journal("new.db").stats(suits=1).played
        0
    """

    def __init__(self, path: files.FileName | None = None) -> None:
        if path is None:
            self._file = FileDatabase(places.own_path(), is_own=True)
            places.take_over_old_games(self._file)
        else:
            self._file = FileDatabase(files.resolved(files.checked_name(path, "A journal")))
            files.check_folder(self.path)
        self._file.read_or_raise(connection.check_every_page)

    @property
    def path(self) -> Path:
        """The file, as an absolute path."""
        return self._file.path

    def to_records(self) -> list[Row]:
        """Export the games as rows, ready for pandas or Polars.

        Returns:
            A dict for each game, oldest first: `id`, `started` (ISO 8601 text, in UTC), `suits`,
            `seed`, `player` ("person", "bot", or "shared" for a pasted game), `outcome` ("won",
            "lost" or "unfinished"), `score`, `move_count`, `seconds`, `undos`, `hints`, `loss` (as
            `analyze` gives it, or None if the game has not been analysed) and `strict` (whether
            the strict record has it).

        Raises:
            NotationError: The file is damaged.
            OSError: The file cannot be read.
        """
        found = self._read(lambda tables: games.summaries(tables, f"{KEPT} ORDER BY id"))
        return [_row(game_id, game) for game_id, game in found.items()]

    def mistakes(self) -> list[Row]:
        """Export the marked decisions of a person's analysed games, which the board practises.

        Returns:
            A dict for each, by game and then in the order of play: `game` (its id); `position`,
            `kind` and `loss`, as `analyze` gives them; and `due`, when to practise it next (ISO
            8601 text, in UTC).

        Raises:
            NotationError: The file is damaged.
            OSError: The file cannot be read.
        """
        return [
            {
                "game": number,
                "position": x.position,
                "kind": x.kind,
                "loss": x.loss,
                "due": iso_time(x.due),
            }
            for number, game in sorted(self._read(mistakes.analysed).items())
            for x in game.mistakes
        ]

    def _read(self, query: Callable[[Connection], _T]) -> _T:
        return self._file.read_or_raise(query)

    def load(self, id: SupportsIndex) -> Game:
        """Open one of the games. On a board with this journal, it goes on as the same game.

        Args:
            id: The `id` of one of the rows of `to_records()`.

        Returns:
            A new `Game`: the best win of a game that was won, and any other as it was left, with
            its moves to redo.

        Raises:
            ValueError: No game has that id.
            NotationError: The file is damaged.
            OSError: The file cannot be read.
        """
        number, key = self._find(id)
        if not (record := self._read(lambda tables: games.load(tables, key))):
            raise self._no_game(number)
        return game_of(record.line)

    def delete(self, id: SupportsIndex) -> None:
        """Remove one of the games, for good. The others keep their ids.

        The strict record keeps the result of a strict game.

        Args:
            id: The `id` of one of the rows of `to_records()`.

        Raises:
            ValueError: No game has that id.
            NotationError: The file is damaged.
            OSError: The file cannot be read or written.
        """
        number, _ = self._find(id)
        self._read(connection.check_every_page)
        self._file.write_or_raise(lambda tables: games.delete(tables, number))

    def _find(self, id: SupportsIndex) -> tuple[int, str]:
        """The game's id and its key. It need not be a game that can be read."""
        number, query = integer(id, "id"), f"SELECT key FROM games WHERE id = ? AND {KEPT}"
        if abs(number) < _ID_LIMIT and (
            row := self._read(lambda tables: tables.execute(query, (number,)).fetchone())
        ):
            return number, row[0]
        raise self._no_game(number)

    def _no_game(self, number: int) -> ValueError:
        return ValueError(
            f"{self.path.name} has no game with the id {quote(number)}. to_records() lists the ids."
        )

    def stats(self, suits: SupportsIndex, strict: bool = False) -> Stats:
        """Sum up a person's games. Those with a move by a computer, or from a paste, are left out.

        Args:
            suits: 1, 2 or 4.
            strict: True for the strict record, which has only the games begun as strict ones.

        Returns:
            The `Stats`: `played`, `won`, `win_rate`, `streak`, `best_streak`, `best_score` and
            `won_unaided`.

        Raises:
            ValueError: `suits` is out of range.
            NotationError: The file is damaged.
            OSError: The file cannot be read.
        """
        mode = shuffle.checked_suits(suits)
        query = stats.strict_stats if strict else stats.stats
        return self._read(lambda tables: query(tables, mode))

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"


def _row(game_id: int, game: Summary) -> Row:
    return {
        "id": game_id,
        "started": iso_time(game.started),
        "suits": game.suits,
        "seed": game.seed,
        "player": game.player,
        "outcome": game.outcome,
        "score": game.score,
        "move_count": game.move_count,
        "seconds": game.seconds,
        "undos": game.undos,
        "hints": game.hints,
        "loss": game.loss,
        "strict": game.strict == "counted",
    }
