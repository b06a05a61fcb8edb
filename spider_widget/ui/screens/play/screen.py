"""The screen of the player's game."""

from spider_widget.engine.game.game import Game
from spider_widget.engine.hints.cards_left import CardsLeft, cards_left
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import player_of
from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.journal.records import Deal
from spider_widget.ui.protocol.shapes import Answer
from spider_widget.ui.protocol.table import last_move_in_words, mode_stats, winner
from spider_widget.ui.runtime.feature import Later, command
from spider_widget.ui.runtime.keeper import Keeper
from spider_widget.ui.runtime.screen import Face, Hooks, Screen
from spider_widget.ui.screens.common.hints import Hints
from spider_widget.ui.screens.common.meter import Meter
from spider_widget.ui.screens.common.moves import Moves
from spider_widget.ui.screens.common.sharing import Sharing

from .coach import Coaching
from .game_end import GameEnd
from .solver import PlaySolver

_STRICT = tr("This is a strict game, with no undo and no help. Leaving it counts as not won.")
_SEEN_BEFORE = tr("You have seen this deal before, so it will not count in your strict record.")


class PlayScreen(Screen):
    mode = "game"

    def __init__(self, game: Game, hooks: Hooks, keeper: Keeper) -> None:
        super().__init__(game, hooks)
        self._keeper, add = keeper, self.features.add
        self._hints = add(Hints(self))
        self._coach = add(Coaching(self, self._hints.adviser))
        self._solver = add(PlaySolver(self))
        self._meter = add(Meter(self))
        add(Moves(self))
        add(Sharing(self))
        add(GameEnd(self, keeper.note_analysis))

    @property
    def is_strict(self) -> bool:
        return self._keeper.recorder.is_strict

    def note_help(self) -> None:
        self._keeper.note_help()

    @command(moves_cards=False, is_help=True)
    def hint(self, index: int) -> Later:
        return self._hints.give(index)

    @command(may_be_stale=True, moves_cards=False, is_help=True, gives=CardsLeft)
    def cards_left(self) -> Answer:
        view = self.game.view
        return {"data": cards_left(visible_state(view), unseen_codes(view))}

    def face(self) -> Face:
        history, shown = self.store.history, self._keeper.saver.shown
        coach, marks = self._coach.advice()
        won_by = winner(history)
        is_counted = shown.figures and history.is_own and self.game.status == "won"
        return Face(
            marks=marks,
            message=self._message(history),
            remark=self._solver.remark,
            solver=self._solver.state(),
            meter=self._meter.state(),
            play={
                "seconds": self._keeper.recorder.record.effort.seconds,
                "is_strict": self.is_strict,
                "winner": won_by,
                "stats": mode_stats(shown.figures) if shown.figures and is_counted else None,
                "coach": coach,
            },
        )

    def _message(self, history: History) -> Text | None:
        if self.is_strict and not history.length:
            is_seen = self._keeper.saver.shown.seen == Deal.of(history.origin)
            return _SEEN_BEFORE if is_seen else _STRICT
        is_as_opened = history is self._keeper.recorder.opened_with
        is_for_play = self.hooks.is_on("toolbar") and not self.hooks.is_on("disabled")
        why = why_uncounted(history) if is_as_opened and is_for_play else None
        return why and sentences(last_move_in_words(history, stuck=False), why)


def why_uncounted(history: History) -> Text | None:
    """Why the statistics leave that game out, if they do."""
    return {
        "person": None,
        "bot": tr("A computer has played in it, so it does not count in your statistics."),
        "shared": tr("It was pasted in, so it does not count in your statistics."),
    }[player_of(history.movers)]
