"""A game with a recorder, as a board has, and the ways to play it."""

from spider_widget import Game, Journal
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.engine.game.game import store_of
from spider_widget.journal.memory import Memory
from spider_widget.journal.recorder import Recorder
from tests.support import WON_GAMES

WIN = WON_GAMES[0]["moves"].split()
"""Wins `Game(1, 0)` with a score of 1201."""


class Board:
    def __init__(self, game=None, memory=None, path=None, **options):
        self.game = game or Game(1, 0)
        self.recorder = Recorder(self.game, memory or Memory(), **options)
        self.on_change = self.recorder.on_change
        store_of(self.game).listen(self)
        if path:
            self.recorder.keep_in(Journal(path))

    def on_refusal(self, refusal, author):
        pass

    def by(self, actor):
        return store_of(self.game).changed_by(Author(actor))

    def play(self, moves, actor=Actor.HAND):
        for move in moves.split() if isinstance(moves, str) else moves:
            with self.by(actor):
                self.game.play(move)
        return self

    def flush(self):
        self.recorder.flush()
        assert self.recorder.problem is None
        return self

    def tally(self, suits=1):
        stats = self.recorder.stats(suits)
        return stats.played, stats.won

    def games(self):
        """Newest first."""
        return [(g.player, g.outcome, g.length) for g in self.recorder.past_games(100)]


def column(path, name):
    return [row[name] for row in Journal(path).to_records()]
