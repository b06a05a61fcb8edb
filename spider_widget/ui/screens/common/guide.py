"""A plan that a player is shown, and how far along it a game is."""

from typing import NamedTuple

from spider_widget.analysis.explanations import Explanation
from spider_widget.engine.hints.ideas import PlanStep, steps_in
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState


class Guide(NamedTuple):
    why: Explanation
    position: int
    """How many moves come before the plan."""
    table: VisibleState
    moves: tuple[Move, ...]
    chance: float
    is_experts: bool

    @property
    def steps(self) -> list[PlanStep]:
        return steps_in(self.table, self.moves)

    def done(self, history: History) -> int | None:
        """How many of its moves have been played. None if the game is anywhere else."""
        count = history.played - self.position
        if not 0 <= count <= len(self.moves):
            return None
        played = tuple(history.turn(self.position + n + 1)[0] for n in range(count))
        is_from_its_table = visible_state(history.position_after(self.position)) == self.table
        return count if is_from_its_table and played == self.moves[:count] else None

    def step_at(self, history: History) -> int:
        """Which step the next move belongs to, from 0."""
        done = self.done(history) or 0
        return max(n for n, step in enumerate(self.steps) if step.start <= done)

    def rest_of_step(self, history: History) -> tuple[Move, ...]:
        """Empty if the game has finished the plan, or left it."""
        done = self.done(history)
        if done is None:
            return ()
        step = self.steps[self.step_at(history)]
        return step.moves[done - step.start :]


def guide_to(why: Explanation) -> Guide:
    return Guide(why, why.position, why.table, why.plan, why.chance, is_experts=False)


def experts_guide(why: Explanation) -> Guide:
    (position, view, _), chance, best, _ = why.judged
    return Guide(why, position, visible_state(view), best, chance, is_experts=True)
