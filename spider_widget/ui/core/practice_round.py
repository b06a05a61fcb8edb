"""What a board is about while it shows a mistake to practise."""

import itertools
import random
from contextlib import suppress
from typing import NamedTuple

from spider_widget.journal.storage import Storage
from spider_widget.teach.practice.exercise import Exercise
from spider_widget.teach.practice.schedule import Due

_numbers = itertools.count(1)


class PracticeRound(NamedTuple):
    items: tuple[Due, ...]
    place: int
    """Of the one on the table, from 0."""
    exercise: Exercise
    id: str

    @staticmethod
    def at(items: tuple[Due, ...], first: int, storage: Storage) -> "PracticeRound | None":
        """From that place on, passing over any that has gone or changed. It uses the disk."""
        kept = {Due(game.key, each) for game in storage.analysed() for each in game.mistakes}
        for place, item in enumerate(items[first:], first):
            if item in kept:
                with suppress(ValueError):
                    line = storage.find(item.game).record.line
                    exercise = Exercise(line, item.mistake, random.Random())
                    return PracticeRound(items, place, exercise, f"practice-{next(_numbers)}")
        return None
