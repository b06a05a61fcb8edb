"""A game's judged decisions in order, and how much of its result was play and how much cards."""

from collections.abc import Sequence
from typing import NamedTuple

from spider_widget.engine.hints.dead_ends import dead_end
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.cards import encode, label
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import Text, sentences, tr

from . import caveats, chances, display
from .decisions import Judgement
from .rematch import Rematch

_SETTLED = 0.05
_COSTLY = 0.05
_MOST_SHOWINGS = 2
_ENOUGH_TO_RATE = 5


class Story(NamedTuple):
    judgements: tuple[Judgement, ...]
    end_chance: float
    length: int
    """How many moves it covers."""
    status: Status
    """At its end. A dead end counts as lost."""
    caveats: tuple[Text, ...]
    history: History
    rematch: Rematch | None = None
    """It is played only once the game `is_over`, as it tells of the hidden cards."""

    @property
    def is_over(self) -> bool:
        return bool(self.judgements) and (self.status is not Status.PLAYING or not self.end_chance)

    @property
    def chances(self) -> list[float]:
        """Before each decision, and at the end."""
        return [*(each.chance for each in self.judgements), self.end_chance]

    @property
    def lucks(self) -> list[float]:
        pairs = zip(self.judgements, self.chances[1:], strict=True)
        return [after - (each.chance - each.loss) for each, after in pairs]

    @property
    def loss(self) -> float:
        return sum((each.loss for each in self.judgements), 0.0)

    @property
    def faults(self) -> list[Judgement]:
        """The decisions that were not good, the worst first."""
        marked = [each for each in self.judgements if each.verdict != "good"]
        return sorted(marked, key=lambda each: -each.loss)

    @property
    def open_losses(self) -> list[float]:
        """Those of the decisions in which the game was still in doubt, where a move can matter."""
        return [each.loss for each in self.judgements if _SETTLED < each.chance < 1 - _SETTLED]

    @property
    def level(self) -> float | None:
        """The mean of those, if there are enough to tell."""
        losses = self.open_losses
        return sum(losses) / len(losses) if len(losses) >= _ENOUGH_TO_RATE else None

    @property
    def summary(self) -> Text:
        end = self.end_chance
        if not self.judgements:
            return tr(
                "No move has been judged. The chance of a win is {chance}.",
                chance=display.percent(end),
            )
        return sentences(self._course(), self.rematch and self.rematch.words)

    @property
    def showings(self) -> list[tuple[float, int, Text]]:
        """For each showing of cards: its luck, the move that made it, and what it did."""
        return [
            (luck, each.decision.end, _showing(self.history, each, luck))
            for each, luck in zip(self.judgements, self.lucks, strict=True)
            if abs(luck) >= _COSTLY and each.decision.shows_cards
        ]

    @property
    def worst_showings(self) -> list[tuple[int, Text]]:
        worst = sorted(self.showings)[:_MOST_SHOWINGS]
        return [(number, text) for luck, number, text in worst if luck < 0]

    def _course(self) -> Text:
        start, end = display.percent(self.chances[0]), display.percent(self.end_chance)
        if self.status is Status.WON:
            return tr("The chance went from {start} to a win.", start=start)
        if self.status is Status.LOST:
            return tr("The chance went from {start} to a loss.", start=start)
        return tr("The chance went from {start} to {end}.", start=start, end=end)


def _showing(history: History, judged: Judgement, luck: float) -> Text:
    number, before = judged.decision.end, judged.chance - judged.loss
    step = history.step(number)
    dealt = step.cards if step.move.source is None else ()
    return tr(
        "Move {number} showed {cards}, which took the chance from {before} to {after}.",
        number=number,
        cards=" ".join(label(encode(card)) for card in (*dealt, *step.turned_up)),
        before=display.percent(before),
        after=display.percent(before + luck),
    )


def story_of(history: History, judgements: Sequence[Judgement], effort: float) -> Story:
    """`judgements` are those of the history's first decisions, or of all."""
    last = judgements[-1] if judgements else None
    length = last.decision.end if last else 0
    position = history.position_after(length)
    status = _status(position)
    if status is not Status.PLAYING:
        end = float(status is Status.WON)
    elif last and not last.decision.shows_cards:
        end = last.chance - last.loss
    else:
        end = chances.outlook(position.view, effort).chance
    notes = caveats.about(history.origin.position.view, effort)
    if not notes:
        settled = sum(not _SETTLED < each.chance < 1 - _SETTLED for each in judgements)
        if 2 * settled > len(judgements):
            notes.append(caveats.NEARLY_SETTLED)
        if status is Status.PLAYING and end == 0:
            notes.append(caveats.NO_WAY_ON)
    return Story(tuple(judgements), end, length, status, tuple(notes), history)


def _status(position: Position) -> Status:
    is_dead = position.status is Status.PLAYING and dead_end(visible_state(position))
    return Status.LOST if is_dead else position.status
