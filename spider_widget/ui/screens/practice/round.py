"""A few mistakes to practise, one after another."""

import random
from contextlib import suppress
from typing import NamedTuple

from spider_widget.engine.history.findings import Mistake
from spider_widget.journal.storage import Storage
from spider_widget.teach.practice.exercise import Exercise
from spider_widget.teach.practice.schedule import Due


class PracticeRound(NamedTuple):
    items: tuple[Due, ...]
    place: int
    """Of the one on the table, from 0."""
    exercise: Exercise
    storage: Storage
    scheduled: Mistake | None = None
    """Its new schedule, if an earlier aim has been missed."""

    @staticmethod
    def at(items: tuple[Due, ...], first: int, storage: Storage) -> "PracticeRound | None":
        """From that place on, passing over any that has gone or changed. It uses the disk."""
        kept = {Due(game.key, each) for game in storage.analysed() for each in game.mistakes}
        for place, item in enumerate(items[first:], first):
            if item in kept:
                with suppress(ValueError):
                    line = storage.find(item.game).record.line
                    exercise = Exercise(line, item.mistake, random.Random())
                    return PracticeRound(items, place, exercise, storage)
        return None

    def following(self) -> "PracticeRound | None":
        return self.at(self.items, self.place + 1, self.storage)
