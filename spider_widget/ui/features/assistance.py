"""What a player asks of the solver and the expert, and the answers that the board shows."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Runner, describe_error
from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import extras, legality, shuffle
from spider_widget.engine.core.errors import refusal_text
from spider_widget.engine.core.move_words import move_name
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import Actor, Change
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.expert.bot import expert, expert_cancellable
from spider_widget.messages.text import NO_TEXT, Text, tr, tr_plural
from spider_widget.solver.review import Review, review_cancellable
from spider_widget.solver.review_words import review_in_words
from spider_widget.solver.solution import Solution, SolveStatus
from spider_widget.solver.solve import solve_cancellable, winnable_seed_cancellable
from spider_widget.ui.protocol.messages import Question, Search, SolverState
from spider_widget.ui.protocol.snapshot import pointer
from spider_widget.ui.scheduler import Cancel, Scheduler

from .playback import Playback, StartPlayback

WATCHING_DELAY = 0.5
TIME_LIMIT = 10
REVIEW_TIME_LIMIT = 4
"""A review finds its win at once, and spends the rest on proving the loss."""
COMPILING = tr("Compiling. That takes about ten seconds, the first time only.")
_DROPPED = tr("The position changed, so the search was dropped.")
_T = TypeVar("_T")
_logger = logging.getLogger("spider_widget")


def failure(error: BaseException) -> Text:
    return tr("That failed. {error}", error=describe_error(error))


class _Answer(NamedTuple):
    """It goes with the next change to the game, unless it is a caption or speaks of past moves."""

    text: Text = NO_TEXT
    last_move: int = 0
    """The number of the last move that it speaks of. It stays while that is in the history."""
    is_caption: bool = False
    """Whether it tells of a playback, and so stays while that goes on."""


class _Slip(NamedTuple):
    played: int
    """How many moves came before it."""
    better: Move
    """The move that would have kept the win."""


class Assistance:
    """One question at a time."""

    def __init__(
        self,
        game: Game,
        scheduler: Scheduler,
        refresh: Callable[[], None],
        play_back: StartPlayback,
    ) -> None:
        self._game = game
        self._scheduler = scheduler
        self._refresh = refresh
        self._play_back = play_back
        self._cancel: Cancel | None = None
        self._question: Search | None = None
        self._playback: Playback | None = None
        self._answer = _Answer()
        self.remark: Text | None = None
        """For the message line, as a new game may be asked for with the solver's panel shut."""
        self._slip: _Slip | None = None
        self._known_win: tuple[Position, tuple[Move, ...]] | None = None
        self._missing = None if loading.is_installed() else extras.solver_is_missing()

    def describe(self) -> SolverState:
        """Nothing of a solution but the one move that a review was asked to show."""
        game, mark, arrow = self._game, None, None
        played = store_of(game).history.played
        if self._slip:
            mark, better = self._slip
            arrow = pointer(visible_state(game.position), better) if mark == played else None
        is_playing = self._playback and self._playback.is_active
        is_over = self._answer.is_caption and not is_playing and game.status is not Status.WON
        return {
            "offered": extras.can_install("solver"),
            "missing": self._missing,
            "working_on": self._question,
            "text": NO_TEXT if is_over else self._answer.text,
            "mark": mark,
            "arrow": arrow,
        }

    def ask(self, question: Question) -> None:
        game = self._game
        position = game.position
        if question == "review":
            work = partial(review_cancellable, game.copy(), REVIEW_TIME_LIMIT)
            text = tr("Going through your moves, with every card known…")
            self._start(question, text, lambda control: work(control=control), self._reviewed)
        elif position.status is Status.WON:
            self._settle(_Answer(tr("This game is won.")))
        elif self._known_win and self._known_win[0] == position:
            self._solved(question, Solution(SolveStatus.SOLVED, self._known_win[1]))
        else:
            self._start(
                question,
                tr("Looking for a win, with every card known…"),
                lambda control: solve_cancellable(position, TIME_LIMIT, control=control),
                partial(self._solved, question),
            )

    def deal_winnable(self, suits: int) -> None:
        mode = shuffle.checked_suits(suits)
        if self._missing:
            raise ValueError(self._missing)

        def deal(seed: int | None) -> None:
            self._stop()
            self._game.reset(mode, seed)
            self.remark = tr("This deal can be won: the solver has won it.")
            self._settle(_Answer())

        text = tr("The solver is trying deals until it wins one.")
        self._start(
            "deal", text, lambda control: winnable_seed_cancellable(mode, control=control), deal
        )

    def watch_expert(self) -> None:
        """Its first plan is made in the background, only so that it is compiled there."""
        view = self._game.view

        def play(_plan: object) -> None:
            self._settle(_Answer(tr("The expert sees only what you see."), is_caption=True))
            runner = Runner(expert, DEFAULT_MAX_MOVES)
            self._playback = self._play_back(runner, WATCHING_DELAY, Actor.BOT)

        if over := legality.game_over(visible_state(view)):
            self._settle(_Answer(refusal_text(over)))
        else:
            self._start(
                "watch",
                tr("Fetching the expert…"),
                lambda control: expert_cancellable(view, control=control),
                play,
            )

    def cancel(self) -> None:
        if self._cancel:
            self._settle(_Answer(tr("Stopped.")))

    def on_change(self, change: Change) -> None:
        answer, self.remark = self._answer, None
        if self._slip and self._slip.played >= change.turns_kept:
            self._slip = None
        is_played_back = self._playback is not None and change.author == self._playback.author
        if self._cancel:
            self._end_with(_Answer(_DROPPED))
        elif not (
            0 < answer.last_move <= change.turns_kept or (answer.is_caption and is_played_back)
        ):
            self._answer = _Answer()

    def _start(
        self,
        question: Search,
        text: Text,
        work: Callable[[SearchControl], _T],
        done: Callable[[_T], None],
    ) -> None:
        self._stop()
        if self._missing is None:
            self._question = question
            self._cancel = self._scheduler.in_background(
                work,
                done=done,
                failed=self._failed,
                compiling=lambda: self._show(_Answer(COMPILING)),
            )
        self._show(_Answer(self._missing or text))

    def _failed(self, error: BaseException) -> None:
        _logger.error("The search failed.", exc_info=error)
        self._settle(_Answer(failure(error)))

    def _solved(self, question: Question, found: Solution) -> None:
        if found.status is SolveStatus.UNSOLVABLE:
            self._settle(_Answer(tr("No. The solver has proved that no moves win from here.")))
        elif found.status is SolveStatus.UNKNOWN:
            text = tr(
                "No win was found in {seconds} seconds, but there may still be one.",
                seconds=TIME_LIMIT,
            )
            self._settle(_Answer(text))
        else:
            self._known_win = self._game.position, found.moves
            if question == "show":
                text = tr_plural(
                    "This is a win in {count} move, found by looking at the hidden cards.",
                    "This is a win in {count} moves, found by looking at the hidden cards.",
                    count=len(found.moves),
                )
                self._settle(_Answer(text, is_caption=True))
                self._playback = self._play_back(found.moves, WATCHING_DELAY, Actor.SOLUTION)
            else:
                text = tr_plural(
                    "Yes. Looking at the hidden cards, the solver found a win in {count} move.",
                    "Yes. Looking at the hidden cards, the solver found a win in {count} moves.",
                    count=len(found.moves),
                )
                self._settle(_Answer(text))

    def _reviewed(self, review: Review) -> None:
        played, better = review.last_winnable, review.winning_move
        position = store_of(self._game).history.position_after(played or 0)
        last_move = 0
        if played is not None and better is not None:
            self._known_win = position, review.winning_line
            if review.played:
                self._slip, last_move = _Slip(played, better), review.lost_from or played + 1
        text = review_in_words(review, partial(move_name, visible_state(position).up))
        self._settle(_Answer(text, last_move))

    def _settle(self, answer: _Answer) -> None:
        self._end_with(answer)
        self._refresh()

    def _end_with(self, answer: _Answer) -> None:
        if self._question == "deal":
            self.remark = answer.text
        self._stop()
        self._answer = answer

    def _show(self, answer: _Answer) -> None:
        self._answer = answer
        self._refresh()

    def _stop(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = self._question = None
