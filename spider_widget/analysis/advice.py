"""`advise`: the chance of a win, and the best few plans."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from html import escape

from spider_widget.engine.game.game import Game
from spider_widget.engine.hints.ideas import PlanStep, steps_in
from spider_widget.engine.history.step import ENDINGS
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.render import picture
from spider_widget.engine.render.marks import Arrow
from spider_widget.engine.render.markup import image
from spider_widget.engine.rules.legality import with_count
from spider_widget.engine.rules.moves import Move, MovesLike, as_column_move, as_moves
from spider_widget.engine.rules.rules import Status, VisibleState, status
from spider_widget.expert import bot
from spider_widget.i18n.text import NO_TEXT, in_english, sentences, tr, tr_plural, verbatim
from spider_widget.support.arguments import quote
from spider_widget.support.frozen import read_only

from . import calibration, caveats, chances, display, reasons
from .display import notation
from .endings import ending_of

MOST_PLANS = 4
_LONGEST_OTHER = 12
_MOST_ARROWS = 5
# How far behind the best a plan may be, in the network's log odds
_WORTH_A_LOOK, _NEARLY_AS_GOOD = 2.5, 0.2


@read_only
class Plan:
    """One way to go on, up to the next turn-up, deal or win. `Advice.plans` has these.

    Attributes:
        moves: A tuple of `Move`s, ready for `game.play`.
        win_chance: The expert's chance after them, from 0 to 1, before their cards show.
        reason: What they achieve, in plain words.
    """

    moves: tuple[Move, ...]
    win_chance: float
    reason: str


@read_only
@dataclass(frozen=True, slots=True, repr=False)
class Advice:
    """The result of `advise`. It displays as the table with the best plan's arrows, and the plans.

    Attributes:
        win_chance: From 0 to 1, for the expert playing on without undo.
        plans: Up to four `Plan`s, best first: the expert's, and short ones with other ideas. There
            is none if the game is over, or the expert would resign.
        caveats: Sentences that say where the chances are not to be trusted.
        yours: A `Plan` for each that you asked about, in order.
    """

    win_chance: float
    plans: tuple[Plan, ...]
    caveats: tuple[str, ...]
    yours: tuple[Plan, ...]
    _view: View = field(compare=False)

    def to_records(self) -> list[Row]:
        """Export the plans as rows, ready for pandas or Polars.

        Returns:
            A dict for each plan, best first: `moves` (as text), `win_chance` and `reason`.
        """
        return [
            {
                "moves": notation(plan.moves),
                "win_chance": plan.win_chance,
                "reason": in_english(plan.reason),
            }
            for plan in self.plans
        ]

    def _headline(self) -> str:
        if (state := status(visible_state(self._view))) is not Status.PLAYING:
            return ENDINGS[state].afresh()
        if not self.plans:
            return tr("The expert finds no way to turn up a card or complete a run.")
        chance = display.percent(self.win_chance)
        said = tr("The chance of a win is {chance}, with expert play.", chance=chance)
        if not calibration.is_whole_deck(self._view):
            return said
        suits = calibration.stage_of(self._view).suits
        deck = tr_plural("The deck has {count} suit.", "The deck has {count} suits.", count=suits)
        return sentences(said, deck)

    def _lines(self) -> list[tuple[str, str, list[PlanStep]]]:
        visible = visible_state(self._view)
        return [
            (
                display.percent(plan.win_chance),
                sentences(None if n < len(self.plans) else tr("Your plan."), verbatim(plan.reason)),
                _steps(visible, plan.moves),
            )
            for n, plan in enumerate(self.plans + self.yours)
        ]

    def __repr__(self) -> str:
        plans = [
            f"{number}. {chance}: {text}{display.plan_as_text(steps)}"
            for number, (chance, text, steps) in enumerate(self._lines(), 1)
        ]
        return "\n".join([self._headline(), *plans, *self.caveats])

    def _repr_html_(self) -> str:
        marks = _arrows(self.plans[0].moves) if self.plans else []
        table = image(picture.draw(visible_state(self._view), marks=marks), tr("The table"))
        plans = "".join(display.item(*line) for line in self._lines())
        notes = display.small_print(self.caveats)
        return f"<div>{table}<p>{escape(self._headline())}</p><ol>{plans}</ol>{notes}</div>"


def advise(
    game_or_view: Game | View | Position, effort: float = 1, *, plans: Iterable[MovesLike] = ()
) -> Advice:
    """What should I do here? Get the chance of a win, and the best few plans.

    It sees only what a player sees, and takes about 0.2 s. The same view and effort always give
    the same advice. The expert's first use ever prints a notice and compiles for a while.

    Args:
        game_or_view: A `Game`, or a `View`, such as one from `View.from_text`. Of a `Position`,
            only the view is used.
        effort: How hard to look: a number above 0 and at most 100. It scales the time.
        plans: Plans of your own to judge too, each as text or moves. Only a plan's last move may
            show a card.

    Returns:
        The `Advice`. Its first plan is the one that `bots.expert` plays.

    Raises:
        TypeError: An argument has the wrong type.
        IllegalMoveError: The rules forbid a move of one of `plans`.
        ValueError: `effort` is out of range, or a plan is empty or goes on past a hidden card.
        ImportError: Numba, from the `solver` extra, is not installed.

    Example:
        >>> from spider_widget import Game
        >>> game = Game(suits=4, seed=7)
        >>> advice = advise(game)
        >>> 0 < advice.win_chance < 1
        True
        >>> game.play(advice.plans[0].moves)
    """
    view, amount = _view_of(game_or_view), bot.checked_effort(effort)
    own = [_checked_plan(view, each) for each in ([plans] if isinstance(plans, str) else plans)]
    bot.wait_until_loaded("advise")
    visible, (best, chance) = visible_state(view), chances.outlook(view, amount)

    def judged(moves: tuple[Move, ...]) -> Plan:
        return Plan(moves, chances.of_plan(view, moves, amount), reasons.describe(visible, moves))

    found = map(judged, _different_plans(view, best, amount) if best else ())
    ranked = sorted(found, key=lambda plan: -plan.win_chance)
    notes = tuple(note.afresh() for note in caveats.about(view, amount))
    return Advice(chance, tuple(ranked), notes, tuple(map(judged, own)), view)


def _checked_plan(view: View, plan: MovesLike) -> tuple[Move, ...]:
    """With its counts filled in."""
    moves = as_moves(plan)
    if not moves:
        raise ValueError("A plan needs at least one move.")
    if view.reveals(moves[:-1]):
        raise ValueError(f"The plan {quote(plan)} goes on past a card that is hidden now.")
    view.reveals(moves)  # which refuses an illegal last move
    counted: list[Move] = []
    for move in moves:
        view = view.after(counted[-1:])
        counted.append(with_count(visible_state(view), move))
    return tuple(counted)


def _arrows(plan: tuple[Move, ...]) -> list[Arrow]:
    """The plan's first moves, numbered, for as long as they move cards from where these lie now."""
    arrows: list[Arrow] = []
    gone, grown = Counter[int](), set[int]()
    for move in plan[:_MOST_ARROWS]:
        if column_move := as_column_move(move):
            source, target, count = column_move
            if source in grown or gone[target]:
                break
            gone[source] += count
            grown.add(target)
            move = Move(source, target, gone[source])
        arrows.append(Arrow(move, str(len(arrows) + 1)))
    return arrows


def _steps(visible: VisibleState, moves: tuple[Move, ...]) -> list[PlanStep]:
    """The purpose of a lone step would only repeat the plan's reason."""
    steps = steps_in(visible, moves)
    return steps if len(steps) > 1 else [PlanStep(0, moves, NO_TEXT)]


def _view_of(subject: object) -> View:
    if isinstance(subject, Game | Position):
        return subject.view
    if isinstance(subject, View):
        return subject
    advice = " Use its .game." if hasattr(subject, "game") else ""
    if isinstance(subject, str):
        advice = " For a table that you have typed, use View.from_text()."
    raise TypeError(f"advise takes a Game or a View, not a {type(subject).__name__}.{advice}")


def _different_plans(view: View, best: tuple[Move, ...], effort: float) -> list[tuple[Move, ...]]:
    """The expert's, and short ones that each show other cards and begin with another move.

    If the expert's is long, one of them may be a short way to the same cards.
    """
    from spider_widget.expert.planning import plans_by_length

    visible = visible_state(view)
    if ending_of(visible, best).is_won:
        return [best]

    def cards_shown(moves: tuple[Move, ...]) -> Hashable:
        ending = ending_of(visible, moves)
        return ending.deals, *ending.turning

    short = [
        x
        for x in plans_by_length(view, effort, _WORTH_A_LOOK, is_deep=False)
        if len(x.moves) <= _LONGEST_OTHER
    ]
    chosen, shown = [best], {cards_shown(best)} if len(best) <= _LONGEST_OTHER else set()
    for leader in sorted(short, key=lambda each: -each.value):
        cards, firsts = cards_shown(leader.moves), [each[0] for each in chosen]
        alike = (
            moves
            for moves, value in short
            if value > leader.value - _NEARLY_AS_GOOD and moves[0] not in firsts
        )
        if cards not in shown and (plan := next((x for x in alike if cards_shown(x) == cards), ())):
            chosen.append(plan)
            shown.add(cards)
    return chosen[:MOST_PLANS]
