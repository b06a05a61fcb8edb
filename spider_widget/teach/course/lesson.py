"""One lesson: a position, a goal, and the texts shown to the pupil."""

import ast
import dataclasses
import inspect
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, SupportsIndex

import tomli_w

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.history.history import History, checked_moves, new_deal, origin_at
from spider_widget.engine.positions.position import Position, layout_of, turns_from, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.errors import RefusalCode, shown_plainly
from spider_widget.engine.rules.moves import Move, MoveLike, MovesLike, as_move, as_moves
from spider_widget.engine.rules.rules import Layout
from spider_widget.i18n.text import tr
from spider_widget.support.arguments import integer, quote
from spider_widget.support.frozen import steady_hash

from . import fields
from .goals import Goal, GoalChecker, conditions
from .long_search import find_a_way
from .rulebook import RULES
from .search import position_key, search

MAX_SOLUTION_MOVES = 1000
DEFAULT_MAX_POSITIONS = 200_000
"""How far a search goes to find a solution that was left out, or to check one."""

_IMPOSSIBLE_ON_A_BOARD = {
    RefusalCode.NO_SUCH_COLUMN,
    RefusalCode.SAME_COLUMN,
    RefusalCode.EMPTY_SOURCE,
    RefusalCode.BAD_COUNT,
    RefusalCode.GAME_OVER,
}


@dataclass(frozen=True, init=False, repr=False)
class Lesson:
    r"""One lesson of a `Course`: a position, a goal, and the texts shown to the pupil.

    The arguments are given by keyword, and are the keys of a lesson in a course file. The first
    five are required, unless `deal` stands for two; the others are empty or off by default, except
    where stated. Lessons are immutable: `dataclasses.replace` makes a changed one.

    Args:
        id: A name that is unique in the course. Progress is kept by it.
        title: A heading of a few words.
        prompt: What the pupil is to do, in a sentence or two.
        position: Where the lesson starts: a `Position`, position text, or a `Game` as it stands.
        goal: A `Goal`, or a dict of its conditions.
        deal: `{"suits": 2, "seed": 7}`, for a whole game in place of `position` and `goal`. It has
            no solution and no par.
        solution: Moves that reach the goal, or a `Game` in which they were played from `position`.
            By default they are searched for: the shortest, unless the position is too large.
        par: The most moves that earn three stars. By default, the length of the solution.
        chapter: The heading that the lesson is listed under.
        language: A tag such as "de", for screen readers.
        rules: The names of the rules that it teaches, such as "rank" or "king".
        nudge: The first hint, in words.
        success: Shown on passing.
        arrow: True to show the way with an arrow from the start.
        try_move: A move that the rules refuse, for the pupil to try first.
        try_prompt: The invitation to try it. Give both this and `try_move`, or neither.
        example: Python to start from. It is shown, and never run.
        answer: Python shown with the solution. A lesson that has it is meant for a cell, or, if
            it calls `autoplay`, for a bot.
        mistakes: A dict from legal moves, such as "0>3 1>2", to the explanation that is shown when
            the game reaches the position that they lead to.

    Attributes:
        position, goal: A `Position` and a `Goal`.
        solution, try_move: A tuple of `Move`s, and a `Move` or None.
        par, rules, mistakes, deal: An int, a tuple, a dict, and a dict or None.
        id, title, prompt, chapter, language, nudge, success: As given, less surrounding space.
        arrow, try_prompt, example, answer: Likewise, with the Python dedented.

    Raises:
        ValueError: An argument is not valid, or no solution was given and none was found.

    Example:
        >>> lesson = Lesson(id="dig", title="Dig", prompt="Turn up the card.",
        ...                 position="0: 4H | 9S \n 1: TD", goal={"turn_up": 1})
        >>> lesson.solution, lesson.par
        ((Move(0, 1, 1),), 1)
    """

    id: str
    title: str
    chapter: str
    language: str
    rules: tuple[str, ...]
    prompt: str
    position: Position
    goal: Goal
    solution: tuple[Move, ...]
    par: int
    nudge: str
    success: str
    arrow: bool
    try_move: Move | None
    try_prompt: str
    example: str
    answer: str
    mistakes: dict[str, str] = dataclasses.field(hash=False)
    deal: dict[str, int] | None = dataclasses.field(hash=False)

    __hash__ = steady_hash

    @shown_plainly
    def __init__(
        self,
        *,
        id: str,
        title: str,
        prompt: str,
        position: Position | Game | str | None = None,
        goal: Goal | Mapping[str, Any] | None = None,
        deal: Mapping[str, int] | None = None,
        solution: MovesLike | Game | None = None,
        par: SupportsIndex | None = None,
        chapter: str = "",
        language: str = "",
        rules: Sequence[str] = (),
        nudge: str = "",
        success: str = "",
        arrow: bool = False,
        try_move: MoveLike | None = None,
        try_prompt: str = "",
        example: str = "",
        answer: str = "",
        mistakes: Mapping[str, str] | None = None,
    ) -> None:
        set_fields = vars(self).update
        set_fields(
            id=fields.name(id, "id"),
            title=fields.name(title, "title"),
            chapter=fields.text(chapter, "chapter", limit=fields.MAX_NAME),
            language=fields.text(language, "language", limit=fields.MAX_NAME),
            rules=fields.texts(rules, "rules"),
            prompt=fields.text(prompt, "prompt", required=True),
            nudge=fields.text(nudge, "nudge"),
            success=fields.text(success, "success"),
            arrow=fields.flag(arrow, "arrow"),
            try_prompt=fields.text(try_prompt, "try_prompt"),
            example=fields.code(example, "example"),
            answer=fields.code(answer, "answer"),
        )
        fields.only_known(self.rules, RULES, "rule")
        if deal is not None:
            given = {"position": position, "goal": goal, "solution": solution, "par": par}
            with fields.within("deal"):
                set_fields(
                    _fields_of_deal(deal, given | {"try_move": try_move, "mistakes": mistakes})
                )
            return
        if position is None or goal is None:
            raise TypeError(f"It has no '{'position' if position is None else 'goal'}'.")
        set_fields(deal=None)
        with fields.within("position"):
            set_fields(position=_position(position))
        with fields.within("goal"):
            set_fields(goal=_goal(goal))
            self._checker.check()
        with fields.within("try_move"):
            set_fields(try_move=self._checked_try_move(try_move))
        with fields.within("solution"):
            set_fields(solution=self._solution(solution))
        with fields.within("mistakes"):
            set_fields(mistakes=self._checked_mistakes({} if mistakes is None else mistakes))
        set_fields(par=len(self.solution) if par is None else integer(par, "'par'"))
        if not 1 <= self.par <= MAX_SOLUTION_MOVES:
            raise ValueError(f"'par' must be from 1 to {MAX_SOLUTION_MOVES:,}, not {quote(par)}.")

    @staticmethod
    def from_deal(suits: SupportsIndex, seed: SupportsIndex) -> "Lesson":
        """Set a whole game, which pupils play as any other, resume, and are ranked by.

        Args:
            suits: 1, 2 or 4.
            seed: Picks the deal. Pupils can see it.

        Returns:
            The lesson, with a plain id, title and prompt. Winning passes it, with three stars.

        Raises:
            ValueError: `suits` or `seed` is out of range.

        Example:
            >>> Lesson.from_deal(2, 7)
            <Lesson 'deal-2-7': Deal 7, a whole game>
        """
        _, mode, number = new_deal(suits, integer(seed, "seed"))
        return Lesson(
            id=f"deal-{mode}-{number}",
            title=str(tr("Deal {seed}", seed=str(number))),
            prompt=str(
                tr("The whole class has these cards. Win, or complete all the runs that you can.")
            ),
            deal={"suits": mode, "seed": number or 0},
        )

    @cached_property
    def _checker(self) -> GoalChecker:
        return GoalChecker(self.goal, layout_of(self.position))

    @cached_property
    def _explanations(self) -> dict[Hashable, str]:
        """Explanations keyed by the position that each mistake leads to, by any route."""
        return {
            position_key(self._layouts(as_moves(moves))[-1]): why
            for moves, why in self.mistakes.items()
        }

    @cached_property
    def _solved_at(self) -> int | None:
        layouts = enumerate(self._layouts(self.solution), 1)
        return next((n for n, layout in layouts if self._checker.met(layout.visible)), None)

    def _layouts(self, moves: Sequence[Move]) -> list[Layout]:
        return [layout_of(position) for _, position in turns_from(self.position, moves)]

    def _checked_moves(self, moves: MovesLike) -> tuple[Move, ...]:
        wanted = as_moves(moves)
        if not 1 <= len(wanted) <= MAX_SOLUTION_MOVES:
            raise ValueError(f"Give from 1 to {MAX_SOLUTION_MOVES:,} moves, as in '0>1 2>3'.")
        return tuple(checked_moves(self.position, wanted))

    def _solution(self, given: MovesLike | Game | None) -> tuple[Move, ...]:
        if given is None:
            return self._found_solution()
        return self._checked_moves(self._played_in(given) if isinstance(given, Game) else given)

    def _found_solution(self) -> tuple[Move, ...]:
        moves, certain, _ = search(self._checker, layout_of(self.position), DEFAULT_MAX_POSITIONS)
        if certain and not moves:
            raise ValueError("There is none: no moves reach the goal.")
        if moves := moves or find_a_way(self._checker):
            return moves
        raise ValueError(
            "The position is too large to find one by search. Write one down, or play one on a "
            "board and pass its game as the solution."
        )

    def _played_in(self, game: Game) -> list[Move]:
        """The game's moves, undone ones too, from the lesson's position until the goal is met."""
        history = store_of(game).history
        moves: list[Move] | None = None
        for number in range(history.length + 1):
            position = history.position_after(number)
            if position == self.position:
                moves = []
            elif moves is not None:
                moves.append(history.turn(number)[0])
                if self._checker.met(layout_of(position).visible):
                    return moves
        if moves is None:
            raise ValueError("The game has not been at the lesson's position.")
        raise ValueError(
            "The game does not reach the goal from the lesson's position. Play until it does, "
            "and give the position from before those moves."
        )

    def _checked_try_move(self, move: MoveLike | None) -> Move | None:
        if (move is None) != (not self.try_prompt):
            raise ValueError("Give both 'try_move' and 'try_prompt', or neither.")
        if move is None:
            return None
        refusal = self.position.view.why_not(move)
        if refusal is None:
            raise ValueError(f"{move} is legal here. It must be a move that the rules refuse.")
        if refusal.code in _IMPOSSIBLE_ON_A_BOARD:
            raise ValueError(f"It cannot be tried on the board. {refusal}")
        return as_move(move)

    def _checked_mistakes(self, mistakes: Mapping[str, str]) -> dict[str, str]:
        if not isinstance(mistakes, Mapping):
            raise TypeError('Give each its moves and its explanation, as in "0>3" = "Why not."')
        if len(mistakes) > fields.MAX_ITEMS:
            raise ValueError(f"There may be at most {fields.MAX_ITEMS}.")
        checked = {}
        on_solution = set(map(position_key, self._layouts(self.solution)))
        for moves, why in mistakes.items():
            with fields.within(quote(moves)):
                legal = self._checked_moves(moves)
                reached = self._layouts(legal)[-1]
                if position_key(reached) in on_solution or self._checker.met(reached.visible):
                    raise ValueError(
                        "That is no mistake: it meets the goal, or is in the solution."
                    )
                notation = " ".join(map(str, legal))
                checked[notation] = fields.text(why, "explanation", required=True)
        return checked

    def is_met(self, position: Position | View | Game) -> bool:
        """Tell whether the goal holds in a position, counting from the lesson's start.

        Args:
            position: A `Position` that was reached from the lesson's, its `View`, or a `Game`.

        Returns:
            True if every condition of the goal holds there.

        Raises:
            TypeError: `position` is none of those.
        """
        table = position.position if isinstance(position, Game) else position
        if not isinstance(table, Position | View):
            raise TypeError(f"is_met takes a Position, a View or a Game, not {quote(position)}.")
        return self._checker.met(visible_state(table))

    def to_toml(self) -> str:
        """The lesson as text, to paste at the end of a course file. It shows the hidden cards."""
        return tomli_w.dumps({"lesson": [as_table(self)]}, multiline_strings=True)

    def __repr__(self) -> str:
        length = "a whole game" if self.deal else f"par {self.par}"
        return f"<Lesson {self.id!r}: {self.title}, {length}>"


KEYS = inspect.signature(Lesson).parameters


def as_table(lesson: Lesson) -> dict[str, object]:
    """The keys of the lesson in a course file."""
    table = {key: getattr(lesson, key) for key in KEYS} | {
        "position": lesson.position.to_text(),
        "goal": conditions(lesson.goal),
        "solution": " ".join(map(str, lesson.solution)),
        "try_move": lesson.try_move and str(lesson.try_move),
    }
    implied = ("position", "goal") if lesson.deal else ()
    return {key: value for key, value in table.items() if value and key not in implied}


def start_of(lesson: Lesson) -> History:
    return History.starting_at(
        new_deal(**lesson.deal) if lesson.deal else origin_at(lesson.position)
    )


@lru_cache(maxsize=256)
def is_python(answer: str) -> bool:
    """Moves such as "0>1" are valid Python too, but are not meant as that."""
    with suppress(ValueError):
        as_moves(answer)
        return False
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(ast.parse(answer).body)
    return False


def goal_checker(lesson: Lesson) -> GoalChecker:
    return lesson._checker  # noqa: SLF001 (this module's own)


def solved_at(lesson: Lesson) -> int | None:
    """The number of the first move of the solution that meets the goal, if any does."""
    return lesson._solved_at  # noqa: SLF001 (this module's own)


def mistake_at(lesson: Lesson, position: Position) -> str:
    """The lesson's explanation of the mistake that leads to `position`, or ""."""
    return lesson._explanations.get(position_key(layout_of(position)), "")  # noqa: SLF001


def _fields_of_deal(deal: Mapping[str, int], given: dict[str, Any]) -> dict[str, Any]:
    """`given` may repeat them, as `dataclasses.replace` does."""
    if not isinstance(deal, Mapping) or deal.keys() != {"suits", "seed"}:
        raise TypeError(f"Write it as in {{ suits = 2, seed = 7 }}, not as {quote(deal)}.")
    position, suits, seed = new_deal(deal["suits"], integer(deal["seed"], "seed"))
    implied = {"position": position, "goal": Goal(win=True), "solution": (), "par": 0}
    implied |= {"try_move": None, "mistakes": {}}
    for key, value in given.items():
        if value is not None and value != implied[key]:
            raise ValueError(f"A whole game takes no '{key}'. Leave out one or the other.")
    return implied | {"deal": {"suits": suits, "seed": seed}}


def _position(position: Position | Game | str) -> Position:
    return position.position if isinstance(position, Game) else Game.from_position(position).start


def _goal(goal: Goal | Mapping[str, Any]) -> Goal:
    if isinstance(goal, Goal):
        return goal
    if not isinstance(goal, Mapping):
        raise TypeError(f"Write its conditions as in {{ turn_up = 1 }}, not as {quote(goal)}.")
    fields.only_known(goal, [field.name for field in dataclasses.fields(Goal)], "goal")
    return Goal(**goal)
