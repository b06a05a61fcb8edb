"""The public `Journal`, which opens the file that boards write."""

import datetime
from pathlib import Path
from typing import SupportsIndex

from spider_widget.engine.core import shuffle
from spider_widget.engine.core.arguments import integer, quote
from spider_widget.engine.disk import files
from spider_widget.engine.formats.exports import Row
from spider_widget.engine.game.game import Game, game_of

from . import table
from .records import Summary
from .stats import Stats, counted, stats_of, strictly

_ID_LIMIT = 2**63


class Journal:
    """The games that boards have kept in a file, as `SpiderWidget(journal=path)` does.

    Each call reads the file afresh, and only `delete` changes it. There is nothing to close.

    Args:
        path: The file. If it does not exist yet, the journal has no games.

    Raises:
        NotationError: The file is not a journal, is damaged, or is from a newer release.
        OSError: The file cannot be read, or its folder does not exist.

    Example:
        >>> Journal("new.db").stats(suits=1).played
        0
    """

    def __init__(self, path: files.FileName) -> None:
        self._path = files.resolved(files.checked_name(path, "A journal"))
        with table.opened(self._path) as games:
            games.check()

    @property
    def path(self) -> Path:
        """The file, as an absolute path."""
        return self._path

    def to_records(self) -> list[Row]:
        """Export the games as rows, ready for pandas or Polars.

        Returns:
            A dict for each game, oldest first: `id`, `started` (ISO 8601 text, in UTC), `suits`,
            `seed`, `player` ("person" or "bot"), `outcome` ("won", "lost" or "unfinished"),
            `score`, `move_count`, `seconds`, `undos`, `hints`, `loss` (as `analyze` gives it, or
            None if the game has not been analysed) and `strict` (whether the strict record has it).

        Raises:
            NotationError: The file is damaged.
            OSError: The file cannot be read.
        """
        return [_row(game_id, game) for game_id, game in self._summaries().items()]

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
                "due": _iso(x.due),
            }
            for number, game in self._summaries().items()
            if game.player == "person"
            for x in game.mistakes
        ]

    def _summaries(self) -> dict[int, Summary]:
        with table.opened(self._path) as games:
            games.check()
            return games.summaries()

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
        number = self._checked(id)
        with table.opened(self._path) as games:
            games.check()
            stored = games.with_id(number)
        if stored is None:
            raise self._no_game(number)
        record = stored.record(self._path)
        return game_of(record.line, 0 if record.player == "bot" else None)

    def delete(self, id: SupportsIndex) -> None:
        """Remove one of the games, for good. The others keep their ids.

        Args:
            id: The `id` of one of the rows of `to_records()`.

        Raises:
            ValueError: No game has that id.
            NotationError: The file is damaged.
            OSError: The file cannot be read or written.
        """
        number = self._checked(id)
        if not self._path.exists():
            raise self._no_game(number)
        with table.opened(self._path, write=True) as games:
            games.check()
            if not games.delete(number):
                raise self._no_game(number)

    def _checked(self, id: SupportsIndex) -> int:
        if abs(number := integer(id, "id")) >= _ID_LIMIT:
            raise self._no_game(number)
        return number

    def _no_game(self, number: int) -> ValueError:
        return ValueError(
            f"{self._path.name} has no game with the id {quote(number)}. "
            "to_records() lists the ids."
        )

    def stats(self, suits: SupportsIndex, strict: bool = False) -> Stats:
        """Sum up a person's games. Those that a bot or the solver played in are left out.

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
        games = counted(self._summaries().values(), mode)
        return stats_of(strictly(games) if strict else games)

    def __repr__(self) -> str:
        return f"Journal({str(self._path)!r})"


def _iso(seconds: float) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat(timespec="seconds")


def _row(game_id: int, game: Summary) -> Row:
    return {
        "id": game_id,
        "started": _iso(game.started),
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
        "strict": game.counts_as_strict,
    }
