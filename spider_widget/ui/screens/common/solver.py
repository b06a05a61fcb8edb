"""What a player asks of the solver, one question at a time, and its answer."""

from collections.abc import Callable
from typing import TypeVar

from spider_widget.compiled.loading import COMPILING
from spider_widget.engine.history.changes import Change
from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import NO_TEXT, Text, tr
from spider_widget.solver.solution import Solution, SolveStatus
from spider_widget.solver.solve import solve
from spider_widget.support import extras
from spider_widget.ui.protocol.shapes import Search, SolverState
from spider_widget.ui.runtime.expert import failure, what_is_missing
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.screen import Screen, ScreenFeature

TIME_LIMIT = 10
_DROPPED = tr("The position changed, so the search was dropped.")
_T = TypeVar("_T")


def idle() -> SolverState:
    offered = extras.can_install("solver")
    return {"offered": offered, "missing": None, "working_on": None, "text": NO_TEXT}


class Solver(ScreenFeature):
    """Its answer goes with the next change to the game. It never holds a move of a solution."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.missing = what_is_missing()
        self.question: Search | None = None
        self.text = NO_TEXT
        self.known_win: tuple[Position, tuple[Move, ...]] | None = None

    def stop(self) -> None:
        self.question, self.text = None, NO_TEXT

    def state(self) -> SolverState:
        return {**idle(), "missing": self.missing, "working_on": self.question, "text": self.text}

    @command(may_be_stale=True, moves_cards=False)
    def cancel(self) -> None:
        if self.job.is_working:
            self.settle(tr("Stopped."))

    def on_change(self, change: Change) -> None:
        if self.text:
            self.end_with(_DROPPED if self.job.is_working else NO_TEXT)

    def begin_helping(self) -> None:
        self.screen.shared.stop_playback()
        if not self.missing:
            self.screen.note_help()

    def look_for_a_win(self, question: Search, won: Callable[[tuple[Move, ...]], None]) -> None:
        """From the position as it stands, even if a playback has just moved it on."""
        position = self.screen.game.position
        self.begin_helping()

        def tell(found: Solution) -> None:
            if found.status is SolveStatus.SOLVED:
                self.known_win = position, found.moves
                won(found.moves)
            elif found.status is SolveStatus.UNSOLVABLE:
                self.settle(tr("No. The solver has proved that no moves win from here."))
            else:
                text = tr(
                    "No win was found in {seconds} seconds, but there may still be one.",
                    seconds=TIME_LIMIT,
                )
                self.settle(text)

        if position.status is Status.WON:
            self.settle(tr("This game is won."))
        elif self.known_win and self.known_win[0] == position:
            won(self.known_win[1])
        else:
            text = tr("Looking for a win, with every card known…")
            self.search(question, text, lambda: solve(position, TIME_LIMIT), tell)

    def search(
        self, question: Search, text: Text, work: Callable[[], _T], done: Callable[[_T], None]
    ) -> None:
        self.settle(self.missing or text)
        if self.missing is None:
            self.question = question
            self.job.start(
                work,
                done,
                failed=lambda error: self.settle(failure(error)),
                compiling=lambda: setattr(self, "text", COMPILING),
            )

    def settle(self, text: Text) -> None:
        self.end_with(text)
        self.screen.refresh()

    def end_with(self, text: Text) -> None:
        self.job.cancel()
        self.question, self.text = None, text
