"""Takes a recorder's games to its journals. Call it without the game's lock."""

import atexit
import threading
from pathlib import Path

from spider_widget.engine.game.lock import GameLock
from spider_widget.messages.text import Text

from .recorder import Recorder
from .writer import Writer


class Saver:
    def __init__(self, recorder: Recorder, lock: GameLock) -> None:
        self._recorder = recorder
        self._lock = lock
        self._one_at_a_time = threading.RLock()

    @property
    def _writers(self) -> tuple[Writer, ...]:
        return self._recorder.archive.writers

    @property
    def is_behind(self) -> bool:
        return not self._recorder.is_settled or any(each.is_behind for each in self._writers)

    @property
    def problem(self) -> Text | None:
        """Why a journal is failing, if one is. What it lacks goes with the next save."""
        return next((each.problem for each in self._writers if each.problem), None)

    def keep_in(self, path: Path) -> Writer:
        """Raises `OSError` or `NotationError`, and changes nothing, if the file will not do."""
        writer = next((each for each in self._writers if each.path == path), None)
        if writer is None:
            writer = Writer(path, self._lock)
            with self._lock.still:
                self._recorder.add_writer(writer)
            atexit.register(self.close)
        return writer

    def refresh(self) -> None:
        """Reads what other boards and kernels have written."""
        for writer in self._writers:
            writer.refresh()

    def save(self, *, patiently: bool = False) -> None:
        """Unless it is to wait `patiently`, it leaves a busy file for the next save."""
        with self._one_at_a_time:
            self.refresh()
            with self._lock.still:
                self._recorder.settle()
            if self._flush(patiently):
                self._flush(patiently)

    def _flush(self, patiently: bool) -> bool:
        """Returns whether any record has diverged, and so has to be written as a new one."""
        diverged = {r.key: r for each in self._writers for r in each.flush(patiently=patiently)}
        with self._lock.still:
            for record in diverged.values():
                self._recorder.note_diverged(record)
        return bool(diverged)

    def close(self) -> None:
        """Saves for the last time, or if that fails, once more at exit."""
        if self.is_behind:
            self.save(patiently=True)
        if not self.is_behind:
            atexit.unregister(self.close)
