"""The solver in the player's game, where it also finds a winnable deal."""

from spider_widget.engine.history.changes import Change
from spider_widget.engine.rules import shuffle
from spider_widget.i18n.text import NO_TEXT, Text, tr, tr_plural
from spider_widget.solver.solve import winnable_seed
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.screens.common.solver import Solver


class PlaySolver(Solver):
    remark: Text | None = None
    """For the message line, as a new game may be asked for with the solver's panel shut."""

    @command(may_be_stale=True, moves_cards=False, is_help=True)
    def can_win(self) -> None:
        self.look_for_a_win("can_win", self._say_yes)

    def _say_yes(self, moves: tuple[object, ...]) -> None:
        self.settle(
            tr_plural(
                "Yes. Looking at the hidden cards, the solver found a win in {count} move.",
                "Yes. Looking at the hidden cards, the solver found a win in {count} moves.",
                count=len(moves),
            )
        )

    @command(may_be_stale=True)
    def deal_winnable(self, suits: int) -> None:
        self.screen.shared.stop_playback()
        mode = shuffle.checked_suits(suits)
        if self.missing:
            raise ValueError(self.missing)

        def deal(seed: int) -> None:
            self.settle(NO_TEXT)
            self.screen.game.reset(mode, seed)
            self.remark = tr("This deal can be won: the solver has won it.")

        text = tr("The solver is trying deals until it wins one.")
        self.search("deal", text, lambda: winnable_seed(mode), deal)

    def on_change(self, change: Change) -> None:
        self.remark = None
        super().on_change(change)

    def end_with(self, text: Text) -> None:
        if self.question == "deal":
            self.remark = text or None
        super().end_with(text)
