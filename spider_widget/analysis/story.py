"""A game's judged decisions in order, and how much of its result was play and how much cards."""

from collections.abc import Sequence
from typing import NamedTuple

from spider_widget.engine.hints.dead_ends import dead_end
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import Text, sentences, tr

from . import caveats, chances, display
from .decisions import Judgement

_SETTLED = 0.05
_CLEAR_LUCK = 0.15
_ENOUGH_TO_RATE = 5
# By the mean loss of a decision. docs/reference/analysis.md sets these against our own bots.
_LEVELS = (
    (0.0025, tr("You played like an expert.")),
    (0.007, tr("You played like a strong player.")),
    (0.04, tr("You played like a casual player.")),
)
_BEGINNER = tr("You played like a beginner.")


class Story(NamedTuple):
    judgements: tuple[Judgement, ...]
    end_chance: float
    length: int
    """How many moves it covers."""
    status: Status
    """At its end. A dead end counts as lost."""
    caveats: tuple[Text, ...]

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
        return sentences(self._course(), _level(self.level), _cards(sum(self.lucks)))

    def _course(self) -> Text:
        start, end = display.percent(self.chances[0]), display.percent(self.end_chance)
        if self.status is Status.WON:
            return tr("The chance went from {start} to a win.", start=start)
        if self.status is Status.LOST:
            return tr("The chance went from {start} to a loss.", start=start)
        return tr("The chance went from {start} to {end}.", start=start, end=end)


def _level(mean: float | None) -> Text | None:
    if mean is None:
        return None
    return next((words for most, words in _LEVELS if mean < most), _BEGINNER)


def _cards(luck: float) -> Text:
    if luck > _CLEAR_LUCK:
        return tr("The cards were kind to you.")
    if luck < -_CLEAR_LUCK:
        return tr("The cards were unkind to you.")
    return tr("The cards were neither kind nor unkind.")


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
    return Story(tuple(judgements), end, length, status, tuple(notes))


def _status(position: Position) -> Status:
    is_dead = position.status is Status.PLAYING and dead_end(visible_state(position))
    return Status.LOST if is_dead else position.status
