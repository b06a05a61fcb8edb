"""`analyze`: what each decision gave up, and what the cards then gave or took."""

import warnings
from collections import Counter
from dataclasses import dataclass
from functools import partial
from html import escape

from spider_widget.compiled.threads import side_by_side
from spider_widget.engine.game.game import Game, game_of, store_of
from spider_widget.engine.hints.ideas import PlanStep
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.render.markup import image
from spider_widget.expert import bot
from spider_widget.i18n import languages
from spider_widget.i18n.text import in_english, sentences, tr
from spider_widget.support.frozen import read_only
from spider_widget.support.progress_bar import progress_bar
from spider_widget.support.words import count_of

from . import annotations, chart, display
from .decisions import Decision, Judgement, decisions_in, judge
from .display import notation
from .explanations import Explanation, explain, findings
from .rematch import rematch
from .story import Story, story_of

_WORST_SHOWN = 3


@read_only
@dataclass(frozen=True, slots=True, repr=False)
class Analysis:
    """The result of `analyze`. It displays as a chart of the chances, with a short summary.

    Chances, losses and luck are shares of a win: 0.05 is five points.
    """

    _story: Story
    _explanations: tuple[Explanation, ...]
    """The worst first."""
    _interrupted: bool

    @property
    def loss(self) -> float:
        """All that the decisions gave up against the expert's plans. It is 0 or more."""
        return self._story.loss

    @property
    def luck(self) -> float:
        """All that the cards gave, less what they took."""
        return sum(self._story.lucks, 0.0)

    @property
    def win_chance(self) -> float:
        """The chance at the end: the first chance, less `loss`, plus `luck`."""
        return self._story.end_chance

    @property
    def caveats(self) -> tuple[str, ...]:
        """Sentences that say where the numbers are not to be trusted."""
        return tuple(note.afresh() for note in self._story.caveats)

    @property
    def interrupted(self) -> bool:
        """Whether an interrupt left the later decisions out."""
        return self._interrupted

    def to_records(self) -> list[Row]:
        """Export the decisions as rows, ready for pandas or Polars.

        Returns:
            A dict for each: `position` (as in `game.seek`), `win_chance` before it, `played` and
            `best` (moves, as text), `loss`, `luck`, `verdict` ("good", "inaccuracy", "mistake" or
            "blunder"), and for a decision that was not good: `reason` (what it spoiled), `key_move`
            (the number, from 1, of the move that did it), `kind` (a short code), `better` (a
            short plan, as text, from `position`), `chance_before` and `chance_after` (that move
            alone, before any card that it shows) and any `principle` that is the reason.
            Otherwise `reason` is "", and the rest None.
        """
        explained = {each.judged.decision.position: each for each in self._explanations}
        return [
            {
                "position": each.decision.position,
                "win_chance": each.chance,
                "played": notation(each.decision.moves),
                "best": notation(each.best),
                "loss": each.loss,
                "luck": luck,
                "verdict": each.verdict,
                **_columns(explained.get(each.decision.position)),
            }
            for each, luck in zip(self._story.judgements, self._story.lucks, strict=True)
        ]

    def annotated(self) -> Game:
        """Write this review into a copy of the game, to show on a board or with `to_html`.

        Returns:
            A new game, with a note for each marked decision and each showing of cards that changed
            the chance by ten points. A mistake's side line is the better plan.
        """
        noted = annotations.annotated(self._story, self._explanations, languages.default())
        return game_of(noted).copy()

    def _headline(self) -> str:
        story = self._story
        tally = Counter(each.verdict for each in story.judgements)
        counts = tr(
            "Decisions: {total}. Blunders: {blunders}. Mistakes: {mistakes}. "
            "Inaccuracies: {inaccuracies}.",
            total=len(story.judgements),
            blunders=tally["blunder"],
            mistakes=tally["mistake"],
            inaccuracies=tally["inaccuracy"],
        )
        cut = tr("Interrupted, after move {number}.", number=story.length)
        return sentences(
            cut if self._interrupted else None,
            story.summary,
            *(text for _, text in story.worst_showings),
            counts if story.judgements else None,
        )

    def __repr__(self) -> str:
        worst = [
            f"{heading} {text}{display.plan_as_text(steps)}"
            for heading, text, steps in map(_fault, self._explanations[:_WORST_SHOWN])
        ]
        return "\n".join([self._headline(), *worst, *self.caveats])

    def _repr_html_(self) -> str:
        picture = ""
        if self._story.judgements:
            picture = image(
                chart.draw(self._story, self._explanations), tr("The chance of a win, move by move")
            )
        worst = "".join(display.item(*_fault(each)) for each in self._explanations[:_WORST_SHOWN])
        notes = display.small_print(self.caveats)
        return f"<div>{picture}<p>{escape(self._headline())}</p><ul>{worst}</ul>{notes}</div>"


def _fault(why: Explanation) -> tuple[str, str, list[PlanStep]]:
    return why.heading, sentences(why.cost, why.spoiled, tr("Instead:")), why.steps


def _columns(why: Explanation | None) -> Row:
    if why is None:
        names = "key_move", "kind", "better", "chance_before", "chance_after", "principle"
        return {"reason": "", **dict.fromkeys(names)}
    return {
        "reason": in_english(why.spoiled),
        "key_move": why.position + 1,
        "kind": why.kind,
        "better": notation(why.better),
        "chance_before": why.fall.before,
        "chance_after": why.fall.after,
        "principle": why.principle and in_english(why.principle),
    }


def _examined(decision: Decision, effort: float) -> tuple[Judgement, Explanation | None]:
    judged = judge(decision, effort)
    return judged, None if judged.verdict == "good" else explain(judged, effort)


def analyze(game: Game, effort: float = 1, *, progress: bool = True) -> Analysis:
    """How did I play? Tell a game's skill apart from its luck.

    Each decision is judged from the cards that had shown, so no verdict uses hindsight. If the
    game is over, the expert then plays the same deal, for the summary. A whole
    game takes a few seconds, on up to four cores. An interrupt gives the decisions so far, with a
    warning. The game is not changed, and undone moves are left out. If it is on a board, its
    journal keeps the loss, and the mistakes for practice.

    Args:
        game: The `Game` to analyse, finished or not.
        effort: How hard to look: a number above 0 and at most 100. It scales the time.
        progress: Whether to show a progress bar.

    Returns:
        The `Analysis`.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: `effort` is out of range.
        ImportError: Numba, from the `solver` extra, is not installed.

    Example:
        >>> game = Game(suits=4, seed=7)
        >>> game.play("deal deal")
        >>> found = analyze(game, progress=False)
        >>> [row["position"] for row in found.to_records()], found.loss > 0
        ([0, 1], True)
    """
    if not isinstance(game, Game):
        advice = " Use its .game." if hasattr(game, "game") else ""
        raise TypeError(f"analyze takes a Game, not a {type(game).__name__}.{advice}")
    amount, store = bot.checked_effort(effort), store_of(game)
    history = store.history
    bot.wait_until_loaded("analyze")
    decisions = list(decisions_in(history))
    judged: list[Judgement] = []
    explanations: list[Explanation] = []
    again = None
    try:
        with (
            progress_bar(len(decisions), "decision", shown=progress) as bar,
            side_by_side(partial(_examined, effort=amount), decisions) as results,
        ):
            for verdict, why in results:
                if why:
                    explanations.append(why)
                judged.append(verdict)
                bar.update()
            if story_of(history, judged, amount).is_over:
                again = rematch(history.origin.position, amount)
    except KeyboardInterrupt:
        message = f"Interrupted: only {len(judged)} of {count_of(len(decisions), 'decision')} done."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    story, is_cut = (
        story_of(history, judged, amount)._replace(rematch=again),
        len(judged) < len(decisions),
    )
    if amount >= 1 and judged and not is_cut:
        store.note_analysis(history, findings(story, explanations))
    explanations.sort(key=lambda each: -each.judged.loss)
    return Analysis(story, tuple(explanations), is_cut)
