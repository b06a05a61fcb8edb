"""Cuts a game into decisions, and judges one from what had shown before it."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import Literal, NamedTuple

from spider_widget.compiled.threads import side_by_side
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import Text, sentences, tr

from . import chances
from .display import percent
from .endings import ending_of

Verdict = Literal["good", "inaccuracy", "mistake", "blunder"]

THRESHOLDS: dict[Verdict, float] = {"blunder": 0.15, "mistake": 0.08, "inaccuracy": 0.04}
"""The least loss for each verdict. docs/reference/analysis.md sets them against the noise."""
VERDICTS = {"blunder": tr("Blunder"), "mistake": tr("Mistake"), "inaccuracy": tr("Inaccuracy")}
_LONGEST_OPEN = 50


class Decision(NamedTuple):
    """The moves from one showing of cards to the next. A game's last may stop short of that."""

    position: int
    """How many moves came before it."""
    view: View
    moves: tuple[Move, ...]

    @property
    def end(self) -> int:
        return self.position + len(self.moves)

    @property
    def shows_cards(self) -> bool:
        return ending_of(visible_state(self.view), self.moves).shows_cards


class Judgement(NamedTuple):
    decision: Decision
    chance: float
    best: tuple[Move, ...]
    """The expert's plan, or the moves played if the expert has none."""
    loss: float

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.loss)

    @property
    def heading(self) -> Text:
        """The verdict, the moves and the chances, in a line."""
        first, last = self.decision.position + 1, self.decision.end
        if self.verdict == "good":
            chance = tr("Before that, the chance was {chance}.", chance=percent(self.chance))
            if first == last:
                return sentences(
                    tr("Nothing much was lost at move {number}.", number=first), chance
                )
            moves = tr("Nothing much was lost at moves {first} to {last}.", first=first, last=last)
            return sentences(moves, chance)
        before, after = percent(self.chance), percent(self.chance - self.loss)
        drop = {"verdict": VERDICTS[self.verdict], "before": before, "after": after}
        if first == last:
            return tr("{verdict} at move {number}: {before} down to {after}.", number=first, **drop)
        return tr(
            "{verdict} at moves {first} to {last}: {before} down to {after}.",
            first=first,
            last=last,
            **drop,
        )


def verdict_on(loss: float) -> Verdict:
    return next((name for name, least in THRESHOLDS.items() if loss >= least), "good")


def _hidden_count(position: Position) -> tuple[int, int]:
    """It changes exactly when cards show."""
    visible = visible_state(position)
    return sum(visible.face_down), visible.deals_left


def decisions_in(history: History) -> Iterator[Decision]:
    """Those of the moves that are played. A long game has no more than a short one."""
    start, position = 0, history.origin.position
    moves: list[Move] = []
    for move, after in history.played_turns():
        moves.append(move)
        if _hidden_count(after) != _hidden_count(position):
            yield Decision(start, position.view, tuple(moves))
            start, position, moves = start + len(moves), after, []
    if moves:
        yield Decision(start, position.view, tuple(moves))


def last_decision(history: History) -> Decision | None:
    """The one that the last move belongs to, unless it is very long and has shown no card yet."""
    start = history.played - 1
    hidden = _hidden_count(history.position_after(start))
    is_open = hidden == _hidden_count(history.position)
    while start and _hidden_count(history.position_after(start - 1)) == hidden:
        start -= 1
        if is_open and history.played - start > _LONGEST_OPEN:
            return None
    moves = tuple(history.turn(number + 1)[0] for number in range(start, history.played))
    return Decision(start, history.position_after(start).view, moves)


def judge(decision: Decision, effort: float) -> Judgement:
    _, view, moves = decision
    if ending_of(visible_state(view), moves).is_won:  # proved, whatever the expert would find
        return Judgement(decision, 1.0, moves, 0.0)
    best, chance = chances.outlook(view, effort)
    return Judgement(decision, chance, best or moves, chances.compare(view, moves, effort).loss)


def judging(
    decisions: Iterable[Decision], effort: float
) -> AbstractContextManager[Iterator[Judgement]]:
    """Judges them on every core, and gives the results in order."""
    return side_by_side(partial(judge, effort=effort), decisions)
