"""Turns a drop or a click into moves."""

from spider_widget.engine.core import legality, rules
from spider_widget.engine.core.errors import (
    IllegalMoveError,
    RefusalCode,
    refusal_behind,
    refusal_text,
)
from spider_widget.engine.core.move_words import move_name
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.hints import compound, plans
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import tr_plural
from spider_widget.ui.protocol.messages import Answer
from spider_widget.ui.protocol.snapshot import column_moves


def drop(game: Game, move: Move, allows_compound: bool) -> Answer:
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


def send(game: Game, source: int, count: int | None, allows_compound: bool) -> Answer:
    """Moves a group to its best target; without a count, the longest group that has one."""
    visible = visible_state(game.position)
    targets = plans.best_targets(visible)
    if count is None:
        longest = rules.group_length(visible.up[source]) if 0 <= source < rules.COLUMNS else 0
        count = max((n for column, n in targets if column == source), default=longest)
    if places := targets.get((source, count)):
        return drop(game, Move(source, places[0], count), allows_compound=False)
    refusal = legality.why_stuck(visible, source, count)
    is_compound = allows_compound and refusal.code is RefusalCode.MIXED_SUITS
    if is_compound and (places := compound.places_for(visible, source, count)):
        return drop(game, Move(source, places[0], count), allows_compound)
    store_of(game).report(refusal)
    return {"error": "no_target", "message": refusal_text(refusal)}
