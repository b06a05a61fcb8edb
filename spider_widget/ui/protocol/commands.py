"""Carries out what the page asks for. The commands' shapes are in js/src/protocol.ts."""

from collections.abc import Callable

from spider_widget.engine.core import legality, rules
from spider_widget.engine.core.arguments import quote, visible_text
from spider_widget.engine.core.errors import IllegalMoveError, Refusal, RefusalCode
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.position import visible_state
from spider_widget.engine.core.shuffle import MAX_SEED_DIGITS
from spider_widget.engine.formats import script
from spider_widget.engine.game.game import Game
from spider_widget.engine.game.step import Step, move_name
from spider_widget.engine.hints import compound, plans

from .snapshot import Json, pointer

STALE = {"error": "stale", "message": "The game changed before that arrived, so it was not done."}


def guarded(game: Game, act: Callable[[], Json]) -> Json:
    """The fields of the reply, even for an error, which in a message handler is shown nowhere."""
    try:
        return act()
    except IllegalMoveError as error:
        reply: Json = {"error": error.code.value, "message": str(error)}
        if error.code is RefusalCode.COLUMN_EMPTY:
            reply["columns"] = [n for n, cards in enumerate(game.view.columns) if not cards]
        return reply
    except (TypeError, ValueError) as error:
        return {"error": "bad_command", "message": str(error)}


def carry_out(game: Game, command: Json, *, real_game: bool, assisted: bool) -> Json:
    """Act on `command` and give the fields of the reply. The caller holds the game's lock."""
    match command:
        case {"type": "move", "source": source, "target": target, "count": count}:
            if assisted:
                return _carry(game, Move(source, target, count))
            return _played(game.move(source, target, count))
        case {"type": "send", "source": int(source), "count": int() | None as count}:
            return _send(game, source, count, assisted)
        case {"type": "deal"}:
            return _played(game.deal())
        case {"type": "undo"}:
            return _undo(game, real_game)
        case {"type": "redo"}:
            return (
                {"code": "game.redo()"} if game.redo() else {"message": "There is nothing to redo."}
            )
        case {"type": "seek", "to": played}:
            game.seek(played)
            return {"code": f"game.seek({played})"}
        case {"type": "restart"}:
            game.restart()
            return {"code": "game.restart()"}
        case {"type": "new_game", "suits": int(suits), "seed": str(seed)}:
            game.reset(suits, _seed(seed))
            return {"code": f"game.reset(suits={game.suits}, seed={game.seed})"}
        case _:
            raise ValueError(f"The board sent a command that is not known: {quote(command)}.")


def _carry(game: Game, move: Move) -> Json:
    """Plays a move that may be compound. Its steps are one change, which the page acts out."""
    visible = visible_state(game.position)
    try:
        steps = game.compound_moves(move)
    except IllegalMoveError as error:
        game._report(Refusal(error.code, str(error)))
        raise
    game.play(steps)
    if len(steps) == 1:
        return {"code": script.line_for(steps[0])}
    whole = move_name(visible.up, legality.with_count(visible, move))
    return {
        "message": f"Carried {whole}, in {len(steps)} moves.",
        "code": f'game.play("{" ".join(map(str, steps))}")',
        "steps": [pointer(visible, step) for step in steps],
    }


def _played(step: Step) -> Json:
    return {"code": script.line_for(step.move)}


def _send(game: Game, source: int, count: int | None, assisted: bool) -> Json:
    """Move a group to its best target; without a count, the longest group that has one."""
    visible = visible_state(game.position)
    targets = plans.best_targets(visible)
    if count is None:
        longest = rules.group_length(visible.up[source]) if 0 <= source < rules.COLUMNS else 0
        count = max((n for column, n in targets if column == source), default=longest)
    if (source, count) not in targets:
        refusal = legality.why_stuck(visible, source, count)
        is_compound = assisted and refusal.code is RefusalCode.MIXED_SUITS
        if is_compound and (places := compound.places_for(visible, source, count)):
            return _carry(game, Move(source, places[0], count))
        game._report(refusal)
        return {"error": "no_target", "message": refusal.message}
    return _played(game.move(source, targets[source, count][0], count))


def _undo(game: Game, real_game: bool) -> Json:
    played = game._played
    if not game.undo():
        return {"message": "There is nothing to undo."}
    stuck = " This is still a dead end." if real_game and game.dead_end else ""
    return {"message": f"Took back move {played}.{stuck}", "code": "game.undo()"}


def _seed(typed: str) -> int | None:
    text = visible_text(typed, "A seed").strip()
    if not text:
        return None
    if not text.isdecimal() or len(text) > MAX_SEED_DIGITS:
        raise ValueError(
            f"{quote(text)} is not a seed. Type a whole number from 0 up, in digits alone "
            f"(at most {MAX_SEED_DIGITS:,}), or leave it empty for any deal."
        )
    return int(text)
