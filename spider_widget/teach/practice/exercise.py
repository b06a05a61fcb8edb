"""One of a player's mistakes, in disguise, so that the idea is learnt and not the picture."""

import copy
import random
from collections.abc import Sequence

from spider_widget.analysis import chances
from spider_widget.analysis.decisions import decisions_in
from spider_widget.analysis.endings import ending_of
from spider_widget.analysis.kinds import diagnose
from spider_widget.engine.hints.ideas import LONG, PlanStep, steps_in
from spider_widget.engine.history.findings import Mistake
from spider_widget.engine.history.history import History, checked_moves
from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.cards import CARDS, Card, encode
from spider_widget.engine.rules.moves import DEAL, Move, as_column_move, as_moves
from spider_widget.engine.rules.rules import COLUMNS, Status, VisibleState
from spider_widget.i18n.text import NO_TEXT, Text

_NOISE = 0.02
_GOOD_ENOUGH = 0.04  # as for a good decision in an analysis


class Exercise:
    def __init__(self, line: History, mistake: Mistake, rng: random.Random) -> None:
        """`line` has the moves of the game. Raises a `ValueError` if the mistake is not in it."""
        if not 0 <= mistake.position < mistake.key_move <= line.length:
            raise ValueError("The game has no such move.")
        start, sound = (
            line.position_after(mistake.position),
            mistake.key_move - 1 - mistake.position,
        )
        self.mistake = mistake
        self._view = start.view
        self._better = tuple(checked_moves(start, as_moves(mistake.better)))
        self._sound = self._better[:sound]
        # The stock is unknown, so no order of the columns, or of the suits, differs from another.
        self._from_column = rng.sample(range(COLUMNS), COLUMNS)
        view = _disguised(start.after(self._sound).view, self._from_column, rng)
        self.position = view.sample(rng)
        to_column = [self._from_column.index(n) for n in range(COLUMNS)]
        self.answer = _renumbered(self._better[sound:], to_column)
        """From `position` to the end of the plan."""
        is_long = len(self.answer) > LONG
        self.aims = steps_in(visible_state(view), self.answer) if is_long else []
        """A long answer is set one aim at a time."""
        self.done = 0

    @property
    def aim(self) -> PlanStep | None:
        return self.aims[self.done] if self.aims else None

    @property
    def has_more_aims(self) -> bool:
        return self.done + 1 < len(self.aims)

    def for_the_next_aim(self) -> "Exercise":
        """It goes on from the answer's own table, however the player met this aim."""
        following, moves = copy.copy(self), self.aims[self.done].moves
        vars(following).update(
            position=self.position.after(moves),
            answer=self.answer[len(moves) :],
            done=self.done + 1,
            _sound=self._better[: len(self._sound) + len(moves)],
        )
        return following

    def try_in(self, history: History) -> tuple[Move, ...]:
        """The moves to judge: up to where a card shows, or the aim is met. Until then, none."""
        first = next(decisions_in(history), None)
        if first and not first.shows_cards and self.aim and self.aim.is_met and self.has_more_aims:
            for count in range(1, len(first.moves) + 1):
                if self.aim.is_met(visible_state(history.position_after(count))):
                    return first.moves[:count]
        is_over = history.position.status is not Status.PLAYING
        return first.moves if first and (first.shows_cards or is_over) else ()

    def passes(self, moves: Sequence[Move], effort: float) -> bool:
        """It is judged in the game's own terms, so that its analysis and this agree."""
        tried = self._sound + _renumbered(moves, self._from_column)
        table, aimed = (
            visible_state(self._view),
            len(self._sound) + len(self.aim.moves if self.aim else ()),
        )
        answers = (self._better, self._better[:aimed] if self.aim else self._better)
        if ending_of(table, tried).key in [ending_of(table, each).key for each in answers]:
            return True
        loss = chances.compare(self._view, tried, effort).loss
        if loss < _GOOD_ENOUGH:
            return True
        least = chances.compare(self._view, self._better, effort).loss
        return loss <= least + _NOISE and loss < self.mistake.loss / 2

    def what_it_spoiled(self, moves: Sequence[Move], effort: float) -> Text:
        """Of moves that do not pass."""
        moves = chances.completed(self.position.view, moves, effort)
        pairs = enumerate(zip(moves, self.answer, strict=False))
        shared = next((n for n, (ours, theirs) in pairs if ours != theirs), None)
        if shared is None:
            return NO_TEXT
        view = self.position.view.after(moves[:shared])
        return diagnose(view, moves[shared:], self.answer[shared:]).spoiled


def _renumbered(moves: Sequence[Move], columns: Sequence[int]) -> tuple[Move, ...]:
    routes = map(as_column_move, moves)
    return tuple(Move(columns[r[0]], columns[r[1]], r[2]) if r else DEAL for r in routes)


def _disguised(view: View, from_column: Sequence[int], rng: random.Random) -> View:
    (face_down, up, deals_left, completed), unseen = visible_state(view), unseen_codes(view)
    suits = sorted({CARDS[code].suit for code in b"".join(up) + unseen} | set(completed))
    new_suit = dict(zip(suits, rng.sample(suits, len(suits)), strict=True))

    def changed(pile: bytes) -> bytes:
        return bytes(encode(Card(CARDS[code].rank, new_suit[CARDS[code].suit])) for code in pile)

    table = VisibleState(
        tuple(face_down[n] for n in from_column),
        tuple(changed(up[n]) for n in from_column),
        deals_left,
        tuple(new_suit[suit] for suit in completed),
    )
    return View(table, bytes(sorted(changed(unseen))))
