"""One go at a lesson, from its start until the pupil retries or leaves."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import Position, layout_of, visible_state
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.history import Turn
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.progress import MOST_STARS, Progress, Tally
from spider_widget.teach.course.search import position_key, search

NEAR_PAR = 2
"""So many moves over par still earn two stars."""
_POSITIONS_AFTER_A_MOVE = 4000
_POSITIONS_FOR_A_HINT = 20_000
# Beyond this many moves it is a script that is playing, and it should not wait for searches.
_MOVES_WATCHED = 100


class Grade(IntEnum):
    """How much a hint gives away."""

    NONE = 0
    NUDGE = 1
    ARROW = 2
    SOLUTION = 3


class Mover(Enum):
    """Who made a change."""

    HAND = auto()
    CODE = auto()
    TUTOR = auto()


class Standing(NamedTuple):
    """How things stand after some move."""

    goal_at: int | None = None
    """The number of the move that met the goal, if one has."""
    stuck: bool = False
    """Whether the goal is proved to be out of reach."""
    mistake: str = ""
    by_hand: bool = False
    """Whether any move so far was made on the board."""
    was_shown: bool = False
    """Whether any was made by the tutor, in showing the solution. That passes nothing."""


class Attempt:
    def __init__(self, lesson: Lesson, game: Game, progress: Progress) -> None:
        self.lesson = lesson
        self.grade = Grade.NONE
        self.tried = False
        """Whether the pupil has tried the move that the lesson shows to be forbidden."""
        self._game = game
        self._progress = progress
        self._counted = False
        self._seen: list[tuple[Turn, Standing]] = []
        self._hinted_at: Position | None = None
        self._route: dict[Position, Move] = {}
        self._follow(lesson.position, lesson.solution[: lesson._solved_at])

    def again(self) -> "Attempt":
        fresh = Attempt(self.lesson, self._game, self._progress)
        fresh.tried, fresh.grade = self.tried, min(self.grade, Grade.NUDGE)
        return fresh

    @property
    def standing(self) -> Standing:
        played = min(self._game._played, len(self._seen))
        return self._seen[played - 1][1] if played else Standing()

    @property
    def used_hands(self) -> bool:
        """Whether a lesson that is meant for a cell was played on the board."""
        return bool(self.lesson.answer) and self.standing.by_hand

    @property
    def stars(self) -> int:
        moves = self.standing.goal_at
        if moves is None or self.standing.was_shown:
            return 0
        if self.used_hands or moves > self.lesson.par + NEAR_PAR:
            return 1
        return MOST_STARS - (moves > self.lesson.par)

    def on_change(self, mover: Mover) -> None:
        """Judges each move that is new, as one call of `play` may pass the goal and go on."""
        turns, played = self._game._turns, self._game._played
        known = min(len(self._seen), played)
        while known and self._seen[known - 1][0] is not turns[known - 1]:
            known -= 1
        if known == played:
            return
        del self._seen[known:]
        before, mistakes = self.standing, 0
        for number in range(known + 1, played + 1):
            standing = self._judge(number, before, mover)
            self._seen.append((turns[number - 1], standing))
            mistakes += bool(standing.mistake or standing.stuck) and not before.stuck
            before = standing
        if mover is not Mover.TUTOR:
            self._count(mistakes=mistakes, stars=self.stars)

    def _judge(self, number: int, before: Standing, mover: Mover) -> Standing:
        if before.goal_at or before.stuck:
            return before
        standing = Standing(
            by_hand=before.by_hand or mover is Mover.HAND,
            was_shown=before.was_shown or mover is Mover.TUTOR,
        )
        position, checker = self._game._position_after(number), self.lesson._checker
        if checker.met(visible_state(position)):
            return standing._replace(goal_at=number)
        stuck = position.status is not Status.PLAYING
        if number == self._game._played <= _MOVES_WATCHED and position not in self._route:
            found = search(checker, layout_of(position), _POSITIONS_AFTER_A_MOVE, shortest=False)
            stuck = found.certain and not found.moves
        mistake = self.lesson._pitfalls.get(position_key(layout_of(position)), "")
        return standing._replace(stuck=stuck, mistake=mistake)

    def on_refusal(self, refusal: Refusal) -> None:
        move = self.lesson.try_move
        invited = self.lesson.position.view.why_not(move) if move else None
        is_the_try = not self.tried and invited is not None and invited.code is refusal.code
        self.tried |= is_the_try
        if not self.standing.goal_at:
            self._count(mistakes=not is_the_try)

    def hint(self) -> Grade:
        """Gives away one grade more. After a move, there is a new arrow before the solution."""
        position = self._game.position
        if self.grade is Grade.NONE and self.lesson.nudge:
            self.grade = Grade.NUDGE
        elif self.grade < Grade.ARROW or position != self._hinted_at:
            self.grade, self._hinted_at = Grade.ARROW, position
        else:
            self.grade = Grade.SOLUTION
        self._count(hints=1)
        return self.grade

    def next_move(self) -> Move | None:
        """A move towards the goal from where the game stands, if one can be found."""
        position = self._game.position
        for shortest in (True, False):
            if position not in self._route:
                checker = self.lesson._checker
                found = search(
                    checker, layout_of(position), _POSITIONS_FOR_A_HINT, shortest=shortest
                )
                self._follow(position, found.moves or ())
        return self._route.get(position)

    def _follow(self, position: Position, moves: tuple[Move, ...]) -> None:
        """Remembers a way to the goal, so that one arrow after another leads there."""
        for move in moves:
            self._route[position], position = move, position.after(move)

    def _count(self, *, hints: int = 0, mistakes: int = 0, stars: int = 0) -> None:
        """A lesson that was only looked at has had no attempt."""
        self._progress.add(self.lesson, Tally(int(not self._counted), hints, mistakes, stars))
        self._counted = True
