"""What a player asks of the solver and the expert, and the answers that the board shows."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from ..bots.expertise.asking import expert, expert_watched
from ..bots.runner import MAX_MOVES, Runner, fault
from ..engine import extras, shuffle
from ..engine.arguments import quote
from ..engine.game import Game
from ..engine.history import Turn
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Status
from ..engine.step import move_name
from ..engine.words import count_of
from ..solver import loading
from ..solver.reviewing import Review, review_watched
from ..solver.solution import Solution, Verdict
from ..solver.solving import solve_watched, winnable_seed_watched
from ..solver.watch import Watch
from .errand import Errand
from .snapshot import Json, pointer

TIME_LIMIT = 10
REVIEW_TIME_LIMIT = 4
"""A review finds its win at once, and spends the rest on proving the loss."""
_COMPILING = "Compiling. That takes about ten seconds, the first time only."
_DROPPED = "The position changed, so the question was dropped."
_T = TypeVar("_T")


class _Turning(NamedTuple):
    """Where a review found that the game went wrong."""

    played: int
    round: int
    slip: Turn
    better: Move


class _Answer(NamedTuple):
    text: str = ""
    turning: _Turning | None = None
    code: str | None = None
    """The Python for a winnable deal that has just been made."""
    is_caption: bool = False
    """Whether it tells of a playback, and so stays while that goes on."""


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
        self._known_win: tuple[Position, tuple[Move, ...]] | None = None
        self._missing = (
            None if loading.is_installed() else str(extras.missing("The solver", "Numba", "solver"))
        )

    def describe(self) -> Json:
        """Nothing of a solution but the one move that a review was asked to show."""
        game, (text, turning, code, _) = self._game, self._answer
        is_there = turning is not None and turning.played == game._played
        return {
            "missing": self._missing,
            "working_on": self._question,
            "text": text,
            "code": code,
            "mark": turning and turning.played,
            "arrow": pointer(game.position._sight, turning.better)
            if turning and is_there
            else None,
        }

    @property
    def remark(self) -> str | None:
        """For the message line, as a new game may be asked for with the solver's panel shut."""
        return self._answer.text if self._answer.code else None

    def ask(self, question: str) -> None:
        game = self._game
        position = game.position
        if question == "review":
            work = partial(review_watched, game.copy(), REVIEW_TIME_LIMIT)
            text = "Going through your moves, with every card known…"
            self._start(question, text, lambda watch: work(watch=watch), self._reviewed)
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
                lambda watch: solve_watched(position, TIME_LIMIT, watch=watch),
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
        self._start("deal", text, lambda watch: winnable_seed_watched(mode, watch=watch), deal)

    def watch_expert(self) -> None:
        """Its first plan is made in the background, only so that it is compiled there."""
        view = self._game.view

        def play(_plan: object) -> None:
            self._settle(
                _Answer("The expert is playing. It sees only what you see.", is_caption=True)
            )
            self._play(Runner(expert, MAX_MOVES))

        self._start("watch", "Fetching the expert…", lambda w: expert_watched(view, watch=w), play)

    def cancel(self) -> None:
        if self._errand:
            self._settle(_Answer("Stopped."))

    def on_change(self, *, played_back: bool) -> None:
        """An answer is about one position, but a review holds as long as the slip is on record."""
        game, turning = self._game, self._answer.turning
        if self._errand:
            self._stop()
            self._answer = _Answer(_DROPPED)
        elif turning:
            slip = game._turns[turning.played : turning.played + 1]
            if game._round != turning.round or not slip or slip[0] is not turning.slip:
                self._answer = _Answer()
        elif not (played_back and self._answer.is_caption):
            self._answer = _Answer()

    def _start(
        self, question: str, text: str, work: Callable[[Watch], _T], done: Callable[[_T], None]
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
        turning = None
        if played is not None and better is not None:
            self._known_win = position, review.winning_line
            if review.played:
                turning = _Turning(played, game._round, game._turns[played], better)
        self._settle(_Answer(review._in_words(partial(move_name, position._sight.up)), turning))

    def _settle(self, answer: _Answer) -> None:
        self._stop()
        self._show(answer)

    def _show(self, answer: _Answer) -> None:
        self._answer = answer
        self._changed()

    def _stop(self) -> None:
        if self._errand:
            self._errand.cancel()
        self._errand = self._question = None
