"""The player's moves: drops and clicks, and undo and redo."""

from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.hints import compound, plans
from spider_widget.engine.hints.finishing import plain_finish
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.page_marks import column_moves
from spider_widget.engine.rules import legality, rules
from spider_widget.engine.rules.errors import (
    IllegalMoveError,
    RefusalCode,
    refusal_behind,
    refusal_text,
)
from spider_widget.engine.rules.move_words import move_name
from spider_widget.engine.rules.moves import Move, as_column_move
from spider_widget.i18n.text import sentences, tr, tr_plural
from spider_widget.ui.protocol.shapes import Answer
from spider_widget.ui.runtime.feature import command
from spider_widget.ui.runtime.screen import ScreenFeature


class Moves(ScreenFeature):
    @command()
    def move(self, source: int, target: int, count: int | None) -> Answer:
        return _drop(self.screen.game, Move(source, target, count), self.screen.allows_compound)

    @command()
    def send(self, source: int, count: int | None) -> Answer:
        return _send(self.screen.game, source, count, self.screen.allows_compound)

    @command()
    def deal(self) -> None:
        self.screen.game.deal()

    @command()
    def finish(self) -> None:
        game = self.screen.game
        moves = () if self.screen.mode == "lesson" else plain_finish(visible_state(game.position))
        if not moves:
            raise ValueError(tr("This game is not yet plainly won."))
        game.play([Move(*each) for each in moves])

    @command(is_help=True)
    def undo(self) -> Answer:
        """Takes back one gesture, which may be several moves."""
        screen = self.screen
        played = screen.store.history.played
        if not played:
            return {"message": tr("There is nothing to undo.")}
        before = screen.shared.gestures.before_undo(played)
        screen.game.seek(before)
        undone = tr("Took back move {number}.", number=played)
        if before + 1 < played:
            undone = tr("Took back moves {first} to {last}.", first=before + 1, last=played)
        is_stuck = screen.mode != "lesson" and screen.game.dead_end
        return {"message": sentences(undone, tr("This is still a dead end.") if is_stuck else None)}

    @command()
    def redo(self) -> Answer:
        history = self.screen.store.history
        if history.played == history.length:
            return {"message": tr("There is nothing to redo.")}
        self.screen.game.seek(self.screen.shared.gestures.after_redo(history.played))
        return {}

    @command(is_help=True)
    def seek(self, to: int) -> None:
        self.screen.game.seek(to)

    @command()
    def restart(self) -> None:
        self.screen.game.restart()


def _drop(game: Game, move: Move, allows_compound: bool) -> Answer:
    """The steps of a compound move are one change, which the page acts out."""
    visible = visible_state(game.position)
    try:
        steps = game.compound_moves(move) if allows_compound else (move,)
    except IllegalMoveError as error:
        store_of(game).report(refusal_behind(error))
        raise
    game.play(steps)
    if len(steps) == 1:
        return {}
    whole = move_name(visible.up, legality.with_count(visible, move))
    return {
        "message": tr_plural(
            "Carried {move}, in {count} move.",
            "Carried {move}, in {count} moves.",
            count=len(steps),
            move=whole,
        ),
        "steps": column_moves(map(as_column_move, steps)),
    }


def _send(game: Game, source: int, count: int | None, allows_compound: bool) -> Answer:
    """Moves a group to its best target; without a count, the longest group that has one."""
    visible = visible_state(game.position)
    targets = plans.best_targets(visible)
    if count is None:
        longest = rules.group_length(visible.up[source]) if 0 <= source < rules.COLUMNS else 0
        count = max((n for column, n in targets if column == source), default=longest)
    if places := targets.get((source, count)):
        return _drop(game, Move(source, places[0], count), allows_compound=False)
    refusal = legality.why_stuck(visible, source, count)
    is_compound = allows_compound and refusal.code is RefusalCode.MIXED_SUITS
    if is_compound and (places := compound.places_for(visible, source, count)):
        return _drop(game, Move(source, places[0], count), allows_compound)
    store_of(game).report(refusal)
    return {"error": "no_target", "message": refusal_text(refusal)}
