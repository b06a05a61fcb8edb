"""A game with a recorder, as a board has, and the ways to play it."""

from functools import partial

from spider_widget import Game, Journal
from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.journal import games, stats
from spider_widget.journal.database import Database, FileDatabase
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.journal.storage import Storage
from tests.support import WON_GAMES

WIN = WON_GAMES[0]["moves"].split()
"""Wins `Game(1, 0)` with a score of 1201."""


class Board:
    def __init__(self, game=None, memory=None, path=None, is_real_game=lambda: True):
        self.game = game or Game(1, 0)
        store, storage = store_of(self.game), Storage(memory or Database())
        self.recorder = Recorder(store, storage, is_real_game, lambda: False, lambda: True)
        self.saver = Saver(self.recorder, store)
        self.on_change = self.recorder.on_change
        store.listen(self)
        if path:
            self.keep_in(path)
        self.saver.save()

    def keep_in(self, path):
        file = FileDatabase(Journal(path).path)
        self.saver.use(Storage(self.recorder.storage.memory, file, is_named=True))

    @property
    def journal(self):
        return self.recorder.storage.main

    @property
    def earlier(self):
        self.saver.save()
        return self.saver.shown.earlier

    def resume(self, key):
        self.recorder.resume(self.recorder.storage.find(key))
        self.saver.save()

    def on_refusal(self, refusal, author):
        pass

    def by(self, actor, action):
        store_of(self.game).act(Author(actor), action)

    def play(self, moves, actor=Actor.HAND):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.by(actor, partial(self.game.play, move))
        return self

    def flush(self):
        self.saver.save()
        assert self.journal.problem is None
        return self

    def results(self, suits=1):
        self.saver.save()  # as the end of a cell does
        where = "player = 'person' AND suits = ? AND forgotten IS NULL ORDER BY started"
        return list(self.journal.read(games.summaries, where, suits).values())

    def stats(self, suits=1):
        self.saver.save()
        return self.journal.read(stats.figures, suits, self.recorder.record.key).stats

    def tally(self, suits=1):
        stats = self.stats(suits)
        return stats.played, stats.won

    def past_games(self):
        """Newest first."""
        self.saver.save()
        return self.recorder.storage.recent(1000)[0]

    def games(self):
        return [(g.player, g.outcome, g.length) for g in self.past_games()]


def column(path, name):
    return [row[name] for row in Journal(path).to_records()]
