"""A game with a recorder, as a board has, and the ways to play it."""

from functools import partial

from spider_widget import Game, Journal
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.engine.game.game import store_of
from spider_widget.journal.memory import Memory
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.journal.stats import counted, stats_of
from tests.support import WON_GAMES

WIN = WON_GAMES[0]["moves"].split()
"""Wins `Game(1, 0)` with a score of 1201."""


class Board:
    def __init__(self, game=None, memory=None, path=None, **options):
        self.game = game or Game(1, 0)
        self.recorder = Recorder(self.game, memory or Memory(), **options)
        self.saver = Saver(self.recorder, store_of(self.game).lock)
        self.on_change = self.recorder.on_change
        store_of(self.game).listen(self)
        self.journal = None
        if path:
            self.keep_in(path)

    def keep_in(self, path):
        self.journal = self.saver.keep_in(Journal(path).path)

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
        assert self.saver.problem is None
        return self

    def results(self, suits=1):
        self.saver.save()  # as the end of a cell does
        return counted(self.recorder.archive.counted(self.journal), suits)

    def stats(self, suits=1):
        return stats_of(self.results(suits), under_way=self.recorder.key)

    def tally(self, suits=1):
        stats = self.stats(suits)
        return stats.played, stats.won

    def past_games(self):
        """Newest first."""
        self.saver.save()
        return self.recorder.archive.resumable(self.journal)

    def games(self):
        return [(g.player, g.outcome, g.length) for g in self.past_games()]


def column(path, name):
    return [row[name] for row in Journal(path).to_records()]
