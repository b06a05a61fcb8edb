"""What a player asks of the solver and the expert, and the answers that the board shows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Runner
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import legality, shuffle
from spider_widget.engine.core.errors import refusal_text
from spider_widget.engine.core.move_words import move_name
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import Change
from spider_widget.engine.game.game import game_of
from spider_widget.engine.game.history import History
from spider_widget.engine.game.movers import Actor
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.expert.bot import expert, expert_cancellable
from spider_widget.messages.text import NO_TEXT, Text, tr, tr_plural
from spider_widget.solver.review import Review, review_cancellable
from spider_widget.solver.review_words import review_in_words
from spider_widget.solver.solution import Solution, SolveStatus
from spider_widget.solver.solve import solve_cancellable, winnable_seed_cancellable
from spider_widget.ui.core.expert import COMPILING, failure, what_is_missing
from spider_widget.ui.core.feature import Feature, Mode, command
from spider_widget.ui.core.playback import Playback
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Question, Search, Snapshot
from spider_widget.ui.protocol.snapshot import arrow

WATCHING_DELAY = 0.5
TIME_LIMIT = 10
REVIEW_TIME_LIMIT = 4
"""A review finds its win at once, and spends the rest on proving the loss."""
_DROPPED = tr("The position changed, so the search was dropped.")
_T = TypeVar("_T")


class _Answer(NamedTuple):
    """It goes with the next change to the game, unless it is a caption."""

    text: Text = NO_TEXT
    is_caption: bool = False
    """Whether it tells of a playback, and so stays while that goes on."""


_NO_ANSWER = _Answer()


class _Slip(NamedTuple):
    played: int
    """How many moves came before it."""
    better: Move
    """The move that would have kept the win."""
    text: Text


class Assistance(Feature):
    """One question at a time. Whatever would move the cards is asked only in a review."""

    modes = (Mode.GAME, Mode.REVIEW)

    def __init__(self, board: Presenter) -> None:
        super().__init__(board)
        self._game = board.game
        self._question: Search | None = None
        self._playback: Playback | None = None
        self._answer = _NO_ANSWER
        self._remark: Text | None = None
        """For the message line, as a new game may be asked for with the solver's panel shut."""
        self._slip: _Slip | None = None
        self._known_win: tuple[Position, tuple[Move, ...]] | None = None
        self._missing = what_is_missing()

    def start(self) -> None:
        opening = self.board.reviewed and self.board.reviewed.opening
        if opening == "show":
            self.ask("show")
        elif opening == "watch":
            self.watch()

    def stop(self) -> None:
        self._question = self._remark = None
        self._answer = _NO_ANSWER

    def add_to(self, snapshot: Snapshot) -> None:
        """Nothing of a solution but the one move that hindsight was asked to show."""
        history, slip, review = self.board.store.history, self._slip, snapshot["review"]
        is_playing = self._playback and self._playback.is_active
        is_over = self._answer.is_caption and not is_playing and snapshot["status"] != "won"
        text = NO_TEXT if is_over else self._answer.text
        if slip and review and slip.played == review["parted"] == history.played:
            text, snapshot["marks"] = text or slip.text, [arrow(history, slip.better)]
        if text and review:
            review["notice"] = None  # one opinion at a time
        snapshot["remark"] = snapshot["remark"] or self._remark
        snapshot["solver"] |= {
            "missing": self._missing,
            "working_on": self._question,
            "text": text,
            "mark": slip and slip.played,
        }

    @command(may_be_stale=True, moves_cards=False, is_help=True)
    def ask(self, question: Question) -> None:
        """About the position as it stands, even if a playback has just moved it on."""
        reviewed, position = self.board.reviewed, self._game.position
        if question != "can_win" and not reviewed:
            raise ValueError("That is asked in a review.")
        self._begin_helping()
        if reviewed and question == "hindsight":
            work = partial(review_cancellable, game_of(reviewed.line), REVIEW_TIME_LIMIT)
            text = tr("Going through your moves, with every card known…")
            done = partial(self._reviewed, reviewed.line)
            self._start(question, text, lambda control: work(control=control), done)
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

    def _begin_helping(self) -> None:
        self.board.shared.stop_playback()
        if not self._missing:
            self.board.note_help()

    def answers(self, name: str) -> bool:
        only_in = {"deal_winnable": Mode.GAME, "watch": Mode.REVIEW}
        return only_in.get(name, self.board.mode) is self.board.mode

    @command(may_be_stale=True)
    def deal_winnable(self, suits: int) -> None:
        self.board.shared.stop_playback()
        mode = shuffle.checked_suits(suits)
        if self._missing:
            raise ValueError(self._missing)

        def deal(seed: int | None) -> None:
            self._stop()
            self._game.reset(mode, seed)
            self._remark = tr("This deal can be won: the solver has won it.")
            self._settle(_NO_ANSWER)

        text = tr("The solver is trying deals until it wins one.")
        self._start(
            "deal", text, lambda control: winnable_seed_cancellable(mode, control=control), deal
        )

    @command(may_be_stale=True, moves_cards=False)
    def watch(self) -> None:
        """Its first plan is made in the background, only so that it is compiled there."""
        view = self._game.view
        self._begin_helping()

        def play(_plan: object) -> None:
            self._settle(_Answer(tr("The expert sees only what you see."), is_caption=True))
            runner = Runner(expert, DEFAULT_MAX_MOVES)
            self._playback = self.board.play_back(runner, WATCHING_DELAY, Actor.BOT)

        if over := legality.game_over(visible_state(view)):
            self._settle(_Answer(refusal_text(over)))
        else:
            self._start(
                "watch",
                tr("Fetching the expert…"),
                lambda control: expert_cancellable(view, control=control),
                play,
            )

    @command(may_be_stale=True, moves_cards=False)
    def cancel(self) -> None:
        if self.job.is_working:
            self._settle(_Answer(tr("Stopped.")))

    def on_change(self, change: Change) -> None:
        answer, self._remark = self._answer, None
        if answer is _NO_ANSWER or self._question == "hindsight":  # which is of the whole game
            return
        if self.job.is_working:
            self._end_with(_Answer(_DROPPED))
        elif not (answer.is_caption and self._playback and self._playback.made(change)):
            self._answer = _NO_ANSWER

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
            self.job.start(
                work,
                done,
                failed=self._failed,
                compiling=lambda: self._show(_Answer(COMPILING)),
            )
        self._show(_Answer(self._missing or text))

    def _failed(self, error: BaseException) -> None:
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
                self._playback = self.board.play_back(found.moves, WATCHING_DELAY, Actor.SOLUTION)
            else:
                text = tr_plural(
                    "Yes. Looking at the hidden cards, the solver found a win in {count} move.",
                    "Yes. Looking at the hidden cards, the solver found a win in {count} moves.",
                    count=len(found.moves),
                )
                self._settle(_Answer(text))

    def _reviewed(self, line: History, review: Review) -> None:
        played, better = review.last_winnable, review.winning_move
        position = line.position_after(played or 0)
        text = review_in_words(review, partial(move_name, visible_state(position).up))
        if played is not None and better is not None:
            self._known_win = position, review.winning_line
            self._slip = _Slip(played, better, text) if review.played else None
        self._settle(_Answer(text))

    def _settle(self, answer: _Answer) -> None:
        self._end_with(answer)
        self.board.refresh()

    def _end_with(self, answer: _Answer) -> None:
        if self._question == "deal":
            self._remark = answer.text
        self._stop()
        self._answer = answer

    def _show(self, answer: _Answer) -> None:
        self._answer = answer
        self.board.refresh()

    def _stop(self) -> None:
        self.job.cancel()
        self._question = None
