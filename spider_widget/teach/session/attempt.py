"""One go at a lesson, from its start until the pupil retries or leaves."""

from enum import IntEnum
from typing import NamedTuple

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.changes import Change, ChangeKind
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import PERSONS, Actor
from spider_widget.engine.positions.position import Position, layout_of, visible_state
from spider_widget.engine.rules.errors import Refusal
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import tr
from spider_widget.journal.player import MOST_STARS, Tally
from spider_widget.teach.course.lesson import (
    MAX_SOLUTION_MOVES,
    Lesson,
    goal_checker,
    is_python,
    mistake_at,
    solved_at,
)
from spider_widget.teach.course.search import search
from spider_widget.teach.course.work import Latest, Work

from .progress import Progress

NEAR_PAR = 2
"""So many moves over par still earn two stars."""
RESTART_FIRST = tr(
    "Earlier moves are still on the table. To run corrected code, restart the lesson first: "
    "press Try again, or run tutorial.game.restart()."
)
RUN_IT_AGAIN = tr(
    "Correct the lesson's code, and run all of it again. Its first line puts the cards back."
)
_POSITIONS_AFTER_A_MOVE = 4000
_POSITIONS_FOR_A_HINT = 20_000
# Beyond this many moves it is a script that is playing, and it should not wait for searches.
_MOVES_WATCHED = 100


class HintLevel(IntEnum):
    """How much a hint gives away."""

    NONE = 0
    NUDGE = 1
    ARROW = 2
    SOLUTION = 3


class AttemptStatus(NamedTuple):
    """How the attempt stands after some move."""

    goal_at: int | None = None
    """The number of the move that met the goal, if one has."""
    stuck: bool = False
    """Whether the goal is proved to be out of reach."""
    mistake: str = ""
    wrong_at: int | None = None
    """The number of the first move that is known to be wrong."""
    by_hand: bool = False
    """Whether any move so far was made on the board."""
    without_bot: bool = False
    """Whether any was made by something other than a bot."""
    was_shown: bool = False
    """Whether any was made by the tutor, in showing the solution. That passes nothing."""


class Attempt:
    def __init__(self, lesson: Lesson, game: Game, progress: Progress) -> None:
        self.lesson = lesson
        self.hint_level = HintLevel.NONE
        self.tried = False
        """Whether the pupil has tried the move that the lesson shows to be forbidden."""
        self.refusal_was_invited = False
        """Whether the last refusal was of that try."""
        self._game = game
        self._progress = progress
        self._counted = False
        self._statuses: list[AttemptStatus] = []  # after each turn
        self._hinted_at: Position | None = None
        self._route: dict[Position, Move] = {}
        self._follow(lesson.position, lesson.solution[: solved_at(lesson)])

    def again(self) -> "Attempt":
        fresh = Attempt(self.lesson, self._game, self._progress)
        fresh.tried, fresh.hint_level = self.tried, min(self.hint_level, HintLevel.NUDGE)
        return fresh

    @property
    def status(self) -> AttemptStatus:
        played = min(store_of(self._game).history.played, len(self._statuses))
        return self._statuses[played - 1] if played else AttemptStatus()

    @property
    def used_hands(self) -> bool:
        """Whether a lesson that is meant for a cell was played on the board."""
        return is_python(self.lesson.answer) and self.status.by_hand

    @property
    def is_for_a_bot(self) -> bool:
        return "autoplay(" in self.lesson.answer

    @property
    def lacked_a_bot(self) -> bool:
        """Whether a lesson that is meant for a bot was played without one."""
        return self.is_for_a_bot and self.status.without_bot

    @property
    def code_restarts_itself(self) -> bool:
        return ".go_to(" in self.lesson.example.partition("\n")[0]

    @property
    def code_needs_a_restart(self) -> bool:
        """Whether code that was written for the lesson's start would now find other cards."""
        return is_python(self.lesson.answer) and self._game.position != self.lesson.position

    @property
    def stars(self) -> int:
        moves = self.status.goal_at
        if moves is None or self.status.was_shown or self.lacked_a_bot:
            return 0
        if self.used_hands or moves > self.lesson.par + NEAR_PAR:
            return 1
        return MOST_STARS - (moves > self.lesson.par)

    def on_change(self, change: Change) -> None:
        """Judges each move that is new, as one call of `play` may pass the goal and go on."""
        if change.kind is not ChangeKind.PLAY:
            if change.author.actor in PERSONS and self._counted:
                self._note_moves(change.after)
            return
        del self._statuses[change.turns_kept :]
        before, mistakes = self.status, 0
        for number in range(change.turns_kept + 1, change.after.played + 1):
            status = self._judge(change, number, before)
            self._statuses.append(status)
            mistakes += bool(status.mistake or status.stuck) and not before.stuck
            before = status
        if change.author.actor is not Actor.SOLUTION:
            self._count(mistakes=mistakes, stars=self.stars)
            self._note_moves(change.after)

    def _note_moves(self, history: History) -> None:
        """For the teacher, who also sees the first move after which par was out of reach."""
        status, wrong = self.status, ""
        if status.was_shown or not self._progress.has_a_file(self.lesson):
            return
        if status.wrong_at:
            wrong = Latest.of(history.at(status.wrong_at)).moves
        latest = Latest.of(history.at(status.goal_at or min(history.played, MAX_SOLUTION_MOVES)))
        self._progress.add(self.lesson, Work(latest=latest, wrong=wrong))

    def _judge(self, change: Change, number: int, before: AttemptStatus) -> AttemptStatus:
        if before.goal_at or before.stuck:
            return before
        status = AttemptStatus(
            wrong_at=before.wrong_at,
            by_hand=before.by_hand or change.author.actor is Actor.HAND,
            without_bot=before.without_bot or change.author.actor is not Actor.BOT,
            was_shown=before.was_shown or change.author.actor is Actor.SOLUTION,
        )
        position, checker = change.after.position_after(number), goal_checker(self.lesson)
        if checker.met(visible_state(position)):
            return status._replace(goal_at=number)
        stuck = position.status is not Status.PLAYING
        if number == change.after.played <= _MOVES_WATCHED and position not in self._route:
            found = search(checker, layout_of(position), _POSITIONS_AFTER_A_MOVE, shortest=False)
            stuck = found.certain and not found.moves
        status = status._replace(stuck=stuck, mistake=mistake_at(self.lesson, position))
        if not before.wrong_at and (stuck or status.mistake or self._loses_par(position, number)):
            return status._replace(wrong_at=number)
        return status

    def _loses_par(self, position: Position, number: int) -> bool:
        lesson = self.lesson
        if number > min(lesson.par, _MOVES_WATCHED) or not self._progress.has_a_file(lesson):
            return False
        checker, left = goal_checker(lesson), lesson.par - number
        found = search(checker, layout_of(position), _POSITIONS_AFTER_A_MOVE, within=left)
        return found.certain and not found.moves

    def on_refusal(self, refusal: Refusal, actor: Actor) -> str | None:
        """Counts the refusal, unless the code may be right. Then it returns what to do."""
        if actor is Actor.CELL and self.code_needs_a_restart:
            self.refusal_was_invited = False
            return str((RUN_IT_AGAIN if self.code_restarts_itself else RESTART_FIRST).afresh())
        move = self.lesson.try_move
        invited = self.lesson.position.view.why_not(move) if move else None
        is_the_try = not self.tried and invited is not None and invited.code is refusal.code
        self.refusal_was_invited = is_the_try
        self.tried |= is_the_try
        if not self.status.goal_at:
            self._count(mistakes=not is_the_try)
        return None

    def hint(self) -> HintLevel:
        """Gives away one level more. After a move, there is a new arrow before the solution."""
        position = self._game.position
        if self.hint_level is HintLevel.NONE and self.lesson.nudge:
            self.hint_level = HintLevel.NUDGE
        elif self.hint_level < HintLevel.ARROW or position != self._hinted_at:
            self.hint_level, self._hinted_at = HintLevel.ARROW, position
        else:
            self.hint_level = HintLevel.SOLUTION
        self._count(hints=1)
        return self.hint_level

    def next_move(self) -> Move | None:
        """A move towards the goal from where the game stands, if one can be found."""
        position = self._game.position
        for shortest in (True, False):
            if position not in self._route:
                checker = goal_checker(self.lesson)
                found = search(
                    checker, layout_of(position), _POSITIONS_FOR_A_HINT, shortest=shortest
                )
                self._follow(position, found.moves or ())
                if found.certain and not found.moves:
                    self._note_stuck()
                    break
        return self._route.get(position)

    def _note_stuck(self) -> None:
        """A hint's search goes further than the one after each move, and may prove more."""
        if 0 < (played := store_of(self._game).history.played) <= len(self._statuses):
            self._statuses[played - 1] = self.status._replace(stuck=True)

    def _follow(self, position: Position, moves: tuple[Move, ...]) -> None:
        """Remembers a way to the goal, so that one arrow after another leads there."""
        for move in moves:
            self._route[position], position = move, position.after(move)

    def _count(self, *, hints: int = 0, mistakes: int = 0, stars: int = 0) -> None:
        """A lesson that was only looked at has had no attempt."""
        self._progress.add(self.lesson, Work(Tally(int(not self._counted), hints, mistakes, stars)))
        self._counted = True
