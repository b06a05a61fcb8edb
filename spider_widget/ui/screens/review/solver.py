"""The solver and the expert in a review, where they may move the cards."""

from functools import partial
from typing import NamedTuple

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Runner
from spider_widget.engine.game.game import game_of
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules import legality
from spider_widget.engine.rules.errors import refusal_text
from spider_widget.engine.rules.move_words import move_name
from spider_widget.engine.rules.moves import Move
from spider_widget.expert.bot import expert, new_plan
from spider_widget.i18n.text import NO_TEXT, Text, tr, tr_plural
from spider_widget.solver.hindsight import Review, review
from spider_widget.solver.hindsight_words import review_in_words
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.playback import Playback
from spider_widget.ui.runtime.screen import Screen
from spider_widget.ui.screens.common.solver import Solver

from .reviewed import Reviewed

WATCHING_DELAY = 0.5
HINDSIGHT_SECONDS = 4
"""It finds its win at once, and spends the rest on proving the loss."""


class Slip(NamedTuple):
    played: int
    """How many moves came before it."""
    better: Move
    """The move that would have kept the win."""
    text: Text


class ReviewSolver(Solver):
    def __init__(self, screen: Screen, reviewed: Reviewed) -> None:
        super().__init__(screen)
        self.slip: Slip | None = None
        self._line = reviewed.line
        self._captioned: Playback | None = None
        """The one that `text` tells of, and so stays for."""

    @property
    def shown_text(self) -> Text:
        is_over = self._captioned and not self._captioned.is_active
        return NO_TEXT if is_over and self.screen.game.status != "won" else self.text

    @command(may_be_stale=True, moves_cards=False)
    def show(self) -> None:
        def play(moves: tuple[Move, ...]) -> None:
            text = tr_plural(
                "This is a win in {count} move, found by looking at the hidden cards.",
                "This is a win in {count} moves, found by looking at the hidden cards.",
                count=len(moves),
            )
            self._play_back(text, moves, Actor.SOLUTION)

        self.look_for_a_win("show", play)

    @command(may_be_stale=True, moves_cards=False)
    def watch(self) -> None:
        """Its first plan is made in the background, only so that it is compiled there."""
        view = self.screen.game.view
        self.begin_helping()

        def play(_plan: object) -> None:
            text = tr("The expert sees only what you see.")
            self._play_back(text, Runner(expert, DEFAULT_MAX_MOVES), Actor.BOT)

        if over := legality.game_over(visible_state(view)):
            self.settle(refusal_text(over))
        else:
            self.search("watch", tr("Fetching the expert…"), lambda: new_plan(view), play)

    def _play_back(self, text: Text, source: tuple[Move, ...] | Runner, actor: Actor) -> None:
        self.settle(text)
        self._captioned = self.screen.play_back(source, WATCHING_DELAY, actor)

    @command(may_be_stale=True, moves_cards=False)
    def hindsight(self) -> None:
        self.begin_helping()
        work = partial(review, game_of(self._line), HINDSIGHT_SECONDS)
        text = tr("Going through your moves, with every card known…")
        self.search("hindsight", text, work, self._note_hindsight)

    def _note_hindsight(self, found: Review) -> None:
        played, better = found.last_winnable, found.winning_move
        position = self._line.position_after(played or 0)
        text = review_in_words(found, partial(move_name, visible_state(position).up))
        if played is not None and better is not None:
            self.known_win = position, found.winning_line
            self.slip = Slip(played, better, text) if found.played else None
        self.settle(text)

    def on_change(self, change: Change) -> None:
        """Hindsight is of the whole game, and so goes on."""
        if self.question != "hindsight" and not (self._captioned and self._captioned.made(change)):
            super().on_change(change)

    def end_with(self, text: Text) -> None:
        self._captioned = None
        super().end_with(text)
