"""Explains a mistake: the one move, what it spoiled, and a short better plan."""

import time
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from spider_widget.engine.hints.ideas import PlanStep, steps_in
from spider_widget.engine.history.findings import Findings, Mistake
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, tr

from . import chances, short_plans
from .decisions import VERDICTS, Judgement
from .display import percent
from .kinds import KINDS, Kind, diagnose
from .story import Story


class Explanation(NamedTuple):
    judged: Judgement
    sound: int
    """How many of the decision's moves came before the key move."""
    table: VisibleState
    """As it was before the key move."""
    plan: tuple[Move, ...]
    """What to play there instead."""
    chance: float
    """After that plan."""
    kind: Kind
    spoiled: Text

    @property
    def position(self) -> int:
        """How many of the game's moves came before the key move."""
        return self.judged.decision.position + self.sound

    @property
    def key_move(self) -> Move:
        return self.judged.decision.moves[self.sound]

    @property
    def better(self) -> tuple[Move, ...]:
        """The plan, from the start of the decision."""
        return self.judged.decision.moves[: self.sound] + self.plan

    @property
    def steps(self) -> list[PlanStep]:
        return steps_in(self.table, self.plan)

    @property
    def heading(self) -> Text:
        return tr("Move {number}: {kind}.", number=self.position + 1, kind=KINDS[self.kind].name)

    @property
    def cost(self) -> Text:
        chance, loss = self.judged.chance, self.judged.loss
        return tr(
            "{verdict}: your chance fell from {before} to {after}.",
            verdict=VERDICTS[self.judged.verdict],
            before=percent(chance),
            after=percent(chance - loss),
        )


@lru_cache(maxsize=256)
def explain(judged: Judgement, effort: float) -> Explanation:
    """For a decision that was not good."""
    _, view, moves = judged.decision
    trial = short_plans.Trial(view, judged.loss, effort)
    sound = short_plans.sound_moves(trial, moves)
    better = short_plans.shortest(trial, moves[:sound], moves[sound])
    # The expert may find its way from the key move's table, and not from the next.
    sound = sum(takewhile(bool, map(Move.__eq__, moves[:-1], better[:-1])))
    plan = better[sound:]
    sound = short_plans.still_sound(trial, moves, sound, plan)
    start = short_plans.after(view, moves[:sound])
    played = chances.completed(view, moves, effort)[sound:]
    chance = judged.chance - trial.gives_up(moves[:sound] + plan)
    return Explanation(
        judged, sound, visible_state(start), plan, chance, *diagnose(start, played, plan)
    )


def findings(story: Story, explanations: Iterable[Explanation]) -> Findings:
    """For the game's record. Each mistake is due for practice at once."""
    mistakes = [
        Mistake(
            why.judged.decision.position,
            why.position + 1,
            why.kind,
            why.judged.loss,
            " ".join(map(str, why.better)),
            time.time(),
        )
        for why in explanations
    ]
    return Findings(story.loss, story.level, tuple(mistakes))
