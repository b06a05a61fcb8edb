"""Keeps a game in a file as it is played."""

import logging
import time
from pathlib import Path

from ..engine import files
from ..engine.game import Game

# Each change is saved at once, unless a long script would then spend all its time saving. Past
# this allowance, the game is saved only before it is shown, so nothing seen is ever lost.
_ALLOWANCE_SECONDS = 1.0
_SHARE_OF_TIME = 0.1

_logger = logging.getLogger("spider_widget")


class Autosave:
    """Its methods are called with the game's lock held."""

    def __init__(self, game: Game, name: files.FileName) -> None:
        """Resumes `game` from the file, or starts the file. If that fails, neither changes."""
        self._game = game
        self._path = files.resolved(name)
        self._allowance = _ALLOWANCE_SECONDS
        self._topped_up = time.monotonic()
        self.problem: str | None = None
        if self._path.exists():
            self._resume(Game.load(self._path))
        else:
            game.save(self._path)
        self._saved = game._revision
        self._stamp = _stamp(self._path)

    def _resume(self, saved: Game) -> None:
        ours, theirs = self._game._history(), saved._history()
        if ours == theirs:
            return
        if ours.turns and (ours.origin, ours.turns) != (
            theirs.origin,
            theirs.turns[: len(ours.turns)],
        ):
            raise ValueError(
                f"{self._path} holds another game, and this one has moves of its own, so one of "
                "them would be lost. Choose another file, or leave out the game to resume that one."
            )
        self._game._adopt(theirs)

    def on_change(self) -> None:
        now = time.monotonic()
        earned = (now - self._topped_up) * _SHARE_OF_TIME
        self._allowance, self._topped_up = min(_ALLOWANCE_SECONDS, self._allowance + earned), now
        if self._allowance > 0:
            self.flush()
            self._allowance -= time.monotonic() - now

    def flush(self) -> None:
        """Save now, if the file is behind. A failure is kept in `problem`, and tried again."""
        if self._saved == self._game._revision:
            return
        try:
            if _stamp(self._path) not in (self._stamp, None):
                Game.load(self._path)  # something else wrote it: overwrite only a readable save
            self._game.save(self._path)
            self._stamp = _stamp(self._path)
        except (OSError, ValueError) as error:
            if self.problem is None:
                _logger.error("Autosave failed. %s", error)
            # Not the error's own words, which may quote hidden cards from the file.
            cause = error.strerror if isinstance(error, OSError) else "it cannot be read back"
            self.problem = f"This game is not being saved to {self._path.name}: {cause}."
        else:
            self._saved, self.problem = self._game._revision, None


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
