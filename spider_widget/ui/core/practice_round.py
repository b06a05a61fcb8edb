"""What a board is about while it shows a mistake to practise."""

import itertools
import random
from typing import NamedTuple

from spider_widget.journal.recorder import Recorder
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
    def at(items: tuple[Due, ...], first: int, recorder: Recorder) -> "PracticeRound | None":
        """From that place on, passing over any whose game has gone or changed meanwhile."""
        for place, (key, mistake) in enumerate(items[first:], first):
            try:
                record = recorder.find(key)
                exercise = Exercise(record.line, mistake, random.Random())
            except ValueError:
                continue
            if mistake in record.mistakes:
                return PracticeRound(items, place, exercise, f"practice-{next(_numbers)}")
        return None
