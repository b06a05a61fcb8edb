"""A game in one line, over its text board or under its picture."""

from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import Text, tr, tr_as, tr_plural

from .history import History

_STATUSES = {
    Status.PLAYING: tr_as("status", "playing"),
    Status.WON: tr_as("status", "won"),
    Status.LOST: tr_as("status", "lost"),
}


def headline(history: History) -> Text:
    _, suits, seed = history.origin
    deal = tr_plural("{count} suit", "{count} suits", count=suits)
    if seed is not None:
        deal = tr("{suits}, seed {seed}", suits=deal, seed=seed)
    return tr_plural(
        "Spider, {deal}: {status}, {count} move, score {score}",
        "Spider, {deal}: {status}, {count} moves, score {score}",
        count=history.played,
        deal=deal,
        status=_STATUSES[history.position.status],
        score=history.score,
    )
