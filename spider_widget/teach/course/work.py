"""What a progress file keeps of a pupil's work on one lesson."""

from contextlib import suppress
from typing import Any, NamedTuple

from spider_widget.engine.history.history import History
from spider_widget.journal.games import movers_of, replayed
from spider_widget.journal.player import MOST_STARS, Tally
from spider_widget.journal.records import LAST_TIME, now, text_of
from spider_widget.support.arguments import quote

from .lesson import Lesson, start_of

MAX_MOVES = 10_000
_MOST_CHARACTERS = 12 * MAX_MOVES


def key_of(lesson: Lesson) -> str:
    """In a progress file. A deal whose seed has been changed is another."""
    return (
        "{} (suits {suits}, seed {seed})".format(lesson.id, **lesson.deal)
        if lesson.deal
        else lesson.id
    )


class Latest(NamedTuple):
    """An attempt, as it stood at `time`."""

    time: float = 0
    moves: str = ""
    by: str = ""

    @staticmethod
    def of(history: History) -> "Latest":
        played = history.cut(min(history.played, MAX_MOVES))
        return Latest(now(), text_of(played), movers_of(played))

    @property
    def move_count(self) -> int:
        return len(self.moves.split())

    def replayed(self, lesson: Lesson) -> History:
        """Without any move if they do not fit, as after the teacher has changed the cards."""
        with suppress(ValueError):
            return replayed(start_of(lesson).origin, self.moves, self.by)
        return start_of(lesson)


class Result(NamedTuple):
    """Of a whole game. Results sort from worst to best."""

    runs: int
    turned_up: int
    score: int


class Work(NamedTuple):
    tally: Tally = Tally()
    latest: Latest = Latest()
    wrong: str = ""
    """The moves up to a wrong one, from the last attempt that had any."""
    best: Result | None = None

    def plus(self, more: "Work") -> "Work":
        best = max(filter(None, (self.best, more.best)), default=None)
        latest = more.latest if more.latest.time else self.latest
        return Work(self.tally.plus(more.tally), latest, more.wrong or self.wrong, best)

    def to_json(self) -> dict[str, object]:
        latest, best = self.latest.time and self.latest._asdict(), self.best and self.best._asdict()
        parts = {"latest": latest, "wrong": self.wrong, "best": best}
        return self.tally._asdict() | {key: part for key, part in parts.items() if part}

    @staticmethod
    def from_json(lesson_id: str, entry: Any) -> "Work":
        with suppress(TypeError, KeyError, AttributeError):
            tally = Tally(*(entry[key] for key in Tally._fields))
            best = Result(**entry["best"]) if "best" in entry else None
            work = Work(tally, Latest(**entry.get("latest", {})), entry.get("wrong", ""), best)
            texts = (*work.latest[1:], work.wrong)
            if (
                entry.keys() <= {*Tally._fields, "latest", "wrong", "best"}
                and all(type(x) is int for x in (*tally, *(best or ())))
                and all(type(x) is str and len(x) <= _MOST_CHARACTERS for x in texts)
                and 0 <= work.latest.time < LAST_TIME
                and min(tally) >= 0
                and tally.stars <= MOST_STARS
            ):
                return work
        raise ValueError(
            f"Lesson {quote(lesson_id)} must have {', '.join(Tally._fields)}, each a whole number "
            f"from 0 up, with at most {MOST_STARS} stars, and only what the board wrote besides."
        )
