"""The screen of a review. Its copy keeps to the game's moves, and can be played on for real."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spider_widget.engine.game.game import game_of
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.findings import Findings
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor, player_of
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.i18n.text import NO_TEXT, Text, sentences, tr
from spider_widget.journal.records import Record, bars_help, has_same_moves
from spider_widget.journal.storage import Found
from spider_widget.ui.protocol.shapes import Answer, Notice, Opening
from spider_widget.ui.protocol.table import arrow, winner
from spider_widget.ui.runtime.feature import End, Later, command, later
from spider_widget.ui.runtime.screen import Face, Hooks, Screen
from spider_widget.ui.screens.common.hints import Hints
from spider_widget.ui.screens.common.meter import Meter
from spider_widget.ui.screens.common.moves import Moves
from spider_widget.ui.screens.common.sharing import Sharing

from .analysis import GameAnalysis
from .better_plan import BetterPlan
from .ideas import Ideas
from .reviewed import Reviewed, Said
from .solver import ReviewSolver

REPLAY_DELAY = 0.5


class InPlay(NamedTuple):
    """What a review is told of the game that waits behind it."""

    history: History
    record: Record
    is_reviewed: bool
    """Whether it is the very game that is being reviewed."""
    has_moved_on: bool


class Subject(NamedTuple):
    """What a review is of, and how it reports to the journal."""

    record: Record
    """As it was when the review began."""
    line: History
    in_play: Callable[[], InPlay]
    load: Callable[[], Found | None]
    """Reads the game afresh, unless it is in play or has no moves. It uses the disk."""
    note_help: Callable[[], None]
    note_analysis: Callable[[History, Findings], None]


class PlayOn(NamedTuple):
    """The result of a review that ends with Play on from here."""

    history: History
    past: Found | None
    """The game to resume first."""
    has_helped: bool
    has_counted: bool
    """Whether that help has been counted against the game already."""


class ReviewScreen(Screen):
    mode = "review"

    def __init__(self, subject: Subject, opening: Opening | None, hooks: Hooks) -> None:
        line, record = subject.line, subject.record
        super().__init__(game_of(line.at(0) if opening == "replay" else line), hooks)
        self._subject, self._opening, add = subject, opening, self.features.add
        self._is_going = record.player == "person" and record.summary().outcome == "unfinished"
        """Whether the player could still go back and win it unaided."""
        self._has_helped = False
        self._reviewed = reviewed = Reviewed(line)
        has_undos = (record.win or record).effort.undos > 0
        self._analysis = add(GameAnalysis(self, reviewed, subject.note_analysis, has_undos))
        self._ideas = add(Ideas(self, reviewed))
        self._plan = add(BetterPlan(self, reviewed))
        self._solver = add(ReviewSolver(self, reviewed))
        self._hints = add(Hints(self))
        self._meter = add(Meter(self))
        add(Moves(self))
        add(Sharing(self))

    def open(self) -> None:
        super().open()
        if self._opening == "replay":
            moves = [move for move, _ in self._reviewed.line.turns()]
            self.play_back(moves, REPLAY_DELAY, Actor.REPLAY)
        elif self._opening:
            self._solver.show() if self._opening == "show" else self._solver.watch()

    def note_help(self) -> None:
        """A review counts once at most, and only against a game that is still going."""
        if not self._has_helped:
            self._has_helped = True
            if self._is_going:
                self._subject.note_help()
            self.refresh()

    def on_change(self, change: Change) -> None:
        reviewed, store = self._reviewed, self.store
        reviewed.note_change(change.after)
        super().on_change(change)
        if not change.after.has_turns_of(reviewed.line):
            if _shows_more(change.after.position, self._subject.record.history):
                self.note_help()
            afterwards(partial(store.act, change.author, partial(reviewed.keep_to_line, store)))

    @command(moves_cards=False)
    def hint(self, index: int) -> Answer | Later:
        return self._plan.hint() or self._hints.give(index)

    # What it shows

    def face(self) -> Face:
        history, slip = self.store.history, self._solver.slip
        parted, answer = self._reviewed.parted(history), self._solver.shown_text
        said = self._plan.said() or self._ideas.said() or self._analysis.said() or self._off_line()
        marks = said.marks
        if slip and slip.played == parted == history.played:
            answer, marks = answer or slip.text, [arrow(history, slip.better)]
        return Face(
            marks=marks,
            solver={**self._solver.state(), "text": answer},
            meter=self._meter.state(),
            review={
                "about": self._about(),
                "parted": parted,
                "play_on": self._effect_of_playing_on(),
                "notice": None if answer else said.notice,  # one opinion at a time
                "lesson": said.lesson,
                "last_win": slip.played if slip else None,
                "winner": winner(history),
                "analysis": self._analysis.state(),
            },
        )

    def _off_line(self) -> Said:
        history, playback = self.store.history, self.shared.playback
        parted = self._reviewed.parted(history)
        if parted == history.played or (playback and playback.is_active):
            return Said(None)
        text = tr(
            "These are not the moves of the game. They left it after move {number}.", number=parted
        )
        return Said(Notice(kind="note", title=NO_TEXT, text=text, actions=("rejoin",)))

    def _about(self) -> Text:
        in_play = self._subject.in_play()
        if in_play.has_moved_on:
            return tr("Your game has moved on since this review began.")
        said = tr("Nothing that you do here changes the game.")
        if self._is_going and self._has_helped:
            said = tr("This has counted as help, since the game is still going.")
        elif self._is_going:
            said = tr("The game is still going, so seeing a hidden card here counts as help.")
        return sentences(None if in_play.is_reviewed else tr("This is a past game."), said)

    # Play on from here

    def _effect_of_playing_on(self) -> Text | None:
        """None if there is nothing to carry back."""
        now, record, is_reviewed, _ = self._subject.in_play()
        if is_reviewed:
            is_same = has_same_moves(self.store.history, now)
            return None if is_same else self._effect_on_the_record(now)
        other = None
        if record.history.length and bars_help(record.summary()):
            other = tr("The strict game that you leave counts as not won.")
        elif record.history.length:
            other = tr("The game that you have now stays in My games.")
        return sentences(self._effect_on_the_record(self._subject.record.history), other)

    def _effect_on_the_record(self, game: History) -> Text:
        history = self.store.history
        player = player_of(history.cut(history.played).movers)
        if player == "shared":
            return tr("This game was pasted in, so a win from here is not counted as yours.")
        if player == "bot":
            return tr(
                "A computer has played in this line, so a win from here is not counted as yours. "
                "The game stays in My games as it is."
            )
        if self._subject.record.win:
            return tr("Your win stays. A win from here takes its place only with a higher score.")
        if min(history.played, history.turns_shared_with(game)) < game.played:
            return tr(
                "The game stays in My games as it is. Playing on from here is another game, "
                "and counts as using Undo."
            )
        if history.played == game.played:
            return tr("The game goes on from where it was left.")
        return tr("The moves that you tried here are added to the game. That counts as help.")

    @command()
    def play_on(self) -> Later:
        helped = self._has_helped, self._has_helped and self._is_going
        return later(
            self._subject.load, lambda past: End(PlayOn(self.store.history, past, *helped))
        )


def _shows_more(position: Position, game: History) -> bool:
    """Whether a card is face up that the game never showed, even in moves that were taken back."""
    ours, seen = visible_state(position), visible_state(game.position_after(game.length))
    pairs = zip(ours.face_down, seen.face_down, strict=True)
    return ours.deals_left < seen.deals_left or any(now < least for now, least in pairs)
