"""Where a game went wrong.

A win from one position is a win from every earlier one, and a proved loss holds for every later
one. So the losing move can be found by bisection. An unknown says nothing either way, so the
bisection is repeated with more effort each time, until the two meet or the time is up.
"""

import time
from dataclasses import field
from typing import SupportsIndex

from spider_widget.compiled.loading import wait_until_ready
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.positions.position import Position
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import Status
from spider_widget.support.frozen import read_only

from .hindsight_words import review_in_words
from .limits import checked_threads, checked_time_limit
from .solution import Solution, SolveStatus

_ROUNDS_PER_PASS = 2


@read_only
class Review:
    """The result of `review`: where a game went wrong. It displays as a sentence or two.

    A position's number is the count of moves played to reach it, as in `game.seek`, so the start is
    0. If a win was found, `game.seek(found.last_winnable)` and then `game.play(found.winning_line)`
    win the game.

    Attributes:
        moves_played: How many moves the game had, which is the number of its last position.
        last_winnable: The number of the last position from which a win was found, or None if none
            was. It equals `moves_played` if the game is won, or a win was found from its end.
        played: The `Move` that was made at `last_winnable`. It is None if the game went no
            further, or if no win was found.
        winning_line: A tuple of `Move`s that wins from `last_winnable`. It is empty if the game is
            won, or if no win was found.
        winning_move: The first move of `winning_line`, or None if that is empty.
        lost_from: The number of the first position that is proved lost, or None if none is.
        proved_lost: Whether the position after `last_winnable` is proved lost; or, if no win was
            found, whether the start is.
        seconds: How long the review took by the clock, without any time spent compiling.
    """

    moves_played: int
    last_winnable: int | None
    played: Move | None
    winning_line: tuple[Move, ...]
    lost_from: int | None
    seconds: float
    _examined: tuple[tuple[int, Solution], ...] = field(compare=False)

    @property
    def winning_move(self) -> Move | None:
        """The move at `last_winnable` that keeps the win. It is never the one played.

        It is the first of `winning_line`, and None if the game is won or no win was found.
        """
        return next(iter(self.winning_line), None)

    @property
    def proved_lost(self) -> bool:
        """Whether the position after `last_winnable` is proved lost, so that `played` lost it.

        If no win was found, it says whether the start is proved lost. False means only that there
        is no proof: `played` may have been a sound move.
        """
        return self.lost_from == (0 if self.last_winnable is None else self.last_winnable + 1)

    def to_records(self) -> list[Row]:
        """List what was found for each position examined, for example for `pandas.DataFrame`.

        Returns:
            A list of dicts, in the order of the game. A review examines only some positions. The
            keys are "position" (its number), "status" ("solved", "unsolvable" or "unknown"),
            "moves_to_win" (the length of the win found, or None), and the "states" and "seconds"
            spent on it.
        """
        return [
            {
                "position": number,
                "status": str(found.status),
                "moves_to_win": len(found.moves) if found.status is SolveStatus.SOLVED else None,
                "states": found.states,
                "seconds": found.seconds,
            }
            for number, found in self._examined
        ]

    def __repr__(self) -> str:
        return str(review_in_words(self, str))


def review(
    game: Game,
    time_limit: float = 10,
    threads: SupportsIndex | None = None,
    *,
    n_jobs: SupportsIndex | None = None,
) -> Review:
    """Find where a game went wrong: the last position that can be won, and the move to play there.

    This is hindsight: the solver sees the hidden cards too, so it may blame a sound move. `analyze`
    does not. It does not change the game, and leaves out undone moves. The first use of the solver
    ever prints a notice and compiles for about ten seconds.

    Args:
        game: The `Game` to review, finished or not.
        time_limit: The most seconds for the whole review, by the clock. The default is 10, and
            `math.inf` means no limit. Compiling does not count. The review ends sooner if it finds
            a win from the current position, or proves which move lost or that the start was lost.
        threads: How many threads search at once. The default, None, is one for each core. A larger
            number is lowered to the number of cores, and at most 64 are used.
        n_jobs: The same as `threads`, by the name that `evaluate` has. -1 is every core.

    Returns:
        A `Review`. If the time runs out, it holds what was found by then.

    Raises:
        TypeError: If `game` is not a `Game`, or another argument has the wrong type.
        ValueError: If `time_limit` is negative or NaN, or `threads` is less than 1.
        ImportError: If Numba, from the `solver` extra, is not installed.

    Example:
        >>> from spider_widget import Game, review
        >>> game = Game.from_position('''
        ...     0: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
        ...     1: AS
        ...     2: KH QH JH
        ...     stock: TH 9H 8H 7H 6H 5H 4H 3H 2H AH
        ... ''')
        >>> game.play("2>3:1 1>0")  # completing the run leaves too few cards to deal onto
        >>> found = review(game, threads=1)
        >>> found.last_winnable, found.played, found.proved_lost
        (1, Move(1, 0, 1), True)
    """
    if not isinstance(game, Game):
        advice = " Use its .game." if hasattr(game, "game") else ""
        raise TypeError(f"review takes a Game, not a {type(game).__name__}.{advice}")
    seconds, count = checked_time_limit(time_limit), checked_threads(threads, n_jobs)
    history = store_of(game).history
    wait_until_ready("review", f"{__package__}.search")
    return _Bisection(history, seconds, count).run()


class _Bisection:
    """Narrows the span between the last position that is won and the first that is lost."""

    def __init__(self, history: History, seconds: float, threads: int) -> None:
        self._history, self._threads = history, threads
        self._began = time.monotonic()
        self._deadline = self._began + seconds
        self._last = history.played
        self._won, self._lost = -1, self._last + 1
        self._found: dict[int, Solution] = {}
        self._rounds_done: dict[Position, int] = {}

    def run(self) -> Review:
        if self._history.position_after(self._last).status is Status.WON:
            self._record_result(self._last, Solution(SolveStatus.SOLVED))
        rounds = 0
        while self._won + 1 < self._lost and self._has_time():
            rounds += _ROUNDS_PER_PASS
            # Try the last position first. In later passes, try the one after the last win.
            self._bisect(self._last if rounds == _ROUNDS_PER_PASS else self._won + 1, rounds)
            self._carry_win_forward()
        return self._review()

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _bisect(self, number: int, rounds: int) -> None:
        first_unsolved = self._lost
        while self._won + 1 < first_unsolved and self._has_time():
            if self._examine(number, rounds) is not SolveStatus.SOLVED:
                first_unsolved = number
            number = (self._won + 1 + first_unsolved) // 2
        # The next position is unknown for now, but a later one may yet be proved lost.
        unproved = first_unsolved
        while unproved + 1 < self._lost and self._has_time():
            number = (unproved + self._lost) // 2
            if self._examine(number, rounds) is not SolveStatus.UNSOLVABLE:
                unproved = number

    def _examine(self, number: int, rounds: int) -> SolveStatus:
        from .search import search

        position = self._history.position_after(number)
        new_rounds = range(self._rounds_done.get(position, 0), rounds)
        found = search(position, new_rounds, self._threads, self._deadline)
        if found.status is SolveStatus.UNKNOWN:
            self._rounds_done[position] = rounds
        self._record_result(number, found)
        return found.status

    def _record_result(self, number: int, found: Solution) -> None:
        before = self._found.get(number, Solution(SolveStatus.UNKNOWN))
        effort = before.states + found.states, before.seconds + found.seconds
        self._found[number] = Solution(found.status, found.moves, *effort)
        if found.status is SolveStatus.SOLVED:
            self._won = number
        elif found.status is SolveStatus.UNSOLVABLE:
            self._lost = number

    def _carry_win_forward(self) -> None:
        """Counts the next position as won too, if its move begins the win or can be reversed."""
        while 0 <= self._won < self._last:
            line = self._found[self._won].moves
            played, after = self._history.turn(self._won + 1)
            if played == line[0]:
                line = line[1:]
            elif self._has_time() and (
                back := _reverse_move(played, after, self._history.position_after(self._won))
            ):
                line = (back, *line)
            else:
                return
            self._record_result(self._won + 1, Solution(SolveStatus.SOLVED, line))

    def _review(self) -> Review:
        won = self._won
        return Review(
            moves_played=self._last,
            last_winnable=None if won < 0 else won,
            played=self._history.turn(won + 1)[0] if 0 <= won < self._last else None,
            winning_line=() if won < 0 else self._found[won].moves,
            lost_from=self._lost if self._lost <= self._last else None,
            seconds=time.monotonic() - self._began,
            _examined=tuple(sorted(self._found.items())),
        )


def _reverse_move(played: Move, after: Position, before: Position) -> Move | None:
    back = Move(played.target, played.source, played.count)
    return back if back in after.legal_moves() and after.after(back) == before else None
