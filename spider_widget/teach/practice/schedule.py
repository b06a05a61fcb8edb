"""Which mistakes to practise, and when each comes back."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from spider_widget.engine.history.findings import Mistake
from spider_widget.journal.records import Summary, bars_help

ROUND = 5
_AFTER_A_FAILURE = timedelta(minutes=10)
_EARLY_SECONDS = 6 * 3600  # one who practised in the evening may come back in the afternoon


class Due(NamedTuple):
    game: str
    """Its key."""
    mistake: Mistake


def waiting(games: Iterable[Summary]) -> list[Due]:
    """A person's mistakes, the first to fall due first."""
    found = [
        Due(game.key, mistake) for game in games if not bars_help(game) for mistake in game.mistakes
    ]
    return sorted(found, key=lambda each: each.mistake.due)


def due(games: Iterable[Summary], now: float) -> list[Due]:
    """Those that were practised before come first, and then the costliest."""
    found = [each for each in waiting(games) if each.mistake.due <= now]
    return sorted(found, key=lambda each: (each.mistake.recall is None, -each.mistake.loss))


def days_until(mistake: Mistake, now: float) -> int:
    """Until it is due, to the nearest day."""
    return round(timedelta(seconds=mistake.due - now) / timedelta(days=1))


def practised(mistake: Mistake, now: float, *, solved: bool) -> Mistake:
    from fsrs import Card, Rating, Scheduler, State

    card = Card(card_id=0)
    if mistake.recall:
        last, stability, difficulty = mistake.recall
        # FSRS counts whole days, and a day is over as soon as a day's wait would be.
        moment = datetime.fromtimestamp(min(last - _EARLY_SECONDS, now), UTC)
        card = Card(0, State.Review, stability=stability, difficulty=difficulty, last_review=moment)
    steps = [_AFTER_A_FAILURE]
    scheduler = Scheduler(learning_steps=steps, relearning_steps=steps, enable_fuzzing=False)
    rating = Rating.Good if solved else Rating.Again
    card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    assert card.stability is not None
    assert card.difficulty is not None
    due = card.due.timestamp() - (_EARLY_SECONDS if solved else 0)
    return mistake._replace(due=due, recall=(now, card.stability, card.difficulty))
