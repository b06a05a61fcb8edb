"""What a player asks of the solver and the expert, and the answers that the board shows."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Runner, fault
from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import extras, legality, shuffle
from spider_widget.engine.core.arguments import quote
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import Position, visible_state
from spider_widget.engine.core.rules import Status
from spider_widget.engine.core.words import count_of
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import Turn
from spider_widget.engine.game.step import move_name
from spider_widget.expert.bot import expert, expert_cancellable
from spider_widget.solver.review import Review, review_cancellable
from spider_widget.solver.solution import Solution, Verdict
from spider_widget.solver.solve import solve_cancellable, winnable_seed_cancellable
from spider_widget.ui.errand import Errand
from spider_widget.ui.protocol.snapshot import Json, pointer

TIME_LIMIT = 10
REVIEW_TIME_LIMIT = 4
"""A review finds its win at once, and spends the rest on proving the loss."""
_COMPILING = "Compiling. That takes about ten seconds, the first time only."
_DROPPED = "The position changed, so the search was dropped."
_T = TypeVar("_T")


class _Anchor(NamedTuple):
    """A turn of the history. While it is still there, so are all those before it."""

    played: int
    """How many moves came before it."""
    turn: Turn

    def holds(self, game: Game) -> bool:
        return self.played < len(game._turns) and game._turns[self.played] is self.turn


class _Answer(NamedTuple):
    """It goes with the next change to the game, unless it is a caption or has an anchor."""

    text: str = ""
    anchor: _Anchor | None = None
    """The last move that it speaks of."""
    is_caption: bool = False
    """Whether it tells of a playback, and so stays while that goes on."""
    code: str | None = None
    """The Python for a winnable deal that has just been made."""


class Inquiries:
    """One question at a time. Methods are called with the game's lock held."""

    def __init__(
        self,
        game: Game,
        changed: Callable[[], None],
        play: Callable[[Iterable[Move] | Runner], None],
    ) -> None:
        self._game = game
        self._changed = changed
        self._play = play
        self._errand: Errand | None = None
        self._question: str | None = None
        self._answer = _Answer()
        self.remark: str | None = None
        """For the message line, as a new game may be asked for with the solver's panel shut."""
        self._slip: tuple[_Anchor, Move] | None = None  # and the move that would have kept the win
        self._known_win: tuple[Position, tuple[Move, ...]] | None = None
        self._missing = (
            None if loading.is_installed() else str(extras.missing("The solver", "Numba", "solver"))
        )

    def describe(self) -> Json:
        """Nothing of a solution but the one move that a review was asked to show."""
        game, mark, arrow = self._game, None, None
        if self._slip:
            (mark, _), better = self._slip
            arrow = pointer(visible_state(game.position), better) if mark == game._played else None
        return {
            "missing": self._missing,
            "working_on": self._question,
            "text": self._answer.text,
            "code": self._answer.code,
            "mark": mark,
            "arrow": arrow,
        }

    def ask(self, question: str) -> None:
        game = self._game
        position = game.position
        if question == "review":
            work = partial(review_cancellable, game.copy(), REVIEW_TIME_LIMIT)
            text = "Going through your moves, with every card known…"
            self._start(question, text, lambda control: work(control=control), self._reviewed)
        elif question not in ("can_win", "show"):
            raise ValueError(f"The board asked a question that is not known: {quote(question)}.")
        elif position.status is Status.WON:
            self._settle(_Answer("This game is won."))
        elif self._known_win and self._known_win[0] == position:
            self._solved(question, Solution(Verdict.SOLVED, self._known_win[1]))
        else:
            self._start(
                question,
                "Looking for a win, with every card known…",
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
            text = "This deal can be won: the solver has won it."
            self._settle(_Answer(text, code=f"game.reset(suits={mode}, seed={seed})"))

        text = "The solver is trying deals until it wins one."
        self._start(
            "deal", text, lambda control: winnable_seed_cancellable(mode, control=control), deal
        )

    def watch_expert(self) -> None:
        """Its first plan is made in the background, only so that it is compiled there."""
        view = self._game.view

        def play(_plan: object) -> None:
            self._settle(_Answer("The expert sees only what you see.", is_caption=True))
            self._play(Runner(expert, DEFAULT_MAX_MOVES))

        if over := legality.game_over(visible_state(view)):
            self._settle(_Answer(over.message))
        else:
            self._start(
                "watch", "Fetching the expert…", lambda w: expert_cancellable(view, control=w), play
            )

    def cancel(self) -> None:
        if self._errand:
            self._settle(_Answer("Stopped."))

    def on_change(self, *, played_back: bool) -> None:
        game, answer, self.remark = self._game, self._answer, None
        if self._slip and not self._slip[0].holds(game):
            self._slip = None
        if self._errand:
            self._end_with(_Answer(_DROPPED))
        elif not (
            answer.anchor.holds(game) if answer.anchor else played_back and answer.is_caption
        ):
            self._answer = _Answer()

    def _start(
        self,
        question: str,
        text: str,
        work: Callable[[SearchControl], _T],
        done: Callable[[_T], None],
    ) -> None:
        self._stop()
        if self._missing is None:
            self._question = question
            self._errand = Errand(
                self._game._lock,
                work,
                done=done,
                failed=lambda error: self._settle(_Answer(f"That failed. {fault(error)}")),
                compiling=lambda: self._show(_Answer(_COMPILING)),
            )
        self._show(_Answer(self._missing or text))

    def _solved(self, question: str, found: Solution) -> None:
        if found.status is Verdict.UNSOLVABLE:
            self._settle(_Answer("No. The solver has proved that no moves win from here."))
        elif found.status is Verdict.UNKNOWN:
            text = f"No win was found in {TIME_LIMIT} seconds, but there may still be one."
            self._settle(_Answer(text))
        else:
            self._known_win = self._game.position, found.moves
            win = f"a win in {count_of(len(found.moves), 'move')}"
            if question == "show":
                text = f"This is {win}, found by looking at the hidden cards."
                self._settle(_Answer(text, is_caption=True))
                self._play(found.moves)
            else:
                self._settle(_Answer(f"Yes. Looking at the hidden cards, the solver found {win}."))

    def _reviewed(self, review: Review) -> None:
        game, played, better = self._game, review.last_winnable, review.winning_move
        position = game._position_after(played or 0)
        anchor = None
        if played is not None and better is not None:
            self._known_win = position, review.winning_line
            if review.played:
                self._slip = _Anchor(played, game._turns[played]), better
                last = review.lost_from - 1 if review.lost_from else played
                anchor = _Anchor(last, game._turns[last])
        self._settle(
            _Answer(review._in_words(partial(move_name, visible_state(position).up)), anchor)
        )

    def _settle(self, answer: _Answer) -> None:
        self._end_with(answer)
        self._changed()

    def _end_with(self, answer: _Answer) -> None:
        if self._question == "deal" or answer.code:
            self.remark = answer.text
        self._stop()
        self._answer = answer

    def _show(self, answer: _Answer) -> None:
        self._answer = answer
        self._changed()

    def _stop(self) -> None:
        if self._errand:
            self._errand.cancel()
        self._errand = self._question = None
