"""Explains a mistake: the one move, what it spoiled, and a short better plan."""

import time
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from spider_widget.engine.hints.ideas import PlanStep, steps_in
from spider_widget.engine.history.findings import Findings, Mistake
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, sentences, tr

from . import chances, short_plans
from .decisions import THRESHOLDS, VERDICTS, Judgement
from .display import notation, percent, points
from .key_moves import Fall, falls_in
from .kinds import KINDS, Kind, diagnose
from .story import Story

_WORTH_A_WORD = THRESHOLDS["inaccuracy"]
_MOST_OF_IT = 0.7


class Explanation(NamedTuple):
    judged: Judgement
    fall: Fall
    """That of the key move."""
    second: Fall | None
    """That of another move which shares the damage."""
    plan: tuple[Move, ...]
    """What to play in place of the key move."""
    chance: float
    """After that plan."""
    kind: Kind
    spoiled: Text
    """It ends with the principle, if there is one."""
    principle: Text | None

    @property
    def table(self) -> VisibleState:
        """As it was before the key move."""
        return visible_state(self.fall.view)

    @property
    def position(self) -> int:
        """How many of the game's moves came before the key move."""
        return self.judged.decision.position + self.fall.sound

    @property
    def key_move(self) -> Move:
        return self.judged.decision.moves[self.fall.sound]

    @property
    def better(self) -> tuple[Move, ...]:
        """The plan, from the start of the decision."""
        return self.judged.decision.moves[: self.fall.sound] + self.plan

    @property
    def steps(self) -> list[PlanStep]:
        return steps_in(self.table, self.plan)

    @property
    def heading(self) -> Text:
        return tr("Move {number}: {kind}.", number=self.position + 1, kind=KINDS[self.kind].name)

    @property
    def cost(self) -> Text:
        """The verdict is on the whole decision, so it says where the rest of that went."""
        decision, loss, rest = self.judged.decision, self.judged.loss, None
        if self.second:
            rest = tr(
                "Move {number} shares the damage, with {points}.",
                number=decision.position + self.second.sound + 1,
                points=points(self.second.size),
            )
        elif len(decision.moves) > 1 and self.fall.size < _MOST_OF_IT * loss:
            rest = tr(
                "Moves {first} to {last} cost {points} in all.",
                first=decision.position + 1,
                last=decision.end,
                points=points(loss),
            )
        own = tr(
            "{verdict}: this move took your chance from {before} to {after}.",
            verdict=VERDICTS[self.judged.verdict],
            before=percent(self.fall.before),
            after=percent(self.fall.after),
        )
        unseen = tr("That is before the luck of the cards that it showed.")
        return sentences(own, unseen if self.fall.view.reveals(self.key_move) else None, rest)


@lru_cache(maxsize=256)
def explain(judged: Judgement, effort: float) -> Explanation:
    """For a decision that was not good."""
    fall, *others = falls_in(judged, effort)
    second = next((each for each in others if each.size >= _WORTH_A_WORD), None)
    view, key_move = fall.view, judged.decision.moves[fall.sound]
    plan = short_plans.shortest(view, key_move, fall.size, effort)
    # With the expert playing on, all that is lost is the key move's own doing.
    diagnosis = diagnose(view, chances.completed(view, [key_move], effort), plan)
    return Explanation(judged, fall, second, plan, chances.of_plan(view, plan, effort), *diagnosis)


def findings(story: Story, explanations: Iterable[Explanation]) -> Findings:
    """For the game's record. Each mistake is due for practice at once."""
    mistakes = [
        Mistake(
            why.judged.decision.position,
            why.position + 1,
            why.kind,
            why.judged.loss,
            notation(why.better),
            time.time(),
        )
        for why in explanations
    ]
    return Findings(story.loss, story.level, tuple(mistakes))
