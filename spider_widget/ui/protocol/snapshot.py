"""The one description of a game that goes to the page. Its shape is in js/src/protocol.ts.

It is built from what the player sees, and carries every legal move, so that the page needs
neither a rule nor a hidden card.
"""

from typing import Any

from spider_widget.engine.core import legality, rules
from spider_widget.engine.core.cards import CARDS, KING, Card
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.position import layout_of, visible_state
from spider_widget.engine.core.rules import ColumnMove, Status, VisibleState
from spider_widget.engine.core.words import count_of
from spider_widget.engine.game.game import Game
from spider_widget.engine.hints import compound, dead_ends, plans

from .card_ids import CardIds

Json = dict[str, Any]

HOW_TO_MOVE = "Drag cards, or click one to move it."


def snapshot(game: Game, ids: CardIds, *, real_game: bool, assisted: bool) -> Json:
    """The caller holds the game's lock. If `assisted`, mixed sequences get targets too."""
    visible = visible_state(game.position)
    status = game.status
    dead_end = game.dead_end if real_game and status is Status.PLAYING else None
    explanation = dead_end and dead_ends.EXPLANATIONS[dead_end]
    return {
        "revision": game._revision,
        "round": game._round,
        "suits": game.suits,
        "seed": None if game.seed is None else str(game.seed),
        "columns": _columns(visible, ids, compound.possible_compounds(visible) if assisted else []),
        "stock": list(ids.stock),
        "can_deal": rules.can_deal(visible),
        "completed": [
            [{"id": card, "face": str(Card(KING - row, suit))} for row, card in enumerate(run)]
            for suit, run in zip(visible.completed, ids.runs, strict=True)
        ],
        "runs": len(visible.completed) + rules.runs_to_make(layout_of(game.position)),
        "status": status.value,
        "dead_end": explanation,
        "score": game.score,
        "move_count": game._played,
        "history_length": len(game._turns),
        "message": _message(game, stuck=dead_end is not None),
    }


def pointer(visible: VisibleState, move: Move) -> Json | str:
    """A move for the page to point out, legal or not."""
    column_move = as_column_move(legality.with_count(visible, move))
    return (
        dict(zip(("source", "target", "count"), column_move, strict=True))
        if column_move
        else "deal"
    )


def _columns(visible: VisibleState, ids: CardIds, compounds: list[ColumnMove]) -> list[list[Json]]:
    targets = plans.best_targets(visible)
    columns = []
    for source, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        cards: list[Json] = [{"id": card} for card in ids.columns[source]]
        for card, code in zip(cards[down:], pile, strict=True):
            card["face"] = str(CARDS[code])
        for count in range(1, rules.group_length(pile) + 1):
            cards[-count]["targets"] = [
                {"column": target, "in_suit": plans.in_suit(visible.up, (source, target, count))}
                for target in targets.get((source, count), [])
            ]
        columns.append(cards)
    for column_move in compounds:
        source, target, count = column_move
        place = {
            "column": target,
            "in_suit": plans.in_suit(visible.up, column_move),
            "compound": True,
        }
        columns[source][-count].setdefault("targets", []).append(place)
    return columns


def _message(game: Game, *, stuck: bool) -> str:
    played, length = game._played, len(game._turns)
    verdict = "This is a dead end." if stuck else ""
    if not length:
        return verdict or f"{HOW_TO_MOVE} Click the stock to deal."
    if not played:
        return f"Back at the start, with {count_of(length, 'move')} to redo. {verdict}".strip()
    step = f"{game._step_at(played)} {verdict}".strip()
    return step if played == length else f"At move {played} of {length}: {step}"
